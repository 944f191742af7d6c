"""Modern shots, bursts and grenades, and the way in to melee."""

from msgspec.structs import replace

from bot.rules import checks, fights, sheets, wounds
from bot.rules.actions import Attack, Hex
from bot.rules.combat import brawls, giving_up
from bot.rules.combatant import NOBODY, Combatant
from bot.rules.dice import pick
from bot.rules.events import Chance, Check, Impossible, Missed
from bot.rules.map import dropped_items, hexes, map_attacks, maps
from bot.rules.modern import melee, tasks
from bot.rules.modern.damage import range_band
from bot.rules.modern.melee import aimed_blow
from bot.rules.modern.turns import Modern, set_beat
from bot.rules.obstacles import Empty, OutOfRange, TooFarToStrike, TooFewRounds
from bot.rules.state.modern import BANDS
from bot.rules.state.modern_gear import BLAST_RADIUS, ModernWeapon
from bot.rules.values import Mod


def make_attack(scene: Modern, attack: Attack) -> None:
    name = attack.attacker
    for word in attack.words:
        if word not in _words_for(scene.book.weapon(attack.weapon)):
            raise Impossible("weapon lacks", name, weapon=attack.weapon, word=word)
    if "thrown" in attack.words and attack.repeats > 1:
        raise Impossible("thrown once")
    giving_up.before_attack(scene, attack)
    brawls.end_if_armed(scene, attack.weapon)
    weapon = _as_used(scene, attack)
    attack = _read_off_map(scene, attack, weapon)
    _check_aim(scene, attack, weapon)

    tasks.declare(scene, name, attack.ladder, attack.asked, attack.repeats)
    if weapon.skill in scene[name].beat.fumbled:
        scene.breach("fumbled already", name, skill=weapon.skill)
    set_beat(scene, name, fumbled=tuple(skill for skill in scene[name].beat.fumbled if skill != weapon.skill))
    tasks.ready(scene, name, weapon.name)
    if not weapon.ranged:
        melee.make_attack(scene, attack)
    elif weapon.grenade:
        scene.each(_throw, [attack] * attack.repeats)
    else:
        _open_fire(scene, attack, weapon)
    if "thrown" in attack.words:
        dropped_items.drop(scene, name, weapon.name, toward=attack.target)
    tasks.lose_bead(scene, name)
    if not fights.fighting(scene, name):
        set_beat(scene, name, fumbled=())


def _words_for(weapon: ModernWeapon) -> tuple[str, ...]:
    if not weapon.ranged:
        return (*BANDS, "thrown") if weapon.throws else BANDS
    return ("burst",) if weapon.burst else ()


def _as_used(scene: Modern, attack: Attack) -> ModernWeapon:
    """The attack's weapon. A thrown one goes by Athletics, at short range up to the thrower's ST in metres."""
    weapon = scene.book.weapon(attack.weapon)
    if "thrown" not in attack.words:
        return weapon
    strength = max(1, checks.score(scene.book, scene[attack.attacker], "ST"))
    return replace(weapon, kind="ranged", skill="Athletics", short_m=strength, long_m=2 * strength)


def _read_off_map(scene: Modern, attack: Attack, weapon: ModernWeapon) -> Attack:
    if not weapon.ranged:
        return melee.measured(scene, attack)
    if not weapon.grenade:
        return map_attacks.shot(scene, attack)
    attack = map_attacks.lob(scene, attack)
    if attack.area and not attack.targets:
        return replace(attack, targets=_caught(scene, attack.area[0]))
    return attack


def _is_area_fire(attack: Attack) -> bool:
    return "burst" in attack.words and (len(attack.targets) > 1 or bool(attack.hexes or attack.area))


def _check_aim(scene: Modern, attack: Attack, weapon: ModernWeapon) -> None:
    area = weapon.grenade or _is_area_fire(attack)
    one_shot_each = weapon.ranged and attack.repeats == len(attack.targets)
    if len(attack.targets) > 1 and not area and not one_shot_each:
        raise Impossible("one target", targets=len(attack.targets))
    metres = attack.metres or 0
    if not weapon.ranged and metres >= len(map_attacks.BANDS):
        scene.breach(TooFarToStrike(attack.attacker, attack.target, metres))
    if weapon.grenade and metres and not attack.area:
        scene.note("grenade has no range")
    if area and attack.locations:
        raise Impossible("area has no location")


