"""Which table a channel plays at: /table separate and /table join."""

from bot.controls import Menu
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import NotAllowed
from bot.language import kinds
from bot.language.names import fold
from bot.replies.reply import Reply
from bot.rules.characters import sheet_copies
from bot.rules.table import Table
from bot.store.journal import Link, Seats
from bot.store.records import SEATS, difference, encode


def _leave_for(call: Call, link: Link) -> None:
    """The old table's board goes back to its own channel, or comes down if this is that channel."""
    call.outcome.writes.link = link
    if call.seats.board_channel == link.channel:
        call.seat(board_channel="" if link.channel == call.key else call.key)
        call.outcome.board = True


@command(
    "table separate",
    "Give this thread or channel a table of its own, with copies of the characters and GMs",
    "/table separate",
    gm=True,
)
async def separate(call: Call) -> None:
    channel = call.request.place.channel
    if channel == call.key:
        raise NotAllowed("This channel already has a table of its own.")
    if await call.store.seats(channel):
        _leave_for(call, Link(channel, key=channel))
        call.scene.note("own table again")
        return
    table = sheet_copies.characters_alone(call.scene)
    _, records = difference(Table(), table)
    records[SEATS] = encode(Seats(gms=call.seats.gms, people=call.seats.people))
    _leave_for(call, Link(channel, key=channel, records=records))
    call.scene.note("separated", characters=len(table.combatants))


@command("table join", "Play at another channel's table. You must be GM of both", "/table join #channel", gm=True)
async def join(call: Call) -> Reply | None:
    typed = call.line.comment or call.line.text
    named = [channel for channel, name in call.request.channels.items() if fold(name) == fold(typed)]
    channel = call.terms.one(kinds.CHANNEL) or (named[0] if len(named) == 1 else "")
    if not channel:
        picker = Menu("Channel", "/table join", options=(), of="channels")
        return Reply("Which channel's table?\nPick it, or type # and its name.", private=True, menus=(picker,))
    key = await call.store.table_key(channel)
    seats = await call.store.seats(key)
    if key == call.key:
        raise NotAllowed("This channel already plays at that table.")
    guild = call.request.place.guild
    if seats and (not guild or guild != await call.store.guild(key)):
        raise NotAllowed("A table belongs to one server, and that channel is not in this one.")
    if seats is None or call.user not in seats.gms:
        raise NotAllowed("You are not a GM of that channel's table.")
    _leave_for(call, Link(call.request.place.channel, key))
    call.scene.note("joined table")
    return None
