"""What a fight remembers of morale, in either edition."""

from typing import Literal

from bot.rules.values import Frozen, Serial

Trigger = Literal["heavy wound", "hurt in a brawl", "half are down", "cannot hurt"]


class Morale(Frozen, omit_defaults=True):
    """It holds combatants by rank, which outlasts a change of name and is never given to a newcomer."""

    rolled: tuple[tuple[Serial, Trigger], ...] = ()
    stunned: tuple[Serial, ...] = ()  # in a brawl, even if they have recovered since
