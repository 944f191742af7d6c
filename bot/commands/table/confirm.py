"""/table yes and /table allow: the answers to the bot's questions and refusals."""

from msgspec.structs import replace

from bot.engine import history
from bot.engine.call import Call
from bot.engine.registry import command
from bot.engine.request import Order
from bot.errors import NotAllowed
from bot.language import kinds
from bot.markup import code, person
from bot.rules.events import Note
from bot.store.journal import Entry, Kind

_LOOK_BACK = 50  # entries


async def _open_entry(call: Call, kind: Kind, user: str | None) -> Entry:
    """The question or refusal that the line numbers, or else the latest one."""
    if (number := call.terms.one(kinds.NUMBER)) is not None:
        entries = [await history.numbered(call, number)]
    else:
        entries = await call.store.recent(call.key, _LOOK_BACK)
    entry = next((entry for entry in entries if entry.kind == kind and user in (None, entry.user)), None)
    if entry is None:
        raise NotAllowed(f"There is no {kind} for you to answer.")
    if entry.closed:
        raise NotAllowed(f"That {kind} has been answered.")
    return entry


async def _moved_on(call: Call, entry: Entry) -> bool:
    since = [later for later in await call.store.recent(call.key, _LOOK_BACK) if later.number > entry.number]
    return len(since) == _LOOK_BACK or any(later.kind in ("change", "note") for later in since)


@command("table yes", "Answer the bot's latest question with yes", "/table yes")
async def yes(call: Call) -> Order:
    entry = await _open_entry(call, "question", user=call.user)
    upload = await call.store.upload(call.key, entry.number)
    if upload is None and history.command_of(entry).file:
        raise NotAllowed("The table has changed since then, so I no longer have that file. Import it again.")
    order = Order(entry.lines, entry.user, entry.name, closes=(entry.number,), upload=upload)
    if entry.offers_seat:
        return replace(order, seat=True)
    # If the table has moved on, the question is asked again as it stands now.
    return replace(order, confirmed=not await _moved_on(call, entry))


@command("table allow", "Let a player do what the rules just refused", "/table allow", gm=True)
async def allow(call: Call) -> Order:
    entry = await _open_entry(call, "refusal", user=None)
    if await _moved_on(call, entry):
        line = code(" ".join(entry.lines))
        call.confirm(f"Allow it now?\nThe table has changed since {person(entry.user)} typed {line}.", "Allow")
    return Order(entry.lines, entry.user, entry.name, waived=True, closes=(entry.number,), preface=Note("allowed"))
