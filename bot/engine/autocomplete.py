"""Suggestions for a half-typed line. Each one is tried out first, as far as its first die, and nothing is saved."""

import time
from collections.abc import Iterator
from functools import partial

from bot.advisor import opponents
from bot.engine import history, libraries, trials
from bot.engine.call import Call
from bot.engine.examples import localised
from bot.engine.game import Game
from bot.engine.order import Order
from bot.engine.registry import COMMANDS, family, find, slash_commands
from bot.engine.request import Request
from bot.errors import Incomplete, NotAllowed
from bot.language import kinds
from bot.language.completions import completions
from bot.language.names import fold, only
from bot.language.syntax import Syntax
from bot.markup import plain
from bot.rules.combatant import Combatant
from bot.store.journal import Saved
from bot.store.library import Shelf

MOST = 12  # about a phone's screenful
LONGEST = 100  # Discord's limit
# Enter may take the first suggestion, so a command that works bare leads with one that adds only a comment.
AS_IT_IS = "#"

_PATIENCE = 0.25  # seconds; a suggestion cannot be deferred
_MOST_TRIALS = 150
_MOST_FILLERS = 2
_AIMED = ("attack", "odds", "cast")  # at foes, as a rule
_ARMED = ("attack", "act", "roll")  # with what the actor carries
# By command: what goes before a name from the caller's library, and from which of its shelves.
_SHELVES: dict[str, tuple[str, tuple[Shelf, ...]]] = {
    "char": ("load ", ("character",)),
    "fight": ("load ", ("encounter",)),
    "npc": ("", ("npc",)),
    "roll": ("", ("roll",)),
    "library": ("remove ", ()),
}


async def _whole(call: Call, name: str, text: str) -> str | None:
    """The text, with what it lacks added. None if it cannot work."""
    for _ in range(_MOST_FILLERS + 1):
        ending = await trials.attempt(call, f"/{name} {text}")
        if trials.worked(ending):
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


async def _from_library(call: Call, name: str, text: str) -> list[str]:
    if name not in _SHELVES:
        return []
    opening, kinds_held = _SHELVES[name]
    count = text[: len(text) - len(text.lstrip("0123456789 "))] if name == "npc" else ""
    texts = (f"{count}{opening}{_as_typed(one.name)}" for one in await libraries.listing(call, *kinds_held))
    return [found for found in texts if fold(found).startswith(fold(text))][: MOST // 2]


def _as_typed(name: str) -> str:
    return name if name.isalpha() else f'"{name}"'


async def _syntax(call: Call, name: str, text: str) -> tuple[Syntax, str]:
    """What the line can hold, and the part of it that comes after any subcommand or new name."""
    command, rest = find(f"{name} {text}")
    if rest:
        rest = text[len(text.rstrip()) - len(rest) :]  # with the space at its end
    if name == "help":
        return Syntax(words=tuple(found.name for found in slash_commands())), rest
    still_naming = command.syntax.new_name and " " not in rest.lstrip("0123456789 ")
    return Syntax() if still_naming else await history.syntax_of(call, command), rest


def _candidates(call: Call, name: str, text: str, syntax: Syntax, rest: str) -> Iterator[str]:
    """Texts that the typed one could be the start of: subcommands, then terms, then examples."""
    who = call.targets.actor()
    book = call.scene.book
    words = call.vocabulary()
    armed = bool(who.name) and name in _ARMED
    if armed:
        words.indexes[kinds.WEAPON] = only(words.indexes[kinds.WEAPON], {*_weapons_of(call, who), book.unarmed})
    yield from (found.subcommand for found in family(name)[1:] if found.subcommand.startswith(text.lower()))
    head = text.removesuffix(rest) if rest else f"{text.rstrip()} ".lstrip()
    yield from (head + line for line in completions(rest, syntax, words, _favourites(call, who, name, rest)))
    if not armed:
        yield from (line for line in _examples(call, name) if line.lower().startswith(text.lower()))


def _weapons_of(call: Call, who: Combatant) -> list[str]:
    return [call.scene.book.base_name(name) for name in (*who.hands, *(weapon.name for weapon in who.weapons))]


def _favourites(call: Call, who: Combatant, name: str, rest: str) -> list[str]:
    """The names that this actor is likeliest to want next, the likeliest first."""
    book = call.scene.book
    foes = [foe.name for foe in opponents.foes(call.scene, who.name)] if name in _AIMED else []
    favourites = [*foes, *_weapons_of(call, who), *(skill for skill in who.scores if skill in book.skills)]
    if name == "cast" and (magic := call.scene.edition.magic):
        spells = [spell.name for spell in magic.known(book, who)]
        return [*favourites, *spells] if rest.strip() else [*spells, *favourites]
    return favourites


def _examples(call: Call, name: str) -> Iterator[str]:
    """The texts of a command's examples, about this table's people. Those that make somebody are left out."""
    for found in family(name):
        if not found.syntax.new_name:
            for example in found.examples_for(call.table.edition):
                yield localised(call, example).partition(" ")[2]


async def suggest(game: Game, request: Request) -> list[str]:
    """Suggest whole texts for a half-typed line. If the line works as it is, it comes first."""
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
            text = text + " " if text and typed[-1].isspace() else text
            order = Order((f"/{name} {text}",), request.user, request.name)
            call = game.call(request, order, await _table_of(game, request))
            return await game.slow_jobs.run_async(request.user, partial(_suggest, call, name, text))
        except NotAllowed:
            return []  # they have too much slow work in hand
        finally:
            if game.typing.get(request.user) is request:
                del game.typing[request.user]


async def _table_of(game: Game, request: Request) -> Saved:
    """The table as it was last saved, without waiting for a command that is running there."""
    key = await game.store.table_key(request.place.channel, request.place.parent)
    if saved := game.store.cached(key):
        return saved
    async with game.lock(key):
        return await game.store.load(key)


async def _suggest(call: Call, name: str, text: str) -> list[str]:
    deadline = time.monotonic() + _PATIENCE
    found = []
    if await _whole(call, name, text.strip()) == text.strip():
        found.append(text.strip() or AS_IT_IS)
    if time.monotonic() > deadline or "#" in text:
        return found
    recent = [] if text else await _recent(call, name)
    candidates = dict.fromkeys(
        [
            *recent,
            *await _from_library(call, name, text),
            *_candidates(call, name, text, *await _syntax(call, name, text)),
        ]
    )
    for candidate in list(candidates)[:_MOST_TRIALS]:
        line = await _whole(call, name, candidate)
        if line and len(line) <= LONGEST and line.lower() not in map(str.lower, found):
            found.append(line)
        if len(found) == MOST or time.monotonic() > deadline:
            break
    return found
