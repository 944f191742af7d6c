"""1986 recovery, shock, dying and medical treatment."""

from fractions import Fraction

from bot.rules import checks, fights
from bot.rules.classic import damage, poisons
from bot.rules.classic.body import Classic
from bot.rules.combatant import Due
from bot.rules.events import Check, Impossible, Status
from bot.rules.modifiers import NOTHING
from bot.rules.orders import Care
from bot.rules.values import DEAD, HOUR, LIGHT, MINUTE, Mod, exact, rounded

RECOVERY_EF = 3
_TIME_TAKEN = {1: Fraction(1, 2), 2: Fraction(3, 4), 3: Fraction(1)}  # any worse QR takes double
_UNITS = {"Search": 5 * MINUTE, "Diagnose": 15 * MINUTE, "Repair": HOUR}
_BASE_UNITS = 40


def recover(scene: Classic, name: str, outdoors: bool) -> None:
    qr = 7
    if not outdoors or checks.check(scene, name, "Survival", "Survival").passed:
        qr = checks.check(scene, name, "EN", "Healing", die="recovery", bef=RECOVERY_EF, plain=True).qr
    if qr == 7:
        damage.schedule_healing(scene, name)
    else:
        damage.shift_status(scene, name, 1 if qr == 10 else -1)


def shock(scene: Classic, name: str) -> None:
    qr = checks.check(scene, name, "Pain Resistance", "Shock", die="recovery", plain=True).qr
    scene.plan(name, Due(scene.table.clock + qr * HOUR, "shock deepens" if qr == 10 else "shock ends"))


def hold_on(scene: Classic, name: str) -> None:
    qr = checks.check(scene, name, "Pain Resistance", "Holding on", die="recovery", plain=True).qr
    if 1 < qr <= 4:
        damage.schedule_healing(scene, name)
    else:
        damage.shift_status(scene, name, -1 if qr == 1 else DEAD)


def mend(scene: Classic, name: str, due: Due) -> None:
    """`every` is the whole time, `detail` the levels to heal, and `until` the number of this one."""
    levels, step = int(due.detail), due.until
    if step < levels and scene[name].wound > 1:
        _plan_mending(scene, name, due.at, due.every, levels, step + 1)
    damage.set_wound(scene, name, scene[name].wound - 1)
    scene.events.append(Status(name, scene[name]))


def _plan_mending(scene: Classic, name: str, start: int, seconds: int, levels: int, step: int) -> None:
    share = Fraction(step, levels * (levels + 1) // 2)
    scene.plan(name, Due(start + rounded(seconds * share), "mending", str(levels), seconds, until=step))


def treat(scene: Classic, care: Care) -> None:
    healer, patient = scene[care.healer], scene[care.patient]
    poison = patient.due("poison") if "wounds" not in care.words else None
    arrested = patient.has("cardiac arrest") and not {"wounds", "poison"} & set(care.words)
    if not (poison or arrested or (patient.wound and "poison" not in care.words)):
        raise Impossible("nothing to treat", patient.name)
    urgent = bool(poison or arrested or "obvious" in care.words) or not healer.has("standard medical")
    emergency = "emergency" in care.words or (
        "standard" not in care.words and urgent and healer.has("emergency medical")
    )
    emergency |= "obvious" in care.words
    field = "emergency medical" if emergency else "standard medical"
    kits = [row.name for row in scene.book.modifiers if row.group == "kit"]
    fights.require_able(scene, healer)
    if healer.name and not (healer.has(field) and (healer.has(*kits) or set(kits) & set(care.asked.named))):
        scene.breach("not a medic", healer.name, detail=field)
    if "drugs" in care.asked.named and not emergency:
        raise Impossible("drugs are for emergencies")
    if arrested:
        _revive(scene, care)
    elif poison:
        _cure(scene, care, poison, emergency)
    else:
        _operate(scene, care, emergency)


def _roll(scene: Classic, care: Care, skill: str, *mods: Mod, minor: bool = False, needs: int = 4) -> Check:
    kind, healer = "any" if skill == "Search" else "treat", scene[care.healer]
    asked = care.asked if kind == "treat" else NOTHING
    chance = checks.rate(scene, healer, skill, mods, kind=kind, asked=asked, given=care.score)
    return checks.roll(scene, chance, skill, minor=minor, needs=needs)


def _revive(scene: Classic, care: Care) -> None:
    if _roll(scene, care, "Repair", Mod("obvious", -2)).passed:
        scene.unmark(care.patient, "cardiac arrest")
        scene.cancel(care.patient, "arrest")
        scene.note("heart restarts", care.patient)
    else:
        scene.note("care does nothing", care.patient)


def _cure(scene: Classic, care: Care, due: Due, emergency: bool) -> None:
    row = scene.book.poisons[due.detail]
    ef = row.emergency if emergency else row.standard
    if ef is None:
        scene.breach("no cure", care.patient, detail="emergency" if emergency else "standard")
    if _roll(scene, care, "Diagnose", Mod(f"poison {row.name}", ef or -2)).passed:
        poisons.cure(scene, care.patient, due)
    else:
        scene.note("care does nothing", care.patient)


def _operate(scene: Classic, care: Care, emergency: bool) -> None:
    patient = scene[care.patient]
    if patient.due("mending"):
        scene.breach("treated already", patient.name)
    row = scene.book.treatment[scene.book.severities[max(LIGHT, scene.severity(patient))]]
    wound = Mod(f"{row.name.lower()} wound", row.ef)
    scale = _BASE_UNITS * exact(row.time_x) * 2 ** sum(name.startswith("lacking") for name in set(care.asked.named))

    def seconds(result: Check) -> int:
        return rounded(scale * _TIME_TAKEN.get(result.qr, 2) * _UNITS[result.chance.ability])

    if "obvious" in care.words:
        groundwork, delay = Mod("obvious", -2), 0
    else:
        look = (
            _roll(scene, care, "Search", minor=True, needs=3)
            if emergency
            else _roll(scene, care, "Diagnose", wound, minor=True)
        )
        groundwork, delay = Mod(f"{look.label} QR{look.qr}", -look.qr - emergency), seconds(look)
        if emergency and not look.passed:
            scene.note("care does nothing", patient.name)
            return
    repair = _roll(scene, care, "Repair", wound, groundwork)
    if repair.passed:
        scene.cancel(patient.name, "mending")
        _plan_mending(scene, patient.name, scene.table.clock + delay, seconds(repair), patient.wound, 1)
        damage.schedule_healing(scene, patient.name)
        scene.note("will mend", patient.name, amount=delay + seconds(repair))
    else:
        scene.note("care harms" if repair.qr == 10 else "care does nothing", patient.name)
    if repair.qr == 10:
        damage.worsen(scene, patient.name)
