"""Keeps a second process off a database, since each would trust its own cache."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.errors import StartError

MEMORY = Path(":memory:")


@contextmanager
def claim(path: Path, front_end: str) -> Iterator[None]:
    """Hold a front end's lock file, or raise StartError if another process holds it.

    The lock is an open transaction on that file, which works on every system and dies with the process.
    """
    if path == MEMORY:
        yield
        return
    with closing(sqlite3.connect(f"{path.resolve()}.{front_end}.lock", timeout=0)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise StartError(
                f"Another foresight-bot is using {path}. Stop it, or set FORESIGHT_DB to another file."
            ) from None
        yield
