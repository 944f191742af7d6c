"""Turns what a call did into its reply, its journal entry and its commit."""

import time

from msgspec import ValidationError
from msgspec.structs import replace

from bot.engine.call import Call
from bot.engine.outcome import Outcome
from bot.engine.request import Question
from bot.errors import NotAllowed
from bot.markup import person
from bot.replies.notes import tell_note
from bot.replies.reply import Button, Reply
from bot.replies.story import tell, tone
from bot.replies.viewer import Viewer
from bot.rules.events import Refusal
from bot.rules.table import Table
from bot.store.journal import Commit, Entry, Kind, View, Views
from bot.store.records import SEATS, Records, difference, encode, restored

MAX_PEOPLE = 500


def shown(call: Call, reply: Reply) -> tuple[Reply, Commit | None]:
    """For a handler that made its own reply. Only a GM's seat that was taken on the way needs saving."""
    reply.buttons += tuple(call.outcome.buttons)
    reply.private = reply.private or call.outcome.private
    reply.ping = reply.ping or call.outcome.ping
    if call.seats == call.saved.seats:
        return reply, None
    return reply, _commit(call, "note", Views(tell(call.scene, Viewer(call.table.combatants))))


def told(call: Call) -> tuple[Reply, Commit]:
    """For a handler that has run to its end, and left its events to be told."""
    outcome = call.outcome
    views = _views(call)
    earlier, records = difference(call.start, call.table)
    if call.start is not call.saved.table:
        _, records = difference(call.saved.table, call.table)
    _require_loadable(records)
    if records:
        outcome.board = True
    undoable = bool(earlier) and not outcome.final
    rolled = bool(call.scene.dice.rolled) or outcome.rollable
    buttons = list(outcome.buttons)
    if undoable:
        buttons.append(Button("Undo", f"/undo {call.scene.number}"))
    if call.line.privacy:
        buttons.append(Button("Show", f"/log {call.scene.number}"))
    elif not outcome.private and (rolled or call.scene.details or views.gm is not None):
        buttons.append(Button("Details", f"/log {call.scene.number}"))
    logged = _with_details(call, views)
    if undoable:
        commit = _commit(call, "change", logged, records=records, earlier=earlier)
    else:
        commit = _commit(call, "roll" if rolled else "note", logged, records=records)
    return _reply(call, views, tuple(buttons)), commit


def asked(call: Call, question: Question) -> tuple[Reply, Commit]:
    yes = Button(question.label, f"/table yes {call.scene.number}", primary=True)
    _abandon(call)
    views = Views(gm=question.text, own=(View(call.user, question.text),))
    commit = _commit(call, "question", views, offers_seat=question.offers_seat)
    return Reply(question.text, private=True, tone="fair", buttons=(yes,)), replace(commit, upload=call.order.upload)


def refused(call: Call, refusal: Refusal) -> tuple[Reply, Commit]:
    text = tell_note(refusal.note, Viewer(call.saved.table.combatants))
    allow = Button("Allow", f"/table allow {call.scene.number}")
    _abandon(call)
    return Reply(text, tone="error", buttons=(allow,)), _commit(call, "refusal", Views(text))


def _views(call: Call) -> Views:
    """The story for everyone, for the GM, and for each player who may see more than everyone."""
    scene = call.scene
    privacy = call.line.privacy
    everyone = {**call.saved.table.combatants, **call.start.combatants, **call.table.combatants}
    public = Viewer(everyone)
    story = tell(scene, public)
    if not story and not privacy:
        call.outcome.private = True  # all there is to tell is for the GM alone, so not even the comment goes out
    if _add_afterword(call):
        story = tell(scene, public)
    views = Views(story)
    if public.masked:
        own = tuple(View(owner, tell(scene, Viewer(everyone, owner))) for owner in public.owners)
        views = Views(story, gm=tell(scene, Viewer(everyone, gm=True)), own=own)
    if not (call.outcome.private or privacy):
        return views
    return Views(
        public=f"{person(call.user)} made a {privacy} roll." if privacy else "",
        gm=views.seen_by(call.user, gm=True),
        own=() if privacy == "blind" else (View(call.user, views.seen_by(call.user, gm=False)),),
    )


