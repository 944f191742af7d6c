"""/undo."""

from bot.engine import history
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import NotAllowed
from bot.language import kinds
from bot.replies.words import count
from bot.rules.events import Status
from bot.rules.table import Table
from bot.store.archive import Change
from bot.store.journal import MAX_UNDO, Entry
from bot.store.records import restored

_MOST_LISTED = 10


@command("undo", "Take back the latest change, or go back to an earlier one", "/undo", "/undo 3")
async def undo(call: Call) -> None:
    changes = await _back_to(call, call.terms.one(kinds.NUMBER))
    chosen = changes[-1].entry
    changes = await _with_their_parts(call, changes)
    entries = [change.entry for change in changes]
    first = chosen.joined or chosen.number
    others = [entry for entry in entries if first not in (entry.number, entry.joined)]
    if others or all(entry.user != call.user for entry in entries):
        call.rights.require_gm("A player can undo only their own command, while it is the table's latest change.")
    if others:
        call.confirm(_question(call, chosen, others), f"Undo all {len(changes)}")
    before = call.table
    table = before
    for change in changes:
        table = restored(table, change.earlier)
    call.start_from(table)
    private = not any(entry.views.public for entry in entries)
    call.outcome.final = True
    call.outcome.closes = tuple(entry.number for entry in entries)
    call.outcome.private = private
    call.outcome.leads = before.waiting != table.waiting or (table.fight is not None and not private)
    oldest, *later = (_headline(call, entry, private) for entry in reversed(entries))
    call.scene.note("undid", detail=oldest)
    for headline in later[:_MOST_LISTED]:
        call.scene.note("also undid", detail=headline)
    _show_changes(call, before)


async def _back_to(call: Call, number: int | None) -> list[Change]:
    """The latest change, or all of them from a number on. The newest is first."""
    if number is None:
        changes = await call.store.changes(call.key, limit=1)
        if not changes:
            raise NotAllowed(f"There is nothing to undo. Undo reaches back {MAX_UNDO} changes.")
        return changes
    changes = await call.store.changes(call.key, since=number)
    if changes and changes[-1].entry.number == number:
        return changes
    entry = await history.numbered(call, number)
    if entry.kind != "change":
        raise NotAllowed(f"No. {number} changed nothing that can be undone.")
    if entry.closed:
        raise NotAllowed(f"No. {number} is already undone.")
    raise NotAllowed(f"No. {number} is out of undo's reach, of at most {MAX_UNDO} changes.")


async def _with_their_parts(call: Call, changes: list[Change]) -> list[Change]:
    """An attack goes with its defence, and a /time with the rest of it."""
    while True:
        start = min(change.entry.joined or change.entry.number for change in changes)
        if start == changes[-1].entry.number:
            return changes
        wider = await call.store.changes(call.key, since=start)
        if len(wider) == len(changes):
            return changes
        changes = wider


def _headline(call: Call, entry: Entry, private: bool) -> str:
    if not (private and call.rights.gm) and entry.channel != call.request.place.channel:
        return f"no. {entry.number}: a change in another channel or thread"
    view = entry.view(call.user, call.rights.gm) if private else entry.brief or entry.views.public
    first_line = view.partition("\n")[0]
    return f"no. {entry.number}: {first_line[:150] or 'a private change'}"


def _question(call: Call, chosen: Entry, others: list[Entry]) -> str:
    lines = [
        f"Undo {_headline(call, chosen, private=True).rstrip('.')}?",
        f"This takes {count(len(others), 'other change')} with it:",
        *(_headline(call, entry, private=True) for entry in others[:_MOST_LISTED]),
    ]
    if len(others) > _MOST_LISTED:
        lines.append(f"and {len(others) - _MOST_LISTED} more")
    return "\n".join(lines)


def _show_changes(call: Call, before: Table) -> None:
    for who in call.table.combatants.values():
        old = before.combatants.get(who.name)
        if old is None or (old.wound, old.conditions, old.effects) != (who.wound, who.conditions, who.effects):
            call.scene.events.append(Status(who.name))
