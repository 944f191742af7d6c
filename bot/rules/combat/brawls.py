"""A brawl: a fight with fists, which lasts until somebody uses or draws a weapon."""

from collections.abc import Collection

from msgspec.structs import replace

from bot.rules import innate_weapons
from bot.rules.combatant import Combatant
from bot.rules.scene import AnyScene


def is_on(scene: AnyScene) -> bool:
    return scene.table.fight is not None and scene.table.fight.brawl


def allows(scene: AnyScene, weapon: str) -> bool:
    """Whether cards and Auto may use a weapon or a spell. In a brawl, only the body will do."""
    if not is_on(scene) or weapon == scene.book.unarmed or innate_weapons.named(weapon):
        return True
    row = scene.book.weapons.get(weapon)
    return row is not None and row.unarmed


def end(scene: AnyScene) -> None:
    """Make a brawl an ordinary fight."""
    fight = scene.table.fight
    if fight and fight.brawl:
        scene.update(fight=replace(fight, brawl=False))
        scene.note("brawl is over")


def end_if_armed(scene: AnyScene, weapon: str) -> None:
    """End a brawl if this weapon has no place in one."""
    if not allows(scene, weapon):
        end(scene)


def end_if_drawn(scene: AnyScene, name: str, held_before: Collection[str]) -> None:
    """The same for a weapon that somebody has just taken in hand. Nobody sees a hidden NPC draw."""
    who = scene[name]
    if who.visibility == "hidden":
        return
    for weapon in who.hands:
        if weapon not in held_before:
            end_if_armed(scene, weapon)


def remember_stun(scene: AnyScene, name: str) -> None:
    """Call it before the roll to recover, since morale is rolled only in a turn that can be used."""
    fight = scene.table.fight
    who = scene[name]
    if fight and fight.brawl and _is_stunned(scene, who) and who.rank not in fight.morale.stunned:
        morale = replace(fight.morale, stunned=(*fight.morale.stunned, who.rank))
        scene.update(fight=replace(fight, morale=morale))


def has_been_hurt(scene: AnyScene, who: Combatant) -> bool:
    """Whether this is a brawl, and they are wounded or have been stunned in it."""
    fight = scene.table.fight
    if fight is None or not fight.brawl:
        return False
    return scene.severity(who) > 0 or _is_stunned(scene, who) or who.rank in fight.morale.stunned


def _is_stunned(scene: AnyScene, who: Combatant) -> bool:
    return any(scene.book.conditions[name].group == "stun" for name in who.conditions)
