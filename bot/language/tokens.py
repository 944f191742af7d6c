"""The grammar's two start symbols: a line's tokens, and plain dice."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate

from lark import Lark, Token, Tree, UnexpectedInput

from bot.errors import UserError
from bot.rules.arithmetic import Expression, Operation, Throw

MAX_LINE = 1000
MAX_DICE = 1000
MAX_SIDES = 1_000_000
MAX_BRACKETS = 20
MAX_OPERATIONS = 100
MAX_NUMBER = 1_000_000_000

_SIGNS = {"+": "+", "*": "×", "x": "×", "×": "×", "/": "÷", "÷": "÷"}
_THROW = re.compile(r"d([0-9]+|%)(?:k([hl]?)([0-9]*))?")


@cache
def parser() -> Lark:
    grammar = (files("bot.grammar") / "foresight.lark").read_text(encoding="utf-8")
    return Lark(grammar, start=["line", "dice"], parser="lalr")


@lru_cache(maxsize=512)
def tokenize(text: str) -> Sequence[Token]:
    """Never fails: whatever is nothing else is a MARK."""
    return tuple(token for token in parser().parse(text, start="line").children if isinstance(token, Token))


def parse_dice(text: str) -> Expression:
    if max(accumulate((char == "(") - (char == ")") for char in text)) > MAX_BRACKETS:
        raise UserError(f"A roll can nest at most {MAX_BRACKETS} brackets.")
    try:
        tree = parser().parse(text, start="dice")
    except UnexpectedInput as error:
        rest = "" if getattr(error, "token", None) == "" else text[error.pos_in_stream or 0 :].split()[0]
        where = f"“{rest[:40]}” does not belong in dice" if rest else f"“{text[-40:]}” is not finished"
        takes = "Dice take numbers, + - * /, brackets, and kh or kl to keep some. A comment goes after #."
        raise UserError(f"{where}. {takes}") from None
    nodes = list(tree.iter_subtrees())
    if sum(node.data in ("operation", "signed") for node in nodes) > MAX_OPERATIONS:
        raise UserError(f"A roll can have at most {MAX_OPERATIONS} operations.")
    if sum(_throw(node).count for node in nodes if node.data == "throw") > MAX_DICE:
        raise UserError(f"A roll can have at most {MAX_DICE:,} dice.")
    return _expression(next(child for child in tree.children if isinstance(child, Tree)))


def _expression(node: Tree[Token]) -> Expression:
    parts = node.children
    if node.data == "throw":
        return _throw(node)
    if node.data == "number":
        if int(str(parts[0])) > MAX_NUMBER:
            raise UserError(f"A number in a roll can be at most {MAX_NUMBER:,}.")
        return int(str(parts[0]))
    sign = _SIGNS.get(str(parts[-2]).lower(), "-")
    operands = [_expression(part) for part in parts if isinstance(part, Tree)]
    if len(operands) == 2:
        return Operation(operands[0], sign, operands[1])
    if sign == "+":
        return operands[0]
    return -operands[0] if isinstance(operands[0], int) else Operation(-1, "×", operands[0])


def _throw(node: Tree[Token]) -> Throw:
    text = "".join(map(str, node.children))
    match = _THROW.search(text.lower())
    assert match
    count = int(text[: match.start()] or 1)
    sides = 100 if match[1] == "%" else int(match[1])
    keep = count if match[2] is None else int(match[3] or 1)
    if not 1 <= sides <= MAX_SIDES:
        raise UserError(f"“{text[:40]}”: a die has from 1 to {MAX_SIDES:,} sides.")
    if not 1 <= keep <= count:
        raise UserError(f"“{text[:40]}” must roll at least one die, and keep no more than it rolls.")
    return Throw(count, sides, -keep if match[2] == "l" else keep)
