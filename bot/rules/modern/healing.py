"""Modern convalescence, dying, medical care and rest."""

from bot.rules import checks, fights
from bot.rules.clock import RESTED
from bot.rules.combatant import Due
from bot.rules.events import Impossible, Status
from bot.rules.modern.book import ModernBook
from bot.rules.modern.damage import schedule_healing, set_wound, toughness
from bot.rules.modern.exhaustion import COLLAPSED, tire
from bot.rules.orders import Care
from bot.rules.scene import Scene
from bot.rules.values import DEAD, DYING, HOUR, MINUTE, Asked, Mod

Modern = Scene[ModernBook]

# The rest that takes a track down from each level.
_RESTS = {1: 10 * MINUTE, 2: HOUR, 3: 8 * HOUR, 4: 12 * HOUR, 5: 12 * HOUR}
_NO_WOUND_PENALTY = Asked(cancelled=("wounds",))


def convalesce(scene: Modern, name: str, due: Due) -> None:
    who, dying = scene[name], due.what == "dying"
    level = who.wound
    if who.has("feverish") and not dying:
        scene.unmark(name, "feverish")
        scene.note("too ill to heal", name)
    elif not who.machine:
        worst, label = Mod("worst wound", -who.worst), "Holding on" if dying else "Healing"
        qr = checks.check(
            scene, name, toughness(scene.book, who), label, worst, die="recovery", asked=_NO_WOUND_PENALTY
        ).qr
        level = (DEAD if qr > 4 else level) if dying else level - (qr <= 4) + (qr == 10)
    if level == who.wound:
        schedule_healing(scene, name)
    else:
        set_wound(scene, name, level)
        scene.events.append(Status(name, scene[name]))


def treat(scene: Modern, care: Care) -> None:
    healer, patient = scene[care.healer], scene[care.patient]
    ailments = [due.what for due in patient.schedule if due.what in ("poison", "sedative", "disease")]
    ailments *= "wounds" not in care.words
    if misfit := set(care.words) - {"wounds", "poison"}:
        raise Impossible("not in this edition", detail=min(misfit))
    if not (ailments or (patient.wound and "poison" not in care.words)):
        raise Impossible("nothing to treat", patient.name)
    fights.require_able(scene, healer)
    if healer.name in patient.barred_healers:
        scene.breach("healer is barred", healer.name, patient.name)
    elif patient.treated and not ailments:
        scene.breach("treated already", patient.name)
    chances = (
        checks.rate(scene, healer, skill, kind="treat", asked=care.asked, given=care.score)
        for skill in ("Theory", "Repair")
    )
    chance = max(chances, key=lambda chance: chance.sc)
    qr = checks.roll(scene, chance, f"Care ({chance.ability})").qr
    if qr == 10:
        scene.change(patient.name, barred_healers=(*patient.barred_healers, healer.name) if healer.name else ())
    if qr > 4:
        scene.note("care is botched" if qr == 10 else "care does nothing", patient.name)
    elif ailments:
        scene.cancel(patient.name, ailments[0])
        scene.note("hazard ends", patient.name, detail=ailments[0])
    else:
        set_wound(scene, patient.name, min(patient.wound, DYING - 1))
        worst = scene.change(patient.name, worst=max(0, patient.worst - checks.carry(qr)), treated=True).worst
        scene.events.append(Status(patient.name))
        scene.note("care helps", patient.name, amount=-worst)


def rest(scene: Modern, name: str) -> None:
    for track, level in scene[name].exhaustion.items():
        scene.plan(name, Due(scene.table.clock + _RESTS[min(COLLAPSED, max(1, int(level)))], RESTED, track))


def rested(scene: Modern, name: str, due: Due) -> None:
    collapsed = scene[name].exhaustion.get(due.detail) == COLLAPSED
    tire(scene, name, due.detail, -1)
    if collapsed and COLLAPSED not in scene[name].exhaustion.values():
        scene.unmark(name, "unconscious")
    if level := int(scene[name].exhaustion.get(due.detail, 0)):
        scene.plan(name, Due(scene.table.clock + _RESTS[level], RESTED, due.detail))
