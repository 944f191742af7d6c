"""Takes a user out of every table, after /table forget me. What belongs to others stays, and so does their undo."""

import asyncio
import sqlite3
from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from bot.books import edition_of
from bot.engine import dispatch, queued_actions, results
from bot.engine.call import Call
from bot.engine.order import Order, Relayed
from bot.engine.outcome import CardRole
from bot.engine.request import Place, Request
from bot.errors import NotAllowed
from bot.replies import start_buttons
from bot.replies.reply import Reply
from bot.replies.words import some
from bot.rules.combat import departure
from bot.rules.dice import Roller
from bot.rules.scene import AnyScene, Scene
from bot.store import erasure
from bot.store.journal import Entry, Saved, Views
from bot.store.queries import Change
from bot.store.records import difference, restored
from bot.store.store import Store

_ORDER = Order(("/table forget",), user="", name="", origin=Relayed())
_UNFINISHED = "The disk is full or the database busy, so some of your data may be left. Try again to erase the rest."


async def erase_everywhere(
    store: Store, lock: Callable[[str], asyncio.Lock], new_call: Callable[[Request, Order, Saved], Call], asked: Request
) -> list[Reply]:
    """Erase a user's data, and return what each table is to be told. The caller must hold no table's lock."""
    notices = []
    try:
        for key in await erasure.tables_of(store, asked.user):
            async with lock(key):
                saved = await store.load(key)
                place = Place(await _channel_of(store, saved, asked.place))
                call = new_call(Request(_ORDER.lines[0], "", place, id=f"{asked.id} {key}"), _ORDER, saved)
                if notice := await _erase_at(store, call, asked.user):
                    notices.append(notice)
        await erasure.erase_library(store, asked.user)
        await erasure.scrub(store)
    except sqlite3.OperationalError:
        raise NotAllowed(_UNFINISHED) from None
    return notices


async def _channel_of(store: Store, saved: Saved, here: Place) -> str:
    """Where a table is being played."""
    if saved.seats.card:
        return saved.seats.card.channel
    return here.channel if await store.table_key(here.channel, here.parent) == saved.key else saved.key


async def _erase_at(store: Store, call: Call, user: str) -> Reply | None:
    """Returns the notice for the table, if it has lost a character or a GM."""
    if gone := departure.leave(call.scene, user):
        call.scene.note("player forgotten", names=some(gone))
        call.outcome.card = CardRole.LIVE_ANEW
        await queued_actions.play(call, dispatch.goes_through)
    _give_up_seats(call, user)
    call.outcome.outside_undo = True
    reply, commit = await results.told(call)
    if reply.private:
        commit = replace(commit, entry=None)
    name = call.saved.seats.people.get(user, user)
    await erasure.erase_user(store, commit, user, name, await _undo_without(call, user))
    if reply.private:
        return None
    notice = reply.at_table(call.key, call.scene.number, call.seats.people)
    return notice.addressed(channel=call.request.place.channel, board=True)


def _give_up_seats(call: Call, user: str) -> None:
    seats = call.seats
    call.seat(
        gms=tuple(gm for gm in seats.gms if gm != user),
        gm_since={gm: number for gm, number in seats.gm_since.items() if gm != user},
        people={other: name for other, name in seats.people.items() if other != user},
        undone={other: dice for other, dice in seats.undone.items() if other != user},
        last_used=call.scene.number,
    )
    if user in seats.gms:
        call.scene.note("gm forgotten")
        call.outcome.buttons += [] if call.seats.gms else [start_buttons.BE_GM]


async def _undo_without(call: Call, user: str) -> list[Change]:
    """The changes that undo can reach, as if the user had never played. Those that touched only them are left out."""
    staying = {who.rank for who in call.table.combatants.values()}
    seed = call.roller.random.random()  # where the turn has to pass on, equal tables must stay equal
    kept = []
    as_it_was = call.saved.table
    later = call.table
    for change in [] if call.saved.damaged else await call.store.changes(call.key):
        await asyncio.sleep(0)  # other tables play on
        as_it_was = restored(as_it_was, change.earlier)
        scene: AnyScene = Scene(as_it_was, edition_of(as_it_was), Roller(Random(seed)), call.scene.number)
        departure.leave(scene, user, staying)
        earlier, _ = difference(scene.table, later)
        if earlier:
            kept.append(Change(_emptied(change.entry) if change.entry.user == user else change.entry, earlier))
        later = scene.table
    return kept


def _emptied(entry: Entry) -> Entry:
    """Only what undo needs of the user's own change."""
    return Entry(
        number=entry.number,
        at=entry.at,
        kind=entry.kind,
        channel=entry.channel,
        user="",
        name="",
        lines=_ORDER.lines,
        views=Views(f"A change by {erasure.FORGOTTEN}"),
        gms_own=True,
        joined=entry.joined,
        replaces=entry.replaces,
    )
