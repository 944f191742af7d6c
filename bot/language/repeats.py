"""People send the same few rolls all evening, so how those read is remembered."""

from collections.abc import Hashable
from typing import Any

from bot.language import kinds
from bot.language.reader import Reader
from bot.language.syntax import Syntax
from bot.language.terms import Term
from bot.language.vocabulary import Vocabulary

_REMEMBERED = 256
# How these read depends on the names at the table, and on nothing else about it.
_PLAIN = frozenset((kinds.ABILITY, kinds.WEAPON, kinds.MODIFIER, kinds.PLUS, kinds.NUMBER))

_readings: dict[Hashable, list[Term[Any]]] = {}


def read(text: str, syntax: Syntax, words: Vocabulary) -> list[Term[Any]]:
    """The terms of a whole line. They may be shared with another call, so nothing may change them."""
    key = (text, syntax, words.words_first, *words.indexes.values())
    if key in _readings:
        return list(_readings[key])
    terms = Reader(text, syntax, words).read()
    if not words.gave_way and all(term.kind in _PLAIN for term in terms):
        if len(_readings) >= _REMEMBERED:
            del _readings[next(iter(_readings))]
        _readings[key] = list(terms)
    return terms
