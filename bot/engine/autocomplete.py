"""Suggestions for a half-typed line. Each one is tried out first, as far as its first die, and nothing is saved."""

import asyncio
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from bot.engine import dispatch, history
from bot.engine.call import Call
from bot.engine.game import Game
from bot.engine.registry import COMMANDS, family, find, slash_commands
from bot.engine.request import Order, Question, Request
from bot.errors import Incomplete
from bot.language.completions import completions
from bot.language.syntax import Syntax
from bot.markup import plain
from bot.rules.dice import Die
from bot.rules.events import Refusal
from bot.store.journal import Saved

MOST, LONGEST = 25, 100  # Discord's limits
# Enter may take the first suggestion, so a command that works bare leads with one that adds only a comment.
AS_IT_IS = "#"

_MOST_TRIALS = 150
_PATIENCE = 0.25  # seconds; a suggestion cannot be deferred
_SLICE = 0.005  # seconds of trials, after which other tables get as long
_MOST_FILLERS = 2


class _NoDice:
    """A trial stops at its first die, as it would at a question."""

    def __init__(self) -> None:
        self.rolled: list[Die] = []
        self.entered: list[tuple[str, int]] = []

    def roll(self, name: str, sides: int, read: Callable[[int], Any]) -> Any:
        raise Question("Roll?", "Roll")


@dataclass(frozen=True)
class _Trials:
    game: Game
    request: Request
    saved: Saved
    command: str

    def call(self, order: Order) -> Call:
        call = self.game.call(self.request, order, self.saved)
        call.trial = True
        call.scene.dice = _NoDice()
        return call

    def order(self, text: str) -> Order:
        """At a table with no GM, anybody could become one."""
        return Order((f"/{self.command} {text}",), self.request.user, self.request.name, seat=not self.game.host)

    async def whole(self, text: str) -> str | None:
        """The text, with what it lacks added. None if it cannot work."""
        for _ in range(_MOST_FILLERS + 1):
            ending = await dispatch.carry_out(self.order(text), self.call)
            if isinstance(ending.result, Question | Refusal):
                return None if ending.call.terms.left else text
            if not ending.misread:
                return text
            if not (isinstance(ending.result, Incomplete) and ending.result.filler) or "#" in text:
                return None
            text = f"{text} {ending.result.filler}".strip()
        return None


async def _recent(call: Call, name: str) -> list[str]:
    """What the caller has sent to this command, but not by a button."""
    texts = []
    for entry in await call.store.recent(call.key, 10, after=call.saved.number - 100, user=call.user, command=name):
        typed, _, text = entry.lines[0].removeprefix("/").partition(" ")
        own = entry.user == call.user and (call.rights.gm or not entry.gms_own)
        if own and typed.lower() == name and " number=" not in text:
            texts.append(text.strip())
    return texts[:10]


async def _syntax(call: Call, name: str, text: str) -> tuple[Syntax, str]:
    """What the line can hold, and the part of it that comes after any subcommand or new name."""
    command, rest = find(f"{name} {text}")
    if rest:
        rest = text[len(text.rstrip()) - len(rest) :]  # with the space at its end
    if name == "help":
        return Syntax(words=tuple(found.name for found in slash_commands())), rest
    if name == "fix" and (latest := await history.latest_fixable(call)):
        return history.command_of(latest).syntax, rest
    still_naming = command.syntax.new_name and " " not in rest.lstrip("0123456789 ")
    return Syntax() if still_naming else command.syntax, rest


def _candidates(call: Call, name: str, text: str, syntax: Syntax, rest: str) -> Iterator[str]:
    who = call.targets.actor()
    book = call.scene.book
    weapons = [*who.hands, *(weapon.name for weapon in who.weapons)]
    favourites = [*map(book.base_name, weapons), *(skill for skill in who.scores if skill in book.skills)]
    for found in family(name)[1:]:
        if found.subcommand.startswith(text.lower()):
            yield found.subcommand
    head = text.removesuffix(rest) if rest else f"{text.rstrip()} ".lstrip()
    for line in completions(rest, syntax, call.vocabulary(), favourites):
        yield head + line
    for found in family(name):
        for example in found.examples_for(call.table.edition):
            if (line := example.partition(" ")[2]).lower().startswith(text.lower()):
                yield line


async def suggest(game: Game, request: Request) -> list[str]:
    """Whole texts for the command's option. If the line works as it is, it comes first."""
    name, _, typed = request.line.removeprefix("/").partition(" ")
    name = name.lower()
    text = plain(typed[: 2 * LONGEST])
    if name not in COMMANDS or len(text) > LONGEST:
        return []
    # Each user's keystrokes take turns, and one that a newer has overtaken is dropped.
    game.typing[request.user] = request
    async with game.lock(f"typing {request.user}"):
        if game.typing.get(request.user) is not request:
            return []
        try:
            return await _suggest(game, request, name, text + " " if text and typed[-1].isspace() else text)
        finally:
            if game.typing.get(request.user) is request:
                del game.typing[request.user]


class _Pace:
    """Trials run on the event loop, so they leave it free for half of the time."""

    def __init__(self) -> None:
        self.resumed = time.monotonic()
        self.deadline = self.resumed + _PATIENCE

    async def carry_on(self) -> bool:
        busy = time.monotonic() - self.resumed
        if busy > _SLICE:
            await asyncio.sleep(busy)
            self.resumed = time.monotonic()
        return time.monotonic() < self.deadline


async def _suggest(game: Game, request: Request, name: str, text: str) -> list[str]:
    key = await game.store.table_key(request.place.channel, request.place.parent)
    async with game.lock(key):
        saved = await game.store.load(key)
    trials = _Trials(game, request, saved, name)
    pace = _Pace()
    found = []
    if await trials.whole(text.strip()) == text.strip():
        found.append(text.strip() or AS_IT_IS)
    if not await pace.carry_on() or "#" in text:
        return found
    call = game.call(request, trials.order(text), saved)
    recent = [] if text else await _recent(call, name)
    candidates = dict.fromkeys([*recent, *_candidates(call, name, text, *await _syntax(call, name, text))])
    for candidate in list(candidates)[:_MOST_TRIALS]:
        line = await trials.whole(candidate)
        if line and len(line) <= LONGEST and line.lower() not in map(str.lower, found):
            found.append(line)
        if len(found) == MOST or not await pace.carry_on():
            break
    return found
