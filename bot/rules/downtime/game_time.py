"""Passes game time, making every roll that falls due, in order."""

from msgspec.structs import replace

from bot import pacing
from bot.rules import fights, schedule
from bot.rules.campaign import stage
from bot.rules.combatant import Combatant, Due
from bot.rules.events import Course, Fact, Impossible, Note, Passage, Secret, Status
from bot.rules.map import dropped_items, maps
from bot.rules.scene import AnyScene
from bot.rules.schedule import MAX_STEPS
from bot.rules.table import Pause
from bot.rules.values import DYING, HOUR, MINUTE, YEAR

RESTED = "rested"
_MOST_DETAILS = 300
_KEEPING_UNDER = ("waking", "sedative", "breathless")
_A_NIGHT = 8 * HOUR
_LONGEST_CONVALESCENCE = 10 * YEAR


class _Progress:
    """How one combatant has fared so far."""

    def __init__(self, severity: int) -> None:
        self.steps = [(0, severity)]
        self.rolls = 0
        self.got_worse = False  # which ends a rest that was to last until all are well

    def reach(self, seconds: int, severity: int) -> None:
        _, latest = self.steps[-1]
        if severity != latest:
            self.steps.append((seconds, severity))


def pass_time(scene: AnyScene, seconds: int, resting: bool, outdoors: bool) -> None:
    fights.settle_waiting(scene)
    span = Pause(number=scene.number, until=scene.table.clock + seconds, resting=resting, outdoors=outdoors)
    _pass(scene, span, brave="")


def rest_until_well(scene: AnyScene, outdoors: bool) -> None:
    """Rest until nobody in the party ails, or until a player's character gets worse."""
    fights.settle_waiting(scene)
    if not ailing(scene):
        raise Impossible("all are well")
    until = scene.table.clock + _LONGEST_CONVALESCENCE
    _pass(scene, Pause(number=scene.number, until=until, resting=True, outdoors=outdoors, until_well=True), brave="")


def ailing(scene: AnyScene) -> list[str]:
    party = (who for who in stage.present(scene) if who.side == "party" and not who.machine)
    return [who.name for who in party if (who.wound or who.exhaustion or scene.helpless(who)) and not scene.dead(who)]


def resume(scene: AnyScene, pause: Pause) -> None:
    _pass(scene, pause, brave=pause.who)


def _pass(scene: AnyScene, span: Pause, brave: str) -> None:
    """`brave` is the character whose player has said to make the roll that could kill them."""
    start = scene.table.clock
    told = len(scene.events)
    progress = {name: _Progress(scene.severity(who)) for name, who in scene.table.combatants.items()}
    idle = scene.book.while_active if span.resting else scene.book.while_resting

    _settle_down(scene, span)
    stopped = _run_schedule(scene, span, idle, brave, progress)
    if stopped is None and span.until_well:
        scene.update(pause=None)
    elif stopped is None:
        scene.update(clock=max(scene.table.clock, span.until), pause=None)
    else:
        is_secret = _only_a_secret_threatens(scene, scene[stopped])
        scene.update(pause=replace(span, turn=scene.number, who=stopped, secret=is_secret))
    for name in progress:
        _postpone(scene, name, idle, start)
        if stopped is None:
            scene.cancel(name, RESTED)

    # The reply gets a summary, and the log gets each roll.
    scene.details = scene.events[told:]
    del scene.events[told:]
    touched = {event.who for event in scene.details if isinstance(event, Note | Fact | Status)}
    if len(scene.details) > _MOST_DETAILS:
        scene.details[_MOST_DETAILS:] = [Note("more rolls", lines=len(scene.details) - _MOST_DETAILS)]
    courses = (Course(name, tuple(own.steps), own.rolls) for name, own in progress.items() if name in touched)
    scene.events.append(Passage(scene.table.clock - start, span.resting, tuple(courses)))
    if pause := scene.table.pause:
        why = Note("time stops" if pause.who else "time is long", pause.who, seconds=span.until - scene.table.clock)
        scene.events.append(Secret((why,)) if pause.secret else why)
    elif worse := [name for name, own in progress.items() if own.got_worse]:
        scene.note("gets worse", worse[0])
    elif span.until_well:
        for name in ailing(scene):
            scene.note("rest will not mend", name)


