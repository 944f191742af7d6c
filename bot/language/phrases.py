"""The runs of words at one place in a line, and what such a run may be read as."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from bot.errors import UserError
from bot.language import kinds, words
from bot.language.kinds import Kind
from bot.language.names import fold
from bot.language.terms import Fit
from bot.language.vocabulary import Vocabulary

_LONGEST = 10  # pieces of one name
_LONGEST_OWN = 3  # and of a command's own words, or an inflected name
_LETTER = r"[^\s!-@\[-`{-~‘’“”„«»‐‑−–—€£]"
_PIECE = re.compile(rf"[\s()/&.'’]*?(?:[-‐‑](?={_LETTER}))?({_LETTER}+|[0-9]+)")
_GOES_ON = re.compile(rf"{_LETTER}|[0-9]|\.[0-9]|[-'’]{_LETTER}{{2}}")
_SPACE = re.compile(r"\s*")
_UNBROKEN = re.compile(r"[^\W\d]+(?=[-+][0-9]+\b)|[^\s,;=:()!?]*[^\s,;=:()!?.]|\S")


class Phrase(NamedTuple):
    end: int
    key: str  # folded
    pieces: tuple[str, ...]  # its runs of letters and of digits, each folded
    whole: bool  # it ends where a word does

    def spells(self, name: str) -> bool:
        """Whether its small words are the name's own, so that "for rest" is not Forrest."""
        small = words.small().intersection(self.pieces)
        return not small or small <= set(map(fold, re.split(r"[\W\d]+", name)))


class Match(NamedTuple):
    """One way to read the text at a place."""

    terminal: str
    end: int
    fit: Fit = Fit.GRAMMAR
    kind: Kind[Any] = kinds.WORD
    value: Any = None
    reach: int = 0  # the end of what must follow it, which counts towards its length
    rivals: tuple[str, ...] = ()
    problem: UserError | None = None  # raised if this is the best reading

    def rank(self) -> tuple[int, int]:
        return max(self.end, self.reach), -self.fit


def past_space(text: str, at: int) -> int:
    found = _SPACE.match(text, at)
    return found.end() if found else at


def word_at(text: str, at: int) -> str:
    """The unbroken text from here."""
    found = _UNBROKEN.match(text, at)
    return found[0] if found else ""


@lru_cache(maxsize=64)
def phrases(text: str, at: int, vocabulary: Vocabulary) -> tuple[Phrase, ...]:
    """Each run of words from here that could be one name, the shortest first."""
    found: list[Phrase] = []
    key = ""
    pieces: tuple[str, ...] = ()
    end = at
    while len(pieces) < _LONGEST and (piece := _PIECE.match(text, end)):
        if piece.start(1) > end and (not pieces or (piece[0][0].isspace() and "-" in piece[0])):
            break  # a name starts with no mark, and a dash after a space is a sign
        folded = fold(piece[1])
        key += f" {folded}" if key[-1:].isdigit() and folded.isdigit() else folded
        pieces += (folded,)
        end = piece.end()
        closes = text.startswith(")", end) and "(" in text[at:end]
        if key:  # a lone accent folds to nothing
            found.append(Phrase(end + closes, key, pieces, whole=not _GOES_ON.match(text, end)))
        if len(pieces) >= _LONGEST_OWN and not vocabulary.could_go_on(key):
            break
    return tuple(found)
