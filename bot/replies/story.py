"""A command's events as one text, for one viewer."""

from collections.abc import Sequence

from bot.replies.notes import tell_note
from bot.replies.phrases import HEADLINES
from bot.replies.reply import Tone
from bot.replies.rolls import harm, tell_check, tell_hit
from bot.replies.sheets import sheet, status
from bot.replies.timeline import tell_passage
from bot.replies.viewer import Viewer
from bot.replies.words import dots
from bot.rules.events import Check, Event, Hit, Note, Passage, Sheet, Status, Thrown
from bot.rules.scene import AnyScene

_LONGEST_WORKING = 900
# The notes that settle an attack without a hit.
_ENDINGS = {
    "parried": "parried",
    "dodged": "dodged",
    "misses": "miss",
    "cover takes it": "no effect",
}


def _leads(event: Event) -> bool:
    return isinstance(event, Hit | Thrown) or (isinstance(event, Check) and not event.minor)


def _lead(events: Sequence[Event]) -> int:
    """Where the telling starts: at time that passed, or else at the main roll."""
    for place, event in enumerate(events):
        if isinstance(event, Passage):
            return place
    return next((place for place, event in enumerate(events) if _leads(event)), 0)


def _arranged(events: Sequence[Event]) -> list[Event]:
    """The outcome goes first: a headline if there is one, and otherwise the main roll."""
    for place, event in reversed(list(enumerate(events))):
        if isinstance(event, Note) and event.what in HEADLINES:
            return [event, *events[:place], *events[place + 1 :]]
    lead = _lead(events)
    return [*events[lead:], *events[:lead]]


def _outcome(attack: Check, later: Sequence[Event], viewer: Viewer) -> str:
    """What came of an attack, for its first line."""
    damage = []
    ending = "" if attack.passed or attack.defends else "miss"
    for event in later:
        if isinstance(event, Check) and (event.target or not event.minor):
            break
        if isinstance(event, Hit) and viewer.knows(event.who):
            damage.append(event.damage)
        elif isinstance(event, Note):
            ending = _ENDINGS.get(event.what, ending)
    if not damage:
        return ending
    wounds = sum(amount for amount in damage if amount > 0)
    return harm(wounds or max(damage))


def _tell_thrown(thrown: Thrown, viewer: Viewer) -> list[str]:
    who = viewer.name(thrown.who) if thrown.who else ""
    working = thrown.working
    if len(working) > _LONGEST_WORKING:
        working = working[:_LONGEST_WORKING] + "…"
    return [dots(who, thrown.expression, f"{thrown.total:,}"), working]


def tell(scene: AnyScene, viewer: Viewer, details: bool = False) -> str:
    """The story, or the details that only the log keeps."""
    events = scene.details if details else _arranged(scene.events)
    lines = []
    for place, event in enumerate(events):
        match event:
            case Note():
                lines.append(tell_note(event, viewer))
            case Check():
                has_outcome = event.target or (event.defends and not event.minor)
                outcome = _outcome(event, events[place + 1 :], viewer) if has_outcome else ""
                lines += tell_check(event, viewer, scene.book, scene.dice.rolled, outcome)
            case Hit():
                lines += tell_hit(event, viewer, scene.book, scene.dice.rolled)
            case Thrown():
                lines += _tell_thrown(event, viewer)
            case Passage():
                lines += tell_passage(scene, event, viewer)
            case Sheet():
                lines += sheet(scene, scene[event.who], viewer)
            case Status() if viewer.knows(event.who):
                lines.append(status(scene, event.then or scene[event.who], viewer))
    return "\n".join(filter(None, lines))


def tone(events: Sequence[Event]) -> Tone:
    match next((event for event in events if _leads(event)), None):
        case Check() as check:
            return "good" if check.passed else "bad"
        case Hit() as hit if hit.damage > 0:
            return "bad"
        case Hit() as hit:
            return "fair" if hit.damage == 0 else "good"
    return "plain"
