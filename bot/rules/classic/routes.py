"""Finds the cheapest legal way across the map, in Moves, Turns, Combat Moves and Combat Turns."""

import heapq
from collections.abc import Callable, Iterator
from itertools import count
from math import ceil

from bot.rules import hexes
from bot.rules.book import Terrain
from bot.rules.classic.ground import EXTREME, HEAVY, LIGHT
from bot.rules.orders import Hex
from bot.rules.values import Frozen

_TURN = {LIGHT: 3, HEAVY: 2, EXTREME: 1}  # sixths of a circle, on the spot
_COMBAT_TURN = {LIGHT: 2, HEAVY: 1, EXTREME: 1}
# Between ways of the same AP: less fatigue, then no need to Recover, then no risk of a fall, then the shorter.
_TIRING, _UNSETTLING, _RISKY, _STEP = 1e-3, 1e-4, 1e-5, 1e-7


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
    place, facing, left = state
    for turn in range(6):
        near, sixths = hexes.step(place, facing + turn), min(turn, 6 - turn)
        ground, new = terrain(near), (facing + turn) % 6
        if 0 < sixths <= (_TURN[walker.gravity] if walker.standing else 1):
            yield Leg("turn", 1, place, new), 0
        if walker.standing and 0 < sixths <= _COMBAT_TURN[walker.gravity]:
            yield Leg("combat turn", 1, place, new), 0
        if ground is None:
            continue
        cost = walker.stride if ground.opaque else ground.cost  # heavy cover takes one whole Move
        if sixths <= 1 and left >= cost:
            yield Leg("move", 0, near, facing), left - cost
        elif sixths <= 1:
            yield Leg("move", ceil(cost / walker.stride), near, facing), max(0, walker.stride - cost)
        if not walker.standing or ground.opaque:
            continue
        if sixths <= 1 or walker.gravity == LIGHT:
            yield Leg("combat move", ceil(cost), near, facing), 0
        for swing in (-1, 1) if cost == 1 and walker.gravity != EXTREME else ():
            if sixths <= 1 or hexes.turns(facing + swing, new) <= 1:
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
    best, trail, order = {state: 0.0}, dict[State, tuple[State, Leg]](), count()
    queue = [(0.0, next(order), 0.0, state)]
    while queue:
        *_, spent, state = heapq.heappop(queue)
        if distances.get(state[0]) == 0 and final in (None, state[1]):
            break
        for leg, left in _legs(state, walker, terrain) if spent <= best[state] else ():
            ground, after = terrain(leg.place), (leg.place, leg.facing, left)
            stepping = _STEP + _RISKY * bool(ground and ground.trips) if leg.place != state[0] else 0
            total = spent + leg.times * prices.get(leg.action, 1) + stepping
            if total < best.get(after, float("inf")):
                best[after], trail[after] = total, (state, leg)
                guess = max(0, distances.get(leg.place, beyond) - left) * per_hex
                heapq.heappush(queue, (total + guess, next(order), total, after))
    legs = []
    while state in trail:
        state, leg = trail[state]
        legs.append(leg)
    return legs[::-1]
