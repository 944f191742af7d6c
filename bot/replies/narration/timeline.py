"""Game time in words: what happened while it passed, and what is due next."""

from collections import Counter

from bot.markup import code, strong
from bot.replies.blocks import Block, Headline, Prose, Working
from bot.replies.narration.status_line import bar, marks, wound_level
from bot.replies.viewer import Viewer
from bot.replies.words import capital, clock, count, dots, span
from bot.rules.combatant import Combatant, Due
from bot.rules.events import Course, Passage
from bot.rules.scene import AnyScene
from bot.rules.values import DEAD, HOUR

_MOST_TOLD = 12
_MOST_STEPS = 6
_DUE = {
    "acts": "{detail} takes effect",
    "healing": "healing roll",
    "dying": "roll to stay alive",
    "shock": "shock roll",
    "shock ends": "out of shock",
    "shock deepens": "shock deepens",
    "mending": "treatment heals a level",
    "waking": "wakes",
    "breathless": "roll for air",
    "arrest": "brain damage",
    "death": "death",
    "sluggish": "less sluggish",
    "climate": "Fatigue check",
    "suit": "suit runs out",
    "expires": "{detail} ends",
    "rested": "rested",
}


def _due(scene: AnyScene, due: Due) -> str:
    left = due.at - scene.table.clock
    what = _DUE.get(due.what, f"{due.what} roll").format(detail=due.detail)
    if due.what in scene.book.while_resting:
        return f"{what} after {span(left)} of rest"
    return f"{what} in {span(left)}" if left > 0 else f"{what} now"


def next_due(scene: AnyScene, who: Combatant, viewer: Viewer, most: int = 1) -> str:
    who = viewer.sheet(who)
    if not who.schedule or not viewer.sees_numbers(who.name):
        return ""
    return ", ".join(_due(scene, due) for due in who.schedule[:most])


def _upcoming(scene: AnyScene, viewer: Viewer, most: int) -> list[str]:
    timed = [
        who for who in map(viewer.sheet, scene.table.combatants.values()) if who.schedule and viewer.knows(who.name)
    ]
    timed.sort(key=lambda who: (not who.owner, who.schedule[0].at))
    lines = []
    for who in timed[:most]:
        if due := next_due(scene, who, viewer, most=3):
            lines.append(f"{who.name}: {due}")
    return lines


def timetable(scene: AnyScene, viewer: Viewer) -> str:
    upcoming = _upcoming(scene, viewer, most=200) or ["Nothing is due."]
    return "\n".join([f"It is {clock(scene.table.clock)}", *upcoming])


def _wound_levels(scene: AnyScene, course: Course) -> str:
    states = [wound_level(scene.book, severity, scene[course.who].machine) for severity in range(DEAD + 1)]
    (_, first), *changes = course.steps
    if first and not changes:
        return f"still {states[first]}"
    steps = [f"{states[severity]} after {span(when)}" if when else states[severity] for when, severity in changes]
    if len(steps) > _MOST_STEPS:
        steps = [*steps[:2], "…", *steps[-3:]]
    return " → ".join([states[first], *steps])


def _course(scene: AnyScene, course: Course, viewer: Viewer) -> str:
    who = scene[course.who]
    shown = marks(scene, who, viewer)
    parts = [f"{bar(scene.severity(who))} {strong(who.name)}", _wound_levels(scene, course)]
    if not scene.dead(who):
        parts.append(", ".join(shown))
    if course.rolls:
        parts.append(count(course.rolls, "roll"))
    return dots(*parts)


def _tally(scene: AnyScene, courses: list[Course]) -> str:
    endings: Counter[str] = Counter()
    for course in courses:
        _, severity = course.steps[-1]
        endings[wound_level(scene.book, severity)] += 1
    return f"{len(courses)} more: " + ", ".join(f"{many} {state}" for state, many in endings.most_common())


def _somebody_needs_rest(scene: AnyScene) -> bool:
    """Whether a player's character has a healing roll that only rest brings nearer."""
    players = (who for who in scene.table.combatants.values() if who.owner)
    return "healing" in scene.book.while_resting and any(who.due("healing") for who in players)


def tell_passage(scene: AnyScene, passage: Passage, viewer: Viewer) -> list[Block]:
    courses = [course for course in passage.courses if viewer.knows(course.who)]
    # What only an NPC's fatigue did is not for players.
    courses = [course for course in courses if len(course.steps) > 1 or viewer.sees_numbers(course.who)]
    courses.sort(key=lambda course: not scene[course.who].owner)
    length = capital(span(passage.seconds))
    if passage.resting and passage.seconds:
        length += " of rest"
    blocks: list[Block] = [Headline(dots(length, f"now {clock(scene.table.clock)}"))]
    blocks += (Prose(_course(scene, course, viewer)) for course in courses[:_MOST_TOLD])
    if len(courses) > _MOST_TOLD:
        blocks.append(Prose(_tally(scene, courses[_MOST_TOLD:])))
    if not passage.resting and passage.seconds >= HOUR and _somebody_needs_rest(scene):
        blocks.append(Prose(f"That was not rest, so no healing roll came nearer. Add {code('rest')} to the line."))
    upcoming = _upcoming(scene, viewer, most=0 if scene.table.pause else 4)
    return [*blocks, *(Working(f"Next for {line}") for line in upcoming)]
