"""The one way in, for both front ends: a request goes in, is saved, and a reply comes out."""

import asyncio
import logging
import sqlite3
from random import Random, SystemRandom
from weakref import WeakValueDictionary

from msgspec.structs import replace

from bot.books import edition_of
from bot.commands.table.forget import erase_everywhere
from bot.engine import dispatch, outcome
from bot.engine.call import Call
from bot.engine.registry import family, find
from bot.engine.request import Order, Question, Request
from bot.engine.throttle import Throttle
from bot.errors import NotAllowed, UserError
from bot.language.tokens import MAX_LINE
from bot.markup import code, plain
from bot.replies.notes import tell_note
from bot.replies.reply import Reply
from bot.rules.dice import Roller
from bot.rules.events import Impossible, Refusal
from bot.rules.scene import Scene
from bot.store.journal import Commit, Saved
from bot.store.store import AlreadyDone, Store

log = logging.getLogger(__name__)

APOLOGY = "Sorry, something went wrong on my side. Nothing was changed."
UNSAVED = (
    "I could not save that, so nothing was changed. The disk may be full or the database busy: tell the bot's host."
)


def error(text: str) -> Reply:
    return Reply(text, private=True, tone="error")


class Game:
    def __init__(self, store: Store, random: Random | None = None, rate_limit: int = 0, host: str = "") -> None:
        self.store = store
        self.random = random or SystemRandom()
        self.throttle = Throttle(rate_limit)
        self.host = host
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def lock(self, key: str) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())

    async def handle(self, request: Request) -> Reply | None:
        """None means that this request has been answered before."""
        try:
            self.throttle.admit(request.user)
            request = replace(request, line=_checked(request.line), name=plain(request.name)[:100])
            key = await self.store.table_key(request.place.channel, request.place.parent)
            if request.table not in ("", key):
                raise NotAllowed("That button belongs to a table that this channel no longer uses.")
            async with self.lock(key):
                reply = await self._play(request, await self.store.load(key))
            if reply.forgets:
                reply.other_boards = await erase_everywhere(self.store, self.lock, self.random, request.user)
            return reply
        except AlreadyDone:
            return None
        except UserError as problem:
            return error(str(problem))
        except sqlite3.OperationalError as problem:
            log.error("The database refused a command: %s", problem)
            return error(UNSAVED)
        except Exception:
            log.exception("A command failed: /%s", request.line.lstrip("/").partition(" ")[0][:20])
            return error(APOLOGY)

    def call(self, request: Request, order: Order, saved: Saved) -> Call:
        table = order.table or saved.table
        dice = Roller(self.random, kept=order.dice)
        return Call(
            request,
            order,
            self.store,
            saved,
            saved.seats,
            self.host,
            Scene(table, edition_of(table), dice, saved.number + 1),
        )

    async def _play(self, request: Request, saved: Saved) -> Reply:
        order = Order((request.line,), request.user, request.name, upload=request.upload)
        while True:
            call = self.call(request, order, saved)
            try:
                result = await dispatch.run(call)
            except (Question, Impossible, UserError) as stop:
                reply, commit = await self._stopped(call, stop)
                break
            if not isinstance(result, Order):
                reply, commit = (result, None) if result else outcome.told(call)
                break
            order = replace(result, seat=result.seat or order.seat, closes=(*order.closes, *result.closes))
        if commit:
            await self.store.commit(commit)
        reply.table, reply.to_gm = saved.key, call.is_gm(request.user)
        reply.board = (call.board or reply.board) and bool(call.seats.board_channel or call.seats.pin)
        return reply

    async def _stopped(self, call: Call, stop: Question | Impossible | UserError) -> tuple[Reply, Commit | None]:
        # A /fix cannot wait for an answer: by then the table would have moved on.
        if isinstance(stop, Question) and not call.order.table:
            return outcome.asked(call, stop)
        if isinstance(stop, Refusal) and not call.order.table:
            return outcome.refused(call, stop)
        if await self.store.seen(call.request.id):
            raise AlreadyDone
        if isinstance(stop, Impossible):
            return error(tell_note(stop.note, call.viewer())), None
        if isinstance(stop, Question):
            return error("That cannot be done as a fix. Undo it, and type the line again."), None
        return error(str(stop) if isinstance(stop, NotAllowed) else f"{stop}\n{_example(call)}"), None


def _checked(line: str) -> str:
    cleaned = plain(line[: 2 * MAX_LINE])
    if max(len(text.partition(" ")[2]) for text in (line, cleaned)) > MAX_LINE:
        raise UserError(f"A line can be at most {MAX_LINE:,} characters long.")
    return cleaned


def _example(call: Call) -> str:
    command, _ = find(call.order.lines[0])
    edition = call.saved.table.edition
    examples = command.examples_for(edition) or command.examples_for("modern") or command.examples_for("1986")
    subcommands = [found.name.split()[1] for found in family(command.name)[1:]]
    more = f"\n{code('/' + command.name)} can also start with: {', '.join(subcommands)}" if subcommands else ""
    return f"For example: {code(examples[0])}{more * (command.name not in ('roll', 'odds'))}"
