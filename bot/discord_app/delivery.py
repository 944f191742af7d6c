"""Takes a reply to Discord: one call answers the interaction, and whatever is slow comes after it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto
from typing import Any, TypeVar

import discord
from msgspec.structs import replace

from bot.discord_app import components, messages
from bot.discord_app.places import is_outside
from bot.discord_app.posts import UNSENT, Post, Posts
from bot.engine.slow_jobs import SlowJobs
from bot.errors import UserError
from bot.replies.reply import File, Reply

log = logging.getLogger(__name__)


T = TypeVar("T")

_DEADLINE = 3  # the seconds in which the first call must reach Discord
_POSTED_APART = "Done. The result is posted apart, so that nobody can open your line."
_FORCED_PRIVATE = (
    "Only you can see my answers here\n"
    "This server hides the answers of apps that it has not added. An admin can add me to the server, "
    "or give everyone the Use External Apps permission in this channel. What you did still counts."
)


class _Said(Enum):
    """What Discord has been told so far."""

    NOTHING = auto()
    THINKING = auto()  # a message that waits to be filled
    THINKING_IN_PRIVATE = auto()
    SEEN = auto()  # the tapped message may yet be edited
    ANSWERED = auto()


def _has_a_page_picture(reply: Reply) -> bool:
    return reply.page and reply.picture is not None


class Delivery:
    """The answer to one interaction, in as many calls as it takes."""

    def __init__(
        self,
        interaction: discord.Interaction,
        posts: Posts,
        slow_jobs: SlowJobs,
        post_instead: Callable[[Reply], Awaitable[None]],
        before_a_card: Callable[[Reply], Awaitable[None]],
    ) -> None:
        self._post_instead = post_instead  # for a public message that fails to follow the reply
        self._before_a_card = before_a_card
        self.slow_jobs = slow_jobs
        self.interaction = interaction
        self.posts = posts
        self.said = _Said.NOTHING
        self._deadline = asyncio.get_running_loop().time() + _DEADLINE
        self._deferral: asyncio.Task[object] | None = None
        self._undrawn: list[tuple[Post, Reply]] = []
        self._forced_private = False

    async def _first(self, call: Awaitable[T]) -> T | discord.InteractionMessage:
        """Make the interaction's first call. If that seems to fail but has been shown, return the message itself."""
        try:
            async with asyncio.timeout_at(self._deadline):  # discord.py would retry for much longer
                return await call
        except UNSENT as problem:
            try:
                return await self.interaction.original_response()
            except UNSENT:
                raise problem from None

    def defer(self, private: bool | None = None) -> None:
        """With no word on who will see the answer, a tap is only acknowledged."""
        if self.said is not _Said.NOTHING:
            return
        response = self.interaction.response
        if private is None and self.interaction.message:
            self.said = _Said.SEEN
            self._deferral = asyncio.create_task(self._first(response.defer()))
        else:
            self.said = _Said.THINKING if private is False else _Said.THINKING_IN_PRIVATE
            self._deferral = asyncio.create_task(
                self._first(response.defer(ephemeral=private is not False, thinking=True))
            )

    async def make_way(self, text: str) -> None:
        """Acknowledge the interaction, so that other messages can go before its reply. A typed line gets this text."""
        if self.interaction.message:
            self.defer()
        else:
            await self._send(Reply(text, private=True))
        await self._deferred()

    async def _deferred(self) -> None:
        if self._deferral:
            await self._deferral

    async def give(self, reply: Reply) -> None:
        """Send a reply, the messages that follow it, and their pictures. Raises only if the reply did not arrive."""
        await self._deferred()
        is_typed = self.interaction.type is discord.InteractionType.application_command
        if reply.envelope.line_is_secret and is_typed:
            await self._send(Reply(reply.full_text or _POSTED_APART, private=True, tone=reply.tone, names=reply.names))
        on_panel = self._may_edit_tapped() and self._tapped_in_private()
        waiting = await self._answer_in_place(reply, on_panel)
        if waiting and waiting[0] is reply:
            await self._show(waiting.pop(0))
        for part in waiting:
            if part.revises:
                continue
            if part.post < 0:
                await self._before_a_card(reply)
            await self._try_to_show(part)
        revisions = await self._keeping_a_card(reply, [part for part in waiting if part.revises])
        await self.posts.arrived(reply)
        for part in revisions:
            await self._try_to_show(part)
        if self._forced_private and self.posts.is_news(self.interaction):
            await self._try_to_show(Reply(_FORCED_PRIVATE, private=True, tone="fair"))
        is_replaced = self._replaces_tapped(reply) and _has_a_page_picture(reply)
        if on_panel and (reply.envelope.dismisses or is_replaced):
            with suppress(*UNSENT):
                await self.interaction.delete_original_response()
        await self._add_pictures()

    async def _keeping_a_card(self, reply: Reply, revisions: list[Reply]) -> list[Reply]:
        """The revisions to make. If a new card has not reached the table, the old one's message shows it instead."""
        card = next((part for part in (reply, *reply.then) if part.post < 0 and not part.revises), None)
        spent = next((part for part in revisions if part.envelope.spends or part.envelope.removes), None)
        if card is None or spent is None:
            return revisions
        sent, old = await self.posts.find(card), await self.posts.find(spent)
        if (sent and not sent.private) or old is None or old.removed:
            return revisions
        self.posts.pass_on(old, spent, to=card)
        return [card.addressed(revises=True), *(part for part in revisions if part is not spent)]

    def _may_edit_tapped(self) -> bool:
        return self.said in (_Said.NOTHING, _Said.SEEN)

    def _replaces_tapped(self, part: Reply) -> bool:
        """A page replaces only a page, since any other message may have to be revised later."""
        tapped = self.interaction.message
        return tapped is not None and part.envelope.in_place and (tapped.flags.components_v2 or not part.page)

    def _tapped_in_private(self) -> bool:
        tapped = self.interaction.message
        return tapped is not None and tapped.flags.ephemeral

    async def _answer_in_place(self, reply: Reply, on_panel: bool) -> list[Reply]:
        """Open the form or edit the tapped message, if the reply calls for either. Returns the parts left to show."""
        parts = [reply, *reply.then]
        if reply.form and self.said is _Said.NOTHING:
            await self._first(self.interaction.response.send_modal(components.modal(reply.form, reply.table)))
            return parts[1:]
        candidates = [reply, *(part for part in reply.then if part.page)]
        if on_panel and (new := next(filter(self._replaces_tapped, candidates), None)):
            if _has_a_page_picture(new):
                return parts  # a new page takes its place
            await self._update_tapped(new)
            return [part for part in parts if part is not new]
        if own := await self._for_tapped(parts):
            if own.envelope.removes:
                await self._ready_to_remove(own)
                return parts
            await self._update_tapped(own)
            return [part for part in parts if part is not own]
        if on_panel and reply.envelope.dismisses:
            await self._update_tapped(Reply("Done.", private=True))
        elif components.is_a_pick(self.interaction.data) and self._may_edit_tapped():
            await self._clear_menus()
        return parts

    async def _ready_to_remove(self, removal: Reply) -> None:
        """Only acknowledge the tap, so that its token can delete the tapped message, however old that is."""
        self.defer()
        await self._deferred()
        if post := await self.posts.find(removal):
            self.posts.renew(post, self.interaction)

    async def _clear_menus(self) -> None:
        """Edit the tapped message into itself. Until then, its menu sends nothing for the same pick."""
        tapped = self.interaction.message
        assert tapped is not None
        kind = discord.ui.LayoutView if tapped.flags.components_v2 else discord.ui.View
        same = kind.from_message(tapped, timeout=None)
        same.stop()
        await self._edit_tapped({"view": same})

    async def _edit_tapped(self, arguments: dict[str, Any]) -> None:
        if self.said is _Said.NOTHING:
            await self._first(self.interaction.response.edit_message(**arguments))
        else:
            await self.interaction.edit_original_response(**arguments)
        self.said = _Said.ANSWERED

    async def _add_pictures(self) -> None:
        for post, part in self._undrawn:
            if part.picture and not post.removed and (picture := await self._drawn(part.picture)):
                files = [*messages.message(part).get("files", ()), messages.attachment(picture)]
                await self.posts.edit(post, part.envelope.number, {"attachments": files})

    async def _for_tapped(self, parts: list[Reply]) -> Reply | None:
        """The revision of the message whose control was tapped."""
        tapped = self.interaction.message
        if tapped is None or not self._may_edit_tapped():
            return None
        for part in parts:
            if part.revises and (post := await self.posts.find(part)) and post.message == tapped.id:
                return part
        return None

    async def _update_tapped(self, reply: Reply) -> None:
        tapped = self.interaction.message
        assert tapped is not None
        post = await self.posts.find(reply) if reply.revises else None
        post = post or Post(tapped.channel.id, tapped.id, private=tapped.flags.ephemeral)
        post.number = max(post.number, reply.envelope.number)
        if tapped.flags.components_v2:  # which can never be edited back
            reply = replace(reply, page=True, picture=None)
        await self._edit_tapped(messages.revision(reply))
        self._undrawn.append((self.posts.renew(post, self.interaction), reply))
        newer, post.latest = post.latest, None
        if newer and newer.envelope.number > reply.envelope.number:  # this edit may have landed after it
            await self._revise(newer)

    async def _show(self, reply: Reply) -> None:
        """Where its message cannot be revised, a new one takes over."""
        if reply.revises and self.interaction.message and self.said is _Said.NOTHING:
            await self._first(self.interaction.response.defer())
            self.said = _Said.SEEN
        if not (reply.revises and self.said in (_Said.SEEN, _Said.ANSWERED) and await self._revise(reply)):
            await self._send(reply)

    async def _try_to_show(self, reply: Reply) -> None:
        try:
            if reply.revises:
                await self._revise(reply)
            else:
                await self._send(reply)
        except UNSENT as problem:
            log.warning("A message that follows a reply did not reach Discord: %s", problem)
            if not (reply.private or reply.revises):
                await self._post_instead(reply)

    async def _revise(self, reply: Reply) -> bool:
        post = await self.posts.revise(reply)
        if post:
            self._undrawn.append((post, reply))
        return post is not None

    async def _with_its_picture(self, page: Reply) -> Reply:
        """Discord fails to edit a picture into a page, so it is drawn first, or left out if that takes too long."""
        assert page.picture is not None
        if self.interaction.message:
            self.defer()
            await self._deferred()
        picture = None
        with suppress(TimeoutError):
            async with asyncio.timeout_at(self._deadline - 1 if self.said is _Said.NOTHING else None):
                picture = await self._drawn(page.picture)
        return replace(page, picture=None, files=(*page.files, picture) if picture else page.files)

    async def _send(self, reply: Reply) -> None:
        if _has_a_page_picture(reply):
            reply = await self._with_its_picture(reply)
        message, private = await self._new_message(reply)
        self.said = _Said.ANSWERED
        self._forced_private = self._forced_private or (private and not reply.private)
        if message and self.interaction.channel_id:
            post = Post(self.interaction.channel_id, message, private=private, number=reply.envelope.number)
            self._undrawn.append((self.posts.renew(post, self.interaction), reply))
            self.posts.add(reply, post)

    async def _new_message(self, reply: Reply) -> tuple[int | None, bool]:
        """Returns its id, and whether Discord shows it only to the caller."""
        interaction = self.interaction
        thinking = _Said.THINKING_IN_PRIVATE if reply.private else _Said.THINKING
        sent: discord.Message
        if self.said is _Said.NOTHING:
            answer = await self._first(
                interaction.response.send_message(**messages.message(reply), ephemeral=reply.private)
            )
            if not isinstance(answer, discord.InteractionMessage):
                return answer.message_id, answer.is_ephemeral()
            sent = answer
        elif self.said is thinking and not (reply.pings or (reply.page and reply.files)):
            sent = await interaction.edit_original_response(**messages.revision(reply))
        else:
            if self.said in (_Said.THINKING, _Said.THINKING_IN_PRIVATE):
                # Deferring fixed who sees the first answer, and an edit pings nobody, so the real one is a second.
                await interaction.edit_original_response(content="That took a moment.")
            sent = await interaction.followup.send(**messages.message(reply), ephemeral=reply.private, wait=True)
        return sent.id, sent.flags.ephemeral

    async def _drawn(self, draw: Callable[[], File]) -> File | None:
        # The permission limits only the answers of an app that is no member of the server.
        if (
            is_outside(self.interaction)
            and self.interaction.guild_id
            and not self.interaction.app_permissions.attach_files
        ):
            return None
        try:
            return await self.slow_jobs.run(str(self.interaction.user.id), draw)
        except UserError:
            return None  # they have too much slow work waiting
        except Exception:
            log.exception("A picture failed")
            return None
