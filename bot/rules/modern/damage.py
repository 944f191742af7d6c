"""The modern damage procedure, from a DC and a QR to wounds and a pain roll."""

from fractions import Fraction
from math import floor

from msgspec.structs import replace

from bot.rules import checks
from bot.rules.actions import Blow
from bot.rules.combatant import Combatant, Due
from bot.rules.dice import at_most, pick, random_location
from bot.rules.events import NO_EFFECT, STUN_ONLY, Adjustment, Drops, Hit, Note
from bot.rules.modern import lore
from bot.rules.modern.book import ModernBook
from bot.rules.modifiers import gather
from bot.rules.scene import Scene
from bot.rules.state.modern_gear import ModernArmor, ModernWeapon
from bot.rules.values import DEAD, DYING, TORSO, Location, Mod, unarmed_dc
from bot.rules.wounds import armor_over, buckle, ease, injure, stun

STUN_FLOOR = Fraction(1, 4)
_SKULL = Mod("skull", dc=1)
_PAIN = {4: "shaken", 7: "stunned", 10: "unconscious"}


def range_band(weapon: ModernWeapon, metres: float | None) -> list[str]:
    return ["long range"] if metres is not None and 0 < weapon.short_m < metres else []


def weapon_blow(scene: Scene[ModernBook], who: Combatant, weapon: str, target: str, metres: float | None) -> Blow:
    row = scene.book.weapon(weapon)
    dc = row.dc
    if row.add_ucdc:
        dc += unarmed_dc(checks.score(scene.book, who, "ST"))
    mods = gather(scene.book, "fire", who, found=range_band(row, metres))
    return Blow(target, dc, row.type, pierce=row.pierce, mods=tuple(mod for mod in mods if mod.dc))


def toughness(book: ModernBook, who: Combatant) -> str:
    """WP, or EN where a sheet has it and it is higher."""
    return checks.best(book, who, "WP", "EN") if "EN" in who.scores else "WP"


def damage_result(book: ModernBook, dc: int, qr: int) -> int:
    raw = Fraction(dc * book.yields[qr], 200)
    return floor(raw) if raw >= STUN_FLOOR else NO_EFFECT


def hit(scene: Scene[ModernBook], blow: Blow, qr: int) -> None:
    name = blow.target
    location = _location(scene, blow)
    protection, absorb, bypassed = _armor(scene, blow, location)
    stopped = sum(layer.dc for layer in protection)
    net = blow.dc + sum(mod.dc for mod in blow.mods) - max(0, stopped - blow.pierce)
    report = Hit(
        who=name,
        location=location or "",
        qr=qr,
        dc=blow.dc,
        type=blow.type,
        dc_mods=blow.mods,
        protection=protection,
        bypassed=bypassed,
        pierce=min(blow.pierce, stopped),
        net=net,
    )
    if net > 0 and blow.type == "S":
        report = replace(report, damage=STUN_ONLY)
    elif net > 0:
        report = _wound(scene, blow, location, report, absorb)
    if report.damage >= STUN_ONLY and not scene.dead(scene[name]) and not scene[name].machine:
        report = _pain(scene, blow, location, report)
    scene.events.append(
        replace(report, severity=scene[name].wound, machine=scene[name].machine, armor_given=blow.armor is not None)
    )


def _location(scene: Scene[ModernBook], blow: Blow) -> Location | None:
    if blow.unplaced or scene[blow.target].machine:
        return None
    if blow.locations:
        return pick(scene.dice, "side", blow.locations)
    return random_location(scene.dice)


def _armor(scene: Scene[ModernBook], blow: Blow, at: Location | None) -> tuple[tuple[Mod, ...], int, tuple[Note, ...]]:
    """The layers that protect, the best absorb among them, and why any others do not count."""
    if at:
        covering, bypassed = armor_over(scene, blow, at)
    elif blow.armor is None and not blow.unplaced:  # a machine, which all of its armor covers
        covering, bypassed = list(scene[blow.target].armor), []
    else:
        covering, bypassed = list(blow.armor or ()), []
    layers = [Mod("cover", dc=blow.cover)]
    absorb = 0
    for worn in covering:
        piece = scene.book.piece(worn.name)
        if isinstance(piece, ModernArmor) and (way_past := _way_past(scene, blow, piece)):
            bypassed.append(way_past)
            continue
        protection, absorbs = piece.against(blow.type)
        layers.append(Mod(worn.name, dc=protection))
        absorb = max(absorb, absorbs)
    if at == "head":
        layers.append(_SKULL)
    return tuple(layer for layer in layers if layer.dc), absorb, tuple(bypassed)


