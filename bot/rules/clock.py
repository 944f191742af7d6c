"""Passes game time, making every roll that falls due, in order."""

from msgspec.structs import replace

from bot.rules import fights, maps, schedule
from bot.rules.events import Course, Note, Passage
from bot.rules.scene import AnyScene
from bot.rules.schedule import MAX_STEPS
from bot.rules.table import Pause
from bot.rules.values import MINUTE

RESTED = "rested"


def pass_time(scene: AnyScene, seconds: int, resting: bool, outdoors: bool) -> None:
    fights.settle_waiting(scene)
    _pass(scene, Pause(scene.number, scene.table.clock + seconds, resting, outdoors), brave="")


def resume(scene: AnyScene, pause: Pause) -> None:
    _pass(scene, pause, brave=pause.who)


def _pass(scene: AnyScene, span: Pause, brave: str) -> None:
    """`brave` is the character whose player has said to make the roll that could kill them."""
    start, resting, told = scene.table.clock, span.resting, len(scene.events)
    before = scene.table.combatants
    steps: dict[str, list[tuple[int, int]]] = {name: [(0, scene.severity(who))] for name, who in before.items()}
    if not scene.table.fight:
        fights.forget_all(scene)
    if span.until - start >= MINUTE and scene.table.wind:
        maps.clear_smoke(scene)
    for name in before:
        if span.until - start >= MINUTE and scene[name].has(*scene.book.fleeting) and not scene.dead(scene[name]):
            scene.unmark(name, *scene.book.fleeting)
            scene.note("collects themselves", name)
        if resting and not scene.dead(scene[name]) and not scene[name].due(RESTED):
            scene.rules.rest(scene, name)

    stopped, rolls = None, dict.fromkeys(before, 0)
    idle = scene.book.while_active if resting else scene.book.while_resting
    for count, (name, due) in enumerate(schedule.falling_due(scene, span.until, idle)):
        scene.update(clock=max(scene.table.clock, due.at))
        if count == MAX_STEPS or (scene[name].owner and name != brave and scene.rules.lethal(scene, scene[name], due)):
            stopped = "" if count == MAX_STEPS else name
            break
        if name == brave and scene.rules.lethal(scene, scene[name], due):
            brave = ""
        mark, dice = len(scene.events), len(scene.dice.rolled)
        schedule.fire(scene, name, due, span.outdoors)
        if len(scene.events) > mark:
            scene.events.insert(mark, Note("when", name, amount=scene.table.clock))
        rolls[name] += len(scene.dice.rolled) > dice
        if (severity := scene.severity(scene[name])) != steps[name][-1][1]:
            steps[name].append((scene.table.clock - start, severity))

    if stopped is None:
        scene.update(clock=max(scene.table.clock, span.until), pause=None)
    else:
        scene.update(pause=replace(span, turn=scene.number, who=stopped))
    for name in before:
        _postpone(scene, name, idle, start)
        if stopped is None:
            scene.cancel(name, RESTED)
    scene.details, scene.events[told:] = scene.events[told:], []
    touched = {event.who for event in scene.details if isinstance(event, Note)}
    courses = (Course(name, tuple(steps[name]), rolls[name]) for name in before if name in touched)
    scene.events.append(Passage(scene.table.clock - start, resting, tuple(courses)))
    if stopped is not None:
        scene.note("time stops" if stopped else "time is long", stopped, amount=span.until - scene.table.clock)


def _postpone(scene: AnyScene, name: str, idle: tuple[str, ...], start: int) -> None:
    """A timer that did not run in this time keeps what it had left."""
    for due in scene[name].schedule:
        if due.what in idle:
            scene.plan(name, replace(due, at=scene.table.clock + max(0, min(due.at - start, due.every))))
