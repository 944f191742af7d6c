"""How far a line has been read."""

from dataclasses import dataclass, field
from typing import Any

from lark import Token

from bot.language.keys import Key
from bot.language.places import Place
from bot.language.scanner import PEOPLE, Scanner
from bot.language.terms import Term


@dataclass(slots=True)
class Cursor:
    scanner: Scanner
    at: int = 0
    gap_starts: int = 0  # where the latest token ended
    tokens: list[Token] = field(default_factory=list)
    key: Key[Any] | None = None  # whose value comes next

    @property
    def text(self) -> str:
        return self.scanner.text

    @property
    def place(self) -> Place:
        return self.scanner.place(self.at)

    @property
    def word(self) -> str:
        """The unbroken text from here."""
        return self.place.word

    @property
    def gap(self) -> str:
        """The spaces and small words since the latest token."""
        return self.text[self.gap_starts : self.at]

    @property
    def last(self) -> str:
        """The type of the latest token."""
        return self.tokens[-1].type if self.tokens else ""

    @property
    def terms(self) -> list[Term[Any]]:
        return [token.value for token in self.tokens]

    @property
    def follows_people(self) -> bool:
        return self.last in (*PEOPLE, "NUMBERS")

    @property
    def somebody_is_named(self) -> bool:
        return any(token.type in PEOPLE for token in self.tokens)

    def setting_with(self, value: str) -> str:
        """The latest key as it was typed, with a value."""
        key, *equals = self.tokens[-1:] if self.last == "KEY" else self.tokens[-2:]
        return "".join([key, *(token.value.gap + token for token in equals), value])
