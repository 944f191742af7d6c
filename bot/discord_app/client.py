"""The discord.py client: slash commands from the declarations, and controls."""

import asyncio
import logging
import sys
from typing import Any

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.discord_app import components
from bot.discord_app.answering import Answer
from bot.discord_app.boards import Boards
from bot.discord_app.places import is_outside, request
from bot.discord_app.posts import UNSENT, Posts
from bot.discord_app.undelivered_changes import Undelivered
from bot.discord_app.workers import Workers
from bot.engine.autocomplete import suggest
from bot.engine.game import Game
from bot.engine.registry import Command, slash_commands

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
)
STOP_SECONDS = 10
_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_SYNC_WAITS = (2, 10, 60, 600)  # seconds after each failure


def _option_help(command: Command) -> dict[str, str]:
    if command.file:
        return {"file": "JSON or CSV"}
    examples = command.examples_for("modern") or command.examples_for("1986")
    _, _, hint = examples[0].partition(" ")
    return {"text": f"For example: {hint}" if hint else "Optional"}


def _is_a_fault(record: logging.LogRecord) -> bool:
    """A filter for the command tree's log. A suggestion that came too late for Discord is no fault of the bot's."""
    return not (record.exc_info and isinstance(record.exc_info[1], UNSENT))


class Bot(discord.AutoShardedClient):
    def __init__(self, game: Game, shard_count: int | None = 1) -> None:
        """With no `shard_count`, it runs as many as Discord asks for."""
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        options: dict[str, Any] = {"shard_count": shard_count, "max_messages": None}
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none(), **options
        )
        self.game = game
        game.replies_may_be_lost = True
        self.boards = Boards(self, game)
        self.posts = Posts(self, game.store)
        self.undelivered = Undelivered(self, game, self.posts)
        self.workers = Workers()
        self.stopping = False
        self._syncing: asyncio.Task[None] | None = None
        self._before_outage: dict[int, dict[int, discord.Guild]] = {}  # by shard, and then by id
        self._outdated: dict[int, discord.Guild] = {}
        self._in_hand: set[asyncio.Task[Any]] = set()
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        logging.getLogger(app_commands.CommandTree.__module__).addFilter(_is_a_fault)
        for command in slash_commands():
            self.tree.add_command(self._slash(command))

    def _slash(self, command: Command) -> app_commands.Command[Any, ..., None]:
        async def required(interaction: discord.Interaction, text: str) -> None:
            await self.answer(interaction, f"/{command.name} {text}")

        async def optional(interaction: discord.Interaction, text: str = "") -> None:
            await self.answer(interaction, f"/{command.name} {text}")

        async def with_file(interaction: discord.Interaction, file: discord.Attachment) -> None:
            await self.answer(interaction, f"/{command.name}", file=file)

        callback: Any
        if command.file:
            callback = with_file
        elif command.text == "required":
            callback = required
        else:
            callback = optional
        described = app_commands.describe(**_option_help(command))(callback)
        slash: app_commands.Command[Any, ..., None] = app_commands.Command(
            name=command.name, description=command.summary, callback=described
        )

        async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
            if interaction.channel_id is None:
                return []
            lines = await suggest(self.game, await request(interaction, f"/{command.name} {typed}"))
            # Discord may send a choice's name in place of its value, so the two are the same.
            return [app_commands.Choice(name=line, value=line) for line in lines]

        if not command.file:
            slash.autocomplete("text")(complete)
        return slash

    async def log_in(self, token: str) -> None:
        """Unlike `login`, it can be tried again."""
        try:
            await self.login(token)
        except UNSENT:
            await self.http.close()
            self.http.connector = discord.utils.MISSING
            raise

    async def setup_hook(self) -> None:
        application = self.application
        assert application is not None  # logging in has fetched it
        invite = discord.utils.oauth_url(application.id, permissions=PERMISSIONS)
        print(f"Invite the bot: {invite}", file=sys.stderr, flush=True)
        # Discord may refuse commands for a kind of install that the host has not turned on.
        if application.user_integration_config is not None:
            self.tree.allowed_installs.user = True
            self.tree.allowed_contexts.private_channel = True
            install = discord.utils.oauth_url(application.id, scopes=["applications.commands"])
            print(f"Add it to your own account: {install}&integration_type=1", file=sys.stderr, flush=True)
        self._syncing = asyncio.create_task(self._sync())  # a 429 can hold it up for hours

    async def _sync(self) -> None:
        """Send Discord the list of commands. Only new ones count toward its daily limit."""
        for wait in _SYNC_WAITS:
            try:
                await self.tree.sync()
                return
            except UNSENT as problem:
                log.warning("Discord did not take the list of commands. Any that it has still work: %s", problem)
            await asyncio.sleep(wait)

    def get_guild(self, guild_id: int, /) -> discord.Guild | None:
        """A server that the bot is in. discord.py's shards keep one that removed the bot during an outage."""
        guild = super().get_guild(guild_id)
        return None if guild is self._outdated.get(guild_id) else guild

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._before_outage[shard_id] = {guild.id: guild for guild in self.guilds if guild.shard_id == shard_id}

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._before_outage.pop(shard_id, None)

    async def on_shard_connect(self, shard_id: int) -> None:
        """A new session has made a new object for each server that the bot is still in."""
        before = self._before_outage.pop(shard_id, {})
        self._outdated |= {number: guild for number, guild in before.items() if self.get_guild(number) is guild}

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """A button or a form carries its own command line, so it works after any restart."""
        data: Any = interaction.data
        if interaction.type in _CONTROLS:
            table, line, answers = components.sent(data)
            await self.answer(interaction, line, table, answers)

    async def answer(
        self,
        interaction: discord.Interaction,
        line: str,
        table: str = "",
        answers: tuple[str, ...] | None = None,
        file: discord.Attachment | None = None,
    ) -> None:
        task = asyncio.current_task()
        if self.stopping or task is None:
            await interaction.response.send_message("The bot is restarting. Try again in a moment.", ephemeral=True)
            return
        self._in_hand.add(task)
        try:
            asked = replace(await request(interaction, line), table=table, answers=answers)
            answer = Answer(self.game, interaction, self.posts, self.undelivered, self.workers, self.boards)
            reply = await answer.give(asked, file)
            if reply is None:
                return
            if reply.envelope.board and not is_outside(interaction):
                # These commands bring back a board that somebody has deleted, which a new one cannot be.
                insist = line.startswith(("/fight", "/party")) and not answer.has_posted_a_board
                self.boards.refresh(reply.table, interaction, by_gm=reply.envelope.to_gm, insist=insist)
            for notice in reply.elsewhere:
                await self.undelivered.post_elsewhere(notice)
                self.boards.refresh(notice.table)
        finally:
            self._in_hand.discard(task)

    async def finish(self) -> None:
        """Answer what is in hand, and take nothing new."""
        self.stopping = True
        if self._syncing:
            self._syncing.cancel()
        if self._in_hand:
            await asyncio.wait(self._in_hand, timeout=STOP_SECONDS)
        await self.workers.close()
        await self.boards.finish(STOP_SECONDS / 2)
