"""Turns what a call did into its reply, its journal entry and its commit."""

import dataclasses
import time

from msgspec import ValidationError
from msgspec.structs import replace

from bot.controls import Button
from bot.engine import live_card, pings
from bot.engine.call import Call
from bot.engine.entry_size import within_limit
from bot.errors import NotAllowed
from bot.markup import person
from bot.replies.narration.headlines import tone
from bot.replies.narration.story import in_brief, tell
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer
from bot.replies.words import some
from bot.rules.combatant import Combatant
from bot.rules.table import Table
from bot.store.journal import Commit, Entry, Kind, View, Views
from bot.store.records import SEATS, Records, difference, encode, restored

MAX_PEOPLE = 500


def shown(call: Call, reply: Reply) -> tuple[Reply, Commit | None]:
    """For a handler that made its own reply. Only a GM's seat that was taken on the way needs saving."""
    reply.buttons += tuple(call.outcome.buttons)
    reply.private = reply.private or call.outcome.private
    reply.ping = reply.ping or call.outcome.ping
    if reply.form and call.order.draft:
        boxes = zip(reply.form.boxes, call.order.draft, strict=False)
        reply.form = dataclasses.replace(
            reply.form, boxes=tuple(dataclasses.replace(box, text=text) for box, text in boxes)
        )
    if call.seats == call.saved.seats:
        return reply, None
    return reply, commit_of(call, entry_of(call, "note", Views(tell(call.scene, Viewer(call.table.combatants)))))


async def told(call: Call) -> tuple[Reply, Commit]:
    """For a handler that has run to its end, and left its events to be told."""
    outcome = call.outcome
    views = _views(call)
    earlier, records = difference(call.saved.table, call.table)
    _require_loadable(records)
    if records:
        outcome.board = True
    kind = _kind(call, changed=bool(earlier))
    placing = live_card.place(call)
    entry = entry_of(call, kind, _with_details(call, views))
    if placing.post != entry.number:
        entry = replace(entry, post=placing.post)
    if placing.brief:
        entry = replace(entry, brief=in_brief(call.scene, Viewer(_everyone(call))))
    entry = within_limit(entry)
    reply = await live_card.dress(call, _reply(call, views, entry), entry, changed=bool(records))
    return reply, commit_of(call, entry, records, earlier if kind == "change" else None)


def _kind(call: Call, changed: bool) -> Kind:
    fixes_a_change = call.order.fixes is not None and call.order.fixes.kind == "change"
    if (changed or fixes_a_change) and not call.outcome.final:
        return "change"
    return "roll" if call.scene.dice.rolled or call.outcome.rollable else "note"


def _everyone(call: Call) -> dict[str, Combatant]:
    """With those whom the command has removed."""
    return {**call.saved.table.combatants, **call.start.combatants, **call.table.combatants}


def _views(call: Call) -> Views:
    """The story for everyone, for the GM, and for each player who may see more than everyone."""
    scene = call.scene
    privacy = call.line.privacy
    everyone = _everyone(call)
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
    if call.outcome.shelved:  # not even the GM reads what is in somebody's library
        return Views(gm="", own=(View(call.user, story),))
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
    passed_over = call.targets.passed_over.items()
    if told := [f"{name} ({why})" for name, why in passed_over if scene[name].visibility != "hidden"]:
        scene.note("passed over", detail=some(told))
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


def _buttons(call: Call, views: Views, kind: Kind) -> tuple[Button, ...]:
    scene = call.scene
    buttons = list(call.outcome.buttons)
    row = max((button.row for button in buttons), default=0)
    if kind == "change":
        buttons.append(Button("Undo", f"/undo {scene.number}", row=row))
    has_details = scene.dice.rolled or call.outcome.rollable or scene.details or views.gm is not None
    if call.line.privacy:
        buttons.append(Button("Show", f"/log {scene.number}", row=row))
    elif has_details and not call.outcome.private:
        buttons.append(Button("Details", f"/log {scene.number}", row=row))
    return tuple(buttons)


def _reply(call: Call, views: Views, entry: Entry) -> Reply:
    user = call.request.user
    gm = call.rights.is_gm(user)
    reply = Reply(
        views.public, buttons=_buttons(call, views, entry.kind), full_text=views.gm if gm and views.gm else ""
    )
    reply.picture = call.outcome.picture
    if entry.brief is not None:
        reply.text = entry.brief
        reply.lead = entry.brief.count("\n") + 1
    if call.outcome.private:
        reply.text = views.seen_by(user, gm)
        reply.private = True
    else:
        reply.ping = call.outcome.ping or pings.awaited(call)
    if not call.line.privacy:
        reply.tone = tone(call.scene)
    if not (call.outcome.private or call.line.privacy):
        reply.affected = (*pings.affected(call), *call.outcome.called)
    return reply


def _require_loadable(records: Records) -> None:
    """Bounds are checked when a record is read, so one that is past them must never be written."""
    try:
        restored(Table(), records)
    except ValidationError as error:
        raise NotAllowed(f"That goes past what a table can hold: {error}.") from None


def entry_of(call: Call, kind: Kind, views: Views) -> Entry:
    return Entry(
        number=call.scene.number,
        at=int(time.time()),
        kind=kind,
        channel=call.request.place.channel,
        user=call.order.user,
        name=call.order.name,
        lines=call.order.lines,
        views=views,
        command=call.line.command,
        dice=tuple(call.scene.dice.rolled),
        joined=call.outcome.joined,
        privacy=call.line.privacy,
        gms_own=call.line.gms_own,
        tapped=call.order.words_first,
        actor=call.targets.chosen,
        replaces=call.order.fixes.number if call.order.fixes else 0,
        fixer=call.request.user if call.order.fixes and call.request.user != call.order.user else "",
        spare=tuple(call.roller.kept),
    )


def commit_of(call: Call, entry: Entry, records: Records | None = None, earlier: Records | None = None) -> Commit:
    request = call.request
    if call.seats.people.get(request.user) != request.name:
        known = list(call.seats.people.items())[1 - MAX_PEOPLE :]
        call.seat(people=dict([*known, (request.user, request.name)]))
    records = dict(records or {})
    if call.seats != call.saved.seats or call.saved.damaged:
        records[SEATS] = encode(call.seats)
    return Commit(
        saved=replace(call.saved, table=call.table, seats=call.seats, number=max(entry.number, call.seats.last_used)),
        guild=request.place.guild,
        records=records,
        request=request.id,
        entry=entry,
        earlier=earlier,
        upload=call.outcome.kept,
        closes=(*call.outcome.closes, *call.order.closes),
        replaces=call.replaces,
        reopens=call.outcome.reopens,
        restores=call.outcome.restores,
        link=call.outcome.link,
        visitors=tuple({request.user, *call.outcome.mentioned} - call.saved.seats.people.keys()),
        erase=call.outcome.erase,
        shelved=tuple(call.outcome.shelved),
    )
