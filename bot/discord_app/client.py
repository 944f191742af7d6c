"""The discord.py client: slash commands from the declarations, buttons, and starting and stopping."""

import asyncio
import logging
import signal
import sqlite3
import time
from contextlib import suppress
from typing import Any

import aiohttp
import discord
from discord import app_commands
from msgspec.structs import replace

from bot.discord_app import components
from bot.discord_app.answering import Answer, request
from bot.discord_app.boards import Boards
from bot.discord_app.posts import Posts
from bot.engine.autocomplete import suggest
from bot.engine.game import Game
from bot.engine.registry import Command, slash_commands
from bot.errors import StartError
from bot.language.tokens import parser
from bot.settings import Settings
from bot.store import erasure
from bot.store.store import Store, open_store

log = logging.getLogger(__name__)

# View Channel, Send Messages (in threads too), Embed Links, Attach Files, Read Message History, Pin Messages.
PERMISSIONS = 2252074691709952
INVITE = "https://discord.com/oauth2/authorize?client_id={}&scope=bot+applications.commands&permissions={}"
STOP_SECONDS = 10
SWEEP_SECONDS = 3600


def _option_help(command: Command) -> dict[str, str]:
    if command.file:
        return {"file": "JSON or CSV"}
    examples = command.examples_for("modern") or command.examples_for("1986")
    _, _, hint = examples[0].partition(" ")
    return {"text": f"For example: {hint}" if hint else "Optional"}


class Bot(discord.Client):
    def __init__(self, game: Game) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none(), max_messages=None
        )
        self.game = game
        self.boards = Boards(self, game)
        self.posts = Posts(self, game.store)
        self.stopping = False
        self._in_hand: set[asyncio.Task[Any]] = set()
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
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
            lines = await suggest(self.game, await request(interaction, f"/{command.name} {typed}"))
            # Discord may send a choice's name in place of its value, so the two are the same.
            return [app_commands.Choice(name=line, value=line) for line in lines]

        if not command.file:
            slash.autocomplete("text")(complete)
        return slash

    async def setup_hook(self) -> None:
        # Overwriting commands with the same ones is free: only new ones count toward Discord's daily limit.
        await self.tree.sync()
        log.info("Invite the bot: %s", INVITE.format(self.application_id, PERMISSIONS))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """A button or a form carries its own command line, so it works after any restart."""
        data: Any = interaction.data
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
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
            reply = await Answer(self.game, interaction, self.posts).give(asked, file)
            if reply is None:
                return
            if reply.board:
                self.boards.refresh(reply.table, interaction, by_gm=reply.to_gm)
            for key in reply.other_boards:
                self.boards.refresh(key)
        finally:
            self._in_hand.discard(task)

    async def finish(self) -> None:
        """Answer what is in hand, and take nothing new."""
        self.stopping = True
        if self._in_hand:
            await asyncio.wait(self._in_hand, timeout=STOP_SECONDS)
        await self.boards.finish(STOP_SECONDS / 2)


async def serve(settings: Settings) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows has only Ctrl+C, which cancels this task
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with (
        open_store(settings.database, "discord") as store,
        Bot(Game(store, rate_limit=settings.rate_limit)) as bot,
    ):
        parser()  # now, and not during the first command
        running = asyncio.create_task(_connect(bot, settings))
        stopped = asyncio.create_task(stop.wait())
        sweeping = asyncio.create_task(_sweep(bot, store))
        try:
            await asyncio.wait((running, stopped), return_when=asyncio.FIRST_COMPLETED)
        finally:
            await bot.finish()
            sweeping.cancel()
            stopped.cancel()
            running.cancel()
        with suppress(asyncio.CancelledError):
            await running


async def _sweep(bot: Bot, store: Store) -> None:
    """Comparing with the list of servers also catches those that removed the bot while it was down."""
    while True:
        await bot.wait_until_ready()
        try:
            await erasure.sweep(store, {str(guild.id) for guild in bot.guilds}, int(time.time()))
        except sqlite3.Error as error:
            log.warning("The hourly tidying failed: %s", error)
        await asyncio.sleep(SWEEP_SECONDS)


async def _connect(bot: Bot, settings: Settings) -> None:
    try:
        await bot.login(settings.token)
    except discord.LoginFailure:
        raise StartError(
            "Discord refused DISCORD_TOKEN. Reset it on the application's Bot page, and set it again."
        ) from None
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        why = str(error).splitlines()[0] if str(error) else "timed out"
        raise StartError(f"Cannot reach Discord: {why}") from None
    log.info("The database is %s", settings.database.absolute())
    await bot.connect()
