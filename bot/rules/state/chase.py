"""One pursuer after one quarry."""

from bot.rules.values import Frozen, Serial, Small


class Chase(Frozen):
    """It names the two by rank, so that a new name changes nothing."""

    pursuer: Serial
    quarry: Serial
    range: Small
    round: Serial = 1
    quarry_is_up: bool = True
