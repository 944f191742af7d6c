"""1986 fire combat: shots, bursts, area fire and thrown weapons."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules import checks, fights, sheets, wounds
from bot.rules.actions import Attack, Blow
from bot.rules.classic import costs, ground, hands
from bot.rules.classic.body import Classic
from bot.rules.classic.damage import dc_mods, fire_blow, range_band
from bot.rules.classic.memory import set_pulse
from bot.rules.classic.quality import FUMBLE
from bot.rules.combatant import NOBODY, Combatant
from bot.rules.dice import at_most, pick
from bot.rules.events import STUN_ONLY, Chance, Check, Hit, Impossible, Missed
from bot.rules.map import dropped_items, map_attacks
from bot.rules.modifiers import applied, gather, total
from bot.rules.obstacles import BeyondLongRange, Empty, Jammed, NotEmplaced, TooFewRounds
from bot.rules.state.classic_gear import ClassicWeapon
from bot.rules.values import LEGS, Location, Mod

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


def firer(scene: Classic, order: Attack, on_target: bool) -> list[str | Mod]:
    """What the firer's own last actions do to a shot or a throw. Call it before the action is paid for."""
    who = scene[order.attacker]
    pulse = who.pulse
    named = order.asked.named
    sloppy = _sloppiness(who, order, on_target)
    found: list[str | Mod] = [*sloppy]
    if who.has("sighting helmet"):
        found.append(Mod("sighting helmet", len(sloppy)))
    if hands.one_handed(scene, who, order.weapon):
        found.append("one-handed")
    if aimed(who, order.target or pulse.aimed_at, order.weapon) and "one-handed" not in named:
        found += bead(scene, who, order.weapon)
    if pulse.last in FIRING or "recoil" in named:
        kicked = pulse.last_weapon if pulse.last in FIRING else order.weapon
        found.append(Mod("recoil", -scene.book.weapon(kicked).recoil))
    if hands.off_hand(who, order.weapon):
        found.append("off hand")
    return found


def _sloppiness(who: Combatant, order: Attack, on_target: bool) -> list[str]:
    """The penalties for haste, whether the rules noticed them or the line names them."""
    names = []
    if who.pulse.unrecovered:
        names.append("not recovered")
    if not on_target:
        names.append("unaimed")
    names += [name for name in order.asked.named if name in _SLOPPY]
    return [name for name in dict.fromkeys(names) if name not in order.asked.cancelled]


def range_modifier(scene: Classic, order: Attack, weapon: ClassicWeapon) -> str:
    """Its name, or blank for none. What the GM allows beyond long range counts as long."""
    who = scene[order.attacker]
    band = range_band(scene, who, weapon, order.metres)
    if band == "beyond":
        scene.breach(BeyondLongRange(who.name, weapon.name))
        return "long range"
    return band


def _ranging(scene: Classic, order: Attack, weapon: ClassicWeapon) -> list[str | Mod]:
    metres = order.metres
    if metres is None:
        return []
    found: list[str | Mod] = [range_modifier(scene, order, weapon)]
    if metres <= POINT_BLANK:
        found.append(Mod("point blank", _POINT_BLANK_EF.get(weapon.use, 0)))
    felt = metres
    one_handed = "one-handed" in order.asked.named or hands.one_handed(scene, scene[order.attacker], order.weapon)
    if weapon.firearm and (one_handed or not weapon.two_handed):
        felt *= 2
    if weapon.scope or scene[order.attacker].has("scope"):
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
        if scene.helpless(target) or target.has("restrained"):
            motion.append("immobile")
        options.append(gather(scene.book, "fire", NOBODY, target, found=motion))
    worst = []
    for groups in (("motion",), ("size",), ("posture", "cover")):
        each = ([mod for mod in mods if rows["fire", mod.name].group in groups] for mods in options)
        worst += min(each, key=total, default=[])
    return worst


