"""The modern edition's `Fight`."""

from bot.rules.combatant import Combatant
from bot.rules.events import Impossible
from bot.rules.map.dropped_items import drop as let_fall
from bot.rules.map.maps import disperse as between_rounds
from bot.rules.modern.actions import act
from bot.rules.modern.attacks import make_attack
from bot.rules.modern.melee import defend
from bot.rules.modern.tasks import bead, lose_bead
from bot.rules.modern.turns import (
    Modern,
    advance,
    board,
    forget,
    join,
    leading_side,
    leave,
    seem_ready,
    set_order,
    sits_out,
    start,
    use_the_lead,
)

__all__ = [
    "act",
    "advance",
    "ap",
    "armed_special",
    "bead",
    "between_rounds",
    "board",
    "defend",
    "forget",
    "join",
    "leading_side",
    "leave",
    "let_fall",
    "lose_bead",
    "make_attack",
    "remembered_weapons",
    "seem_ready",
    "set_ap",
    "set_order",
    "sits_out",
    "start",
    "use_the_lead",
]


def armed_special(scene: Modern, special: str, weapon: str) -> str:
    raise Impossible("not in this edition", word=special)


def ap(who: Combatant) -> None:
    return None


def set_ap(scene: Modern, name: str, points: int) -> None:
    raise Impossible("not in this edition", word="ap")


def remembered_weapons(who: Combatant) -> list[str]:
    return []
