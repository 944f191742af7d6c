"""One SQLite connection, on which a transaction is never interleaved with anything else."""

import asyncio
from collections.abc import Sequence
from typing import Any

import aiosqlite

from bot.store.writes import Statement


class Connection:
    def __init__(self, db: aiosqlite.Connection) -> None:
        self._db = db
        self._lock = asyncio.Lock()
        self._loop = asyncio.get_running_loop()

    async def read(self, sql: str, *parameters: object) -> list[Any]:
        """Run a query and return its rows. It waits for any transaction, so it sees only what is committed."""
        if asyncio.get_running_loop() is not self._loop:  # a slow command, on a thread of its own
            return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(self.read(sql, *parameters), self._loop))
        async with self._lock:
            return list(await self._db.execute_fetchall(sql, parameters))

    async def write(self, statements: Sequence[Statement]) -> None:
        """Run the statements as one transaction. If it fails or is cancelled, all of it is saved or none."""
        async with self._lock:
            try:
                for sql, rows in statements:
                    if rows:
                        await self._db.executemany(sql, rows)
                await self._db.commit()
            except BaseException:
                # aiosqlite runs calls in order, so this comes before anyone else's, even if it too is cancelled.
                await self._db.rollback()
                raise

    async def close(self) -> None:
        """Close the connection, once any transaction has ended."""
        async with self._lock:
            await self._db.close()
