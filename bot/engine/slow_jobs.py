"""Runs slow work on threads, so that the event loop stays free for every other table."""

import asyncio
import sys
from collections import Counter
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from bot import pacing
from bot.errors import NotAllowed

T = TypeVar("T")

MOST_JOBS = 8  # of one user at once
_MOST_THREADS = 256  # all but one of them are waiting
_SWITCH_SECONDS = 0.001


def make_room() -> None:
    """Set the process up for many users: a thread for each job, which soon lets the event loop through."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_MOST_THREADS))


class SlowJobs:
    """The slow work that each user has in hand."""

    def __init__(self) -> None:
        self._jobs = Counter[str]()

    async def run(self, user: str, work: Callable[[], T]) -> T:
        """Do some work on a thread, in turns with all other slow work."""
        if self._jobs[user] >= MOST_JOBS:
            raise NotAllowed("I am still working on your earlier commands. Try this again when they are done.")

        def in_turns() -> T:
            with pacing.taking_turns(user):
                return work()

        self._jobs[user] += 1
        try:
            return await asyncio.to_thread(in_turns)
        finally:
            self._jobs -= Counter([user])

    async def run_async(self, user: str, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """The same for a coroutine, which may await nothing but reads of the store."""
        return await self.run(user, lambda: asyncio.run(work()))
