"""1986 fire combat: shots, bursts, area fire and thrown weapons."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules import checks, fights, sheets, wounds
from bot.rules.actions import Attack, Blow
from bot.rules.classic import costs, ground, hands
from bot.rules.classic.body import Classic
from bot.rules.classic.damage import dc_mods, fire_blow, range_band
from bot.rules.classic.memory import set_pulse
from bot.rules.combatant import NOBODY, Combatant
from bot.rules.dice import at_most, pick
from bot.rules.events import STUN_ONLY, Chance, Check, Hit, Impossible, Missed
from bot.rules.map import dropped_items, map_attacks
from bot.rules.modifiers import applied, gather, total
from bot.rules.obstacles import BeyondLongRange, Empty, Jammed, NotEmplaced, TooFewRounds
from bot.rules.state.classic_gear import ClassicWeapon
from bot.rules.values import FUMBLE, LEGS, Location, Mod

ANYONE = "*"  # an aim with no target named
POINT_BLANK = 3
_POINT_BLANK_EF = {"H": 1, "L": -1}  # for handguns and longarms
_FAR = 50  # metres, from which a shot is at -1
_FARTHER = (100, 200, 500, 1000, 2000)  # each one passed is a further -1
_SLOPPY = ("not recovered", "unaimed")
_MOTION = ((20, "moved 20m"), (10, "moved 10m"), (5, "moved 5m"), (1, "moved"))
FIRING = ("fire", "burst", "lob")
_HIDDEN_BY: dict[str, tuple[Location, ...]] = {
    "half cover": (*LEGS, "abdomen"),
    "three-quarter cover": (*LEGS, "abdomen", "chest", "left arm"),
}


def aimed(who: Combatant, target: str, weapon: str) -> bool:
    pulse = who.pulse
    unbroken = pulse.last in ("aim", "bead") or pulse.last_weapon == weapon
    return unbroken and pulse.aimed_at in (target or ANYONE, ANYONE)


def bead(scene: Classic, who: Combatant, weapon: str) -> list[str | Mod]:
    steady = who.pulse.last == "bead" and who.pulse.aimed_at and who.pulse.last_weapon == weapon
    return ["bead"] if steady and not hands.one_handed(scene, who, weapon) else []


def firer(scene: Classic, attack: Attack, on_target: bool) -> list[str | Mod]:
    """What the firer's own last actions do to a shot or a throw. Call it before the action is paid for."""
    who = scene[attack.attacker]
    pulse = who.pulse
    named = attack.asked.named
    sloppy = _sloppiness(who, attack, on_target)
    found: list[str | Mod] = [*sloppy]
    if who.has("sighting helmet"):
        found.append(Mod("sighting helmet", len(sloppy)))
    if hands.one_handed(scene, who, attack.weapon):
        found.append("one-handed")
    if aimed(who, attack.target or pulse.aimed_at, attack.weapon) and "one-handed" not in named:
        found += bead(scene, who, attack.weapon)
    if pulse.last in FIRING or "recoil" in named:
        kicked = pulse.last_weapon if pulse.last in FIRING else attack.weapon
        found.append(Mod("recoil", -scene.book.weapon(kicked).recoil))
    if hands.off_hand(who, attack.weapon):
        found.append("off hand")
    return found


def _sloppiness(who: Combatant, attack: Attack, on_target: bool) -> list[str]:
    """The penalties for haste, whether the rules noticed them or the line names them."""
    names = []
    if who.pulse.unrecovered:
        names.append("not recovered")
    if not on_target:
        names.append("unaimed")
    names += [name for name in attack.asked.named if name in _SLOPPY]
    return [name for name in dict.fromkeys(names) if name not in attack.asked.cancelled]


def range_modifier(scene: Classic, attack: Attack, weapon: ClassicWeapon) -> str:
    """Its name, or blank for none. What the GM allows beyond long range counts as long."""
    who = scene[attack.attacker]
    band = range_band(scene, who, weapon, attack.metres)
    if band == "beyond":
        scene.breach(BeyondLongRange(who.name, weapon.name))
        return "long range"
    return band


def _ranging(scene: Classic, attack: Attack, weapon: ClassicWeapon) -> list[str | Mod]:
    metres = attack.metres
    if metres is None:
        return []
    found: list[str | Mod] = [range_modifier(scene, attack, weapon)]
    if metres <= POINT_BLANK:
        found.append(Mod("point blank", _POINT_BLANK_EF.get(weapon.use, 0)))
    felt = metres
    one_handed = "one-handed" in attack.asked.named or hands.one_handed(scene, scene[attack.attacker], attack.weapon)
    if weapon.firearm and (one_handed or not weapon.two_handed):
        felt *= 2
    if weapon.scope or scene[attack.attacker].has("scope"):
        felt /= 2
    if felt >= _FAR:
        passed = [limit for limit in _FARTHER if felt > limit]
        found.append(Mod("distance", -1 - len(passed)))
    return found


