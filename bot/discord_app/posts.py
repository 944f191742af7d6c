"""Where each of the bot's messages is, so that it can be revised."""

import asyncio
import logging
import sqlite3
import time
from dataclasses import dataclass, field
from typing import Any

import aiohttp
import discord
from cachetools import LRUCache

from bot.replies.reply import Reply
from bot.store.store import Store

log = logging.getLogger(__name__)

# What a call to Discord can raise.
UNSENT = (discord.HTTPException, aiohttp.ClientError, OSError)

_TOKEN_SECONDS = 14 * 60  # of the 15 minutes that Discord allows
_REMEMBERED = 300  # the store knows of any older one that matters


@dataclass(slots=True)
class Post:
    channel: int
    message: int
    private: bool = False
    token: discord.Webhook | None = None  # of the latest interaction that could edit it
    expires: float = 0
    number: int = 0  # of the entry that it was last revised for
    edits: asyncio.Lock = field(default_factory=asyncio.Lock)


class Posts:
    def __init__(self, client: discord.Client, store: Store) -> None:
        self.client = client
        self.store = store
        self._known: LRUCache[tuple[str, int], Post] = LRUCache(_REMEMBERED)
        self._warned: LRUCache[tuple[int | None, int], bool] = LRUCache(_REMEMBERED)

    def is_news(self, interaction: discord.Interaction) -> bool:
        """Whether its user has yet to hear that replies are forced private in its channel. From now on they have."""
        where = (interaction.channel_id, interaction.user.id)
        has_heard = where in self._warned
        self._warned[where] = True
        return not has_heard

    async def find(self, reply: Reply) -> Post | None:
        key = (reply.table, reply.post)
        if key not in self._known and (saved := await self.store.message_of(*key)):
            channel, message = saved
            self._known.setdefault(key, Post(int(channel), int(message)))
        return self._known.get(key)

    def add(self, reply: Reply, post: Post) -> None:
        if reply.post:
            self._known[reply.table, reply.post] = post

    async def arrived(self, reply: Reply) -> None:
        post = self._known.get((reply.table, reply.post)) if reply.envelope.lasting else None
        if not (post or reply.envelope.needs_receipt):
            return
        try:
            await self.store.delivered(
                reply.table, reply.envelope.number, (reply.post, str(post.channel), str(post.message)) if post else None
            )
        except sqlite3.Error as error:
            log.warning("A reply's arrival was not saved: %s", error)

    @staticmethod
    def renew(post: Post, interaction: discord.Interaction) -> Post:
        post.token = interaction.followup
        post.expires = time.monotonic() + _TOKEN_SECONDS
        return post

    async def edit(self, post: Post, number: int, arguments: dict[str, Any]) -> bool:
        """Says whether the message is now at least that new. A token needs no permission, so it goes first."""
        async with post.edits:
            if number < post.number:
                return True
            post.number = number
            channel = self.client.get_channel(post.channel)
            try:
                if post.token and time.monotonic() < post.expires:
                    await post.token.edit_message(post.message, **arguments)
                elif not post.private and _may_edit_in(channel, attaching=bool(arguments.get("attachments"))):
                    await (
                        self.client.get_partial_messageable(post.channel)
                        .get_partial_message(post.message)
                        .edit(**arguments)
                    )
                else:
                    return False
            except UNSENT as problem:
                log.info("A message was not revised: %s", problem)
                post.token = None
                return False
            return True


def _may_edit_in(channel: object, attaching: bool) -> bool:
    """Discord bans a bot that is refused too often, so it tries only where it knows that it has access."""
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        allowed = channel.permissions_for(channel.guild.me)
        return allowed.view_channel and (allowed.attach_files or not attaching)
    return False
