"""Takes a user out of every table, after /table forget me."""

import asyncio
import sqlite3
from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from bot.books import edition_of
from bot.errors import NotAllowed
from bot.rules import fights, sheets
from bot.rules.dice import Roller
from bot.rules.scene import AnyScene, Scene
from bot.store import erasure
from bot.store.records import SEATS, difference, encode
from bot.store.store import Store

_UNFINISHED = "The disk is full or the database busy, so some of your data may be left. Try again to erase the rest."


async def erase_everywhere(
    store: Store, lock: Callable[[str], asyncio.Lock], random: Random, user: str
) -> tuple[str, ...]:
    """Erase a user's data, and return the tables that lost a character. The caller must hold no table's lock."""
    changed = []
    try:
        for key in await erasure.tables_of(store, user):
            async with lock(key):
                if await _erase_at(store, key, random, user):
                    changed.append(key)
        await erasure.erase_library(store, user)
        await erasure.scrub(store)
    except sqlite3.OperationalError:
        raise NotAllowed(_UNFINISHED) from None
    return tuple(changed)


async def _erase_at(store: Store, key: str, random: Random, user: str) -> bool:
    saved = await store.load(key)
    scene: AnyScene = Scene(saved.table, edition_of(saved.table), Roller(random), number=saved.number + 1)
    own = [who.name for who in saved.table.combatants.values() if who.owner == user]
    fights.leave(scene, own)
    sheets.remove(scene, own)
    scene.update(active={other: name for other, name in scene.table.active.items() if other != user})
    seats = replace(
        saved.seats,
        gms=tuple(gm for gm in saved.seats.gms if gm != user),
        gm_since={gm: number for gm, number in saved.seats.gm_since.items() if gm != user},
        people={other: name for other, name in saved.seats.people.items() if other != user},
        undone={other: dice for other, dice in saved.seats.undone.items() if other != user},
        last_used=scene.number,
    )
    _, records = difference(saved.table, scene.table)
    await erasure.erase_user(store, key, user, {**records, SEATS: encode(seats)}, had_characters=bool(own))
    return bool(own)