def _exposure(scene: Classic, names: Sequence[str]) -> list[Mod]:
    """Motion, size and profile. An area takes the worst of each among its targets."""
    rows = scene.book.modifier_index
    options = []
    for name in names:
        target = ground.situated(scene, name)
        moved = target.pulse.metres + target.pulse.metres_before
        motion = [label for metres, label in _MOTION if moved >= metres]
        if scene.helpless(target) or target.has("restrained", "held"):
            motion.append("immobile")
        options.append(gather(scene.book, "fire", NOBODY, target, found=motion))
    worst = []
    for groups in (("motion",), ("size",), ("posture", "cover")):
        each = ([mod for mod in mods if rows["fire", mod.name].group in groups] for mods in options)
        worst += min(each, key=total, default=[])
    return worst


def _mode(scene: Classic, attack: Attack) -> ClassicWeapon:
    """A weapon with a selector fires single shots, unless the line asks for a burst."""
    weapon = scene.book.weapon(attack.weapon)
    if weapon.selects and "burst" not in attack.words:
        return scene.book.weapon(weapon.name.replace(scene.book.base_name(weapon.name), weapon.selects))
    return weapon


def _rounds_per_shot(weapon: ClassicWeapon) -> int:
    return weapon.rof if weapon.burst else 1


def shoot(scene: Classic, attack: Attack) -> None:
    attack = scene.draw(lambda own: map_attacks.shot(own, attack))
    name = attack.attacker
    weapon = _mode(scene, attack)
    area = _hexes_covered(attack) > 0
    automatic = _rounds_per_shot(weapon) > 1
    if not weapon.long_to:
        raise Impossible("cannot be thrown", name, weapon=weapon.name)
    if "burst" in attack.words and not automatic:
        raise Impossible("cannot burst", name, weapon=weapon.name)
    if area and not automatic:
        raise Impossible("only bursts")
    if area and attack.locations:
        raise Impossible("area has no location")
    hands.require_ready(scene, name, attack.weapon)
    _require_working(scene, attack, weapon)
    per_action = 1 if weapon.burst else max(1, weapon.rof)
    # Only the first shot of each action pays for it.
    scene.each(_fire, [(attack, shot % per_action == 0) for shot in range(attack.repeats)])
    fights.tell_ammo(scene, name, attack.weapon)


def _hexes_covered(attack: Attack) -> int:
    """0 unless it is area fire."""
    if attack.area:
        return len(attack.area)
    if attack.hexes:
        return attack.hexes
    return len(attack.targets) if len(attack.targets) > 1 else 0


def _require_working(scene: Classic, attack: Attack, weapon: ClassicWeapon) -> None:
    who = ground.situated(scene, attack.attacker)
    carried = who.carried(attack.weapon)
    left = fights.loaded(scene, who.name, attack.weapon)
    if carried and carried.jammed:
        scene.breach(Jammed(who.name, attack.weapon))
        sheets.change_weapon(scene, who.name, attack.weapon, jammed=False)
    if left is not None and left <= (attack.repeats - 1) * _rounds_per_shot(weapon):
        scene.breach(TooFewRounds(who.name, attack.weapon, attack.repeats) if left else Empty(who.name, attack.weapon))
    if weapon.use == "M" and attack.repeats > 1:
        raise Impossible("thrown once")
    if weapon.heavy and not who.has("emplaced") and fights.fighting(scene, who.name):
        scene.breach(NotEmplaced(who.name, attack.weapon))
    if (weapon.firearm and who.has("underwater")) or (weapon.dc_type == "S" and who.has("vacuum")):
        scene.breach("useless here", who.name, weapon=attack.weapon)


def _fire(scene: Classic, shot: tuple[Attack, bool]) -> None:
    attack, pays = shot
    who = ground.situated(scene, attack.attacker)
    weapon = _mode(scene, attack)
    carried = who.carried(attack.weapon)
    if carried and carried.jammed:
        return
    rounds = _rounds_per_shot(weapon)
    if loaded := fights.loaded(scene, who.name, attack.weapon):
        rounds = min(rounds, loaded)
    hexes = _hexes_covered(attack)
    area = hexes > 0
    if hexes > rounds:
        scene.breach("area too wide", who.name, shots=rounds)
    chance = scene.draw(lambda own: _take_aim(own, attack, weapon, hexes, pays))
    label = _label(attack, weapon, rounds, area)
    result = checks.roll(scene, chance, label, jam=weapon.jam, target="" if area else attack.target)

    keeps_aim = not area and (result.passed or not applied(chance.mods, "unaimed"))
    set_pulse(scene, who.name, aimed_at=attack.target if keeps_aim else "")
    fights.spend_shots(scene, who.name, attack.weapon, rounds)
    if result.passed:
        _hit(scene, attack, weapon, result, rounds, area)
    else:
        _miss(scene, attack, result, area)
    if result.jammed:
        sheets.change_weapon(scene, who.name, attack.weapon, jammed=True)
        scene.note("jams", who.name, weapon=attack.weapon)
    if weapon.use == "M":
        dropped_items.drop(scene, who.name, attack.weapon, toward=attack.target)


