"""A line, once read: a bag of typed terms. A command takes what it uses, and whatever is left is an error."""

from dataclasses import dataclass
from typing import Any

from bot.errors import UserError


@dataclass(slots=True)
class Term:
    kind: str  # a kind of name, a setting's key, or a kind of value such as "number"
    value: Any
    text: str
    given: Any = None  # the 17 of firearms=17
    sign: int = 0  # +knife, or -knife and "not prone"
    layer: int = 0  # 0 is the line itself, and each /fix adds one
    rivals: tuple[str, ...] = ()  # other weapons that a prefix fits


class Terms:
    def __init__(self, terms: list[Term]) -> None:
        self.left = terms

    def take(self, kind: str, *values: object, given: bool | None = None, sign: int | None = None) -> list[Term]:
        """Remove and return the terms of a kind, narrowed by whichever of the arguments are set."""
        taken = [
            term
            for term in self.left
            if term.kind == kind
            and (not values or term.value in values)
            and given in (None, term.given is not None)
            and sign in (None, term.sign)
        ]
        if taken:
            self.left = [term for term in self.left if all(term is not other for other in taken)]
        return taken

    def latest(self, kind: str, *values: object, given: bool | None = False) -> list[Term]:
        """Where a /fix names some of a kind, they stand in for the earlier ones."""
        taken = self.take(kind, *values, given=given, sign=0)
        return [term for term in taken if term.layer == taken[-1].layer]

    def term(self, kind: str, *values: object, given: bool | None = False) -> Term | None:
        if not self.left:
            return None
        taken = self.latest(kind, *values, given=given)
        for other in taken[1:]:
            if (other.value, other.given) != (taken[0].value, taken[0].given):
                raise contradiction(taken[0], other)
        return taken[0] if taken else None

    def one(self, kind: str, default: Any = None) -> Any:
        term = self.term(kind)
        return default if term is None else term.value

    def choice(self, *words: str) -> Any:
        """Whichever of the words is on the line, if any."""
        term = self.term("word", *words)
        return term and term.value

    def flag(self, word: str) -> bool:
        return bool(self.take("word", word, sign=0))

    def has(self, *kinds: str) -> bool:
        return any(term.kind in kinds for term in self.left)

    def split(self, word: str) -> "Terms | None":
        """Cut the line at a word. The terms after it are returned, and those of a /fix stay."""
        places = [place for place, term in enumerate(self.left) if (term.kind, term.value) == ("word", word)]
        if not places:
            return None
        at, *after = self.left[places[0] :]
        self.left = self.left[: places[0]] + [term for term in after if term.layer > at.layer]
        return Terms([term for term in after if term.layer == at.layer])

    def finish(self) -> None:
        if self.left:
            raise UserError(f"{quote(self.left[0].text)} has no use on this line.")


def quote(text: str) -> str:
    text = text.strip('"“”')
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def contradiction(first: Term, second: Term) -> UserError:
    return UserError(f"{quote(first.text)} and {quote(second.text)} contradict each other. Keep one.")
