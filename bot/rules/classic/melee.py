"""1986 melee: the blow, the parry or dodge that was declared against it, and fumbles."""

from msgspec.structs import replace

from bot.rules import checks, fights, map_attacks, sheets, wounds
from bot.rules.classic import body, costs, ground, hands, pulses, specials
from bot.rules.classic.body import Classic
from bot.rules.classic.fatigue import spend
from bot.rules.classic.rows import ClassicWeapon
from bot.rules.combatant import Combatant
from bot.rules.events import Chance, Check, Impossible
from bot.rules.map_attacks import BANDS
from bot.rules.orders import Attack, Blow, Guard
from bot.rules.values import ARMS, LEGS, MEDIUM, Mod, exact, rounded

_MOVED = ("move", "jump", "turn")


def _slot(weapon: ClassicWeapon) -> str:
    return costs.BODY if weapon.use == "UC" else weapon.name


def band_of(scene: Classic, order: Attack) -> str:
    if named := next((word for word in order.words if word in BANDS), None):
        return named
    if order.metres is not None:
        return BANDS[min(2, rounded(exact(order.metres)))]
    special = specials.row(scene, order)
    return "close" if special and special.close else scene.book.weapon(order.weapon).usual_band


def attack(scene: Classic, order: Attack) -> None:
    """Pay for the blows, and work out their modifiers now: the defence may come in a later command."""
    order = map_attacks.blow(scene, specials.armed(scene, order))
    name, weapon = order.attacker, scene.book.weapon(order.weapon)
    if len(order.targets) != 1:
        raise Impossible("one opponent")
    if not weapon.bands:
        raise Impossible("weapon cannot", name, detail=f"{weapon.name} cannot strike a blow")
    hands.require_ready(scene, name, weapon.name)
    _require_reach(scene, order, weapon)
    for _ in range(order.repeats):
        found = tuple(_found(scene, order, weapon))
        costs.pay(scene, name, "attack", _slot(weapon))
        spend(scene, name, "powerful blow" in order.asked.named)
        blow = replace(order, repeats=1, found=found)
        _rate(scene, blow)  # a modifier that does not fit is refused now, and not when the defence comes
        guard = Guard("undefended") if "knockdown" in order.words else fights.chosen_defence(scene, order)
        if guard:
            scene.each(_exchange, [(blow, guard)])
        else:
            fights.wait_for_defence(scene, blow, question="must choose first")


def _require_reach(scene: Classic, order: Attack, weapon: ClassicWeapon) -> None:
    who, band = scene[order.attacker], band_of(scene, order)
    if band not in weapon.bands or (order.metres or 0) > len(BANDS) - 1:
        scene.breach(
            "out of reach", who.name, order.target, detail=f"{weapon.name} strikes at {' or '.join(weapon.bands)}"
        )
    limbs = LEGS if "leg" in weapon.traits else ARMS if "arm" in weapon.traits else ()
    if limbs and all(scene.severity(replace(who, wound=who.injuries.get(limb, 0))) >= MEDIUM for limb in limbs):
        scene.breach("limbs are hurt", who.name, detail=weapon.name)
    if ({"impact", "beam"} & set(order.words)) and not (weapon.use == "UC" and body.gear(scene, who, "harness")):
        raise Impossible("needs a harness")
    specials.require(scene, order, band)


def _heft(scene: Classic, who: Combatant, weapon: ClassicWeapon) -> Mod:
    lacking = body.score(scene, who, "ST") - rounded(exact(weapon.mass_kg) + 5)
    return Mod("minimum strength", min(0, lacking) if scene.option("minimum-strength") and weapon.mass_kg else 0)


