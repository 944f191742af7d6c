"""Tells a table of a change whose reply did not arrive, or else takes the change back."""

import logging
import sqlite3
from dataclasses import replace

import discord

from bot.discord_app import messages
from bot.discord_app.posts import UNSENT, Post, Posts
from bot.engine import undelivered
from bot.engine.game import Game
from bot.replies.reply import Reply

log = logging.getLogger(__name__)

_MOST_AT_ONCE = 3  # of an interaction's five follow-ups


class Undelivered:
    def __init__(self, client: discord.Client, game: Game, posts: Posts) -> None:
        self.client = client
        self.game = game
        self.posts = posts
        self._owed: dict[str, list[int]] = {}  # by table, what waits for its next interaction

    async def recover(self, interaction: discord.Interaction, reply: Reply) -> None:
        """The reply goes to the channel as an ordinary message."""
        key = reply.table
        found = await undelivered.notice_of(self.game, key, reply.envelope.number)
        if found is None:
            return
        channel, notice = found
        if not reply.private:
            notice = replace(reply, text=f"{reply.text}\n{undelivered.LATE}").addressed(lasting=True)
        if _may_post(interaction) and await self._post(channel, notice):
            await self.posts.arrived(
                notice.addressed(number=reply.envelope.number, needs_receipt=reply.envelope.needs_receipt)
            )
            return
        if await undelivered.take_back(self.game, key, reply.envelope.number):
            log.warning("A command could not be answered in any way, so it was taken back.")
        self._owed.setdefault(key, []).append(reply.envelope.number)

    async def after_a_restart(self, owed_at_start: list[tuple[str, int]]) -> None:
        """The bot may have stopped between a commit and its reply."""
        for key, number in owed_at_start:
            found = await undelivered.notice_of(self.game, key, number)
            if found and self.client.get_channel(int(found[0])) and await self._post(*found):
                await self.game.store.delivered(key, number)
            else:
                self._owed.setdefault(key, []).append(number)

    async def post_elsewhere(self, notice: Reply) -> None:
        """Tell a table of a command that was sent at another. Where the bot cannot post, its next answer does."""
        channel = notice.envelope.channel
        if not (self.client.get_channel(int(channel)) and await self._post(channel, notice)):
            self._owed.setdefault(notice.table, []).append(notice.envelope.number)
            return
        await self.posts.arrived(notice)
        for part in notice.then:
            if part.revises and (post := await self.posts.find(part)):
                await self.posts.edit(post, part.envelope.number, messages.revision(part))

    async def catch_up(self, interaction: discord.Interaction, key: str) -> None:
        """An interaction that has been answered can carry what is still owed to its table."""
        owed = self._owed.pop(key, [])
        for place, number in enumerate(owed):
            found = await undelivered.notice_of(self.game, key, number)
            try:
                if found and place < _MOST_AT_ONCE and found[0] == str(interaction.channel_id):
                    await interaction.followup.send(**messages.message(found[1]))
                    await self.game.store.delivered(key, number)
                elif found:
                    self._owed.setdefault(key, []).append(number)
            except (*UNSENT, sqlite3.Error):
                self._owed.setdefault(key, []).append(number)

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
