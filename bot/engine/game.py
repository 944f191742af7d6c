"""The one way in, for every front end: a request goes in, is saved, and a reply comes out."""

import asyncio
import logging
import sqlite3
from functools import partial
from random import Random, SystemRandom
from weakref import WeakValueDictionary

from msgspec.structs import replace

from bot.engine import conclusion, dispatch
from bot.engine.call import Call
from bot.engine.dispatch import Ending, Stop
from bot.engine.erase_user import erase_everywhere
from bot.engine.registry import COMMANDS, family
from bot.engine.request import Order, Question, Request
from bot.engine.throttle import Throttle
from bot.errors import NotAllowed, UserError
from bot.language.tokens import MAX_LINE
from bot.markup import code, plain
from bot.replies.notes import tell_note
from bot.replies.reply import Reply
from bot.rules.events import Impossible, Refusal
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
        return Call(request, order, saved, store=self.store.read_only, random=self.random, host=self.host)

    async def _play(self, request: Request, saved: Saved) -> Reply:
        # The bot writes a control's line itself, and puts any name in quotes.
        order = Order(
            (request.line,), request.user, request.name, upload=request.upload, words_first=bool(request.table)
        )
        ending = await dispatch.carry_out(order, partial(self.call, request, saved=saved))
        reply, commit = await self._conclude(ending)
        if commit:
            await self.store.commit(commit)
        call = ending.call
        has_board = bool(call.seats.board_channel or call.seats.pin)
        reply.table = saved.key
        reply.to_gm = call.rights.is_gm(request.user)
        reply.board = has_board and (call.outcome.board or reply.board)
        return reply

    async def _conclude(self, ending: Ending) -> tuple[Reply, Commit | None]:
        call = ending.call
        can_wait = call.order.table is None  # a /fix cannot: by then the table would have moved on
        match ending.result:
            case Reply() as reply:
                return conclusion.shown(call, reply)
            case Question() as question if can_wait:
                return conclusion.asked(call, question)
            case Refusal() as refusal if can_wait:
                return conclusion.refused(call, refusal)
            case Question() | Impossible() | UserError() as stop:
                if await self.store.seen(call.request.id):
                    raise AlreadyDone
                return error(_explained(call, stop)), None
            case _:
                return conclusion.told(call)


def _checked(line: str) -> str:
    cleaned = plain(line[: 2 * MAX_LINE])
    if max(len(text.partition(" ")[2]) for text in (line, cleaned)) > MAX_LINE:
        raise UserError(f"A line can be at most {MAX_LINE:,} characters long.")
    return cleaned


def _explained(call: Call, stop: Stop) -> str:
    if isinstance(stop, Impossible):
        return tell_note(stop.note, call.viewer())
    if isinstance(stop, Question):
        return "That cannot be done as a fix. Undo it, and type the line again."
    if isinstance(stop, NotAllowed):
        return str(stop)
    command = COMMANDS[call.line.command]
    lines = [str(stop)]
    editions = (call.saved.table.edition, "modern", "1986")
    if examples := [example for edition in editions for example in command.examples_for(edition)]:
        lines.append(f"For example: {code(examples[0])}")
    subcommands = [found.subcommand for found in family(command.name)[1:]]
    if subcommands and command.name not in ("roll", "odds"):
        lines.append(f"{code('/' + command.name)} can also start with: {', '.join(subcommands)}")
    return "\n".join(lines)
