"""What one caller can name at one table."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

from bot.language.kinds import ABILITY, COMBATANT, EDGE, TEXT, WEAPON, Kind
from bot.language.names import Index, book_names, fold, roster, with_own
from bot.rules import innate_weapons, sheets
from bot.rules.book import AnyBook
from bot.rules.characters import belongings
from bot.rules.combatant import Combatant

Indexes = Mapping[Kind[Any], Index]


def own_names(book: AnyBook, known: Sequence[Combatant]) -> dict[Kind[Any], tuple[str, ...]]:
    """What these sheets have that the book does not."""
    abilities: list[str] = []
    edges: list[str] = []
    weapons: list[str] = []
    for who in known:
        if who.scores or who.traits:
            abilities += (*sheets.own_skills(book, who), *who.traits)
        edges += (*who.career.fields, *who.career.familiarities, *who.career.quirks)
        for carried in who.weapons:
            if carried.name not in book.weapons and innate_weapons.named(carried.name):
                weapons.append(carried.name)
    return {ABILITY: tuple(abilities), EDGE: tuple(edges), WEAPON: tuple(weapons)}


@lru_cache(maxsize=128)
def _texts(book: AnyBook, effects: frozenset[str], things: frozenset[str]) -> Index:
    bought = (row.name for row in book.goods if row.name in things)
    return Index(sorted({*effects, *things, *(name for thing in bought for name in belongings.short_names(thing))}))


class Vocabulary:
    def __init__(
        self,
        book: AnyBook,
        everyone: Sequence[Combatant] = (),
        *,
        known: Sequence[Combatant] = (),
        people: Mapping[str, str] | None = None,
        clocks: Sequence[str] = (),
        by_bot: bool = False,
        is_dead: Callable[[Combatant], bool] = lambda who: False,
    ) -> None:
        self.book = book
        self.everyone = everyone  # whom the caller can see
        self.known = known  # those whose sheets the caller may read
        self.people = people or {}  # names by user
        self.by_bot = by_bot  # the bot wrote the line, and put any name in quotes
        self.is_dead = is_dead
        self.clocks = clocks
        self.combatants = tuple([who.name for who in everyone])  # from a generator, it holds more memory
        self.sides = frozenset(map(fold, {who.side for who in everyone}))
        self.roster = roster(self.combatants, self.sides)
        self.indexes: dict[str, Index] = {**book_names(book), COMBATANT: self.roster}
        self.own_keys = [self.roster.keys, sorted(self.sides)]  # of what the table has added to the book
        for kind, names in own_names(book, known).items():
            if names and kind in self.indexes:
                self.indexes[kind] = with_own(book, kind, names)
                self.own_keys.append(self.indexes[kind].keys)

    @property
    def new_names(self) -> list[str]:
        """Those of several words that need no capitals or quotes where a line starts with a new name."""
        return [name for name in (*(row.name for row in self.book.foes), *self.clocks) if " " in name]

    @cached_property
    def carried(self) -> set[str]:
        """The weapons on the sheets, by their names in the book."""
        return {self.book.base_name(weapon.name) for who in self.known for weapon in who.weapons}

    @cached_property
    def texts(self) -> Index:
        """The effects and belongings at the table, which need no quotes."""
        effects = [effect.name for who in self.everyone for effect in who.effects]
        things = [thing for who in self.known for thing in who.belongings]
        return _texts(self.book, frozenset(effects), frozenset(things))

    def select(self, *kinds: Kind[Any]) -> dict[Kind[Any], Index]:
        return {
            kind: self.texts if kind == TEXT else self.indexes[kind]
            for kind in kinds
            if kind in self.indexes or kind == TEXT
        }
