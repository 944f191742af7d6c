"""The real client against a gateway that misbehaves."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from aiohttp.test_utils import TestServer as Loopback

from bot.discord_app import serving
from bot.discord_app.client import Bot
from bot.engine.game import Game
from bot.errors import StartError
from tests.discord_app.gateway import IDENTIFY, RESUME, Gateway, slash


@pytest.fixture
async def gateway(monkeypatch):
    gateway = Gateway()
    async with Loopback(gateway.app) as server:
        gateway.url = f"ws://127.0.0.1:{server.port}/"
        monkeypatch.setattr("discord.http.Route.BASE", f"http://127.0.0.1:{server.port}")
        monkeypatch.setattr("discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY", server.make_url("/"))
        monkeypatch.setattr("discord.backoff.ExponentialBackoff.delay", lambda _: 0)
        monkeypatch.setattr(serving, "RETRIES", (0, 0))
        yield gateway


@asynccontextmanager
async def running(store):
    async with asyncio.timeout(60), Bot(Game(store), shard_count=None) as bot:
        task = asyncio.create_task(serving.connect(bot, "token"))
        yield task
        await bot.finish()
        task.cancel()


async def test_a_dropped_gateway_is_resumed_and_what_it_repeats_counts_once(gateway, store):
    async with running(store):
        assert await gateway.greetings.get() == IDENTIFY
        for interaction in (slash("char", "new Amy"), wound := slash("wound", "Amy +1")):
            interaction["id"] = str(int(interaction["id"]) + gateway.sequence)
            await gateway.dispatch("INTERACTION_CREATE", interaction)
            await gateway.answers.get()
        await gateway.socket.close(code=4000)
        assert await gateway.greetings.get() == RESUME
        await gateway.dispatch("INTERACTION_CREATE", wound)
        await gateway.dispatch("INTERACTION_CREATE", slash("roll", "1d1"))
        assert "1d1" in str(await gateway.answers.get())
    assert (await store.load("3")).table.combatants["Amy"].wound == 1


@pytest.mark.parametrize("path", ["/", "/users/@me", "/gateway/bot", "/applications/1/commands"])
async def test_the_bot_starts_through_a_brief_outage(gateway, store, capsys, path):
    gateway.outages[path] = 1
    async with running(store):
        assert await gateway.greetings.get() == IDENTIFY
    assert gateway.outages == {path: 0}
    assert "Invite the bot" in capsys.readouterr().err


async def test_a_token_that_is_reset_while_running_is_one_clear_line(gateway, store):
    async with running(store) as task:
        await gateway.greetings.get()
        await gateway.socket.close(code=4004)
        with pytest.raises(StartError, match="refused DISCORD_TOKEN"):
            await task


async def test_the_bot_stops_in_the_middle_of_a_reconnect(gateway, store):
    stop = asyncio.Event()
    async with asyncio.timeout(60):
        serving_task = asyncio.create_task(serving.run(Bot(Game(store), shard_count=None), "token", stop))
        await gateway.greetings.get()
        gateway.answering.clear()
        await gateway.socket.close(code=4000)
        await gateway.kept_waiting.wait()
        stop.set()
        await serving_task
    gateway.answering.set()
    assert not [task for task in asyncio.all_tasks() if task.get_coro().__name__ == "connect"]


async def test_a_server_that_removed_the_bot_during_an_outage_is_noticed(gateway, store):
    gateway.servers = ["10", "11"]
    async with asyncio.timeout(60), Bot(Game(store), shard_count=None) as bot:
        task = asyncio.create_task(serving.connect(bot, "token"))
        await bot.wait_for("shard_connect")
        gateway.servers = ["10"]
        await gateway.socket.send_json({"op": 9, "d": False})  # the session is invalid
        await bot.wait_for("shard_connect")
        await asyncio.sleep(0)
        assert (bool(bot.get_guild(10)), bool(bot.get_guild(11))) == (True, False)
        await bot.finish()
        task.cancel()
