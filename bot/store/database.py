"""Opens the SQLite file, and has it upgraded if an older release wrote it."""

import glob
import re
import sqlite3
import time
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

import aiosqlite

from bot.errors import StartError
from bot.store import upgrades
from bot.store.backups import OWNER_ONLY, check, copy_before_upgrade
from bot.store.connection import Connection
from bot.store.lock_file import MEMORY as MEMORY, claim

BUSY_SECONDS = 1  # a reply is due in three
_FRONT_ENDS = ("discord", "console")
_SETTINGS = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;  -- on macOS, a plain sync stops at the drive's cache
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA cache_size = -128;  -- KB. The system caches the file, and the store the busy tables
    PRAGMA wal_autocheckpoint = 200;  -- pages. A short log is soon overwritten, with any deleted rows in it
"""


def _format_of(path: Path) -> int:
    """0 for a new file."""
    with closing(sqlite3.connect(path)) as probe:
        (version,) = probe.execute("PRAGMA user_version").fetchone()
        (tables,) = probe.execute("SELECT count(*) FROM sqlite_master").fetchone()
        check(probe, thorough=False)
    if version > upgrades.latest():
        raise StartError(f"{path} was written by a newer foresight-bot. Upgrade, or set FORESIGHT_DB to another file.")
    if tables and not version:
        raise StartError(f"{path} belongs to some other program. Set FORESIGHT_DB to another file.")
    return int(version)


def _keep_to_its_owner(path: Path) -> None:
    """SQLite gives the files beside a database the same permissions, when it makes them."""
    for file in path.parent.glob(f"{glob.escape(path.name)}*"):
        if re.fullmatch(r"|-wal|-shm|\.format-[0-9]", file.name.removeprefix(path.name)):
            with suppress(PermissionError):  # it is another user's, who has chosen to share it
                file.chmod(file.stat().st_mode & OWNER_ONLY)


def _upgrade(path: Path, version: int, front_end: str) -> None:
    """An older bot must not be using the file, and a copy is kept for going back to it."""
    with ExitStack() as stack:
        for other in _FRONT_ENDS:
            if other != front_end:
                stack.enter_context(claim(path, other))
        try:
            copy_before_upgrade(path, version)
            db = stack.enter_context(closing(sqlite3.connect(path)))
            db.execute("PRAGMA secure_delete = ON")
            upgrades.upgrade_database(db, version)
        except (OSError, sqlite3.OperationalError, sqlite3.IntegrityError) as error:
            raise StartError(f"Cannot upgrade {path} from format {version}: {error}. It is as it was.") from None


def _end_gap(db: sqlite3.Connection) -> None:
    """A backup of format 1 did not note its time, so its gap begins after its last entry."""
    last = "SELECT json_extract(entry, '$.at') + 1, ? FROM journal ORDER BY rowid DESC LIMIT 1"
    with db:
        if not db.execute("UPDATE gaps SET until = ? WHERE until IS NULL", (time.time(),)).rowcount:
            db.execute(f"INSERT INTO gaps {last}", (time.time(),))


def _open(path: Path, new: bool) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level="IMMEDIATE")
    try:
        was_a_backup = not new and db.execute("PRAGMA journal_mode").fetchone() != ("wal",)
        db.executescript(_SETTINGS)
        if new:
            upgrades.upgrade_database(db, 0)
        elif was_a_backup:
            _end_gap(db)
        # A read-only file should fail now, and not in the middle of a game.
        db.execute(f"PRAGMA user_version = {upgrades.latest()}")
    except sqlite3.Error:
        db.close()
        raise
    return db


async def connect(path: Path, front_end: str = "") -> Connection:
    # The plain driver goes first: it leaves no thread behind when the file is unusable.
    version = _format_of(path)
    if path != MEMORY:
        _keep_to_its_owner(path)
    if 0 < version < upgrades.latest():
        _upgrade(path, version, front_end)
    return Connection(await aiosqlite.Connection(partial(_open, path, new=version == 0), iter_chunk_size=64))
