"""Keeps one message live in a fight, and revises the messages that a command has outdated.

A post is a message, and goes by the number of the entry that began it. Later entries can be added to it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.controls import Button
from bot.engine import pings
from bot.engine.call import Call
from bot.replies.cards import turn_card
from bot.replies.cards.called_roll import roll_call
from bot.replies.narration.phrases import ASKS_FOR_A_DEFENCE
from bot.replies.reply import Reply
from bot.rules.rolls import called_rolls
from bot.store.journal import Card, Entry

_MOST_MARKED = 10  # of the messages that one undo takes back
_MOST_ON_A_POST = 12


@dataclass(frozen=True)
class Placing:
    post: int  # where the command's story goes
    brief: bool = False  # without its arithmetic


def place(call: Call) -> Placing:
    """Also moves the live card, which the seats remember."""
    own = Placing(call.scene.number)
    outcome = call.outcome
    live = call.seats.card
    closing = outcome.closing or (live is not None and live.closing and call.line.on_card)
    wanted = bool(call.table.fight or call.table.waiting) or closing
    if outcome.post and call.order.tapped:
        return Placing(outcome.post, brief=True)
    if not (outcome.leads or call.line.on_card or pings.turn_changed(call)):
        if live and not live.closing and not wanted:  # what it waited for has gone
            call.seat(card=None)
        return own
    if not wanted and (live is None or live.closing):
        return own
    if outcome.private:
        if live is None or pings.turn_changed(call):
            outcome.buttons.append(turn_card.SHOW)
        call.seat(card=live.stamped(own.post) if live and wanted else None)
        return own
    stays = live is not None and call.order.tapped and _can_stay(call, live)
    post = live.post if live and stays else own.post
    card = Card(post, stamp=own.post, channel=call.request.place.channel, closing=closing and not call.table.fight)
    call.seat(card=card if wanted else None)
    return Placing(post, brief=call.order.tapped and (stays or not outcome.closes))


def _can_stay(call: Call, live: Card) -> bool:
    """An edit notifies nobody, so whatever calls for a ping needs a new message."""
    notifies = pings.turn_changed(call) or pings.awaited(call) or pings.affected(call)
    return live.channel == call.request.place.channel and not notifies and not call.outcome.anew


async def dress(call: Call, reply: Reply, entry: Entry, changed: bool) -> Reply:
    """The reply as a part of its post, followed by the revisions of other posts."""
    was = call.saved.seats.card
    live = call.seats.card
    outdated = [revised.on for revised in await _revised(call)]
    if was and (live is None or live.post != was.post or live.stamp != was.stamp or (changed and not live.closing)):
        outdated.append(was.post)
    if call.outcome.post:
        outdated.append(call.outcome.post)
    if entry.on != entry.number or (live and live.post == entry.on) or called_rolls.numbered(call.scene, entry.on):
        shown = await _post(call, entry.on, entry)
        if reply.full_text and entry.brief is None:
            shown.full_text = shown.text.replace(entry.views.public, reply.full_text, 1)
        reply = replace(shown, tone=reply.tone, ping=reply.ping, affected=reply.affected)
    reply.post = entry.on
    reply.revises = entry.on != entry.number
    reply.lasting = not reply.private and (entry.kind != "roll" or live != was)
    reply.dismisses = call.line.on_card and not reply.private
    revisions = [replace(await _post(call, post), revises=True) for post in dict.fromkeys(outdated) if post != entry.on]
    reply.then = (*call.outcome.then, *(revision for revision in revisions if revision.text))
    return reply


async def _revised(call: Call) -> list[Entry]:
    entries = [await call.store.entry(call.key, number) for number in list(call.revised)[:_MOST_MARKED]]
    return [entry for entry in entries if entry]


async def _post(call: Call, post: int, new: Entry | None = None) -> Reply:
    """A post as it now stands."""
    entries = [] if post == call.scene.number else await call.store.on_post(call.key, post)
    revised = call.revised
    entries = [entry.marked(closed=revised.get(entry.number, entry.closed)) for entry in entries]
    if new:
        entries.append(new)
    if not entries:
        return Reply()  # it has been erased
    live = call.seats.card
    if called := called_rolls.numbered(call.scene, post):
        reply = roll_call(call.scene, called)
    elif live and live.post == post:
        reply = _with_story(call, turn_card.card(call.scene, live.stamp), entries)
        reply.buttons += tuple(_record_buttons(call, entries, new))
    else:
        reply = _with_story(call, Reply(), entries)
    if any(entry.kind in ("roll", "change") and not entry.closed for entry in entries):
        row = turn_card.RECORD if live and live.post == post else 0
        reply.buttons += (Button("Details", f"/log {post} card", row=row),)
    reply.post = post
    reply.private = not entries[0].views.public
    return reply


def _record_buttons(call: Call, entries: Sequence[Entry], new: Entry | None) -> list[Button]:
    buttons = list(call.outcome.buttons) if new else []
    changes = [entry for entry in entries if entry.kind == "change" and not entry.closed]
    if changes:
        buttons.append(Button("Undo", f"/undo {changes[-1].number}"))
    return [replace(button, row=turn_card.RECORD) for button in buttons]


def _with_story(call: Call, reply: Reply, entries: Sequence[Entry]) -> Reply:
    """What each entry came to goes in the lead, and a typed one's arithmetic below."""
    lead: list[str] = []
    rest: list[str] = []
    for entry in (entries[0], *entries[1:][-_MOST_ON_A_POST:]):
        told = (entry.views.public or entry.view(entry.user, gm=False)) if entry.brief is None else entry.brief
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
    reply.text = "\n".join(filter(None, [*lead, *rest, reply.text]))
    reply.lead = max(1, len(lead))
    return reply