def _open_fire(scene: Modern, attack: Attack, weapon: ModernWeapon) -> None:
    _check_shot(scene, attack, needed=_rounds_fired(attack, weapon) * attack.repeats)
    if _is_area_fire(attack):
        scene.each(_spray, [attack] * attack.repeats)
    elif len(attack.targets) > 1:
        scene.each(_shoot, [replace(attack, targets=(target,)) for target in attack.targets])
    else:
        scene.each(_shoot, [attack] * attack.repeats)
    fights.tell_ammo(scene, attack.attacker, weapon.name)


def _rounds_fired(attack: Attack, weapon: ModernWeapon) -> int:
    """For one roll."""
    return weapon.burst if "burst" in attack.words else 1


def _caught(scene: Modern, centre: Hex) -> tuple[str, ...]:
    return maps.occupants(scene, (at for at in hexes.around(centre, BLAST_RADIUS) if maps.unwalled(scene, centre, at)))


def _check_shot(scene: Modern, attack: Attack, needed: int) -> None:
    weapon = _as_used(scene, attack)
    left = fights.loaded(scene, attack.attacker, attack.weapon)
    if left is not None and left < needed:
        scene.breach(
            TooFewRounds(attack.attacker, weapon.name, needed) if left else Empty(attack.attacker, weapon.name)
        )
    if attack.metres is not None and 0 < weapon.long_m < attack.metres:
        scene.breach(OutOfRange(attack.attacker, weapon.name, weapon.long_m))


def rate_shot(scene: Modern, attack: Attack, area: bool = False) -> Chance:
    who = scene[attack.attacker]
    weapon = _as_used(scene, attack)
    target = NOBODY if area else scene[attack.target]
    found: list[str | Mod] = [Mod("PM", weapon.pm), Mod("tasks", attack.ladder.ef)]
    found += range_band(weapon, attack.metres)
    found += attack.found
    if attack.locations:
        found.append("called shot")
    if who.beat.bead_on in ("", *attack.targets):
        found.append(Mod("bead", who.beat.bead))
    if attack.cover:  # through the cover, and not past it
        target = _uncovered(scene, target)
    return checks.rate(
        scene, who, weapon.skill, found, kind="fire", target=target, asked=attack.asked, given=attack.score
    )


def _uncovered(scene: Modern, who: Combatant) -> Combatant:
    kept = (name for name in who.conditions if scene.book.conditions[name].group != "cover")
    return replace(who, conditions=tuple(kept))


def _fire(scene: Modern, attack: Attack, area: bool) -> Check | None:
    """Make the roll, unless a fumble has ended the activity. Returns a success."""
    name = attack.attacker
    weapon = _as_used(scene, attack)
    if weapon.skill in scene[name].beat.fumbled:
        return None
    label = f"{weapon.name} thrown" if "thrown" in attack.words else weapon.name
    if "burst" in attack.words:
        label += " area fire" if area else " burst"
    shot = checks.roll(scene, rate_shot(scene, attack, area), label, target="" if area else attack.target)
    fights.spend_shots(scene, name, weapon.name, _rounds_fired(attack, weapon))
    tasks.lose_bead(scene, name)
    if not (shot.passed or area):
        fights.tell_result(scene, attack, shot, Missed())
    if shot.qr == 10:
        melee.fumble(scene, name, weapon.skill)
    return shot if shot.passed else None


def _shoot(scene: Modern, attack: Attack) -> None:
    if hit := _fire(scene, attack, area=False):
        told = len(scene.events)
        wounds.strike(scene, aimed_blow(scene, attack, attack.target, hit.chance.mods, hit.qr))
        fights.tell_result(scene, attack, hit, wounds.landing(scene, attack.target, since=told))


def _spray(scene: Modern, attack: Attack) -> None:
    hit = _fire(scene, attack, area=True)
    if hit is None:
        return
    exposed = list(attack.targets)
    hits = max(1, scene.book.weapon(attack.weapon).burst // hit.qr)
    for _ in range(min(len(exposed), hits)):
        target = pick(scene.dice, "victim", exposed)
        exposed.remove(target)
        wounds.strike(scene, aimed_blow(scene, attack, target, hit.chance.mods))


def _throw(scene: Modern, attack: Attack) -> None:
    if scene.book.weapon(attack.weapon).skill in scene[attack.attacker].beat.fumbled:
        return
    hit = _fire(scene, attack, area=True)
    sheets.use_up(scene, attack.attacker, attack.weapon)
    if hit is None:
        scene.note("grenade goes astray")
        return
    for target in attack.targets:
        wounds.strike(scene, aimed_blow(scene, attack, target, hit.chance.mods))
    if any(attack.distances):
        scene.note("blast has no falloff")
