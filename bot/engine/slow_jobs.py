"""Slow work runs on a thread, one job at a time for each user and for each table, so that it holds up nobody else."""

import asyncio
from collections import Counter
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.errors import NotAllowed

T = TypeVar("T")

MOST_WAITING = 4  # jobs of one user
SWITCH_SECONDS = 0.001  # for sys.setswitchinterval, so that slow work soon lets a quick command through


class SlowJobs:
    """The slow work that is running or waiting, by user and by table."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()
        self._jobs = Counter[str]()

    async def run(self, user: str, table: str, work: Callable[[], T]) -> T:
        """Do the work on a thread, once this user's and this table's earlier jobs are done."""
        if self._jobs[user] >= MOST_WAITING:
            raise NotAllowed("I am still working on your earlier commands. Try this again when they are done.")
        users_turn = self._locks.setdefault(("user", user), asyncio.Lock())
        tables_turn = self._locks.setdefault(("table", table), asyncio.Lock())
        self._jobs[user] += 1
        try:
            async with users_turn, tables_turn:
                return await asyncio.to_thread(work)
        finally:
            self._jobs -= Counter([user])
