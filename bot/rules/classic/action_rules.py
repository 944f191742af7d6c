"""`@action`, which ties a row of the 1986 actions.csv to the function that plays it."""

from collections.abc import Callable

from bot.rules.actions import Deed
from bot.rules.classic.body import Classic
from bot.rules.values import Frozen

Perform = Callable[[Classic, Deed], None]


class Rule(Frozen):
    perform: Perform
    needs_fight: bool = False
    free: bool = False  # it costs no AP, so the reply does not say how many are left


RULES: dict[str, Rule] = {}


def action(*names: str, needs_fight: bool = False, free: bool = False) -> Callable[[Perform], Perform]:
    """Declare the function that plays these rows. Its module must be one that actions.py imports."""

    def declare(perform: Perform) -> Perform:
        for name in names:
            RULES[name] = Rule(perform, needs_fight=needs_fight, free=free)
        return perform

    return declare
