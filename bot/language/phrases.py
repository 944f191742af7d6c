"""One place in a line, with the runs of words that start there, and what such a run may be read as."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from bot.errors import UserError
from bot.language import english, kinds, words
from bot.language.grammar import pattern
from bot.language.kinds import Kind
from bot.language.names import fold
from bot.language.terms import Fit
from bot.rules.values import Frozen

LONGEST_INFLECTED = 3  # pieces of a name that has an ending, such as "picks up"
_LONGEST = 10  # and of any other
_LETTER = r"[^\s!-@\[-`{-~‘’“”„«»‐‑−–—€£]"
_PIECE = re.compile(
    rf"(?P<gap>[\s()/&.'’]*?(?:[-‐‑](?={_LETTER}))?)(?P<piece>{_LETTER}+|[0-9]+)"
    rf"(?=(?P<more>{_LETTER}|[0-9]|\.[0-9]|[-'’]{_LETTER}{{2}})?)"
)
_UNBROKEN = re.compile(r"[^\W\d]+(?=[-+][0-9]+\b)|[^\s,;=:()!?]*[^\s,;=:()!?.]|\S")


class Phrase(Frozen):
    end: int
    key: str  # folded
    pieces: tuple[str, ...]  # its runs of letters and of digits, each folded
    whole: bool  # it ends where a word does

    def spells(self, name: str) -> bool:
        """Whether its small words are the name's own, so that "for rest" is not Forrest."""
        small = words.small().intersection(self.pieces)
        return not small or small <= set(map(fold, re.split(r"[\W\d]+", name)))


class Match(Frozen):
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


def best_of(matches: list[Match]) -> Match | None:
    """The longest reading, and of those the one that fits best."""
    return max(matches, key=Match.rank, default=None)


def past_space(text: str, at: int) -> int:
    return max(at, len(text) - len(text[at:].lstrip()))


def word_at(text: str, at: int) -> str:
    """The unbroken text from here."""
    found = _UNBROKEN.match(text, at)
    return found[0] if found else ""


class Position:
    """A place in a line, with the word and the phrases that start there."""

    def __init__(self, text: str, at: int, could_go_on: Callable[[str], bool]) -> None:
        self.text = text
        self.at = at
        self.word = word_at(text, at)
        self.phrases = [*self._phrases(could_go_on)]  # each run of words that could be one name, the shortest first
        self.whole_phrases = [phrase for phrase in self.phrases if phrase.whole]
        self.is_a_flag = text.startswith(("-", ">", "++", "?"), at)  # of another bot
        quoted = None if self.phrases else pattern("TEXT").match(text, at)
        self.quoted = Phrase(quoted.end(), fold(quoted[0]), pieces=(), whole=True) if quoted else None

    def up_to(self, end: int) -> str:
        """The text from here."""
        return self.text[self.at : end]

    def _phrases(self, could_go_on: Callable[[str], bool]) -> Iterator[Phrase]:
        key = ""
        pieces: tuple[str, ...] = ()
        end = self.at
        while len(pieces) < _LONGEST and (found := _PIECE.match(self.text, end)):
            gap, piece, more = found.groups()
            if gap and (not pieces or (gap[0].isspace() and "-" in gap)):
                return  # a name starts with no mark, and a dash after a space is a sign
            may_be_inflected = 0 < len(pieces) < LONGEST_INFLECTED and english.has_an_ending(pieces[0])
            if pieces and not (may_be_inflected or could_go_on(key)):
                return
            folded = fold(piece)
            key += f" {folded}" if key[-1:].isdigit() and folded.isdigit() else folded
            pieces += (folded,)
            end = found.end()
            closes = self.text.startswith(")", end) and "(" in self.up_to(end)
            if key:  # a lone accent folds to nothing
                yield Phrase(end + closes, key, pieces, whole=not more)
