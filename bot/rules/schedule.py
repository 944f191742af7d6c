"""The game clock, and the one schedule that everything timed uses."""

import heapq
from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from bot.rules.combatant import Combatant, Due, Rider
from bot.rules.events import Impossible, Note, Secret, Status
from bot.rules.scene import AnyScene
from bot.rules.values import Mod

MAX_EFFECTS = 20
MAX_STEPS = 8000  # through the schedule in one command, so that it answers in time
EXPIRES = "expires"
ACTS = "acts"  # a mark that wounds or heals


def add_effect(scene: AnyScene, name: str, effect: Mod) -> None:
    """Give them an effect, in place of any of the same name."""
    others = tuple(old for old in scene[name].effects if old.name.lower() != effect.name.lower())
    if len(others) >= MAX_EFFECTS:
        raise Impossible("too many effects", name, most=MAX_EFFECTS)
    scene.change(name, effects=(*others, effect))


def limit(scene: AnyScene, name: str, mark: str, seconds: int) -> None:
    """Time a condition or an effect. In a fight, N rounds are the next N turns that its bearer begins."""
    fight = scene.table.fight
    ends = scene.table.clock + seconds
    if fight is not None and (name == fight.up or name in fight.acted):
        ends += scene.book.round_seconds
    scene.plan(name, Due(at=ends, what=EXPIRES, detail=mark))


def ride(scene: AnyScene, name: str, mark: str, rider: Rider) -> None:
    """Set what a mark does beside its modifier. A blank Rider clears that."""
    others = {other: own for other, own in scene[name].riders.items() if other != mark}
    scene.change(name, riders=others if rider == Rider() else {**others, mark: rider})


def rouse(scene: AnyScene) -> None:
    """Schedule each mark that has something to do. One that heals lies idle while its bearer is whole."""
    for who in scene.table.combatants.values():
        for mark, rider in who.riders.items():
            planned = any((due.what, due.detail) == (ACTS, mark) for due in who.schedule)
            if not planned and _has_work(scene, who.name, rider):
                scene.plan(who.name, Due(scene.table.clock + rider.every, ACTS, mark, rider.every, rider.wounds))


def _has_work(scene: AnyScene, name: str, rider: Rider) -> bool:
    return rider.every > 0 and not scene.dead(scene[name]) and (rider.wounds > 0 or scene[name].wound > 0)


def _act(scene: AnyScene, name: str, due: Due) -> None:
    scene.rules.set_wound(scene, name, max(0, scene[name].wound + due.amount))
    scene.note("mark acts", name, mark=due.detail)
    scene.events.append(Status(name, scene[name]))
    if _has_work(scene, name, scene[name].riders.get(due.detail, Rider())):
        scene.plan(name, replace(due, at=due.at + max(1, due.every)))


def start_of_turn(scene: AnyScene, name: str) -> None:
    """End the marks that lasted until they were up."""
    for who in [who for who in scene.table.combatants.values() if who.riders]:
        for mark, rider in who.riders.items():
            if rider.until == name:
                _expire(scene, who.name, mark)


def lift(scene: AnyScene, name: str, mark: str) -> None:
    """Remove a condition or an effect, with its timers."""
    scene.unmark(name, mark)
    scene.change(name, effects=tuple(effect for effect in scene[name].effects if effect.name != mark))
    scene.cancel(name, EXPIRES, ACTS, detail=mark)
    ride(scene, name, mark, Rider())
    scene.change(name, secrets=tuple(other for other in scene[name].secrets if other != mark))
    if mark == "unconscious":
        scene.cancel(name, "waking")
        scene.unmark(name, "needs reviving")


def lift_all(scene: AnyScene, name: str) -> None:
    """Remove all of their conditions and effects. What belongs to the sheet, such as being a machine, stays."""
    who = scene[name]
    passing = [mark for mark in who.conditions if scene.book.conditions[mark].shown != "sheet"]
    for mark in (*passing, *(effect.name for effect in who.effects)):
        lift(scene, name, mark)


def _expire(scene: AnyScene, name: str, mark: str) -> None:
    who = scene[name]
    if who.has(mark) or any(effect.name == mark for effect in who.effects):
        expired = Note("expired", name, mark=mark)
        scene.events.append(Secret((expired,)) if mark in who.secrets else expired)
    lift(scene, name, mark)


def end_of_turn(scene: AnyScene, name: str) -> None:
    """End those of their marks that run out in this round."""
    for due in scene[name].schedule:
        if due.what == EXPIRES and due.at <= scene.table.clock + scene.book.round_seconds:
            _expire(scene, name, due.detail)


def end_of_round(scene: AnyScene) -> None:
    """Move the clock on by a round, and fire whatever falls due."""
    rouse(scene)
    for name in scene.table.combatants:
        end_of_turn(scene, name)
    scene.update(clock=scene.table.clock + scene.book.round_seconds)
    scene.edition.fight.between_rounds(scene)
    # The dying roll only when the GM passes time.
    idle = ("dying", *scene.book.while_resting)
    for name, due in islice(falling_due(scene, scene.table.clock, idle), MAX_STEPS):
        fire(scene, name, due)


def falling_due(scene: AnyScene, until: int, idle: tuple[str, ...]) -> Iterator[tuple[str, Due]]:
    """Each entry up to a moment, in order. The caller fires it, which may add more for the same combatant."""

    def first(name: str) -> Due | None:
        return next((due for due in scene[name].schedule if due.at <= until and due.what not in idle), None)

    queue = [(due.at, who.rank, who.name) for who in scene.table.combatants.values() if (due := first(who.name))]
    heapq.heapify(queue)
    while queue:
        _, rank, name = heapq.heappop(queue)
        if due := first(name):
            yield name, due
        if due := first(name):
            heapq.heappush(queue, (due.at, rank, name))


def fire(scene: AnyScene, name: str, due: Due, outdoors: bool = False) -> None:
    """Take an entry out of the schedule, and do what it calls for. Of a secret one, players learn only the harm."""
    before = scene[name]
    told = len(scene.events)
    _fire(scene, name, due, outdoors)
    if before.is_secret(due) and len(scene.events) > told:
        scene.make_secret(since=told)
        if (scene[name].wound, scene[name].conditions) != (before.wound, before.conditions):
            scene.events.append(Status(name, scene[name]))


def _fire(scene: AnyScene, name: str, due: Due, outdoors: bool) -> None:
    scene.cancel(name, due.what, detail=due.detail)
    if due.what == EXPIRES:
        _expire(scene, name, due.detail)
    elif scene.dead(scene[name]):
        return
    elif due.what == ACTS:
        _act(scene, name, due)
    else:
        scene.rules.fall_due(scene, name, due, outdoors)


def lethal(scene: AnyScene, who: Combatant, due: Due) -> bool:
    """Whether this entry could kill them."""
    if due.what == ACTS:
        return due.amount > 0 and who.wound + due.amount >= scene.rules.fatal_wound(scene.book, who)
    return scene.rules.lethal(scene, who, due)
