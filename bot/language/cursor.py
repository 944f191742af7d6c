"""A place in a line's atoms, and the names that can be read from there."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from bot.errors import Misread, UserError
from bot.language import atoms
from bot.language.atoms import Atom
from bot.language.kinds import ABILITY, COMBATANT, WEAPON, WORD, Kind
from bot.language.lexer import tokenize
from bot.language.names import LAST_RESORT, NAMED_KINDS, fold, numbered, typeable
from bot.language.terms import Term, quote
from bot.language.vocabulary import Indexes, Vocabulary

A = TypeVar("A", bound=Atom)

IN_A_NAME = (atoms.Word, atoms.Tagged, atoms.Measure, atoms.Die, atoms.Ratio, atoms.Number, atoms.Mark)
_NAME_MARKS = "()/&."
_LONGEST_NAME = 20  # in atoms
_MOST_GUESSES = 4
_END = atoms.End("", -1, -1)


class Cursor:
    def __init__(self, text: str, vocabulary: Vocabulary, within: Sequence[Atom] | None = None) -> None:
        self.text = text
        self.vocabulary = vocabulary
        self.atoms = tokenize(text) if within is None else within
        self.at = 0
        self.writes_a_sheet = False

    def over(self, part: Atom) -> "Cursor":
        """A cursor for one part of an atom, such as the 3 of QR3."""
        return Cursor(self.text, self.vocabulary, within=(part,))

    def peek(self, ahead: int = 0) -> Atom:
        place = self.at + ahead
        return self.atoms[place] if place < len(self.atoms) else _END

    def word(self, ahead: int = 0) -> str:
        return self.peek(ahead).text.lower()

    @property
    def done(self) -> bool:
        return self.at >= len(self.atoms)

    def next(self) -> Atom:
        atom = self.peek()
        self.at += 1
        return atom

    def accept(self, kind: type[A]) -> A | None:
        atom = self.peek()
        if not isinstance(atom, kind):
            return None
        self.at += 1
        return atom

    def source(self, start: int, end: int | None = None) -> str:
        """The text as typed, from one atom up to another."""
        run = self.atoms[start : self.at if end is None else end]
        return self.text[run[0].start : run[-1].end] if run else ""

    def touching(self) -> bool:
        """Whether the next atom follows the last with no gap."""
        return not self.done and self.peek(-1).end == self.peek().start

    def spans(self) -> Iterator[tuple[int, str]]:
        """Each run of atoms from here that could be one name, the longest first: its end and its folded text."""
        for stop in range(self._end_of_name(), self.at, -1):
            last = self.atoms[stop - 1]
            text = self.source(self.at, stop)
            # A name ends in no mark but a full stop, or the bracket that closes it.
            closed = not isinstance(last, atoms.Mark) or last.text == "." or (last.text == ")" and "(" in text)
            if closed and (key := fold(text)):
                yield stop, key

    def _end_of_name(self) -> int:
        if isinstance(self.peek(), atoms.Quoted):
            return self.at + 1
        end = self.at
        for atom in self.atoms[self.at : self.at + _LONGEST_NAME]:
            if not isinstance(atom, IN_A_NAME) or (isinstance(atom, atoms.Mark) and atom.text not in _NAME_MARKS):
                break
            end += 1
        return end

    def match(self, indexes: Indexes) -> Term[str] | None:
        """Read the longest name that is here. The first kind wins a tie."""
        start = self.at
        ambiguous = None
        usual = {kind: index for kind, index in indexes.items() if kind not in LAST_RESORT}
        late = {kind: index for kind, index in indexes.items() if kind in LAST_RESORT}
        for stop, key in self.spans():
            fits = self._fits(usual, stop, key) or self._fits(late, stop, key)
            if len(fits) != 1:
                may_be_somebody = any(kind == COMBATANT for kind, _ in fits)
                fits = self._everyday({COMBATANT: indexes[COMBATANT]} if may_be_somebody else indexes, key) or fits
            if len(fits) == 1:
                self.at = stop
                return Term(*fits[0], text=self.source(start))
            if fits and ambiguous is None:
                ambiguous = stop, fits
        if ambiguous is None:
            return None
        self.at, fits = ambiguous
        return self._one_of(fits, start)

    def _everyday(self, indexes: Indexes, key: str) -> list[tuple[Kind[Any], str]]:
        """On a sheet, another game's skill may be meant as one of their own, so it is not taken for ours."""
        if isinstance(self.peek(), atoms.Quoted):
            return []
        usable = [kind for kind in indexes if not (self.writes_a_sheet and kind == ABILITY)]
        usable.sort(key=lambda kind: kind == COMBATANT)
        return [(kind, indexes[kind].everyday[key]) for kind in usable if key in indexes[kind].everyday][:1]

    def _fits(self, indexes: Indexes, stop: int, key: str) -> list[tuple[Kind[Any], str]]:
        quoted = isinstance(self.peek(), atoms.Quoted)
        # A number after a name is a Score or a count, and never the start of a longer name.
        shortened = not quoted and not any(char.isdigit() for char in self.atoms[stop - 1].text)
        exact = [(kind, index.exact[key]) for kind, index in indexes.items() if key in index.exact]
        if not exact:
            named = [kind for kind in indexes if kind in NAMED_KINDS] if shortened else []
            return [(kind, name) for kind in named for name in indexes[kind].starting(key)]
        own_words = [fit for fit in exact if fit[0] == WORD]
        somebody = [fit for fit in exact if fit[0] == COMBATANT]
        in_the_book = [fit for fit in exact if fit[0] not in (WORD, COMBATANT)][:1]
        if quoted:
            return somebody or in_the_book
        if self.vocabulary.words_first:
            return own_words or in_the_book or somebody
        return own_words or somebody or in_the_book

    def _one_of(self, fits: list[tuple[Kind[Any], str]], start: int) -> Term[str]:
        kinds = {kind for kind, _ in fits}
        names = tuple(name for _, name in fits)
        if kinds == {COMBATANT} and (name := numbered(names, self.peek().text)):
            self.next()  # gob 2, where there are several goblins
            return Term(COMBATANT, name, text=self.source(start))
        if kinds == {WEAPON}:  # what the actor carries may settle it
            return Term(WEAPON, names[0], text=self.source(start), rivals=names)
        raise ambiguity(self.source(start), names)


class Unknown(Exception):
    """The cursor stands at a name that is in none of the indexes. The reader adds the guesses."""

    def __init__(self, cursor: Cursor, indexes: Indexes, what: str = "") -> None:
        self.cursor = cursor
        self.indexes = indexes
        self.what = what  # such as "the armor"


def either(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} or {names[-1]}" if len(names) > 1 else names[0]


def ambiguity(text: str, names: Sequence[str]) -> UserError:
    shown = [*names[:5], f"{len(names) - 5} more"] if len(names) > 6 else names
    any_will_do = all(name[-1].isdigit() for name in names)
    guesses = [typeable(name) for name in names[:5]] if len(names) <= _MOST_GUESSES or any_will_do else []
    return Misread(
        f"{quote(text)} could be {either(shown)}. Type more of the name.", text, guesses, is_word=len(text) < 3
    )
