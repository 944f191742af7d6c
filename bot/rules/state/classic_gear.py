"""The weapons, armor and modifications of 1986, in the columns of data/1986. House gear is saved as these."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from bot.rules.book import Armor, Row, Weapon
from bot.rules.values import TORSO, Amount, Count, DamageType, Location, Name, Signed, Small

# 2S is two action points, and 2T is two pulses.
Handling = Annotated[str, Meta(pattern=r"^([1-9][0-9]?[ST])?\Z")]

_SKILLS = {
    "H": "Handguns",
    "L": "Longarms",
    "E": "Heavy Weapons",
    "R": "Mechanical Ranged Weapons",
    "T": "Throwing",
    "M": "Melee Weapons",
    "UC": "Unarmed Combat",
}
BATTERY_SHOTS = 20


class ClassicWeapon(Weapon, tag="1986", tag_field="edition"):
    use: Literal["H", "L", "E", "R", "T", "M", "UC"]
    hands: Annotated[float, Meta(ge=0, le=2)] = 0
    recoil: Small = 0
    pm: Signed = 0
    ammo: Count = 0
    battery_g_per_shot: Amount = 0
    rof: Small = 0
    burst: bool = False
    dc_hits: Annotated[int, Meta(ge=1, le=10)] = 1
    dc: Signed = 0
    dc_plus_ucdc: bool = False
    dc_type: DamageType = "M"
    single_shot_dc: Signed | None = None
    range_unit: Literal["m", "ST"] = "m"
    short: Amount = 0
    long_from: Amount = 0
    long_to: Amount = 0
    con: Signed | None = None
    draw: Handling = ""
    reload: Handling = ""
    jam: Small = 0
    close_pm: Signed | None = None
    close_dc: Signed = 0
    normal_pm: Signed | None = None
    normal_dc: Signed = 0
    reach_pm: Signed | None = None
    reach_dc: Signed = 0
    mass_kg: Amount = 0
    tl: Amount = 0
    cost_svu: Amount = 0
    polearm: bool = False
    scope: bool = False
    selects: Name = ""  # the row for the same weapon set to single shots
    traits: Name = ""

    @property
    def ability(self) -> str:
        return _SKILLS[self.use]

    @property
    def shots(self) -> int:
        if self.use in ("T", "M", "UC"):
            return 0
        return BATTERY_SHOTS if self.battery_g_per_shot and not self.ammo else self.ammo

    @property
    def ranged(self) -> bool:
        return self.use not in ("M", "UC")

    @property
    def accuracy(self) -> int:
        return self.pm if self.ranged else self.pm_at(self.usual_band)

    @property
    def unarmed(self) -> bool:
        return self.use == "UC"

    @property
    def metres_per_dc(self) -> int:
        """How quickly a grenade's blast weakens."""
        return 2 if "frag" in self.traits else 1

    @property
    def heavy(self) -> bool:
        return self.use == "E"

    @property
    def grenade(self) -> bool:
        return self.use == "T"

    @property
    def cost(self) -> float:
        return self.cost_svu

    @property
    def two_handed(self) -> bool:
        return self.hands >= 2

    @property
    def longarm(self) -> bool:
        return self.use == "L"

    @property
    def firearm(self) -> bool:
        return self.use in ("H", "L", "E")

    @property
    def melee_ability(self) -> str:
        return _SKILLS["UC" if self.unarmed else "M"]

    @property
    def bands(self) -> dict[str, tuple[int, int]]:
        """PM and DC at each melee range where it can strike, the usual range first."""
        rated = {
            "normal": (self.normal_pm, self.normal_dc),
            "close": (self.close_pm, self.close_dc),
            "reach": (self.reach_pm, self.reach_dc),
        }
        return {band: (pm, dc) for band, (pm, dc) in rated.items() if pm is not None}

    @property
    def usual_band(self) -> str:
        bands = list(self.bands)
        return bands[0] if bands else "normal"

    def pm_at(self, band: str) -> int:
        pm, _ = self.bands.get(band, (0, 0))
        return pm

    def blow_at(self, band: str, ucdc: int) -> int:
        """The DC in a wielder's hands. What is innate has their strength in it already."""
        return self.dc_at(band) if self.innate else self.dc_at(band) + ucdc

    def dc_at(self, band: str) -> int:
        _, dc = self.bands.get(band, (0, 0))
        return dc


class InnateWeapon(ClassicWeapon, tag="innate"):
    skill: str = ""

    @property
    def ability(self) -> str:
        return self.skill or super().ability

    @property
    def melee_ability(self) -> str:
        return self.skill or super().melee_ability


class ClassicArmor(Armor, tag="1986", tag_field="edition"):
    melee: Small
    impact: Small
    beam: Small
    melee_absorb: Small = 0
    impact_absorb: Small = 0
    beam_absorb: Small = 0
    speed_per_limb: Annotated[float, Meta(ge=-99, le=0)] = 0
    con: Signed | None = None
    vision: Signed = 0
    mass_kg: Amount = 0
    tl: Amount = 0
    cost_svu: Amount = 0

    @property
    def covers(self) -> tuple[Location, ...]:
        return TORSO

    def cost(self, locations: Sequence[Location]) -> float:
        """The book's price is for each location, and is doubled for a limb or the head."""
        return sum(self.cost_svu * (1 if location in TORSO else 2) for location in locations)

    def against(self, damage: DamageType) -> tuple[int, int]:
        if damage == "M":
            return self.melee, self.melee_absorb
        if damage == "B":
            return self.beam, self.beam_absorb
        return self.impact, self.impact_absorb


class Adjective(Row):
    """A weapon modification."""

    uses: str
    recoil: int = 0
    pm: int = 0
    dc: int = 0
    ammo_x: float = 1
    ranges_x: float = 1
    draw: int = 0
    con: int = 0
    jam: int = 0
    mass_x: float = 1
    cost_x: float = 1


class Refit(Row):
    """A vehicle modification."""

    pursuit: int = 0
    maneuver: int = 0
    redline: int = 0
    size: int = 0
    speed_x: float = 1
    dt_x: float = 1
    cargo_x: float = 1
    passengers_x: float = 1
    cost_x: float = 1
