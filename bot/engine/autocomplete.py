"""Suggestions for a half-typed line. Each one is tried out first, as far as its first die, and nothing is saved."""

import time
from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

from bot.commands.table import undo
from bot.engine import dispatch
from bot.engine.call import Call
from bot.engine.game import Game
from bot.engine.registry import COMMANDS, family, find, slash_commands
from bot.engine.request import Order, Question, Request
from bot.errors import Incomplete, UserError
from bot.language.completions import completions
from bot.language.syntax import Syntax
from bot.markup import plain
from bot.rules.dice import Die
from bot.rules.events import Impossible, Refusal
from bot.store.journal import Saved

MOST, LONGEST = 25, 100  # Discord's limits
# Enter may take the first suggestion, so a command that works bare leads with one that adds only a comment.
AS_IT_IS = "#"
_MOST_TRIALS = 150
_PATIENCE = 0.5  # seconds; a suggestion cannot be deferred
_MOST_FILLERS = 2


class _Accepted(Exception):
    """The line got as far as a die."""


class _NoDice:
    def __init__(self) -> None:
        self.rolled: list[Die] = []
        self.entered: list[tuple[str, int]] = []

    def roll(self, name: str, sides: int, read: Callable[[int], Any]) -> Any:
        raise _Accepted


async def _try(game: Game, request: Request, saved: Saved, order: Order) -> None:
    """Raises what the line would."""
    call = game.call(request, replace(order, seat=not game.host), saved)
    call.trial, call.scene.dice = True, _NoDice()
    try:
        if isinstance(result := await dispatch.run(call), Order):
            await _try(game, request, saved, result)
    except (_Accepted, Question, Refusal):
        call.terms.finish()


async def _whole(game: Game, request: Request, saved: Saved, name: str, text: str) -> str | None:
    """The text, with what it lacks added. None if it cannot work."""
    for _ in range(_MOST_FILLERS + 1):
        try:
            await _try(game, request, saved, Order((f"/{name} {text}",), request.user, request.name))
        except Incomplete as lack:
            if not lack.filler or "#" in text:
                return None
            text = f"{text} {lack.filler}".strip()
        except (UserError, Impossible):
            return None
        else:
            return text
    return None


async def _recent(call: Call, name: str) -> list[str]:
    entries = await call.store.recent(call.saved.key, 100)
    lines = (
        entry.lines[0].removeprefix("/").partition(" ")
        for entry in entries
        if entry.user == call.user and (call.gm or not entry.gms_own)
    )
    return [text.strip() for command, _, text in lines if command.lower() == name and " number=" not in text][:10]


async def _syntax(call: Call, name: str, text: str) -> tuple[Syntax, str]:
    """What the line can hold, and the part of it that comes after any subcommand or new name."""
    command, rest = find(f"{name} {text}")
    rest = text[len(text.rstrip()) - len(rest) :] if rest else ""
    if name == "help":
        return Syntax(words=", ".join(found.name for found in slash_commands())), rest
    if name == "fix" and (latest := await undo.latest(call)):
        return find(latest.lines[0])[0].syntax, rest
    naming = command.syntax.new_name and len(rest.lstrip("0123456789 ").split(" ")) < 2
    return Syntax() if naming else command.syntax, rest


def _candidates(call: Call, name: str, text: str, syntax: Syntax, rest: str) -> Iterator[str]:
    who = call.actor()
    book, weapons = call.scene.book, [*who.hands, *(weapon.name for weapon in who.weapons)]
    favourites = [*map(book.base_name, weapons), *(name for name in who.scores if name in book.skills)]
    subcommands = [found.name.partition(" ")[2] for found in family(name)[1:]]
    yield from (word for word in subcommands if text and word.startswith(text.lower()))
    head = text[: len(text) - len(rest)] if rest else f"{text.rstrip()} ".lstrip()
    yield from (head + line for line in completions(rest, syntax, dispatch.vocabulary(call), favourites))
    examples = (
        example.partition(" ")[2] for found in family(name) for example in found.examples_for(call.table.edition)
    )
    yield from (example for example in examples if example.lower().startswith(text.lower()))


async def suggest(game: Game, request: Request) -> list[str]:
    """Whole texts for the command's option. If the line works as it is, it comes first."""
    name, _, typed = request.line.removeprefix("/").partition(" ")
    name, text = name.lower(), plain(typed[: 2 * LONGEST])
    if name not in COMMANDS or len(text) > LONGEST:
        return []
    text += " " * (bool(text) and typed[-1].isspace())
    key = await game.store.table_key(request.place.channel, request.place.parent)
    async with game.lock(key):
        saved = await game.store.load(key)
    call, deadline = game.call(request, Order(("",), request.user, request.name), saved), time.monotonic() + _PATIENCE
    works = await _whole(game, request, saved, name, text.strip()) == text.strip()
    found = [text.strip()] * bool(works and text)
    found += [AS_IT_IS] * bool(works and not text)
    opening = [] if text else [*await _recent(call, name), *(sub.name.partition(" ")[2] for sub in family(name)[1:])]
    candidates = dict.fromkeys([*opening, *_candidates(call, name, text, *await _syntax(call, name, text))])
    for candidate in list(candidates)[:_MOST_TRIALS]:
        line = await _whole(game, request, saved, name, candidate) if "#" not in text else None
        if line and len(line) <= LONGEST and line.lower() not in map(str.lower, found):
            found.append(line)
        if len(found) == MOST or time.monotonic() > deadline:
            break
    return found
