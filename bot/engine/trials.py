"""Tries a line out, as far as its first die. Nothing is saved."""

from collections.abc import Callable
from typing import Any

from bot import pacing
from bot.engine import dispatch
from bot.engine.call import Call
from bot.engine.dispatch import Ending
from bot.engine.order import Order, Tapped, Typed
from bot.errors import Question
from bot.rules.dice import Die
from bot.rules.events import Refusal


class _NoDice:
    """Dice that stop a trial at its first roll, as a question would."""

    def __init__(self) -> None:
        self.rolled: list[Die] = []
        self.entered: list[tuple[str, int]] = []

    def roll(self, name: str, sides: int, read: Callable[[int], Any]) -> Any:
        raise Question("Roll?", "Roll")


async def attempt(call: Call, line: str, as_a_tap: bool = False) -> Ending:
    """Try a line as the same caller. At a table with no GM, they are taken to have become one."""

    def trial(order: Order) -> Call:
        fork = call.fork(order)
        fork.trial = True
        fork.scene.dice = _NoDice()
        return fork

    pacing.give_way()
    request = call.request
    order = Order(
        (line,), request.user, request.name, Tapped() if as_a_tap else Typed(), takes_seat=not call.rights.host
    )
    return await dispatch.carry_out(order, trial)


def worked(ending: Ending) -> bool:
    """Whether a trial's line is good. One that the rules refuse is, since the GM can allow it."""
    if isinstance(ending.result, Question | Refusal):
        return not ending.call.terms.left
    return not ending.misread
