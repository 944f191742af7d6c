"""One SQLite connection, on which a transaction is never interleaved with anything else."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import Lock
from typing import Any, TypeVar

import aiosqlite

from bot.store.writes import Statement

T = TypeVar("T")

BUSY_SECONDS = 1  # a reply is due in three
_CHECKPOINT_EVERY = 50  # writes. A short log is soon reused, and rewriting a file syncs faster than growing it


class Connection(aiosqlite.Connection):
    def __init__(self, connector: Callable[[], sqlite3.Connection]) -> None:
        super().__init__(connector, iter_chunk_size=64)
        self._in_use = Lock()
        self._synced = True
        self._writes = 0

    async def _execute(self, fn: Callable[..., T], *args: Any, **kwargs: Any) -> T:
        def job() -> T:
            with self._in_use:
                return fn(*args, **kwargs)

        result: T = await super()._execute(job)  # type: ignore[no-untyped-call]
        return result

    async def transact(self, statements: Sequence[Statement], synced: bool = True) -> None:
        """One that is not `synced` outlives a crash of the bot, but maybe not a power cut."""
        checkpoint = self._writes % _CHECKPOINT_EVERY == 0
        self._writes += 1
        if synced or checkpoint or not self._wrote_at_once(statements):
            await self._execute(self._write, statements, synced=synced, checkpoint=checkpoint)

    def _wrote_at_once(self, statements: Sequence[Statement]) -> bool:
        """With no sync to wait for, a write is quicker than the trip to the thread. Any wait is left to the thread."""
        if not self._in_use.acquire(blocking=False):
            return False
        try:
            self._conn.execute("PRAGMA busy_timeout = 0")
            self._write(statements, synced=False, checkpoint=False)
        except sqlite3.OperationalError:
            return False
        finally:
            self._conn.execute(f"PRAGMA busy_timeout = {1000 * BUSY_SECONDS:.0f}")
            self._in_use.release()
        return True

    def _write(self, statements: Sequence[Statement], synced: bool, checkpoint: bool) -> None:
        """A checkpoint comes first, since the write after one syncs the log's new header."""
        if checkpoint:
            with suppress(sqlite3.OperationalError):  # the next one will do as well
                self._conn.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        if synced != self._synced:
            self._conn.execute(f"PRAGMA synchronous = {'FULL' if synced else 'NORMAL'}")
            self._synced = synced
        with self._conn as db:
            for sql, rows in statements:
                if rows:
                    db.executemany(sql, rows)
