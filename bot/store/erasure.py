"""Erases what should no longer be kept."""

import logging
import math
from collections.abc import Collection

from bot.markup import person
from bot.store import backups, writes
from bot.store.records import Records, encode
from bot.store.store import Store

log = logging.getLogger(__name__)

DAYS_KEPT = 30  # after a server removes the bot
DAYS_OF_AN_UPGRADES_COPY = 7


async def tables_of(store: Store, user: str) -> list[str]:
    return [key for (key,) in await store.read("SELECT table_key FROM visitors WHERE user = ?", user)]


async def erase_user(store: Store, key: str, user: str, records: Records, had_characters: bool) -> None:
    """Write a table without the user, and delete every entry by them or about them."""
    traces = (f'"user":{encode(user)}', encode(person(user))[1:-1], f"<@{user}>", f"<@!{user}>")
    theirs = f"table_key = ? AND ({' OR '.join(['instr(entry, ?)'] * len(traces))})"
    # Undo must neither bring them back nor step over a change that is gone.
    involved = (
        f"SELECT 1 FROM journal WHERE earlier IS NOT NULL AND (({theirs}) OR table_key = ? AND instr(earlier, ?))"
    )
    nested = encode(encode(user))[1:-1]  # `earlier` holds records as strings, so their quotes are escaped
    spoiled = had_characters or await store.read(involved, key, *traces, key, nested)
    statements: list[writes.Statement] = [
        (f"DELETE FROM journal WHERE {theirs}", [(key, *traces)]),
        ("UPDATE journal SET upload = NULL WHERE table_key = ? AND upload IS NOT NULL", [(key,)]),  # it may be a redo
        ("DELETE FROM visitors WHERE user = ? AND table_key = ?", [(user, key)]),
        *writes.of_records(key, records),
    ]
    if spoiled:
        statements.append(("UPDATE journal SET earlier = NULL WHERE table_key = ? AND earlier IS NOT NULL", [(key,)]))
    await store.write(statements)
    store.drop_caches()


async def erase_library(store: Store, user: str) -> None:
    await store.write([("DELETE FROM library WHERE user = ?", [(user,)])])


async def _last_played(store: Store, guild: str) -> int:
    latest = "SELECT json_extract(entry, '$.at') FROM journal WHERE table_key = tables.key ORDER BY number DESC LIMIT 1"
    ((at,),) = await store.read(f"SELECT max(({latest})) FROM tables WHERE guild = ?", guild)
    return at or 0


async def sweep(store: Store, present: Collection[str], now: int) -> None:
    """Erase the servers that the bot left long enough ago, and where nobody has played since."""
    backups.remove_upgrade_copies(store.path, made_before=now - DAYS_OF_AN_UPGRADES_COPY * 86_400)
    members = {guild for (guild,) in await store.read("SELECT guild FROM memberships")}
    departed = dict(await store.read("SELECT guild, at FROM departures"))
    gone = {guild: departed.get(guild, now) for guild in members - set(present)}
    long_ago = now - DAYS_KEPT * 86_400
    expired = [(guild,) for guild, at in gone.items() if at <= long_ago and await _last_played(store, guild) <= at]
    joined = [(guild,) for guild in set(present) - members]
    if gone == departed and not expired and not joined:
        return
    await store.write(
        [
            ("INSERT INTO memberships VALUES (?)", joined),
            ("DELETE FROM departures", [()]),
            ("INSERT INTO departures VALUES (?, ?)", list(gone.items())),
            ("DELETE FROM tables WHERE guild = ?", expired),
            ("DELETE FROM departures WHERE guild = ?", expired),
            ("DELETE FROM memberships WHERE guild = ?", expired),
        ]
    )
    for (guild,) in expired:
        log.warning("Erased the tables of server %s: the bot left %d days ago, and no play since.", guild, DAYS_KEPT)
    if expired:
        store.drop_caches()
        await scrub(store)


async def scrub(store: Store) -> None:
    """Leave no trace of what has been erased, in the write-ahead log or in the copy from before an upgrade."""
    await store.empty_the_log()
    backups.remove_upgrade_copies(store.path, made_before=math.inf)
