"""Finds earlier commands in a table's journal."""

from bot.engine.call import Call
from bot.engine.registry import COMMANDS, Command, find
from bot.errors import NotAllowed
from bot.store.journal import MAX_UNDO, Entry

_FIXABLE = ("roll", "change", "refusal")


def command_of(entry: Entry) -> Command:
    return COMMANDS.get(entry.command) or find(entry.lines[0])[0]


async def numbered(call: Call, number: int) -> Entry:
    entry = await call.store.entry(call.key, number)
    if entry is None:
        raise NotAllowed(f"This table's log has no entry {number}.")
    return entry


async def latest_fixable(call: Call) -> Entry | None:
    """The command that /fix would redo. It is nearly always among the last few."""
    for depth in (5, 2 * MAX_UNDO + 50):
        for entry in await call.store.recent(call.key, depth):
            if entry.kind in _FIXABLE and not entry.closed:
                return entry
    return None


async def join(call: Call, number: int, *commands: str) -> None:
    """Undo this command with an earlier one. A number that came in with an import points at nothing."""
    entry = await call.store.entry(call.key, number)
    if entry and entry.kind == "change" and command_of(entry).name.startswith(commands):
        call.outcome.joined = number
