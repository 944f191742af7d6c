"""Keeps one card live in a fight or a chase, as the channel's last message, and decides which message shows a command.

A post is a message. An entry's own goes by that entry's number, and a card that it begins by minus that.
A tap adds its entry to the card that it came from. Once a card is spent, it shows only those entries.
"""

from msgspec.structs import replace

from bot.engine import pings
from bot.engine.call import Call
from bot.engine.order import Tapped
from bot.engine.outcome import CardRole
from bot.replies.cards import turn_card
from bot.rules.events import Attacked, Hit
from bot.rules.map import maps
from bot.rules.values import Frozen
from bot.store.journal import Card

_ANEW = (CardRole.LIVE_ANEW, CardRole.LIVE_APART)


class Placing(Frozen):
    """Where a command's story goes."""

    post: int
    brief: bool = False  # without its whole arithmetic


def place(call: Call) -> Placing:
    """Decide which post shows the command, and move the live card, which the seats remember."""
    own = Placing(call.scene.number)
    live = call.seats.card
    if call.outcome.post and _tapped(call) and not call.outcome.private:
        return Placing(call.outcome.post, brief=True)
    if not _needs_card(call):
        return _retire(call, live) if live and not live.closing else own
    if call.outcome.private:
        if _moves_play_on(call):
            _outdate_card(call)
        return own
    if _moves_play_on(call):
        return _take_over(call)
    follow(call)
    return own


def follow(call: Call) -> None:
    """Have the live card follow a public reply in its channel. Its controls keep their stamp."""
    live = call.seats.card
    if live and not live.closing and _is_here(call, live):
        call.seat(card=replace(_with_traces(call, live), post=-call.scene.number, before=live.post))


def _tapped(call: Call) -> bool:
    return isinstance(call.order.origin, Tapped)


def _is_here(call: Call, live: Card) -> bool:
    return live.channel == call.request.place.channel


def _moves_play_on(call: Call) -> bool:
    return call.outcome.card is not CardRole.NONE or call.line.on_card or pings.turn_changed(call)


def _closing(call: Call) -> bool:
    """Whether the command ends a fight, or comes from the card that closed one."""
    live = call.seats.card
    return call.outcome.card is CardRole.CLOSING or (live is not None and live.closing and call.line.on_card)


def _needs_card(call: Call) -> bool:
    return bool(call.table.fight or call.table.waiting or call.table.chase) or _closing(call)


def _retire(call: Call, live: Card) -> Placing:
    """What the card waited for has gone. A tap turns it into its result, unless that must ping somebody."""
    call.seat(card=None)
    is_its_answer = _tapped(call) and _moves_play_on(call) and _is_here(call, live)
    if is_its_answer and not (call.outcome.private or pings.concerned(call)):
        return Placing(live.post, brief=True)
    return Placing(call.scene.number)


def _outdate_card(call: Call) -> None:
    """Give the live card a new stamp, after a private command that cannot take its place."""
    live = call.seats.card
    if live is None or pings.turn_changed(call):
        call.outcome.buttons.append(turn_card.SHOW)
    call.seat(card=replace(live, stamp=call.scene.number) if live else None)


def _take_over(call: Call) -> Placing:
    """Bring the card up to date: in place after a tap if it can be, and otherwise as a new message."""
    number = call.scene.number
    live = call.seats.card
    closing = _closing(call) and not (call.table.fight or call.table.chase)
    card = Card(-number, stamp=number, channel=call.request.place.channel, closing=closing)
    if live and not live.closing:
        card = replace(card, trails=live.trails, struck=live.struck)
    if live and call.line.command == "turn" and call.table == call.saved.table:  # the private panels stay good
        card = replace(card, stamp=live.stamp)
    if closing:
        card = replace(card, fought=_fought(call, live))
    card = _with_traces(call, card)
    is_from_the_card = live is not None and _tapped(call) and _is_here(call, live)
    if live and is_from_the_card and _can_stay(call):
        call.seat(card=replace(card, post=live.post))
        return Placing(live.post, brief=True)
    call.seat(card=replace(card, before=live.post) if live else card)
    if closing:
        return Placing(card.post, brief=_tapped(call))
    if live and is_from_the_card and not live.closing and call.outcome.card is not CardRole.LIVE_APART:
        return Placing(live.post, brief=True)
    return Placing(number, brief=_tapped(call))


def _fought(call: Call, live: Card | None) -> tuple[int, ...]:
    if call.start.fight:
        return tuple(call.start.combatants[name].rank for name in call.start.fight.order)
    return live.fought if live else ()


def _can_stay(call: Call) -> bool:
    """Whether an edit will do. It notifies nobody, so whatever calls for a ping needs a new message."""
    return not (pings.calls_anew(call) or pings.concerned(call) or call.outcome.card in _ANEW)


def _with_traces(call: Call, card: Card) -> Card:
    """The card, with the latest moves and hits that the table has seen, for its map."""
    if call.table.map is None or call.outcome.outside_undo or call.line.privacy:
        return replace(card, trails={}, struck=())
    moved = {}
    for who in call.table.combatants.values():
        before = call.saved.table.combatants.get(who.name)
        if (
            before
            and before.token
            and before.token is not who.token
            and "hidden" not in (before.visibility, who.visibility)
        ):
            start = (before.token.column, before.token.row)
            if start != maps.position(call.scene, who.name):
                moved[who.rank] = start
    if moved:
        card = replace(card, trails=moved if _moves_play_on(call) else {})  # a token that is only placed leaves none
    if any(isinstance(event, Attacked | Hit) for event in call.scene.events):
        hit = (call.scene[event.who] for event in call.scene.events if isinstance(event, Hit))
        card = replace(card, struck=tuple(who.rank for who in hit if who.name and who.visibility != "hidden"))
    return card
