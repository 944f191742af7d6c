"""1986 recovery, shock, dying and medical treatment."""

from fractions import Fraction

from bot.rules import checks, fights, schedule
from bot.rules.actions import Care
from bot.rules.classic import damage, poisons
from bot.rules.classic.body import Classic
from bot.rules.classic.quality import FAILURE, WORST_PASS
from bot.rules.combatant import Due
from bot.rules.events import Check, Impossible, Status
from bot.rules.values import DEAD, FUMBLE, HOUR, LIGHT, MINUTE, Mod, exact, rounded

RECOVERY_EF = 3
_TIME_TAKEN = {1: Fraction(1, 2), 2: Fraction(3, 4), 3: Fraction(1)}  # any worse QR takes double
_UNITS = {"Search": 5 * MINUTE, "Diagnose": 15 * MINUTE, "Repair": HOUR}
_BASE_UNITS = 40
_OBVIOUS = Mod("obvious", -2)


def recover(scene: Classic, name: str, outdoors: bool) -> None:
    qr = FAILURE
    if not outdoors or checks.check(scene, name, "Survival", "Survival").passed:
        qr = checks.check(scene, name, "EN", "Healing", die="recovery", bef=RECOVERY_EF, plain=True).qr
    if qr == FAILURE:
        damage.schedule_healing(scene, name)
    else:
        damage.shift_status(scene, name, steps=1 if qr == FUMBLE else -1)


def shock(scene: Classic, name: str) -> None:
    qr = checks.check(scene, name, "Pain Resistance", "Shock", die="recovery", plain=True).qr
    scene.plan(name, Due(scene.table.clock + qr * HOUR, "shock deepens" if qr == FUMBLE else "shock ends"))


def hold_on(scene: Classic, name: str) -> None:
    qr = checks.check(scene, name, "Pain Resistance", "Holding on", die="recovery", plain=True).qr
    if qr == 1:
        damage.shift_status(scene, name, steps=-1)
    elif qr <= WORST_PASS:
        damage.schedule_healing(scene, name)
    else:
        damage.shift_status(scene, name, DEAD)


def mend(scene: Classic, name: str, due: Due) -> None:
    """`every` is the whole time, `detail` the levels to heal, and `until` the number of this one."""
    levels = int(due.detail)
    step = due.until
    if step < levels and scene[name].wound > 1:
        _plan_mending(scene, name, start=due.at, seconds=due.every, levels=levels, step=step + 1)
    damage.set_wound(scene, name, scene[name].wound - 1)
    scene.events.append(Status(name, scene[name]))


