"""The 1986 damage procedure, from a DC and a QR to wounds and a Pain Resistance roll."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import floor

from msgspec.structs import replace

from bot.rules import checks
from bot.rules.actions import Blow
from bot.rules.classic import body, memory, vehicles
from bot.rules.classic.body import Classic
from bot.rules.classic.book import ClassicBook
from bot.rules.classic.quality import FAILURE, WORST_PASS
from bot.rules.classic.tracks import fatal_wound, level_of, track_value
from bot.rules.combatant import NOBODY, Combatant, Due
from bot.rules.dice import LOCATIONS, at_most, pick, random_location
from bot.rules.events import NO_EFFECT, STUN_ONLY, Adjustment, Chance, Check, Drops, Hit, NoHit, Note, Status
from bot.rules.modifiers import gather
from bot.rules.state.classic_gear import ClassicWeapon
from bot.rules.values import (
    DEAD,
    DYING,
    FUMBLE,
    HOUR,
    INCAPACITATED,
    LEGS,
    LIGHT,
    LIMBS,
    MEDIUM,
    Location,
    Mod,
    exact,
    rounded,
)
from bot.rules.wounds import armor_over, buckle, ease, injure, strike, stun

SPECIFIC_SHIFT = 4
_VEHICLE_DIVISORS = {"M": 1, "I": 2, "S": 2, "B": 4}
_CRITICAL_IN_TEN = 2


def range_band(scene: Classic, who: Combatant, weapon: ClassicWeapon, metres: float | None) -> str:
    """A modifier's name, "beyond", or blank for the ranges between short and long."""
    if metres is None or not weapon.long_to:
        return ""
    unit = body.score(scene, who, "ST") if weapon.range_unit == "ST" else 1
    if weapon.short and metres <= weapon.short * unit:
        return "short range"
    if metres > weapon.long_to * unit:
        return "beyond"
    if metres >= weapon.long_from * unit:
        return "long range"
    return ""


def fire_blow(scene: Classic, who: Combatant, weapon: ClassicWeapon, target: str) -> Blow:
    dc = weapon.dc
    if weapon.dc_plus_ucdc:
        dc += body.ucdc(scene, who)
    return Blow(target, dc, weapon.dc_type, hits=weapon.dc_hits)


def weapon_blow(scene: Classic, who: Combatant, weapon: str, target: str, metres: float | None) -> Blow:
    row = scene.book.weapon(weapon)
    if not row.ranged and metres is None:
        return Blow(target, row.blow_at(row.usual_band, body.ucdc(scene, who)), type="M")
    kind = "throw" if row.grenade else "fire"
    mods = gather(scene.book, kind, NOBODY, found=[range_band(scene, who, row, metres)])
    return replace(fire_blow(scene, who, row, target), mods=dc_mods(mods))


def dc_mods(mods: Iterable[Mod]) -> tuple[Mod, ...]:
    """Those that change the DC."""
    return tuple(mod for mod in mods if mod.dc)


def modified_dc(blow: Blow) -> int:
    return blow.dc + sum(mod.dc for mod in blow.mods)


def net_dc(blow: Blow, layers: Iterable[Mod]) -> int:
    return modified_dc(blow) - sum(layer.dc for layer in layers)


@lru_cache(maxsize=1024)
def damage_result(book: ClassicBook, dc: int, qr: int) -> int:
    """The damage table, by its formula."""
    if dc < 0 or (dc == 0 and qr == 4):
        return NO_EFFECT
    raw = Fraction(dc * book.yields[qr], 200)
    return rounded(raw) if qr <= 2 else floor(raw)


def locate(scene: Classic, blow: Blow) -> Location:
    if blow.locations:
        return pick(scene.dice, "side", blow.locations)
    if not blow.toward:
        return random_location(scene.dice)
    wanted = [face for face, location in enumerate(LOCATIONS, 1) if location in blow.toward]

    def shifted(face: int) -> Location:
        gap = min((goal - face for goal in wanted), key=abs)
        shift = max(-SPECIFIC_SHIFT, min(SPECIFIC_SHIFT, gap))
        return LOCATIONS[face + shift - 1]

    return scene.dice.roll("location", len(LOCATIONS), shifted)


def protection(scene: Classic, blow: Blow, location: Location) -> tuple[tuple[Mod, ...], int, tuple[Note, ...]]:
    """The layers that lower the DC, the absorb, and the armor that missed its chance."""
    who = scene[blow.target]
    covering, bypassed = armor_over(scene, blow, location)
    layers = [Mod("cover", dc=blow.cover)]
    absorb = 0
    for worn in covering:
        number, absorbs = scene.book.piece(worn.name).against(blow.type)
        if worn.concealed and blow.type == "B":
            least = 0 if absorbs else min(number, 1)
            number = max(least, number - 2)
        layers.append(Mod(worn.name, dc=number))
        absorb = max(absorb, absorbs)
    if who.has("vehicle"):
        hull = exact(track_value(scene.book, who.track)) / _VEHICLE_DIVISORS[blow.type]
        layers.append(Mod("hull", dc=rounded(hull)))
    return dc_mods(layers), absorb, tuple(bypassed)


