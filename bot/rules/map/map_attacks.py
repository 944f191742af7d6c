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


def aim_point(scene: AnyScene, attack: Attack) -> Hex | None:
    """Where on the map the attack goes, if the map can tell."""
    if attack.area:
        maps.require_on_map(scene, attack.area)
        maps.require_token(scene, attack.attacker)
        return attack.area[0]
    if scene[attack.attacker].token and maps.measures(scene) and not attack.distances:
        return maps.position(scene, attack.target)
    return None


def _start(scene: AnyScene, attack: Attack) -> Hex:
    token = maps.require_token(scene, attack.attacker)
    return token.column, token.row


def _facing(scene: AnyScene, attack: Attack) -> int:
    return maps.require_token(scene, attack.attacker).facing


def _measured(scene: AnyScene, attack: Attack, goal: Hex, found: list[str]) -> Attack:
    start = _start(scene, attack)
    if not scene.book.facing_matters and goal != start:
        maps.put(scene, attack.attacker, start, hexes.bearing(start, goal))
    distance = hexes.distance(start, goal)
    target = "" if attack.area else attack.target
    if attack.metres is None:
        scene.note("measured", attack.attacker, target, metres=distance, place=hex_name(goal))
        attack = replace(attack, metres=distance)
    else:
        scene.note("map overruled", attack.attacker, target, metres=distance)
    return replace(attack, found=tuple(name for name in found if name not in attack.asked.cancelled))


def _approach(scene: AnyScene, attack: Attack, goal: Hex) -> list[str]:
    start = _start(scene, attack)
    target = scene[attack.target].token
    found = []
    if len(attack.targets) == 1 and not attack.area and target and not hexes.ahead(goal, target.facing, start):
        found.append("behind")
    line, _ = hexes.lines(start, goal)
    if any(maps.smoky(maps.grid(scene), place, thinning=True) for place in line):
        found.append("thinning smoke")
    return found


def _cover(scene: AnyScene, attack: Attack, goal: Hex) -> list[str]:
    """In the target's hex, or in the hex just in front. In 1986 a bush hides only somebody who is down behind it."""
    before = [line[-2] for line in hexes.lines(_start(scene, attack), goal) if len(line) > 2]
    screened = bool(before) and all(maps.terrain_at(scene, place).condition == "low cover" for place in before)
    if scene.book.facing_matters:
        return ["half cover"] if screened and scene[attack.target].has("prone", "kneeling") else []
    if attack.cover:
        return []
    if own := _COVER.get(maps.terrain_at(scene, goal).condition):
        return [own]
    return ["half cover"] if screened else []


def shot(scene: AnyScene, attack: Attack) -> Attack:
    goal = aim_point(scene, attack)
    if goal is None:
        return attack
    if attack.area:
        _require_joined(attack.area)
        attack = replace(attack, targets=tuple(dict.fromkeys([*attack.targets, *maps.occupants(scene, attack.area)])))
    require_clear_shot(scene, attack)
    found = _approach(scene, attack, goal)
    if not attack.area:
        found += _cover(scene, attack, goal)
    return _measured(scene, attack, goal, found)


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


def require_clear_shot(scene: AnyScene, attack: Attack) -> None:
    places = attack.area or [place for target in attack.targets if (place := maps.position(scene, target))]
    is_measured = scene[attack.attacker].token and (attack.area or maps.measures(scene))
    if is_measured and (obstacle := _obstacle(scene, attack.attacker, places)):
        scene.breach(obstacle)


def _require_joined(area: tuple[Hex, ...]) -> None:
    joined = [area[0]]
    for place in joined:
        joined += [other for other in area if other not in joined and hexes.distance(place, other) == 1]
    if len(joined) < len(area):
        raise Impossible("area is not joined")


def blow(scene: AnyScene, attack: Attack) -> Attack:
    """Adds the band as a word, unless the line has one."""
    goal = aim_point(scene, attack)
    if goal is None:
        return attack
    if band := next((word for word in attack.words if word in BANDS), None):
        measured = _measured(scene, replace(attack, metres=BANDS.index(band)), goal, _approach(scene, attack, goal))
        return replace(measured, metres=attack.metres)
    name = attack.attacker
    start = _start(scene, attack)
    bearing = hexes.bearing(start, goal)
    far = hexes.distance(start, goal) if attack.metres is None else ceil(attack.metres)
    if far >= len(BANDS):
        scene.breach(TooFarToStrike(name, attack.target, far))
    elif not maps.unwalled(scene, start, goal):
        scene.breach(NoLineOfSight(name, goal))
    elif scene.book.facing_matters and far and hexes.turns(_facing(scene, attack), bearing) > 1:
        scene.breach(NotFacing(name, bearing))
    measured = _measured(scene, attack, goal, _approach(scene, attack, goal))
    return replace(measured, metres=None, words=attack.words + BANDS[far : far + 1])


def lob(scene: AnyScene, attack: Attack) -> Attack:
    """A grenade goes over obstacles but not through walls. The aim point ends up as the area."""
    goal = aim_point(scene, attack)
    if goal is None:
        return attack
    if len(attack.area) > 1:
        raise Impossible("one hex")
    start = _start(scene, attack)
    if not maps.unwalled(scene, start, goal) or not maps.passable(scene, goal):
        scene.breach(WallInTheWay(attack.attacker, goal))
    found = []
    if scene.book.facing_matters:
        line, _ = hexes.lines(start, goal)
        between = (maps.terrain_at(scene, place).condition for place in line[1:-1])
        found = [_COVER[condition] for condition in between if condition in _COVER]
    if not hexes.ahead(start, _facing(scene, attack), goal) or not maps.in_sight(scene, start, goal):
        found.append("out of arc")
    return replace(_measured(scene, attack, goal, found), area=(goal,))
