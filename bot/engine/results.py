"""Turns what a call did into its reply, its journal entry and its commit."""

import dataclasses
import time

from msgspec import ValidationError
from msgspec.structs import replace

from bot.controls import Button
from bot.engine import hidden_turns, live_card, pings, privacy, undone_dice
from bot.engine.call import Call
from bot.engine.entry_size import within_limit
from bot.engine.order import Allowed, Fixed
from bot.errors import NotAllowed
from bot.markup import person
from bot.replies.narration.headlines import tone
from bot.replies.narration.story import in_brief, tell
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer
from bot.replies.words import some
from bot.rules.combat.secrets import without_secrets
from bot.rules.combatant import Combatant
from bot.rules.events import Note, Secret
from bot.rules.table import Table
from bot.store.journal import Commit, Entry, Kind, View, Views
from bot.store.records import SEATS, Records, difference, encode, restored

MAX_PEOPLE = 500


def shown(call: Call, reply: Reply) -> tuple[Reply, Commit | None]:
    """Finish a reply that its handler has made. Only a GM's seat that was taken on the way needs saving."""
    reply = dataclasses.replace(
        reply,
        buttons=(*reply.buttons, *call.outcome.buttons),
        private=reply.private or call.outcome.private,
        form=reply.form.filled(call.order.draft) if reply.form and call.order.draft else reply.form,
    )
    reply = reply.addressed(line_is_secret=_keeps_its_line(call, reply, holds_back=bool(reply.full_text)))
    if call.seats == call.saved.seats:
        return reply, None
    return reply, commit_of(call, entry_of(call, "note", Views(tell(call.scene, Viewer(call.table.combatants)))))


async def told(call: Call) -> tuple[Reply, Commit]:
    """Tell the events of a handler that has run to its end, and make the commit that saves what it did."""
    outcome = call.outcome
    public = Viewer(_everyone(call))
    views = _views(call, public)
    earlier, records = difference(call.saved.table, call.table)
    _require_loadable(records)
    if records:
        outcome.board = True
    kind = _kind(call, changed=bool(earlier))
    undone_dice.use_up(call)
    placing = live_card.place(call)
    hidden_turns.add_card(call)
    entry = entry_of(call, kind, _with_details(call, views))
    if placing.post != entry.number:
        entry = replace(entry, post=placing.post)
    if placing.brief and call.line.privacy:
        entry = replace(entry, brief=views.public)
    elif placing.brief:
        entry = replace(entry, brief=in_brief(call.scene, Viewer(_everyone(call))))
    entry = within_limit(entry)
    reply = _reply(call, views, entry)
    line_is_secret = _keeps_its_line(call, reply, holds_back=public.masked)
    touches_the_hidden = public.passed_over_somebody and not call.scene.dice.rolled  # so it has no Details button
    is_told_already = line_is_secret and not call.request.table and call.request.answers is None  # by its own answer
    if reply.full_text and not (reply.private or is_told_already) and (touches_the_hidden or call.line.privacy):
        outcome.then.append(Reply(reply.full_text, private=True))
    reply = await live_card.dress(call, reply, entry, changed=bool(records))
    return reply.addressed(line_is_secret=line_is_secret), commit_of(
        call, entry, records, earlier if kind == "change" else None
    )


def _keeps_its_line(call: Call, reply: Reply, holds_back: bool) -> bool:
    return not reply.private and privacy.says_more_than_its_story(call, holds_back)


def _kind(call: Call, changed: bool) -> Kind:
    fixes_a_change = call.order.fixes is not None and call.order.fixes.kind == "change"
    if (changed or fixes_a_change) and not call.outcome.outside_undo:
        return "change"
    return "roll" if call.scene.dice.rolled or call.outcome.counts_as_roll else "note"


def _everyone(call: Call) -> dict[str, Combatant]:
    """The combatants by name, with those whom the command has removed."""
    return {**call.saved.table.combatants, **call.start.combatants, **call.table.combatants}


