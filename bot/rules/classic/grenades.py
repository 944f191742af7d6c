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
from bot.rules.classic.quality import WORST_PASS
from bot.rules.dice import pick
from bot.rules.events import Chance, Impossible
from bot.rules.map import dropped_items, hexes, map_attacks, maps
from bot.rules.state.classic import MAX_SMALL
from bot.rules.state.classic_gear import ClassicWeapon
from bot.rules.table import Cloud
from bot.rules.values import FUMBLE, Asked, Mod

_AIM_POINT = (0, 0)
_POSTURES = {"kneeling": -1, "prone": -4}
_CONFINED = Mod("confined", dc=3)
_WORST_ON_THE_MARK = 3  # a QR


def throw(scene: Classic, attack: Attack) -> None:
    if attack.locations:
        raise Impossible("area has no location")
    if attack.repeats > 1:
        raise Impossible("thrown once")
    weapon = scene.book.weapon(attack.weapon)
    attack, chance = scene.draw(lambda own: _wind_up(own, attack))
    if chance is None:
        return
    result = checks.roll(scene, chance, weapon.name, jam=weapon.jam)
    sheets.use_up(scene, attack.attacker, weapon.name)
    if result.jammed:
        scene.note("dud")
    elif result.qr == FUMBLE:
        drop(scene, attack)
    elif attack.area:
        _land_on_map(scene, attack, result.qr)
    else:
        _land_without_map(scene, attack, result.qr)


def _land_on_map(scene: Classic, attack: Attack, qr: int) -> None:
    place = scene.draw(
        lambda own: scatter(own, attack.area[0], qr, free=lambda place: maps.passable(scene, place)),
        effect=cache(lambda place: tuple(_exposed(scene, attack, place).items())),
    )
    scene.note("lands at", place=hexes.hex_name(place))
    _burst_at(scene, attack, place)


def _land_without_map(scene: Classic, attack: Attack, qr: int) -> None:
    place = scene.draw(
        lambda own: scatter(own, _AIM_POINT, qr, free=lambda place: True),
        effect=lambda place: tuple(_in_line(attack, place).items()),
    )
    scene.note("lands true" if qr <= _WORST_ON_THE_MARK else "lands wide", metres=hexes.distance(_AIM_POINT, place))
    if attack.metres is not None and attack.attacker not in attack.targets:
        weapon = scene.book.weapon(attack.weapon)
        if 0 < _falloff(weapon, ceil(attack.metres)) < weapon.dc:
            scene.note("thrower is near", attack.attacker, metres=attack.metres)
    _detonate(scene, attack, _in_line(attack, place))


def _wind_up(scene: Classic, attack: Attack) -> tuple[Attack, Chance | None]:
    """The attack as the map measures it, and its chance. None if the throw takes more than this pulse."""
    name = attack.attacker
    weapon = scene.book.weapon(attack.weapon)
    attack = map_attacks.lob(scene, attack)
    hands.require_ready(scene, name, weapon.name)
    who = ground.situated(scene, name)
    found = [
        Mod("PM", weapon.pm),
        *fire.firer(scene, attack, on_target=who.pulse.last in ("aim", "bead")),
        *attack.found,
        fire.range_modifier(scene, attack, weapon),
    ]
    if not costs.pay(scene, name, "lob", weapon.name):
        return attack, None
    return attack, checks.rate(scene, who, weapon.ability, found, kind="throw", asked=attack.asked, given=attack.score)


def _in_line(attack: Attack, centre: Hex) -> dict[str, int]:
    """With no map, the targets are taken to stand in a line beyond the aim point."""
    return {name: hexes.distance(centre, hexes.step(_AIM_POINT, 0, ceil(far))) for name, far in _stands(attack)}


def _stands(attack: Attack) -> Iterable[tuple[str, float]]:
    """Each target, and how far from the aim point they are."""
    distances = attack.distances or [0] * len(attack.targets)
    return zip(attack.targets, distances, strict=True)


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


def drop(scene: Classic, attack: Attack) -> None:
    """It goes off in the thrower's own hex."""
    scene.note("grenade at feet", attack.attacker)
    place = maps.position(scene, attack.attacker)
    if place and not attack.distances:
        _burst_at(scene, attack, place)
        return
    distances = {}
    if attack.metres is not None:
        distances = {name: ceil(attack.metres + far) for name, far in _stands(attack)}
    distances[attack.attacker] = 0
    _detonate(scene, replace(attack, area=()), distances)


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


def _exposed(scene: Classic, attack: Attack, centre: Hex) -> dict[str, int]:
    """On the map, a blast reaches everyone that no wall shelters. The value is their distance."""
    names = attack.targets if attack.targets_only else scene.table.combatants
    places = ((name, maps.position(scene, name)) for name in names if not scene.dead(scene[name]))
    return {
        name: hexes.distance(centre, place) for name, place in places if place and maps.unwalled(scene, centre, place)
    }


def _burst_at(scene: Classic, attack: Attack, centre: Hex) -> None:
    weapon = scene.book.weapon(attack.weapon)
    exposed = _exposed(scene, attack, centre)
    gas = "gas" in weapon.traits
    if gas or "smoke" in weapon.traits:
        maps.add_cloud(scene, Cloud(centre, gas=gas))
        if gas:
            _choke(scene, exposed)
        scene.note("cloud spreads")
        memory.check_beads(scene)
        return
    force = weapon.dc
    if "confined" in attack.words:
        force += _CONFINED.dc
    in_reach = {name: metres for name, metres in exposed.items() if _falloff(weapon, metres) <= force}
    _detonate(scene, replace(attack, area=(centre,)), in_reach)


def _choke(scene: Classic, distances: dict[str, int]) -> None:
    for name, metres in distances.items():
        if metres <= maps.CLOUD_RADIUS and not scene[name].machine:
            scene.mark(name, "tear gas")
            scene.note("chokes", name)


def _detonate(scene: Classic, attack: Attack, distances: dict[str, int]) -> None:
    weapon = scene.book.weapon(attack.weapon)
    if "smoke" in weapon.traits or "gas" in weapon.traits:
        scene.note("gas spreads" if "gas" in weapon.traits else "smoke spreads")
        return
    for name, metres in distances.items():
        threat = replace(attack, targets=(name,), distances=(metres,))
        if "dive" not in attack.words and not attack.targets_only and _gets_a_choice(scene, name):
            fights.wait_for_defence(scene, threat)
        elif "dive" in attack.words or scene[name].defend == "dodge":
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
    attack, guard = threat
    name = attack.target
    weapon = scene.book.weapon(attack.weapon)
    metres = int(attack.distances[0])
    if guard.kind == "dodge" and _can_dive(scene, name):
        dive(scene, name, guard.asked)
    posture = ground.posture(scene[name])
    mods = [Mod(f"for {metres} m", dc=-_falloff(weapon, metres)), Mod(posture, dc=_POSTURES.get(posture, 0))]
    if "confined" in attack.words:
        mods.append(_CONFINED)
    blow = Blow(name, weapon.dc, weapon.dc_type, mods=dc_mods(mods), armor=attack.armor, cover=attack.cover)
    wounds.strike(scene, blow)
