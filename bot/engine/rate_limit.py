"""Limits how fast one user can send commands."""

import time
from collections import deque
from math import inf

from cachetools import TTLCache

from bot.errors import NotAllowed

WINDOW = 10  # seconds


class RateLimit:
    """Allows each user `limit` commands in any window, or any number if it is 0."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._recent: TTLCache[str, deque[float]] = TTLCache(maxsize=inf, ttl=WINDOW)

    def admit(self, user: str) -> None:
        """Count a command, or refuse it if its user is over the limit."""
        if not self.limit:
            return
        now = time.monotonic()
        times = self._recent.get(user, deque(maxlen=self.limit))
        if len(times) == self.limit and times[0] > now - WINDOW:
            raise NotAllowed(f"That is more than {self.limit} commands in {WINDOW} seconds. Wait a moment.")
        times.append(now)
        self._recent[user] = times
