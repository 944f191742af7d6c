"""The 1986 hazards, and what each kind of entry in the schedule does."""

from fractions import Fraction
from math import floor, isqrt

from msgspec.structs import replace

from bot.rules import checks, wounds
from bot.rules.actions import Blow, Peril
from bot.rules.classic import breath, damage, healing, poisons, stamina, suits
from bot.rules.classic.body import Classic
from bot.rules.classic.book import ClassicBook
from bot.rules.classic.rows import Source
from bot.rules.classic.tracks import fatal_wound, track_value
from bot.rules.combatant import Combatant, Due
from bot.rules.dice import at_most
from bot.rules.downtime.game_time import RESTED
from bot.rules.events import Hit, Impossible
from bot.rules.obstacles import NeedsPoison, NeedsSource
from bot.rules.state.classic import MAX_SMALL
from bot.rules.values import DEAD, DYING, HOUR, MINUTE, Mod, exact, rounded

_BREAKING_A_FALL = {"Acrobatics": 7, "Jumping": 5, "Swimming": 8}  # each lowers the DC by this, less the QR
_UNTIL_DEATH = 10 * MINUTE  # of a cardiac arrest
_UNTIL_BRAIN_DAMAGE = 2 * MINUTE


def hazard(scene: Classic, peril: Peril) -> None:
    name = peril.victim
    kind = peril.hazard
    source = scene.book.sources.get(peril.source)
    fits = source.hazard if source else "poison"
    if peril.source and fits != kind:
        raise Impossible("wrong source", source=peril.source, fits=fits, hazard=kind)
    if "stop" in peril.words:
        _stop(scene, name, kind)
    elif kind == "fall":
        _fall(scene, peril, source)
    elif kind == "burn":
        _burn(scene, peril, source)
    elif kind == "poison" and (peril.source or peril.amount is not None):
        poison = peril.source or poisons.PARALYTIC
        strength = int(peril.amount or 0) if poison == poisons.PARALYTIC else 0
        poisons.dose(scene, name, poison, strength)
    elif kind == "asphyxiation":
        breath.stop(scene, name, prepared="unexpected" not in peril.words)
    elif kind == "exertion":
        stamina.check(scene, name, peril.asked)
    elif kind == "hibersleep":
        _hibersleep(scene, name)
    elif source is None:
        raise _no_source(scene, name, kind)
    elif kind == "exercise":
        stamina.exercise(scene, name, source.amount, peril.lasts or HOUR)
    else:
        suits.expose(scene, name, hours=source.amount, two_brackets="double" in peril.words)


def _no_source(scene: Classic, name: str, kind: str) -> Impossible:
    choices = [row.name for row in scene.book.sources.values() if row.hazard == kind]
    if choices:
        return Impossible(NeedsSource(name, tuple(choices)))
    return Impossible(NeedsPoison(name, tuple(poison for poison in scene.book.poisons if poison != poisons.PARALYTIC)))


def _stop(scene: Classic, name: str, kind: str) -> None:
    poison = scene[name].due("poison")
    if kind == "poison" and poison:
        poisons.cure(scene, name, poison, treated=False)
        return
    if kind == "asphyxiation":
        breath.restore(scene, name)
    scene.cancel(name, kind)
    scene.note("hazard ends", name, hazard=kind)


def _fall(scene: Classic, peril: Peril, surface: Source | None) -> None:
    if peril.amount is None and peril.dc is None:
        raise Impossible("needs a height")
    who = scene[peril.victim]
    height = exact(peril.amount or 0)
    dc = _fall_dc(scene, who, height) if peril.dc is None else peril.dc
    mods = []
    if surface:
        mods.append(Mod(surface.name, dc=-surface.amount))
    if peril.ability:
        mods.append(_break_fall(scene, peril, surface, height))
    blow = peril.blow or Blow(who.name, dc, type="M")
    told = len(scene.events)
    wounds.strike(scene, replace(blow, dc=dc, mods=damage.dc_mods(mods)))
    for place, event in enumerate(scene.events[told:], told):
        if isinstance(event, Hit) and peril.dc is None:
            scene.events[place] = replace(event, dc_is_the_targets=True)


def _fall_dc(scene: Classic, who: Combatant, height: Fraction) -> int:
    track = exact(track_value(scene.book, who.track))
    bought = min(int(scene.stat(who, "bought DT")), max(0, floor(track) - 1))
    size = track - bought  # a hero falls as they were born
    dc = rounded(size * (height - 1) * exact(scene.table.gravity))
    return max(-1, min(MAX_SMALL, dc))


def _break_fall(scene: Classic, peril: Peril, surface: Source | None, height: Fraction) -> Mod:
    skill = peril.ability
    into_water = surface is not None and surface.trait != ""
    if skill not in _BREAKING_A_FALL or (skill == "Swimming" and not into_water):
        raise Impossible("cannot break a fall")
    gravity = exact(scene.table.gravity)
    late = 0
    if "unexpected" in peril.words and gravity:
        late = min(0, isqrt(floor(height / gravity)) - 4)
    qr = checks.check(scene, scene[peril.victim].name, skill, skill, Mod("unexpected", late), asked=peril.asked).qr
    return Mod(skill, dc=min(0, qr - _BREAKING_A_FALL[skill]))


def _burn(scene: Classic, peril: Peril, source: Source | None) -> None:
    name = peril.victim
    if peril.dc is not None:
        dc = peril.dc
    elif source:
        dc = source.amount
    else:
        raise _no_source(scene, name, "burn")
    blow = peril.blow or Blow(name, dc, type="M")
    mods = (Mod("brief", dc=-1),) if "brief" in peril.words else ()
    told = len(scene.events)
    wounds.strike(scene, replace(blow, dc=dc, mods=mods))

    electric = source is not None and source.trait == "electric"
    hits = [event for event in scene.events[told:] if isinstance(event, Hit)]
    for hit in hits:
        if electric and hit.pain and not hit.pain.passed:
            _stop_heart(scene, name)
        elif hit.location == "head" and hit.damage > 0:
            _blind(scene, name)


def _stop_heart(scene: Classic, name: str) -> None:
    damage.daze(scene, name, "fainted")
    scene.mark(name, "cardiac arrest")
    scene.plan(name, Due(scene.table.clock + _UNTIL_BRAIN_DAMAGE, "arrest"))
    scene.note("heart stops", name)


def _blind(scene: Classic, name: str) -> None:
    if not scene[name].has("goggles") and not scene.dead(scene[name]):
        scene.mark(name, "blinded")
        scene.note("may be blinded", name)


def _hibersleep(scene: Classic, name: str) -> None:
    if at_most(scene.dice, "roll", limit=1, sides=100):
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
        case "shock ends":
            damage.shift_status(scene, name, steps=-1)
        case "shock deepens":
            damage.shift_status(scene, name, steps=1)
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
            scene.mark(name, "brain damage")
            scene.note("brain damage", name)
            scene.plan(name, Due(due.at + _UNTIL_DEATH - _UNTIL_BRAIN_DAMAGE, "death"))
        case "death" if scene[name].has("cardiac arrest"):
            damage.shift_status(scene, name, DEAD)
        case "suit":
            suits.run_out(scene, name)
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
    if due.what in ("dying", "arrest", "death") or (
        due.what == "poison" and due.detail in (poisons.FATAL, poisons.PARALYTIC)
    ):
        return True
    last_level = who.wound + 1 >= fatal_wound(scene.book, who)
    return last_level and (due.what in ("poison", "breathless", "climate", "healing") or scene.severity(who) < DYING)
