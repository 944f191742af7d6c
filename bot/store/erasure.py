"""Erases what should no longer be kept."""

import logging
import math
from collections.abc import Collection, Sequence

from bot.markup import person
from bot.store import backups, writes
from bot.store.journal import Commit
from bot.store.queries import Change
from bot.store.records import encode
from bot.store.store import Store

log = logging.getLogger(__name__)

FORGOTTEN = "a former player"
DAYS_KEPT = 30  # after a server removes the bot
DAYS_OF_AN_UPGRADES_COPY = 7


async def tables_of(store: Store, user: str) -> list[str]:
    return [key for (key,) in await store.read("SELECT table_key FROM visitors WHERE user = ?", user)]


def _traces(user: str, name: str) -> dict[str, str]:
    """Each way in which the JSON of somebody else's entry can name a user, with what takes its place."""
    fields = {f'"{field}":{encode(user)}': f'"{field}":"{FORGOTTEN}"' for field in ("user", "fixer")}
    marks = {encode(mark)[1:-1]: FORGOTTEN for mark in (person(user), f"<@{user}>", f"<@!{user}>")}
    typed = {f"@{encode(name)[1:-1]}{end}": FORGOTTEN + end for end in ' ,:"'}
    return fields | marks | typed


async def erase_user(store: Store, commit: Commit, user: str, name: str, undoable: Sequence[Change]) -> None:
    """Commit a table without the user, delete their entries, and take their name out of everybody else's.

    `undoable` takes the place of all that undo can reach.
    """
    key = commit.saved.key
    await store.write(
        [
            ("UPDATE journal SET earlier = NULL WHERE table_key = ? AND earlier IS NOT NULL", [(key,)]),
            ("UPDATE journal SET upload = NULL WHERE table_key = ? AND upload IS NOT NULL", [(key,)]),  # or a redo
            (
                "UPDATE journal SET entry = ?, earlier = ? WHERE table_key = ? AND number = ?",
                [(encode(entry), encode(earlier), key, entry.number) for entry, earlier in undoable],
            ),
            ("DELETE FROM journal WHERE table_key = ? AND json_extract(entry, '$.user') = ?", [(key, user)]),
            (
                "UPDATE journal SET entry = replace(entry, ?, ?) WHERE table_key = ? AND instr(entry, ?)",
                [(trace, neutral, key, trace) for trace, neutral in _traces(user, name).items()],
            ),
            ("DELETE FROM visitors WHERE user = ? AND table_key = ?", [(user, key)]),
            *writes.statements(commit),
        ]
    )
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
