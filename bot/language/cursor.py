"""How far a line has been read."""

from typing import Any

from lark import Token

from bot.language.keys import Key
from bot.language.phrases import Position
from bot.language.scanner import PEOPLE, Scanner
from bot.language.terms import Term


class Cursor:
    def __init__(self, scanner: Scanner) -> None:
        self.scanner = scanner
        self.text = scanner.text
        self.at = 0
        self.gap_starts = 0  # where the latest token ended
        self.tokens: list[Token] = []
        self.last = ""  # the type of the latest token
        self.key: Key[Any] | None = None  # whose value comes next

    @property
    def position(self) -> Position:
        return self.scanner.position(self.at)

    @property
    def word(self) -> str:
        """The unbroken text from here."""
        return self.scanner.position(self.at).word

    @property
    def gap(self) -> str:
        """The spaces and small words since the latest token."""
        return self.text[self.gap_starts : self.at]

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
