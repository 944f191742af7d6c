"""Loads and commits tables, and keeps the busy ones in memory."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec
from cachetools import LRUCache
from msgspec.structs import replace

from bot.errors import StartError
from bot.rules.table import Table
from bot.store import database, writes
from bot.store.backups import WHAT_TO_DO
from bot.store.connection import Connection
from bot.store.journal import Commit, Saved, Seats
from bot.store.lock_file import claim
from bot.store.queries import Queries
from bot.store.records import SEATS, restored

log = logging.getLogger(__name__)

CACHED_TABLES = 256
CACHED_LINKS = 4096


class AlreadyDone(Exception):
    """Discord delivered the same request again."""


class Store(Queries):
    def __init__(self, db: Connection, path: Path, gaps: Sequence[tuple[float, float]] = ()) -> None:
        super().__init__(db)
        self.path = path
        self._gaps = gaps
        self.read_only = Queries(db)
        self._tables: LRUCache[str, Saved] = LRUCache(CACHED_TABLES)
        self._links: LRUCache[str, str] = LRUCache(CACHED_LINKS)

    async def read(self, sql: str, *parameters: object) -> list[Any]:
        return await self._db.read(sql, *parameters)

    async def write(self, statements: Sequence[writes.Statement]) -> None:
        try:
            await self._db.write(statements)
        except asyncio.CancelledError:
            self.drop_caches()  # the commit may have gone through
            raise

    def lost(self, moment: float) -> bool:
        """Whether a restore has taken back what happened then."""
        return any(since < moment < until for since, until in self._gaps)

    def drop_caches(self) -> None:
        self._tables.clear()
        self._links.clear()

    async def _link(self, channel: str) -> str:
        if channel not in self._links:
            self._links[channel] = await super()._link(channel)
        return self._links[channel]

    def cached(self, key: str) -> Saved | None:
        """A table as it was last saved, if it is in memory. That needs no lock."""
        return self._tables.get(key)

    async def load(self, key: str) -> Saved:
        """Return a table as it was last saved. Call it under the table's lock."""
        if key not in self._tables:
            self._tables[key] = await self._from_disk(key)
        return self._tables[key]

    async def _from_disk(self, key: str) -> Saved:
        records = dict(await self.read("SELECT name, body FROM records WHERE table_key = ?", key))
        ((number,),) = await self.read("SELECT max(number) FROM journal WHERE table_key = ?", key)
        exists = bool(records or number)
        saved = Saved(key, number=number or 0, exists=exists)
        try:
            seats = msgspec.json.decode(records.pop(SEATS, "{}"), type=Seats)
            saved = replace(saved, seats=seats, number=max(saved.number, seats.last_used))
            return replace(saved, table=restored(Table(), records))
        except (msgspec.MsgspecError, KeyError) as error:
            log.error("The table %s is damaged: %s", key, error)
            return replace(saved, damaged=True)

    async def message_of(self, key: str, post: int) -> tuple[str, str] | None:
        """Its channel and its id."""
        sql = "SELECT channel, message FROM posts WHERE table_key = ? AND number = ? AND post = ?"
        rows = await self.read(sql, key, abs(post), post)
        return rows[0] if rows else None

    async def delivered(self, key: str, number: int, posts: Sequence[tuple[int, str, str]] = ()) -> None:
        """An entry's reply has arrived. `posts` has the post, channel and id of each message that may be revised."""
        keep = """INSERT OR REPLACE INTO posts
                  SELECT table_key, number, ?, ?, ? FROM journal WHERE table_key = ? AND number = ?"""
        mark = "UPDATE journal SET undelivered = 0 WHERE table_key = ? AND number = ? AND undelivered"
        await self.write([(keep, [(*post, key, abs(post[0])) for post in posts]), (mark, [(key, number)])])

    async def undelivered(self) -> list[tuple[str, int]]:
        return await self.read("SELECT table_key, number FROM journal WHERE undelivered")

    async def empty_the_log(self) -> None:
        """Deleted rows are overwritten in the database, but linger in its write-ahead log until this."""
        await self.read("PRAGMA wal_checkpoint(TRUNCATE)")

    async def commit(self, commit: Commit) -> None:
        try:
            await self.write(writes.statements(commit))
        except sqlite3.IntegrityError as error:
            if "journal.request" in str(error):
                raise AlreadyDone from None
            self.drop_caches()  # some other process has written here, so the next command reads afresh
            raise
        if commit.erase or commit.rewritten:
            await self.empty_the_log()
        if commit.link:
            self.drop_caches()
        saved = replace(commit.saved, exists=True, damaged=commit.saved.damaged and not commit.erase)
        self._tables[saved.key] = saved


@asynccontextmanager
async def open_store(path: str | PathLike[str], front_end: str = "program") -> AsyncIterator[Store]:
    """Discord and the console play at different tables, so one of each front end may share a file."""
    async with AsyncExitStack() as stack:
        try:
            stack.enter_context(claim(Path(path), front_end))
            db = await database.connect(Path(path), front_end)
        except sqlite3.OperationalError as error:
            raise StartError(f"Cannot use the database {path}: {error}. Set FORESIGHT_DB to a writable file.") from None
        except sqlite3.DatabaseError as error:
            raise StartError(f"{path} is damaged, or is no database ({error}). {WHAT_TO_DO}") from None
        stack.push_async_callback(db.close)
        yield Store(db, Path(path), gaps=await db.read("SELECT * FROM gaps"))