def hit(scene: Classic, blow: Blow, qr: int) -> None:
    name = blow.target
    part = ""
    if scene[name].has("vehicle"):
        part = vehicles.part_hit(scene, blow, SPECIFIC_SHIFT)
        blow = replace(blow, locations=("chest",), shielded=())  # where armor sits, unless it is placed
        if part != vehicles.DRIVE:
            _past_the_drive(scene, blow, qr, part)
            return
    report, chance = scene.draw(lambda own: _harm(own, blow, qr), effect=_at_stake)
    if report is None:
        return
    if chance:
        pain = checks.throw(scene, chance, "Pain", die="pain", alike=WORST_PASS)
        effects: list[Note | Drops] = [
            Note("condition", name, condition=state) for state in feel_pain(scene, name, pain)
        ]
        if report.damage and not pain.passed:
            effects += [effect for effect in buckle(scene, name, report.location) if effect not in effects]
        report = replace(report, pain=pain, effects=tuple(effects))
    if scene[name].machine:
        placed = blow.locations or blow.toward or report.protection or report.bypassed
        report = replace(report, location=part or (report.location if placed else ""), machine=True)
    scene.events.append(replace(report, severity=scene.severity(scene[name])))


def _past_the_drive(scene: Classic, blow: Blow, qr: int, part: str) -> None:
    """Such a hit leaves the vehicle as it was. What gets through the hull meets whatever is inside."""
    layers, _, _ = protection(scene, blow, "chest")
    net = net_dc(blow, layers)
    if part == vehicles.FITTINGS or net < 0:
        scene.events.append(NoHit("hits fittings" if part == vehicles.FITTINGS else "hull stops it", blow.target))
        return
    occupant, cargo = vehicles.inside(scene, scene[blow.target])
    if occupant:
        scene.events.append(NoHit("hits occupant", blow.target, occupant))
        strike(scene, Blow(occupant, net, blow.type, qr=qr))
    else:
        scene.events.append(NoHit("hits cargo" if cargo else "hits nobody", blow.target, dc=net))


def _at_stake(harm: tuple[Hit | None, Chance | None]) -> str | None:
    """The limb, if any, that a failed pain roll would make give way. None where there is no roll."""
    report, chance = harm
    if report is None or chance is None:
        return None
    if not report.damage or report.location not in LIMBS:
        return ""
    return "leg" if report.location in LEGS else report.location


def _harm(scene: Classic, blow: Blow, qr: int) -> tuple[Hit | None, Chance | None]:
    """The hit as far as its wound, and the chance of the pain roll that follows. Cover leaves neither."""
    location = locate(scene, blow)
    if location in blow.shielded:
        scene.events.append(NoHit("cover takes it", blow.target, location=location))
        return None, None
    layers, absorb, bypassed = protection(scene, blow, location)
    net = net_dc(blow, layers)
    share = scene.book.yields[qr]
    result = damage_result(scene.book, net, qr)
    steps = _adjust(scene, blow, location, result, absorb)
    damage = steps[-1].result if steps else result
    report = Hit(
        who=blow.target,
        location=location,
        qr=qr,
        dc=blow.dc,
        type=blow.type,
        dc_mods=blow.mods,
        protection=layers,
        bypassed=bypassed,
        net=net,
        share=share,
        raw=Fraction(net * share, 200) if net >= 0 else None,
        rounded=result,
        steps=steps,
        assumed_type=blow.assumed_type,
        armor_given=blow.armor is not None,
    )
    if blow.type == "S" and damage > 0:
        return _stun_for_hours(scene, report, damage), None
    if damage >= STUN_ONLY:
        return _wound(scene, location, replace(report, damage=damage))
    return report, None


def _adjust(scene: Classic, blow: Blow, location: Location, damage: int, absorb: int) -> tuple[Adjustment, ...]:
    who = scene[blow.target]
    steps = []
    if absorb and damage >= STUN_ONLY:
        damage = max(NO_EFFECT, damage - absorb)
        steps.append(Adjustment("absorbed", absorb, damage))
    if damage > 0 and location == "head" and not who.machine:
        damage += 1
        steps.append(Adjustment("head", 1, damage))
    if damage > 0 and scene.option("critical") and at_most(scene.dice, "extra", _CRITICAL_IN_TEN):
        damage += 1
        steps.append(Adjustment("critical", 1, damage))
    in_a_limb = location in LIMBS and not who.machine
    if damage > 0 and who.wound and in_a_limb and blow.type != "S" and scene.option("realistic-damage"):
        medium_wound = level_of(scene.book, who, MEDIUM, step=1) or 0
        less = who.wound if damage > who.wound else medium_wound
        steps.append(Adjustment("limb", less, max(STUN_ONLY, damage - less)))
    return tuple(steps)


