"""Keeps one message live in a fight, and revises the messages that a command has outdated.

A post is a message, and goes by the number of the entry that began it. Later entries can be added to it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.controls import Button
from bot.engine import pings
from bot.engine.call import Call
from bot.engine.order import Tapped
from bot.engine.outcome import CardRole
from bot.replies.cards import turn_card
from bot.replies.cards.called_roll import roll_call
from bot.replies.narration.phrases import ASKS_FOR_A_DEFENCE
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer
from bot.rules.rolls import called_rolls
from bot.store.journal import Card, Entry

_MOST_MARKED = 10  # of the messages that one undo takes back
_MOST_ON_A_POST = 12


@dataclass(frozen=True)
class Placing:
    """Where a command's story goes."""

    post: int
    brief: bool = False  # without its arithmetic


def place(call: Call) -> Placing:
    """Decide which post shows the command, and move the live card, which the seats remember."""
    own = Placing(call.scene.number)
    live = call.seats.card
    if call.outcome.post and _tapped(call) and not call.outcome.private:
        return Placing(call.outcome.post, brief=True)
    if not _moves_play_on(call):
        if live and not live.closing and not _needs_card(call):  # what it waited for has gone
            call.seat(card=None)
        return own
    if not _needs_card(call) and (live is None or live.closing):
        return own
    if call.outcome.private:
        _outdate_card(call)
        return own
    return _take_over(call)


def _tapped(call: Call) -> bool:
    return isinstance(call.order.origin, Tapped)


def _moves_play_on(call: Call) -> bool:
    return call.outcome.card is not CardRole.NONE or call.line.on_card or pings.turn_changed(call)


def _closing(call: Call) -> bool:
    """Whether the command ends a fight, or comes from the card that closed one."""
    live = call.seats.card
    return call.outcome.card is CardRole.CLOSING or (live is not None and live.closing and call.line.on_card)


def _needs_card(call: Call) -> bool:
    return bool(call.table.fight or call.table.waiting) or _closing(call)


def _outdate_card(call: Call) -> None:
    """Give the live card a new stamp, after a private command that cannot take its place."""
    live = call.seats.card
    if live is None or pings.turn_changed(call):
        call.outcome.buttons.append(turn_card.SHOW)
    call.seat(card=live.stamped(call.scene.number) if live and _needs_card(call) else None)


def _take_over(call: Call) -> Placing:
    """Make the command's post the live card. A tap stays on the card that it came from, if it can."""
    live = call.seats.card
    stays = live is not None and _tapped(call) and _can_stay(call, live)
    post = live.post if live and stays else call.scene.number
    closing = _closing(call) and not call.table.fight
    card = Card(post, stamp=call.scene.number, channel=call.request.place.channel, closing=closing)
    call.seat(card=card if _needs_card(call) else None)
    return Placing(post, brief=_tapped(call) and (stays or not call.outcome.writes.closes))


def _can_stay(call: Call, live: Card) -> bool:
    """Whether an edit will do. It notifies nobody, so whatever calls for a ping needs a new message."""
    notifies = pings.turn_changed(call) or pings.awaited(call) or pings.affected(call)
    return live.channel == call.request.place.channel and not notifies and call.outcome.card is not CardRole.LIVE_ANEW


async def dress(call: Call, reply: Reply, entry: Entry, changed: bool) -> Reply:
    """The reply as a part of its post, followed by the revisions of other posts."""
    if _shares_its_post(call, entry):
        reply = await _as_post(call, reply, entry)
    others = [await _post(call, post) for post in await _outdated(call, changed) if post != entry.on]
    revisions = (other.addressed(revises=True) for other in others if other.text)
    return replace(reply, then=(*call.outcome.then, *revisions)).addressed(
        post=entry.on,
        revises=entry.on != entry.number,
        lasting=not reply.private and (entry.kind != "roll" or call.seats.card != call.saved.seats.card),
        dismisses=call.line.on_card and not reply.private,
    )


