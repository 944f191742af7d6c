"""Tells a table of a change whose reply did not arrive, or else takes the change back."""

import logging
import sqlite3

import discord
from msgspec.structs import replace

from bot.discord_app import messages
from bot.discord_app.posts import UNSENT, Post, Posts
from bot.engine import undelivered
from bot.engine.game import Game
from bot.engine.request import Request
from bot.replies.reply import Reply

log = logging.getLogger(__name__)

_MOST_AT_ONCE = 2  # of an interaction's five follow-ups


class Undelivered:
    """What the channels have yet to be told."""

    def __init__(self, client: discord.Client, game: Game, posts: Posts) -> None:
        self.client = client
        self.game = game
        self.posts = posts
        self._owed: dict[str, list[tuple[str, int]]] = {}  # by channel: the tables and numbers of the entries

    def _owe(self, channel: str, key: str, number: int) -> None:
        self._owed.setdefault(channel, []).append((key, number))

    def is_owed(self, channel: str) -> bool:
        return channel in self._owed

    async def recover(self, interaction: discord.Interaction, reply: Reply) -> None:
        """Post a reply in the channel as an ordinary message, or else take its change back."""
        key, number = reply.table, reply.envelope.number
        found = await undelivered.notice_of(self.game, key, number)
        if found is None:
            return
        channel, notice = found
        if reply.revises and not reply.private and await self.posts.revise(reply):
            await self._post_the_rest(channel, reply)
            return
        if not reply.private:
            notice = replace(reply, text=f"{reply.text}\n{undelivered.LATE}").addressed(lasting=True)
        notice = replace(notice, then=reply.then).addressed(number=number, needs_receipt=reply.envelope.needs_receipt)
        if _may_post(interaction) and await self._post_whole(channel, notice):
            return
        if await undelivered.take_back(self.game, key, number):
            log.warning("A command could not be answered in any way, so it was taken back.")
        self._owe(channel, key, number)

    async def post_instead(self, interaction: discord.Interaction, reply: Reply) -> None:
        """Post in the channel a public message that failed to follow a reply, such as the next turn's card."""
        if _may_post(interaction):
            await self._post(str(interaction.channel_id), reply)

    async def after_a_restart(self, owed_at_start: list[tuple[str, int]]) -> None:
        """Tell of the changes that were saved just before the bot stopped, and never answered."""
        for key, number in owed_at_start:
            found = await undelivered.notice_of(self.game, key, number)
            if found and self.client.get_channel(int(found[0])) and await self._post(*found):
                await self.game.store.delivered(key, number)
            elif found:
                self._owe(found[0], key, number)

    async def post_elsewhere(self, notice: Reply) -> None:
        """Tell a table of a command that was sent at another. Where the bot cannot post, its next answer does."""
        channel = notice.envelope.channel
        if not (self.client.get_channel(int(channel)) and await self._post_whole(channel, notice)):
            self._owe(channel, notice.table, notice.envelope.number)

    async def is_a_repeat(self, request: Request) -> bool:
        """Whether a line only repeats a command that stands, though its sender got no answer."""
        owed = self._owed.get(request.place.channel, [])
        entries = [await self.game.store.entry(key, number) for key, number in list(owed)]
        return any(undelivered.repeats(request, entry) for entry in entries if entry)

    async def catch_up(self, interaction: discord.Interaction) -> None:
        """Send what its channel is owed through an interaction that has been acknowledged."""
        channel = str(interaction.channel_id)
        for place, (key, number) in enumerate(self._owed.pop(channel, [])):
            try:
                if place >= _MOST_AT_ONCE:
                    self._owe(channel, key, number)
                elif found := await undelivered.notice_of(self.game, key, number):
                    await interaction.followup.send(**messages.message(found[1]))
                    await self.game.store.delivered(key, number)
            except (*UNSENT, sqlite3.Error):
                self._owe(channel, key, number)

    async def _post_whole(self, channel: str, reply: Reply) -> bool:
        """Post a reply, and then the public messages and the revisions that follow it."""
        if not await self._post(channel, reply):
            return False
        await self._post_the_rest(channel, reply)
        return True

    async def _post_the_rest(self, channel: str, reply: Reply) -> None:
        for part in reply.then:
            if part.revises:
                await self.posts.revise(part)
            elif not part.private:
                await self._post(channel, part)
        await self.posts.arrived(reply)

    async def _post(self, channel: str, reply: Reply) -> bool:
        try:
            sent = await self.client.get_partial_messageable(int(channel)).send(**messages.message(reply))
        except UNSENT as problem:
            log.warning("A late reply did not reach its channel either: %s", problem)
            return False
        self.posts.add(reply, Post(int(channel), sent.id))
        return True


def _may_post(interaction: discord.Interaction) -> bool:
    """Without asking Discord, which bans a bot that it refuses too often."""
    if interaction.guild_id is None:
        return interaction.context.dm_channel or interaction.is_guild_integration()
    allowed = interaction.app_permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    may_send = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    return may_send and allowed.view_channel and interaction.client.get_guild(interaction.guild_id) is not None
