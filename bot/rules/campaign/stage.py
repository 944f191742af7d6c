"""Who is in the scene. Somebody off stage is in no group, called roll, fight or map, until they are brought on."""

from collections.abc import Iterable

from bot.rules import fights
from bot.rules.combatant import Combatant
from bot.rules.map import maps
from bot.rules.scene import AnyScene


def present(scene: AnyScene) -> list[Combatant]:
    """Everyone who is on stage, hidden or not."""
    return [who for who in scene.table.combatants.values() if not who.offstage]


def send_off(scene: AnyScene, name: str) -> None:
    """Take somebody out of the fight and off the map. Their place is kept for when they come back."""
    if scene[name].offstage:
        return
    fights.settle_waiting(scene, [name])
    fights.leave(scene, [name])
    scene.change(name, offstage=True, token=None, kept_place=scene[name].token)


def bring_on(scene: AnyScene, names: Iterable[str]) -> None:
    """Put those who are off stage back in the scene, and in their kept place if that is still free."""
    for name in names:
        who = scene[name]
        if not who.offstage:
            continue
        scene.change(name, offstage=False, kept_place=None)
        if who.kept_place and scene.table.map:
            place = (who.kept_place.column, who.kept_place.row)
            if maps.passable(scene, place) and not maps.occupants(scene, [place]):
                scene.change(name, token=who.kept_place)
