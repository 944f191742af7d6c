"""/fix."""

from msgspec.structs import replace

from bot.engine import history, trials
from bot.engine.call import Call
from bot.engine.order import Amended, Fixed, Order
from bot.engine.registry import command
from bot.errors import Incomplete, NotAllowed, Question
from bot.language.syntax import Syntax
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
    if history.command_of(entry).syntax.free_text:
        raise NotAllowed("That line takes no fix. Send it again, as it should be.")
    if entry.shared:
        call.rights.require_gm("Only the GM can fix that, since others have acted as a part of it.")
    if call.rights.gm and not call.rights.reads_as_gm(entry) and entry.user != call.user:
        raise NotAllowed("The latest command is a secret from before you were the GM.")
    if entry.channel != call.request.place.channel:
        raise NotAllowed("The latest command was in another channel or thread. Fix it there.")
    if len(entry.lines) > MAX_FIXES:
        raise NotAllowed(f"A command can be fixed at most {MAX_FIXES} times. Undo it, and type it again.")
    if entry.dice_lost:
        raise NotAllowed("That rolled too many dice to keep them for a fix. Undo it, and type it again.")
    if await _may_not_be_meant(call, entry) and trials.worked(await trials.attempt(call, call.request.line)):
        headline = history.headline(call, entry, private=True).rstrip(".")
        raise Question(f"Fix {headline}?\nThat is the latest command that can be fixed.", "Fix that")
    order = Order((*entry.lines, call.line.text), entry.user, entry.name)
    if entry.kind == "refusal":
        return replace(order, origin=Amended(entry, by_gm=call.rights.gm), closes=(entry.number,))
    actor = entry.actor if entry.kind == "roll" else None
    origin = Fixed(entry, table=await _table_before(call, entry), actor=actor, by_gm=call.rights.gm)
    return replace(order, origin=origin, kept_dice=(*entry.dice, *entry.spare))


async def _may_not_be_meant(call: Call, entry: Entry) -> bool:
    """After an error, an undo or somebody else's roll, the caller may have another command in mind."""
    if call.trial or (call.order.confirmed and entry.number < min(call.order.closes, default=0)):
        return False
    since = await call.store.recent(call.key, 1, kinds=("note",), after=entry.number, command="undo")
    return bool(since) or entry.sender != call.user or entry.number <= call.erred_after


async def _table_before(call: Call, entry: Entry) -> Table:
    """The command itself, and each fix of it so far, taken back."""
    table = call.table
    while entry.kind == "change":
        changes = await call.store.changes(call.key, since=entry.number)
        if not changes or changes[-1].entry.number != entry.number:
            raise NotAllowed(f"No. {entry.number} is past the {MAX_UNDO} changes that a fix can reach.")
        table = restored(table, changes[-1].earlier)
        if not entry.replaces:
            break
        entry = await history.numbered(call, entry.replaces)
    return table
