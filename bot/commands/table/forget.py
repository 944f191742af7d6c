"""/table forget me."""

import asyncio
import sqlite3
from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from bot.books import edition_of
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete, NotAllowed
from bot.language.syntax import Syntax
from bot.replies.reply import Reply
from bot.rules import fights, sheets
from bot.rules.dice import Roller
from bot.rules.scene import AnyScene, Scene
from bot.store import erasure
from bot.store.records import SEATS, difference, encode
from bot.store.store import Store

_UNFINISHED = "The disk is full or the database busy, so some of your data may be left. Try again to erase the rest."
_QUESTION = (
    "Erase all your data, at every table?\n"
    "Your characters, GM seats and log entries go for good. Tables where you made changes lose their undo."
)


@command(
    "table forget",
    "Erase your characters, seats and log entries at every table",
    "/table forget me",
    syntax=Syntax(words="me"),
)
async def forget(call: Call) -> Reply:
    if not call.terms.flag("me"):
        raise Incomplete("You can erase only your own data. Say “me”.", "me")
    call.confirm(_QUESTION, "Erase")
    return Reply("Your data is erased.", private=True, forgets=True, board=True)


async def erase_everywhere(
    store: Store, lock: Callable[[str], asyncio.Lock], random: Random, user: str
) -> tuple[str, ...]:
    """One table at a time, so the caller must hold no table's lock. Returns those that lost a character."""
    changed = []
    try:
        for key in await erasure.tables_of(store, user):
            async with lock(key):
                if await _erase_at(store, key, random, user):
                    changed.append(key)
        await erasure.scrub(store)
    except sqlite3.OperationalError:
        raise NotAllowed(_UNFINISHED) from None
    return tuple(changed)


async def _erase_at(store: Store, key: str, random: Random, user: str) -> bool:
    saved = await store.load(key)
    scene: AnyScene = Scene(saved.table, edition_of(saved.table), Roller(random), saved.number + 1)
    own = [who.name for who in saved.table.combatants.values() if who.owner == user]
    fights.leave(scene, own)
    sheets.remove(scene, own)
    scene.update(active={other: name for other, name in scene.table.active.items() if other != user})
    seats = replace(
        saved.seats,
        gms=tuple(gm for gm in saved.seats.gms if gm != user),
        people={other: name for other, name in saved.seats.people.items() if other != user},
        last_used=scene.number,
    )
    records = {**difference(saved.table, scene.table)[1], SEATS: encode(seats)}
    await erasure.erase_user(store, key, user, records, bool(own))
    return bool(own)
