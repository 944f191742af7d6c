"""/log recap: the last evening, for reading out."""

from bot.commands.campaign.journal import latest
from bot.controls import Button
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import NotAllowed
from bot.language import kinds
from bot.markup import unmarked
from bot.replies.narration.notes import as_written
from bot.replies.pages.recap_page import Evening, recap
from bot.replies.reply import Reply
from bot.rules.values import HOUR
from bot.store.journal import Entry

_GAP = 6 * HOUR  # between two entries, which ends an evening


def _is_an_open_note(entry: Entry) -> bool:
    return entry.command == "log note" and entry.kind == "note" and not entry.privacy and bool(entry.views.public)


def _has_a_place(entry: Entry) -> bool:
    return not entry.closed and bool(entry.ending or entry.gains or _is_an_open_note(entry))


def _told(call: Call, entries: list[Entry]) -> str:
    notes = (as_written(unmarked(entry.views.public)) for entry in entries if _is_an_open_note(entry))
    evening = Evening(
        began=entries[0].at,
        endings=tuple(entry.ending for entry in entries if entry.ending),
        notes=tuple(notes),
        gains=tuple(gain for entry in entries for gain in entry.gains),
    )
    return recap(call.scene, evening)


async def _evening(call: Call, before: int) -> tuple[list[Entry], bool]:
    """What the last evening before an entry left to tell, the oldest first, and whether any play came earlier.

    Only this channel counts, since a thread may be private.
    """
    found: list[Entry] = []
    later = None
    async for entry in latest(call, before):
        if found and later and later.at - entry.at >= _GAP:
            return found[::-1], True
        if _has_a_place(entry) and entry.channel == call.request.place.channel:
            found.append(entry)
        later = entry
    return found[::-1], False


@command("log recap", "The last evening, for reading out: fights, notes, wounds and gains", "/log recap")
async def show(call: Call) -> Reply:
    before = call.terms.one(kinds.NUMBER, 0)
    entries, has_an_earlier = await _evening(call, before)
    if not entries:
        return Reply("There is nothing to recap yet\nFights, chases, open notes and gains will go here.", private=True)
    buttons = [Button("Post it", f"/log post {entries[-1].number + 1}", primary=True)]
    if has_an_earlier:
        buttons.append(Button("The evening before", f"/log recap {entries[0].number}"))
    return Reply(_told(call, entries), private=True, buttons=tuple(buttons))


@command("log post", "Post a recap for everyone")
async def post(call: Call) -> Reply:
    entries, _ = await _evening(call, before=call.terms.one(kinds.NUMBER, 0))
    if not entries:
        raise NotAllowed("That evening has nothing left to recap.")
    return Reply(_told(call, entries)).addressed(dismisses=True)