def _found(scene: Classic, order: Attack, weapon: ClassicWeapon) -> list[str | Mod]:
    who, target = scene[order.attacker], scene[order.target]
    slots = {slot for action, slot in who.pulse.uses if action.endswith("attack")} | {_slot(weapon)}
    thrusting = "thrusting" in weapon.traits
    noticed = {
        "specific blow": bool(order.locations),
        "two weapons": len(slots) == 2,
        "three weapons": len(slots) > 2,
        "unknown technique": target.has("exotic") and not who.has("exotic"),
        "helpless": scene.helpless(target) or target.has("restrained"),
        "off hand": hands.off_hand(who, weapon.name),
        "just moved": who.pulse.last in _MOVED,
        "both hands": weapon.hands == 1.5 and len(who.hands) <= 1,
        "set against charge": weapon.polearm and target.pulse.last == "move",
        "charge": weapon.polearm and who.pulse.metres > 0,
        "numbed": weapon.use == "UC" and who.has("numbed"),
        "underwater thrust" if thrusting else "underwater swing": ground.underwater(scene, who.name),
    }
    pm = Mod("PM", weapon.bands.get(band_of(scene, order), (0, 0))[0])
    found: list[str | Mod] = [pm, *order.found, *(name for name, due in noticed.items() if due)]
    return [*found, _heft(scene, who, weapon), *specials.modifiers(scene, order)]


def _rate(scene: Classic, order: Attack) -> Chance:
    who, target = ground.situated(scene, order.attacker), scene[order.target]
    options = specials.abilities(scene, order) or [(scene.book.weapon(order.weapon).melee_ability, None)]
    chances = (
        checks.rate(
            scene, who, ability, order.found, kind="melee", target=target, asked=order.asked, given=order.score, bef=bef
        )
        for ability, bef in options
    )
    return max(chances, key=lambda chance: chance.sc)


def _blow(scene: Classic, order: Attack, swing: Check) -> Blow:
    who, weapon = scene[order.attacker], scene.book.weapon(order.weapon)
    mods = tuple(mod for mod in swing.chance.mods if mod.dc)
    dc = weapon.bands.get(band_of(scene, order), (0, 0))[1] + body.ucdc(scene, who)
    blow = Blow(
        order.target, dc, "M", swing.qr, mods=mods, toward=order.locations, armor=order.armor, cover=order.cover
    )
    harness = body.gear(scene, who, "harness") if weapon.use == "UC" else None
    if harness and "impact" in order.words:
        return replace(blow, dc=harness.impact_dc, type="I", mods=())
    if harness and "beam" in order.words:
        return replace(blow, dc=harness.beam_dc, type="B", mods=())
    return replace(blow, mods=(*mods, Mod("harness", dc=harness.dc))) if harness else blow


def _parrying_weapon(scene: Classic, name: str, guard: Guard) -> ClassicWeapon:
    """The one that is named, or else one in hand that has not parried yet."""
    ready = [weapon for weapon in scene[name].hands if scene.book.weapon(weapon).bands]
    fresh = [weapon for weapon in ready if not costs.spent(scene, name, "held parry", weapon)]
    return scene.book.weapon(guard.weapon or next(iter(fresh or ready), scene.book.unarmed))


def _stands_ready(scene: Classic, order: Attack, guard: Guard) -> bool:
    """A standing order lapses quietly where a declared defence would be a breach."""
    name, weapon = order.target, _parrying_weapon(scene, order.target, guard)
    who, parry = scene[name], guard.kind == "parry"
    problem = ""
    if parry and weapon.use == "UC" and not who.has("defensive"):
        problem = "cannot parry unarmed"
    elif parry and order.behind:
        problem = "cannot parry behind"
    if guard.declared:
        if problem:
            scene.breach(problem, name)
        return True
    held = guard.kind in who.pulse.held or not scene.table.fight
    used = costs.spent(scene, name, f"held {guard.kind}", _slot(weapon) * parry)
    return held and not (problem or used or scene.helpless(who) or costs.obstacle(scene, name, guard.kind))


def _exchange(scene: Classic, exchange: tuple[Attack, Guard]) -> None:
    resolve(scene, *exchange)


