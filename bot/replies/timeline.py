"""Game time in words: what happened while it passed, and what is due next."""

from collections import Counter

from bot.replies.sheets import marks
from bot.replies.viewer import Viewer
from bot.replies.words import capital, clock, count, dots, span
from bot.rules.combatant import Combatant, Due
from bot.rules.events import Course, Passage
from bot.rules.scene import AnyScene

_MOST_TOLD = 12
_MOST_STEPS = 6
_DUE = {
    "healing": "healing roll",
    "dying": "roll to stay alive",
    "shock": "shock roll",
    "shock ends": "out of shock",
    "shock deepens": "shock deepens",
    "mending": "treatment heals a level",
    "waking": "wakes",
    "breathless": "roll for air",
    "arrest": "brain damage",
    "sluggish": "less sluggish",
    "climate": "Fatigue check",
    "expires": "{detail} ends",
    "rested": "rested",
}


def _due(scene: AnyScene, due: Due) -> str:
    left, what = due.at - scene.table.clock, _DUE.get(due.what, f"{due.what} roll").format(detail=due.detail)
    if due.what in scene.book.while_resting:
        return f"{what} after {span(left)} of rest"
    return f"{what} in {span(left)}" if left > 0 else f"{what} now"


def next_due(scene: AnyScene, who: Combatant, viewer: Viewer, most: int = 1) -> str:
    shown = who.schedule[:most] if who.schedule and viewer.sees_numbers(who.name) else ()
    return ", ".join(_due(scene, due) for due in shown)


def _upcoming(scene: AnyScene, viewer: Viewer, most: int) -> list[str]:
    timed = [who for who in scene.table.combatants.values() if who.schedule and viewer.knows(who.name)]
    timed.sort(key=lambda who: (not who.owner, who.schedule[0].at))
    return [f"{who.name}: {due}" for who in timed[:most] if (due := next_due(scene, who, viewer, 3))]


def timetable(scene: AnyScene, viewer: Viewer) -> str:
    return "\n".join([f"It is {clock(scene.table.clock)}", *(_upcoming(scene, viewer, 200) or ["Nothing is due."])])


def _course(scene: AnyScene, course: Course, viewer: Viewer) -> str:
    states = scene.book.severities
    (_, first), *changes = course.steps
    steps = [f"{states[severity]} after {span(when)}" if when else states[severity] for when, severity in changes]
    if len(steps) > _MOST_STEPS:
        steps[2 : 3 - _MOST_STEPS] = ["…"]
    story = " → ".join([states[first], *steps]) if steps else f"still {states[first]}" if first else states[first]
    shown = capital(", ".join(marks(scene, scene[course.who], viewer))) * (not scene.dead(scene[course.who]))
    return dots(course.who, story, shown, course.rolls and count(course.rolls, "roll"))


def tell_passage(scene: AnyScene, passage: Passage, viewer: Viewer) -> list[str]:
    courses = [course for course in passage.courses if viewer.knows(course.who)]
    # What only an NPC's fatigue did is not for players.
    courses = [course for course in courses if len(course.steps) > 1 or viewer.sees_numbers(course.who)]
    courses.sort(key=lambda course: not scene[course.who].owner)
    length = f"{capital(span(passage.seconds))}{' of rest' * passage.resting}"
    lines = [dots(length, f"now {clock(scene.table.clock)}")]
    lines += (_course(scene, course, viewer) for course in courses[:_MOST_TOLD])
    if others := Counter(scene.book.severities[course.steps[-1][1]] for course in courses[_MOST_TOLD:]):
        lines.append(f"{others.total()} more: {', '.join(f'{many} {state}' for state, many in others.most_common())}")
    return lines + [f"Next for {line}" for line in _upcoming(scene, viewer, 0 if scene.table.pause else 4)]
