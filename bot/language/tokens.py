"""Runs the grammar: a line becomes atoms, and plain dice become an expression. No other code looks inside a token."""

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate, groupby
from string import digits
from typing import get_args

from lark import Lark, Token, Transformer, Tree, UnexpectedInput, v_args
from lark.exceptions import VisitError

from bot.errors import UserError
from bot.language import atoms
from bot.language.atoms import Atom
from bot.rules.arithmetic import Expression, Operation, Throw
from bot.rules.values import DamageType

MAX_LINE = 1000
MAX_DICE = 1000
MAX_SIDES = 1_000_000
MAX_BRACKETS = 20
MAX_OPERATIONS = 100
MAX_NUMBER = 1_000_000_000

_DAMAGE_TYPES: dict[str, DamageType] = {letter: letter for letter in get_args(DamageType)}
_DEPTH = {"(": 1, ")": -1}


@cache
def parser() -> Lark:
    grammar = (files("bot.grammar") / "foresight.lark").read_text(encoding="utf-8")
    return Lark(grammar, start=["line", "dice"], parser="lalr")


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
    return _Atoms().transform(parser().parse(text, start="line"))


@v_args(inline=True)
class _Arithmetic(Transformer[Token, Expression]):
    def __init__(self) -> None:
        super().__init__()
        self.thrown = 0

    def dice(self, expression: Expression) -> Expression:
        if self.thrown > MAX_DICE:
            raise UserError(f"A roll can have at most {MAX_DICE:,} dice.")
        return expression

    def SIGN(self, token: Token) -> str:
        return "+" if token == "+" else "-"

    def TIMES(self, token: Token) -> str:
        return "×"

    def DIVIDE(self, token: Token) -> str:
        return "÷"

    def operation(self, left: Expression, sign: str, right: Expression) -> Expression:
        return Operation(left, sign, right)

    def signed(self, sign: str, operand: Expression) -> Expression:
        if sign == "+":
            return operand
        return -operand if isinstance(operand, int) else Operation(-1, "×", operand)

    def number(self, whole: str) -> Expression:
        if int(whole) > MAX_NUMBER:
            raise UserError(f"A number in a roll can be at most {MAX_NUMBER:,}.")
        return int(whole)

    def throw(self, many: str | None, d: str, faces: str, keep: str | None, kept: str | None) -> Expression:
        typed = "".join(filter(None, (many, d, faces, keep, kept)))[:40]
        count = int(many or 1)
        sides = 100 if faces == "%" else int(faces)
        keeps = int(kept or 1) if keep else count
        if not 1 <= sides <= MAX_SIDES:
            raise UserError(f"“{typed}”: a die has from 1 to {MAX_SIDES:,} sides.")
        if not 1 <= keeps <= count:
            raise UserError(f"“{typed}” must roll at least one die, and keep no more than it rolls.")
        self.thrown += count
        lowest = keep is not None and keep.lower() == "kl"
        return Throw(count=count, sides=sides, keep=-keeps if lowest else keeps)


def _dice_tree(text: str) -> Tree[Token]:
    try:
        return parser().parse(text, start="dice")
    except UnexpectedInput as error:
        if getattr(error, "token", None) == "":
            problem = f"“{text[-40:]}” is not finished"
        else:
            stray = text[error.pos_in_stream or 0 :].split()[0]
            problem = f"“{stray[:40]}” does not belong in dice"
        takes = "Dice take numbers, + - * /, brackets, and kh or kl to keep some. A comment goes after #."
        raise UserError(f"{problem}. {takes}") from None


def parse_dice(text: str) -> Expression:
    if max(accumulate(_DEPTH.get(char, 0) for char in text)) > MAX_BRACKETS:
        raise UserError(f"A roll can nest at most {MAX_BRACKETS} brackets.")
    tree = _dice_tree(text)
    operations = [node for node in tree.iter_subtrees() if node.data in ("operation", "signed")]
    if len(operations) > MAX_OPERATIONS:
        raise UserError(f"A roll can have at most {MAX_OPERATIONS} operations.")
    try:
        return _Arithmetic().transform(tree)
    except VisitError as error:
        raise error.orig_exc from None
