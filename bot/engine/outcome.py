"""Turns what a call did into its reply, its journal entry and its commit."""

import time

from msgspec import ValidationError
from msgspec.structs import replace

from bot.engine.call import Call
from bot.engine.request import Question
from bot.errors import NotAllowed
from bot.markup import person
from bot.replies.notes import tell_note
from bot.replies.reply import Button, Reply
from bot.replies.story import tell, tone
from bot.replies.viewer import Viewer
from bot.rules.events import Refusal
from bot.rules.table import Table
from bot.store.journal import Commit, Entry, Kind
from bot.store.records import SEATS, Records, difference, encode, restored

MAX_PEOPLE = 500


def _views(call: Call) -> dict[str, str]:
    """The story for everyone, for the GM, and for each player who may see more than everyone."""
    scene, start = call.scene, call.order.table or call.saved.table
    everyone = {**call.saved.table.combatants, **start.combatants, **call.table.combatants}
    public = Viewer(everyone)
    views = {"": tell(scene, public)}
    # With nothing to tell but what the GM alone may know, not even the comment goes out.
    call.private |= not views[""] and not call.privacy
    if _afterword(call):
        views[""] = tell(scene, public)
    if public.masked:
        views["gm"] = tell(scene, Viewer(everyone, gm=True))
        views |= {f"user:{owner}": tell(scene, Viewer(everyone, owner)) for owner in public.owners}
    if call.private or call.privacy:
        own = {} if call.privacy == "blind" else {f"user:{call.user}": views.get(f"user:{call.user}", views[""])}
        note = f"{person(call.user)} made a {call.privacy} roll." if call.privacy else ""
        views = {"": note, "gm": views.get("gm", views[""]), **own}
    return views


def _with_details(call: Call, views: dict[str, str]) -> dict[str, str]:
    if not call.scene.details:
        return views
    public, full = (tell(call.scene, Viewer(call.table.combatants, gm=gm), details=True) for gm in (False, True))
    return {"": f"{views['']}\n\n{public}", "gm": f"{views.get('gm', views[''])}\n\n{full}"}


def _afterword(call: Call) -> bool:
    """Add what the line itself leaves to say, and tell whether there was anything."""
    scene, so_far = call.scene, len(call.scene.events)
    # A D100 says so on its own line.
    if small := dict.fromkeys(die.name for die in scene.dice.rolled if die.entered and die.sides < 100):
        scene.note("entered dice", detail=", ".join(small))
    if scene.dice.entered:
        scene.note("unused dice", detail=" ".join(f"{name}={face}" for name, face in scene.dice.entered))
    if call.comment:
        scene.note("comment", detail=call.comment)
    if call.order.preface:
        scene.note(call.order.preface[0], detail=call.order.preface[1])
    return len(scene.events) > so_far


def told(call: Call) -> tuple[Reply, Commit]:
    """For a handler that has run to its end."""
    scene, number, gm = call.scene, call.scene.number, call.is_gm(call.request.user)
    views = _views(call)
    earlier, records = difference(call.order.table or call.saved.table, call.table)
    if call.order.table:
        records = difference(call.saved.table, call.table)[1]
    _require_loadable(records)
    undoable = bool(earlier) and not call.final
    kind: Kind = "change" if undoable else "roll" if scene.dice.rolled or call.rollable else "note"

    buttons = list(call.buttons)
    if undoable:
        buttons.append(Button("Undo", f"/undo {number}"))
    if call.privacy or (not call.private and (scene.dice.rolled or scene.details or call.rollable or "gm" in views)):
        buttons.append(Button("Show" if call.privacy else "Details", f"/log {number}"))
    commit = _commit(call, kind, _with_details(call, views), records, earlier if undoable else None)
    reply = Reply(
        views[""], call.private, "plain" if call.privacy else tone(scene.events), tuple(buttons), ping=call.ping
    )
    reply.full_text = views.get("gm", "") if gm else ""
    if call.private:
        reply.text = views.get("gm" if gm else f"user:{call.request.user}", views[""])
    call.board |= bool(records)
    return reply, commit


def _require_loadable(records: Records) -> None:
    """Bounds are checked when a record is read, so one that is past them must never be written."""
    try:
        restored(Table(), records)
    except ValidationError as error:
        raise NotAllowed(f"That goes past what a table can hold: {error}.") from None


def asked(call: Call, question: Question) -> tuple[Reply, Commit]:
    views = {"": "", "gm": question.text, f"user:{call.user}": question.text}
    reply = Reply(question.text, True, "fair", (Button(question.label, f"/table yes {call.scene.number}", True),))
    return reply, replace(_stopped(call, "question", views), upload=call.order.upload)


def refused(call: Call, refusal: Refusal) -> tuple[Reply, Commit]:
    text = tell_note(refusal.note, Viewer(call.saved.table.combatants))
    reply = Reply(text, False, "error", (Button("Allow", f"/table allow {call.scene.number}"),))
    return reply, _stopped(call, "refusal", {"": text})


def _stopped(call: Call, kind: Kind, views: dict[str, str]) -> Commit:
    """Only the entry is kept of a command that did not finish, and the GM's seat if it was taken on the way."""
    call.scene.table, call.scene.dice.rolled = call.saved.table, []
    call.seats = replace(call.saved.seats, gms=call.seats.gms) if call.order.seat else call.saved.seats
    call.closes, call.erase, call.link = (), False, None
    return _commit(call, kind, views, {}, None)


def _commit(call: Call, kind: Kind, views: dict[str, str], records: Records, earlier: Records | None) -> Commit:
    request, order, number = call.request, call.order, call.scene.number
    named = {request.user, *call.mentioned}
    visitors = tuple(user for user in named if user not in call.saved.seats.people)
    if call.seats.people.get(request.user) != request.name:
        known = list(call.seats.people.items())[1 - MAX_PEOPLE :]
        call.seat(people=dict([*known, (request.user, request.name)]))
    if call.seats != call.saved.seats:
        records = {**records, SEATS: encode(call.seats)}
    entry = Entry(
        number,
        int(time.time()),
        kind,
        request.place.channel,
        order.user,
        order.name,
        order.lines,
        views,
        tuple(call.scene.dice.rolled),
        call.joined,
        privacy=call.privacy,
        gms_own=call.gms_own,
    )
    saved = replace(call.saved, table=call.table, seats=call.seats, number=max(number, call.seats.last_used))
    closes = (*call.closes, *order.closes)
    return Commit(
        saved, request.place.guild, records, request.id, entry, earlier, None, closes, call.link, visitors, call.erase
    )
