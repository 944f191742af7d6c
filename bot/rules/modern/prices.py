"""The modern edition's `Prices`."""

from math import floor

from bot.rules.book import Skill
from bot.rules.combatant import Combatant

TOP_ATTRIBUTE = 16
LOWEST_ATTRIBUTE = 3
FIELD_YEAR = 4


def attribute(value: int) -> int:
    return 10 if value <= 12 else 20


def fee(skill: Skill) -> int:
    return 3 * skill.exp


def learning(skill: Skill, who: Combatant, teacher: str) -> tuple[int, int] | None:
    """What everyone has at level 0 costs the fee too, along with its first level."""
    if skill.name in who.scores:
        return None
    return (fee(skill), 0) if skill.free_level is None else (fee(skill) + skill.exp, 1)


def level(skill: Skill, reached: int) -> int:
    return skill.exp


def top_level(skill: Skill, best_attribute: int) -> int:
    return floor(best_attribute * skill.limit)