def _mode(scene: Classic, order: Attack) -> ClassicWeapon:
    """A weapon with a selector fires single shots, unless the line asks for a burst."""
    weapon = scene.book.weapon(order.weapon)
    if weapon.selects and "burst" not in order.words:
        return scene.book.weapon(weapon.name.replace(scene.book.base_name(weapon.name), weapon.selects))
    return weapon


def _rounds_per_shot(weapon: ClassicWeapon) -> int:
    return weapon.rof if weapon.burst else 1


def attack(scene: Classic, order: Attack) -> None:
    order = scene.draw(lambda own: map_attacks.shot(own, order))
    name = order.attacker
    weapon = _mode(scene, order)
    area = _hexes_covered(order) > 0
    automatic = _rounds_per_shot(weapon) > 1
    if not weapon.long_to:
        raise Impossible("cannot be thrown", name, detail=weapon.name)
    if "burst" in order.words and not automatic:
        raise Impossible("cannot burst", name, detail=weapon.name)
    if area and not automatic:
        raise Impossible("only bursts")
    if area and order.locations:
        raise Impossible("area has no location")
    hands.require_ready(scene, name, order.weapon)
    _require_working(scene, order, weapon)
    per_action = 1 if weapon.burst else max(1, weapon.rof)
    # Only the first shot of each action pays for it.
    scene.each(_fire, [(order, shot % per_action == 0) for shot in range(order.repeats)])
    fights.tell_ammo(scene, name, order.weapon)


def _hexes_covered(order: Attack) -> int:
    """0 unless it is area fire."""
    if order.area:
        return len(order.area)
    if order.hexes:
        return order.hexes
    return len(order.targets) if len(order.targets) > 1 else 0


def _require_working(scene: Classic, order: Attack, weapon: ClassicWeapon) -> None:
    who = ground.situated(scene, order.attacker)
    carried = who.carried(order.weapon)
    left = fights.loaded(scene, who.name, order.weapon)
    if carried and carried.jammed:
        scene.breach(Jammed(who.name, order.weapon))
        sheets.change_weapon(scene, who.name, order.weapon, jammed=False)
    if left is not None and left <= (order.repeats - 1) * _rounds_per_shot(weapon):
        scene.breach(TooFewRounds(who.name, order.weapon, order.repeats) if left else Empty(who.name, order.weapon))
    if weapon.use == "M" and order.repeats > 1:
        raise Impossible("thrown once")
    if weapon.heavy and not who.has("emplaced") and fights.fighting(scene, who.name):
        scene.breach(NotEmplaced(who.name, order.weapon))
    if (weapon.firearm and who.has("underwater")) or (weapon.dc_type == "S" and who.has("vacuum")):
        scene.breach("useless here", who.name, detail=order.weapon)


def _fire(scene: Classic, shot: tuple[Attack, bool]) -> None:
    order, pays = shot
    who = ground.situated(scene, order.attacker)
    weapon = _mode(scene, order)
    carried = who.carried(order.weapon)
    if carried and carried.jammed:
        return
    rounds = _rounds_per_shot(weapon)
    if loaded := fights.loaded(scene, who.name, order.weapon):
        rounds = min(rounds, loaded)
    hexes = _hexes_covered(order)
    area = hexes > 0
    if hexes > rounds:
        scene.breach("area too wide", who.name, amount=rounds)
    chance = scene.draw(lambda own: _take_aim(own, order, weapon, hexes, pays))
    label = _label(order, weapon, rounds, area)
    result = checks.roll(scene, chance, label, jam=weapon.jam, target="" if area else order.target)

    keeps_aim = not area and (result.passed or not applied(chance.mods, "unaimed"))
    set_pulse(scene, who.name, aimed_at=order.target if keeps_aim else "")
    fights.spend_shots(scene, who.name, order.weapon, rounds)
    if result.passed:
        _hit(scene, order, weapon, result, rounds, area)
    else:
        _miss(scene, order, result, area)
    if result.jammed:
        sheets.change_weapon(scene, who.name, order.weapon, jammed=True)
        scene.note("jams", who.name, detail=order.weapon)
    if weapon.use == "M":
        dropped_items.drop(scene, who.name, order.weapon, toward=order.target)