def _views(call: Call, public: Viewer) -> Views:
    """The story for everyone, for the GM, and for each player who may see more than everyone."""
    scene = call.scene
    everyone = _everyone(call)
    story = tell(scene, public)
    if (not story or _changes_only_secrets(call)) and not call.line.privacy:
        call.outcome.private = True  # all there is to tell is for the GM alone, so not even the comment goes out
    if _add_afterword(call, holds_back=public.masked or public.veiled):
        story = tell(scene, public)
    views = Views(story)
    if public.masked or public.veiled:
        own = tuple(View(owner, tell(scene, Viewer(everyone, owner))) for owner in public.owners)
        views = Views(story, gm=tell(scene, Viewer(everyone, gm=True, gm_since=scene.number)), own=own)
    call.outcome.has_details = call.outcome.has_details or public.masked
    return _for_its_audience(call, views)


def _changes_only_secrets(call: Call) -> bool:
    before, after = call.start, call.table
    if (
        call.outcome.outside_undo
        or call.scene.dice.rolled
        or not any(who.secrets for who in before.combatants.values())
    ):
        return False
    return after != before and without_secrets(after) == without_secrets(before)


def _for_its_audience(call: Call, views: Views) -> Views:
    if call.outcome.writes.library:  # not even the GM reads what is in somebody's library
        return Views(gm="", own=(View(call.user, views.public),))
    if call.line.privacy:
        return _in_secret(call, views)
    if call.outcome.private:
        return Views(gm=views.seen_by(call.user, gm=True), own=(View(call.user, views.seen_by(call.user, gm=False)),))
    return views


def _in_secret(call: Call, views: Views) -> Views:
    """The views of a line that asked for privacy. Unless the table has to hear of it, its reply is private."""
    notice = "" if call.outcome.private else _notice(call)
    call.outcome.private = not notice
    users = call.line.whispers if call.line.privacy == "blind" else (call.user, *call.line.whispers)
    own = tuple(View(user, views.seen_by(user, gm=False)) for user in users)
    if call.line.privacy == "blind" and not notice:
        own += (View(call.user, "Done. Only the GM sees the result."),)
    can_be_revealed = call.outcome.can_be_revealed
    if can_be_revealed is None:
        can_be_revealed = bool(call.scene.dice.rolled)
    revealed = views.public if can_be_revealed else ""
    return Views(public=notice, gm=views.seen_by(call.user, gm=True), own=own, revealed=revealed)


def _notice(call: Call) -> str:
    """What the table hears of a secret line. Of a GM's it hears nothing, unless somebody must answer or act."""
    caller = person(call.user)
    is_a_gms = call.user in (*call.saved.seats.gms, call.rights.host)
    if call.line.whispers:
        return f"{caller} whispers to {', '.join(map(person, call.line.whispers))}."
    if is_a_gms and not (pings.turn_changed(call) or pings.asked(call)):
        return ""
    if call.scene.dice.rolled or call.outcome.counts_as_roll:
        return f"{caller} made a {call.line.privacy} roll."
    return f"{caller} did something in secret."


def _add_afterword(call: Call, holds_back: bool) -> bool:
    """Add what the line itself leaves to say, and tell whether there was anything."""
    scene = call.scene
    so_far = len(scene.events)
    # A D100 says so on its own line.
    if small := dict.fromkeys(die.name for die in scene.dice.rolled if die.entered and die.sides < 100):
        scene.note("entered dice", dice=", ".join(small))
    if scene.dice.entered:
        unused = Note("unused dice", dice=" ".join(f"{name}={face}" for name, face in scene.dice.entered))
        # What is left over tells how many dice the NPCs rolled.
        scene.events.append(Secret((unused,)) if holds_back and call.rights.gm else unused)
    passed_over = call.targets.passed_over.items()
    if told := [f"{name} ({why})" for name, why in passed_over if scene[name].visibility != "hidden"]:
        scene.note("passed over", names=some(told))
    if call.line.comment:
        scene.note("comment", detail=call.line.comment)
    match call.order.origin:
        case Allowed():
            scene.note("allowed")
        case Fixed(entry):
            scene.note("fixed", entry=f"no. {entry.number}, fixed by {person(call.request.user)}")
    return len(scene.events) > so_far


