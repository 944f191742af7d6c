"""Runs the grammar: a line becomes atoms. Only plain dice, in dice.py, are read in any other way."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby
from string import digits
from typing import get_args

from lark import Lark, Token, Transformer

from bot.language import atoms
from bot.language.atoms import Atom
from bot.resources import installed
from bot.rules.values import DamageType

MAX_LINE = 1000
MAX_DICE = 1000
MAX_SIDES = 1_000_000
MAX_BRACKETS = 20
MAX_OPERATIONS = 100
MAX_NUMBER = 1_000_000_000

_DAMAGE_TYPES: dict[str, DamageType] = {letter: letter for letter in get_args(DamageType)}


@cache
def parser(start: str = "") -> Lark:
    """For one of the grammar's two starts, which is smaller, or else for both."""
    grammar = installed("bot.grammar", "foresight.lark")
    return Lark(grammar, start=start or ["line", "dice"], parser="lalr")


def _place(token: Token) -> tuple[str, int, int]:
    start = token.start_pos or 0
    return str(token), start, start + len(token)


def _number_in(token: Token, offset: int, text: str) -> atoms.Number:
    start = (token.start_pos or 0) + offset
    return atoms.Number(text, start, start + len(text))


class _Atoms(Transformer[Token, tuple[Atom, ...]]):
    """Lark calls the method that is named after each terminal."""

    def line(self, found: list[Atom]) -> tuple[Atom, ...]:
        return tuple(found)

    def COMMENT(self, token: Token) -> Atom:
        return atoms.Comment(*_place(token), body=token[1:].strip())

    def QUOTED(self, token: Token) -> Atom:
        return atoms.Quoted(*_place(token), inside=token[1:-1].strip())

    def MENTION(self, token: Token) -> Atom:
        return atoms.Mention(*_place(token), user=token.strip("<@!>"))

    def HANDLE(self, token: Token) -> Atom:
        return atoms.Handle(*_place(token))

    def CHANNEL(self, token: Token) -> Atom:
        return atoms.Channel(*_place(token), channel=token.strip("<#>"))

    def DAMAGE(self, token: Token) -> Atom:
        rating = "".join(token.upper().split()).lstrip("DC=:,;").replace("×", "X")
        figures = rating.rstrip("MIBS")
        hits, _, dc = figures.rpartition("X")
        return atoms.Damage(*_place(token), hits=int(hits or 1), dc=int(dc), type=_DAMAGE_TYPES.get(rating[-1]))

    def DIE(self, token: Token) -> Atom:
        return atoms.Die(*_place(token))

    def PERCENT(self, token: Token) -> Atom:
        return atoms.Percent(*_place(token), number=_number_in(token, 0, token[:-1].strip()))

    def RATIO(self, token: Token) -> Atom:
        top, bottom = token.split("/")
        return atoms.Ratio(*_place(token), top=int(top), bottom=int(bottom))

    def NUMBER(self, token: Token) -> Atom:
        return atoms.Number(*_place(token))

    def MEASURE(self, token: Token) -> Atom:
        """Only the first number can have a decimal point."""
        first = token.removesuffix(token.lstrip(digits + ".")).rstrip(".")
        rest = ("".join(run) for _, run in groupby(token[len(first) :], lambda char: char in digits))
        runs = [first, *rest, ""]
        amounts = []
        offset = 0
        for number, unit in zip(runs[::2], runs[1::2], strict=False):
            amounts.append(atoms.Amount(_number_in(token, offset, number), unit.lower()))
            offset += len(number) + len(unit)
        return atoms.Measure(*_place(token), amounts=tuple(amounts))

    def TAGGED(self, token: Token) -> Atom:
        tag = token.rstrip(digits)
        return atoms.Tagged(*_place(token), tag=tag, number=_number_in(token, len(tag), token[len(tag) :]))

    def HEX_LINE(self, token: Token) -> Atom:
        first, _, last = token.lower().replace("to", "-").partition("-")
        return atoms.HexLine(*_place(token), first=first, last=last)

    def WORD(self, token: Token) -> Atom:
        return atoms.Word(*_place(token))

    def SIGN(self, token: Token) -> Atom:
        return atoms.Sign(*_place(token), value=1 if token == "+" else -1)

    def EQUALS(self, token: Token) -> Atom:
        return atoms.Equals(*_place(token))

    def MARK(self, token: Token) -> Atom:
        return atoms.Mark(*_place(token))


@lru_cache(maxsize=512)
def tokenize(text: str) -> Sequence[Atom]:
    """Never fails: whatever is nothing else is a Mark."""
    return _Atoms().transform(parser("line").parse(text))
