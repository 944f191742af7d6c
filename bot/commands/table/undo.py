"""/undo, and taking that back."""

import msgspec

from bot.controls import Button
from bot.engine import history, undone_dice
from bot.engine.call import Call
from bot.engine.order import Order
from bot.engine.outcome import CardRole
from bot.engine.registry import command
from bot.errors import NotAllowed
from bot.language import kinds
from bot.language.syntax import Syntax
from bot.replies.reply import Reply
from bot.replies.words import count
from bot.rules.combatant import Combatant
from bot.rules.events import Status
from bot.rules.table import Table
from bot.rules.values import Frozen
from bot.store.journal import MAX_UNDO, Entry
from bot.store.queries import Change
from bot.store.records import Records, difference, restored

_MOST_LISTED = 10
_ONLY_THEIR_OWN = "A player can undo only their own command, while it is the table's latest change."


class _Redo(Frozen):
    """All that an undo has thrown away. It is kept with the undo's entry, until the table's next change."""

    records: Records
    undone: dict[int, Records]  # what each entry needs for being undone again
    replaced: tuple[int, ...]  # the entries that those had fixed


@command(
    "undo",
    "Take back the latest change, or go back to an earlier one",
    "/undo",
    "/undo 3",
    "/undo last 2",
    syntax=Syntax(words=("last",), verbs="undo"),
)
async def undo(call: Call) -> Order | None:
    number = call.terms.one(kinds.NUMBER)
    if number is None and (note := await _note_just_made(call)):
        call.terms.flag("last")
        return call.run(f"/log remove {note.number}")
    how_many = number if call.terms.flag("last") else None
    if how_many is not None:
        latest = await call.store.changes(call.key, limit=min(how_many, MAX_UNDO))
        if not 0 < how_many <= len(latest):
            raise NotAllowed(f"Undo can reach back {count(len(latest), 'change')} here.")
        number = latest[-1].entry.number
    changes = await _back_to(call, number)
    chosen = changes[-1].entry
    changes = await _with_their_parts(call, changes)
    entries = [change.entry for change in changes]
    others = _others(entries, chosen)
    if others or any(entry.sender != call.user or entry.shared for entry in entries):
        call.rights.require_gm(_ONLY_THEIR_OWN)
    if number is None and await _has_just_fixed_a_roll(call, since=entries[0].number):
        headline = history.headline(call, chosen, private=True).rstrip(".")
        call.confirm(
            f"Undo {headline}?\nYour fix was of a roll, which changed nothing. Another /fix alters it.", "Undo it"
        )
    elif others and len(changes) != how_many:
        call.confirm(_question(call, chosen, others), f"Undo all {len(changes)}")
    table = call.table
    for change in changes:
        table = restored(table, change.earlier)
    replaced = tuple(entry.replaces for entry in entries if entry.replaces)
    undone = {change.entry.number: change.earlier for change in changes}
    _, records = difference(table, call.table)
    call.outcome.writes.closes = tuple(undone)
    call.outcome.writes.reopens = tuple(number for number in replaced if number not in undone)
    call.outcome.writes.kept = msgspec.json.encode(_Redo(records, undone, replaced))
    call.outcome.buttons.append(Button("Redo", f"/undo redo {call.scene.number}"))
    _go_to(call, table, entries, "undid")
    undone_dice.keep(call, entries)
    if call.outcome.writes.reopens:
        call.scene.note("stands again", number=call.outcome.writes.reopens[-1])
    return None


async def _has_just_fixed_a_roll(call: Call, since: int) -> bool:
    latest = await call.store.recent(call.key, 1, after=since, user=call.user, kinds=("roll",))
    return any(entry.replaces for entry in latest)


async def _note_just_made(call: Call) -> Entry | None:
    """The caller's note, if nothing has changed since and they have done nothing else."""
    changes = await call.store.changes(call.key, limit=1)
    since = changes[0].entry.number if changes else 0
    latest = await call.store.recent(call.key, 1, after=since, user=call.user, kinds=("note", "roll"))
    return next((entry for entry in latest if entry.command == "log note" and not entry.closed), None)


