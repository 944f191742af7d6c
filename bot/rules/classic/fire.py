"""1986 fire combat: shots, bursts, area fire and thrown weapons."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules import checks, fights, map_attacks, sheets, wounds
from bot.rules.classic import costs, ground, hands
from bot.rules.classic.body import Classic
from bot.rules.classic.damage import fire_blow, range_band
from bot.rules.classic.pulses import set_pulse
from bot.rules.classic.rows import ClassicWeapon
from bot.rules.combatant import NOBODY, Combatant
from bot.rules.dice import at_most, pick
from bot.rules.events import STUN_ONLY, Chance, Check, Hit, Impossible
from bot.rules.modifiers import applied, gather, total
from bot.rules.orders import Attack, Blow
from bot.rules.values import LEGS, Location, Mod

ANYONE = "*"  # an aim with no target named
POINT_BLANK = 3
_DISTANCES = (100, 200, 500, 1000, 2000)  # each one passed is a further -1, after the first at 50 m
_MOTION = ((20, "moved 20m"), (10, "moved 10m"), (5, "moved 5m"), (1, "moved"))
_FIRING = ("fire", "burst", "lob")
_HIDDEN_BY: dict[str, tuple[Location, ...]] = {
    "half cover": (*LEGS, "abdomen"),
    "three-quarter cover": (*LEGS, "abdomen", "chest", "left arm"),
}


def aimed(who: Combatant, target: str, weapon: str) -> bool:
    pulse = who.pulse
    same = pulse.last in ("aim", "bead") or pulse.last_weapon == weapon
    return same and pulse.aimed_at in (target or ANYONE, ANYONE)


def firer(scene: Classic, order: Attack, on_target: bool) -> list[str | Mod]:
    """What the firer's own last actions do to a shot or a throw. Call it before the action is paid for."""
    who = scene[order.attacker]
    pulse = who.pulse
    sloppy = [name for name, due in (("not recovered", pulse.unrecovered), ("unaimed", not on_target)) if due]
    sloppy = [name for name in dict.fromkeys([*sloppy, *order.asked.named]) if name in ("not recovered", "unaimed")]
    found: list[str | Mod] = [name for name in sloppy if name not in order.asked.cancelled]
    found.append(Mod("sighting helmet", len(found) * who.has("sighting helmet")))
    if pulse.last == "bead" and aimed(who, order.target or pulse.aimed_at, order.weapon):
        found += ["bead"] * ("one-handed" not in order.asked.named)
    if pulse.last in _FIRING or "recoil" in order.asked.named:
        kicked = pulse.last_weapon if pulse.last in _FIRING else order.weapon
        found.append(Mod("recoil", -scene.book.weapon(kicked).recoil))
    return [*found, *["off hand"] * hands.off_hand(who, order.weapon)]


def ranging(scene: Classic, order: Attack, weapon: ClassicWeapon) -> list[str | Mod]:
    who, metres = scene[order.attacker], order.metres
    if metres is None:
        return []
    band = range_band(scene, who, weapon, metres)
    if band == "beyond":
        scene.breach("beyond range", who.name, detail=weapon.name)
    one_handed = weapon.firearm and (weapon.hands < 2 or "one-handed" in order.asked.named)
    felt = metres * (2 if one_handed else 1) / (2 if weapon.scope or who.has("scope") else 1)
    distance = -(felt >= 50) - sum(felt > limit for limit in _DISTANCES)
    close = {"H": 1, "L": -1}.get(weapon.use, 0) * (metres <= POINT_BLANK)
    return ["long range" if band == "beyond" else band, Mod("point blank", close), Mod("distance", distance)]


def _exposure(scene: Classic, names: Sequence[str]) -> list[Mod]:
    """Motion, size and profile. An area takes the worst of each among its targets."""
    rows = scene.book.modifier_index
    options = []
    for name in names:
        target = ground.situated(scene, name)
        motion = [label for metres, label in _MOTION if target.pulse.metres >= metres]
        motion += ["immobile"] * (scene.helpless(target) or target.has("restrained"))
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


def attack(scene: Classic, order: Attack) -> None:
    order = scene.draw(lambda own: map_attacks.shot(own, order))
    name, weapon = order.attacker, _mode(scene, order)
    area = len(order.targets) > 1 or bool(order.hexes or order.area)
    automatic = weapon.burst and weapon.rof > 1
    if not weapon.long_to or ("burst" in order.words and not automatic):
        raise Impossible(
            "weapon cannot", name, detail=f"{weapon.name} has no “{'burst' if weapon.long_to else 'thrown'}”"
        )
    if area and not automatic:
        raise Impossible("only bursts")
    if area and order.locations:
        raise Impossible("area has no location")
    hands.require_ready(scene, name, order.weapon)
    _require_working(scene, order, weapon)
    per_action = 1 if weapon.burst else max(1, weapon.rof)
    scene.each(_fire, [(order, shot % per_action == 0) for shot in range(order.repeats)])
    fights.tell_ammo(scene, name, order.weapon)


