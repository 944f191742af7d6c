"""One pursuer after one quarry."""

from typing import Annotated

from msgspec import Meta

from bot.rules.values import Frozen, Serial


class Chase(Frozen):
    """It names the two by rank, so that a new name changes nothing."""

    pursuer: Serial
    quarry: Serial
    range: Annotated[int, Meta(ge=0, le=20)]
    round: Serial = 1
    quarry_is_up: bool = True
    attacked: tuple[Serial, ...] = ()  # who has, in this round
