"""What a line that failed may have meant. Each guess has been tried out, and none is acted on without a tap."""

import re
from collections.abc import Iterable
from typing import Protocol

from bot.books import listed
from bot.corrections import meaning, stories
from bot.errors import Incomplete, Misread, UserError
from bot.language.syntax import Syntax
from bot.language.unknown_words import UnknownWord
from bot.language.vocabulary import Vocabulary
from bot.rules.values import Frozen

MOST = 5  # Discord's rows of buttons
LONGEST = 300  # characters of a line that is guessed at
_MOST_SLIPS = 3  # in one guess
_EVERYONE = re.compile(r"\bevery(one|body)\b", re.IGNORECASE)


class Related(Frozen):
    """A row of data/related.csv: commands that may have been meant for the same words."""

    commands: str
    when: str = ""  # a pattern that the words must hold
    lines: str = ""
    refused_too: str = ""  # even if the line was understood, and is not for this caller or not now
    unless: str = ""  # a pattern that would mean something else there, as a wound's +2 would on a mark


class Failed(Frozen):
    line: str
    command: str
    text: str  # what follows the command
    syntax: Syntax
    vocabulary: Vocabulary
    error: UserError


class Trial(Protocol):
    async def __call__(self, line: str) -> UserError | bool:
        """Whether the line would work, or else its error. False once the time for trials is up."""


def _swapped(line: str, old: str, new: str) -> str:
    """In the text after the command's name, as a whole word where there is one. A comment goes to the end."""
    name, _, text = line.partition(" ")
    found = re.search(rf"(?<!\w){re.escape(old)}(?!\w)", text, re.IGNORECASE) or re.search(re.escape(old), text)
    if found is None:
        return ""
    before, after = text[: found.start()], text[found.end() :]
    if new.startswith("#"):
        terms, _, comment = f"{before.rstrip(' ,')} {after}".partition("#")
        return " ".join(f"{name} {terms} # {comment} {new[1:]}".split())
    if new.startswith(","):
        before = before.rstrip()
    return " ".join(f"{name} {before}{new}{after}".split())


def _as_the_error_has_it(line: str, error: UserError) -> list[str]:
    if isinstance(error, Misread):
        return [_swapped(line, error.text, guess) for guess in error.guesses]
    if isinstance(error, Incomplete):
        terms, sign, comment = line.partition(" #")
        return [f"{terms} {choice}{sign}{comment}" for choice in error.choices[:MOST]]
    return []


def _with_a_comment(line: str, error: UserError) -> list[str]:
    """With words that may only tell the story as the comment."""
    if isinstance(error, UnknownWord) and error.cursor and (retold := stories.retold(error.cursor)):
        return [_swapped(line, error.typed, retold)]
    return []


def _related(failed: Failed, cued: bool) -> list[str]:
    """From the rows that have a cue in the words, or from those that need none."""
    return [
        line.replace("{}", failed.text)
        for row in listed("related", Related)
        if failed.command in row.commands.split("; ")
        and failed.text
        and re.search(row.when, failed.text, re.IGNORECASE)
        and not (row.unless and re.search(row.unless, failed.text))
        if isinstance(failed.error, Misread) or (row.refused_too and not isinstance(failed.error, Incomplete))
        if bool(row.when) == cued
        for line in row.lines.split(" | ")
    ]


class _Guesser:
    def __init__(self, failed: Failed, trial: Trial) -> None:
        self.failed = failed
        self.trial = trial
        self.tried: set[str] = set()

    async def working(self, guesses: Iterable[str], slips: int, may_narrate: bool = False) -> list[str]:
        """The guesses that work, or what mending a few more slips makes of them."""
        found: list[str] = []
        for line in guesses:
            if not line or line in self.tried or len(found) >= MOST:
                continue
            self.tried.add(line)
            if not meaning.is_kept(self.failed.line, line, self.failed.syntax, self.failed.vocabulary):
                continue
            result = await self.trial(line)
            if result is True:
                found.append(line)
            elif isinstance(result, UserError) and slips:
                if isinstance(result, Misread) and result.text.lower() not in self.failed.line.lower():
                    continue  # the fault is the guess's own
                mended = await self.working(_as_the_error_has_it(line, result), slips - 1, may_narrate)
                if may_narrate and not mended:
                    mended = await self.working(_with_a_comment(line, result), slips - 1, may_narrate)
                found += mended
        return found

    async def corrections(self) -> list[str]:
        line, error = self.failed.line, self.failed.error
        found = await self.working(_as_the_error_has_it(line, error), _MOST_SLIPS - 1, may_narrate=True)
        found += await self.working(_related(self.failed, cued=True), slips=1, may_narrate=True)
        found += await self.working(_related(self.failed, cued=False), slips=0)
        is_respelled = isinstance(error, UnknownWord) and error.is_a_slip and any('"' not in other for other in found)
        if not is_respelled:
            found += await self.working(_with_a_comment(line, error), _MOST_SLIPS - 1, may_narrate=True)
        # People often say "everyone" of the players alone.
        return found + await self.working([_EVERYONE.sub("party", other) for other in found], slips=0)


async def corrections(failed: Failed, trial: Trial) -> list[str]:
    """Lines that work, and that keep all that the failed one said."""
    return (await _Guesser(failed, trial).corrections())[:MOST] if len(failed.line) <= LONGEST else []
