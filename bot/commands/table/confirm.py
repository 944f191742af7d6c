"""The answers to the bot's questions, refusals and errors."""

from msgspec.structs import replace

from bot.engine import history
from bot.engine.call import Call
from bot.engine.order import Allowed, Answered, Appealed, Order, Reopened, Replayed
from bot.engine.registry import command
from bot.errors import NotAllowed
from bot.language import kinds
from bot.language.syntax import Syntax
from bot.markup import code, person
from bot.store.journal import Entry, Kind

_LOOK_BACK = 50  # entries


async def _open_entry(call: Call, kind: Kind, or_appealed: bool = False) -> Entry:
    """The caller's question or refusal that the line numbers, or else the latest one."""
    if (number := call.terms.one(kinds.NUMBER)) is not None:
        entries = [await history.numbered(call, number)]
    else:
        entries = await call.store.recent(call.key, _LOOK_BACK, after=call.saved.number - _LOOK_BACK, kinds=(kind,))
    mine = (entry for entry in entries if entry.user == call.user or (or_appealed and entry.views.public))
    entry = next((entry for entry in mine if entry.kind == kind), None)
    if entry is None:
        raise NotAllowed(f"There is no {kind} for you to answer.")
    if entry.closed:
        raise NotAllowed(f"That {kind} has been answered.")
    return entry


async def _moved_on(call: Call, entry: Entry) -> bool:
    too_old = call.saved.number - entry.number >= _LOOK_BACK
    return too_old or bool(await call.store.recent(call.key, 1, after=entry.number, kinds=("change", "note")))


async def _again(call: Call, origin: Replayed) -> Order:
    entry = origin.entry
    upload = await call.store.upload(call.key, entry.number)
    if upload is None and history.command_of(entry).file:
        raise NotAllowed("The table has changed since then, so I no longer have that file. Import it again.")
    return Order(entry.lines, entry.user, entry.name, origin, upload=upload, closes=(entry.number,))


@command("table yes", "Answer the bot's latest question with yes", "/table yes", syntax=Syntax(words=("update",)))
async def yes(call: Call) -> Order:
    entry = await _open_entry(call, "question")
    stands = not (entry.offers_seat or await _moved_on(call, entry))
    order = await _again(call, Answered(entry, stands=stands, mildly=call.terms.flag("update")))
    return replace(order, answers=entry.answers, takes_seat=entry.offers_seat)


@command("table ask", "Ask the GM to allow what the rules just refused you", "/table ask")
async def ask(call: Call) -> Order:
    return await _again(call, Appealed(await _open_entry(call, "refusal")))


@command("table allow", "Let a player do what the rules just refused", "/table allow", gm=True)
async def allow(call: Call) -> Order:
    entry = await _open_entry(call, "refusal", or_appealed=True)
    if await _moved_on(call, entry):
        asked = "asked" if entry.tapped else f"typed {code(' '.join(entry.lines))}"
        call.confirm(f"Allow it now?\nThe table has changed since {person(entry.user)} {asked}.", "Allow")
    return await _again(call, Allowed(entry))


@command("table reopen", "Open a form again, with what was typed in it")
async def reopen(call: Call) -> Order:
    entry = await _open_entry(call, "draft")
    return replace(call.run(entry.lines[0]), origin=Reopened(entry.answers))


@command("table retry", "Send a line that was too long for its button")
async def retry(call: Call) -> Order:
    numbers = [term.value for term in call.terms.take(kinds.NUMBER)]
    entry = await history.numbered(call, numbers[0]) if len(numbers) == 2 else None
    if entry is None or entry.user != call.user or numbers[1] >= len(entry.ways):
        raise NotAllowed("That button is not yours.")
    return call.run(entry.ways[numbers[1]])
