"""A spell as a row of data/, and as a line asks for it."""

import re
from math import inf

from msgspec.structs import replace

from bot.rules.actions import Hex, Ladder
from bot.rules.book import Row
from bot.rules.combatant import Worn
from bot.rules.values import DAY, HOUR, MINUTE, Asked, Frozen, Location

_MEASURE = re.compile(r"([0-9]+) ?([a-z]+)")
_METRES = {"m": 1, "km": 1000}
_SECONDS = {"s": 1, "m": MINUTE, "h": HOUR, "d": DAY}  # by the unit's first letter


class Spell(Row):
    """One application of a fundamental."""

    fundamental: str
    intensity: int
    summary: str
    duration: str
    range: str = ""
    dc_by_hex: str = ""  # outward from the centre
    dc_per_intensity: str = ""
    area: bool = False
    direct: bool = False  # its damage can be resisted
    conjures: bool = False  # its DC is that of a weapon
    adjusts: bool = False  # it changes the other parts, and sets no limit of its own
    range_x: float = 1
    duration_x: str = "1"

    @property
    def metres(self) -> float:
        """Its range. There is no limit where the GM is to say."""
        if measure := _MEASURE.fullmatch(self.range):
            return int(measure[1]) * _METRES[measure[2]]
        return 1 if self.range == "touch" else inf

    @property
    def seconds(self) -> float:
        """How long it lasts: 0 if it is over at once, and for ever if the book gives no time."""
        if measure := _MEASURE.fullmatch(self.duration):
            return int(measure[1]) * _SECONDS[measure[2][0]]
        return 0 if self.duration == "immediate" else inf

    @property
    def prolongs(self) -> float:
        """What it multiplies the duration of the other parts by."""
        return inf if self.duration_x == "permanent" else float(self.duration_x)

    @property
    def harms(self) -> bool:
        return bool(self.dc_by_hex) and not self.conjures

    def dcs(self) -> list[int]:
        """Its DC in each hex, outward from the centre."""
        return [int(dc) for dc in self.dc_by_hex.split()]

    def raised_to(self, intensity: int) -> "Spell":
        """The spell at a higher intensity, with the DCs that this gives."""
        gains = [int(gain) for gain in self.dc_per_intensity.split()] or [0] * len(self.dcs())
        dcs = (min(999, dc + gain * (intensity - self.intensity)) for dc, gain in zip(self.dcs(), gains, strict=True))
        return replace(self, intensity=intensity, dc_by_hex=" ".join(map(str, dcs)))


class Casting(Frozen, kw_only=True):
    """A spell as its line asks for it. What is None is for the rules to work out."""

    caster: str
    parts: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    distances: tuple[float, ...] = ()  # of each target from the centre of an area
    centre: Hex | None = None
    metres: float | None = None
    intensity: int | None = None
    complexity: int | None = None
    cost: int | None = None
    lasts: int | None = None
    resisted: bool | None = None
    ritual: int = 0  # seconds
    snap: bool = False
    score: int | None = None
    asked: Asked = Asked()
    ladder: Ladder = Ladder()
    locations: tuple[Location, ...] = ()
    armor: tuple[Worn, ...] | None = None