@command("undo redo", "Take the latest undo back", "/undo redo")
async def redo(call: Call) -> None:
    number, kept = await call.store.kept(call.key)
    entry = await call.store.entry(call.key, number)
    if entry is None or entry.command != "undo" or call.terms.one(kinds.NUMBER, number) != number:
        raise NotAllowed("There is nothing to redo: an undo can be taken back only until the table's next change.")
    if entry.user != call.user:
        call.rights.require_gm("A player can redo only what they have undone.")
    saved = msgspec.json.decode(kept, type=_Redo)
    call.outcome.writes.closes = (number,)
    call.outcome.writes.replaces = saved.replaced
    call.outcome.writes.restores = saved.undone
    entries = [await history.numbered(call, undone) for undone in saved.undone]
    _go_to(call, restored(call.table, saved.records), entries, "redid")


def _go_to(call: Call, table: Table, entries: list[Entry], what: str) -> None:
    before = call.table
    call.start_from(table)
    private = not any(entry.views.public for entry in entries)
    call.outcome.outside_undo = True
    call.outcome.private = private
    if before.waiting != table.waiting or (table.fight is not None and not private):
        call.outcome.card = CardRole.LIVE
    unheard = [] if private else [entry for entry in entries if history.is_behind_the_screen(call, entry)]
    if unheard:
        call.outcome.then.append(
            Reply("\n".join([f"In secret, that also {what}:", *_listed(call, unheard)]), private=True)
        )
    oldest, *later = (history.headline(call, entry, private) for entry in reversed(entries) if entry not in unheard)
    call.scene.note(what, headline=oldest)
    for headline in later[:_MOST_LISTED]:
        call.scene.note("also undid", headline=headline)
    for who in table.combatants.values():
        old = before.combatants.get(who.name)
        if old is None or _marks(old, private) != _marks(who, private):
            call.scene.events.append(Status(who.name))


def _marks(who: Combatant, with_secrets: bool) -> tuple[object, ...]:
    return who.wound, who.conditions, (who if with_secrets else who.without_secrets()).effects


async def _back_to(call: Call, number: int | None) -> list[Change]:
    """The latest change, or all of them from a number on. The newest is first."""
    if number is None:
        changes = await call.store.changes(call.key, limit=1)
        if not changes:
            raise NotAllowed(f"There is nothing to undo. Undo reaches back {MAX_UNDO} changes.")
        return changes
    entry = await history.numbered(call, number)
    if entry.sender != call.user:  # before any answer that tells what kind of entry it is
        call.rights.require_gm(_ONLY_THEIR_OWN)
    if entry.kind != "change":
        raise NotAllowed(f"No. {number} changed nothing that can be undone.")
    if entry.closed:
        raise NotAllowed(f"No. {number} is already undone.")
    changes = await call.store.changes(call.key, since=number)
    if not changes or changes[-1].entry.number != number:
        raise NotAllowed(f"No. {number} is out of undo's reach, of at most {MAX_UNDO} changes.")
    return changes


async def _with_their_parts(call: Call, changes: list[Change]) -> list[Change]:
    """An attack goes with its defence, and a /time with the rest of it. A player takes back only their own part.

    A fix goes alone, back to what it fixed.
    """
    while True:
        entries = (change.entry for change in changes)
        start = min(entry.number if entry.replaces else entry.joined or entry.number for entry in entries)
        if start == changes[-1].entry.number:
            return changes
        wider = await call.store.changes(call.key, since=start)
        all_own = all(change.entry.sender == call.user for change in wider)
        if len(wider) == len(changes) or not (call.rights.gm or all_own):
            return changes
        changes = wider


def _others(entries: list[Entry], chosen: Entry) -> list[Entry]:
    """Those that are no part of the chosen command."""
    parts = {chosen.number, chosen.joined} - {0}
    others = []
    for entry in reversed(entries):
        if parts & {entry.number, entry.joined, entry.replaces}:
            parts.add(entry.number)
        else:
            others.append(entry)
    return others[::-1]


def _question(call: Call, chosen: Entry, others: list[Entry]) -> str:
    lines = [
        f"Undo {history.headline(call, chosen, private=True).rstrip('.')}?",
        f"This takes {count(len(others), 'other change')} with it:",
        *_listed(call, others),
    ]
    return "\n".join(lines)


def _listed(call: Call, entries: list[Entry]) -> list[str]:
    """Their headlines, for the caller alone."""
    lines = [history.headline(call, entry, private=True) for entry in entries[:_MOST_LISTED]]
    if len(entries) > _MOST_LISTED:
        lines.append(f"and {len(entries) - _MOST_LISTED} more")
    return lines
