"""1986 grenades: the throw, the scatter, diving, and the blast."""

from collections.abc import Callable
from functools import cache
from math import ceil

from msgspec.structs import replace

from bot.rules import checks, fights, hexes, map_attacks, maps, sheets, wounds
from bot.rules.classic import costs, fire, ground, hands
from bot.rules.classic.body import Classic
from bot.rules.classic.pulses import set_pulse
from bot.rules.classic.rows import ClassicWeapon
from bot.rules.dice import pick
from bot.rules.events import Chance, Impossible
from bot.rules.orders import Attack, Blow, Guard, Hex
from bot.rules.table import Cloud
from bot.rules.values import Asked, Mod

_AIM_POINT = (0, 0)
_POSTURES = {"kneeling": -1, "prone": -4}
_CONFINED = Mod("confined", dc=3)


def throw(scene: Classic, order: Attack) -> None:
    name, weapon = order.attacker, scene.book.weapon(order.weapon)
    if order.locations or order.repeats > 1:
        raise Impossible("area has no location" if order.locations else "thrown once")
    order, chance = scene.draw(lambda own: _wind_up(own, order))
    if chance is None:
        return
    result = checks.roll(scene, chance, weapon.name, jam=weapon.jam)
    sheets.use_up(scene, name, weapon.name)
    if result.jammed:
        scene.note("dud")
    elif result.qr == 10:
        drop(scene, order)
    elif order.area:
        place = scene.draw(
            lambda own: scatter(own, order.area[0], result.qr, lambda place: maps.passable(scene, place)),
            cache(lambda place: tuple(_exposed(scene, order, place).items())),
        )
        scene.note("lands at", detail=hexes.hex_name(place))
        _burst_at(scene, order, place)
    else:
        place = scene.draw(
            lambda own: scatter(own, _AIM_POINT, result.qr, lambda place: True),
            lambda place: tuple(_in_line(order, place).items()),
        )
        scene.note("lands wide" if result.qr > 3 else "lands true", amount=hexes.distance(_AIM_POINT, place))
        if (
            order.metres is not None
            and name not in order.targets
            and 0 < _falloff(weapon, ceil(order.metres)) < weapon.dc
        ):
            scene.note("thrower is near", name, amount=order.metres)
        _detonate(scene, order, _in_line(order, place))


def _wind_up(scene: Classic, order: Attack) -> tuple[Attack, Chance | None]:
    """The order as the map measures it, and its chance. None if the throw takes more than this pulse."""
    name, weapon, order = order.attacker, scene.book.weapon(order.weapon), map_attacks.lob(scene, order)
    hands.require_ready(scene, name, weapon.name)
    who = ground.situated(scene, name)
    found = [Mod("PM", weapon.pm), *fire.firer(scene, order, who.pulse.last in ("aim", "bead"))]
    found += [*order.found, *fire.ranging(scene, order, weapon)[:1]]
    if not costs.pay(scene, name, "lob", weapon.name):
        return order, None
    return order, checks.rate(scene, who, weapon.ability, found, kind="throw", asked=order.asked, given=order.score)


def _in_line(order: Attack, centre: Hex) -> dict[str, int]:
    """With no map, the targets are taken to stand in a line beyond the aim point."""
    stands = zip(order.targets, order.distances or [0] * len(order.targets), strict=True)
    return {name: hexes.distance(centre, hexes.step(_AIM_POINT, 0, ceil(far))) for name, far in stands}


def drop(scene: Classic, order: Attack) -> None:
    """It goes off in the thrower's own hex."""
    scene.note("grenade at feet", order.attacker)
    if (place := maps.position(scene, order.attacker)) and not order.distances:
        _burst_at(scene, order, place)
        return
    stands = zip(order.targets, order.distances or [0] * len(order.targets), strict=True)
    others = {} if order.metres is None else {name: ceil(order.metres + far) for name, far in stands}
    _detonate(scene, order, {**others, order.attacker: 0})


