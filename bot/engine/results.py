"""Turns what a call did into its reply, its journal entry and its commit."""

import time

from msgspec import ValidationError
from msgspec.structs import replace

from bot.controls import Button
from bot.engine import audiences, full_clocks, hidden_turns, highlights, live_card, pings, posts, privacy, undone_dice
from bot.engine.call import Call
from bot.engine.entry_size import within_limit
from bot.errors import NotAllowed
from bot.replies.narration.story import in_brief, tell
from bot.replies.narration.tone import tone
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer
from bot.rules.table import Table
from bot.store.journal import Commit, Entry, Kind, Views
from bot.store.records import SEATS, Records, difference, encode, restored

MAX_PEOPLE = 500


async def shown(call: Call, reply: Reply) -> tuple[Reply, Commit | None]:
    """Finish a reply that its handler has made. Only the seats can need saving: a new GM, or a card's move."""
    reply = replace(
        reply,
        buttons=(*reply.buttons, *call.outcome.buttons),
        private=reply.private or call.outcome.private,
        form=reply.form.filled(call.order.draft) if reply.form and call.order.draft else reply.form,
    )
    reply = reply.addressed(line_is_secret=_keeps_its_line(call, reply, holds_back=bool(reply.full_text)))
    if not reply.form:
        reply.then = (*reply.then, *full_clocks.for_the_gm(call))
    kind: Kind = "look" if call.seats == call.saved.seats else "note"
    if not (reply.private or reply.form):
        live_card.follow(call)
    if posts.begins_a_card(call):
        reply.then = (*reply.then, *await posts.under_a_look(call))
    if call.seats == call.saved.seats:
        return reply, None
    return reply, commit_of(call, entry_of(call, kind, Views(tell(call.scene, Viewer(call.table.combatants)))))


async def told(call: Call) -> tuple[Reply, Commit]:
    """Tell the events of a handler that has run to its end, and make the commit that saves what it did."""
    outcome = call.outcome
    public = Viewer(audiences.everyone_in(call))
    views = audiences.views_of(call, public)
    earlier, records = difference(call.saved.table, call.table)
    _require_loadable(records)
    if records:
        outcome.board = True
    kind = _kind(call, changed=bool(earlier))
    undone_dice.use_up(call)
    placing = live_card.place(call)
    hidden_turns.add_card(call)
    outcome.then += full_clocks.for_the_gm(call)
    entry = entry_of(call, kind, audiences.with_details(call, views))
    entry = _placed(call, entry, placing, views)
    entry = within_limit(highlights.added(call, entry) if kind == "change" else entry, has_parts=_has_parts(call))
    reply = _reply(call, views, entry)
    line_is_secret = _keeps_its_line(call, reply, holds_back=public.masked)
    touches_the_hidden = public.passed_over_somebody and not call.scene.dice.rolled  # so it has no Details button
    is_told_already = line_is_secret and not call.request.table and call.request.answers is None  # by its own answer
    if reply.full_text and not (reply.private or is_told_already) and (touches_the_hidden or call.line.privacy):
        outcome.then.append(Reply(reply.full_text, private=True))
    reply = await posts.dress(call, reply, entry, changed=bool(records))
    return reply.addressed(line_is_secret=line_is_secret), commit_of(
        call, entry, records, earlier if kind == "change" else None
    )


def _has_parts(call: Call) -> bool:
    """Whether the caller could do the same in smaller commands. A turn, Auto, an undo or an erasure is all one."""
    return not (pings.turn_changed(call) or call.outcome.auto or call.outcome.outside_undo)


def _placed(call: Call, entry: Entry, placing: live_card.Placing, views: Views) -> Entry:
    """The entry with its post, and with what that shows. One that leaves nothing to tell goes on its card."""
    brief = None
    if placing.brief:
        brief = views.public if call.line.privacy else in_brief(call.scene, Viewer(audiences.everyone_in(call)))
    elif entry.views.public != views.public:
        brief = views.public  # without the rolls that only the log keeps
    post = placing.post
    shown = views.public if brief is None else brief
    if post == entry.number and posts.begins_a_card(call) and not posts.worth_showing(shown):
        post = -entry.number
    return replace(
        entry,
        post=0 if post == entry.number else post,
        brief=None if call.outcome.private else brief,
        tone="plain" if call.line.privacy else tone(call.scene),
    )


def _keeps_its_line(call: Call, reply: Reply, holds_back: bool) -> bool:
    return not reply.private and privacy.says_more_than_its_story(call, holds_back)


def _kind(call: Call, changed: bool) -> Kind:
    fixes_a_change = call.order.fixes is not None and call.order.fixes.kind == "change"
    if (changed or fixes_a_change) and not call.outcome.outside_undo:
        return "change"
    return "roll" if call.scene.dice.rolled or call.outcome.counts_as_roll else "note"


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
        tone=entry.tone,
        buttons=_buttons(call, entry),
        picture=call.outcome.picture,
        full_text=own if own != views.public and (gm or call.line.privacy) else "",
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
