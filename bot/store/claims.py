"""Keeps a second process off a database, since each would trust its own cache."""

import socket
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from hashlib import sha256
from pathlib import Path

from bot.errors import StartError

MEMORY = Path(":memory:")


@contextmanager
def claim(path: Path, front_end: str) -> Iterator[None]:
    """The lock is an open transaction on a side file: that works on every system, and dies with the process.

    Somebody may delete that file, so on Linux a socket name, which has no file, is held as well.
    """
    in_use = StartError(f"Another foresight-bot is using {path}. Stop it, or set FORESIGHT_DB to another file.")
    name = f"{path.resolve()}.{front_end}.lock"
    with ExitStack() as held:
        if path != MEMORY:
            lock = held.enter_context(closing(sqlite3.connect(name, timeout=0)))
            try:
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                raise in_use if error.sqlite_errorcode == sqlite3.SQLITE_BUSY else error from None
        if path != MEMORY and sys.platform == "linux":
            try:
                held.enter_context(socket.socket(socket.AF_UNIX)).bind(b"\0" + sha256(name.encode()).digest())
            except OSError:
                raise in_use from None
        yield
