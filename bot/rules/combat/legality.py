"""What an attack or a treatment needs in either edition, before the edition's own rules look at it."""

from collections.abc import Collection

from bot.rules.book import Weapon
from bot.rules.combatant import Combatant
from bot.rules.events import Impossible
from bot.rules.map.map_attacks import BANDS
from bot.rules.scene import AnyScene


def needs_target(scene: AnyScene, weapon: Weapon) -> bool:
    """With no map, a grenade can be thrown at a place that only the GM knows."""
    return not weapon.grenade or scene.table.map is not None


def require_another(attacker: str, targets: Collection[str], weapon: Weapon) -> None:
    """Only a blast can catch whoever set it off."""
    if attacker in targets and not weapon.grenade:
        raise Impossible("attacks self", attacker)


def can_be_defended(weapon: Weapon, words: Collection[str], special: bool) -> bool:
    """A blow can, even one with a gun's butt. A shot or a throw cannot."""
    is_blow = not weapon.ranged or special or any(band in words for band in BANDS)
    return is_blow and "thrown" not in words


def treatable(scene: AnyScene, patient: Combatant) -> bool:
    return not (patient.machine or scene.dead(patient))


def require_treatable(scene: AnyScene, patient: Combatant) -> None:
    if not treatable(scene, patient):
        raise Impossible("patient is a machine" if patient.machine else "patient is dead", patient.name)
