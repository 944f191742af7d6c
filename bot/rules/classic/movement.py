"""Moving and turning in the 1986 edition, by the metre or on the map."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import ceil

from msgspec.structs import replace

from bot.rules import checks, fights
from bot.rules.actions import Deed, Hex
from bot.rules.book import Terrain
from bot.rules.classic import body, costs, grips, ground, memory
from bot.rules.classic.action_rules import action
from bot.rules.classic.body import Classic
from bot.rules.classic.memory import set_pulse
from bot.rules.classic.routes import HALF_PAID, Ground, Leg, State, Walker, flood, route
from bot.rules.events import Impossible
from bot.rules.map import hexes, maps
from bot.rules.obstacles import NotFacing
from bot.rules.state.classic import MAX_SMALL
from bot.rules.values import Mod, exact, rounded

_STRIDES = (3, 2, 1)  # hexes in one Move, by gravity
_MOST_UNSETTLING_FIRST = ("move", "turn", "combat move", "combat turn")


def stride(scene: Classic, name: str) -> int:
    return 1 if scene[name].has("prone") else _STRIDES[ground.gravity(scene, name)]


def _rating(scene: Classic, name: str, stat: str) -> float:
    """In the mode that they are travelling by, where they have one for it."""
    who = scene[name]
    return who.stats.get(f"{ground.mode(scene, name)} {stat}", scene.stat(who, stat))


def rate(scene: Classic, name: str, stat: str) -> Fraction:
    """How many Moves or Turns one AP buys."""
    own = exact(_rating(scene, name, stat)) or Fraction(1)
    if stat == "move" and (exoskeleton := body.powered_exoskeleton(scene, scene[name])):
        return own * exoskeleton.move
    return own


def require_mobile(scene: Classic, name: str, stat: str = "move") -> None:
    if body.encumbrance(scene, scene[name]) == body.OVERLOADED and stat == "move":
        scene.breach("cannot move", name, condition="overloaded")
    elif not _rating(scene, name, stat):
        scene.breach("cannot move", name, condition="immobile")


def arrive(scene: Classic, name: str, metres: int) -> None:
    """Call it before the token moves."""
    if metres:
        memory.leaves_the_spot(scene, name, metres)
        grips.let_go(scene, name)
        fights.back_off(scene, name, metres)


def _tread(scene: Classic, name: str, action: str, stepped: bool) -> bool:
    """The roll that the ground calls for, if any. Says whether they are still up."""
    terrain = ground.underfoot(scene, name)
    soft = terrain.footing and terrain.cost > 1
    if soft:
        return ground.keep_footing(scene, name, terrain)
    if not stepped or not terrain.trips:
        return True
    if action != "combat move":
        return ground.keep_footing(scene, name, terrain)
    if terrain.trips > 1:  # even a careful step
        return ground.keep_footing(scene, name, terrain, bonus=1)
    return True


def _terrain(scene: Classic, name: str) -> Ground:
    """Ground that somebody is marked as being on holds wherever the map has none of its own."""
    marked = ground.marked(scene, scene[name])

    @cache
    def terrain(place: Hex) -> Terrain | None:
        if not maps.passable(scene, place):
            return None
        if scene[name].has("flying"):
            return scene.book.terrain["open"]
        painted = maps.terrain_at(scene, place)
        return marked if painted.name == "open" else painted

    return terrain


def _half_paid(scene: Classic, name: str) -> bool:
    pulse = scene[name].pulse
    return pulse.half_paid and pulse.last == "combat move"


def _state(scene: Classic, name: str) -> State:
    token = maps.require_token(scene, name)
    return (token.column, token.row), token.facing, HALF_PAID if _half_paid(scene, name) else 0


def _walker(scene: Classic, name: str) -> Walker:
    return Walker(
        stride=stride(scene, name),
        gravity=ground.gravity(scene, name),
        standing=not scene[name].has("prone"),
        move_cost=float(1 / rate(scene, name, "move")),
        turn_cost=float(1 / rate(scene, name, "turn")),
    )


def reachable(scene: Classic, name: str, within: int) -> set[Hex]:
    """With the AP that are left."""
    token = maps.require_token(scene, name)
    start = (token.column, token.row)
    if costs.obstacle(scene, name, "move"):
        return {start}
    terrain = _terrain(scene, name)

    def near(place: Hex) -> Terrain | None:
        return terrain(place) if hexes.distance(start, place) <= within else None

    return flood(_state(scene, name), scene[name].pulse.ap, _walker(scene, name), near)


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
        scene.breach("way is blocked", name, place=hexes.hex_name(goal))
        moves = ceil(hexes.distance(start, goal) / stride(scene, name))
        facing = token.facing if deed.facing is None else deed.facing
        return [Leg("move", moves, goal, facing, left=0)]

    walker = _walker(scene, name)
    stepping = [replace(walker, only_steps=True)] if deed.action == "combat move" else []
    for each in (*stepping, walker):
        if legs := route(_state(scene, name), distances, deed.facing, each, _terrain(scene, name)):
            return legs
    raise Impossible("there already", name)


def _points(scene: Classic, name: str, legs: list[Leg]) -> Counter[str]:
    """The AP that goes to each kind of action."""
    points = Counter[str]()
    for leg in legs:
        points[leg.action] += leg.times
    for kind in ("move", "turn"):  # one AP may buy several of these
        if kind in points:
            points[kind] = ceil(points[kind] / rate(scene, name, kind))
    return points


def _walk(scene: Classic, name: str, legs: list[Leg]) -> None:
    """A fall ends the walk where it happens."""
    metres = 0
    for leg in legs:
        far = hexes.distance(maps.position(scene, name) or leg.place, leg.place)
        arrive(scene, name, far)
        maps.put(scene, name, leg.place, leg.facing)
        memory.check_beads(scene)
        metres += far
        if not _tread(scene, name, leg.action, stepped=far > 0):
            break
    at, faces = maps.whereabouts(scene, name)
    scene.note("moves to" if metres else "turns to face", name, metres=metres, place=at, facing=faces)


def _by_the_metre(scene: Classic, name: str, metres: int) -> int:
    moves = ceil(metres * exact(ground.underfoot(scene, name).cost) / stride(scene, name))
    return ceil(moves / rate(scene, name, "move"))


@action("move", "turn", "combat move", "combat turn")
def go(scene: Classic, deed: Deed) -> None:
    require_mobile(scene, deed.actor, "turn" if deed.action.endswith("turn") else "move")
    if legs := _plan(scene, deed):
        _go_on_map(scene, deed, legs)
    else:
        _go_without_map(scene, deed)


def _go_on_map(scene: Classic, deed: Deed, legs: list[Leg]) -> None:
    name = deed.actor
    points = _points(scene, name, legs)
    if deed.action == "combat turn" and set(points) != {deed.action}:
        scene.breach("turns too far", name, degrees=60 if ground.gravity(scene, name) else 120)
    elif deed.action == "combat move" and set(points) != {deed.action}:
        scene.breach("too far", name, metres=1, action=deed.action)
    _pay_for_way(scene, name, points)
    set_pulse(scene, name, half_paid=legs[-1].left == HALF_PAID)
    _walk(scene, name, legs)
    if len(points) > 1:
        for kind, paid in points.items():
            scene.note("way costs", name, ap=paid, action=kind)


def _go_without_map(scene: Classic, deed: Deed) -> None:
    name = deed.actor
    cost = exact(ground.underfoot(scene, name).cost)
    owed = cost - Fraction(1, 2) if _half_paid(scene, name) else cost
    if deed.action.endswith("turn"):
        metres = 0
        points = ceil(cost / rate(scene, name, "turn"))
    elif deed.action == "move":
        metres = stride(scene, name) if deed.metres is None else max(1, ceil(deed.metres))
        points = _by_the_metre(scene, name, metres)
    else:
        metres = max(1, ceil(deed.metres or 1))
        owed += (metres - 1) * cost
        points = ceil(owed)
    _pay_for_way(scene, name, Counter({deed.action: points}))
    set_pulse(scene, name, half_paid=deed.action == "combat move" and points > owed)
    arrive(scene, name, metres)
    scene.note("moves metres" if metres else "turns", name, metres=metres)
    if scene[name].token:
        scene.note("token stays", name)
    _tread(scene, name, deed.action, stepped=metres > 0)


def _pay_for_way(scene: Classic, name: str, points: Counter[str]) -> None:
    """A mixed way counts as the most unsettling action in it."""
    action = min(points, key=_MOST_UNSETTLING_FIRST.index)
    tiring = points["move"] * scene.book.actions["move"].fatigue
    costs.pay(scene, name, action, times=points.total(), tiring=tiring)
    if scene.option("move-delay"):
        pulse = scene[name].pulse
        declared = min(points["move"], pulse.moves_declared)
        later = min(MAX_SMALL, pulse.next_delay + points["move"] - declared)
        set_pulse(scene, name, next_delay=later, moves_declared=pulse.moves_declared - declared)


@action("jump")
def jump(scene: Classic, deed: Deed) -> None:
    name = deed.actor
    who = scene[name]
    require_mobile(scene, name)
    reach = stride(scene, name)
    skill = "Jumping"
    exoskeleton = body.powered_exoskeleton(scene, who)
    if exoskeleton and exoskeleton.jumps:
        reach *= exoskeleton.jumps
        skill = "EVA"

    line = _jump_line(scene, name, deed.hex) if deed.hex else ()
    if line:
        metres = len(line) - 1
    elif deed.metres is None:
        metres = reach
    else:
        metres = max(1, ceil(deed.metres))
    if metres > reach:
        scene.breach("too far", name, metres=reach, action="jump")

    costs.pay(scene, name, "jump")
    burden = Mod("encumbrance", rounded(body.speed_modifier(scene, who)))
    chance = checks.rate(scene, who, skill, [burden], asked=deed.asked)
    run_up = who.pulse.last in memory.FULL_MOVES
    cleared = checks.roll(scene, chance, "Jump", needs=4 if run_up else 3).passed
    arrive(scene, name, metres if cleared else 1)
    scene.note("jumps" if cleared else "falls short", name, metres=metres)
    if not line:
        return
    landing = line[-1] if cleared else line[1]
    if maps.passable(scene, landing):
        maps.put(scene, name, landing)
        scene.note("ends up at", name, place=hexes.hex_name(landing))
        memory.check_beads(scene)


def _jump_line(scene: Classic, name: str, goal: Hex) -> tuple[Hex, ...]:
    token = maps.require_token(scene, name)
    start = (token.column, token.row)
    maps.require_on_map(scene, [goal])
    if goal == start:
        raise Impossible("there already", name)
    bearing = hexes.bearing(start, goal)
    if not (maps.passable(scene, goal) and maps.unwalled(scene, start, goal)):
        scene.breach("way is blocked", name, place=hexes.hex_name(goal))
    elif hexes.turns(token.facing, bearing) > 1:
        scene.breach(NotFacing(name, bearing))
    return hexes.lines(start, goal)[0]


@action("evade")
def evade(scene: Classic, deed: Deed) -> None:
    name = deed.actor
    legs = _plan(scene, deed)
    allowance = scene[name].pulse.ap // 2
    metres = ceil(deed.metres or 0)
    points = _points(scene, name, legs).total() if legs else _by_the_metre(scene, name, metres)
    if fights.is_up(scene, name) and points > allowance:
        scene.breach("evades too far", name, ap=allowance)
    if not costs.pay(scene, name, "evade"):
        return
    if legs:
        _walk(scene, name, legs)
    else:
        arrive(scene, name, metres)
    scene.mark(name, "evading")
    scene.note("is", name, condition="evading")
