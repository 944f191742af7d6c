"""Modern shots, bursts and grenades, and the way in to melee."""

from msgspec.structs import replace

from bot.rules import checks, fights, sheets, wounds
from bot.rules.actions import Attack, Hex
from bot.rules.combatant import NOBODY, Combatant
from bot.rules.dice import pick
from bot.rules.events import Chance, Check, Impossible, Missed
from bot.rules.map import hexes, map_attacks, maps
from bot.rules.modern import melee, tasks
from bot.rules.modern.damage import range_band
from bot.rules.modern.melee import aimed_blow
from bot.rules.modern.turns import Modern, set_beat
from bot.rules.obstacles import Empty, OutOfRange, TooFarToStrike, TooFewRounds
from bot.rules.state.modern import BANDS
from bot.rules.state.modern_gear import BLAST_RADIUS, ModernWeapon
from bot.rules.values import Mod


def attack(scene: Modern, order: Attack) -> None:
    name = order.attacker
    weapon = scene.book.weapon(order.weapon)
    for word in order.words:
        if word not in _words_for(weapon):
            raise Impossible("weapon lacks", name, detail=weapon.name, extras=(word,))
    order = _read_off_map(scene, order, weapon)
    _check_aim(scene, order, weapon)

    tasks.declare(scene, name, order.ladder, order.asked, order.repeats)
    if weapon.skill in scene[name].beat.fumbled:
        scene.breach("fumbled already", name, detail=weapon.skill)
    set_beat(scene, name, fumbled=tuple(skill for skill in scene[name].beat.fumbled if skill != weapon.skill))
    tasks.ready(scene, name, weapon.name)
    if not weapon.ranged:
        melee.attack(scene, order)
    elif weapon.grenade:
        scene.each(_throw, [order] * order.repeats)
    else:
        _open_fire(scene, order, weapon)
    tasks.lose_bead(scene, name)
    if not fights.fighting(scene, name):
        set_beat(scene, name, fumbled=())


def _words_for(weapon: ModernWeapon) -> tuple[str, ...]:
    if not weapon.ranged:
        return BANDS
    return ("burst",) if weapon.burst else ()


def _read_off_map(scene: Modern, order: Attack, weapon: ModernWeapon) -> Attack:
    if not weapon.ranged:
        return melee.measured(scene, order)
    if not weapon.grenade:
        return map_attacks.shot(scene, order)
    order = map_attacks.lob(scene, order)
    if order.area and not order.targets:
        return replace(order, targets=_caught(scene, order.area[0]))
    return order


def _is_area_fire(order: Attack) -> bool:
    return "burst" in order.words and (len(order.targets) > 1 or bool(order.hexes or order.area))


def _check_aim(scene: Modern, order: Attack, weapon: ModernWeapon) -> None:
    area = weapon.grenade or _is_area_fire(order)
    one_shot_each = weapon.ranged and order.repeats == len(order.targets)
    if len(order.targets) > 1 and not area and not one_shot_each:
        raise Impossible("one target", amount=len(order.targets))
    metres = order.metres or 0
    if not weapon.ranged and metres >= len(map_attacks.BANDS):
        scene.breach(TooFarToStrike(order.attacker, order.target, metres))
    if weapon.grenade and metres and not order.area:
        scene.note("grenade has no range")
    if area and order.locations:
        raise Impossible("area has no location")


def _open_fire(scene: Modern, order: Attack, weapon: ModernWeapon) -> None:
    _check_shot(scene, order, needed=_rounds_fired(order, weapon) * order.repeats)
    if _is_area_fire(order):
        scene.each(_spray, [order] * order.repeats)
    elif len(order.targets) > 1:
        scene.each(_shoot, [replace(order, targets=(target,)) for target in order.targets])
    else:
        scene.each(_shoot, [order] * order.repeats)
    fights.tell_ammo(scene, order.attacker, weapon.name)


