"""What one caller can name at one table."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from bot.language.kinds import ABILITY, COMBATANT, EDGE, WEAPON, Kind
from bot.language.names import Index, book_names, roster, with_own
from bot.rules import innate_weapons, sheets
from bot.rules.book import AnyBook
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


class Vocabulary:
    def __init__(
        self,
        book: AnyBook,
        combatants: tuple[str, ...],
        people: Mapping[str, str],
        words_first: bool = False,
        numbered: Mapping[int, str] | None = None,
        own: Mapping[Kind[Any], tuple[str, ...]] | None = None,
        everyone: Sequence[Combatant] = (),
        is_dead: Callable[[Combatant], bool] = lambda who: False,
    ) -> None:
        self.book = book
        self.people = people  # names by user
        sides = frozenset(who.side for who in everyone)
        self.indexes: dict[str, Index] = {**book_names(book), COMBATANT: roster(combatants, sides)}
        for kind, names in (own or {}).items():
            if names and kind in self.indexes:
                self.indexes[kind] = with_own(book, kind, names)
        self.everyone = everyone  # for groups
        self.is_dead = is_dead
        self.words_first = words_first  # the bot wrote the line, and put any name in quotes
        self.numbered = numbered or {}  # the combatants by rank

    def select(self, *kinds: Kind[Any]) -> dict[Kind[Any], Index]:
        return {kind: self.indexes[kind] for kind in kinds if kind in self.indexes}
