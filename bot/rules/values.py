"""The small values that every rule uses."""

from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Literal, dataclass_transform

from msgspec import Meta, Struct, field


@dataclass_transform(frozen_default=True, field_specifiers=(field,))  # tells mypy that subclasses are frozen too
class Frozen(Struct, frozen=True):
    """An immutable value that msgspec can save, load and validate."""


Location = Literal["head", "chest", "abdomen", "left arm", "right arm", "left leg", "right leg"]
DamageType = Literal["M", "I", "B", "S"]
QR = Literal[1, 2, 3, 4, 7, 10]
Privacy = Literal["", "secret", "blind"]  # for everyone, for whoever acts and the GM, or for the GM alone

# The bounds hold for whatever a file brings in.
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Small = Annotated[int, Meta(ge=0, le=999)]
Signed = Annotated[int, Meta(ge=-999, le=999)]
Amount = Annotated[float, Meta(ge=0, le=1e9)]
Serial = Annotated[int, Meta(ge=0, le=2**53)]
Name = Annotated[str, Meta(max_length=100)]

ARMS: tuple[Location, ...] = ("left arm", "right arm")
LEGS: tuple[Location, ...] = ("left leg", "right leg")
TORSO: tuple[Location, ...] = ("chest", "abdomen")
LIMBS = ARMS + LEGS
BODY: tuple[Location, ...] = ("head", *TORSO, *LIMBS)
QRS = (1, 2, 3, 4, 7, 10)
FUMBLE = 10

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
YEAR = 365 * DAY

# How bad a wound is, in both editions.
HEALTHY, LIGHT, MEDIUM, HEAVY, INCAPACITATED, DYING, DEAD = range(7)


class Mod(Frozen):
    """One step up or down the ease factor, the damage class, or both. A typed number has no name."""

    name: Name
    ef: Signed = 0
    dc: Signed = 0


class Asked(Frozen):
    """The modifiers that a line gives."""

    numbers: tuple[Mod, ...] = ()
    named: tuple[Name, ...] = ()
    cancelled: tuple[Name, ...] = ()


def rounded(value: Fraction | int) -> int:
    """Round as the book does, with halves going up. Python's `round` sends them to the even neighbour."""
    return (2 * value.numerator + value.denominator) // (2 * value.denominator)


@lru_cache(maxsize=1024)
def exact(value: float) -> Fraction:
    """A decimal from a table or a line as a fraction, just as it was written."""
    return Fraction(str(value))


def unarmed_dc(strength: int) -> int:
    """The UCDC for a strength. The editions word it differently and agree."""
    if strength > 12:
        return (strength + 1) // 2 - 4
    if strength >= 9:
        return 2
    if strength >= 6:
        return 1
    return 0