def _shares_its_post(call: Call, entry: Entry) -> bool:
    """Whether the entry's message also shows earlier entries, the live card or a called roll."""
    live = call.seats.card
    is_live = live is not None and live.post == entry.on
    return entry.on != entry.number or is_live or called_rolls.numbered(call.scene, entry.on) is not None


async def _as_post(call: Call, reply: Reply, entry: Entry) -> Reply:
    shown = await _post(call, entry.on, entry)
    if reply.full_text and entry.brief is None and call.targets.up().visibility == "hidden":
        shown = replace(shown, full_text=reply.full_text)  # without the card that stands in for theirs
    elif reply.full_text and entry.brief is None:
        shown = replace(shown, full_text=shown.text.replace(entry.views.public, reply.full_text, 1))
    return replace(shown, tone=reply.tone, pings=reply.pings)


async def _outdated(call: Call, changed: bool) -> list[int]:
    """The posts that no longer show how things stand."""
    was = call.saved.seats.card
    live = call.seats.card
    posts = [revised.on for revised in await _revised(call)]
    if was and (live is None or live.post != was.post or live.stamp != was.stamp or (changed and not live.closing)):
        posts.append(was.post)
    if call.outcome.post:
        posts.append(call.outcome.post)
    return list(dict.fromkeys(posts))


async def _revised(call: Call) -> list[Entry]:
    entries = [await call.store.entry(call.key, number) for number in list(call.revised)[:_MOST_MARKED]]
    return [entry for entry in entries if entry]


async def _post(call: Call, post: int, new: Entry | None = None) -> Reply:
    """A post as it now stands."""
    entries = [] if post == call.scene.number else await call.store.on_post(call.key, post)
    revised = call.revised
    entries = [entry.marked(closed=revised.get(entry.number, entry.closed)) for entry in entries]
    if any(entry.number == post for entry in call.outcome.writes.rewritten):
        return Reply("This note was taken back.", private=not entries[0].views.public).addressed(post=post)
    if new:
        entries.append(new)
    if not entries:
        return Reply()  # it has been erased
    live = call.seats.card
    buttons = []
    if called := called_rolls.numbered(call.scene, post):
        reply = roll_call(call.scene, called, Viewer(call.table.combatants))
    elif live and live.post == post:
        reply = _with_story(turn_card.card(call.scene, live.stamp), entries)
        buttons = _record_buttons(call, entries, new)
    else:
        reply = _with_story(Reply(), entries)
    if any(entry.kind in ("roll", "change") and not entry.closed for entry in entries):
        buttons.append(
            Button("Details", f"/log {post} card", row=turn_card.RECORD if live and live.post == post else 0)
        )
    return replace(reply, buttons=(*reply.buttons, *buttons), private=not entries[0].views.public).addressed(post=post)


def _record_buttons(call: Call, entries: Sequence[Entry], new: Entry | None) -> list[Button]:
    buttons = list(call.outcome.buttons) if new else []
    changes = [entry for entry in entries if entry.kind == "change" and not entry.closed]
    if changes:
        buttons.append(Button("Undo", f"/undo {changes[-1].number}"))
    return [replace(button, row=turn_card.RECORD) for button in buttons]


def _with_story(reply: Reply, entries: Sequence[Entry]) -> Reply:
    """The reply under its entries: what each came to in the lead, and a typed one's arithmetic below."""
    lead: list[str] = []
    rest: list[str] = []
    for entry in (entries[0], *entries[1:][-_MOST_ON_A_POST:]):
        told = (entry.views.public or entry.view(entry.user, entry.by_gm)) if entry.brief is None else entry.brief
        headline, *arithmetic = told.split("\n")
        if entry.closed and entry.kind in ("roll", "change"):
            lead.append(f"Undone: {headline or 'this'}")
        elif entry.brief is None:
            lead.append(headline)
            answered = entry is not entries[-1]
            rest += [line for line in arithmetic if not (answered and line.endswith(ASKS_FOR_A_DEFENCE))]
        else:
            lead += [headline, *arithmetic]
    lead = [line for line in lead if line]
    return replace(reply, text="\n".join(filter(None, [*lead, *rest, reply.text])))