def _plan_mending(scene: Classic, name: str, *, start: int, seconds: int, levels: int, step: int) -> None:
    share = Fraction(step, levels * (levels + 1) // 2)
    scene.plan(name, Due(start + rounded(seconds * share), "mending", detail=str(levels), every=seconds, until=step))


def treat(scene: Classic, care: Care) -> None:
    patient = scene[care.patient]
    for_wounds = "wounds" in care.words
    for_poison = "poison" in care.words
    poison = None if for_wounds else patient.without_secrets().due("poison")  # nobody treats what they do not know of
    needs_reviving = patient.has("cardiac arrest", "needs reviving") and not (for_wounds or for_poison)
    wounded = patient.wound > 0 and not for_poison
    if not (poison or needs_reviving or wounded):
        raise Impossible("nothing to treat", patient.name)
    emergency = _is_emergency(scene, care, urgent=needs_reviving or poison is not None)
    _require_medic(scene, care, emergency)
    if needs_reviving:
        _revive(scene, care)
    elif poison:
        _cure(scene, care, poison, emergency)
    else:
        _operate(scene, care, emergency)


def _is_emergency(scene: Classic, care: Care, urgent: bool) -> bool:
    """What the line asks for, or else what suits the case and the healer's fields."""
    if "emergency" in care.words or "obvious" in care.words:
        return True
    healer = scene[care.healer]
    if "standard" in care.words or not healer.has("emergency medical"):
        return False
    return urgent or not healer.has("standard medical")


def _require_medic(scene: Classic, care: Care, emergency: bool) -> None:
    healer = scene[care.healer]
    fights.require_able(scene, healer)
    field = "emergency medical" if emergency else "standard medical"
    kits = [row.name for row in scene.book.modifiers if row.group == "kit"]
    has_kit = healer.has(*kits) or any(kit in care.asked.named for kit in kits)
    if healer.name and not (healer.has(field) and has_kit):
        scene.breach("not a medic", healer.name, field=field)
    if "drugs" in care.asked.named and not emergency:
        raise Impossible("drugs are for emergencies")


def _roll(scene: Classic, care: Care, skill: str, *mods: Mod, minor: bool = False, needs: int = WORST_PASS) -> Check:
    healer = scene[care.healer]
    if skill == "Search":  # which kits and drugs do not help
        chance = checks.rate(scene, healer, skill, mods, given=care.score)
    else:
        chance = checks.rate(scene, healer, skill, mods, kind="treat", asked=care.asked, given=care.score)
    return checks.roll(scene, chance, skill, minor=minor, needs=needs)


def _revive(scene: Classic, care: Care) -> None:
    """Restart the heart, or else the breathing."""
    if not _roll(scene, care, "Repair", _OBVIOUS).passed:
        scene.note("care does nothing", care.patient)
    elif scene[care.patient].has("cardiac arrest"):
        scene.unmark(care.patient, "cardiac arrest")
        scene.cancel(care.patient, "arrest", "death")
        scene.note("heart restarts", care.patient)
    else:
        schedule.lift(scene, care.patient, "unconscious")
        scene.note("comes round", care.patient)


def _cure(scene: Classic, care: Care, due: Due, emergency: bool) -> None:
    row = scene.book.poisons[due.detail]
    ef = row.emergency if emergency else row.standard
    if ef is None:
        scene.breach("no cure", care.patient, treatment="emergency" if emergency else "standard")
    if _roll(scene, care, "Diagnose", Mod(f"poison {row.name}", ef or -2)).passed:
        poisons.cure(scene, care.patient, due)
    else:
        scene.note("care does nothing", care.patient)


def _operate(scene: Classic, care: Care, emergency: bool) -> None:
    patient = scene[care.patient]
    if patient.due("mending"):
        scene.breach("treated already", patient.name)
    status = max(LIGHT, scene.severity(patient))
    row = scene.book.treatment[scene.book.severities[status]]
    wound = Mod(f"{row.name.lower()} wound", row.ef)
    lacks = {name for name in care.asked.named if name.startswith("lacking")}
    scale = _BASE_UNITS * exact(row.time_x) * 2 ** len(lacks)

    def seconds(result: Check) -> int:
        return rounded(scale * _TIME_TAKEN.get(result.qr, 2) * _UNITS[result.chance.ability])

    if "obvious" in care.words:
        groundwork = _OBVIOUS
        delay = 0
    elif emergency:
        search = _roll(scene, care, "Search", minor=True, needs=3)
        if not search.passed:
            scene.note("care does nothing", patient.name)
            return
        groundwork = Mod(f"Search QR{search.qr}", -search.qr - 1)
        delay = seconds(search)
    else:
        diagnosis = _roll(scene, care, "Diagnose", wound, minor=True)
        groundwork = Mod(f"Diagnose QR{diagnosis.qr}", -diagnosis.qr)
        delay = seconds(diagnosis)

    repair = _roll(scene, care, "Repair", wound, groundwork)
    if repair.passed:
        start = scene.table.clock + delay
        scene.cancel(patient.name, "mending")
        _plan_mending(scene, patient.name, start=start, seconds=seconds(repair), levels=patient.wound, step=1)
        damage.schedule_healing(scene, patient.name)
        scene.note("will mend", patient.name, seconds=delay + seconds(repair))
    elif repair.qr == FUMBLE:
        scene.note("care harms", patient.name)
        damage.worsen(scene, patient.name)
    else:
        scene.note("care does nothing", patient.name)
