"""The practice fight, which borrows an empty table and leaves it empty."""

from bot.rules import fights, sheets
from bot.rules.actions import Opening
from bot.rules.map import maps, ready_maps
from bot.rules.scene import AnyScene
from bot.rules.table import Table


def begin(scene: AnyScene, player: str) -> None:
    """The foe is surprised and the player well placed, so that the first card is always theirs."""
    for row in scene.book.practice:
        sheets.add_ready_made(scene, row, owner=player if row.side == "party" else "")
    cast = tuple(scene.table.combatants)
    scene.update(practice=cast)
    ready_maps.lay_out(scene, scene.book.layouts[0])
    scene.note("practice", cast[0], other=cast[1])
    scene.edition.fight.start(scene, Opening(members=cast, stances=(("surprised", "npcs"),), positions=((cast[0], 9),)))


def end_if_outgrown(scene: AnyScene, before: Table) -> None:
    """With other NPCs, other fighters or other ground it is a real fight, which nothing plays or clears by itself."""
    table = scene.table
    if not (table.practice and before.practice):
        return
    others = [who for who in table.combatants.values() if who.name not in table.practice]
    has_others = any(not who.owner or fights.fighting(scene, who.name) for who in others)
    if has_others or maps.ground(table) != maps.ground(before):
        scene.update(practice=())


def clear(scene: AnyScene) -> None:
    if cast := list(scene.table.practice):
        scene.update(fight=None, waiting=())
        sheets.remove(scene, cast)
        maps.resize(scene, None)