def _add_afterword(call: Call) -> bool:
    """Add what the line itself leaves to say, and tell whether there was anything."""
    scene = call.scene
    so_far = len(scene.events)
    # A D100 says so on its own line.
    if small := dict.fromkeys(die.name for die in scene.dice.rolled if die.entered and die.sides < 100):
        scene.note("entered dice", detail=", ".join(small))
    if scene.dice.entered:
        scene.note("unused dice", detail=" ".join(f"{name}={face}" for name, face in scene.dice.entered))
    if call.line.comment:
        scene.note("comment", detail=call.line.comment)
    if call.order.preface:
        scene.events.append(call.order.preface)
    return len(scene.events) > so_far


def _with_details(call: Call, views: Views) -> Views:
    if not call.scene.details:
        return views
    public = tell(call.scene, Viewer(call.table.combatants), details=True)
    full = tell(call.scene, Viewer(call.table.combatants, gm=True), details=True)
    return Views(f"{views.public}\n\n{public}", gm=f"{views.seen_by(call.user, gm=True)}\n\n{full}")


def _reply(call: Call, views: Views, buttons: tuple[Button, ...]) -> Reply:
    user = call.request.user
    gm = call.rights.is_gm(user)
    private = call.outcome.private
    return Reply(
        views.seen_by(user, gm) if private else views.public,
        private=private,
        tone="plain" if call.line.privacy else tone(call.scene.events),
        buttons=buttons,
        ping=call.outcome.ping,
        full_text=views.gm if gm and views.gm else "",
    )


def _require_loadable(records: Records) -> None:
    """Bounds are checked when a record is read, so one that is past them must never be written."""
    try:
        restored(Table(), records)
    except ValidationError as error:
        raise NotAllowed(f"That goes past what a table can hold: {error}.") from None


def _abandon(call: Call) -> None:
    """Only the entry is kept of a command that did not finish, and the GM's seat if it was taken on the way."""
    gms = call.seats.gms if call.order.seat else call.saved.seats.gms
    call.rights.seats = replace(call.saved.seats, gms=gms)
    call.scene.table = call.saved.table
    call.scene.dice.rolled = []
    call.outcome = Outcome(mentioned=call.outcome.mentioned)


def _commit(
    call: Call,
    kind: Kind,
    views: Views,
    *,
    records: Records | None = None,
    earlier: Records | None = None,
    offers_seat: bool = False,
) -> Commit:
    request = call.request
    if call.seats.people.get(request.user) != request.name:
        known = list(call.seats.people.items())[1 - MAX_PEOPLE :]
        call.seat(people=dict([*known, (request.user, request.name)]))
    records = dict(records or {})
    if call.seats != call.saved.seats:
        records[SEATS] = encode(call.seats)
    entry = Entry(
        number=call.scene.number,
        at=int(time.time()),
        kind=kind,
        channel=request.place.channel,
        user=call.order.user,
        name=call.order.name,
        lines=call.order.lines,
        views=views,
        command=call.line.command,
        dice=tuple(call.scene.dice.rolled),
        joined=call.outcome.joined,
        privacy=call.line.privacy,
        gms_own=call.line.gms_own,
        offers_seat=offers_seat,
    )
    return Commit(
        saved=replace(call.saved, table=call.table, seats=call.seats, number=max(entry.number, call.seats.last_used)),
        guild=request.place.guild,
        records=records,
        request=request.id,
        entry=entry,
        earlier=earlier,
        closes=(*call.outcome.closes, *call.order.closes),
        link=call.outcome.link,
        visitors=tuple({request.user, *call.outcome.mentioned} - call.saved.seats.people.keys()),
        erase=call.outcome.erase,
    )
