"""One interaction, from its line to its answer."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

import discord
from msgspec.structs import replace

from bot.discord_app.boards import Boards
from bot.discord_app.delivery import Delivery
from bot.discord_app.posts import UNSENT, Posts
from bot.discord_app.undelivered_changes import Undelivered
from bot.discord_app.workers import Workers, WorkersFailed
from bot.engine.failures import error
from bot.engine.game import APOLOGY, Game
from bot.engine.request import Request
from bot.errors import UserError
from bot.formats.table_export import MAX_FILE
from bot.replies.reply import Reply

log = logging.getLogger(__name__)

PATIENCE = 2.0  # seconds until the bot says "thinking", of the three that Discord allows
_EARLIER_FIRST = "An earlier answer did not get through, so that comes first."
_SENT_ALREADY = "That had gone through already, so I have not done it again."


class Answer:
    def __init__(
        self,
        game: Game,
        interaction: discord.Interaction,
        posts: Posts,
        undelivered: Undelivered,
        workers: Workers,
        boards: Boards,
    ) -> None:
        self.workers = workers
        self.boards = boards
        self.has_posted_a_board = False
        self.undelivered = undelivered
        self.game = game
        self.interaction = interaction
        self.delivery = Delivery(
            interaction,
            posts,
            game.slow_jobs,
            post_instead=partial(undelivered.post_instead, interaction),
            before_a_card=self._post_a_new_board,
        )

    async def _post_a_new_board(self, reply: Reply) -> None:
        self.has_posted_a_board = await self.boards.post_first(self.interaction, reply)

    async def give(self, asked: Request, file: discord.Attachment | None = None) -> Reply | None:
        """Play the line and send its reply."""
        if not await self._catch_up(asked):
            return None
        timer = asyncio.get_running_loop().call_later(PATIENCE, self.delivery.defer)
        try:
            reply = await self._play(asked, file)
        finally:
            timer.cancel()
        if reply is None:
            return None
        with self.delivery.posts.sending(reply):
            try:
                await self.delivery.give(await self._finished(reply))
            except UNSENT as problem:
                log.warning("A reply did not reach Discord: %r", problem)
                if reply.envelope.matters:
                    await self.undelivered.recover(self.interaction, reply)
        return reply

    async def _catch_up(self, asked: Request) -> bool:
        """Deliver what the channel is still owed, and say whether the line may then run."""
        if not self.undelivered.is_owed(asked.place.channel):
            return True
        is_a_repeat = await self.undelivered.is_a_repeat(asked)
        try:
            await self.delivery.make_way(_SENT_ALREADY if is_a_repeat else _EARLIER_FIRST)
        except UNSENT as problem:
            log.warning("A line was not run, since it could not be answered: %r", problem)
            return False
        await self.undelivered.catch_up(self.interaction)
        return not is_a_repeat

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
        user = str(self.interaction.user.id)
        try:
            if reply.trials:
                with suppress(WorkersFailed):  # a thread can do the same, more slowly
                    return await self.workers.run(user, reply.trials)
            return await self.game.slow_jobs.run(user, reply.later)
        except UserError as refusal:
            return error(str(refusal))
        except Exception:
            log.exception("Slow work failed")
            return error(APOLOGY)
