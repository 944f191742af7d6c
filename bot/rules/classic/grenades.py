"""1986 grenades: the throw, the scatter, diving, and the blast."""

from collections.abc import Callable, Iterable
from functools import cache
from math import ceil

from msgspec.structs import replace

from bot.rules import checks, fights, sheets, wounds
from bot.rules.actions import Attack, Blow, Guard, Hex
from bot.rules.classic import costs, fire, ground, hands, memory
from bot.rules.classic.body import Classic
from bot.rules.classic.damage import dc_mods
from bot.rules.classic.memory import set_pulse
from bot.rules.classic.quality import FUMBLE, WORST_PASS
from bot.rules.dice import pick
from bot.rules.events import Chance, Impossible
from bot.rules.map import dropped_items, hexes, map_attacks, maps
from bot.rules.state.classic import MAX_SMALL
from bot.rules.state.classic_gear import ClassicWeapon
from bot.rules.table import Cloud
from bot.rules.values import Asked, Mod

_AIM_POINT = (0, 0)
_POSTURES = {"kneeling": -1, "prone": -4}
_CONFINED = Mod("confined", dc=3)
_WORST_ON_THE_MARK = 3  # a QR


def throw(scene: Classic, order: Attack) -> None:
    if order.locations:
        raise Impossible("area has no location")
    if order.repeats > 1:
        raise Impossible("thrown once")
    weapon = scene.book.weapon(order.weapon)
    order, chance = scene.draw(lambda own: _wind_up(own, order))
    if chance is None:
        return
    result = checks.roll(scene, chance, weapon.name, jam=weapon.jam)
    sheets.use_up(scene, order.attacker, weapon.name)
    if result.jammed:
        scene.note("dud")
    elif result.qr == FUMBLE:
        drop(scene, order)
    elif order.area:
        _land_on_map(scene, order, result.qr)
    else:
        _land_without_map(scene, order, result.qr)


def _land_on_map(scene: Classic, order: Attack, qr: int) -> None:
    place = scene.draw(
        lambda own: scatter(own, order.area[0], qr, free=lambda place: maps.passable(scene, place)),
        effect=cache(lambda place: tuple(_exposed(scene, order, place).items())),
    )
    scene.note("lands at", detail=hexes.hex_name(place))
    _burst_at(scene, order, place)


def _land_without_map(scene: Classic, order: Attack, qr: int) -> None:
    place = scene.draw(
        lambda own: scatter(own, _AIM_POINT, qr, free=lambda place: True),
        effect=lambda place: tuple(_in_line(order, place).items()),
    )
    scene.note("lands true" if qr <= _WORST_ON_THE_MARK else "lands wide", amount=hexes.distance(_AIM_POINT, place))
    if order.metres is not None and order.attacker not in order.targets:
        weapon = scene.book.weapon(order.weapon)
        if 0 < _falloff(weapon, ceil(order.metres)) < weapon.dc:
            scene.note("thrower is near", order.attacker, amount=order.metres)
    _detonate(scene, order, _in_line(order, place))


def _wind_up(scene: Classic, order: Attack) -> tuple[Attack, Chance | None]:
    """The order as the map measures it, and its chance. None if the throw takes more than this pulse."""
    name = order.attacker
    weapon = scene.book.weapon(order.weapon)
    order = map_attacks.lob(scene, order)
    hands.require_ready(scene, name, weapon.name)
    who = ground.situated(scene, name)
    found = [
        Mod("PM", weapon.pm),
        *fire.firer(scene, order, on_target=who.pulse.last in ("aim", "bead")),
        *order.found,
        fire.range_modifier(scene, order, weapon),
    ]
    if not costs.pay(scene, name, "lob", weapon.name):
        return order, None
    return order, checks.rate(scene, who, weapon.ability, found, kind="throw", asked=order.asked, given=order.score)


def _in_line(order: Attack, centre: Hex) -> dict[str, int]:
    """With no map, the targets are taken to stand in a line beyond the aim point."""
    return {name: hexes.distance(centre, hexes.step(_AIM_POINT, 0, ceil(far))) for name, far in _stands(order)}


def _stands(order: Attack) -> Iterable[tuple[str, float]]:
    """Each target, and how far from the aim point they are."""
    distances = order.distances or [0] * len(order.targets)
    return zip(order.targets, distances, strict=True)


def let_fall(scene: Classic, name: str, weapon: str) -> None:
    """A grenade in the hand is live."""
    if weapon not in scene[name].hands:
        return
    if scene.book.weapon(weapon).grenade:
        sheets.use_up(scene, name, weapon)
        drop(scene, Attack(attacker=name, targets=(), weapon=weapon))
        return
    dropped_items.drop(scene, name, weapon)
    if scene.book.weapon(weapon).heavy:
        scene.unmark(name, "emplaced")


def drop(scene: Classic, order: Attack) -> None:
    """It goes off in the thrower's own hex."""
    scene.note("grenade at feet", order.attacker)
    place = maps.position(scene, order.attacker)
    if place and not order.distances:
        _burst_at(scene, order, place)
        return
    distances = {}
    if order.metres is not None:
        distances = {name: ceil(order.metres + far) for name, far in _stands(order)}
    distances[order.attacker] = 0
    _detonate(scene, replace(order, area=()), distances)


