"""A command's events as one text, for one viewer."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import islice

from msgspec.structs import replace

from bot import pacing
from bot.replies.blocks import text_of
from bot.replies.narration.headlines import BREACH, outcome
from bot.replies.narration.notes import tell_note
from bot.replies.narration.phrases import HEADLINES
from bot.replies.narration.rolls import tell_check, tell_hit
from bot.replies.narration.sheet_text import tell_sheet
from bot.replies.narration.status_line import status
from bot.replies.narration.timeline import tell_passage
from bot.replies.viewer import Viewer
from bot.replies.words import dots
from bot.rules.combat.secrets import seemingly_up
from bot.rules.events import (
    Attacked,
    Breach,
    Check,
    Event,
    Fact,
    Hit,
    Note,
    Passage,
    Secret,
    Sheet,
    SpellResisted,
    Status,
    Thrown,
    TurnBegins,
)
from bot.rules.scene import AnyScene

_LONGEST_WORKING = 900
# What a card leaves to Details, or shows in some other way.
_SMALL_PRINT = frozenset(
    (
        "ammo left",
        "AP left",
        "measured",
        "way costs",
        "declaration",
        "undefended",
        "blow changes",
        "undid",
        "redid",
        "also undid",
    )
)
_ASIDES = ("low score", "hides an alias", "starts to tire")  # they are never what a command came to
_IN_THE_HEADLINE = ("parried", "dodged", SpellResisted)
_PREPARATIONS = ("aims", "aims at", "steadies", "is at", "stands")


def _leads(event: Event) -> bool:
    return isinstance(event, Hit | Thrown) or (isinstance(event, Check) and not event.minor)


def _lead(events: Sequence[Event]) -> int:
    """Where the telling starts: at time that passed, or else at the main roll."""
    for place, event in enumerate(events):
        if isinstance(event, Passage):
            return place
    return next((place for place, event in enumerate(events) if _leads(event)), 0)


def _arranged(happened: Sequence[Event]) -> list[Event]:
    """The outcome goes first: a headline if there is one, and otherwise the main roll. A broken rule goes last."""
    asides = [event for event in happened if isinstance(event, Note) and event.what in _ASIDES]
    last: list[Event] = [*asides, *(event for event in happened if isinstance(event, Breach))]
    outdated = [event for event in happened if isinstance(event, Note) and event.what == "AP left"][:-1]
    elsewhere = {id(event) for event in (*last, *outdated)}
    events = [event for event in happened if id(event) not in elsewhere]
    for place, event in reversed(list(enumerate(events))):
        if isinstance(event, Note | Fact) and event.what in HEADLINES:
            return [event, *events[:place], *events[place + 1 :], *last]
    lead = _lead(events)
    return [*events[lead:], *events[:lead], *last]


def _total(thrown: Thrown) -> str:
    if thrown.counts:
        return f"{thrown.total:,} {'success' if thrown.total == 1 else 'successes'}"
    if thrown.passed is None:
        return f"{thrown.total:,}"
    return f"{thrown.total:,} {'success' if thrown.passed else 'failure'}"


def _tell_thrown(scene: AnyScene, thrown: Thrown) -> list[str]:
    """The first of several also gives the headline for them all."""
    every = [event for event in scene.events if isinstance(event, Thrown)]
    room = _LONGEST_WORKING // len(every)
    working = thrown.working if len(thrown.working) <= room else thrown.working[:room] + "…"
    if len(every) == 1:
        return [dots(thrown.label, thrown.expression, _total(thrown)), working]
    labels = ", ".join(dict.fromkeys(other.label for other in every if other.label))
    headline = dots(
        labels, ", ".join(dict.fromkeys(other.expression for other in every)), ", ".join(map(_total, every))
    )
    return [headline if thrown is every[0] else "", f"{working} = {_total(thrown)}"]


def _attacks_by_roll(scene: AnyScene) -> dict[int, Attacked]:
    """How each attack ended, by the id of its main roll. A roll at several targets goes by the first."""
    attacks = (event for event in reversed(scene.events) if isinstance(event, Attacked))
    return {id(attack.roll): attack for attack in attacks if attack.roll and not attack.roll.minor}


def _tell(scene: AnyScene, viewer: Viewer, event: Event, attacked: Attacked | None) -> list[str]:
    """`attacked` is how the attack ended, if the event is its roll."""
    pacing.give_way()
    match event:
        case Breach(reason):
            breach = tell_note(reason, viewer)
            return [f"{BREACH} {breach}"] if breach else []
        case Note() | Fact():
            return [tell_note(event, viewer)]
        case Check():
            ending = outcome(scene, attacked, viewer) if attacked else ""
            return tell_check(event, viewer, scene.book, scene.dice.rolled, ending)
        case Attacked() | Secret():
            return []  # a roll's line tells the one, and the viewer has opened the other
        case Hit():
            return tell_hit(event, viewer, scene.book, scene.dice.rolled)
        case Thrown():
            return _tell_thrown(scene, event)
        case Passage():
            return tell_passage(scene, event, viewer)
        case Sheet():
            return [text_of(tell_sheet(scene, event, viewer))]
        case Status():
            return [status(scene, event.then or scene[event.who], viewer)] if viewer.knows(event.who) else []


def _without_hidden_turns(scene: AnyScene) -> Iterator[Event]:
    """The events, with no word of a hidden NPC's turn. One that is still going on passes for somebody else's."""
    for event in scene.events:
        if not (isinstance(event, TurnBegins) and scene[event.who].visibility == "hidden"):
            yield event
        elif not _is_past(scene, event):
            yield replace(event, who=seemingly_up(scene))


def _as_witnessed(scene: AnyScene, viewer: Viewer) -> AnyScene:
    seen = copy(scene)
    seen.events = list(viewer.witnessed(scene.events if viewer.gm else _without_hidden_turns(scene)))
    seen.details = list(viewer.witnessed(scene.details))
    return seen


def tell(scene: AnyScene, viewer: Viewer, details: bool = False) -> str:
    """The story, or the details that only the log keeps."""
    scene = _as_witnessed(scene, viewer)
    events = scene.details if details else _arranged(scene.events)
    attacks = _attacks_by_roll(scene)
    lines = (line for event in events for line in _tell(scene, viewer, event, attacks.get(id(event))))
    return "\n".join(filter(None, lines))


def in_brief(scene: AnyScene, viewer: Viewer) -> str:
    """For a card: a line for each thing that came of it. If nobody rolled for anything, the turn comes first."""
    scene = _as_witnessed(scene, viewer)
    events = scene.events if any(map(_leads, scene.events)) else _arranged(scene.events)
    attacks = _attacks_by_roll(scene)
    lines: list[str] = []
    summed_up: Attacked | None = None  # by the latest headline
    for place, event in enumerate(events):
        later = islice(events, place + 1, None)
        if isinstance(event, Check) and not event.minor:
            summed_up = attacks.get(id(event))
        if not _left_out(event, later, summed_up) and not _is_past(scene, event):
            lines += _tell(scene, viewer, event, attacks.get(id(event)))[:1]
    return "\n".join(filter(None, lines))


def _is_past(scene: AnyScene, event: Event) -> bool:
    """Of a turn that has come and gone within the command."""
    if not isinstance(event, TurnBegins):
        return False
    latest = next(other for other in reversed(scene.events) if isinstance(other, TurnBegins))
    return event is not latest or scene.table.fight is None


def _left_out(event: Event, later: Iterable[Event], summed_up: Attacked | None) -> bool:
    target = summed_up.target if summed_up else ""
    match event:
        case Check():
            return event.minor
        case Hit():
            return event.who == target
        case Note() if event.what in _PREPARATIONS:
            return any(isinstance(other, Check) and other.target and other.chance.who == event.who for other in later)
        case Note() | Fact():
            return event.what in _SMALL_PRINT or (event.what in _IN_THE_HEADLINE and event.who == target)
    return False
