"""A clock as a bar, with its figures beside it."""

from math import ceil

from bot.rules.state.clocks import Clock

_LONGEST_BAR = 12


def clock_line(clock: Clock) -> str:
    """Such as "Alarm ▰▰▱▱▱▱ 2 of 6"."""
    length = min(clock.size, _LONGEST_BAR)
    filled = length if clock.is_full else min(length - 1, ceil(length * clock.filled / clock.size))
    return f"{clock.name} {'▰' * filled}{'▱' * (length - filled)} {clock.filled} of {clock.size}"
