"""One location's armor and wounds, which the body's picture and its alt text both show."""

from bot.rules.values import DamageType, Frozen, Location

SHOWN_TYPES: tuple[DamageType, ...] = ("M", "I", "B")


class Protection(Frozen):
    """Against one type of damage."""

    protection: int
    absorb: int


class BodyPart(Frozen):
    location: Location
    pieces: tuple[str, ...]
    protections: tuple[Protection, ...]  # in the order of SHOWN_TYPES
    wounds: int
    leaky: bool  # some of its armor can be got past
