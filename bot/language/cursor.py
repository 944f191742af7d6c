"""A place in a line's tokens, and the names that can be read from there."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches

from bot.books import EDITIONS, printed
from bot.errors import UserError
from bot.language.names import NAMED_KINDS, Index, book_names, fold, index_of, numbered
from bot.language.syntax import KEYS
from bot.language.terms import Term, quote
from bot.language.tokens import tokenize
from bot.markup import code
from bot.rules.book import AnyBook

_LONGEST_NAME = 20  # in tokens
_NAME_STARTS = ("WORD", "TAGGED", "MEASURE", "DIE", "RATIO", "NUMBER", "MARK")
_NAME_MARKS = "()/&."


class Vocabulary:
    """What one caller can name at one table."""

    def __init__(self, book: AnyBook, combatants: tuple[str, ...], people: Mapping[str, str]) -> None:
        self.book = book
        self.people = people  # names by user
        self.indexes = {**book_names(book), "combatant": index_of(combatants)}

    def select(self, *kinds: str) -> dict[str, Index]:
        return {kind: self.indexes[kind] for kind in kinds if kind in self.indexes}


class Cursor:
    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self.text = text
        self.vocabulary = vocabulary
        self.tokens = tokenize(text)
        self.at = 0

    def type(self, ahead: int = 0) -> str:
        return self.tokens[self.at + ahead].type if self.at + ahead < len(self.tokens) else ""

    def peek(self, ahead: int = 0) -> str:
        return str(self.tokens[self.at + ahead]) if self.at + ahead < len(self.tokens) else ""

    def next(self) -> str:
        self.at += 1
        return self.peek(-1)

    def accept(self, *types: str) -> str:
        return self.next() if self.type() in types else ""

    def source(self, start: int, end: int | None = None) -> str:
        """The text as typed, from one token up to another."""
        last = min(self.at if end is None else end, len(self.tokens)) - 1
        return self.text[self.tokens[start].start_pos : self.tokens[last].end_pos] if last >= start else ""

    def touching(self) -> bool:
        """Whether the next token follows the last with no gap."""
        return bool(self.type()) and self.tokens[self.at - 1].end_pos == self.tokens[self.at].start_pos

    def spans(self) -> Iterator[tuple[int, str]]:
        """Each run of tokens from here that could be one name, the longest first: its end and its folded text."""
        end = self.at + (self.type() == "QUOTED")
        while self.type() in _NAME_STARTS and end < min(len(self.tokens), self.at + _LONGEST_NAME):
            token = self.tokens[end]
            if token.type not in _NAME_STARTS or (token.type == "MARK" and token not in _NAME_MARKS):
                break
            end += 1
        for stop in range(end, self.at, -1):
            # A name ends in no mark but the bracket that closes it.
            last, text = self.tokens[stop - 1], self.source(self.at, stop)
            if (last.type != "MARK" or last == "." or (last == ")" and "(" in text)) and (key := fold(text)):
                yield stop, key

    def match(self, indexes: Mapping[str, Index]) -> Term | None:
        """Read the longest name that is here. The first kind wins a tie."""
        start, ambiguous = self.at, None
        for stop, key in self.spans():
            fits = [(kind, index.exact[key]) for kind, index in indexes.items() if key in index.exact][:1]
            # A number after a name is a Score or a count, and never the start of a longer name.
            if not fits and self.type() != "QUOTED" and not any(char.isdigit() for char in self.tokens[stop - 1]):
                named = ((kind, index) for kind, index in indexes.items() if kind in NAMED_KINDS)
                fits = [(kind, name) for kind, index in named for name in index.starting(key)]
            if len(fits) == 1:
                self.at = stop
                return Term(*fits[0], self.source(start))
            if fits:
                ambiguous = ambiguous or (stop, fits)
        if ambiguous is None:
            return None
        self.at, fits = ambiguous
        names = tuple(name for _, name in fits)
        if all(kind == "combatant" for kind, _ in fits) and (name := numbered(names, self.peek())):
            self.next()
            return Term("combatant", name, self.source(start))  # gob 2, where there are several goblins
        if all(kind == "weapon" for kind, _ in fits):
            return Term(*fits[0], self.source(start), rivals=names)  # what the actor carries may settle it
        raise ambiguity(self.source(start), names)

    def unknown(self, indexes: Mapping[str, Index], what: str = "") -> UserError:
        """The error for the token here, with the nearest names."""
        start = self.at
        spellings = {key: spelling for index in indexes.values() for key, spelling in index.spellings.items()}
        self.next()
        while self.touching() and self.type() in _NAME_STARTS:
            self.next()
        text = self.source(start)
        if elsewhere := self._elsewhere(start, indexes):
            return UserError(elsewhere)
        keys = [key for key in spellings if fold(text) and key.startswith(fold(text))][:3]
        keys = keys or get_close_matches(fold(text), spellings, 3, 0.7)
        keys = keys or get_close_matches(fold(self.source(start, self.at + 1)), spellings, 3, 0.7)
        keys = keys or get_close_matches(fold(text), spellings, 2, 0.65)
        hint = f" Did you mean {either([spellings[key] for key in keys])}?" if keys else ""
        return UserError(f"I don't know {what}{quote(text)}{'' if what else ' here'}.{hint}")

    def _elsewhere(self, start: int, indexes: Mapping[str, Index]) -> str:
        """Says so if the word is known, but to another command or to the other edition."""
        self.at, end = start, self.at
        spans = [(self.source(start, stop), key) for stop, key in self.spans()]
        self.at = end
        (other,) = set(EDITIONS) - {self.vocabulary.book.edition}
        foreign = book_names(printed(other).book)
        for text, key in spans:
            if any(key in foreign[kind].exact for kind in indexes.keys() & foreign.keys()):
                return f"{quote(text)} is part of the {other} edition, which this table does not play."
            known = (index for kind, index in self.vocabulary.indexes.items() if kind not in ("combatant", "group"))
            if len(key) > 1 and (
                any(key in index.exact for index in known) or key.rstrip("0123456789") in map(fold, KEYS)
            ):
                explained = f" See {code(f'/lookup {text}')}." * (key in self.vocabulary.indexes["term"].exact)
                return f"{quote(text)} has no use on this line.{explained}"
        return ""


def either(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} or {names[-1]}" if len(names) > 1 else names[0]


def ambiguity(text: str, names: Sequence[str]) -> UserError:
    shown = [*names[:5], f"{len(names) - 5} more"] if len(names) > 6 else names
    return UserError(f"{quote(text)} could be {either(shown)}. Type more of the name.")
