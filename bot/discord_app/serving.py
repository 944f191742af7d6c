"""Starts the bot, keeps it tidy, and stops it."""

import asyncio
import gc
import logging
import signal
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.discord_app.client import Bot
from bot.discord_app.posts import UNSENT
from bot.engine import slow_jobs
from bot.engine.game import Game
from bot.errors import StartError
from bot.settings import Settings
from bot.store import erasure
from bot.store.store import Store, open_store

log = logging.getLogger(__name__)

SWEEP_SECONDS = 3600
CLOSE_SECONDS = 2
RETRIES = (1, 2, 4, 8, 15, 30)  # seconds to wait after each failure to reach Discord

_BAD_TOKEN = 4004
_REFUSED = "Discord refused DISCORD_TOKEN. Reset it on the application's Bot page, and set it again."


async def serve(settings: Settings) -> None:
    slow_jobs.make_room()
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows has only Ctrl+C, which cancels this task
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with open_store(settings.database, "discord") as store:
        bot = Bot(Game(store, rate_limit=settings.rate_limit), shard_count=None)
        log.info("The database is %s", settings.database.absolute())
        gc.collect()
        gc.freeze()  # what is loaded by now stays, so no later collection need walk it
        await run(bot, settings.token, stop)


async def run(bot: Bot, token: str, stop: asyncio.Event) -> None:
    """Serve until `stop` is set, or until Discord refuses the bot."""
    undelivered = await bot.game.store.undelivered()
    running = asyncio.create_task(connect(bot, token))
    upkeep = asyncio.create_task(_keep_up(bot, bot.game.store, undelivered))
    stopped = asyncio.create_task(stop.wait())
    try:
        await asyncio.wait((running, stopped), return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            running.result()
    finally:
        await bot.finish()
        # A shard that is reconnecting swallows a cancellation, and carries on unless its client is closed.
        closing = asyncio.create_task(bot.close())
        await asyncio.wait([closing], timeout=CLOSE_SECONDS)
        for task in (upkeep, stopped, running, closing):
            task.cancel()
        await asyncio.wait([running], timeout=CLOSE_SECONDS)


async def _keep_up(bot: Bot, store: Store, undelivered: list[tuple[str, int]]) -> None:
    """Comparing with the list of servers also catches those that removed the bot while it was down."""
    await bot.wait_until_ready()
    await bot.undelivered.after_a_restart(undelivered)
    while True:
        await bot.wait_until_ready()
        present = {str(guild.id) for guild in bot.guilds if bot.get_guild(guild.id)}
        try:
            await erasure.sweep(store, present, int(time.time()))
        except sqlite3.Error as error:
            log.warning("The hourly tidying failed: %s", error)
        await asyncio.sleep(SWEEP_SECONDS)


async def connect(bot: Bot, token: str) -> None:
    try:
        await _patiently(bot.log_in, token)
        await _patiently(bot.connect)
    except discord.LoginFailure:
        raise StartError(_REFUSED) from None
    except discord.ConnectionClosed as closed:
        why = _REFUSED if closed.code == _BAD_TOKEN else f"Discord closed the connection with code {closed.code}."
        raise StartError(why) from None


async def _patiently(attempt: Callable[..., Awaitable[None]], *arguments: str) -> None:
    for wait in (*RETRIES, None):
        try:
            await attempt(*arguments)
            return
        except (*UNSENT, discord.GatewayNotFound) as error:
            why = str(error).splitlines()[0] if str(error) else "timed out"
            if wait is None:
                raise StartError(f"Cannot reach Discord: {why}") from None
            log.warning("Cannot reach Discord yet (%s). Trying again in %d s.", why, wait)
            await asyncio.sleep(wait)
