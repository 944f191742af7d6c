"""A command is declared once. Slash registration, /help, suggestions and the console all read the declaration."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import TYPE_CHECKING, Literal

from bot.engine.request import Order
from bot.errors import NotAllowed
from bot.language.syntax import Syntax
from bot.language.terms import quote
from bot.markup import code
from bot.replies.reply import Reply

if TYPE_CHECKING:
    from bot.engine.call import Call

# A handler returns a Reply to show something, an Order to run another line, or None to have its events told.
Handler = Callable[["Call"], Awaitable[Reply | Order | None]]


@dataclass(frozen=True)
class Command:
    name: str  # one word, or a word and its subcommand
    summary: str
    examples: tuple[str, ...]  # "1986: ..." or "modern: ..." if only that edition has it
    handler: Handler
    syntax: Syntax
    gm: bool
    text: Literal["required", "optional"]
    file: bool

    def examples_for(self, edition: str) -> list[str]:
        parts = (example.rpartition(": /") for example in self.examples)
        return ["/" + line.removeprefix("/") for only, _, line in parts if only in ("", edition)]


COMMANDS: dict[str, Command] = {}
_BARE = Syntax()

# What people guess, and what they mean by it.
SYNONYMS = {
    **dict.fromkeys(("char set", "char show", "npc set", "npc show"), "char"),
    **dict.fromkeys(("char add", "char create"), "char new"),
    **dict.fromkeys(("char delete", "npc delete", "npc remove"), "char remove"),
    **dict.fromkeys(("npc new", "npc add", "npc create"), "npc"),
    **dict.fromkeys(("char list", "npc list"), "party"),
    "npc edit": "char edit",
    "map move": "map place",
    "map wall": "map cover wall",
    "roll parry": "act parry",
    "roll dodge": "act dodge",
}


def command(
    name: str,
    summary: str,
    *examples: str,
    syntax: Syntax = _BARE,
    gm: bool = False,
    text: Literal["required", "optional"] = "optional",
    file: bool = False,
) -> Callable[[Handler], Handler]:
    def declare(handler: Handler) -> Handler:
        COMMANDS[name] = Command(name, summary, examples, handler, syntax, gm, text, file)
        return handler

    return declare


def family(name: str) -> list[Command]:
    """A command and its subcommands."""
    return [found for found in COMMANDS.values() if found.name.split()[0] == name]


def slash_commands() -> list[Command]:
    return [found for found in COMMANDS.values() if " " not in found.name]


def find(line: str) -> tuple[Command, str]:
    """The command that a line starts with, and the rest of the line."""
    name, _, rest = line.removeprefix("/").strip().partition(" ")
    sub, _, tail = rest.strip().partition(" ")
    opening = f"{name} {sub.rstrip('.,;:')}".lower()
    if opening in SYNONYMS:
        return find(f"{SYNONYMS[opening]} {tail}")
    if found := COMMANDS.get(opening):
        return found, tail.strip()
    if found := COMMANDS.get(name.lower().rstrip(".,")):
        return (COMMANDS["help"], name) if rest.strip().lower() == "help" else (found, rest.strip())
    near = get_close_matches(name.lower(), [found.name for found in slash_commands()], 1)
    hint = f"Did you mean {code('/' + near[0])}?" if near else f"{code('/help')} lists them."
    raise NotAllowed(f"{quote(name)} is not a command. {hint}")
