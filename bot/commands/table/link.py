"""Which table a channel plays at: /table separate and /table join."""

from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import NotAllowed, UserError
from bot.language.syntax import Syntax
from bot.rules import fights
from bot.rules.scene import AnyScene, Scene
from bot.rules.table import Table
from bot.store.journal import Link, Seats
from bot.store.records import SEATS, difference, encode


def _leave_for(call: Call, link: Link) -> None:
    """The old table's board goes back to its own channel, or comes down if this is that channel."""
    call.link = link
    if call.seats.board_channel == link.channel:
        call.seat(board_channel="" if link.channel == call.saved.key else call.saved.key)
        call.board = True


@command(
    "table separate",
    "Give this thread or channel a table of its own, with copies of the characters and GMs",
    "/table separate",
    gm=True,
)
async def separate(call: Call) -> None:
    channel, old = call.request.place.channel, call.table
    if channel == call.saved.key:
        raise NotAllowed("This channel already has a table of its own.")
    if await call.store.seats(channel):
        _leave_for(call, Link(channel, channel))
        call.scene.note("own table again")
        return
    characters = {name: who for name, who in old.combatants.items() if who.owner}
    active = {user: name for user, name in old.active.items() if name in characters}
    table = Table(old.edition, old.options, old.gravity, old.wind, old.clock, characters, active, house=old.house)
    copy: AnyScene = Scene(table, call.scene.edition, call.scene.dice)
    fights.forget_all(copy)
    for name in characters:
        copy.change(name, token=None)
    seats = Seats(call.seats.gms, call.seats.people)
    _leave_for(call, Link(channel, channel, {**difference(Table(), copy.table)[1], SEATS: encode(seats)}))
    call.scene.note("separated", amount=len(characters))


@command(
    "table join",
    "Play at another channel's table. You must be GM of both",
    "/table join #channel",
    syntax=Syntax("channel"),
    gm=True,
)
async def join(call: Call) -> None:
    channel = call.terms.one("channel")
    if channel is None:
        raise UserError("Which channel? Type # and pick it from the list.")
    key = await call.store.table_key(channel)
    seats = await call.store.seats(key)
    if key == call.saved.key:
        raise NotAllowed("This channel already plays at that table.")
    guild = call.request.place.guild
    if seats and (not guild or guild != await call.store.guild(key)):
        raise NotAllowed("A table belongs to one server, and that channel is not in this one.")
    if seats is None or call.user not in seats.gms:
        raise NotAllowed("You are not a GM of that channel's table.")
    _leave_for(call, Link(call.request.place.channel, key))
    call.scene.note("joined table")
