"""Moving and turning in the 1986 edition."""

from fractions import Fraction
from math import ceil

from bot.rules import checks, fights
from bot.rules.classic import body, costs, ground
from bot.rules.classic.body import Classic
from bot.rules.classic.pulses import set_pulse
from bot.rules.orders import Deed
from bot.rules.values import Mod, exact, rounded

_STRIDES = (3, 2, 1)  # hexes in one Move, by gravity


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


def _cost(scene: Classic, name: str, metres: int) -> int:
    moves = ceil(metres * exact(ground.underfoot(scene, name).cost) / stride(scene, name))
    return ceil(moves / rate(scene, name, "move"))


def arrive(scene: Classic, name: str, metres: int) -> None:
    """The cover and the rest that the weapon had are left behind."""
    scene.unmark(
        name, "braced", "emplaced", "low cover", "high cover", "half cover", "three-quarter cover", "solid cover"
    )
    set_pulse(scene, name, metres=min(1_000_000, scene[name].pulse.metres + metres))


def _tread(scene: Classic, name: str, carefully: bool = False) -> None:
    terrain = ground.underfoot(scene, name)
    soft = terrain.footing and terrain.cost > 1
    if soft or terrain.trips > carefully:
        ground.keep_footing(scene, name, terrain, carefully and not soft)


def move(scene: Classic, deed: Deed) -> None:
    name = deed.actor
    require_mobile(scene, name)
    metres = stride(scene, name) if deed.metres is None else max(1, ceil(deed.metres))
    points = _cost(scene, name, metres)
    costs.pay(scene, name, "move", times=points)
    if scene.option("move-delay"):
        set_pulse(scene, name, delay=min(999, scene[name].pulse.delay + points))
    arrive(scene, name, metres)
    scene.note("moves metres", name, amount=metres)
    _tread(scene, name)


def combat_move(scene: Classic, deed: Deed) -> None:
    require_mobile(scene, deed.actor)
    costs.pay(scene, deed.actor, "combat move", times=ceil(ground.underfoot(scene, deed.actor).cost))
    arrive(scene, deed.actor, 1)
    scene.note("moves metres", deed.actor, amount=1)
    _tread(scene, deed.actor, carefully=True)


def turn(scene: Classic, deed: Deed) -> None:
    require_mobile(scene, deed.actor, "turn")
    costs.pay(scene, deed.actor, deed.action, times=ceil(1 / rate(scene, deed.actor, "turn")))
    scene.note("turns", deed.actor)
    terrain = ground.underfoot(scene, deed.actor)
    if terrain.footing and terrain.cost > 1:
        ground.keep_footing(scene, deed.actor, terrain)


def jump(scene: Classic, deed: Deed) -> None:
    name, who = deed.actor, scene[deed.actor]
    require_mobile(scene, name)
    exoskeleton = body.powered_exoskeleton(scene, who)
    boost = exoskeleton.jumps if exoskeleton else 0
    reach = stride(scene, name) * (boost or 1)
    metres = reach if deed.metres is None else max(1, ceil(deed.metres))
    if metres > reach:
        scene.breach("too far", name, amount=reach, detail="jump")
    costs.pay(scene, name, "jump")
    burden = Mod("encumbrance", rounded(body.speed_modifier(scene, who)))
    chance = checks.rate(scene, who, "EVA" if boost else "Jumping", [burden], asked=deed.asked)
    cleared = checks.roll(scene, chance, "Jump", needs=4 if who.pulse.last == "move" else 3).passed
    arrive(scene, name, metres if cleared else 1)
    scene.note("jumps" if cleared else "falls short", name, amount=metres)


def evade(scene: Classic, deed: Deed) -> None:
    name = deed.actor
    allowance, metres = scene[name].pulse.ap // 2, ceil(deed.metres or 0)
    if fights.is_up(scene, name) and _cost(scene, name, metres) > allowance:
        scene.breach("evades too far", name, amount=allowance)
    if costs.pay(scene, name, "evade"):
        arrive(scene, name, metres)
        scene.mark(name, "evading")
        scene.note("is", name, detail="evading")