def _label(attack: Attack, weapon: ClassicWeapon, rounds: int, area: bool) -> str:
    if area:
        return f"{attack.weapon} area fire"
    label = attack.weapon
    if rounds > 1:
        label += " burst"
    if weapon.use == "M":
        label += " thrown"
    return label


def _take_aim(scene: Classic, attack: Attack, weapon: ClassicWeapon, hexes: int, pays: bool) -> Chance:
    who = ground.situated(scene, attack.attacker)
    on_target = hexes > 0 or aimed(who, attack.target, attack.weapon)
    # Nobody can be aiming for a hidden NPC who happens to be in the area.
    sighted = [name for name in attack.targets if not attack.area or scene[name].visibility != "hidden"]
    found = [
        Mod("PM", weapon.pm),
        *firer(scene, attack, on_target),
        *_ranging(scene, attack, weapon),
        *_exposure(scene, sighted),
    ]
    if hexes:
        found.append(Mod("area", 1 - hexes))
    found += attack.found
    if (
        sighted
        and all(scene[name].has("blinded") for name in sighted)
        and "behind" not in (*found, *attack.asked.named)
    ):
        found.append("blinded target")
    if attack.locations:
        found.append("specific shot")
    if pays:
        costs.pay(scene, who.name, "burst" if weapon.burst else "fire", attack.weapon)
    skill = weapon.ability
    if weapon.use == "M":
        skill = min(skill, "Throwing", key=lambda ability: checks.score(scene.book, who, ability))
    return checks.rate(scene, who, skill, found, kind="fire", asked=attack.asked, given=attack.score)


def _miss(scene: Classic, attack: Attack, shot: Check, area: bool) -> None:
    if shot.qr == FUMBLE:
        scene.note("stray shot", attack.attacker)
    if not area:
        fights.tell_result(scene, attack, shot, Missed())


def _hit(scene: Classic, attack: Attack, weapon: ClassicWeapon, shot: Check, rounds: int, area: bool) -> None:
    if _rounds_per_shot(weapon) > 1 and (area or rounds < weapon.rof):
        single_shot_dc = weapon.dc - 2 if weapon.single_shot_dc is None else weapon.single_shot_dc
        weapon = replace(weapon, dc=single_shot_dc)
    blow = fire_blow(scene, scene[attack.attacker], weapon, attack.target)
    blow = replace(
        blow, mods=dc_mods(shot.chance.mods), toward=attack.locations, armor=attack.armor, cover=attack.cover
    )
    told = len(scene.events)
    if area:
        _spray(scene, attack, blow, rounds, shot.qr)
    else:
        _land(scene, (attack, replace(blow, qr=shot.qr)))
        fights.tell_result(scene, attack, shot, wounds.landing(scene, attack.target, since=told))
    if "drug" in weapon.traits:
        for event in scene.events[told:]:
            if isinstance(event, Hit) and event.damage >= STUN_ONLY:
                scene.note("drugged", event.who)


def _spray(scene: Classic, attack: Attack, blow: Blow, rounds: int, qr: int) -> None:
    """The QR's share of the rounds hit. What is left over is the chance of one more."""
    hits, percent = divmod(rounds * scene.book.yields[qr], 100)
    if percent and at_most(scene.dice, "stray", percent, sides=100):
        hits += 1
    scene.note("rounds hit", hits=hits, rounds=rounds)
    if attack.targets:
        scene.each(_land, [(attack, blow)] * hits)


def _land(scene: Classic, shot: tuple[Attack, Blow]) -> None:
    attack, blow = shot
    target = ground.situated(scene, pick(scene.dice, "victim", attack.targets))
    covers = [name for name in _HIDDEN_BY if target.has(name) or name in (*attack.asked.named, *attack.found)]
    solid = "solid" in attack.words or target.has("solid cover")
    shielded = _HIDDEN_BY[covers[-1]] if covers and solid else ()
    set_pulse(scene, target.name, struck=True)
    wounds.strike(scene, replace(blow, target=target.name, shielded=shielded))
