"""Limits how fast one user can send commands."""

import time
from collections import OrderedDict, deque

from bot.errors import NotAllowed

WINDOW = 10  # seconds


class Throttle:
    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._recent: OrderedDict[str, deque[float]] = OrderedDict()

    def admit(self, user: str) -> None:
        if not self.limit:
            return
        now = time.monotonic()
        while self._recent and next(iter(self._recent.values()))[-1] <= now - WINDOW:
            self._recent.popitem(last=False)
        times = self._recent.setdefault(user, deque(maxlen=self.limit))
        if len(times) == self.limit and times[0] > now - WINDOW:
            raise NotAllowed(f"That is more than {self.limit} commands in {WINDOW} seconds. Wait a moment.")
        times.append(now)
        self._recent.move_to_end(user)
