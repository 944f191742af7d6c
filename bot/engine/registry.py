"""A command is declared once. Slash registration, /help, suggestions and the console all read the declaration."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

from bot.books import pairs
from bot.engine.call import Call
from bot.engine.order import Order
from bot.errors import NotAllowed
from bot.language.people import EVERYONE
from bot.language.syntax import Syntax
from bot.language.terms import quote
from bot.markup import code
from bot.replies.reply import Reply

# A handler returns None to have its events told and saved, a Reply to show something, or an Order to run another line.
Handler = Callable[[Call], Awaitable[Reply | Order | None]]


@dataclass(frozen=True, kw_only=True)
class Command:
    """A command's declaration."""

    name: str  # one word, or a word and its subcommand
    summary: str
    examples: tuple[str, ...]  # "1986: ..." or "modern: ..." if only that edition has it
    handler: Handler
    syntax: Syntax
    gm: bool
    text: Literal["required", "optional"]
    file: bool
    quick: bool  # a few milliseconds at a small table with no map, so it need not leave the event loop there
    form: bool  # it takes a form's answers as they are. For any other command they go on the end of the line

    @property
    def subcommand(self) -> str:
        return self.name.partition(" ")[2]

    def examples_for(self, edition: str) -> list[str]:
        """The examples that work in an edition, as whole lines."""
        parts = (example.rpartition(": /") for example in self.examples)
        return ["/" + line.removeprefix("/") for only, _, line in parts if only in ("", edition)]


COMMANDS: dict[str, Command] = {}
_BARE = Syntax()
_LONGEST_SUBCOMMAND = 3  # words
_EVERYONE_ALONE = re.compile(rf"^({'|'.join(EVERYONE)})(?=\s*($|#|but\b|except\b))", re.IGNORECASE)

# What people guess, and what they mean by it. The rest of the line goes in the braces.
SYNONYMS = {typed: means for spellings, means in pairs("synonyms") for typed in spellings.split("; ")}


def command(
    name: str,
    summary: str,
    *examples: str,
    syntax: Syntax = _BARE,
    gm: bool = False,
    text: Literal["required", "optional"] = "optional",
    file: bool = False,
    form: bool = False,
    quick: bool = False,
) -> Callable[[Handler], Handler]:
    """Declare the decorated function as the handler of a command. The arguments are the fields of Command."""

    def declare(handler: Handler) -> Handler:
        COMMANDS[name] = Command(
            name=name,
            summary=summary,
            examples=examples,
            handler=handler,
            syntax=syntax,
            gm=gm,
            text=text,
            file=file,
            form=form,
            quick=quick,
        )
        return handler

    return declare


def family(name: str) -> list[Command]:
    """A command, and those of its subcommands that people type. One with no examples is only for controls."""
    relatives = (found for found in COMMANDS.values() if found.name.split()[0] == name)
    return [found for found in relatives if found.examples or not found.subcommand]


def slash_commands() -> list[Command]:
    """The commands that are no subcommand."""
    return [found for found in COMMANDS.values() if not found.subcommand]


def find(line: str, respelled: tuple[str, ...] = ()) -> tuple[Command, str]:
    """The command that a line starts with, and the rest of the line. No synonym is used twice."""
    name, _, rest = line.removeprefix("/").strip().partition(" ")
    rest = rest.strip()
    head = name.lower()
    words = rest.split(" ")
    for length in range(min(len(words), _LONGEST_SUBCOMMAND), 0, -1):
        opening = " ".join([head, *words[:length]]).lower().rstrip(".,;:")
        tail = " ".join(words[length:]).strip()
        is_a_synonym = opening in SYNONYMS and opening not in respelled
        if tail.startswith("=") or not (is_a_synonym or opening in COMMANDS):
            continue
        if head == "npc":  # "/npc remove all" spares the party
            tail = _EVERYONE_ALONE.sub("npcs", tail)
        if is_a_synonym:
            return find(SYNONYMS[opening].replace("{}", tail), (*respelled, opening))
        return COMMANDS[opening], tail
    if found := COMMANDS.get(head.rstrip(".,")):
        return (COMMANDS["help"], name) if rest.lower() == "help" else (found, rest)
    if head in SYNONYMS:
        return find(SYNONYMS[head].replace("{}", rest), respelled)
    near = get_close_matches(head, [found.name for found in slash_commands()], n=1)
    hint = f"Did you mean {code('/' + near[0])}?" if near else f"{code('/help')} lists them."
    raise NotAllowed(f"{quote(name)} is not a command. {hint}")
