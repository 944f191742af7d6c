"""Plays trials, such as simulated fights, in other processes, so that they use every core and hold no table up."""

import asyncio
import logging
import os
import time
from concurrent.futures import BrokenExecutor, Executor
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from bot.errors import NotAllowed
from bot.replies.reply import Reply, Trials

log = logging.getLogger(__name__)

MOST_WORKERS = 8
MOST_JOBS = 8  # at once, and one for each user
IDLE_SECONDS = 120  # after which the processes end

# What a host that cannot start processes raises, and what a pool does once one of its processes is killed.
_NO_PROCESSES = (OSError, NotImplementedError, BrokenExecutor)


class WorkersFailed(Exception):
    """The processes could not be started, or one of them has died."""


def _cores() -> int:
    """Those that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@dataclass(eq=False)
class _Job:
    """One user's trials. Their results count in the order of their numbers, whichever comes in first."""

    trials: Trials[Any]
    deadline: float
    over: asyncio.Event = field(default_factory=asyncio.Event)
    results: list[Any] = field(default_factory=list)
    early: dict[int, Any] = field(default_factory=dict)  # results that wait for one with a lower number
    failure: BaseException | None = None
    started: int = 0
    running: int = 0
    spent: float = 0  # seconds of the workers' time

    def add(self, number: int, result: object) -> None:
        self.early[number] = result
        while not self.over.is_set() and len(self.results) in self.early:
            following = self.early.pop(len(self.results))
            if following is not None:
                self.results.append(following)
            if following is None or self.trials.is_enough(self.results):
                self.over.set()

    def fail(self, failure: BaseException) -> None:
        if not self.over.is_set():
            self.failure = failure
            self.over.set()


class Workers:
    """The processes, which start when there is work. Each that falls free goes to the job that has had the least."""

    def __init__(self, idle_seconds: float = IDLE_SECONDS) -> None:
        self._size = min(_cores(), MOST_WORKERS)
        self._idle_seconds = idle_seconds
        self._pool: Executor | None = None
        self._jobs: dict[str, _Job] = {}  # by user
        self._busy = 0
        self._idle_timer: asyncio.TimerHandle | None = None

    async def run(self, user: str, trials: Trials[Any]) -> Reply:
        """Play trials until there are enough or their time is up, and return their report."""
        if user in self._jobs:
            raise NotAllowed("I am still playing out your last fight. Try this again when that is done.")
        if len(self._jobs) >= MOST_JOBS:
            raise NotAllowed(f"I am playing out {MOST_JOBS} other fights. Try again in a few seconds.")
        if self._idle_timer:
            self._idle_timer.cancel()
        loop = asyncio.get_running_loop()
        job = self._jobs[user] = _Job(trials, deadline=time.monotonic() + trials.seconds)
        timer = loop.call_later(trials.seconds, job.over.set)
        try:
            self._hand_out()
            await job.over.wait()
        finally:
            timer.cancel()
            del self._jobs[user]
            if not self._jobs:
                self._idle_timer = loop.call_later(self._idle_seconds, self._dismiss)
        if job.failure:
            raise job.failure
        return trials.report(job.results)

    async def close(self) -> None:
        """Cut every job short, and wait for the processes to end."""
        for job in self._jobs.values():
            job.over.set()
        pool, self._pool = self._pool, None
        if pool:
            await asyncio.to_thread(pool.shutdown, cancel_futures=True)

    def _dismiss(self) -> None:
        """Let the processes end. The next job starts new ones."""
        pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(wait=False)

    def _hand_out(self) -> None:
        """Give each free worker one trial. None is queued, so a new job waits for one trial at most."""
        while self._busy < self._size and (jobs := [job for job in self._jobs.values() if not job.over.is_set()]):
            try:
                self._start_a_trial(min(jobs, key=lambda job: (job.running, job.spent)))
            except _NO_PROCESSES as problem:
                self._give_up(problem)

    def _start_a_trial(self, job: _Job) -> None:
        if self._pool is None:
            from bot.discord_app import processes  # late, as Pillow is, since it costs memory that few hosts use

            self._pool = processes.start(self._size)
        trial = asyncio.wrap_future(self._pool.submit(job.trials.play, job.started, job.deadline))
        trial.add_done_callback(partial(self._take_result, job, job.started, time.monotonic(), self._pool))
        job.started += 1
        job.running += 1
        self._busy += 1

    def _take_result(self, job: _Job, number: int, since: float, pool: Executor, trial: asyncio.Future[Any]) -> None:
        self._busy -= 1
        job.running -= 1
        job.spent += time.monotonic() - since
        if trial.cancelled():
            job.over.set()
        elif (problem := trial.exception()) is None:
            job.add(number, trial.result())
        elif not isinstance(problem, BrokenExecutor):
            job.fail(problem)
        elif pool is self._pool:
            self._give_up(problem)
        self._hand_out()

    def _give_up(self, problem: BaseException) -> None:
        log.warning("The worker processes failed: %r", problem)
        self._dismiss()
        for job in self._jobs.values():
            job.fail(WorkersFailed())
