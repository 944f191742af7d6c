"""The game clock, and the one schedule that everything timed uses."""

import heapq
from collections.abc import Iterator
from itertools import islice

from bot.rules import maps
from bot.rules.combatant import Due
from bot.rules.events import Impossible
from bot.rules.scene import AnyScene
from bot.rules.values import Mod

MAX_EFFECTS = 20
MAX_STEPS = 8000  # through the schedule in one command, so that it answers in time
EXPIRES = "expires"


def add_effect(scene: AnyScene, name: str, effect: Mod) -> None:
    others = tuple(old for old in scene[name].effects if old.name.lower() != effect.name.lower())
    if len(others) >= MAX_EFFECTS:
        raise Impossible("too many effects", name, amount=MAX_EFFECTS)
    scene.change(name, effects=(*others, effect))


def limit(scene: AnyScene, name: str, mark: str, seconds: int) -> None:
    """Time a condition or an effect. In a fight, N rounds are the next N turns that its bearer begins."""
    fight = scene.table.fight
    ends = scene.table.clock + seconds
    if fight is not None and (name == fight.up or name in fight.acted):
        ends += scene.book.round_seconds
    scene.plan(name, Due(at=ends, what=EXPIRES, detail=mark))


def lift(scene: AnyScene, name: str, mark: str) -> None:
    scene.unmark(name, mark)
    scene.change(name, effects=tuple(effect for effect in scene[name].effects if effect.name != mark))
    scene.cancel(name, EXPIRES, detail=mark)
    if mark == "unconscious":
        scene.cancel(name, "waking")


def _expire(scene: AnyScene, name: str, due: Due) -> None:
    who = scene[name]
    if who.has(due.detail) or any(effect.name == due.detail for effect in who.effects):
        scene.note("expired", name, detail=due.detail)
    lift(scene, name, due.detail)


def end_of_turn(scene: AnyScene, name: str) -> None:
    """What runs out in this round ends with its bearer's turn."""
    for due in scene[name].schedule:
        if due.what == EXPIRES and due.at <= scene.table.clock + scene.book.round_seconds:
            _expire(scene, name, due)


def end_of_round(scene: AnyScene) -> None:
    for name in scene.table.combatants:
        end_of_turn(scene, name)
    scene.update(clock=scene.table.clock + scene.book.round_seconds)
    maps.disperse(scene)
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
    scene.cancel(name, due.what, detail=due.detail)
    if due.what == EXPIRES:
        _expire(scene, name, due)
    elif not scene.dead(scene[name]):
        scene.rules.fall_due(scene, name, due, outdoors)
