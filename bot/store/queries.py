"""Everything that a handler may read from the database. Only the engine holds the Store that can write."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from bot.store.connection import Connection
from bot.store.journal import Entry, Seats
from bot.store.library import Library
from bot.store.records import SEATS, Records

_ENTRY = msgspec.json.Decoder(Entry)
_POST_SPAN = 500  # entries that can pass while one message is still being added to
_NEWEST = 2**62
_NOTES = """journal INDEXED BY journal_notes WHERE table_key = ? AND json_extract(entry, '$.command') = 'log note'
            AND json_extract(entry, '$.kind') = 'note' AND NOT closed"""
_ALL = -1  # as a limit in SQLite


class Change(NamedTuple):
    entry: Entry
    earlier: Records  # the records that it changed, as they were before


def _entry(body: str, closed: int) -> Entry:
    return replace(_ENTRY.decode(body), closed=bool(closed))


class Queries:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def library(self, user: str) -> Library:
        return Library(self._db, user)

    async def _link(self, channel: str) -> str:
        rows = await self._db.read("SELECT table_key FROM links WHERE channel = ?", channel)
        return rows[0][0] if rows else ""

    async def table_key(self, channel: str, parent: str = "") -> str:
        """A thread plays at its parent's table, unless it has been given another."""
        if link := await self._link(channel):
            return link
        return await self.table_key(parent) if parent else channel

    async def seats(self, key: str) -> Seats | None:
        """Of a table whose lock is not held. None if nobody has played there."""
        rows = await self._db.read("SELECT body FROM records WHERE table_key = ? AND name = ?", key, SEATS)
        return msgspec.json.decode(rows[0][0], type=Seats) if rows else None

    async def guild(self, key: str) -> str:
        rows = await self._db.read("SELECT guild FROM tables WHERE key = ?", key)
        return rows[0][0] if rows else ""

    async def seen(self, request: str) -> bool:
        return bool(await self._db.read("SELECT 1 FROM journal WHERE request = ?", request))

    async def entry(self, key: str, number: int) -> Entry | None:
        rows = await self._db.read("SELECT entry, closed FROM journal WHERE table_key = ? AND number = ?", key, number)
        return _entry(*rows[0]) if rows else None

    async def recent(
        self,
        key: str,
        limit: int,
        before: int = _NEWEST,
        *,
        after: int = 0,
        kinds: Sequence[str] = (),
        user: str = "",
        command: str = "",
        open_only: bool = False,
    ) -> list[Entry]:
        """The newest first. `command` is how its name starts. What does not fit is never loaded."""
        conditions: dict[str, tuple[object, ...]] = {
            "table_key = ? AND number < ? AND number > ?": (key, before, after)
        }
        if kinds:
            conditions[f"json_extract(entry, '$.kind') IN ({', '.join('?' for _ in kinds)})"] = tuple(kinds)
        if user:
            conditions["json_extract(entry, '$.user') = ?"] = (user,)
        if command:
            conditions["instr(json_extract(entry, '$.command'), ?) = 1"] = (command,)
        if open_only:
            conditions["NOT closed"] = ()
        sql = f"SELECT entry, closed FROM journal WHERE {' AND '.join(conditions)} ORDER BY number DESC LIMIT ?"
        return [_entry(*row) for row in await self._db.read(sql, *chain(*conditions.values()), limit)]

    async def notes(self, key: str, limit: int, before: int = _NEWEST) -> list[Entry]:
        """Those that have not been taken back, the newest first."""
        sql = f"SELECT entry, closed FROM {_NOTES} AND number < ? ORDER BY number DESC LIMIT ?"
        return [_entry(*row) for row in await self._db.read(sql, key, before, limit)]

    async def count_notes(self, key: str) -> int:
        ((count,),) = await self._db.read(f"SELECT count(*) FROM {_NOTES}", key)
        return int(count)

    async def on_post(self, key: str, post: int) -> list[Entry]:
        """Those that one message shows, and the one that began it, the oldest first."""
        sql = """SELECT entry, closed FROM journal WHERE table_key = ? AND number BETWEEN ? AND ?
                 AND (number = ? OR json_extract(entry, '$.post') = ?) ORDER BY number"""
        first = abs(post)
        return [_entry(*row) for row in await self._db.read(sql, key, first, first + _POST_SPAN, first, post)]

    async def changes(self, key: str, since: int = 0, limit: int = _ALL) -> list[Change]:
        """Those that undo can reach, the newest first."""
        sql = """SELECT entry, earlier FROM journal INDEXED BY journal_changes
                 WHERE table_key = ? AND earlier IS NOT NULL AND number >= ? ORDER BY number DESC LIMIT ?"""
        rows = await self._db.read(sql, key, since, limit)
        return [Change(_ENTRY.decode(entry), msgspec.json.decode(earlier)) for entry, earlier in rows]

    async def upload(self, key: str, number: int) -> bytes | None:
        rows = await self._db.read("SELECT upload FROM journal WHERE table_key = ? AND number = ?", key, number)
        return rows[0][0] if rows else None

    async def kept(self, key: str) -> tuple[int, bytes]:
        """The one entry that still has something kept with it, and that. 0 if none has."""
        sql = "SELECT number, upload FROM journal INDEXED BY journal_uploads WHERE table_key = ? AND upload IS NOT NULL"
        rows = await self._db.read(sql, key)
        return rows[-1] if rows else (0, b"")
