"""Opens the SQLite file, and has it upgraded if an older release wrote it."""

import sqlite3
from collections.abc import Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import aiosqlite

from bot.errors import StartError
from bot.store import upgrades
from bot.store.backups import copy
from bot.store.writes import Statement

MEMORY = Path(":memory:")
BUSY_SECONDS = 1  # a reply is due in three

_FRONT_ENDS = ("discord", "console")
_SETTINGS = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA wal_autocheckpoint = 200;  -- a short log is soon reused, and rewriting a file syncs faster than growing it
"""


class Connection(aiosqlite.Connection):
    _synced = True

    async def transact(self, statements: Sequence[Statement], synced: bool = True) -> None:
        """A whole transaction as one job for the connection's thread.

        Nothing else can read or write in the middle of it, and it costs one trip to the thread and not one a statement.
        One that is not `synced` outlives a crash of the bot, but maybe not a power cut.
        """

        def run() -> None:
            if synced != self._synced:
                self._conn.execute(f"PRAGMA synchronous = {'FULL' if synced else 'NORMAL'}")
                self._synced = synced
            with self._conn as db:
                for sql, rows in statements:
                    if rows:
                        db.executemany(sql, rows)

        await self._execute(run)  # type: ignore[no-untyped-call]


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


def _format_of(path: Path) -> int:
    """0 for a new file."""
    with closing(sqlite3.connect(path)) as probe:
        (version,) = probe.execute("PRAGMA user_version").fetchone()
        (tables,) = probe.execute("SELECT count(*) FROM sqlite_master").fetchone()
    if version > upgrades.latest():
        raise StartError(f"{path} was written by a newer foresight-bot. Upgrade, or set FORESIGHT_DB to another file.")
    if tables and not version:
        raise StartError(f"{path} belongs to some other program. Set FORESIGHT_DB to another file.")
    return int(version)


def _upgrade(path: Path, version: int, front_end: str) -> None:
    """An older bot must not be using the file, and a copy is kept for going back to it."""
    kept = path.with_name(f"{path.name}.format-{version}")
    with ExitStack() as stack:
        for other in _FRONT_ENDS:
            if other != front_end:
                stack.enter_context(closing(claim(path, other)))
        try:
            copy(path, kept)
            db = stack.enter_context(closing(sqlite3.connect(path)))
            db.execute("PRAGMA secure_delete = ON")
            upgrades.upgrade_database(db, version)
        except (OSError, sqlite3.Error) as error:
            raise StartError(f"Cannot upgrade {path} from format {version}: {error}. It is as it was.") from None


def _open(path: Path, new: bool) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level="IMMEDIATE")
    try:
        db.executescript(_SETTINGS)
        if new:
            upgrades.upgrade_database(db, 0)
        # A read-only file should fail now, and not in the middle of a game.
        db.execute(f"PRAGMA user_version = {upgrades.latest()}")
    except sqlite3.Error:
        db.close()
        raise
    return db


async def connect(path: Path, front_end: str = "") -> Connection:
    # The plain driver goes first: it leaves no thread behind when the file is unusable.
    version = _format_of(path)
    if 0 < version < upgrades.latest():
        _upgrade(path, version, front_end)
    db = Connection(partial(_open, path, new=version == 0), iter_chunk_size=64)
    await db
    return db