def _rounds_fired(order: Attack, weapon: ModernWeapon) -> int:
    """For one roll."""
    return weapon.burst if "burst" in order.words else 1


def _caught(scene: Modern, centre: Hex) -> tuple[str, ...]:
    return maps.occupants(scene, (at for at in hexes.around(centre, BLAST_RADIUS) if maps.unwalled(scene, centre, at)))


def _check_shot(scene: Modern, order: Attack, needed: int) -> None:
    weapon = scene.book.weapon(order.weapon)
    left = fights.loaded(scene, order.attacker, order.weapon)
    if left is not None and left < needed:
        scene.breach(TooFewRounds(order.attacker, weapon.name, needed) if left else Empty(order.attacker, weapon.name))
    if order.metres is not None and 0 < weapon.long_m < order.metres:
        scene.breach(OutOfRange(order.attacker, weapon.name, weapon.long_m))


def rate_shot(scene: Modern, order: Attack, area: bool = False) -> Chance:
    who = scene[order.attacker]
    weapon = scene.book.weapon(order.weapon)
    target = NOBODY if area else scene[order.target]
    found: list[str | Mod] = [Mod("PM", weapon.pm), Mod("tasks", order.ladder.ef)]
    found += range_band(weapon, order.metres)
    found += order.found
    if order.locations:
        found.append("called shot")
    if who.beat.bead_on in ("", *order.targets):
        found.append(Mod("bead", who.beat.bead))
    if order.cover:  # through the cover, and not past it
        target = _uncovered(scene, target)
    return checks.rate(
        scene, who, weapon.skill, found, kind="fire", target=target, asked=order.asked, given=order.score
    )


def _uncovered(scene: Modern, who: Combatant) -> Combatant:
    kept = (name for name in who.conditions if scene.book.conditions[name].group != "cover")
    return replace(who, conditions=tuple(kept))


def _fire(scene: Modern, order: Attack, area: bool) -> Check | None:
    """Make the roll, unless a fumble has ended the activity. Returns a success."""
    name = order.attacker
    weapon = scene.book.weapon(order.weapon)
    if weapon.skill in scene[name].beat.fumbled:
        return None
    label = weapon.name
    if "burst" in order.words:
        label += " area fire" if area else " burst"
    shot = checks.roll(scene, rate_shot(scene, order, area), label, target="" if area else order.target)
    fights.spend_shots(scene, name, weapon.name, _rounds_fired(order, weapon))
    tasks.lose_bead(scene, name)
    if not (shot.passed or area):
        fights.tell_result(scene, order, shot, Missed())
    if shot.qr == 10:
        melee.fumble(scene, name, weapon.skill)
    return shot if shot.passed else None


def _shoot(scene: Modern, order: Attack) -> None:
    if hit := _fire(scene, order, area=False):
        told = len(scene.events)
        wounds.strike(scene, aimed_blow(scene, order, order.target, hit.chance.mods, hit.qr))
        fights.tell_result(scene, order, hit, wounds.landing(scene, order.target, since=told))


def _spray(scene: Modern, order: Attack) -> None:
    hit = _fire(scene, order, area=True)
    if hit is None:
        return
    exposed = list(order.targets)
    hits = max(1, scene.book.weapon(order.weapon).burst // hit.qr)
    for _ in range(min(len(exposed), hits)):
        target = pick(scene.dice, "victim", exposed)
        exposed.remove(target)
        wounds.strike(scene, aimed_blow(scene, order, target, hit.chance.mods))


def _throw(scene: Modern, order: Attack) -> None:
    if scene.book.weapon(order.weapon).skill in scene[order.attacker].beat.fumbled:
        return
    hit = _fire(scene, order, area=True)
    sheets.use_up(scene, order.attacker, order.weapon)
    if hit is None:
        scene.note("grenade goes astray")
        return
    for target in order.targets:
        wounds.strike(scene, aimed_blow(scene, order, target, hit.chance.mods))
    if any(order.distances):
        scene.note("blast has no falloff")
