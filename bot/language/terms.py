"""A line, once read: a bag of typed terms. A command takes what it uses, and whatever is left is an error."""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto
from typing import Any, Generic, TypeVar, overload

from msgspec import Struct

from bot.errors import Misread, UserError
from bot.language.kinds import WORD, Kind
from bot.language.names import typeable
from bot.rules.values import Location

T = TypeVar("T")
_MOST_GUESSES = 4


class Fit(IntEnum):
    """How a word was recognised. Of two readings that are as long, the earlier one here wins."""

    SETTING = auto()  # a key with an equals sign
    OWN_WORD = auto()
    PERSON = auto()
    BOOK = auto()
    KEY = auto()  # with a value after it
    GRAMMAR = auto()
    SHAPE = auto()  # a hex, or a value that is not a name
    VERB = auto()
    SHORT_NAME = auto()  # Rask, for Captain Rask
    GROUP = auto()
    EVERYDAY = auto()  # another game's word
    MEANING = auto()  # a word that stands for others
    INFLECTED = auto()
    PREFIX = auto()
    LAST = auto()


class Term(Struct, Generic[T], eq=False):
    kind: Kind[T]
    value: T
    text: str = ""  # as typed
    given: float | None = None  # the 17 of firearms=17
    relative: bool = False  # the + of firearms=+4
    placing: tuple[Location, ...] = ()  # the head of plate:head
    sign: int = 0  # +knife, or -knife and "not prone"
    layer: int = 0  # 0 is the line itself, and each /fix adds one
    rivals: tuple[str, ...] = ()  # all the weapons that a prefix fits
    fit: Fit = Fit.GRAMMAR
    gap: str = ""  # the spaces and small words before it
    linked: bool = False  # a comma or an "and" is among those
    bare: bool = False  # its number came with no sign and no equals sign

    @property
    def small_words(self) -> set[str]:
        """Those that stand before it, in lower case."""
        return set(self.gap.lower().split())

    def follows(self, *words: str) -> bool:
        """Whether one of these small words stands before it."""
        return bool(self.gap.strip()) and not self.small_words.isdisjoint(words)


def newest(terms: list[Term[T]]) -> list[Term[T]]:
    """Where a /fix names some of a kind, they stand in for the earlier ones."""
    return [term for term in terms if term.layer == terms[-1].layer]


class Terms:
    def __init__(self, terms: Iterable[Term[Any]] = ()) -> None:
        self._left = list(terms)

    @property
    def left(self) -> tuple[Term[Any], ...]:
        """Those that nothing has taken yet."""
        return tuple(self._left)

    def peek(self, kind: Kind[T], *values: T, given: bool | None = None, sign: int | None = None) -> list[Term[T]]:
        """The terms of a kind, narrowed by whichever of the arguments are set. They stay on the line."""
        return [
            term
            for term in self._left
            if term.kind == kind
            and (not values or term.value in values)
            and given in (None, term.given is not None)
            and sign in (None, term.sign)
        ]

    def use(self, *terms: Term[Any]) -> None:
        """Take terms that were found by peeking."""
        if terms:
            self._left = [term for term in self._left if term not in terms]

    def take(self, kind: Kind[T], *values: T, given: bool | None = None, sign: int | None = None) -> list[Term[T]]:
        if not self._left:
            return []
        taken = self.peek(kind, *values, given=given, sign=sign)
        self.use(*taken)
        return taken

    def latest(self, kind: Kind[T], *values: T, given: bool | None = False) -> list[Term[T]]:
        return newest(self.take(kind, *values, given=given, sign=0))

    def term(self, kind: Kind[T], *values: T, given: bool | None = False) -> Term[T] | None:
        """The one term of a kind. Two that differ are an error."""
        if not (self._left and self.has(kind)):
            return None
        taken = self.latest(kind, *values, given=given)
        for other in taken[1:]:
            if (other.value, other.given) != (taken[0].value, taken[0].given):
                raise contradiction(taken[0], other)
        return taken[0] if taken else None

    @overload
    def one(self, kind: Kind[T]) -> T | None: ...

    @overload
    def one(self, kind: Kind[T], default: T) -> T: ...

    def one(self, kind: Kind[T], default: T | None = None) -> T | None:
        term = self.term(kind)
        return default if term is None else term.value

    def choice(self, *words: str) -> str | None:
        """Whichever of the words is on the line, if any."""
        term = self.term(WORD, *words)
        return term.value if term else None

    def flag(self, *words: str) -> bool:
        """Whether any of the words is on the line."""
        return bool(self.take(WORD, *words, sign=0))

    def has(self, *kinds: Kind[Any]) -> bool:
        return not {term.kind for term in self._left}.isdisjoint(kinds)

    def after(self, term: Term[Any], kind: Kind[T]) -> Term[T] | None:
        """Take the term that follows this one, if it is of that kind."""
        place = self._left.index(term) + 1
        if place < len(self._left) and self._left[place].kind == kind:
            return self._left.pop(place)
        return None

    def split(self, word: str, staying: Kind[Any]) -> "Terms | None":
        """Cut the line at a word, and return the terms after it. Those of a /fix stay, as do those of one kind."""
        cuts = self.peek(WORD, word)
        if not cuts:
            return None
        cut = cuts[0]
        place = self._left.index(cut)
        after = self._left[place + 1 :]
        leaving = [term for term in after if term.layer == cut.layer and term.kind != staying]
        self._left = self._left[:place] + [term for term in after if term not in leaving]
        return Terms(leaving)

    def for_each(self, items: Iterable[T]) -> Iterator[T]:
        """Offer the rest of the line afresh for each item."""
        rest = self.left
        for item in items:
            self._left = list(rest)
            yield item
            self.finish()

    def finish(self) -> None:
        if self._left:
            raise no_use(self._left[0].text)


def quote(text: str) -> str:
    text = text.strip('"“”')
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def no_use(text: str) -> UserError:
    return Misread(f"{quote(text)} has no use on this line.", text)


def contradiction(first: Term[Any], second: Term[Any]) -> UserError:
    message = f"{quote(first.text)} and {quote(second.text)} contradict each other. Keep one."
    return Misread(message, second.text)


def either(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} or {names[-1]}" if len(names) > 1 else names[0]


def ambiguity(text: str, names: Sequence[str]) -> Misread:
    shown = [*names[:5], f"{len(names) - 5} more"] if len(names) > 6 else names
    any_will_do = all(name[-1].isdigit() for name in names)
    guesses = [typeable(name) for name in names[:5]] if len(names) <= _MOST_GUESSES or any_will_do else []
    return Misread(f"{quote(text)} could be {either(shown)}. Type more of the name.", text, guesses)
