"""The 1986 edition's figures."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from bot.rules import innate_weapons
from bot.rules.book import Book, Row
from bot.rules.classic.modifications import modified, refitted
from bot.rules.classic.rows import Cover, Gear, Poison, Source, Special, Track, Treatment, Vehicle
from bot.rules.events import Impossible
from bot.rules.state.classic_gear import Adjective, ClassicArmor, ClassicWeapon, InnateWeapon, Refit

_MOST_REFITS = 4
_INNATE_RANGE = 100  # metres


@dataclass(frozen=True, eq=False, kw_only=True)
class ClassicBook(Book[ClassicWeapon, ClassicArmor]):
    damage_tracks: dict[str, Track]
    adjectives: tuple[Adjective, ...]
    gear: dict[str, Gear]
    specials: dict[str, Special]
    finding_cover: tuple[Cover, ...]
    vehicles: dict[str, Vehicle]
    refits: dict[str, Refit]
    sources: dict[str, Source]
    poisons: dict[str, Poison]
    treatment: dict[str, Treatment]

    def names(self) -> dict[str, tuple[str, ...]]:
        return {
            **super().names(),
            "gear": tuple(self.gear),
            "adjective": tuple(dict.fromkeys(row.name for row in self.adjectives)),
            "special": tuple(self.specials),
            "vehicle": tuple(self.vehicles),
            "refit": tuple(self.refits),
            "source": (*self.sources, *self.poisons),
        }

    def weapon(self, name: str) -> ClassicWeapon:
        return self.weapons.get(name) or self._innate(name) or _modified(self, name)

    def _innate(self, name: str) -> InnateWeapon | None:
        own = innate_weapons.named(name)
        if own is None:
            return None
        skill = own.label if own.label in self.skills or own.label in self.attributes else ""
        if own.type == "M":
            return InnateWeapon(name, use="UC", skill=skill, close_pm=0, close_dc=own.dc, normal_pm=0, normal_dc=own.dc)
        far = _INNATE_RANGE
        return InnateWeapon(name, use="H", skill=skill, rof=1, dc=own.dc, dc_type=own.type, long_from=far, long_to=far)

    def base_name(self, weapon: str) -> str:
        if innate_weapons.named(weapon):
            return weapon
        while weapon and weapon not in self.weapons:
            _adjective, _, weapon = weapon.partition(" ")
        return weapon

    def qualified(self, name: str, adjectives: Sequence[str]) -> str:
        if name in self.weapons:
            return modified(self.weapons[name], adjectives, self.adjectives).name
        if len(set(adjectives)) < len(adjectives) or len(adjectives) > _MOST_REFITS:
            raise Impossible("too many refits")
        return " ".join([*(refit for refit in self.refits if refit in adjectives), name])

    def rows_named(self, name: str) -> list[Row]:
        rows = [row for row in super().rows_named(name) if not isinstance(row, Track | Treatment | Cover)]
        if rows:
            return rows
        if any(name.endswith(f" {base}") for base in self.vehicles):
            return [self.vehicle(name)]
        if self.base_name(name):
            return [self.weapon(name)]
        return []

    def vehicle(self, name: str) -> Vehicle:
        base = name
        refits = []
        while base not in self.vehicles:
            refit, _, base = base.partition(" ")
            refits.append(self.refits[refit])
        return refitted(self.vehicles[base], refits, self.damage_tracks)


@lru_cache(maxsize=256)
def _modified(book: ClassicBook, name: str) -> ClassicWeapon:
    base = book.base_name(name)
    return modified(book.weapons[base], name.removesuffix(base).split(), book.adjectives)
