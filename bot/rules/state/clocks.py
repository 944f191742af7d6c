"""A bar that fills, such as an alarm or rising water."""

from typing import Annotated

from msgspec import Meta

from bot.rules.values import Frozen, Serial

MAX_CLOCKS = 8
MAX_STEPS = 100
LONGEST_NAME = 40


class Clock(Frozen):
    number: Serial  # of the command that made it, which its controls carry
    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
    size: Annotated[int, Meta(ge=1, le=MAX_STEPS)]
    filled: Annotated[int, Meta(ge=0, le=MAX_STEPS)] = 0
    every: Serial = 0  # game seconds for each step, if it ticks by itself
    since: Serial = 0  # the game second from which its next step is counted
    secret: bool = False

    @property
    def is_full(self) -> bool:
        return self.filled >= self.size
