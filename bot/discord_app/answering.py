"""One interaction, from its line to its answer."""

import asyncio
import dataclasses
import logging
from contextlib import suppress

import discord
from msgspec.structs import replace

from bot.discord_app.delivery import Delivery
from bot.discord_app.posts import UNSENT, Posts
from bot.discord_app.undelivered_changes import Undelivered
from bot.engine.failures import error
from bot.engine.game import APOLOGY, Game
from bot.engine.request import Place, Request
from bot.errors import UserError
from bot.formats.table_export import MAX_FILE
from bot.replies.reply import Reply

log = logging.getLogger(__name__)

PATIENCE = 2.0  # seconds until the bot says "thinking", of the three that Discord allows
_ALREADY_ANSWERED = 40060


def is_outside(interaction: discord.Interaction) -> bool:
    """Where the bot is no member, only the interaction's token works, and any other call counts toward a ban."""
    if interaction.guild_id is None:
        return interaction.context.private_channel
    if interaction.is_user_integration() and not interaction.is_guild_integration():
        return interaction.client.get_guild(interaction.guild_id) is None
    return interaction.client.is_ready() and interaction.client.get_guild(interaction.guild_id) is None


async def _parent(interaction: discord.Interaction) -> str:
    """A thread's channel. A forum post has none, since it is a table of its own."""
    thread = interaction.channel
    if not isinstance(thread, discord.Thread):
        return ""
    parent: object = thread.parent
    if parent is None and not is_outside(interaction):  # the server's channels have not arrived yet
        with suppress(discord.HTTPException):
            parent = await interaction.client.fetch_channel(thread.parent_id)
    return "" if isinstance(parent, discord.ForumChannel) else str(thread.parent_id)


def _channels(guild: discord.Guild) -> dict[str, str]:
    return {str(channel.id): channel.name for channel in (*guild.threads, *guild.channels)}


async def request(interaction: discord.Interaction, line: str) -> Request:
    place = Place(
        channel=str(interaction.channel_id),
        parent=await _parent(interaction),
        guild=str(interaction.guild_id or ""),
        outside=is_outside(interaction),
    )
    tapped = interaction.message
    return Request(
        line=line,
        user=str(interaction.user.id),
        place=place,
        id=str(interaction.id),
        name=interaction.user.display_name,
        manager=interaction.permissions.manage_channels,
        made_at=(tapped.edited_at or tapped.created_at).timestamp() if tapped else 0,
        channels=_channels(interaction.guild) if interaction.guild and "#" in line else {},
    )


class Answer:
    def __init__(self, game: Game, interaction: discord.Interaction, posts: Posts, undelivered: Undelivered) -> None:
        self.undelivered = undelivered
        self.game = game
        self.interaction = interaction
        self.delivery = Delivery(interaction, posts, game.slow_jobs)

    async def give(self, asked: Request, file: discord.Attachment | None = None) -> Reply | None:
        """Play the line and send its reply."""
        timer = asyncio.get_running_loop().call_later(PATIENCE, self.delivery.defer)
        try:
            reply = await self._play(asked, file)
        finally:
            timer.cancel()
        if reply is None:
            return None
        try:
            await self.delivery.give(await self._finished(reply))
        except UNSENT as problem:
            if getattr(problem, "code", 0) == _ALREADY_ANSWERED:  # a retry, of a call that did get through
                await self.delivery.posts.arrived(reply)
                return reply
            log.warning("A reply did not reach Discord: %r", problem)
            if reply.envelope.matters:
                await self.undelivered.recover(self.interaction, reply)
        else:
            await self.undelivered.catch_up(self.interaction, reply.table)
        return reply

    async def _play(self, asked: Request, file: discord.Attachment | None) -> Reply | None:
        if self.interaction.channel_id is None:
            return error("Discord did not say which channel this is, so I cannot find its table. Try again.")
        if file:
            if file.size > MAX_FILE:
                return error(f"A file can be at most {MAX_FILE // 10**6} MB.")
            self.delivery.defer(private=True)
            try:
                asked = replace(asked, upload=await file.read())
            except UNSENT:
                return error("Discord did not hand over that file. Try again.")
        return await self.game.handle(asked)

    async def _finished(self, reply: Reply) -> Reply:
        if reply.later is None:
            return reply
        self.delivery.defer(private=reply.private or reply.envelope.line_is_secret)
        try:
            finished = await self.game.slow_jobs.run(str(self.interaction.user.id), reply.table, reply.later)
        except UserError as refusal:
            return error(str(refusal))
        except Exception:
            log.exception("Slow work failed")
            return error(APOLOGY)
        return dataclasses.replace(finished, names=reply.names).addressed(
            table=reply.table, line_is_secret=reply.envelope.line_is_secret and not finished.private
        )
