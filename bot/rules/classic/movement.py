"""Moving and turning in the 1986 edition, by the metre or on the map."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import ceil

from bot.rules import checks, fights, hexes, maps
from bot.rules.book import Terrain
from bot.rules.classic import body, costs, ground
from bot.rules.classic.body import Classic
from bot.rules.classic.pulses import set_pulse
from bot.rules.classic.routes import Leg, Walker, route
from bot.rules.events import Impossible
from bot.rules.orders import Deed, Hex
from bot.rules.values import Mod, exact, rounded

_STRIDES = (3, 2, 1)  # hexes in one Move, by gravity
_LEFT_BEHIND = ("braced", "emplaced", "low cover", "high cover", "half cover", "three-quarter cover", "solid cover")


def stride(scene: Classic, name: str) -> int:
    return 1 if scene[name].has("prone") else _STRIDES[ground.gravity(scene, name)]


def rate(scene: Classic, name: str, stat: str) -> Fraction:
    """How many Moves or Turns one AP buys."""
    exoskeleton = body.powered_exoskeleton(scene, scene[name]) if stat == "move" else None
    return (exact(scene.stat(scene[name], stat)) or Fraction(1)) * (exoskeleton.move if exoskeleton else 1)


def require_mobile(scene: Classic, name: str, stat: str = "move") -> None:
    if body.encumbrance(scene, scene[name]) == body.OVERLOADED and stat == "move":
        scene.breach("cannot move", name, detail="overloaded")
    elif not scene.stat(scene[name], stat):
        scene.breach("cannot move", name, detail="immobile")


def arrive(scene: Classic, name: str, metres: int) -> None:
    if metres:
        scene.unmark(name, *_LEFT_BEHIND)
        set_pulse(scene, name, metres=min(1_000_000, scene[name].pulse.metres + metres))


def _tread(scene: Classic, name: str, action: str, stepped: bool = True) -> bool:
    """The roll that the ground calls for, if any. Says whether they are still up."""
    terrain, careful = ground.underfoot(scene, name), action == "combat move"
    soft = terrain.footing and terrain.cost > 1
    if soft or (stepped and terrain.trips > careful):
        return ground.keep_footing(scene, name, terrain, careful and not soft)
    return True


def _plan(scene: Classic, deed: Deed) -> list[Leg] | None:
    """The way across the map, or None if the line does not use the map."""
    name = deed.actor
    if deed.hex is None and (deed.facing is None or scene[name].token is None):
        return None
    token = maps.require_token(scene, name)
    start = (token.column, token.row)
    goal = deed.hex or start
    maps.require_on_map(scene, [goal])
    distances = maps.walking_distances(scene, start, goal)
    if start not in distances:
        scene.breach("way is blocked", name, detail=hexes.hex_name(goal))
        return [
            Leg(
                "move",
                ceil(hexes.distance(start, goal) / stride(scene, name)),
                goal,
                token.facing if deed.facing is None else deed.facing,
            )
        ]

    @cache
    def terrain(place: Hex) -> Terrain | None:
        return maps.terrain_at(scene, place) if maps.passable(scene, place) else None

    prices = (float(1 / rate(scene, name, stat)) for stat in ("move", "turn"))
    walker = Walker(stride(scene, name), ground.gravity(scene, name), not scene[name].has("prone"), *prices)
    if legs := route(start, token.facing, distances, deed.facing, walker, terrain):
        return legs
    raise Impossible("there already", name)


def _points(scene: Classic, name: str, legs: list[Leg]) -> Counter[str]:
    """The AP that goes to each kind of action."""
    actions = Counter[str]()
    for leg in legs:
        actions[leg.action] += leg.times
    return Counter(
        {kind: ceil(n / rate(scene, name, kind)) if kind in ("move", "turn") else n for kind, n in actions.items()}
    )


def _walk(scene: Classic, name: str, legs: list[Leg]) -> None:
    """A fall ends the walk where it happens."""
    metres = 0
    for leg in legs:
        far = hexes.distance(maps.position(scene, name) or leg.place, leg.place)
        maps.put(scene, name, leg.place, leg.facing)
        metres += far
        if not _tread(scene, name, leg.action, far > 0):
            break
    arrive(scene, name, metres)
    scene.note("moves to" if metres else "turns to", name, amount=metres, detail=maps.where(scene, name))


def _by_the_metre(scene: Classic, name: str, metres: int) -> int:
    moves = ceil(metres * exact(ground.underfoot(scene, name).cost) / stride(scene, name))
    return ceil(moves / rate(scene, name, "move"))


def go(scene: Classic, deed: Deed) -> None:
    """Move, Turn, Combat Move and Combat Turn."""
    name, action = deed.actor, deed.action
    turning = action.endswith("turn")
    require_mobile(scene, name, "turn" if turning else "move")
    legs = _plan(scene, deed)
    metres = (
        0
        if turning
        else 1
        if action != "move"
        else stride(scene, name)
        if deed.metres is None
        else max(1, ceil(deed.metres))
    )
    if legs:
        points = _points(scene, name, legs)
        if action.startswith("combat") and set(points) != {action}:
            scene.breach("too far", name, amount=1, detail=action)
    elif action == "move":
        points = Counter(move=_by_the_metre(scene, name, metres))
    else:
        points = Counter(
            {action: ceil(1 / rate(scene, name, "turn") if turning else ground.underfoot(scene, name).cost)}
        )
    # A mixed way counts as the most unsettling action in it.
    kind = next(kind for kind in ("move", "turn", "combat move", "combat turn") if kind in points)
    costs.pay(scene, name, kind, times=points.total(), tiring=points["move"] * scene.book.actions["move"].fatigue)
    if scene.option("move-delay"):
        set_pulse(scene, name, delay=min(999, scene[name].pulse.delay + points["move"]))
    if legs:
        _walk(scene, name, legs)
        if len(points) > 1:
            scene.note("way costs", name, detail=" + ".join(f"{n} AP to {kind}" for kind, n in points.items()))
        return
    arrive(scene, name, metres)
    scene.note("moves metres" if metres else "turns", name, amount=metres)
    if scene[name].token:
        scene.note("token stays", name)
    _tread(scene, name, action, not turning)


def jump(scene: Classic, deed: Deed) -> None:
    name, who = deed.actor, scene[deed.actor]
    require_mobile(scene, name)
    exoskeleton = body.powered_exoskeleton(scene, who)
    boost = exoskeleton.jumps if exoskeleton else 0
    reach = stride(scene, name) * (boost or 1)
    metres = reach if deed.metres is None else max(1, ceil(deed.metres))
    line = _jump_line(scene, name, deed.hex) if deed.hex else ()
    metres = len(line) - 1 if line else metres
    if metres > reach:
        scene.breach("too far", name, amount=reach, detail="jump")
    costs.pay(scene, name, "jump")
    burden = Mod("encumbrance", rounded(body.speed_modifier(scene, who)))
    chance = checks.rate(scene, who, "EVA" if boost else "Jumping", [burden], asked=deed.asked)
    cleared = checks.roll(scene, chance, "Jump", needs=4 if who.pulse.last == "move" else 3).passed
    arrive(scene, name, metres if cleared else 1)
    scene.note("jumps" if cleared else "falls short", name, amount=metres)
    if line and maps.passable(scene, landing := line[-1] if cleared else line[1]):
        maps.put(scene, name, landing)
        scene.note("ends up at", name, detail=hexes.hex_name(landing))


def _jump_line(scene: Classic, name: str, goal: Hex) -> tuple[Hex, ...]:
    token = maps.require_token(scene, name)
    start = (token.column, token.row)
    maps.require_on_map(scene, [goal])
    if goal == start:
        raise Impossible("there already", name)
    if not (maps.passable(scene, goal) and maps.unwalled(scene, start, goal)):
        scene.breach("way is blocked", name, detail=hexes.hex_name(goal))
    elif hexes.turns(token.facing, hexes.bearing(start, goal)) > 1:
        scene.breach("not facing", name, detail=hexes.FACINGS[hexes.bearing(start, goal)])
    return hexes.lines(start, goal)[0]


def evade(scene: Classic, deed: Deed) -> None:
    name, legs = deed.actor, _plan(scene, deed)
    allowance, metres = scene[name].pulse.ap // 2, ceil(deed.metres or 0)
    points = _points(scene, name, legs).total() if legs else _by_the_metre(scene, name, metres)
    if fights.is_up(scene, name) and points > allowance:
        scene.breach("evades too far", name, amount=allowance)
    if not costs.pay(scene, name, "evade"):
        return
    if legs:
        _walk(scene, name, legs)
    else:
        arrive(scene, name, metres)
    scene.mark(name, "evading")
    scene.note("is", name, detail="evading")
