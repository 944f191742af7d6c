"""Tries a line out, as far as its first die. Nothing is saved."""

from collections.abc import Callable
from typing import Any

from bot.engine import dispatch
from bot.engine.call import Call
from bot.engine.dispatch import Ending
from bot.engine.request import Order, Question
from bot.rules.dice import Die
from bot.rules.events import Refusal


class _NoDice:
    """A trial stops at its first die, as it would at a question."""

    def __init__(self) -> None:
        self.rolled: list[Die] = []
        self.entered: list[tuple[str, int]] = []

    def roll(self, name: str, sides: int, read: Callable[[int], Any]) -> Any:
        raise Question("Roll?", "Roll")


async def attempt(call: Call, line: str) -> Ending:
    """As the same caller. At a table with no GM, anybody could become one."""

    def trial(order: Order) -> Call:
        fork = call.fork(order)
        fork.trial = True
        fork.scene.dice = _NoDice()
        return fork

    request = call.request
    return await dispatch.carry_out(Order((line,), request.user, request.name, seat=not call.rights.host), trial)


def worked(ending: Ending) -> bool:
    """What the rules refuse is still a good line: the GM can allow it."""
    if isinstance(ending.result, Question | Refusal):
        return not ending.call.terms.left
    return not ending.misread
