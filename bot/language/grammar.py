"""Loads the grammars in grammar/."""

import re
from functools import cache

from lark import Lark

from bot.language.parts import Parts
from bot.resources import installed


@cache
def line_parser() -> Lark:
    """It is fed by lexer.py, and gives the line's runs of people and details."""
    return Lark(installed("bot.grammar", "line.lark"), start="line", parser="lalr", lexer="basic", transformer=Parts())


@cache
def dice_parser() -> Lark:
    return Lark(installed("bot.grammar", "dice.lark"), start="dice", parser="lalr")


@cache
def patterns() -> dict[str, re.Pattern[str]]:
    """The terminals that the line's grammar spells out."""
    return {found.name: re.compile(found.pattern.to_regexp(), re.IGNORECASE) for found in line_parser().terminals}


def pattern(terminal: str) -> re.Pattern[str]:
    return patterns()[terminal]
