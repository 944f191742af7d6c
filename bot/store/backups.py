"""Copies the database while it is in use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.errors import StartError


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
    """A consistent copy, while the bot runs or not. It takes the target's name only once it is whole."""
    draft = Path(f"{target}.partial")
    draft.unlink(missing_ok=True)
    with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(draft)) as duplicate:
        source.backup(duplicate)
        duplicate.execute("PRAGMA journal_mode = DELETE")  # one file, with nothing beside it
    draft.replace(target)


def backup(database: Path, target: Path) -> None:
    try:
        if not database.is_file():
            raise StartError(f"There is no database at {database}. Set FORESIGHT_DB, or run this where the bot runs.")
        if target.exists() and not _is_old_backup(target, database):
            raise StartError(f"{target} is there already, and is not an earlier backup. Pick another name.")
        copy(database, target)
    except (OSError, sqlite3.Error) as error:
        raise StartError(f"Cannot back {database} up to {target}: {error}.") from None
