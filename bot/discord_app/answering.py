"""One interaction, from its line to its answer."""

import asyncio
import logging
from contextlib import suppress

import discord

from bot.discord_app import messages
from bot.engine.game import APOLOGY, Game, error
from bot.engine.request import Place, Request
from bot.formats.table_export import MAX_FILE
from bot.replies.reply import Reply

log = logging.getLogger(__name__)

PATIENCE = 2.0  # seconds until the bot says "thinking", of the three that Discord allows
_ALREADY_ANSWERED = 40060


async def _parent(interaction: discord.Interaction) -> str:
    """A thread's channel. A forum post has none, since it is a table of its own."""
    thread = interaction.channel
    if not isinstance(thread, discord.Thread):
        return ""
    parent: object = thread.parent
    if parent is None:  # the server's channels have not arrived yet
        with suppress(discord.HTTPException):
            parent = await interaction.client.fetch_channel(thread.parent_id)
    return "" if isinstance(parent, discord.ForumChannel) else str(thread.parent_id)


async def request(interaction: discord.Interaction, line: str, table: str = "", upload: bytes | None = None) -> Request:
    place = Place(
        channel=str(interaction.channel_id), parent=await _parent(interaction), guild=str(interaction.guild_id or "")
    )
    return Request(
        line=line,
        user=str(interaction.user.id),
        place=place,
        id=str(interaction.id),
        name=interaction.user.display_name,
        manager=interaction.permissions.manage_channels,
        table=table,
        upload=upload,
    )


class Answer:
    def __init__(self, game: Game, interaction: discord.Interaction) -> None:
        self.game = game
        self.interaction = interaction
        self.deferral: asyncio.Task[object] | None = None
        self.deferred_privately = True

    def defer(self, private: bool = True) -> None:
        if self.deferral is None:
            self.deferred_privately = private
            self.deferral = asyncio.create_task(self.interaction.response.defer(ephemeral=private, thinking=True))

    async def give(self, line: str, table: str = "", file: discord.Attachment | None = None) -> Reply | None:
        """Play the line and send its reply. A reply that cannot be sent takes nothing back."""
        timer = asyncio.get_running_loop().call_later(PATIENCE, self.defer)
        try:
            reply = await self._play(line, table, file)
        finally:
            timer.cancel()
        try:
            if reply:
                await self._send(await self._finished(reply))
        except (discord.HTTPException, OSError) as problem:
            if getattr(problem, "code", 0) != _ALREADY_ANSWERED:
                log.warning("A reply did not reach Discord. Its command stands, and is in /log: %s", problem)
        return reply

    async def _play(self, line: str, table: str, file: discord.Attachment | None) -> Reply | None:
        upload = None
        if file:
            if file.size > MAX_FILE:
                return error(f"A file can be at most {MAX_FILE // 10**6} MB.")
            self.defer()
            try:
                upload = await file.read()
            except (discord.HTTPException, OSError):
                return error("Discord did not hand over that file. Try again.")
        return await self.game.handle(await request(self.interaction, line, table, upload))

    async def _finished(self, reply: Reply) -> Reply:
        if reply.later is None:
            return reply
        self.defer(reply.private)
        try:
            finished = await asyncio.to_thread(reply.later)
        except Exception:
            log.exception("Slow work failed")
            return error(APOLOGY)
        finished.table = reply.table
        return finished

    async def _send(self, reply: Reply) -> None:
        interaction = self.interaction
        if self.deferral is None:
            if reply.form:
                await interaction.response.send_modal(messages.modal(reply.form, reply.table))
            else:
                await interaction.response.send_message(**messages.message(reply), ephemeral=reply.private)
            return
        await self.deferral
        if self.deferred_privately != reply.private:
            # Deferring fixed who sees the first answer, so the real one has to be a second.
            await interaction.followup.send("That took a moment.")
        await interaction.followup.send(**messages.message(reply), ephemeral=reply.private)
