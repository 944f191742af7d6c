"""What a line that failed may have meant. Each guess has been tried out, and none is acted on without a tap."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bot.controls import Button
from bot.corrections.intents import MOST_WAYS, NOT_ALLOWED, Intent, Wording, with_comment
from bot.engine import history, trials
from bot.engine.call import Call
from bot.engine.dispatch import Ending, Stop
from bot.engine.registry import COMMANDS, find
from bot.errors import Incomplete, Misread, NotAllowed, UserError
from bot.language import dice_terms, english, kinds
from bot.language.cursor import Cursor
from bot.language.names import fold
from bot.replies.narration.notes import tell_note
from bot.replies.reply import Reply
from bot.rules.events import Impossible

_MOST_TRIALS = 40
_MOST_SLIPS = 3  # in one guess
_LONGEST = 300
_IS_THIS_IT = "I cannot use that line as it stands. Is this what you meant?"
_NO_PERCENTAGES = "A sheet holds Scores, and not percentages. A Score is about a fifth of the usual chance."


class Corrections(NamedTuple):
    lines: list[str]
    why: str = ""  # in place of the error, where that would not explain them

    def buttons(self) -> list[Button]:
        """A row for each, so that a phone shows the whole line."""
        return [Button(line, line, primary=len(self.lines) == 1, row=row) for row, line in enumerate(self.lines)]


def _swapped(line: str, old: str, new: str) -> str:
    """In the text after the command's name, as a whole word where there is one."""
    name, _, text = line.partition(" ")
    found = re.search(rf"(?<!\w){re.escape(old)}(?!\w)", text) or re.search(re.escape(old), text)
    if found is None:
        return line
    return " ".join([name, *f"{text[: found.start()]}{new}{text[found.end() :]}".split()])


class _Guesser:
    def __init__(self, call: Call, line: str) -> None:
        self.call = call
        self.line = line
        self.wording = Wording(call.fork(call.order), line)  # without what the failed line had begun to do
        self.tried: dict[str, Ending] = {}
        self.obstacle = ""  # why the likeliest guess is not allowed

    async def corrections(self, stop: Stop) -> Corrections:
        """From the first kind of guess that works."""
        if cued := await self._by_intent(self.wording.cued()):
            return cued
        obstacle = self.obstacle
        if isinstance(stop, UserError) and stop.ways:
            return Corrections([])
        lines = await self._working([with_comment(self.wording.line, self.wording.comment)], _MOST_SLIPS)
        if isinstance(stop, NotAllowed) and not lines:
            return await self._by_intent(self.wording.uncued(NOT_ALLOWED)) or Corrections([])
        lines = lines or await self._working(self._as_the_error_has_it(self.line, stop), _MOST_SLIPS)
        if not lines:
            sifted = await self._sifted()
            lines = await self._working(sifted, may_narrate=True)
            if not lines and (refusal := self._impossible(sifted)):
                return Corrections([], refusal)
        lines = lines or await self._working(self._for_another_command())
        if lines or not isinstance(stop, UserError) or self._has_dice():
            return Corrections(lines)
        return await self._by_intent(self.wording.uncued()) or Corrections([], obstacle)

    async def _by_intent(self, fitting: Iterable[tuple[Intent, list[str]]]) -> Corrections | None:
        for row, guesses in fitting:
            lines = await self._working(guesses)
            if lines or not row.patterns:
                return Corrections(lines, row.why or (_IS_THIS_IT if row.cues not in ("", NOT_ALLOWED) else ""))
        return None

    def _impossible(self, guesses: list[str]) -> str:
        """A line that was understood and cannot be done is not guessed at any further."""
        stop = self.tried[guesses[0]].result if guesses and guesses[0] in self.tried else None
        return tell_note(stop.reason, self.call.viewer()) if isinstance(stop, Impossible) else ""

    def _has_dice(self) -> bool:
        takes_them = self.wording.head in COMMANDS and kinds.DICE in COMMANDS[self.wording.head].syntax.names
        return takes_them and dice_terms.are_there(Cursor(self.wording.text, self.wording.words))

    def _as_the_error_has_it(self, line: str, stop: Stop) -> list[str]:
        if isinstance(stop, Misread) and not stop.is_word:
            return [_swapped(line, stop.text, guess) for guess in stop.guesses]
        if isinstance(stop, Incomplete):
            terms, _, comment = line.partition(" #")
            return [with_comment(f"{terms} {choice}", comment) for choice in stop.choices[:MOST_WAYS]]
        return []

    async def _sifted(self) -> list[str]:
        try:
            command, _ = find(self.wording.line)
        except UserError:
            return []
        syntax = await history.syntax_of(self.call, command)
        return [] if syntax.free_text or syntax.ends_in_a_name or self._has_dice() else self.wording.sifted(syntax)

    def _for_another_command(self) -> list[str]:
        """/roll attack Thug"""
        text = self.line.partition(" ")[2]
        return [f"/{text}"] if text.partition(" ")[0].lower() in COMMANDS else []

    async def _working(self, guesses: Iterable[str], slips: int = 0, may_narrate: bool = False) -> list[str]:
        found = [line for guess in guesses for line in await self._mended(guess, slips, may_narrate)]
        return list(dict.fromkeys(found))[:MOST_WAYS]

    async def _mended(self, line: str, slips: int, may_narrate: bool) -> list[str]:
        """The guess, if it works, or what a little more mending makes of it."""
        if len(self.tried) > _MOST_TRIALS or slips > _MOST_SLIPS:
            return []
        if line not in self.tried:
            self.tried[line] = await trials.attempt(self.call, line)
        ending = self.tried[line]
        stop = ending.result
        if isinstance(stop, Reply):
            return [line.partition(" #")[0]]  # it only shows something
        if trials.worked(ending):
            return [line]
        if isinstance(stop, NotAllowed):
            self.obstacle = self.obstacle or str(stop)
        if not isinstance(stop, UserError):
            return []
        guesses = self._as_the_error_has_it(line, stop)
        if may_narrate and not guesses:
            guesses = self._narrated(line, stop)
        return await self._working(guesses, slips + 1, may_narrate)

    def _narrated(self, line: str, stop: UserError) -> list[str]:
        """With a term that the line has no use for as a comment. Nobody's name is ever made light of."""
        if not isinstance(stop, Misread) or self.wording.words.indexes[kinds.COMBATANT].starting(fold(stop.text)):
            return []
        terms, _, comment = line.partition(" #")
        rest = _swapped(terms, stop.text, "")
        return [with_comment(rest, f"{stop.text} {comment}")] if " " in rest else []


async def corrections(call: Call, stop: Stop) -> Corrections:
    line = "/" + call.request.line.removeprefix("/")
    if call.request.table or call.request.upload or len(line) > _LONGEST:
        return Corrections([])
    guesser = _Guesser(call, line)
    found = await guesser.corrections(stop)
    lines = [other for other in found.lines if other != line]
    if lines and guesser.wording.has_percentages:
        return Corrections(lines, _NO_PERCENTAGES)
    if lines and not found.why and isinstance(stop, Misread) and english.is_idle(stop.text):
        return Corrections(lines, _IS_THIS_IT)
    if found.why == _IS_THIS_IT and isinstance(stop, NotAllowed | Impossible):
        return Corrections(lines)  # the refusal says more
    return Corrections(lines, found.why)