def _require_working(scene: Classic, order: Attack, weapon: ClassicWeapon) -> None:
    who = ground.situated(scene, order.attacker)
    carried, left = who.carried(order.weapon), fights.loaded(scene, who.name, order.weapon)
    if carried and carried.jammed:
        scene.breach("is jammed", who.name, detail=order.weapon)
        sheets.change_weapon(scene, who.name, order.weapon, jammed=False)
    if left is not None and left <= (order.repeats - 1) * (weapon.rof if weapon.burst else 1):
        scene.breach("too few rounds" if left else "empty", who.name, amount=order.repeats, detail=order.weapon)
    if weapon.use == "M" and order.repeats > 1:
        raise Impossible("thrown once")
    if weapon.use == "E" and not who.has("emplaced") and fights.fighting(scene, who.name):
        scene.breach("not emplaced", who.name, detail=order.weapon)
    if (weapon.firearm and who.has("underwater")) or (weapon.dc_type == "S" and who.has("vacuum")):
        scene.breach("useless here", who.name, detail=order.weapon)


def _fire(scene: Classic, shot: tuple[Attack, bool]) -> None:
    order, pays = shot
    who, weapon = ground.situated(scene, order.attacker), _mode(scene, order)
    if (carried := who.carried(order.weapon)) and carried.jammed:
        return
    rounds = weapon.rof if weapon.burst else 1
    rounds = min(rounds, fights.loaded(scene, who.name, order.weapon) or rounds)
    hexes = len(order.area) or order.hexes or len(order.targets) * (len(order.targets) > 1)
    if hexes > rounds:
        scene.breach("area too wide", who.name, amount=rounds)
    chance = scene.draw(lambda own: _take_aim(own, order, weapon, hexes, pays))
    label = order.weapon + (" area fire" if hexes else " burst" * (rounds > 1) + " thrown" * (weapon.use == "M"))
    result = checks.roll(scene, chance, label, jam=weapon.jam, target="" if hexes else order.target)

    steady = not hexes and (result.passed or not applied(chance.mods, "unaimed"))
    set_pulse(scene, who.name, aimed_at=order.target * steady)
    fights.spend_shots(scene, who.name, order.weapon, rounds)
    if result.passed:
        _hit(scene, order, weapon, result, rounds, bool(hexes))
    elif result.qr == 10:
        scene.note("stray shot", who.name)
    if result.jammed:
        sheets.change_weapon(scene, who.name, order.weapon, jammed=True)
        scene.note("jams", who.name, detail=order.weapon)
    if weapon.use == "M":
        sheets.use_up(scene, who.name, order.weapon)


def _take_aim(scene: Classic, order: Attack, weapon: ClassicWeapon, hexes: int, pays: bool) -> Chance:
    who = ground.situated(scene, order.attacker)
    found = [Mod("PM", weapon.pm), *firer(scene, order, bool(hexes) or aimed(who, order.target, order.weapon))]
    # Nobody can be aiming for a hidden NPC who happens to be in the area.
    sighted = [name for name in order.targets if not order.area or scene[name].visibility != "hidden"]
    found += [*ranging(scene, order, weapon), *_exposure(scene, sighted), Mod("area", (1 - hexes) * bool(hexes))]
    found += [*order.found, *["specific shot"] * bool(order.locations)]
    if pays:
        costs.pay(scene, who.name, "burst" if weapon.burst else "fire", order.weapon)
    skill = weapon.ability
    if weapon.use == "M":
        skill = min(skill, "Throwing", key=lambda ability: checks.score(scene.book, who, ability))
    return checks.rate(scene, who, skill, found, kind="fire", asked=order.asked, given=order.score)


def _hit(scene: Classic, order: Attack, weapon: ClassicWeapon, shot: Check, rounds: int, area: bool) -> None:
    if weapon.burst and weapon.rof > 1 and (area or rounds < weapon.rof):
        weapon = replace(weapon, dc=weapon.dc - 2 if weapon.single_shot_dc is None else weapon.single_shot_dc)
    mods = tuple(mod for mod in shot.chance.mods if mod.dc)
    blow = fire_blow(scene, scene[order.attacker], weapon, order.target)
    blow = replace(blow, mods=mods, toward=order.locations, armor=order.armor, cover=order.cover)
    start = len(scene.events)
    if not area:
        _land(scene, (order, replace(blow, qr=shot.qr)))
    else:
        hits, percent = divmod(rounds * scene.book.yields[shot.qr], 100)
        hits += bool(percent) and at_most(scene.dice, "stray", percent, 100)
        scene.note("rounds hit", amount=hits, detail=str(rounds))
        scene.each(_land, [(order, blow)] * hits * bool(order.targets))
    for event in scene.events[start:] if "drug" in weapon.traits else ():
        if isinstance(event, Hit) and event.damage >= STUN_ONLY:
            scene.note("drugged", event.who)


def _land(scene: Classic, shot: tuple[Attack, Blow]) -> None:
    order, blow = shot
    target = ground.situated(scene, pick(scene.dice, "victim", order.targets))
    covers = [name for name in _HIDDEN_BY if target.has(name) or name in (*order.asked.named, *order.found)]
    solid = covers and ("solid" in order.words or target.has("solid cover"))
    set_pulse(scene, target.name, struck=True)
    wounds.strike(scene, replace(blow, target=target.name, shielded=_HIDDEN_BY[covers[-1]] if solid else ()))
