"""Copies the database while it is in use."""

import glob
import logging
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from bot.errors import StartError

log = logging.getLogger(__name__)

OWNER_ONLY = 0o600
WHAT_TO_DO = "Stop the bot, move that file away, and restore the latest backup."
_NOT_JSON = "SELECT count(*) FROM records WHERE NOT json_valid(body)"


class Damaged(sqlite3.DatabaseError):
    pass


def check(db: sqlite3.Connection, thorough: bool) -> None:
    try:
        (verdict,) = db.execute(f"PRAGMA {'integrity_check' if thorough else 'quick_check'}(1)").fetchone()
        if thorough and verdict == "ok" and db.execute(_NOT_JSON).fetchone() != (0,):
            verdict = "a table's records cannot be read"
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        raise Damaged(error) from None
    if verdict != "ok":
        raise Damaged(" ".join(verdict.split()))


def _is_old_backup(target: Path, database: Path) -> bool:
    """A backup has the bot's schema, and is not in WAL mode as a database in use is."""
    try:
        with closing(sqlite3.connect(target)) as db:
            (mode,) = db.execute("PRAGMA journal_mode").fetchone()
            names = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    except sqlite3.Error:
        return False
    return mode != "wal" and (not names or "journal_by_request" in names) and not target.samefile(database)


def copy(database: Path, target: Path) -> None:
    """A consistent copy, while the bot runs or not. It takes the target's name only once it is whole and sound."""
    draft = Path(f"{target}.partial")
    draft.unlink(missing_ok=True)
    try:
        draft.touch(mode=OWNER_ONLY)
        with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(draft)) as duplicate:
            source.backup(duplicate)
            duplicate.execute("PRAGMA journal_mode = DELETE")  # one file, with nothing beside it
            check(duplicate, thorough=True)
            if duplicate.execute("SELECT 1 FROM sqlite_master WHERE name = 'gaps'").fetchone():
                with duplicate:
                    duplicate.execute("INSERT INTO gaps VALUES (?, NULL)", (time.time(),))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def copy_before_upgrade(database: Path, version: int) -> None:
    copy(database, database.with_name(f"{database.name}.format-{version}"))


def remove_upgrade_copies(database: Path, made_before: float) -> None:
    """They hold people's data, which nothing else would erase."""
    for kept in database.parent.glob(f"{glob.escape(database.name)}.format-[0-9]"):
        if kept.stat().st_mtime < made_before:
            kept.unlink()
            log.warning("Deleted %s, the copy from before an upgrade.", kept)


def backup(database: Path, target: Path) -> None:
    try:
        if not database.is_file():
            raise StartError(f"There is no database at {database}. Set FORESIGHT_DB, or run this where the bot runs.")
        if target.exists() and not _is_old_backup(target, database):
            raise StartError(f"{target} is there already, and is not an earlier backup. Pick another name.")
        copy(database, target)
    except (OSError, sqlite3.OperationalError) as error:
        raise StartError(f"Cannot back {database} up to {target}: {error}.") from None
    except sqlite3.DatabaseError as error:
        raise StartError(f"{database} is damaged ({error}), so {target} is left as it was. {WHAT_TO_DO}") from None
