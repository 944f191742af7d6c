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


def _arranged(events: Sequence[Event]) -> list[Event]:
    """The outcome goes first: a headline if there is one, and otherwise the main roll."""
    for place, event in reversed(list(enumerate(events))):
        if isinstance(event, Note) and event.what in HEADLINES:
            return [event, *events[:place], *events[place + 1 :]]
    passages = (place for place, event in enumerate(events) if isinstance(event, Passage))
    lead = next(passages, next((place for place, event in enumerate(events) if _leads(event)), 0))
    return [*events[lead:], *events[:lead]]


def _outcome(attack: Check, later: Sequence[Event], viewer: Viewer) -> str:
    """What came of an attack, for its first line."""
    damage, ending = [], "" if attack.passed or attack.defends else "miss"
    for event in later:
        if isinstance(event, Check) and (event.target or not event.minor):
            break
        if isinstance(event, Hit) and viewer.knows(event.who):
            damage.append(event.damage)
        elif isinstance(event, Note):
            ending = _ENDINGS.get(event.what, ending)
    return harm(sum(amount for amount in damage if amount > 0) or max(damage)) if damage else ending


def tell(scene: AnyScene, viewer: Viewer, details: bool = False) -> str:
    """The story, or the details that only the log keeps."""
    events, lines = scene.details if details else _arranged(scene.events), list[str]()
    for place, event in enumerate(events):
        match event:
            case Note():
                lines.append(tell_note(event, viewer))
            case Check():
                outcome = (
                    _outcome(event, events[place + 1 :], viewer)
                    if event.target or (event.defends and not event.minor)
                    else ""
                )
                lines += tell_check(event, viewer, scene.book, scene.dice.rolled, outcome)
            case Hit():
                lines += tell_hit(event, viewer, scene.book, scene.dice.rolled)
            case Thrown():
                lines.append(dots(event.who and viewer.name(event.who), event.expression, f"{event.total:,}"))
                lines.append(event.working[:_LONGEST_WORKING] + "…" * (len(event.working) > _LONGEST_WORKING))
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
        case Hit() as hit:
            return "bad" if hit.damage > 0 else "fair" if hit.damage == 0 else "good"
    return "plain"