def scatter(scene: Classic, place: Hex, qr: int, free: Callable[[Hex], bool]) -> Hex:
    """A wall or the map's edge stops it."""
    if qr <= _WORST_ON_THE_MARK:
        return place
    direction = pick(scene.dice, "scatter", range(6))
    further = pick(scene.dice, "scatter", range(1, 7)) if qr > WORST_PASS else 0
    for step in range(1 + further):
        drift = pick(scene.dice, "drift", (0, 1)) if step else 0
        onward = hexes.step(place, direction + drift)
        if not free(onward):
            break
        place = onward
    return place


def _falloff(weapon: ClassicWeapon, metres: int) -> int:
    return min(MAX_SMALL, ceil(metres / weapon.metres_per_dc))


def _exposed(scene: Classic, order: Attack, centre: Hex) -> dict[str, int]:
    """On the map, a blast reaches everyone that no wall shelters. The value is their distance."""
    names = order.targets if order.targets_only else scene.table.combatants
    places = ((name, maps.position(scene, name)) for name in names if not scene.dead(scene[name]))
    return {
        name: hexes.distance(centre, place) for name, place in places if place and maps.unwalled(scene, centre, place)
    }


def _burst_at(scene: Classic, order: Attack, centre: Hex) -> None:
    weapon = scene.book.weapon(order.weapon)
    exposed = _exposed(scene, order, centre)
    gas = "gas" in weapon.traits
    if gas or "smoke" in weapon.traits:
        maps.add_cloud(scene, Cloud(centre, gas=gas))
        if gas:
            _choke(scene, exposed)
        scene.note("cloud spreads")
        memory.check_beads(scene)
        return
    force = weapon.dc
    if "confined" in order.words:
        force += _CONFINED.dc
    in_reach = {name: metres for name, metres in exposed.items() if _falloff(weapon, metres) <= force}
    _detonate(scene, replace(order, area=(centre,)), in_reach)


def _choke(scene: Classic, distances: dict[str, int]) -> None:
    for name, metres in distances.items():
        if metres <= maps.CLOUD_RADIUS and not scene[name].machine:
            scene.mark(name, "tear gas")
            scene.note("chokes", name)


def _detonate(scene: Classic, order: Attack, distances: dict[str, int]) -> None:
    weapon = scene.book.weapon(order.weapon)
    if "smoke" in weapon.traits or "gas" in weapon.traits:
        scene.note("gas spreads" if "gas" in weapon.traits else "smoke spreads")
        return
    for name, metres in distances.items():
        threat = replace(order, targets=(name,), distances=(metres,))
        if "dive" not in order.words and not order.targets_only and _gets_a_choice(scene, name):
            fights.wait_for_defence(scene, threat)
        elif "dive" in order.words or scene[name].defend == "dodge":
            scene.each(_blast, [(threat, Guard("dodge"))])
        else:
            scene.each(_blast, [(threat, Guard("undefended"))])


def _gets_a_choice(scene: Classic, name: str) -> bool:
    """Whoever holds a way to get clear is asked. So is a player who could dive and has no standing order."""
    who = scene[name]
    if not {"combat move", "drop"}.isdisjoint(who.pulse.held):
        return True
    return bool(who.owner) and not who.defend and _can_dive(scene, name)


def _can_dive(scene: Classic, name: str) -> bool:
    return not scene.helpless(scene[name]) and not scene[name].has("prone")


def answer(scene: Classic, threat: Attack, guard: Guard) -> None:
    if guard.kind == "parry" and guard.declared:
        raise Impossible("no parrying a blast")
    if threat.area and scene[threat.target].token:  # they may have moved since it landed
        metres = _exposed(scene, threat, threat.area[0]).get(threat.target)
        if metres is None:
            scene.note("is sheltered", threat.target)
            return
        threat = replace(threat, distances=(metres,))
    _blast(scene, (threat, guard))


def dive(scene: Classic, name: str, asked: Asked) -> None:
    if checks.check(scene, name, "Scan", "Dive", die="defence", needs=3, asked=asked).passed:
        scene.mark(name, "prone")
        lost = 1 if fights.fighting(scene, name) else 0
        memory.acts(scene, name, scene.book.actions["drop"])
        set_pulse(scene, name, lost=lost)
        scene.note("dives", name)


def _blast(scene: Classic, threat: tuple[Attack, Guard]) -> None:
    order, guard = threat
    name = order.target
    weapon = scene.book.weapon(order.weapon)
    metres = int(order.distances[0])
    if guard.kind == "dodge" and _can_dive(scene, name):
        dive(scene, name, guard.asked)
    posture = ground.posture(scene[name])
    mods = [Mod(f"for {metres} m", dc=-_falloff(weapon, metres)), Mod(posture, dc=_POSTURES.get(posture, 0))]
    if "confined" in order.words:
        mods.append(_CONFINED)
    blow = Blow(name, weapon.dc, weapon.dc_type, mods=dc_mods(mods), armor=order.armor, cover=order.cover)
    wounds.strike(scene, blow)