def _label(order: Attack, weapon: ClassicWeapon, rounds: int, area: bool) -> str:
    if area:
        return f"{order.weapon} area fire"
    label = order.weapon
    if rounds > 1:
        label += " burst"
    if weapon.use == "M":
        label += " thrown"
    return label


def _take_aim(scene: Classic, order: Attack, weapon: ClassicWeapon, hexes: int, pays: bool) -> Chance:
    who = ground.situated(scene, order.attacker)
    on_target = hexes > 0 or aimed(who, order.target, order.weapon)
    # Nobody can be aiming for a hidden NPC who happens to be in the area.
    sighted = [name for name in order.targets if not order.area or scene[name].visibility != "hidden"]
    found = [
        Mod("PM", weapon.pm),
        *firer(scene, order, on_target),
        *_ranging(scene, order, weapon),
        *_exposure(scene, sighted),
    ]
    if hexes:
        found.append(Mod("area", 1 - hexes))
    found += order.found
    if sighted and all(scene[name].has("blinded") for name in sighted):
        found.append("behind")
    if order.locations:
        found.append("specific shot")
    if pays:
        costs.pay(scene, who.name, "burst" if weapon.burst else "fire", order.weapon)
    skill = weapon.ability
    if weapon.use == "M":
        skill = min(skill, "Throwing", key=lambda ability: checks.score(scene.book, who, ability))
    return checks.rate(scene, who, skill, found, kind="fire", asked=order.asked, given=order.score)


def _miss(scene: Classic, order: Attack, shot: Check, area: bool) -> None:
    if shot.qr == FUMBLE:
        scene.note("stray shot", order.attacker)
    if not area:
        fights.tell_result(scene, order, shot, Missed())


def _hit(scene: Classic, order: Attack, weapon: ClassicWeapon, shot: Check, rounds: int, area: bool) -> None:
    if _rounds_per_shot(weapon) > 1 and (area or rounds < weapon.rof):
        single_shot_dc = weapon.dc - 2 if weapon.single_shot_dc is None else weapon.single_shot_dc
        weapon = replace(weapon, dc=single_shot_dc)
    blow = fire_blow(scene, scene[order.attacker], weapon, order.target)
    blow = replace(blow, mods=dc_mods(shot.chance.mods), toward=order.locations, armor=order.armor, cover=order.cover)
    told = len(scene.events)
    if area:
        _spray(scene, order, blow, rounds, shot.qr)
    else:
        _land(scene, (order, replace(blow, qr=shot.qr)))
        fights.tell_result(scene, order, shot, wounds.landing(scene, order.target, since=told))
    if "drug" in weapon.traits:
        for event in scene.events[told:]:
            if isinstance(event, Hit) and event.damage >= STUN_ONLY:
                scene.note("drugged", event.who)


def _spray(scene: Classic, order: Attack, blow: Blow, rounds: int, qr: int) -> None:
    """The QR's share of the rounds hit. What is left over is the chance of one more."""
    hits, percent = divmod(rounds * scene.book.yields[qr], 100)
    if percent and at_most(scene.dice, "stray", percent, sides=100):
        hits += 1
    scene.note("rounds hit", amount=hits, detail=str(rounds))
    if order.targets:
        scene.each(_land, [(order, blow)] * hits)


def _land(scene: Classic, shot: tuple[Attack, Blow]) -> None:
    order, blow = shot
    target = ground.situated(scene, pick(scene.dice, "victim", order.targets))
    covers = [name for name in _HIDDEN_BY if target.has(name) or name in (*order.asked.named, *order.found)]
    solid = "solid" in order.words or target.has("solid cover")
    shielded = _HIDDEN_BY[covers[-1]] if covers and solid else ()
    set_pulse(scene, target.name, struck=True)
    wounds.strike(scene, replace(blow, target=target.name, shielded=shielded))
