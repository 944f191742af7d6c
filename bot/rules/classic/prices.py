"""The 1986 edition's `Prices`, in EP."""

from bot.rules.book import Skill
from bot.rules.combatant import Combatant
from bot.rules.values import exact, rounded

TOP_ATTRIBUTE = 16
LOWEST_ATTRIBUTE = 5

_LEARNING = {"": 5, "books": 7, "alone": 10}


def attribute(value: int) -> int:
    return 20 * value


def learning(skill: Skill, who: Combatant, teacher: str) -> tuple[int, int] | None:
    if skill.name in who.scores or skill.free_level is not None:
        return None
    return skill.exp * _LEARNING[teacher], 1


def level(skill: Skill, reached: int) -> int:
    return skill.exp * reached


def top_level(skill: Skill, best_attribute: int) -> int:
    return rounded(best_attribute * exact(skill.limit) + 2)