def _way_past(scene: Scene[ModernBook], blow: Blow, piece: ModernArmor) -> Note | None:
    if piece.shield and scene[blow.target].has("shield dropped"):
        return Note("lies dropped", armor=piece.name)
    if piece.shield and blow.from_behind:
        return Note("faces away", armor=piece.name)
    if piece.gap and (blow.through_gap or at_most(scene.dice, "gap", piece.gap)):
        return Note("gap", armor=piece.name)
    return None


def _wound(scene: Scene[ModernBook], blow: Blow, location: Location | None, report: Hit, absorb: int) -> Hit:
    share = scene.book.yields[report.qr]
    raw = Fraction(report.net * share, 200)
    scale = max(1, blow.scale or int(scene.stat(scene[blow.target], "scale")))
    damage = floor(raw)
    steps = []
    if raw < STUN_FLOOR * scale:
        return replace(
            report, share=share, raw=raw, rounded=damage, steps=(Adjustment("under the floor", scale, NO_EFFECT),)
        )
    if absorb:
        least = NO_EFFECT if scene.option("absorb-stun") else STUN_ONLY
        damage = max(least, damage - absorb)
        steps.append(Adjustment("absorbed", absorb, damage))
    if damage > 0:
        deadly = blow.pierce > 0 or (blow.type == "I" and scene.option("deadly-headshots"))
        if location == "head" and deadly:
            damage += 1
            steps.append(Adjustment("head", amount=1, result=damage))
        elif location in TORSO and at_most(scene.dice, "extra", limit=1):
            damage += 1
            steps.append(Adjustment("extra", amount=1, result=damage))
    if scale > 1 and damage > 0:
        damage //= scale
        steps.append(Adjustment("scale", scale, damage))
    if damage > 0:
        if location:
            injure(scene, blow.target, location, damage)
        set_wound(scene, blow.target, scene[blow.target].wound + damage)
    return replace(report, share=share, raw=raw, rounded=floor(raw), steps=tuple(steps), damage=damage)


def _pain(scene: Scene[ModernBook], blow: Blow, location: Location | None, report: Hit) -> Hit:
    who = scene[blow.target]
    found = [Mod("abdomen", -min(1, who.abdomen_wounds)), *lore.automatic(scene.book, who, "pain")]
    chance = checks.rate(scene, who, toughness(scene.book, who), found)
    if chance.assumed:
        return replace(report, pain_due=chance)
    pain = checks.throw(scene, chance, "Pain", die="pain", alike=3)
    felt = max(pain.qr, 7) if blow.type == "S" else pain.qr
    effects: list[Note | Drops] = []
    if state := _PAIN.get(felt):
        stun(scene, who.name, state)
        if scene[who.name].has(state):  # and not something worse already
            effects.append(Note("condition", who.name, condition=state))
    if location and not pain.passed:
        effects += buckle(scene, who.name, location)
    if location == "left arm" and not pain.passed and shield_parry(scene, who):
        scene.mark(who.name, "shield dropped")
        effects.append(Note("drops the shield", who.name))
    return replace(report, pain=pain, effects=tuple(effects))


def shield_parry(scene: Scene[ModernBook], who: Combatant) -> int:
    """What the shield on their arm adds to a parry. 0 if they have none there."""
    pieces = (scene.book.piece(worn.name) for worn in who.armor if not who.has("shield dropped"))
    return max((piece.parry for piece in pieces if isinstance(piece, ModernArmor)), default=0)


def set_wound(scene: Scene[ModernBook], name: str, level: int) -> None:
    who = scene[name]
    level = max(0, min(DEAD, level))
    if level == who.wound:
        return
    if level > who.wound:
        scene.change(name, wound=level, worst=max(who.worst, level), treated=False)
    elif level:
        scene.change(name, wound=level)
        ease(scene, name)
    else:
        scene.change(name, wound=0, worst=0, injuries={}, abdomen_wounds=0, treated=False, barred_healers=())
    schedule_healing(scene, name)


def schedule_healing(scene: Scene[ModernBook], name: str) -> None:
    who = scene[name]
    scene.cancel(name, "healing", "dying")
    if who.wound == DEAD:
        scene.change(name, schedule=())
    elif who.wound and not who.machine:
        what = "dying" if who.wound == DYING else "healing"
        scene.plan(name, Due(scene.table.clock + scene.book.healing_times[who.wound], what))
