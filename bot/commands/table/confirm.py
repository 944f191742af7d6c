"""/table yes and /table allow: the answers to the bot's questions and refusals."""

from msgspec.structs import replace

from bot.engine.call import BECOME_GM, Call
from bot.engine.registry import command, find
from bot.engine.request import Order
from bot.errors import NotAllowed
from bot.markup import code, person
from bot.store.journal import Entry

_LOOK_BACK = 50  # entries


async def _open_entry(call: Call, kind: str, user: str | None) -> Entry:
    """The question or refusal that the line numbers, or else the latest one."""
    if (number := call.terms.one("number")) is not None:
        entries = [await call.entry(number)]
    else:
        entries = await call.store.recent(call.saved.key, _LOOK_BACK)
    entry = next((entry for entry in entries if entry.kind == kind and user in (None, entry.user)), None)
    if entry is None or entry.closed:
        raise NotAllowed(f"That {kind} has been answered." if entry else f"There is no {kind} for you to answer.")
    return entry


async def _moved_on(call: Call, entry: Entry) -> bool:
    since = [later for later in await call.store.recent(call.saved.key, _LOOK_BACK) if later.number > entry.number]
    return len(since) == _LOOK_BACK or any(later.kind in ("change", "note") for later in since)


@command("table yes", "Answer the bot's latest question with yes", "/table yes")
async def yes(call: Call) -> Order:
    entry = await _open_entry(call, "question", call.user)
    upload = await call.store.upload(call.saved.key, entry.number)
    if upload is None and find(entry.lines[0])[0].file:
        raise NotAllowed("The table has changed since then, so I no longer have that file. Import it again.")
    order = Order(entry.lines, entry.user, entry.name, closes=(entry.number,), upload=upload)
    if entry.views["gm"].startswith(BECOME_GM):
        return replace(order, seat=True)
    # If the table has moved on, the question is asked again as it stands now.
    return replace(order, confirmed=not await _moved_on(call, entry))


@command("table allow", "Let a player do what the rules just refused", "/table allow", gm=True)
async def allow(call: Call) -> Order:
    entry = await _open_entry(call, "refusal", None)
    if await _moved_on(call, entry):
        line = code(" ".join(entry.lines))
        call.confirm(f"Allow it now?\nThe table has changed since {person(entry.user)} typed {line}.", "Allow")
    return Order(entry.lines, entry.user, entry.name, waived=True, closes=(entry.number,), preface=("allowed", ""))
