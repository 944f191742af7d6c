"""Modern hazards, and what each kind of entry in the schedule does."""

from msgspec.structs import replace

from bot.rules import checks, wounds
from bot.rules.actions import Blow, Peril
from bot.rules.combatant import NOBODY, Combatant, Due
from bot.rules.dice import random_qr
from bot.rules.downtime.game_time import RESTED
from bot.rules.events import Impossible, Status
from bot.rules.modern import healing, lore
from bot.rules.modern.book import ModernBook
from bot.rules.modern.damage import damage_result, set_wound, toughness
from bot.rules.modern.exhaustion import fatigue, mana_in_full, tire
from bot.rules.modern.healing import Modern
from bot.rules.modern.melee import BLOCKED, BLOCKING
from bot.rules.modifiers import gather, total
from bot.rules.obstacles import NeedsDC
from bot.rules.schedule import ACTS, EXPIRES
from bot.rules.values import DAY, DEAD, HOUR, INCAPACITATED, Mod

_USUAL_INTERVALS = {"disease": DAY, "exposure": HOUR}


def hazard(scene: Modern, peril: Peril) -> None:
    name = peril.victim
    kind = "sedative" if "sedative" in peril.words else peril.hazard
    if "stop" in peril.words:
        _stop(scene, name, kind)
        return
    terms = scene.book.hazards[peril.hazard].terms.split()
    if peril.dc is None and ("blow" in terms or "dc" in terms):
        raise Impossible(NeedsDC(name, kind))
    due = _as_due(scene, peril, kind)
    if peril.lasts and not due.every:
        raise Impossible("needs an interval", name)
    _begin(scene, peril, due)
    if scene[name].due(kind):
        scene.note("hazard repeats" if peril.lasts else "hazard goes on", name, seconds=due.every, hazard=peril.hazard)


def _stop(scene: Modern, name: str, kind: str) -> None:
    scene.cancel(name, kind)
    if kind == "poison":
        scene.cancel(name, "sedative")
    scene.note("hazard ends", name, hazard=kind)


def _as_due(scene: Modern, peril: Peril, kind: str) -> Due:
    """The hazard as an entry in the schedule, which falls due now."""
    bonus = total(gather(scene.book, "any", NOBODY, asked=peril.asked))
    now = scene.table.clock
    return Due(
        at=now,
        what=kind,
        detail=peril.track,
        every=peril.every or _USUAL_INTERVALS.get(kind, 0),
        amount=peril.dc or 0,
        until=now + peril.lasts if peril.lasts else 0,
        bonus=max(-999, min(999, bonus)),
    )


def _begin(scene: Modern, peril: Peril, due: Due) -> None:
    """Do what the hazard does at once, and schedule the rest."""
    name = peril.victim
    if due.what == "spell":
        _spell(scene, name, due.bonus - int(peril.amount or 0))
    elif peril.blow and not due.every:
        wounds.strike(scene, replace(peril.blow, unplaced=not peril.blow.locations))
    elif peril.blow and (peril.blow.locations or peril.blow.armor or peril.blow.qr):
        raise Impossible("repeats are plain")
    elif due.what in _USUAL_INTERVALS:
        _repeat(scene, name, due)
    else:
        fall_due(scene, name, due)


def fall_due(scene: Modern, name: str, due: Due, outdoors: bool = False) -> None:
    if due.what in ("healing", "dying"):
        healing.convalesce(scene, name, due)
        return
    if due.what == RESTED:
        healing.rested(scene, name, due)
        return
    if due.what in ("poison", "sedative"):
        _poison(scene, name, due)
    elif due.what == "disease":
        _disease(scene, name, due)
    elif due.what in ("exertion", "exposure"):
        _exert(scene, name, due)
    else:
        wounds.strike(scene, Blow(name, dc=due.amount, type="M", unplaced=True))
    _repeat(scene, name, due)


def _repeat(scene: Modern, name: str, due: Due) -> None:
    at = scene.table.clock + due.every
    if due.every and not scene.dead(scene[name]) and (not due.until or at <= due.until):
        scene.plan(name, replace(due, at=at))


def understands(book: ModernBook, due: Due) -> bool:
    if due.what in (RESTED, "sedative") or due.what in book.hazards:
        return due.detail in book.tracks and due.amount >= 0
    return due.what in ("healing", "dying", EXPIRES, ACTS)


def lethal(scene: Modern, who: Combatant, due: Due) -> bool:
    return who.wound + _most_wounds(due) >= DEAD


def _most_wounds(due: Due) -> int:
    if due.what in ("dying", "disease", "exposure"):
        return 1
    if due.what in ("poison", "fire", "drowning"):
        return due.amount // 2
    return 0


def _wound(scene: Modern, name: str, levels: int) -> None:
    set_wound(scene, name, scene[name].wound + levels)
    scene.events.append(Status(name, scene[name]))


def _mods(scene: Modern, name: str, due: Due, roll: str) -> list[Mod]:
    return [Mod("difficulty", due.bonus), *lore.automatic(scene.book, scene[name], roll)]


def _poison(scene: Modern, name: str, due: Due) -> None:
    strength = random_qr(scene.dice)
    mods = _mods(scene, name, due, roll="poison")
    resisted = checks.check(scene, name, "ST", f"Resisting the {due.what}", *mods, die="resist")
    qr = BLOCKING[strength][resisted.qr]
    sedative = due.what == "sedative"
    if qr == BLOCKED:
        scene.note(
            "sedative resisted" if sedative else "poison resisted", name, strength=strength, resisted=resisted.qr
        )
        return
    levels = max(0, damage_result(scene.book, due.amount, qr))
    levels //= int(scene.stat(scene[name], "scale"))
    scene.note(
        "sedative works" if sedative else "poison works",
        name,
        levels=levels,
        strength=strength,
        resisted=resisted.qr,
        dc=due.amount,
        share=scene.book.yields[qr],
        qr=qr,
    )
    if levels and sedative:
        tire(scene, name, "fatigue", levels)
    elif levels:
        _wound(scene, name, levels)


def _disease(scene: Modern, name: str, due: Due) -> None:
    qr = checks.check(
        scene, name, "ST", "Resisting the disease", *_mods(scene, name, due, roll="disease"), die="resist"
    ).qr
    if qr == 7:
        scene.mark(name, "feverish")
        scene.note("is", name, condition="feverish")
    elif qr == 10:
        _wound(scene, name, levels=1)


def _exert(scene: Modern, name: str, due: Due) -> None:
    who = scene[name]
    qr = checks.check(
        scene, name, toughness(scene.book, who), due.what.capitalize(), *_mods(scene, name, due, roll=due.what)
    ).qr
    if qr >= 4:
        tire(scene, name, due.detail, amount=1)
    if qr == 10:
        scene.note("effort fails", name)
    if qr > 4 and fatigue(scene, who, due.detail) >= INCAPACITATED:
        _wound(scene, name, levels=1)


def _spell(scene: Modern, name: str, modifier: int) -> None:
    cost = Mod("mana cost", max(-999, modifier))
    if not checks.check(scene, name, "WP", "After the spell", cost, mana_in_full(scene[name])).passed:
        tire(scene, name, "mana", amount=1)
