"""Starts the worker processes."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import Executor, ProcessPoolExecutor


def start(count: int) -> Executor:
    spawn = multiprocessing.get_context("spawn")  # a fork would copy the bot's threads' locks and its sockets
    return ProcessPoolExecutor(count, mp_context=spawn, initializer=_set_up_a_worker)


def _set_up_a_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the whole group, and the bot stops its workers
    threading.Thread(target=_end_with_the_bot, daemon=True).start()


def _end_with_the_bot() -> None:
    """A bot that is killed cannot tell its workers to stop."""
    bot = multiprocessing.parent_process()
    assert bot is not None
    bot.join()
    os._exit(0)
