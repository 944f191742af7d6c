"""The practice fight, which borrows an empty table and leaves it empty."""

from bot.rules import sheets
from bot.rules.actions import Opening
from bot.rules.map import maps, ready_maps
from bot.rules.scene import AnyScene


def begin(scene: AnyScene, player: str) -> None:
    """The foe is surprised and the player well placed, so that the first card is always theirs."""
    for row in scene.book.practice:
        sheets.add_ready_made(scene, row, owner=player if row.side == "party" else "")
    cast = tuple(scene.table.combatants)
    scene.update(practice=cast)
    ready_maps.lay_out(scene, scene.book.layouts[0])
    scene.note("practice", cast[0], other=cast[1])
    scene.edition.fight.start(scene, Opening(members=cast, stances=(("surprised", "npcs"),), positions=((cast[0], 9),)))


def clear(scene: AnyScene) -> None:
    if cast := list(scene.table.practice):
        scene.update(fight=None, waiting=())
        sheets.remove(scene, cast)
        maps.resize(scene, None)
