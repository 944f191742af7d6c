"""The 1986 hazards, and what each kind of entry in the schedule does."""

from math import floor, isqrt

from msgspec.structs import replace

from bot.rules import checks, wounds
from bot.rules.classic import breath, damage, healing, poisons, stamina
from bot.rules.classic.body import Classic
from bot.rules.classic.book import ClassicBook
from bot.rules.classic.rows import Source
from bot.rules.classic.tracks import fatal_wound, track_value
from bot.rules.clock import RESTED
from bot.rules.combatant import Combatant, Due
from bot.rules.dice import at_most
from bot.rules.events import Hit, Impossible
from bot.rules.orders import Blow, Peril
from bot.rules.values import DEAD, DYING, HOUR, MINUTE, Mod, exact, rounded

_BREAKING_A_FALL = {"Acrobatics": 7, "Jumping": 5, "Swimming": 8}  # each lowers the DC by this, less the QR


def hazard(scene: Classic, peril: Peril) -> None:
    name, kind = peril.victim, peril.hazard
    source = scene.book.sources.get(peril.source)
    fits = source.hazard if source else "poison"
    if peril.source and fits != kind:
        raise Impossible("wrong source", detail=f"“{peril.source}” goes with {fits}, and not with {kind}")
    if "stop" in peril.words:
        _stop(scene, name, kind)
    elif kind == "fall":
        _fall(scene, peril, source)
    elif kind == "burn":
        _burn(scene, peril, source)
    elif kind == "poison" and (peril.source or peril.amount is not None):
        poison = peril.source or poisons.PARALYTIC
        poisons.dose(scene, name, poison, int(peril.amount or 0) * (poison == poisons.PARALYTIC))
    elif kind == "asphyxiation":
        breath.stop(scene, name, prepared="unexpected" not in peril.words)
    elif kind == "exertion":
        stamina.check(scene, name, peril.asked)
    elif kind == "hibersleep":
        _hibersleep(scene, name)
    elif source is None:
        choices = [row.name for row in scene.book.sources.values() if row.hazard == kind] or ["A to G", "P3"]
        raise Impossible("needs a source", detail=", ".join(choices))
    elif kind == "exercise":
        stamina.exercise(scene, name, source.amount, peril.lasts or HOUR)
    else:
        scene.plan(name, Due(scene.table.clock + source.amount * HOUR, "climate", every=source.amount * HOUR))
        scene.note("hazard goes on", name, amount=source.amount * HOUR, detail="climate")


def _stop(scene: Classic, name: str, kind: str) -> None:
    for due in scene[name].schedule:
        if due.what == kind == "poison":
            poisons.cure(scene, name, due, treated=False)
            return
    if kind == "asphyxiation":
        breath.restore(scene, name)
    scene.cancel(name, kind)
    scene.note("hazard ends", name, detail=kind)


def _fall(scene: Classic, peril: Peril, surface: Source | None) -> None:
    who, gravity = scene[peril.victim], exact(scene.table.gravity)
    if peril.amount is None and peril.dc is None:
        raise Impossible("needs a height")
    height = exact(peril.amount or 0)
    track = exact(track_value(scene.book, who.track))
    size = track - min(int(scene.stat(who, "bought DT")), max(0, floor(track) - 1))  # a hero falls as they were born
    dc = max(-1, min(999, rounded(size * (height - 1) * gravity))) if peril.dc is None else peril.dc
    mods = [Mod(surface.name, dc=-surface.amount)] if surface else []
    if peril.ability:
        if peril.ability not in _BREAKING_A_FALL or (peril.ability == "Swimming" and not (surface and surface.trait)):
            raise Impossible("cannot break a fall")
        late = min(0, isqrt(floor(height / gravity)) - 4) if "unexpected" in peril.words and gravity else 0
        qr = checks.check(scene, who.name, peril.ability, peril.ability, Mod("unexpected", late), asked=peril.asked).qr
        mods.append(Mod(peril.ability, dc=min(0, qr - _BREAKING_A_FALL[peril.ability])))
    blow = peril.blow or Blow(who.name, dc, "M")
    wounds.strike(scene, replace(blow, dc=dc, mods=tuple(mod for mod in mods if mod.dc)))


def _burn(scene: Classic, peril: Peril, source: Source | None) -> None:
    name, told = peril.victim, len(scene.events)
    if source is None and peril.dc is None:
        raise Impossible(
            "needs a source", detail=", ".join(r.name for r in scene.book.sources.values() if r.hazard == "burn")
        )
    dc = source.amount if source and peril.dc is None else peril.dc or 0
    blow = replace(peril.blow or Blow(name, dc, "M"), dc=dc, mods=(Mod("brief", dc=-1),) * ("brief" in peril.words))
    wounds.strike(scene, blow)
    for hit in [event for event in scene.events[told:] if isinstance(event, Hit)]:
        if source and source.trait == "electric" and hit.pain and not hit.pain.passed:
            damage.daze(scene, name, "fainted")
            scene.mark(name, "cardiac arrest")
            scene.plan(name, Due(scene.table.clock + 2 * MINUTE, "arrest"))
            scene.note("heart stops", name)
        elif (
            hit.location == "head" and hit.damage > 0 and not scene[name].has("goggles") and not scene.dead(scene[name])
        ):
            scene.mark(name, "blinded")
            scene.note("may be blinded", name)


def _hibersleep(scene: Classic, name: str) -> None:
    if at_most(scene.dice, "roll", 1, 100):
        damage.shift_status(scene, name, DEAD)
    else:
        scene.mark(name, "hangover")
        scene.note("wakes hung over", name)


def fall_due(scene: Classic, name: str, due: Due, outdoors: bool = False) -> None:
    if scene[name].machine and due.what != "waking":
        return
    match due.what:
        case "healing":
            healing.recover(scene, name, outdoors)
        case "shock":
            healing.shock(scene, name)
        case "shock ends" | "shock deepens":
            damage.shift_status(scene, name, -1 if due.what == "shock ends" else 1)
        case "dying":
            healing.hold_on(scene, name)
        case "mending":
            healing.mend(scene, name, due)
        case "waking":
            scene.unmark(name, "unconscious")
            scene.note("comes round", name)
        case "poison":
            poisons.work(scene, name, due)
        case "sluggish":
            poisons.loosen(scene, name)
        case "breathless":
            breath.struggle(scene, name, due)
        case "arrest" if scene[name].has("cardiac arrest"):
            scene.note("brain damage", name)
        case "climate":
            scene.plan(name, replace(due, at=scene.table.clock + due.every))
            stamina.check(scene, name)
        case what if what == RESTED:
            stamina.rested(scene, name, due)


def understands(book: ClassicBook, due: Due) -> bool:
    """An entry of a kind that is not known just lapses."""
    if due.what == "mending":
        return due.detail.isdecimal() and 0 < due.until <= int(due.detail) < 10_000
    return due.what != "poison" or due.detail in book.poisons


def lethal(scene: Classic, who: Combatant, due: Due) -> bool:
    if due.what in ("dying", "arrest") or (due.what == "poison" and due.detail in (poisons.FATAL, poisons.PARALYTIC)):
        return True
    last_level = who.wound + 1 >= fatal_wound(scene.book, who)
    return last_level and (due.what in ("poison", "breathless", "climate", "healing") or scene.severity(who) < DYING)
