"""Reads and writes tables and their journals."""

import asyncio
import sqlite3
from collections import OrderedDict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from bot.errors import StartError
from bot.rules.table import Table
from bot.store import database, writes
from bot.store.journal import Commit, Entry, Saved, Seats
from bot.store.records import SEATS, Records, restored

T = TypeVar("T")

CACHED_TABLES = 256
CACHED_LINKS = 4096

_ENTRY = msgspec.json.Decoder(Entry)


class AlreadyDone(Exception):
    """Discord delivered the same request again."""


def _remember(cache: OrderedDict[str, T], key: str, value: T, size: int) -> T:
    cache[key] = value
    cache.move_to_end(key)
    if len(cache) > size:
        cache.popitem(last=False)
    return value


def _entry(body: str, closed: int) -> Entry:
    return replace(_ENTRY.decode(body), closed=bool(closed))


class Store:
    def __init__(self, db: database.Connection) -> None:
        self._db = db
        self._tables: OrderedDict[str, Saved] = OrderedDict()
        self._links: OrderedDict[str, str] = OrderedDict()

    async def read(self, sql: str, *parameters: object) -> list[Any]:
        return list(await self._db.execute_fetchall(sql, parameters))

    async def write(self, statements: Sequence[writes.Statement]) -> None:
        try:
            await self._db.transact(statements)
        except asyncio.CancelledError:
            self.drop_caches()  # the commit may still go through
            raise

    def drop_caches(self) -> None:
        self._tables.clear()
        self._links.clear()

    async def table_key(self, channel: str, parent: str = "") -> str:
        """A thread plays at its parent's table, unless it has been given another."""
        link = self._links.get(channel)
        if link is None:
            rows = await self.read("SELECT table_key FROM links WHERE channel = ?", channel)
            link = rows[0][0] if rows else ""
        _remember(self._links, channel, link, CACHED_LINKS)
        return link or (await self.table_key(parent) if parent else channel)

    async def load(self, key: str) -> Saved:
        """Call it under the table's lock."""
        saved = self._tables.get(key)
        if saved is None:
            records = dict(await self.read("SELECT name, body FROM records WHERE table_key = ?", key))
            ((number,),) = await self.read("SELECT max(number) FROM journal WHERE table_key = ?", key)
            exists, seats = bool(records or number), msgspec.json.decode(records.pop(SEATS, "{}"), type=Seats)
            saved = Saved(key, restored(Table(), records), seats, max(number or 0, seats.last_used), exists)
        return _remember(self._tables, key, saved, CACHED_TABLES)

    async def commit(self, commit: Commit) -> None:
        try:
            await self.write(writes.statements(commit))
        except sqlite3.IntegrityError as error:
            if "journal.request" in str(error):
                raise AlreadyDone from None
            raise
        if commit.link:
            self.drop_caches()
        _remember(self._tables, commit.saved.key, replace(commit.saved, exists=True), CACHED_TABLES)

    async def seats(self, key: str) -> Seats | None:
        """Of a table whose lock is not held. None if nobody has played there."""
        rows = await self.read("SELECT body FROM records WHERE table_key = ? AND name = ?", key, SEATS)
        return msgspec.json.decode(rows[0][0], type=Seats) if rows else None

    async def guild(self, key: str) -> str:
        rows = await self.read("SELECT guild FROM tables WHERE key = ?", key)
        return rows[0][0] if rows else ""

    async def seen(self, request: str) -> bool:
        return bool(await self.read("SELECT 1 FROM journal WHERE request = ?", request))

    async def entry(self, key: str, number: int) -> Entry | None:
        rows = await self.read("SELECT entry, closed FROM journal WHERE table_key = ? AND number = ?", key, number)
        return _entry(*rows[0]) if rows else None

    async def recent(self, key: str, limit: int, before: int = 2**62) -> list[Entry]:
        """The newest first."""
        sql = "SELECT entry, closed FROM journal WHERE table_key = ? AND number < ? ORDER BY number DESC LIMIT ?"
        return [_entry(*row) for row in await self.read(sql, key, before, limit)]

    async def changes(self, key: str, since: int = 0, limit: int = -1) -> list[tuple[Entry, Records]]:
        """The changes that undo can reach, the newest first, each with the records as they were before it."""
        sql = """SELECT entry, earlier FROM journal INDEXED BY journal_changes
                 WHERE table_key = ? AND earlier IS NOT NULL AND number >= ? ORDER BY number DESC LIMIT ?"""
        rows = await self.read(sql, key, since, limit)
        return [(_entry(entry, 0), msgspec.json.decode(earlier)) for entry, earlier in rows]

    async def upload(self, key: str, number: int) -> bytes | None:
        rows = await self.read("SELECT upload FROM journal WHERE table_key = ? AND number = ?", key, number)
        return rows[0][0] if rows else None


@asynccontextmanager
async def open_store(path: Path, front_end: str) -> AsyncIterator[Store]:
    """Discord and the console play at different tables, so one of each may share a file."""
    lock = None
    try:
        lock = database.claim(path, front_end)
        db = await database.connect(path)
    except (sqlite3.Error, StartError) as error:
        if lock:
            lock.close()
        if isinstance(error, StartError):
            raise
        raise StartError(f"Cannot use the database {path}: {error}. Set FORESIGHT_DB to a writable file.") from None
    with closing(lock):
        try:
            yield Store(db)
        finally:
            await db.close()
