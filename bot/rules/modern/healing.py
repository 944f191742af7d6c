"""Modern convalescence, dying, medical care and rest."""

from bot.rules import checks, fights
from bot.rules.actions import Care
from bot.rules.combatant import Combatant, Due
from bot.rules.downtime.game_time import RESTED
from bot.rules.events import Impossible, Status
from bot.rules.modern import lore
from bot.rules.modern.book import ModernBook
from bot.rules.modern.damage import schedule_healing, set_wound, toughness
from bot.rules.modern.exhaustion import COLLAPSED, tire
from bot.rules.scene import Scene
from bot.rules.values import DEAD, DYING, HOUR, MINUTE, Asked, Mod

Modern = Scene[ModernBook]

# The rest that takes a track down from each level.
_RESTS = {1: 10 * MINUTE, 2: HOUR, 3: 8 * HOUR, 4: 12 * HOUR, 5: 12 * HOUR}
_NO_WOUND_PENALTY = Asked(cancelled=("wounds",))


def convalesce(scene: Modern, name: str, due: Due) -> None:
    who = scene[name]
    dying = due.what == "dying"
    level = who.wound
    if who.has("feverish") and not dying:
        scene.unmark(name, "feverish")
        scene.note("too ill to heal", name)
    elif not who.machine:
        level = _roll_recovery(scene, who, dying)
    if level == who.wound:
        schedule_healing(scene, name)
    else:
        set_wound(scene, name, level)
        scene.events.append(Status(name, scene[name]))


def _roll_recovery(scene: Modern, who: Combatant, dying: bool) -> int:
    """Returns the wound level that it leaves."""
    ability = toughness(scene.book, who)
    label = "Holding on" if dying else "Healing"
    worst = Mod("worst wound", -who.worst)
    quirks = [] if dying else lore.automatic(scene.book, who, "healing")
    result = checks.check(scene, who.name, ability, label, worst, *quirks, die="recovery", asked=_NO_WOUND_PENALTY)
    if dying:
        return who.wound if result.passed else DEAD
    if result.passed:
        return who.wound - 1
    if result.qr == 10:
        return who.wound + 1
    return who.wound


def treat(scene: Modern, care: Care) -> None:
    healer = scene[care.healer]
    patient = scene[care.patient]
    if misfit := set(care.words) - {"wounds", "poison"}:
        raise Impossible("not in this edition", word=min(misfit))
    ailments = []
    if "wounds" not in care.words:
        ailments = [
            due.what for due in patient.without_secrets().schedule if due.what in ("poison", "sedative", "disease")
        ]
    treats_wounds = patient.wound > 0 and "poison" not in care.words
    if not ailments and not treats_wounds:
        raise Impossible("nothing to treat", patient.name)
    fights.require_able(scene, healer)
    if healer.name in patient.barred_healers:
        scene.breach("healer is barred", healer.name, patient.name)
    elif patient.treated and not ailments:
        scene.breach("treated already", patient.name)
    chances = (
        checks.rate(
            scene, healer, skill, lore.in_care(scene.book, healer), kind="treat", asked=care.asked, given=care.score
        )
        for skill in ("Theory", "Repair")
    )
    chance = max(chances, key=lambda chance: chance.sc)
    qr = checks.roll(scene, chance, f"Care ({chance.ability})").qr
    if qr == 10 and healer.name:
        scene.change(patient.name, barred_healers=(*patient.barred_healers, healer.name))
    if qr > 4:
        scene.note("care is botched" if qr == 10 else "care does nothing", patient.name)
    elif ailments:
        scene.cancel(patient.name, ailments[0])
        scene.note("hazard ends", patient.name, hazard=ailments[0])
    else:
        set_wound(scene, patient.name, min(patient.wound, DYING - 1))
        worst = max(0, patient.worst - checks.carry(qr))
        scene.change(patient.name, worst=worst, treated=True)
        scene.events.append(Status(patient.name))
        scene.note("care helps", patient.name, penalty=-worst)


def rest(scene: Modern, name: str) -> None:
    for track, level in scene[name].exhaustion.items():
        _plan_rest(scene, name, track, level=min(COLLAPSED, max(1, int(level))))


def _plan_rest(scene: Modern, name: str, track: str, level: int) -> None:
    scene.plan(name, Due(at=scene.table.clock + _RESTS[level], what=RESTED, detail=track))


def rested(scene: Modern, name: str, due: Due) -> None:
    collapsed = scene[name].exhaustion.get(due.detail) == COLLAPSED
    tire(scene, name, due.detail, amount=-1)
    if collapsed and COLLAPSED not in scene[name].exhaustion.values():
        scene.unmark(name, "unconscious")
    if level := int(scene[name].exhaustion.get(due.detail, 0)):
        _plan_rest(scene, name, due.detail, level)
