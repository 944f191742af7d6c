"""What a line that failed may have meant. Each guess has been tried out, and none is acted on without a tap."""

import re
from collections.abc import Iterator

from bot.books import pairs
from bot.controls import Button
from bot.engine import trials
from bot.engine.call import Call
from bot.engine.dispatch import Stop
from bot.engine.registry import COMMANDS, NEIGHBOURS
from bot.errors import Incomplete, Misread, NotAllowed, UserError
from bot.language.names import fold

_MOST_TRIALS = 40
_MOST_WAYS = 4
_MOST_SLIPS = 4  # in one line
_LONGEST = 300
_SLIPS = pairs("slips")
_WITH_A_SUBJECT = {"/act": "/act", "/attack": "/attack", "/treat": "/treat", "/cast": "/cast", "/odds": "/odds attack"}
_A_TERM = re.compile(r"[0-9=+@]")


def _swapped(line: str, old: str, new: str) -> str:
    """In the text after the command's name, as a whole word where there is one."""
    name, _, text = line.partition(" ")
    found = re.search(rf"(?<!\w){re.escape(old)}(?!\w)", text) or re.search(re.escape(old), text)
    if found is None:
        return line
    return " ".join([name, *f"{text[: found.start()]}{new}{text[found.end() :]}".split()])


def _as_comments(call: Call, line: str, word: str) -> Iterator[str]:
    """The word with whatever follows it, as narration; or else the word alone."""
    terms, _, comment = line.partition(" #")
    head, found, tail = _swapped(terms, word, "\0").partition("\0")
    if not found or word.startswith(("+", '"')):
        return
    names = [who.name.partition(" ")[0].lower() for who in call.targets.visible()]
    names_more = any(name in tail.lower() and name not in head.lower() for name in names)
    has_terms = len(head.split()) > 1
    if has_terms and not (_A_TERM.search(tail) or names_more):
        yield " ".join(f"{head} # {word}{tail} {comment}".split())
    if has_terms or tail.strip():
        yield " ".join(f"{head} {tail} # {comment} {word}".split())


def _reworded(line: str) -> str:
    for pattern, instead in _SLIPS:
        reworded = re.sub(pattern, instead, line, flags=re.IGNORECASE)
        if reworded != line and (instead.endswith('"') or "#" in instead):
            return reworded  # what it has put in quotes or in a comment stays as it was typed
        line = reworded
    return line


def _opening_name(call: Call, line: str) -> tuple[str, str]:
    """Whoever the text starts with, as typed, and what follows. Blank if it starts with nobody."""
    _, *words = line.split()
    everyone = [who.name for who in call.targets.visible() if who.name]
    known = {*map(fold, everyone), *(fold(name.split()[0]) + "s" for name in everyone)}
    for length in (3, 2, 1):
        if fold(name := " ".join(words[:length])) in known:
            return name, " ".join(words[length:])
    return "", ""


def _as_a_sentence(call: Call, line: str) -> str:
    """In "Amy shoots Bob", the first name is who acts. Blank if the line is not like that."""
    command = _WITH_A_SUBJECT.get(line.partition(" ")[0].lower())
    name, rest = _opening_name(call, line)
    names_another = any(fold(who.name.partition(" ")[0]) in fold(rest) for who in call.targets.visible())
    if not (command and rest and (names_another or command == "/act")) or "as=" in line:
        return ""
    terms, mark, comment = rest.partition(" #")
    return f"{command} {terms} as={name}{mark}{comment}"


def _elsewhere(call: Call, line: str) -> Iterator[str]:
    """The same words for another command. Somebody who is here is not made anew."""
    name, _, text = line.removeprefix("/").partition(" ")
    if text.partition(" ")[0].lower() in COMMANDS:
        yield f"/{text}"
    somebody, _ = _opening_name(call, line)
    for other in NEIGHBOURS.get(name.lower(), ()):
        is_a_deed = other == "mark" and name.lower() == "act" and "as=" in text
        if not (is_a_deed or (somebody and COMMANDS[other].syntax.new_name)):
            yield f"/{other} {text}"


class _Mender:
    def __init__(self, call: Call) -> None:
        self.call = call
        self.tried: set[str] = set()

    async def ways(self, line: str, stop: Stop, slips: int = 1) -> list[str]:
        """Those of the first kind of guess that works."""
        reworded = _reworded(line)
        if slips == 1 and (sentence := _as_a_sentence(self.call, reworded)):
            for guess in _elsewhere(self.call, sentence):
                if found := await self._from(guess, _MOST_SLIPS):
                    return found
            if found := await self._from(sentence, slips + 1):
                return found
        if reworded != line and (found := await self._from(reworded, slips)):
            return found
        if isinstance(stop, Misread):
            guesses = [_swapped(line, stop.text, guess) for guess in stop.guesses[:_MOST_WAYS]]
            if found := [way for guess in guesses for way in await self._from(guess, slips)]:
                return found
        if slips == 1 and not (line.startswith("/roll") and isinstance(stop, NotAllowed)):
            for guess in _elsewhere(self.call, line):
                if found := await self._from(guess, _MOST_SLIPS, or_a_name=True):
                    return found
        if isinstance(stop, Misread) and stop.is_word:
            for guess in _as_comments(self.call, line, stop.text):
                if found := await self._from(guess, slips):
                    return found
        if isinstance(stop, Incomplete) and stop.likely and "#" not in line:
            return await self._from(f"{line} {stop.filler}", _MOST_SLIPS)
        return []

    async def _from(self, line: str, slips: int, or_a_name: bool = False) -> list[str]:
        """With `or_a_name`, a guess with no slips to spare may still choose among the names that a word fits."""
        if line in self.tried or len(self.tried) >= _MOST_TRIALS:
            return []
        self.tried.add(line)
        ending = await trials.attempt(self.call, line)
        stop = ending.result
        if trials.worked(ending):
            return [line]
        if isinstance(stop, Misread) and (slips < _MOST_SLIPS or (or_a_name and not stop.is_word)):
            return await self.ways(line, stop, slips + 1)
        return []


async def corrections(call: Call, stop: Stop) -> list[Button]:
    line = "/" + call.request.line.removeprefix("/")
    typed = not (call.request.table or call.request.upload or call.order.fixes) and len(line) <= _LONGEST
    if not typed or (isinstance(stop, UserError) and stop.ways):
        return []
    found = list(dict.fromkeys(await _Mender(call).ways(line, stop)))[:_MOST_WAYS]
    return [Button(way, way, primary=len(found) == 1, row=row) for row, way in enumerate(found)]
