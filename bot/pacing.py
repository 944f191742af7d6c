"""Lets the threads that do slow work take turns, so that only one at a time competes with the event loop.

The turn goes to the user who has had the least of it, so a short job never waits for the end of a long one.
"""

import gc
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

_SLICE = 0.005  # seconds, after which a job lets others go first
# A full garbage collection stops every thread while it walks all that the jobs hold, so it waits for their end.
_USUAL_THRESHOLDS = gc.get_threshold()
_RARELY = 10_000


@dataclass(eq=False)
class _Job:
    user: str
    spent: float = 0  # seconds
    resumed: float = 0
    may_run: threading.Event = field(default_factory=threading.Event)


class _Thread(threading.local):
    job: _Job | None = None


_this_thread = _Thread()
_lock = threading.Lock()
_jobs: list[_Job] = []


def _wake_the_next() -> None:
    """Call it under the lock, while no job is running."""
    by_user = dict.fromkeys((job.user for job in _jobs), 0.0)
    for job in _jobs:
        by_user[job.user] += job.spent
    if _jobs:
        min(_jobs, key=lambda job: (by_user[job.user], job.spent)).may_run.set()


def _wait(job: _Job) -> None:
    job.may_run.wait()
    job.resumed = time.monotonic()


@contextmanager
def taking_turns(user: str) -> Iterator[None]:
    """Run a block of a user's slow work, whenever it is this thread's turn."""
    job = _this_thread.job = _Job(user)
    with _lock:
        _jobs.append(job)
        if len(_jobs) == 1:
            gc.set_threshold(*_USUAL_THRESHOLDS[:2], _RARELY)
            job.may_run.set()
    _wait(job)
    try:
        yield
    finally:
        _this_thread.job = None
        with _lock:
            _jobs.remove(job)
            if not _jobs:
                gc.set_threshold(*_USUAL_THRESHOLDS)
            _wake_the_next()


def give_way() -> None:
    """Let other slow work go first, if this has had its share. Any long loop calls it. Elsewhere it does nothing."""
    job = _this_thread.job
    if job is None or (running_for := time.monotonic() - job.resumed) < _SLICE:
        return
    with _lock:
        job.spent += running_for
        job.may_run.clear()
        _wake_the_next()
    _wait(job)
