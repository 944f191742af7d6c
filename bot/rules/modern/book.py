"""The modern edition's figures, and the rows that only it has."""

from dataclasses import dataclass

from bot.rules import innate_weapons
from bot.rules.book import Book, Row
from bot.rules.spells import Spell
from bot.rules.state.modern_gear import ModernArmor, ModernWeapon
from bot.rules.values import Frozen


class Field(Row):
    years: int
    related_to: str = ""
    medical: bool = False
    magical: bool = False
    needs: str = ""  # a background


class Tool(Row):
    pm: int
    use: str


class ModernVehicle(Row):
    """The author prints no ratings, so its Scale is our ruling."""

    skill: str
    cruise_kmh: int
    max_kmh: int
    passengers: int
    cargo_kg: int
    tl: int
    scale: int
    price: int = 0
    living: bool = False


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
    vehicles: dict[str, ModernVehicle]

    def names(self) -> dict[str, tuple[str, ...]]:
        return {
            **super().names(),
            "edge": (*self.fields, *self.quirks, *self.tools),
            "spell": tuple(self.spells),
            "vehicle": tuple(self.vehicles),
        }

    def weapon(self, name: str) -> ModernWeapon:
        own = None if name in self.weapons else innate_weapons.named(name)
        if own is None:
            return self.weapons[name]
        skill = "Melee" if own.type == "M" else "Firearms"
        if own.label in self.skills or own.label in self.attributes:
            skill = own.label
        return ModernWeapon(name, kind="melee" if own.type == "M" else "ranged", skill=skill, dc=own.dc, type=own.type)