def scatter(scene: Classic, place: Hex, qr: int, free: Callable[[Hex], bool]) -> Hex:
    """A wall or the map's edge stops it."""
    if qr <= 3:
        return place
    direction = pick(scene.dice, "scatter", range(6))
    further = pick(scene.dice, "scatter", range(1, 7)) if qr > 4 else 0
    for step in range(1 + further):
        onward = hexes.step(place, direction + (pick(scene.dice, "drift", (0, 1)) if step else 0))
        if not free(onward):
            break
        place = onward
    return place


def _falloff(weapon: ClassicWeapon, metres: int) -> int:
    return min(999, ceil(metres / 2) if "frag" in weapon.traits else metres)


def _exposed(scene: Classic, order: Attack, centre: Hex) -> dict[str, int]:
    """On the map, a blast reaches everyone that no wall shelters. The value is their distance."""
    names = order.targets if order.targets_only else scene.table.combatants
    places = ((name, maps.position(scene, name)) for name in names if not scene.dead(scene[name]))
    return {
        name: hexes.distance(centre, place) for name, place in places if place and maps.unwalled(scene, centre, place)
    }


def _burst_at(scene: Classic, order: Attack, centre: Hex) -> None:
    weapon, exposed = scene.book.weapon(order.weapon), _exposed(scene, order, centre)
    if "smoke" in weapon.traits or "gas" in weapon.traits:
        maps.add_cloud(scene, Cloud(centre, gas="gas" in weapon.traits))
        for name, metres in exposed.items() if "gas" in weapon.traits else ():
            if metres <= maps.CLOUD_RADIUS and not scene[name].machine:
                scene.mark(name, "tear gas")
                scene.note("is", name, detail="choking on tear gas")
        scene.note("cloud spreads")
        return
    force = weapon.dc + _CONFINED.dc * ("confined" in order.words)
    _detonate(scene, order, {name: metres for name, metres in exposed.items() if _falloff(weapon, metres) <= force})


def _detonate(scene: Classic, order: Attack, distances: dict[str, int]) -> None:
    weapon = scene.book.weapon(order.weapon)
    if "smoke" in weapon.traits or "gas" in weapon.traits:
        scene.note("gas spreads" if "gas" in weapon.traits else "smoke spreads")
        return
    for name, metres in distances.items():
        victim, threat = scene[name], replace(order, targets=(name,), distances=(metres,), area=())
        dives = "dive" in order.words or victim.defend == "dodge"
        asks = victim.owner and not victim.defend and not dives and ground.posture(victim) != "prone"
        if asks and fights.fighting(scene, name) and not scene.helpless(victim):
            fights.wait_for_defence(scene, threat, question="must dive")
        else:
            scene.each(_blast, [(threat, Guard("dodge" if dives else "undefended"))])


def answer(scene: Classic, threat: Attack, guard: Guard) -> None:
    if guard.kind == "parry" and guard.declared:
        raise Impossible("no parrying a blast")
    _blast(scene, (threat, guard))


def dive(scene: Classic, name: str, asked: Asked) -> None:
    if checks.check(scene, name, "Scan", "Dive", die="defence", needs=3, asked=asked).passed:
        scene.mark(name, "prone")
        set_pulse(scene, name, lost=int(fights.fighting(scene, name)), unrecovered=True, last="drop", aimed_at="")
        scene.note("dives", name)


def _blast(scene: Classic, threat: tuple[Attack, Guard]) -> None:
    order, guard = threat
    name, weapon, metres = order.target, scene.book.weapon(order.weapon), int(order.distances[0])
    if guard.kind == "dodge" and not scene.helpless(scene[name]) and not scene[name].has("prone"):
        dive(scene, name, guard.asked)
    posture = ground.posture(scene[name])
    mods = [Mod(f"for {metres} m", dc=-_falloff(weapon, metres))]
    mods += [Mod(posture, dc=_POSTURES.get(posture, 0)), *[_CONFINED] * ("confined" in order.words)]
    blow = Blow(name, weapon.dc, weapon.dc_type, armor=order.armor, cover=order.cover)
    wounds.strike(scene, replace(blow, mods=tuple(mod for mod in mods if mod.dc)))
