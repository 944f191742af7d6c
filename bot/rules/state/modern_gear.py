"""The modern weapons and armor, in the columns of data/modern. A table saves its house gear as these."""

from collections.abc import Sequence
from typing import Literal

from bot.rules.book import Armor, Weapon
from bot.rules.state.modern import Band
from bot.rules.values import BODY, Amount, Count, DamageType, Location, Name, Signed, Small

BLAST_RADIUS = 2  # hexes, where a grenade is thrown at a hex and nobody is named


class ModernWeapon(Weapon, tag="modern", tag_field="edition"):
    kind: Literal["melee", "ranged", "heavy", "thrown"]
    skill: Name
    dc: Signed
    type: DamageType
    add_ucdc: bool = False
    pierce: Small = 0
    pm: Signed = 0
    parry: Signed = 0
    reach: Band = "normal"
    short_m: Amount = 0
    long_m: Amount = 0
    rof: Amount = 0
    burst: Small = 0
    ammo: Count = 0
    hands: Small = 1
    throws: bool = False  # a melee weapon that can also be thrown
    kg: Amount = 0
    tl: Amount = 0
    price: Amount = 0
    tags: Name = ""

    @property
    def ability(self) -> str:
        return self.skill

    @property
    def shots(self) -> int:
        return 0 if self.grenade else self.ammo

    @property
    def ranged(self) -> bool:
        return self.kind != "melee"

    @property
    def accuracy(self) -> int:
        return self.pm

    @property
    def grenade(self) -> bool:
        return self.kind == "thrown"

    @property
    def cost(self) -> float:
        return self.price

    @property
    def two_handed(self) -> bool:
        return self.hands >= 2

    @property
    def slow_to_load(self) -> bool:
        return 0 < self.rof < 1


class ModernArmor(Armor, tag="modern", tag_field="edition"):
    m: Small
    i: Small
    b: Small
    locations: Name = ""
    variant_of: Name = ""
    absorb: Small = 0
    gap: Small = 0
    parry: Signed = 0
    co_ef: Signed = 0
    pc_ef: Signed = 0
    kg: Amount = 0
    tl: Amount = 0
    price: Amount = 0
    tags: Name = ""

    @property
    def covers(self) -> tuple[Location, ...]:
        return tuple(location for location in BODY if location in self.locations.replace("_", " "))

    @property
    def shield(self) -> bool:
        return self.parry > 0

    def cost(self, locations: Sequence[Location]) -> float:
        """The book prices a piece only as it comes."""
        return self.price if set(locations) <= set(self.covers) else 0

    def against(self, damage: DamageType) -> tuple[int, int]:
        """It absorbs nothing of a type that it is not built for."""
        protection = {"M": self.m, "B": self.b}.get(damage, self.i)
        is_built_for_others = not protection and any((self.m, self.i, self.b))
        return protection, 0 if is_built_for_others else self.absorb