def _stun_for_hours(scene: Classic, report: Hit, damage: int) -> Hit:
    who = scene[report.who]
    if who.machine:
        return report
    seconds = rounded(damage * HOUR / exact(track_value(scene.book, who.track)))
    knock_out(scene, who.name, seconds)
    return replace(report, damage=STUN_ONLY, effects=(Note("stunned for", who.name, seconds=seconds),))


def knock_out(scene: Classic, name: str, seconds: int) -> None:
    """A shorter spell never wakes somebody who is already out."""
    waking = scene[name].due("waking")
    if waking or not scene[name].has("unconscious"):
        earliest = waking.at if waking else 0
        scene.plan(name, Due(max(earliest, scene.table.clock + seconds), "waking"))
    daze(scene, name, "unconscious")


def daze(scene: Classic, name: str, state: str) -> None:
    """Anything worse than a stun fells its victim."""
    stun(scene, name, state)
    memory.is_dazed(scene, name)
    if state != "stunned":
        scene.mark(name, "prone")


def _pain_chance(scene: Classic, who: Combatant) -> Chance:
    return checks.rate(scene, who, "Pain Resistance", [body.abdomen_penalty(who)])


def feel_pain(scene: Classic, name: str, pain: Check) -> list[str]:
    """Apply a pain roll, and return the conditions that it brings."""
    if pain.passed:
        return []
    state = "stunned" if pain.qr == FAILURE else "fainted"
    daze(scene, name, state)
    suffered = [state, "prone"] if pain.qr == FUMBLE else [state]
    return [condition for condition in suffered if scene[name].has(condition)]


def suffer(scene: Classic, name: str) -> bool:
    """A Pain Resistance roll that no hit brings. Says whether it was passed."""
    if scene[name].machine:
        return True
    pain = checks.throw(scene, _pain_chance(scene, scene[name]), "Pain", die="pain")
    scene.events.append(replace(pain, minor=True))
    for condition in feel_pain(scene, name, pain):
        scene.note("is", name, condition=condition)
    return pain.passed


def worsen(scene: Classic, name: str) -> None:
    set_wound(scene, name, scene[name].wound + 1, grazed=True)
    scene.events.append(Status(name, scene[name]))


def shift_status(scene: Classic, name: str, steps: int) -> None:
    """Recovery and relapse go by status, whatever the damage track."""
    who = scene[name]
    level = level_of(scene.book, who, scene.severity(who) + steps, step=1 if steps > 0 else -1)
    set_wound(scene, name, level or 0, grazed=level is not None)
    schedule_healing(scene, name)
    scene.events.append(Status(name, scene[name]))


def _wound(scene: Classic, location: Location, report: Hit) -> tuple[Hit, Chance | None]:
    name = report.who
    if report.damage and not scene[name].machine:
        injure(scene, name, location, report.damage)
    set_wound(scene, name, scene[name].wound + report.damage, grazed=True)
    who = scene[name]
    if scene.dead(who) or who.machine:
        return report, None
    chance = _pain_chance(scene, who)
    if who.name or who.scores:
        return report, chance
    return replace(report, pain_due=chance), None


def set_wound(scene: Classic, name: str, level: int, grazed: bool = False) -> None:
    before = scene[name]
    level = max(0, min(level, fatal_wound(scene.book, before)))
    who = scene.change(name, wound=level, grazed=grazed)
    if not level and not scene.severity(who):
        who = scene.change(name, injuries={}, abdomen_wounds=0, grazed=False)
        scene.cancel(name, "mending")
    if level < before.wound:
        ease(scene, name)
    if level > before.wound and who.due("mending"):
        scene.cancel(name, "mending")
        scene.note("treatment halted", name)
    if level != before.wound or scene.severity(who) != scene.severity(before):
        schedule_healing(scene, name)


def schedule_healing(scene: Classic, name: str) -> None:
    who = scene[name]
    now = scene.table.clock
    status = scene.severity(who)
    scene.cancel(name, "healing", "shock", "shock ends", "shock deepens", "dying")
    if status == DEAD:
        scene.change(name, schedule=())
    elif who.machine or who.due("mending") or not (status or who.wound):
        return
    elif status == DYING:
        scene.plan(name, Due(now + scene.book.healing_times[DYING], "dying"))
    elif status == INCAPACITATED:
        scene.plan(name, Due(now, "shock"))
    else:
        seconds = scene.book.healing_times[max(LIGHT, status)]
        scene.plan(name, Due(now + seconds, "healing", every=seconds))
