"""The terms that the last words of a line could be the start of."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from bot.errors import UserError
from bot.language import kinds, people
from bot.language.keys import DieKey, Key
from bot.language.kinds import Kind
from bot.language.lexer import Lexer
from bot.language.names import fold, typeable
from bot.language.reader import fed
from bot.language.syntax import Syntax
from bot.language.vocabulary import Vocabulary

_LONGEST_FRAGMENT = 3  # words
_VALUES_SHOWN = 2  # until the key itself has been typed
_SAMPLES: dict[Kind[Any], tuple[str, ...]] = {
    kinds.DURATION: ("10 minutes", "1 hour", "8 hours", "3 days", "1 week"),
    kinds.DICE: ("d6", "2d6", "3d6", "d10", "d%"),
    kinds.SIZE: ("12x10", "20x20"),
    kinds.DISTANCE: ("3m", "6m"),
}


class _Option(NamedTuple):
    spelling: str
    meaning: str


def _names(words: Vocabulary, kind: Kind[Any], typed: str = "") -> list[_Option]:
    """Those of a kind that start with the folded text."""
    index = words.indexes.get(kind)
    if index is None:
        return [_Option(sample, sample) for sample in _SAMPLES.get(kind, ())]
    return [
        _Option(typeable(spelling) if kind == kinds.COMBATANT else spelling, index.exact[key])
        for key, spelling in index.spellings.items()
        if key.startswith(typed)
    ]


def _settings(words: Vocabulary, key: Key[Any], typed: str) -> Iterator[_Option]:
    name = key.spellings[0]
    named = _names(words, key.names[0]) if key.names else []
    values = list(dict.fromkeys([*key.examples, *(option.spelling for option in named)]))
    if not typed.startswith(fold(name)):
        values = values[:_VALUES_SHOWN]
    for value in values:
        term = f"{value} {name}" if key.suffix and key.joint else f"{name}{key.joint}{value}"
        yield _Option(term, term)


def _after(head: str, syntax: Syntax, words: Vocabulary, favourites: list[str], typed: str) -> Iterator[_Option]:
    """What the parser expects after the start of a line. Nothing, if that cannot be read."""
    lexer = Lexer(head, syntax, words)
    try:
        expected = fed(lexer).choices()
    except UserError:
        return
    if key := lexer.cursor.key:
        yield from (_Option(example, example) for example in key.examples)
    if "KEY" in expected:
        yield from _options(syntax, words, favourites, typed)
    else:
        yield from (option for kind in lexer.indexes(expected) for option in _names(words, kind, typed))


def _options(syntax: Syntax, words: Vocabulary, favourites: list[str], typed: str) -> Iterator[_Option]:
    """Every term that the line can hold, the likeliest first."""
    keys = syntax.keys
    listed = [kind for kind in (syntax.first, *syntax.names) if kind]
    names = [option for kind in listed for option in _names(words, kind, typed)]
    liked = (option for option in names if option.meaning in favourites)
    yield from sorted(liked, key=lambda option: favourites.index(option.meaning))
    for kind in listed[:2]:
        if kind not in (kinds.ABILITY, kinds.WEAPON):
            yield from _names(words, kind, typed)
    for key in keys:
        if not isinstance(key, DieKey):
            yield from _settings(words, key, typed)
    yield from (_Option(word, word) for word in syntax.word_index.spellings.values())
    yield from (_Option(word, word) for word in people.SIDES if kinds.COMBATANT in listed)
    yield from (_Option(word, word) for word in ("secret", "blind") if syntax.often_secret)
    yield from names
    if kinds.WEAPON in listed:
        yield from _names(words, kinds.ADJECTIVE, typed)
    for key in keys:
        if isinstance(key, DieKey):
            yield from _settings(words, key, typed)


def completions(text: str, syntax: Syntax, words: Vocabulary, favourites: Iterable[str]) -> Iterator[str]:
    """Whole lines, the likeliest first. They are not checked."""
    liked = list(favourites)
    between_terms = not text or text[-1] in " ,"
    starts = [len(text)] if between_terms else [word.start() for word in re.finditer(r"\S+", text)]
    for start in starts[-_LONGEST_FRAGMENT:]:
        head = text[: start + 1] if text.startswith(("+", "-"), start) else text[:start]
        typed = fold(text[start:])
        if not (typed or between_terms):
            continue
        seen = set()
        for spelling, meaning in _after(head, syntax, words, liked, typed):
            if meaning not in seen and fold(spelling).startswith(typed):
                seen.add(meaning)
                yield head + spelling
