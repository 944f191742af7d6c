"""/undo and /fix."""

from bot.engine.call import Call
from bot.engine.registry import command, find
from bot.engine.request import Order
from bot.errors import Incomplete, NotAllowed
from bot.language.syntax import Syntax
from bot.markup import person
from bot.replies.words import count
from bot.rules.events import Status
from bot.rules.table import Table
from bot.store.journal import MAX_UNDO, Entry
from bot.store.records import restored

_FIXABLE = ("roll", "change", "refusal")


def _headline(call: Call, entry: Entry, private: bool) -> str:
    if not (private and call.gm) and entry.channel != call.request.place.channel:
        return f"no. {entry.number}: a change in another channel or thread"
    view = entry.view(call.user, call.gm) if private else entry.views[""]
    return f"no. {entry.number}: {view.partition(chr(10))[0][:150] or 'a private change'}"


@command("undo", "Take back the latest change, or go back to an earlier one", "/undo", "/undo 3")
async def undo(call: Call) -> None:
    key, number = call.saved.key, call.terms.one("number")
    changes = await call.store.changes(key, number or 0, -1 if number else 1)
    if number is not None and (not changes or changes[-1][0].number != number):
        entry = await call.entry(number)
        why = "is already undone" if entry.closed else f"is out of undo's reach, of at most {MAX_UNDO} changes"
        raise NotAllowed(f"No. {number} {why if entry.kind == 'change' else 'changed nothing that can be undone'}.")
    if not changes:
        raise NotAllowed(f"There is nothing to undo. Undo reaches back {MAX_UNDO} changes.")
    chosen = changes[-1][0]
    # An attack goes with its defence, and a /time with the rest of it.
    first = chosen.joined or chosen.number
    while (start := min(entry.joined or entry.number for entry, _ in changes)) < changes[-1][0].number:
        wider = await call.store.changes(key, start)
        if len(wider) == len(changes):
            break
        changes = wider
    others = [entry for entry, _ in changes if first not in (entry.number, entry.joined)]
    if others or all(entry.user != call.user for entry, _ in changes):
        call.require_gm("A player can undo only their own command, while it is the table's latest change.")
    if others:
        listed = "\n".join(_headline(call, entry, True) for entry in others[:10])
        more = f"\nand {len(others) - 10} more" * (len(others) > 10)
        question = f"Undo {_headline(call, chosen, True).rstrip('.')}?"
        takes = f"This takes {count(len(others), 'other change')} with it:"
        call.confirm(f"{question}\n{takes}\n{listed}{more}", f"Undo all {len(changes)}")

    before = table = call.table
    for _, earlier in changes:
        table = restored(table, earlier)
    call.start_from(table)
    call.final, call.closes = True, tuple(entry.number for entry, _ in changes)
    call.private = not any(entry.views[""] for entry, _ in changes)
    oldest, *later = (_headline(call, entry, call.private) for entry, _ in reversed(changes))
    call.scene.note("undid", detail=oldest)
    for headline in later[:10]:
        call.scene.note("also undid", detail=headline)
    _show_changes(call, before)


def _show_changes(call: Call, before: Table) -> None:
    scene = call.scene
    for who in list(call.table.combatants.values()):
        old = before.combatants.get(who.name)
        if old is None or (old.wound, old.conditions, old.effects) != (who.wound, who.conditions, who.effects):
            scene.events.append(Status(who.name))


async def latest(call: Call) -> Entry | None:
    """The command that /fix would redo."""
    for depth in (5, 2 * MAX_UNDO + 50):
        recent = await call.store.recent(call.saved.key, depth)
        if entry := next((entry for entry in recent if entry.kind in _FIXABLE and not entry.closed), None):
            return entry
    return None


@command(
    "fix",
    "Redo the latest command with more terms and the same dice",
    "/fix +2",
    "/fix armor=none",
    "1986: /fix hero QR2",
    syntax=Syntax("anything"),
    text="required",
)
async def fix(call: Call) -> Order:
    if not call.text:
        raise Incomplete("What should change? Give the terms to add.", "+1")
    entry = await latest(call)
    if entry is None or find(entry.lines[0])[0].file:
        raise NotAllowed("There is nothing to fix.")
    if entry.user != call.user:
        call.require_gm("A player can fix only their own command, while it is the table's latest.")
    if entry.gms_own or (entry.privacy == "blind" and entry.kind != "refusal"):
        call.require_gm("Only the GM can fix that: it is blind, or holds terms of the GM's.")
    if len(entry.lines) > 10:
        raise NotAllowed("A command can be fixed at most 10 times. Undo it, and type it again.")
    if entry.kind == "refusal":
        return Order((*entry.lines, call.text), entry.user, entry.name, by_gm=call.gm, closes=(entry.number,))
    table = call.table
    if entry.kind == "change":
        changes = await call.store.changes(call.saved.key, entry.number)
        if not changes:
            raise NotAllowed(f"No. {entry.number} is past the {MAX_UNDO} changes that a fix can reach.")
        table = restored(table, changes[0][1])
    return Order(
        (*entry.lines, call.text),
        entry.user,
        entry.name,
        by_gm=call.gm,
        dice=entry.dice,
        table=table,
        closes=(entry.number,),
        preface=("fixed", f"no. {entry.number}, fixed by {person(call.user)}"),
    )
