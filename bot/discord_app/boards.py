"""Keeps each table's pinned board current. Nothing that goes wrong here fails a command."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus

import discord
from cachetools import LRUCache, TTLCache

from bot.discord_app import messages
from bot.discord_app.places import is_outside
from bot.discord_app.posts import UNSENT
from bot.engine import pinned_board
from bot.engine.game import Game
from bot.replies.reply import Reply
from bot.store.journal import Pin, Seats

log = logging.getLogger(__name__)

# Seconds after an edit, in which further changes merge into the next. An old message takes three edits in six.
PAUSE = 2.5
_CARD_WAITS = 1.5  # seconds at most, for a new board to go above it
_RETRIES = 5  # each after a longer pause
_BARRED_SECONDS = 600  # without a try, after a refusal that only a person can mend
_REMEMBERED = 2000  # tables

# Discord's error codes.
_CHANNEL_GONE = 10003
_PINS_FULL = 30003
_NO_ACCESS = 50001
_ARCHIVED = 50083
_LOCKED = 160005

_MISSING = "I need the {} permission here to {}. Play goes on without it, and /fight shows the board."
_FULL = "This channel has no room for another pin, so the board is not pinned."
_PRIVATE_THREAD = "I cannot keep the board in a private thread until somebody mentions me here. Then type /fight."
_LOCKED_THREAD = "This thread is locked, so I cannot keep the board. Unlock it, and then type /fight."
_CUT = "… and more: /party lists everyone."


@dataclass
class _Job:
    latest: discord.Interaction | None = None  # at this table
    gm: discord.Interaction | None = None  # a way to reach a GM privately
    due: bool = True
    task: asyncio.Task[None] | None = None
    has_tried: asyncio.Event = field(default_factory=asyncio.Event)


class Boards:
    def __init__(self, client: discord.Client, game: Game) -> None:
        self.client = client
        self.game = game
        self._jobs: dict[str, _Job] = {}
        self._shown: LRUCache[str, int] = LRUCache(_REMEMBERED)  # a hash of each board as it stands
        self._barred: TTLCache[str, bool] = TTLCache(_REMEMBERED, ttl=_BARRED_SECONDS)
        self._closing = asyncio.Event()

    def refresh(
        self, key: str, interaction: discord.Interaction | None = None, by_gm: bool = False, insist: bool = False
    ) -> None:
        """With `insist`, it is tried even if it seems current, or was refused a moment ago."""
        if insist:
            self._shown.pop(key, None)
            self._barred.pop(key, None)
        if key in self._barred:
            return
        job = self._jobs.setdefault(key, _Job())
        job.due = True
        if interaction:
            job.latest = interaction
        if by_gm:
            job.gm = interaction
        if job.task is None:
            job.task = asyncio.create_task(self._keep(key, job))

    async def post_first(self, interaction: discord.Interaction, reply: Reply) -> bool:
        """Post a board that is not up yet, so that the card which follows is last. Says whether it went up."""
        key = reply.table
        saved = self.game.store.cached(key)
        if not reply.envelope.board or is_outside(interaction) or key in self._jobs or not saved or saved.seats.pin:
            return False
        self.refresh(key, interaction, by_gm=reply.envelope.to_gm)
        if job := self._jobs.get(key):
            with suppress(TimeoutError):
                await asyncio.wait_for(job.has_tried.wait(), _CARD_WAITS)
        return key in self._shown

    async def finish(self, seconds: float) -> None:
        self._closing.set()
        if tasks := [job.task for job in self._jobs.values() if job.task]:
            _, unfinished = await asyncio.wait(tasks, timeout=seconds)
            for task in unfinished:
                task.cancel()

    async def _keep(self, key: str, job: _Job) -> None:
        failures = 0
        while job.due:
            job.due = False
            try:
                await self._update(key, job)
                failures = 0
            except UNSENT as error:
                log.warning("A board was not updated: %r", error)
                failures += 1
                passing = getattr(error, "status", 500) in (429, *range(500, 600))
                job.due = job.due or (passing and failures <= _RETRIES and not self._closing.is_set())
            except Exception:
                log.exception("A board failed")
            job.has_tried.set()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._closing.wait(), PAUSE * 2 ** min(failures, _RETRIES))
        del self._jobs[key]

    def _message(self, pin: Pin) -> discord.PartialMessage:
        return self.client.get_partial_messageable(int(pin.channel)).get_partial_message(int(pin.message))

    async def _update(self, key: str, job: _Job) -> None:
        """Make the board in Discord match the table: post it, edit it, move it or take it down."""
        seats, board = await pinned_board.current(self.game, key)
        pin = seats.pin
        if pin and (board is None or pin.channel != seats.board_channel):
            await self._retire(pin)
            await pinned_board.note(self.game, key, pin=None)
            pin = None
        if board is None:
            self._shown.pop(key, None)
        elif self._shown.get(key) != _look(board, pin):
            await self._publish(key, seats, job, pin, board)

    async def _publish(self, key: str, seats: Seats, job: _Job, pin: Pin | None, board: Reply) -> None:
        """Show the board and pin it, as far as the bot's permissions allow."""
        latest = job.latest
        here = str(latest.channel_id) if latest else seats.board_channel
        lacking = _lacking(latest) if latest and here == seats.board_channel else []
        if needed := _essential(lacking, posted=pin is not None):
            await self._warn(key, seats, job, _MISSING.format(" and the ".join(needed), "keep the board"))
            return
        await self._attach_map(key, seats, job, board, lacking)
        try:
            pin = await self._show(key, seats.board_channel, pin, board)
        except discord.HTTPException as error:
            if advice := _advice(error, job.latest):
                self._barred[key] = True
                await self._warn(key, seats, job, advice)
            elif error.code == _CHANNEL_GONE and here != seats.board_channel:
                await pinned_board.note(self.game, key, pin=None, board_channel=here)
                job.due = True
            else:
                raise
            return
        self._shown[key] = _look(board, pin)
        if not (pin.pinned or self._in_voice_chat(pin)):
            await self._pin(key, seats, job, pin, lacking)

    async def _attach_map(self, key: str, seats: Seats, job: _Job, board: Reply, lacking: list[str]) -> None:
        if board.later is None:
            return
        if "Attach Files" in lacking:
            await self._warn(key, seats, job, _MISSING.format("Attach Files", "put the map on the board"))
        else:
            board.files = (await self.game.slow_jobs.run(f"board {key}", board.later)).files

    def _in_voice_chat(self, pin: Pin) -> bool:
        return isinstance(self.client.get_channel(int(pin.channel)), discord.VoiceChannel | discord.StageChannel)

    async def _show(self, key: str, channel: str, pin: Pin | None, board: Reply) -> Pin:
        """Edit the board, or post it anew if it was deleted or its thread was archived."""
        if pin:
            try:
                await self._message(pin).edit(**messages.revision(board, _CUT))
                return pin
            except discord.HTTPException as error:
                deleted = error.status == HTTPStatus.NOT_FOUND and error.code != _CHANNEL_GONE
                if not deleted and error.code != _ARCHIVED:
                    raise
        posted = await self.client.get_partial_messageable(int(channel)).send(**messages.message(board, _CUT))
        fresh = Pin(channel, str(posted.id))
        await pinned_board.note(self.game, key, pin=fresh)
        if pin:
            with suppress(discord.HTTPException):
                await self._message(pin).delete()
        return fresh

    async def _pin(self, key: str, seats: Seats, job: _Job, pin: Pin, lacking: list[str]) -> None:
        warning = _MISSING.format("Pin Messages", "pin the board")
        if "Pin Messages" in lacking:
            await self._warn(key, seats, job, warning)
            return
        try:
            await self._message(pin).pin()
        except discord.HTTPException as error:
            if error.status != HTTPStatus.FORBIDDEN and error.code != _PINS_FULL:
                raise
            await self._warn(key, seats, job, _FULL if error.code == _PINS_FULL else warning)
        # A refusal is not tried again for this message: Discord bans a bot that is refused too often.
        await pinned_board.note(self.game, key, pin=Pin(pin.channel, pin.message, pinned=True))

    async def _retire(self, pin: Pin) -> None:
        with suppress(discord.HTTPException):
            await self._message(pin).edit(**messages.revision(Reply("This board is closed.")))
            if pin.pinned:
                await self._message(pin).unpin()

    async def _warn(self, key: str, seats: Seats, job: _Job, warning: str) -> None:
        """Once, and only when a GM is there to hear it."""
        if job.gm and warning not in seats.warned:
            await job.gm.followup.send(warning, ephemeral=True)
            latest, _ = await pinned_board.current(self.game, key)
            await pinned_board.note(self.game, key, warned=(*latest.warned, warning))


