"""/fix."""

from bot.engine import history
from bot.engine.call import Call
from bot.engine.registry import command
from bot.engine.request import Order
from bot.errors import Incomplete, NotAllowed
from bot.language.syntax import Syntax
from bot.markup import person
from bot.rules.events import Note
from bot.rules.table import Table
from bot.store.journal import MAX_UNDO, Entry
from bot.store.records import restored

MAX_FIXES = 10


@command(
    "fix",
    "Redo the latest command with more terms and the same dice",
    "/fix +2",
    "/fix armor=none",
    "1986: /fix hero QR2",
    syntax=Syntax(free_text=True),
    text="required",
)
async def fix(call: Call) -> Order:
    if not call.line.text:
        raise Incomplete("What should change? Give the terms to add.", "+1")
    entry = await history.latest_fixable(call)
    if entry is None or history.command_of(entry).file:
        raise NotAllowed("There is nothing to fix.")
    if entry.user != call.user:
        call.rights.require_gm("A player can fix only their own command, while it is the table's latest.")
    if entry.gms_own or (entry.privacy == "blind" and entry.kind != "refusal"):
        call.rights.require_gm("Only the GM can fix that: it is blind, or holds terms of the GM's.")
    if len(entry.lines) > MAX_FIXES:
        raise NotAllowed(f"A command can be fixed at most {MAX_FIXES} times. Undo it, and type it again.")
    lines = (*entry.lines, call.line.text)
    if entry.kind == "refusal":
        return Order(
            lines, entry.user, entry.name, by_gm=call.rights.gm, words_first=entry.tapped, closes=(entry.number,)
        )
    return Order(
        lines,
        entry.user,
        entry.name,
        by_gm=call.rights.gm,
        words_first=entry.tapped,
        dice=entry.dice,
        table=await _table_before(call, entry),
        closes=(entry.number,),
        preface=Note("fixed", detail=f"no. {entry.number}, fixed by {person(call.user)}"),
    )


async def _table_before(call: Call, entry: Entry) -> Table:
    if entry.kind != "change":
        return call.table
    changes = await call.store.changes(call.key, since=entry.number)
    if not changes:
        raise NotAllowed(f"No. {entry.number} is past the {MAX_UNDO} changes that a fix can reach.")
    return restored(call.table, changes[0].earlier)
