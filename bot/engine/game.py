"""The one way in, for every front end: a request goes in, is saved, and a reply comes out."""

import asyncio
import logging
import sqlite3
from collections.abc import Sequence
from functools import partial
from random import Random, SystemRandom
from weakref import WeakValueDictionary

from cachetools import LRUCache
from msgspec.structs import replace

from bot.engine import dispatch, failures, results
from bot.engine.call import Call
from bot.engine.dispatch import Ending
from bot.engine.erase_user import erase_everywhere
from bot.engine.failures import error
from bot.engine.order import Fixed, Order, Tapped, Typed
from bot.engine.rate_limit import RateLimit
from bot.engine.registry import find
from bot.engine.request import Request
from bot.engine.slow_jobs import SlowJobs
from bot.errors import NotAllowed, Question, UserError
from bot.language.reader import MAX_LINE
from bot.markup import plain
from bot.replies.reply import Reply
from bot.rules.events import Impossible, Refusal
from bot.rules.table import Table
from bot.store.backups import WHAT_TO_DO
from bot.store.journal import Commit, Saved
from bot.store.store import AlreadyDone, Store

log = logging.getLogger(__name__)

APOLOGY = "Sorry, something went wrong on my side. Nothing was changed."
UNSAVED = (
    "I could not save that, so nothing was changed. The disk may be full or the database busy: tell the bot's host."
)
DAMAGED = "The bot's database is damaged, so nothing was changed. Tell its host, who can restore a backup."
_FROM_A_LOST_TIME = "That button is newer than the backup that the bot was restored from, so nothing was done."
_ERRORS_REMEMBERED = 1000
_SMALL_TABLE = 16  # combatants
_OFF_THE_MAP = ("roll", "odds")  # commands that never search one
_SHORT_LINE = 100  # characters