def _look(board: Reply, pin: Pin | None) -> int:
    """Hash what a board shows and which message shows it."""
    return hash((board.text, board.buttons, board.envelope.drawn_from, pin and pin.message))


def _advice(error: discord.HTTPException, interaction: discord.Interaction | None) -> str:
    """For a refusal that only a person can mend. Blank for any other."""
    channel = interaction.channel if interaction else None
    if error.code == _LOCKED:
        return _LOCKED_THREAD
    if error.code == _NO_ACCESS and isinstance(channel, discord.Thread):
        return _PRIVATE_THREAD
    if error.status == HTTPStatus.FORBIDDEN:
        name = "View Channel" if error.code == _NO_ACCESS else "Send Messages and Embed Links"
        return _MISSING.format(name, "keep the board")
    return ""


def _lacking(interaction: discord.Interaction) -> list[str]:
    if not interaction.guild_id:
        return []
    has = interaction.app_permissions
    if isinstance(interaction.channel, discord.Thread):
        sending = {"Send Messages in Threads": has.send_messages_in_threads}
    else:
        sending = {"Send Messages": has.send_messages}
    needs = {
        "View Channel": has.view_channel,
        **sending,
        "Embed Links": has.embed_links,
        "Attach Files": has.attach_files,
        "Pin Messages": has.pin_messages,
    }
    return [name for name, granted in needs.items() if not granted]


def _essential(lacking: list[str], posted: bool) -> list[str]:
    """The permissions without which there is no board at all."""
    optional = ["Pin Messages", "Attach Files"]
    if posted:  # an edit sends nothing
        optional += ["Send Messages", "Send Messages in Threads"]
    return [name for name in lacking if name not in optional]
