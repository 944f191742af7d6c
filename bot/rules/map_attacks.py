"""Reads an attack's range, sight, cover and arc off the map. Whatever the line says stands."""

from math import ceil

from msgspec.structs import replace

from bot.rules import hexes, maps
from bot.rules.combatant import Token
from bot.rules.events import Impossible
from bot.rules.hexes import hex_name
from bot.rules.orders import Attack, Hex
from bot.rules.scene import AnyScene

BANDS = ("close", "normal", "reach")  # by distance in hexes
_COVER = {"low cover": "half cover", "high cover": "three-quarter cover"}


def aim_point(scene: AnyScene, order: Attack) -> Hex | None:
    """Where on the map the attack goes, if the map can tell."""
    if order.area:
        maps.require_on_map(scene, order.area)
        maps.require_token(scene, order.attacker)
        return order.area[0]
    return maps.position(scene, order.target) if scene[order.attacker].token and not order.distances else None


def _stance(scene: AnyScene, name: str) -> tuple[Hex, Token]:
    token = maps.require_token(scene, name)
    return (token.column, token.row), token


def _measured(scene: AnyScene, order: Attack, goal: Hex, found: list[str]) -> Attack:
    start = _stance(scene, order.attacker)[0]
    if not scene.book.facing_matters and goal != start:
        maps.put(scene, order.attacker, start, hexes.bearing(start, goal))
    what = "measured" if order.metres is None else "map overruled"
    scene.note(what, order.attacker, order.target * (not order.area), hexes.distance(start, goal), hex_name(goal))
    metres = hexes.distance(start, goal) if order.metres is None else order.metres
    return replace(order, metres=metres, found=tuple(name for name in found if name not in order.asked.cancelled))


def _approach(scene: AnyScene, order: Attack, goal: Hex) -> list[str]:
    start, target = _stance(scene, order.attacker)[0], scene[order.target].token
    behind = len(order.targets) == 1 and not order.area and target and not hexes.ahead(goal, target.facing, start)
    hazy = any(maps.smoky(maps.grid(scene), place, thinning=True) for place in hexes.lines(start, goal)[0])
    return ["behind"] * bool(behind) + ["thinning smoke"] * hazy


def _cover(scene: AnyScene, order: Attack, goal: Hex) -> list[str]:
    """In the target's hex, or in the hex just in front. In 1986 a bush hides only somebody who is down behind it."""
    start = _stance(scene, order.attacker)[0]
    before = [line[-2] for line in hexes.lines(start, goal) if len(line) > 2]
    screened = before and all(maps.terrain_at(scene, place).condition == "low cover" for place in before)
    if scene.book.facing_matters:
        return ["half cover"] * bool(screened and scene[order.target].has("prone", "kneeling"))
    own = _COVER.get(maps.terrain_at(scene, goal).condition)
    return [own or "half cover"] * bool((own or screened) and not order.cover)


def shot(scene: AnyScene, order: Attack) -> Attack:
    goal = aim_point(scene, order)
    if goal is None:
        return order
    name, (start, token) = order.attacker, _stance(scene, order.attacker)
    if order.area:
        _require_joined(order.area)
        order = replace(order, targets=tuple(dict.fromkeys([*order.targets, *maps.occupants(scene, order.area)])))
    places = order.area or [place for target in order.targets if (place := maps.position(scene, target))]
    hunkered = scene.book.facing_matters and scene[name].has("prone") and maps.terrain_at(scene, start).opaque
    if unseen := next((place for place in places if hunkered or not maps.in_sight(scene, start, place)), None):
        scene.breach("no line of sight", name, detail=hex_name(unseen))
    elif scene.book.facing_matters and not all(hexes.ahead(start, token.facing, place) for place in places):
        scene.breach("not facing", name, detail=hexes.FACINGS[hexes.bearing(start, goal)])
    return _measured(
        scene, order, goal, _approach(scene, order, goal) + ([] if order.area else _cover(scene, order, goal))
    )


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
    name, (start, token) = order.attacker, _stance(scene, order.attacker)
    far = hexes.distance(start, goal) if order.metres is None else ceil(order.metres)
    if far >= len(BANDS):
        scene.breach("too far to strike", name, order.target, amount=far)
    elif not maps.unwalled(scene, start, goal):
        scene.breach("no line of sight", name, detail=hex_name(goal))
    elif scene.book.facing_matters and far and hexes.turns(token.facing, hexes.bearing(start, goal)) > 1:
        scene.breach("not facing", name, detail=hexes.FACINGS[hexes.bearing(start, goal)])
    measured = _measured(scene, order, goal, _approach(scene, order, goal))
    return replace(measured, metres=None, words=order.words + BANDS[far : far + 1])


def lob(scene: AnyScene, order: Attack) -> Attack:
    """A grenade goes over obstacles but not through walls. The aim point ends up as the area."""
    goal = aim_point(scene, order)
    if goal is None:
        return order
    if len(order.area) > 1:
        raise Impossible("one hex")
    start, token = _stance(scene, order.attacker)
    if not maps.unwalled(scene, start, goal) or not maps.passable(scene, goal):
        scene.breach("wall in the way", order.attacker, detail=hex_name(goal))
    between = [maps.terrain_at(scene, place).condition for place in hexes.lines(start, goal)[0][1:-1]]
    found = [_COVER[condition] for condition in between if condition in _COVER] if scene.book.facing_matters else []
    found += ["out of arc"] * (not hexes.ahead(start, token.facing, goal) or not maps.in_sight(scene, start, goal))
    return replace(_measured(scene, order, goal, found), area=(goal,))