def _only_a_secret_threatens(scene: AnyScene, who: Combatant) -> bool:
    threats = [due for due in who.schedule if due.at <= scene.table.clock and schedule.lethal(scene, who, due)]
    return bool(threats) and all(map(who.is_secret, threats))


def _settle_down(scene: AnyScene, span: Pause) -> None:
    """What a lull does before any roll is made."""
    a_minute_passes = span.until - scene.table.clock >= MINUTE
    if not scene.table.fight:
        fights.forget_all(scene)
    if a_minute_passes and scene.table.wind:
        maps.clear_smoke(scene)
    for name, who in scene.table.combatants.items():
        if scene.dead(who):
            continue
        if a_minute_passes and fights.collect(scene, name):
            scene.note("collects themselves", name)
        if a_minute_passes and who.owner and not scene.table.fight:
            scene.unmark(name, "fled")
        if _is_only_unconscious(scene, who):
            scene.plan(name, Due(scene.table.clock + _A_NIGHT, schedule.EXPIRES, "unconscious"))
        if span.resting and not who.due(RESTED):
            scene.rules.rest(scene, name)
    if a_minute_passes:
        dropped_items.gather_up(scene)
    schedule.rouse(scene)


def _is_only_unconscious(scene: AnyScene, who: Combatant) -> bool:
    """Nothing keeps them under, and nothing else will wake them."""
    has_a_timer = any(due.what in _KEEPING_UNDER or due.detail == "unconscious" for due in who.schedule)
    is_kept_under = scene.book.most_tired in who.exhaustion.values() or who.has("needs reviving")
    return who.has("unconscious") and scene.severity(who) < DYING and not (has_a_timer or is_kept_under)


def _run_schedule(
    scene: AnyScene, span: Pause, idle: tuple[str, ...], brave: str, progress: dict[str, _Progress]
) -> str | None:
    """Returns whose life stopped the clock: blank if it was the limit on steps, and None if nothing did."""
    start = scene.table.clock
    for count, (name, due) in enumerate(schedule.falling_due(scene, span.until, idle)):
        pacing.give_way()
        if span.until_well and not ailing(scene):
            break
        scene.update(clock=max(scene.table.clock, due.at))
        if count == MAX_STEPS:
            return ""
        who = scene[name]
        if (who.owner or name == brave) and schedule.lethal(scene, who, due):
            if name != brave:
                return name
            brave = ""  # their word was for one roll
        dice = len(scene.dice.rolled)
        _fire_dated(scene, name, due, span.outdoors)
        if len(scene.dice.rolled) > dice and not who.is_secret(due):
            progress[name].rolls += 1
        progress[name].reach(scene.table.clock - start, scene.severity(scene[name]))
        if span.until_well and who.owner and scene.severity(scene[name]) > scene.severity(who):
            progress[name].got_worse = True
            break
    return None


def _fire_dated(scene: AnyScene, name: str, due: Due, outdoors: bool) -> None:
    """If the entry has anything to tell, the time goes before it."""
    told = len(scene.events)
    schedule.fire(scene, name, due, outdoors)
    if len(scene.events) > told:
        when = Note("when", name, clock=scene.table.clock)
        is_unseen = all(isinstance(event, Secret) for event in scene.events[told:])
        scene.events.insert(told, Secret((when,)) if is_unseen else when)


def _postpone(scene: AnyScene, name: str, idle: tuple[str, ...], start: int) -> None:
    """A timer that did not run in this time keeps what it had left."""
    for due in scene[name].schedule:
        if due.what in idle:
            left = max(0, min(due.at - start, due.every))
            scene.plan(name, replace(due, at=scene.table.clock + left))
