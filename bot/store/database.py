"""Opens the SQLite file and brings its schema up to date."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from importlib.resources import files
from pathlib import Path

import aiosqlite

from bot.errors import StartError
from bot.store.writes import Statement

MEMORY = Path(":memory:")
BUSY_SECONDS = 1  # a reply is due in three
_SETTINGS = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA wal_autocheckpoint = 200;  -- a short log is soon reused, and rewriting a file syncs faster than growing it
"""


class Connection(aiosqlite.Connection):
    async def transact(self, statements: Sequence[Statement]) -> None:
        """A whole transaction as one job for the connection's thread.

        Nothing else can read or write in the middle of it, and it costs one trip to the thread and not one a statement.
        """

        def run() -> None:
            with self._conn as db:
                for sql, rows in statements:
                    if rows:
                        db.executemany(sql, rows)

        await self._execute(run)  # type: ignore[no-untyped-call]


def _migrations() -> list[str]:
    scripts = sorted((file for file in files("bot.store.migrations").iterdir() if file.name.endswith(".sql")), key=str)
    return [script.read_text(encoding="utf-8") for script in scripts]


def claim(path: Path, front_end: str) -> sqlite3.Connection:
    """Keep a second process off the file, since each would trust its own cache.

    The lock is an open transaction on a side file: that works on every system, and dies with the process.
    """
    lock = sqlite3.connect(path if path == MEMORY else f"{path.resolve()}.{front_end}.lock", timeout=0)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise StartError(
            f"Another foresight-bot is using {path}. Stop it, or set FORESIGHT_DB to another file."
        ) from None
    return lock


async def connect(path: Path) -> Connection:
    # The plain driver goes first: it leaves no thread behind when the file is unusable.
    with closing(sqlite3.connect(path)) as probe:
        (version,) = probe.execute("PRAGMA user_version").fetchone()
        (tables,) = probe.execute("SELECT count(*) FROM sqlite_master").fetchone()
    migrations = _migrations()
    if version > len(migrations):
        raise StartError(f"{path} was written by a newer foresight-bot. Upgrade, or set FORESIGHT_DB to another file.")
    if tables and not version:
        raise StartError(f"{path} belongs to some other program. Set FORESIGHT_DB to another file.")
    db = Connection(partial(sqlite3.connect, path, BUSY_SECONDS, isolation_level="IMMEDIATE"), iter_chunk_size=64)
    await db
    try:
        await db.executescript(_SETTINGS)
        for number, script in enumerate(migrations[version:], version + 1):
            await db.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT")
        # A read-only file should fail now, and not in the middle of a game.
        await db.execute(f"PRAGMA user_version = {len(migrations)}")
    except sqlite3.Error:
        await db.close()
        raise
    return db
