"""Finds the cheapest legal way across the map, in Moves, Turns, Combat Moves and Combat Turns."""

import heapq
from collections.abc import Callable, Iterator
from itertools import count
from math import ceil, inf

from bot.rules import hexes
from bot.rules.book import Terrain
from bot.rules.classic.ground import EXTREME, HEAVY, LIGHT
from bot.rules.orders import Hex
from bot.rules.values import Frozen

_TURN = {LIGHT: 3, HEAVY: 2, EXTREME: 1}  # sixths of a circle, on the spot
_COMBAT_TURN = {LIGHT: 2, HEAVY: 1, EXTREME: 1}
# Between ways of the same AP: less fatigue, then no need to Recover, then no risk of a fall, then the shorter.
_TIRING = 1e-3
_UNSETTLING = 1e-4
_RISKY = 1e-5
_STEP = 1e-7


class Walker(Frozen):
    stride: int
    gravity: int
    standing: bool
    move_cost: float  # AP for each Move
    turn_cost: float


class Leg(Frozen):
    """`times` is how many of the action this step pays for. It is 0 where a Move carries on."""

    action: str
    times: int
    place: Hex
    facing: int


State = tuple[Hex, int, float]  # with what is left of the Move under way


def _legs(state: State, walker: Walker, terrain: Callable[[Hex], Terrain | None]) -> Iterator[tuple[Leg, float]]:
    """Each step that can be taken from here, and what it leaves of a Move."""
    place, facing, left = state
    widest_turn = _TURN[walker.gravity] if walker.standing else 1
    for turn in range(6):
        direction = (facing + turn) % 6
        sixths = min(turn, 6 - turn)
        ahead = sixths <= 1
        if 0 < sixths <= widest_turn:
            yield Leg("turn", 1, place, direction), 0
        if walker.standing and 0 < sixths <= _COMBAT_TURN[walker.gravity]:
            yield Leg("combat turn", 1, place, direction), 0

        near = hexes.step(place, direction)
        ground = terrain(near)
        if ground is None:
            continue
        cost = walker.stride if ground.opaque else ground.cost  # heavy cover takes one whole Move
        if ahead and left >= cost:
            yield Leg("move", 0, near, facing), left - cost
        elif ahead:
            yield Leg("move", ceil(cost / walker.stride), near, facing), max(0, walker.stride - cost)

        if not walker.standing or ground.opaque:
            continue
        if ahead or walker.gravity == LIGHT:
            yield Leg("combat move", ceil(cost), near, facing), 0
        if cost == 1 and walker.gravity != EXTREME:
            for swing in (-1, 1):
                if ahead or hexes.turns(facing + swing, direction) <= 1:
                    yield Leg("turn", 1, near, (facing + swing) % 6), 0


def route(
    start: Hex,
    facing: int,
    distances: dict[Hex, int],
    final: int | None,
    walker: Walker,
    terrain: Callable[[Hex], Terrain | None],
) -> list[Leg]:
    """A* over hex and facing. `distances` are to the goal, and `terrain` is None where a hex cannot be entered."""
    beyond = max(distances.values())
    prices = {"move": walker.move_cost + _TIRING, "turn": walker.turn_cost + _UNSETTLING}
    per_hex = min(walker.move_cost / walker.stride, walker.turn_cost, 1) + _STEP
    state: State = (start, facing, 0)
    best = {state: 0.0}
    trail: dict[State, tuple[State, Leg]] = {}
    order = count()  # breaks ties, first come first served
    queue = [(0.0, next(order), 0.0, state)]
    while queue:
        _estimate, _order, spent, state = heapq.heappop(queue)
        place, heading, _ = state
        if distances.get(place) == 0 and final in (None, heading):
            break
        if spent > best[state]:
            continue  # a cheaper way here has been found since
        for leg, left in _legs(state, walker, terrain):
            total = spent + leg.times * prices.get(leg.action, 1)
            if leg.place != place:
                ground = terrain(leg.place)
                total += _STEP + _RISKY if ground and ground.trips else _STEP
            after = (leg.place, leg.facing, left)
            if total < best.get(after, inf):
                best[after] = total
                trail[after] = (state, leg)
                guess = max(0, distances.get(leg.place, beyond) - left) * per_hex
                heapq.heappush(queue, (total + guess, next(order), total, after))
    legs = []
    while state in trail:
        state, leg = trail[state]
        legs.append(leg)
    return legs[::-1]


def flood(start: Hex, facing: int, points: int, walker: Walker, terrain: Callable[[Hex], Terrain | None]) -> set[Hex]:
    """Every hex that some way reaches for that many AP."""
    prices = {"move": walker.move_cost, "turn": walker.turn_cost}
    best: dict[State, float] = {(start, facing, 0): 0}
    queue: list[tuple[float, State]] = [(0, (start, facing, 0))]
    while queue:
        spent, state = heapq.heappop(queue)
        for leg, left in _legs(state, walker, terrain):
            total = spent + leg.times * prices.get(leg.action, 1)
            after = (leg.place, leg.facing, left)
            if total <= points and total < best.get(after, inf):
                best[after] = total
                heapq.heappush(queue, (total, after))
    return {place for place, _, _ in best}
