"""Finds the cheapest legal way across the map, in Moves, Turns, Combat Moves and Combat Turns."""

import heapq
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count
from math import ceil, inf

from bot import pacing
from bot.rules.actions import Hex
from bot.rules.book import Terrain
from bot.rules.classic.ground import EXTREME, HEAVY, LIGHT
from bot.rules.map import hexes
from bot.rules.values import Frozen

_TURN = {LIGHT: 3, HEAVY: 2, EXTREME: 1}  # sixths of a circle, on the spot
_COMBAT_TURN = {LIGHT: 2, HEAVY: 1, EXTREME: 1}
# Between ways of the same AP: less fatigue, then no need to Recover, then no risk of a fall, then the shorter.
_TIRING = 1e-3
_UNSETTLING = 1e-4
_RISKY = 1e-5
_STEP = 1e-7

HALF_PAID = -0.5  # in place of what is left of a Move: the last Combat Move has paid for half of the next


class Walker(Frozen):
    stride: int
    gravity: int
    standing: bool
    move_cost: float  # AP for each Move
    turn_cost: float
    only_steps: bool = False  # Combat Moves, and nothing else


class Leg(Frozen):
    """`times` is how many of the action this step pays for. It is 0 where a Move carries on."""

    action: str
    times: int
    place: Hex
    facing: int
    left: float


class _Option(Frozen):
    price: float
    action: str
    times: int
    facing: int
    left: float


State = tuple[Hex, int, float]  # with the facing, and the open hexes that are left of the Move under way
Ground = Callable[[Hex], Terrain | None]  # None where a hex cannot be entered


def _option(walker: Walker, action: str, times: int, facing: int, left: float = 0, extra: float = 0) -> _Option:
    each = {"move": walker.move_cost + _TIRING, "turn": walker.turn_cost + _UNSETTLING}.get(action, 1)
    return _Option(price=times * each + extra, action=action, times=times, facing=facing, left=left)


@lru_cache(maxsize=1024)
def _on_the_spot(walker: Walker, facing: int, cost: float) -> tuple[_Option, ...]:
    """Hard going cuts how far one action turns."""
    widest = (
        {"turn": _TURN[walker.gravity], "combat turn": _COMBAT_TURN[walker.gravity]} if walker.standing else {"turn": 1}
    )
    return tuple(
        _option(walker, action, ceil(hexes.turns(facing, direction) * cost / sixths), direction)
        for direction in range(6)
        for action, sixths in widest.items()
        if 0 < hexes.turns(facing, direction) <= sixths
    )


def _steps(walker: Walker, facing: int, left: float, direction: int, ground: Terrain) -> Iterator[_Option]:
    """The ways into one neighbouring hex."""
    ahead = hexes.turns(facing, direction) <= 1
    extra = _STEP + _RISKY if ground.trips else _STEP
    if ground.opaque:
        if ahead:  # heavy cover takes one whole Move
            yield _option(walker, "move", 1, facing, extra=extra)
        return
    if ahead:
        owed = ground.cost - max(0, left)
        times = max(0, ceil(owed / walker.stride))
        yield _option(walker, "move", times, facing, left=times * walker.stride - owed, extra=extra)
    if not walker.standing:
        return
    if ahead or walker.gravity == LIGHT:
        owed = ground.cost + min(0, left)
        yield _option(walker, "combat move", ceil(owed), facing, left=owed - ceil(owed), extra=extra)
    if walker.gravity != EXTREME:
        for swing in (-1, 1):
            if ahead or hexes.turns(facing + swing, direction) <= 1:
                yield _option(walker, "turn", ceil(ground.cost), (facing + swing) % 6, extra=extra)


def _mover(walker: Walker, terrain: Ground) -> Callable[[State], Iterator[tuple[Hex, tuple[_Option, ...]]]]:
    known: dict[tuple[int, float, int, str], tuple[_Option, ...]] = {}

    def options(state: State) -> Iterator[tuple[Hex, tuple[_Option, ...]]]:
        place, facing, left = state
        here = terrain(place)
        if not walker.only_steps:
            yield place, _on_the_spot(walker, facing, here.cost if here and not here.opaque else 1)
        for direction, near in enumerate(hexes.neighbours(place)):
            if ground := terrain(near):
                key = (facing, left, direction, ground.name)
                if key not in known:
                    ways = _steps(walker, facing, left, direction, ground)
                    known[key] = tuple(way for way in ways if way.action == "combat move" or not walker.only_steps)
                yield near, known[key]

    return options


def route(start: State, distances: dict[Hex, int], final: int | None, walker: Walker, terrain: Ground) -> list[Leg]:
    """A* over hex and facing. `distances` are to the goal."""
    options = _mover(walker, terrain)
    beyond = max(distances.values())
    per_hex = min((walker.move_cost + _TIRING) / walker.stride, walker.turn_cost, 1) + _STEP
    best = {start: 0.0}
    trail: dict[State, tuple[State, _Option]] = {}
    settled: set[State] = set()
    order = count()  # breaks ties, first come first served
    queue = [(0.0, next(order), start)]
    while queue:
        _, _, state = heapq.heappop(queue)
        if state in settled:
            continue
        pacing.give_way()
        settled.add(state)
        if distances.get(state[0]) == 0 and final in (None, state[1]):
            return _legs(trail, state)
        spent = best[state]
        for place, ways in options(state):
            far = distances.get(place, beyond)
            for way in ways:
                after = (place, way.facing, way.left)
                total = spent + way.price
                if total < best.get(after, inf) and after not in settled:
                    best[after] = total
                    trail[after] = (state, way)
                    at_least = max(0, far - abs(way.left)) * per_hex
                    heapq.heappush(queue, (total + at_least, next(order), after))
    return []


def _legs(trail: dict[State, tuple[State, _Option]], state: State) -> list[Leg]:
    legs = []
    while state in trail:
        before, way = trail[state]
        legs.append(Leg(action=way.action, times=way.times, place=state[0], facing=way.facing, left=way.left))
        state = before
    return legs[::-1]


def flood(start: State, points: int, walker: Walker, terrain: Ground) -> set[Hex]:
    """Every hex that some way reaches for that many AP."""
    options = _mover(walker, terrain)
    budget = points * (1 + 10 * _TIRING)  # with room for what only breaks ties
    best = {start: 0.0}
    queue = [(0.0, start)]
    while queue:
        spent, state = heapq.heappop(queue)
        for place, ways in options(state):
            for way in ways:
                after = (place, way.facing, way.left)
                total = spent + way.price
                if total <= budget and total < best.get(after, inf):
                    best[after] = total
                    heapq.heappush(queue, (total, after))
    return {place for place, _, _ in best}
