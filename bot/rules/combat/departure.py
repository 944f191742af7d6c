"""Takes a player who has gone out of a game."""

from collections.abc import Collection

from bot.rules import fights, sheets
from bot.rules.combat import practice_fight
from bot.rules.scene import AnyScene


def leave(scene: AnyScene, user: str, staying: Collection[int] = ()) -> list[str]:
    """Remove a player's characters, and return their names. Those whose numbers are `staying` become NPCs."""
    own = [who for who in scene.table.combatants.values() if who.owner == user]
    if any(who.name in scene.table.practice for who in own):
        practice_fight.clear(scene)
    gone = [who.name for who in own if who.rank not in staying]
    present = [name for name in gone if name in scene.table.combatants]
    fights.leave(scene, present)
    sheets.remove(scene, present)
    for who in own:
        if who.name in scene.table.combatants:
            scene.change(who.name, owner="", companion=False, queued="")
    scene.update(active={other: name for other, name in scene.table.active.items() if other != user})
    return gone
