"""A weapon that no catalog has: claws, breath, or an improvised attack. Its name says all there is to it."""

import re
from typing import NamedTuple, cast

from bot.rules.values import DamageType

_NAME = re.compile(r"(.{1,40}) \(DC([0-9]{1,3})([MIBS])\)")


class Innate(NamedTuple):
    """The parts of a name such as `Claws (DC8M)`."""

    label: str  # if it is an ability, that is what is rolled
    dc: int
    type: DamageType

    @property
    def name(self) -> str:
        return f"{self.label} (DC{self.dc}{self.type})"


def named(name: str) -> Innate | None:
    """Read an innate weapon from its name. None for any other name."""
    match = _NAME.fullmatch(name)
    return Innate(match[1], int(match[2]), cast(DamageType, match[3])) if match else None