def _with_details(call: Call, views: Views) -> Views:
    """The views with the rolls that only the log shows."""
    if not call.scene.details:
        return views
    public = tell(call.scene, Viewer(call.table.combatants), details=True)
    full = tell(call.scene, Viewer(call.table.combatants, gm=True), details=True)
    is_open = not (call.outcome.private or call.line.privacy)
    return replace(
        views,
        public=f"{views.public}\n\n{public}".strip() if is_open else views.public,
        gm=f"{views.seen_by(call.user, gm=True)}\n\n{full}",
        own=() if is_open else views.own,
    )


def _buttons(call: Call, entry: Entry) -> tuple[Button, ...]:
    scene = call.scene
    outcome = call.outcome
    buttons = list(outcome.buttons)
    row = max((button.row for button in buttons), default=0)
    if entry.kind == "change":
        buttons.append(Button("Undo", f"/undo {scene.number}", row=row))
    if call.line.privacy and not outcome.private:
        buttons.append(Button("Show", f"/log {scene.number}", row=row))
    elif entry.views.revealed and (call.rights.gm or call.line.privacy == "secret"):
        buttons.append(Button("Show everyone", f"/log reveal {scene.number}", row=row))
    elif (scene.dice.rolled or scene.details or outcome.counts_as_roll or outcome.has_details) and not outcome.private:
        buttons.append(Button("Details", f"/log {scene.number}", row=row))
    return tuple(buttons)


def _reply(call: Call, views: Views, entry: Entry) -> Reply:
    """The reply as a message of its own, before it is fitted into a card."""
    user = call.request.user
    gm = call.rights.is_gm(user)
    text = views.public if entry.brief is None else entry.brief
    own = views.seen_by(user, gm)
    if call.outcome.private:
        text = own
    if call.outcome.private and call.line.privacy and gm:
        text += "\nSecret: no player sees this reply."
    return Reply(
        text=text,
        private=call.outcome.private,
        tone="plain" if call.line.privacy else tone(call.scene),
        buttons=_buttons(call, entry),
        picture=call.outcome.picture,
        full_text=own if own != views.public and (gm or call.line.privacy) else "",
        lead=1 if entry.brief is None else entry.brief.count("\n") + 1,
        pings=pings.everyone(call),
    )


def _require_loadable(records: Records) -> None:
    """Refuse records that could not be read back, since their bounds are checked only on reading."""
    try:
        restored(Table(), records)
    except ValidationError as error:
        raise NotAllowed(f"That goes past what a table can hold: {error}.") from None


def entry_of(call: Call, kind: Kind, views: Views) -> Entry:
    """The call's entry in the journal."""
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
        joined=call.outcome.writes.joined,
        privacy=call.line.privacy,
        gms_own=call.line.gms_own,
        by_gm=call.rights.is_gm(call.user),
        shared=call.outcome.shared,
        tapped=call.order.written_by_bot,
        actor=call.targets.chosen,
        replaces=call.order.fixes.number if call.order.fixes else 0,
        fixer=call.request.user if call.order.fixes and call.request.user != call.order.user else "",
        spare=tuple(call.roller.kept),
    )


def commit_of(call: Call, entry: Entry, records: Records | None = None, earlier: Records | None = None) -> Commit:
    """All that the call writes. `earlier` is the changed records as they were, which undo needs."""
    request = call.request
    if request.user and call.seats.people.get(request.user) != request.name:
        known = list(call.seats.people.items())[1 - MAX_PEOPLE :]
        call.seat(people=dict([*known, (request.user, request.name)]))
    if entry.kind == "change":
        call.seat(last_rank=call.scene.last_rank)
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
        upload=call.outcome.writes.kept,
        closes=(*call.outcome.writes.closes, *call.order.closes),
        replaces=call.replaces,
        reopens=call.outcome.writes.reopens,
        restores=call.outcome.writes.restores,
        link=call.outcome.writes.link,
        visitors=tuple({request.user, *call.outcome.mentioned} - {"", *call.saved.seats.people}),
        rewritten=call.outcome.writes.rewritten,
        erase=call.outcome.writes.erase,
        shelved=tuple(call.outcome.writes.library),
    )
