"""The terms that the last words of a line could be the start of."""

import re
from collections.abc import Iterable, Iterator

from bot.language.cursor import Vocabulary
from bot.language.names import fold
from bot.language.syntax import DICE, KEYS, Syntax

_GLUED = ("DC", "QR", "P", "EF", "BEF", "SC", "DT", "x")
_SPACED = ("for", "every", "facing")
_LONGEST_FRAGMENT = 3  # words
_VALUES_SHOWN = 2  # until the key itself has been typed
_SAMPLES: dict[str, tuple[str, ...]] = {
    "duration": ("10 minutes", "1 hour", "8 hours", "3 days", "1 week"),
    "dice": ("d6", "2d6", "3d6", "d10", "d%"),
}
_SAMPLES |= {"size": ("12x10", "20x20"), "distance": ("3m", "6m")}


def typeable(name: str) -> str:
    return name if re.fullmatch(r"[\w '()./&]+", name) else f'"{name}"'


def _names(words: Vocabulary, kind: str) -> list[tuple[str, str]]:
    """Each spelling, with the name that it stands for."""
    index = words.indexes.get(kind)
    if index is None:
        return [(sample, sample) for sample in _SAMPLES.get(kind, ())]
    return [
        (typeable(spelling) if kind == "combatant" else spelling, index.exact[key])
        for key, spelling in index.spellings.items()
    ]


def _settings(words: Vocabulary, name: str, typed: str) -> Iterator[tuple[str, str]]:
    key = KEYS[name]
    values = [*key.examples, *key.choices, *(spelling for spelling, _ in _names(words, key.reads))]
    joint = "" if name in _GLUED else " " if name in _SPACED else "="
    for value in list(dict.fromkeys(values))[: None if typed.startswith(fold(name)) else _VALUES_SHOWN]:
        term = f"{value} {name}" if key.suffix and name not in _GLUED else f"{name}{joint}{value}"
        yield term, term


def _terms(syntax: Syntax, words: Vocabulary, favourites: Iterable[str], typed: str) -> Iterator[tuple[str, str]]:
    keys = list(dict.fromkeys(syntax.key_index.exact.values()))
    kinds = [kind for kind in (syntax.first, *syntax.kinds) if kind]
    liked = list(favourites)
    names = [pair for kind in kinds for pair in _names(words, kind)]
    yield from sorted((pair for pair in names if pair[1] in liked), key=lambda pair: liked.index(pair[1]))
    yield from (pair for kind in kinds[:2] if kind not in ("ability", "weapon") for pair in _names(words, kind))
    yield from (pair for name in keys if name not in DICE for pair in _settings(words, name, typed))
    yield from ((word, word) for word in syntax.word_index.spellings.values())
    yield from names
    yield from (pair for kind in ("adjective",) if "weapon" in kinds for pair in _names(words, kind))
    yield from (pair for name in keys if name in DICE for pair in _settings(words, name, typed))


def completions(text: str, syntax: Syntax, words: Vocabulary, favourites: Iterable[str]) -> Iterator[str]:
    """Whole lines, the likeliest first. They are not checked."""
    starts = [word.start() for word in re.finditer(r"\S+", text)][-_LONGEST_FRAGMENT:]
    fresh = not text or text[-1] in " ,"
    for start in [len(text)] if fresh else starts:
        sign = re.match(r"[+-]?", text[start:])
        head, typed, seen = text[: start + (sign.end() if sign else 0)], fold(text[start:]), set()
        for spelling, meaning in _terms(syntax, words, favourites, typed) if fresh or typed else ():
            if meaning not in seen and fold(spelling).startswith(typed):
                seen.add(meaning)
                yield head + spelling