class Game:
    """Every table of one store. `host` is a user who is GM of them all, as the console's is."""

    def __init__(self, store: Store, random: Random | None = None, rate_limit: int = 0, host: str = "") -> None:
        self.store = store
        self.random = random or SystemRandom()
        self.rate_limit = RateLimit(rate_limit)
        self.host = host
        self.slow_jobs = SlowJobs()
        self.typing: dict[str, Request] = {}  # each user's latest half-typed line, while it is in hand
        self.replies_may_be_lost = False  # if so, the front end tells the store of each that arrives
        # By table and user: the entry after which they last had an error.
        self._errors = LRUCache[tuple[str, str], int](_ERRORS_REMEMBERED)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def lock(self, key: str) -> asyncio.Lock:
        """The lock that lets one command at a time use a table."""
        return self._locks.setdefault(key, asyncio.Lock())

    async def handle(self, request: Request) -> Reply | None:
        """Run one line, save what it did, and return the reply, or None if this request was already handled."""
        try:
            self.rate_limit.admit(request.user)
            request = _cleaned(request)
            if self.store.lost(request.made_at):
                raise NotAllowed(_FROM_A_LOST_TIME)
            key = await self.store.table_key(request.place.channel, request.place.parent)
            if request.table not in ("", key):
                raise NotAllowed("That button belongs to a table that this channel no longer uses.")
            async with self.lock(key):
                reply, call = await self._play(request, await self.store.load(key))
            if call.outcome.forgets_caller:
                return _with_notices(reply, await erase_everywhere(self.store, self.lock, self.call, request), request)
            return reply
        except AlreadyDone:
            return None
        except UserError as problem:
            return error(str(problem))
        except sqlite3.OperationalError as problem:
            log.error("The database refused a command: %s", problem)
            return error(UNSAVED)
        except Exception as problem:
            if type(problem) is sqlite3.DatabaseError:
                log.error("The database is damaged (%s). %s", problem, WHAT_TO_DO)
                return error(DAMAGED)
            log.exception("A command failed: /%s", request.line.lstrip("/").partition(" ")[0][:20])
            return error(APOLOGY)

    def call(self, request: Request, order: Order, saved: Saved, erred_after: int = -1) -> Call:
        """A fresh call for an order, at a table as it was saved."""
        store = self.store.read_only
        return Call(request, order, saved, store=store, random=self.random, host=self.host, erred_after=erred_after)

    def _note_error(self, call: Call) -> None:
        """Remember that the caller had an error, since /fix asks first after one. One in a fix leaves no doubt."""
        if not (isinstance(call.order.origin, Tapped | Fixed) or call.line.command == "fix"):
            self._errors[call.key, call.request.user] = call.saved.number

    async def _work_out(self, request: Request, saved: Saved) -> tuple[Ending, Reply, Commit | None]:
        """Carry out a request, and word its reply. Only what is sure to be quick runs on the event loop."""
        origin = Tapped() if request.table else Typed()
        order = Order((request.line,), request.user, request.name, origin, request.answers, request.upload)
        erred_after = self._errors.get((saved.key, request.user), -1)
        carry_out = partial(
            dispatch.carry_out, order, partial(self.call, request, saved=saved, erred_after=erred_after)
        )
        ending = await carry_out() if _is_quick(request, saved.table) else None

        async def the_rest() -> tuple[Ending, Reply, Commit | None]:
            ended = ending or await carry_out()
            return ended, *await self.conclude(ended)

        if ending and not ending.misread:  # an error's corrections are slow
            return await the_rest()
        return await self.slow_jobs.run_async(request.user, the_rest)

    async def _play(self, request: Request, saved: Saved) -> tuple[Reply, Call]:
        """Carry out a request at its table, and commit the result. The caller holds the table's lock."""
        ending, reply, commit = await self._work_out(request, saved)
        if ending.misread:
            self._note_error(ending.call)
        kind = commit.entry.kind if commit and commit.entry else None
        is_in_two_parts = kind == "roll" and reply.envelope.line_is_secret
        needs_receipt = self.replies_may_be_lost and (kind in ("change", "note") or is_in_two_parts)
        if commit:
            await self.store.commit(replace(commit, undelivered=needs_receipt))
        call = ending.call
        reply = reply.addressed(
            matters=kind in ("roll", "change", "note"),
            needs_receipt=needs_receipt,
            board=call.outcome.board and bool(call.seats.board_channel or call.seats.pin),
            to_gm=call.rights.is_gm(request.user),
        )
        return reply.at_table(call.key, call.scene.number if commit else 0, call.seats.people), call

    async def conclude(self, ending: Ending) -> tuple[Reply, Commit | None]:
        """Turn the way in which a call ended into its reply, and into what is to be saved."""
        call = ending.call
        can_wait = call.order.table is None  # a /fix cannot: by then the table would have moved on
        match ending.result:
            case Reply() as reply:
                return await results.shown(call, reply)
            case Question() as question if can_wait:
                return failures.asked(call, question)
            case Refusal() as refusal if can_wait:
                return failures.refused(call, refusal)
            case Question() | Impossible() | UserError() as stop:
                if await self.store.seen(call.request.id):
                    raise AlreadyDone
                return await failures.failed(call, stop)
            case _:
                return await results.told(call)


def _is_quick(request: Request, table: Table) -> bool:
    """Whether it is a short line of a quick command, at a small table."""
    command, _ = find(request.line)
    is_small = len(table.combatants) <= _SMALL_TABLE and (table.map is None or command.name in _OFF_THE_MAP)
    return command.quick and is_small and len(request.line) <= _SHORT_LINE and request.answers is None


def _with_notices(reply: Reply, notices: Sequence[Reply], request: Request) -> Reply:
    """The reply, followed by the notice for its own channel, and carrying those for others."""
    here = [notice for notice in notices if notice.envelope.channel == request.place.channel]
    then = tuple(part for notice in here for part in (notice, *notice.then))
    return replace(reply, then=then, elsewhere=tuple(notice for notice in notices if notice not in here))


def _cleaned(request: Request) -> Request:
    """The request as plain text, within the limit on a line's length."""
    answers = request.answers
    if answers is not None:
        _checked(" ".join([request.line, *answers]))
        answers = tuple(map(plain, answers))
    return replace(request, line=_checked(request.line), name=plain(request.name)[:100], answers=answers)


def _checked(line: str) -> str:
    cleaned = plain(line[: 2 * MAX_LINE])
    if max(len(text.partition(" ")[2]) for text in (line, cleaned)) > MAX_LINE:
        raise UserError(f"A line can be at most {MAX_LINE:,} characters long.")
    return cleaned