def resolve(scene: Classic, order: Attack, guard: Guard) -> None:
    name, weapon = order.target, _parrying_weapon(scene, order.target, guard)
    if guard.kind != "undefended" and not _stands_ready(scene, order, guard):
        guard = Guard("undefended")
    stumbling = scene[name].pulse.last in _MOVED
    if guard.special == "throw":
        specials.require_throwable(scene, order, band_of(scene, order))
    if guard.kind == "parry":
        hands.require_ready(scene, name, weapon.name)
    if guard.kind != "undefended":
        costs.pay(scene, name, guard.kind, _slot(weapon) * (guard.kind == "parry"))
    if guard.kind == "parry" and "knockback" in order.words:
        # A parry against a knockback is a blow of its own, and it comes first.
        counter = Attack(name, (order.attacker,), weapon.name, guard.asked, ("close",))
        resolve(scene, replace(counter, found=tuple(_found(scene, counter, weapon))), guard := Guard("undefended"))
        if scene.helpless(scene[order.attacker]):
            return
    label = specials.label(scene, order)
    swing = checks.roll(scene, _rate(scene, order), label, target=name, needs=specials.needs(scene, order))
    if swing.passed:
        blow: Blow | None = _blow(scene, order, swing)
        if guard.kind != "undefended":
            blow = _defend(scene, order, guard, weapon, _blow(scene, order, swing), stumbling)
        if blow:
            specials.land(scene, order, blow, weapon.name if guard.kind == "parry" else "")
    elif swing.qr == 10 and "knockdown" in order.words:
        pulses.release(scene, name)
    elif swing.qr == 10:
        _fumble(scene, order, swing)
    ground.after_footwork(scene, order.attacker, "melee", order.asked)


def _defend(scene: Classic, order: Attack, guard: Guard, weapon: ClassicWeapon, blow: Blow, moved: bool) -> Blow | None:
    """Returns the blow, if it still lands."""
    who, parry = ground.situated(scene, order.target), guard.kind == "parry"
    found: list[str | Mod] = [*["just moved"] * moved, Mod("throw", -(guard.special == "throw"))]
    if parry:
        pm, dc = weapon.bands.get("close" if band_of(scene, order) == "close" else "normal", (0, 0))
        heavier = blow.dc + sum(mod.dc for mod in blow.mods) - dc - body.ucdc(scene, who)
        outweighed = Mod("heavier weapon", -(max(0, heavier) // 2) * scene.option("parry-by-dc"))
        found += [Mod("PM", pm), _heft(scene, who, weapon), outweighed]
    elif order.behind:
        found.append("out of arc")
    abilities = (weapon.melee_ability,) if parry else ("Unarmed Combat", "AG")
    chances = (
        checks.rate(scene, who, name, found, kind=guard.kind, asked=guard.asked, bef=blow.qr) for name in abilities
    )
    label, needs = (guard.special or guard.kind).capitalize(), 2 if guard.special == "disarm" else 3
    best = max(chances, key=lambda chance: chance.sc)
    result = checks.roll(scene, best, label, "defence", needs=needs, minor=True, defends=True)
    if result.passed:
        scene.note("parried" if parry else "dodged", who.name)
        specials.riposte(scene, order, guard, result.qr)
    elif result.qr == 10 and not parry:
        ground.topple(scene, who.name, 10)
    ground.after_footwork(scene, who.name, guard.kind, guard.asked)
    if parry and result.qr == 10:
        # The attacker picks the location or adds a DC. A line that names a location has picked.
        opening = (*blow.mods, Mod("fumbled parry", dc=1))
        return replace(blow, locations=blow.toward) if blow.toward else replace(blow, mods=opening)
    return None if result.passed else blow


def _fumble(scene: Classic, order: Attack, swing: Check) -> None:
    name, weapon = order.attacker, scene.book.weapon(order.weapon)
    if weapon.use == "UC":
        return
    qr = checks.check(scene, name, weapon.melee_ability, "Grip", die="fumble", plain=True, needs=3).qr
    if qr == 10 and scene.option("self-hit"):
        wounds.strike(scene, replace(_blow(scene, order, swing), target=name, qr=None, toward=(), armor=None, cover=0))
    elif qr > 3:
        sheets.let_go(scene, name, weapon.name)
        sheets.change_weapon(scene, name, weapon.name, broken=qr == 10)
        scene.note({4: "lets go", 7: "loses weapon", 10: "breaks weapon"}[qr], name, order.target, detail=weapon.name)
