"""Finds earlier commands in a table's journal."""

from textwrap import shorten

from bot.engine.call import Call
from bot.engine.registry import COMMANDS, Command, find
from bot.errors import NotAllowed
from bot.language.syntax import Syntax
from bot.replies.blocks import gist
from bot.store.journal import MAX_UNDO, Entry

_LONGEST_HEADLINE = 150
_FIXABLE = ("roll", "change", "refusal")


def command_of(entry: Entry) -> Command:
    """The command that an entry ran."""
    return COMMANDS.get(entry.command) or find(entry.lines[0])[0]


async def numbered(call: Call, number: int) -> Entry:
    """The table's entry of that number. It is an error if there is none."""
    entry = await call.store.entry(call.key, number)
    if entry is None:
        raise NotAllowed(f"This table's log has no entry {number}.")
    return entry


async def latest_fixable(call: Call) -> Entry | None:
    """The command that /fix would redo. What somebody else was refused in private does not count."""
    entries = await call.store.recent(
        call.key, 5, after=call.saved.number - 3 * MAX_UNDO, kinds=_FIXABLE, open_only=True
    )
    return next(
        (entry for entry in entries if entry.kind != "refusal" or entry.views.public or entry.user == call.user), None
    )


async def syntax_of(call: Call, command: Command) -> Syntax:
    """What a command's line may hold. For /fix, that is the terms of the command that it would redo."""
    if command.name == "fix" and (latest := await latest_fixable(call)):
        return command_of(latest).syntax
    return command.syntax


def is_a_gms(call: Call, entry: Entry) -> bool:
    """Whether its user was a GM then, or is one now."""
    return entry.by_gm or call.rights.is_gm(entry.user)


def is_behind_the_screen(call: Call, entry: Entry) -> bool:
    """Whether it is a GM's command of which the table has heard nothing."""
    return is_a_gms(call, entry) and not entry.views.public


def headline(call: Call, entry: Entry, private: bool) -> str:
    """An entry's number and first line, as far as the audience may know them."""
    if not (private and call.rights.gm) and entry.channel != call.request.place.channel:
        return f"no. {entry.number}: a change in another channel or thread"
    view = entry.view(call.user, call.rights.reads_as_gm(entry)) if private else entry.views.public
    return f"no. {entry.number}: {shorten(gist(view), _LONGEST_HEADLINE, placeholder='…') or 'a private change'}"


async def join(call: Call, number: int, *commands: str) -> None:
    """Have this command undone together with an earlier one. An imported number points at nothing."""
    entry = await call.store.entry(call.key, number)
    if entry and entry.kind == "change" and not entry.shared and command_of(entry).name.startswith(commands):
        call.outcome.writes.joined = number
