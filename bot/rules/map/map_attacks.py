"""Reads an attack's range, sight, cover and arc off the map. Whatever the line says stands."""

from collections.abc import Sequence
from math import ceil

from msgspec.structs import replace

from bot.rules.actions import Attack, Hex
from bot.rules.events import Impossible, Obstacle
from bot.rules.map import hexes, maps
from bot.rules.map.hexes import hex_name
from bot.rules.obstacles import NoLineOfSight, NotFacing, TooFarToStrike, WallInTheWay
from bot.rules.scene import AnyScene

BANDS = ("close", "normal", "reach")  # by distance in hexes
_COVER = {"low cover": "half cover", "high cover": "three-quarter cover"}


def aim_point(scene: AnyScene, order: Attack) -> Hex | None:
    """Where on the map the attack goes, if the map can tell."""
    if order.area:
        maps.require_on_map(scene, order.area)
        maps.require_token(scene, order.attacker)
        return order.area[0]
    if scene[order.attacker].token and not order.distances:
        return maps.position(scene, order.target)
    return None


def _start(scene: AnyScene, order: Attack) -> Hex:
    token = maps.require_token(scene, order.attacker)
    return token.column, token.row


def _facing(scene: AnyScene, order: Attack) -> int:
    return maps.require_token(scene, order.attacker).facing


def _measured(scene: AnyScene, order: Attack, goal: Hex, found: list[str]) -> Attack:
    start = _start(scene, order)
    if not scene.book.facing_matters and goal != start:
        maps.put(scene, order.attacker, start, hexes.bearing(start, goal))
    distance = hexes.distance(start, goal)
    target = "" if order.area else order.target
    if order.metres is None:
        scene.note("measured", order.attacker, target, amount=distance, detail=hex_name(goal))
        order = replace(order, metres=distance)
    else:
        scene.note("map overruled", order.attacker, target, amount=distance, detail=hex_name(goal))
    return replace(order, found=tuple(name for name in found if name not in order.asked.cancelled))


def _approach(scene: AnyScene, order: Attack, goal: Hex) -> list[str]:
    start = _start(scene, order)
    target = scene[order.target].token
    found = []
    if len(order.targets) == 1 and not order.area and target and not hexes.ahead(goal, target.facing, start):
        found.append("behind")
    line, _ = hexes.lines(start, goal)
    if any(maps.smoky(maps.grid(scene), place, thinning=True) for place in line):
        found.append("thinning smoke")
    return found


def _cover(scene: AnyScene, order: Attack, goal: Hex) -> list[str]:
    """In the target's hex, or in the hex just in front. In 1986 a bush hides only somebody who is down behind it."""
    before = [line[-2] for line in hexes.lines(_start(scene, order), goal) if len(line) > 2]
    screened = bool(before) and all(maps.terrain_at(scene, place).condition == "low cover" for place in before)
    if scene.book.facing_matters:
        return ["half cover"] if screened and scene[order.target].has("prone", "kneeling") else []
    if order.cover:
        return []
    if own := _COVER.get(maps.terrain_at(scene, goal).condition):
        return [own]
    return ["half cover"] if screened else []


def shot(scene: AnyScene, order: Attack) -> Attack:
    goal = aim_point(scene, order)
    if goal is None:
        return order
    if order.area:
        _require_joined(order.area)
        order = replace(order, targets=tuple(dict.fromkeys([*order.targets, *maps.occupants(scene, order.area)])))
    require_clear_shot(scene, order)
    found = _approach(scene, order, goal)
    if not order.area:
        found += _cover(scene, order, goal)
    return _measured(scene, order, goal, found)


def _obstacle(scene: AnyScene, name: str, places: Sequence[Hex]) -> Obstacle | None:
    token = maps.require_token(scene, name)
    start = (token.column, token.row)
    hunkered = scene.book.facing_matters and scene[name].has("prone") and maps.terrain_at(scene, start).opaque
    for place in places:
        if hunkered or not maps.in_sight(scene, start, place):
            return NoLineOfSight(name, place)
    if scene.book.facing_matters and not all(hexes.ahead(start, token.facing, place) for place in places):
        return NotFacing(name, hexes.bearing(start, places[0]))
    return None


def can_fire_at(scene: AnyScene, name: str, target: str) -> bool:
    """Unless the map says otherwise."""
    goal = maps.position(scene, target)
    return goal is None or scene[name].token is None or _obstacle(scene, name, [goal]) is None


def require_clear_shot(scene: AnyScene, order: Attack) -> None:
    places = order.area or [place for target in order.targets if (place := maps.position(scene, target))]
    if scene[order.attacker].token and (obstacle := _obstacle(scene, order.attacker, places)):
        scene.breach(obstacle)


def _require_joined(area: tuple[Hex, ...]) -> None:
    joined = [area[0]]
    for place in joined:
        joined += [other for other in area if other not in joined and hexes.distance(place, other) == 1]
    if len(joined) < len(area):
        raise Impossible("area is not joined")


def blow(scene: AnyScene, order: Attack) -> Attack:
    """Adds the band as a word, unless the line has one."""
    goal = aim_point(scene, order)
    if goal is None:
        return order
    if band := next((word for word in order.words if word in BANDS), None):
        measured = _measured(scene, replace(order, metres=BANDS.index(band)), goal, _approach(scene, order, goal))
        return replace(measured, metres=order.metres)
    name = order.attacker
    start = _start(scene, order)
    bearing = hexes.bearing(start, goal)
    far = hexes.distance(start, goal) if order.metres is None else ceil(order.metres)
    if far >= len(BANDS):
        scene.breach(TooFarToStrike(name, order.target, far))
    elif not maps.unwalled(scene, start, goal):
        scene.breach(NoLineOfSight(name, goal))
    elif scene.book.facing_matters and far and hexes.turns(_facing(scene, order), bearing) > 1:
        scene.breach(NotFacing(name, bearing))
    measured = _measured(scene, order, goal, _approach(scene, order, goal))
    return replace(measured, metres=None, words=order.words + BANDS[far : far + 1])


def lob(scene: AnyScene, order: Attack) -> Attack:
    """A grenade goes over obstacles but not through walls. The aim point ends up as the area."""
    goal = aim_point(scene, order)
    if goal is None:
        return order
    if len(order.area) > 1:
        raise Impossible("one hex")
    start = _start(scene, order)
    if not maps.unwalled(scene, start, goal) or not maps.passable(scene, goal):
        scene.breach(WallInTheWay(order.attacker, goal))
    found = []
    if scene.book.facing_matters:
        line, _ = hexes.lines(start, goal)
        between = (maps.terrain_at(scene, place).condition for place in line[1:-1])
        found = [_COVER[condition] for condition in between if condition in _COVER]
    if not hexes.ahead(start, _facing(scene, order), goal) or not maps.in_sight(scene, start, goal):
        found.append("out of arc")
    return replace(_measured(scene, order, goal, found), area=(goal,))
