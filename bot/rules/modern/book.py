"""The modern edition's weapons and armor, in the columns of data/modern."""

from dataclasses import dataclass
from typing import Literal

from bot.rules import innate
from bot.rules.book import Armor, Book, Row, Weapon
from bot.rules.modern.state import Band
from bot.rules.spells import Spell
from bot.rules.values import BODY, Amount, Count, DamageType, Frozen, Location, Name, Signed, Small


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

    def against(self, damage: DamageType) -> tuple[int, int]:
        return {"M": self.m, "B": self.b}.get(damage, self.i), self.absorb


class Field(Row):
    years: int
    related_to: str = ""
    medical: bool = False
    magical: bool = False
    needs: str = ""  # a background


class Tool(Row):
    pm: int
    use: str


class Wealth(Frozen):
    name: str
    points: int


class Quirk(Row):
    family: str = ""
    kind: str = "quirk"
    automatic: str = ""  # such as "poison +1;disease +1"
    bonus: int = 0
    bonus_for: str = ""
    penalty: int = 0
    penalty_for: str = ""

    @property
    def by_itself(self) -> dict[str, int]:
        entries = (entry.rpartition(" ") for entry in self.automatic.split(";") if entry)
        return {roll: int(ef) for roll, _, ef in entries}


@dataclass(frozen=True, eq=False, kw_only=True)
class ModernBook(Book[ModernWeapon, ModernArmor]):
    fields: dict[str, Field]
    tools: dict[str, Tool]
    quirks: dict[str, Quirk]
    wealth: dict[str, Wealth]
    spells: dict[str, Spell]

    def names(self) -> dict[str, tuple[str, ...]]:
        return {**super().names(), "edge": (*self.fields, *self.quirks, *self.tools), "spell": tuple(self.spells)}

    def weapon(self, name: str) -> ModernWeapon:
        own = None if name in self.weapons else innate.named(name)
        if own is None:
            return self.weapons[name]
        skill = "Melee" if own.type == "M" else "Firearms"
        if own.label in self.skills or own.label in self.attributes:
            skill = own.label
        return ModernWeapon(name, kind="melee" if own.type == "M" else "ranged", skill=skill, dc=own.dc, type=own.type)
