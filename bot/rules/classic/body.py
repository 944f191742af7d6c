"""What armor, gear, load, wounds and fatigue do to a 1986 combatant's Speed and strength."""

from fractions import Fraction
from math import ceil

from bot.rules import checks
from bot.rules.classic.book import ClassicBook
from bot.rules.classic.rows import Gear
from bot.rules.combatant import Combatant, Worn
from bot.rules.modifiers import gather, total
from bot.rules.scene import Scene
from bot.rules.state.classic_gear import ClassicArmor
from bot.rules.values import HEAVY, INCAPACITATED, LEGS, LIMBS, MEDIUM, Mod, exact, unarmed_dc

Classic = Scene[ClassicBook]

UNLADEN, LADEN, BURDENED, OVERLOADED = range(4)


def gear(scene: Classic, who: Combatant, kind: str) -> Gear | None:
    for name in who.gear:
        row = scene.book.gear[name]
        if row.kind == kind:
            return row
    return None


def powered_exoskeleton(scene: Classic, who: Combatant) -> Gear | None:
    exoskeleton = gear(scene, who, "exoskeleton")
    if exoskeleton and exoskeleton.power_turns and who.pulse.power_used > exoskeleton.power_turns:
        return None
    return exoskeleton


def harness(scene: Classic, who: Combatant) -> Gear | None:
    """It is a part of an exoskeleton, and does nothing without one."""
    return gear(scene, who, "harness") if gear(scene, who, "exoskeleton") else None


def parries(scene: Classic, who: Combatant) -> int:
    """In one pulse: one for each weapon in hand, and two for the body with the Defensive field."""
    weapons = len([weapon for weapon in who.hands if scene.book.weapon(weapon).bands])
    return weapons + 2 if who.has("defensive") else max(1, weapons)


def pieces(scene: Classic, who: Combatant) -> list[tuple[Worn, ClassicArmor]]:
    return [(worn, scene.book.armor[worn.name]) for worn in who.armor if worn.name in scene.book.armor]


def score(scene: Classic, who: Combatant, ability: str) -> int:
    points = checks.score(scene.book, who, ability)
    if ability == "ST" and (exoskeleton := powered_exoskeleton(scene, who)):
        points += exoskeleton.st
    return points


def wound_penalty(scene: Classic, who: Combatant) -> int:
    return -min(scene.severity(who), INCAPACITATED)


def abdomen_penalty(who: Combatant) -> Mod:
    """To Pain Resistance."""
    return Mod("abdomen", -who.abdomen_wounds)


def ucdc(scene: Classic, who: Combatant) -> int:
    """With wounds, fatigue and an exoskeleton. That adds its own DC, and its ST does not count again."""
    dc = unarmed_dc(checks.score(scene.book, who, "ST"))
    severity = scene.severity(who)
    if severity >= HEAVY:
        dc -= 2
    elif severity == MEDIUM:
        dc -= 1
    if exoskeleton := powered_exoskeleton(scene, who):
        dc += exoskeleton.dc
    return dc + total(gather(scene.book, "ucdc", who))


def armor_mass(worn: Worn, row: ClassicArmor) -> Fraction:
    return exact(row.mass_kg) * sum(2 if location in LEGS else 1 for location in worn.locations)


def mass_carried(scene: Classic, who: Combatant) -> Fraction:
    mass = exact(scene.stat(who, "load"))
    mass += sum(exact(scene.book.weapon(carried.name).mass_kg) * carried.count for carried in who.weapons)
    if gear(scene, who, "exoskeleton") is None:
        mass += sum(armor_mass(worn, row) for worn, row in pieces(scene, who))
        mass += sum(exact(scene.book.gear[name].mass_kg) for name in who.gear)
    return mass


def unladen_limit(strength: int) -> int:
    """2, 3, 4, 6, 8, 12... for each two points of ST."""
    doublings, half_step = divmod(max(0, strength - 1) // 2, 2)
    return (2 + half_step) << doublings


def encumbrance(scene: Classic, who: Combatant) -> int:
    if who.machine:
        return UNLADEN
    weight = mass_carried(scene, who) * exact(scene.table.gravity)
    limit = unladen_limit(score(scene, who, "ST"))
    if weight <= limit:
        return UNLADEN
    if weight <= 2 * limit:
        return LADEN
    if weight <= 4 * limit:
        return BURDENED
    return OVERLOADED


def armor_penalty(scene: Classic, who: Combatant) -> Fraction:
    drag = Fraction(0)
    drag += sum(exact(row.speed_per_limb) * len(set(worn.locations) & set(LIMBS)) for worn, row in pieces(scene, who))
    drag += sum(exact(scene.book.gear[name].speed) for name in who.gear)
    eva = checks.level(scene.book, who, "EVA")
    exoskeleton = gear(scene, who, "exoskeleton")
    skill = Fraction(eva - exoskeleton.min_eva_level, 4) if exoskeleton else Fraction(eva, 8)
    return min(Fraction(0), drag + skill)


def speed_modifier(scene: Classic, who: Combatant) -> Fraction:
    return armor_penalty(scene, who) - min(encumbrance(scene, who), BURDENED)


def net_speed(scene: Classic, who: Combatant) -> Fraction:
    natural = ceil(Fraction(score(scene, who, "AG") + score(scene, who, "PC"), 5)) - 5 + int(scene.stat(who, "G"))
    base = exact(who.stats["speed"]) if "speed" in who.stats else natural
    return base + speed_modifier(scene, who) + wound_penalty(scene, who) + total(gather(scene.book, "speed", who))


def vision(scene: Classic, who: Combatant) -> int:
    helmets = sum(row.vision for worn, row in pieces(scene, who) if "head" in worn.locations)
    return helmets + sum(scene.book.gear[name].vision for name in who.gear)
