"""The real discord.py client, driven offline by simcord."""

import discord
import pytest

from bot.discord_app.client import Bot
from bot.engine.game import Game
from tests.table import Loaded


def text(result):
    message = result.followups[-1] if result.followups else result.response
    return "\n".join([message.content, *(embed.description for embed in message.embeds)])


class Server:
    def __init__(self, env, store):
        self.env, self.store = env, store
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("game")
        role = self.guild.create_role("GM", permissions=discord.Permissions(manage_channels=True))
        self.gm = self.guild.add_member(env.create_user("gm"), roles=[role])
        self.amy = self.guild.add_member(env.create_user("amy"))

    text = staticmethod(text)

    async def say(self, user, line, channel=None):
        name, _, rest = line[1:].partition(" ")
        return await user.slash(channel or self.channel, name, **({"text": rest} if rest else {}))

    async def state(self):
        return (await self.store.load(str(self.channel.id))).table

    async def restart(self):
        self.store.drop_caches()
        await self.env.restart_bot(new_bot(self.store))


def new_bot(store):
    return Bot(Game(store, Loaded()))


@pytest.fixture
def simcord_bot(store):
    return new_bot(store)


@pytest.fixture
def server(simcord_env, store):
    return Server(simcord_env, store)


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr("bot.discord_app.boards.PAUSE", 0)
