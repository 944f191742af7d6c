"""A change that was saved, but whose reply never arrived. Either the table is told, or it is taken back."""

from msgspec.structs import replace

from bot.controls import Button
from bot.engine.game import Game
from bot.engine.request import Request
from bot.markup import person
from bot.replies.reply import Reply
from bot.store.journal import Commit, Entry, Seats
from bot.store.records import difference, restored

LATE = "The answer to this did not get through at first, and it counts. Do not send it again."


def notice(entry: Entry, key: str, seats: Seats) -> Reply:
    """The message that tells the channel of a change late. A private result stays behind a button."""
    if entry.closed:
        text = f"A command by {person(entry.user)} got no answer, so I took it back. Send it again."
        buttons = (Button("Turn card", "/turn"),) if seats.card else ()
        return Reply(text, buttons=buttons, names=seats.people).addressed(table=key)
    text = entry.views.public or f"A private command by {person(entry.user)} went through."
    ways = [Button("Details" if entry.views.public else "Show", f"/log {entry.number}")]
    if entry.kind == "change":
        ways.insert(0, Button("Undo", f"/undo {entry.number}"))
    if seats.card and seats.card.stamp == entry.number:
        ways.insert(0, Button("Turn card", "/turn", primary=True))
    return Reply(f"{text}\n{LATE}", buttons=tuple(ways), names=seats.people).addressed(table=key)


def repeats(request: Request, entry: Entry) -> bool:
    """Whether a request would do again what an entry has done, for the same user."""
    is_the_same = request.line.lower().split() == entry.lines[0].lower().split()
    is_another_undo = entry.command == "undo" and request.line.startswith("/undo")  # by its button, or typed
    return entry.sender == request.user and not entry.closed and (is_the_same or is_another_undo)


async def notice_of(game: Game, key: str, number: int) -> tuple[str, Reply] | None:
    """An entry's late notice, with the channel that it belongs in."""
    entry = await game.store.entry(key, number)
    seats = await game.store.seats(key)
    return (entry.channel, notice(entry, key, seats or Seats())) if entry else None


async def take_back(game: Game, key: str, number: int) -> bool:
    """Undo a change if nothing has been done since, and say whether it was undone."""
    async with game.lock(key):
        saved = await game.store.load(key)
        changes = await game.store.changes(key, since=number)
        if saved.number != number or not changes:
            return False
        (change,) = changes
        table = restored(saved.table, change.earlier)
        _, records = difference(saved.table, table)
        commit = Commit(
            replace(saved, table=table),
            guild="",
            records=records,
            closes=(number,),
            reopens=(change.entry.replaces,),
        )
        await game.store.commit(commit)
        return True
