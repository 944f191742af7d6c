"""Where each of the bot's messages is, so that it can be revised."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import aiohttp
import discord
from cachetools import LRUCache

from bot.discord_app import messages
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
    latest: Reply | None = None  # the revision that it shows
    removed: bool = False
    edits: asyncio.Lock = field(default_factory=asyncio.Lock)


class Posts:
    def __init__(self, client: discord.Client, store: Store) -> None:
        self.client = client
        self.store = store
        self._known: LRUCache[tuple[str, int], Post] = LRUCache(_REMEMBERED)
        self._on_their_way: dict[tuple[str, int], asyncio.Event] = {}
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
        if on_its_way := self._on_their_way.get((reply.table, reply.post)):
            on_its_way.set()

    def pass_on(self, post: Post, spent: Reply, to: Reply) -> None:
        """Let a message stand for another post from now on."""
        self.add(to, post)
        self._known[spent.table, spent.post] = Post(post.channel, post.message, removed=True)

    @contextmanager
    def sending(self, reply: Reply) -> Iterator[None]:
        """Meanwhile, a later command's revision of any of the reply's new messages waits for it."""
        new = [(part.table, part.post) for part in (reply, *reply.then) if part.post and not part.revises]
        events = {key: asyncio.Event() for key in new}
        self._on_their_way |= events
        try:
            yield
        finally:
            for key, event in events.items():
                event.set()
                self._on_their_way.pop(key, None)

    async def revise(self, reply: Reply) -> Post | None:
        """Edit or remove the message that a revision is for, and return it if that has worked."""
        if on_its_way := self._on_their_way.get((reply.table, reply.post)):
            await on_its_way.wait()
        post = await self.find(reply)
        if post is None:
            return None
        if reply.envelope.number < post.number:
            return post
        is_as_shown = post.latest is not None and _look(post.latest) == _look(reply)
        post.latest = reply
        if is_as_shown or (reply.envelope.removes and await self._remove(post)):
            return post
        if await self.edit(post, reply.envelope.number, messages.revision(reply)):
            return post
        post.latest = None
        return None

    async def arrived(self, reply: Reply) -> None:
        """Save that a reply has arrived, and where its lasting messages are."""
        lasting = (part.post for part in (reply, *reply.then) if part.envelope.lasting and not part.envelope.removes)
        found = {number: self._known.get((reply.table, number)) for number in lasting}
        posts = [(number, str(post.channel), str(post.message)) for number, post in found.items() if post]
        if not (posts or reply.envelope.needs_receipt):
            return
        try:
            await self.store.delivered(reply.table, reply.envelope.number, posts)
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
            if number < post.number or post.removed:
                return True
            post.number = number
            try:
                if token := _live_token(post):
                    await token.edit_message(post.message, **arguments)
                elif message := self._in_its_channel(post, attaching=bool(arguments.get("attachments"))):
                    await message.edit(**arguments)
                else:
                    return False
            except UNSENT as problem:
                log.info("A message was not revised: %s", problem)
                post.token = None
                return False
            return True

    async def _remove(self, post: Post) -> bool:
        async with post.edits:
            if post.removed:
                return True
            try:
                if token := _live_token(post):
                    await token.delete_message(post.message)
                elif message := self._in_its_channel(post, attaching=False):
                    await message.delete()
                else:
                    return False
            except discord.NotFound:
                pass  # somebody else has deleted it
            except UNSENT as problem:
                log.info("A message was not removed: %s", problem)
                return False
            post.removed = True
            return True

    def _in_its_channel(self, post: Post, attaching: bool) -> discord.PartialMessage | None:
        """The message, if the bot can reach it without a token."""
        if post.private or not _may_edit_in(self.client.get_channel(post.channel), attaching):
            return None
        return self.client.get_partial_messageable(post.channel).get_partial_message(post.message)


def _look(reply: Reply) -> object:
    """What a message shows. A picture is drawn afresh, so one is never like another."""
    return reply.text, reply.tone, reply.buttons, reply.menus, reply.picture


def _live_token(post: Post) -> discord.Webhook | None:
    return post.token if time.monotonic() < post.expires else None


def _may_edit_in(channel: object, attaching: bool) -> bool:
    """Discord bans a bot that is refused too often, so it tries only where it knows that it has access."""
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        allowed = channel.permissions_for(channel.guild.me)
        return allowed.view_channel and (allowed.attach_files or not attaching)
    return False
