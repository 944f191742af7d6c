"""The 1986 turn engine: initiative by side, and then one pulse each in order of net Speed."""

from fractions import Fraction
from math import floor
from typing import NamedTuple, Unpack

from msgspec.structs import replace

from bot import pacing
from bot.rules import checks, fights, schedule
from bot.rules.actions import Opening
from bot.rules.classic import body, cover, grips, ground, memory
from bot.rules.classic.body import Classic
from bot.rules.classic.memory import set_pulse
from bot.rules.classic.quality import WORST_PASS
from bot.rules.combat import brawls, giving_up, secrets
from bot.rules.combatant import Combatant
from bot.rules.events import LostTurn
from bot.rules.map import dropped_items
from bot.rules.state.classic import MAX_SMALL, Turns, TurnsFields
from bot.rules.turn_order import Board, Standing
from bot.rules.values import FUMBLE, INCAPACITATED, Mod, rounded

LEAST_AP = 2
_MOST_SIDES_TOLD = 10


class Timing(NamedTuple):
    speed: int  # the higher, the sooner the pulse comes
    ap: int


def turns(scene: Classic) -> Turns:
    assert isinstance(scene.table.fight, Turns)
    return scene.table.fight


def set_turns(scene: Classic, **fields: Unpack[TurnsFields]) -> None:
    scene.update(fight=replace(turns(scene), **fields))


def timing(speed: Fraction, quick: bool) -> Timing:
    """When a pulse comes and how many AP it has. A fraction of a half or more raises one of the two."""
    if speed < LEAST_AP:
        return Timing(speed=rounded(speed), ap=LEAST_AP)
    if quick:
        return Timing(speed=rounded(speed), ap=floor(speed))
    return Timing(speed=floor(speed), ap=rounded(speed))


def _timing(scene: Classic, who: Combatant) -> Timing:
    return timing(body.net_speed(scene, who), who.has("quick"))


def _give_full_ap(scene: Classic, name: str) -> None:
    set_pulse(scene, name, ap=min(MAX_SMALL, _timing(scene, scene[name]).ap))


def out(scene: Classic, who: Combatant) -> bool:
    """Takes no pulse at all."""
    return _is_laid_out(scene, who) or giving_up.takes_no_turns(who)


def _is_laid_out(scene: Classic, who: Combatant) -> bool:
    return scene.severity(who) >= INCAPACITATED or who.has("unconscious", "paralysed", "cardiac arrest")


def queue(scene: Classic) -> list[str]:
    """Those still to act, as things stand now: a wound changes the order at once."""
    fight = turns(scene)
    acted = set(fight.acted)
    precedence = scene.for_each_sheet(_precedence, [name for name in fight.order if name not in acted])
    return sorted(precedence, key=precedence.__getitem__, reverse=True)


def _precedence(scene: Classic, who: Combatant) -> tuple[int, int]:
    """The higher goes first: by Speed, and then by AG."""
    return _timing(scene, who).speed - who.pulse.delay, body.score(scene, who, "AG")


def start(scene: Classic, opening: Opening) -> None:
    scene.update(
        fight=Turns(round=1, order=opening.members, declaring=scene.option("declarations"), brawl=opening.brawl)
    )
    for name in opening.members:
        memory.forget(scene, name)
        if ("hands up", scene[name].side) in opening.stances:
            scene.mark(name, "hands up")
    dropped_items.gather_up(scene)
    tied: dict[tuple[int, int], list[str]] = {}
    for name in opening.members:
        tied.setdefault(_precedence(scene, scene[name]), []).append(name)
    _roll_initiative(scene, opening)
    if opening.terrain is not None:
        for name in opening.members:
            if ("surprised", scene[name].side) not in opening.stances and not scene.helpless(scene[name]):
                cover.find(scene, name, opening.terrain)
    set_turns(scene, order=tuple(name for names in tied.values() for name in fights.by_lot(scene, names)))
    _next_up(scene)


def _roll_initiative(scene: Classic, opening: Opening) -> None:
    """The best of each side rolls. The worst result declares first."""
    members = set(turns(scene).order)
    sides: dict[str, list[Combatant]] = {}
    for who in scene.table.combatants.values():
        if who.name in members and not (_is_laid_out(scene, who) or who.has("surrendered", "fled")):
            sides.setdefault(who.side, []).append(who)
    results = {side: _initiative(scene, opening, side, able) for side, able in sides.items()}
    order = sorted(sides, key=lambda side: results[side])
    set_turns(scene, declaration=tuple(order))
    seen = [side for side in order if any(who.visibility != "hidden" for who in sides[side])]
    if len(seen) > 1:
        scene.note("declaration", sides=tuple(seen[:_MOST_SIDES_TOLD]))


def _initiative(scene: Classic, opening: Opening, side: str, able: list[Combatant]) -> tuple[bool, int, int]:
    """The higher is better: not to be surprised, then the QR, then the leader's Score."""
    ready = [who for who in able if not (scene.helpless(who) or who.has("hands up"))]
    leader = max(ready or able, key=lambda who: body.score(scene, who, "Initiative"))
    if not ready:
        qr = FUMBLE
    else:
        position = Mod("position", sum(ef for name, ef in opening.positions if scene[name].side == side))
        qr = checks.check(scene, leader.name, "Initiative", "Initiative", position, die="initiative").qr
        secrets.pass_off(scene, ready)
    alert = ("surprised", side) not in opening.stances
    return alert, -qr, body.score(scene, leader, "Initiative")


def join(scene: Classic, name: str, position: int) -> None:
    set_turns(scene, order=(*turns(scene).order, name))


def leave(scene: Classic, names: list[str]) -> None:
    fight = turns(scene)
    set_turns(scene, order=tuple(name for name in fight.order if name not in names))
    for name in names:
        memory.forget(scene, name)
    if fight.up in names:
        set_turns(scene, acted=(*fight.acted, fight.up))
        _next_up(scene)


def advance(scene: Classic, to: str) -> None:
    up = turns(scene).up
    if turns(scene).declaring:
        set_pulse(scene, up, ap=0, bound_to="" if to else "pass")
        set_turns(scene, declaring=not to)
    elif up:
        _end_pulse(scene, up)
    if not to:
        _next_up(scene)
        return
    if to in turns(scene).acted:
        scene.note("acts again", to)
    set_turns(scene, acted=tuple(name for name in turns(scene).acted if name != to))
    _begin_pulse(scene, to)
    _announce(scene, to)


def delay(scene: Classic, name: str, speed: int) -> None:
    """Lower somebody's Speed for this turn. If they are up, others may now come first."""
    set_pulse(scene, name, delay=min(MAX_SMALL, scene[name].pulse.delay + speed))
    if turns(scene).up == name and not turns(scene).declaring and queue(scene)[0] != name:
        set_pulse(scene, name, suspended=True)
        scene.note("pulse put off", name)
        _next_up(scene)


def _next_up(scene: Classic) -> None:
    """Pass over whoever cannot act, but into one new turn at most."""
    name = _next_to_declare(scene) or _begin_next_pulse(scene)
    if not name and turns(scene).order:
        schedule.end_of_round(scene)
        set_turns(scene, round=turns(scene).round + 1, acted=(), declaring=scene.option("declarations"))
        scene.note("round begins", round=turns(scene).round)
        _roll_initiative(scene, Opening(members=()))
        name = _next_to_declare(scene) or _begin_next_pulse(scene)
    _announce(scene, name)


def _next_to_declare(scene: Classic) -> str:
    """Side by side, in the order that initiative has set. Blank once everyone who can act has declared."""
    fight = turns(scene)
    for side in fight.declaration if fight.declaring else ():
        for who in (scene[name] for name in fight.order):
            if who.side == side and not (who.pulse.bound_to or scene.helpless(who) or out(scene, who)):
                _give_full_ap(scene, who.name)
                return who.name
    set_turns(scene, declaring=False)
    return ""


def has_declared(scene: Classic, name: str) -> None:
    """Ask the next, if the fight was waiting for their declaration."""
    if turns(scene).declaring and turns(scene).up == name:
        set_pulse(scene, name, ap=0)
        _next_up(scene)


def _begin_next_pulse(scene: Classic) -> str:
    """Whose it is, or blank if nobody is left who can act in this turn."""
    pacing.give_way()
    for name in queue(scene):
        if _begin_pulse(scene, name):
            return name
        _end_pulse(scene, name)
    return ""


def _announce(scene: Classic, name: str) -> None:
    set_turns(scene, up=name, turn=scene.number)
    fights.announce(scene, name, turns(scene).round)
    if turns(scene).declaring:
        scene.note("time to declare")


def _begin_pulse(scene: Classic, name: str) -> bool:
    """Make the rolls that are due, and say whether they leave a pulse to use."""
    who = scene[name]
    pulse = who.pulse
    if pulse.suspended and not scene.helpless(who) and not out(scene, who):
        set_pulse(scene, name, suspended=False)
        return True
    schedule.start_of_turn(scene, name)
    memory.pulse_begins(scene, name)
    _drain_exoskeleton(scene, name)
    grips.check(scene, name)
    if out(scene, who):
        return False
    brawls.remember_stun(scene, name)
    if who.has("stunned", "fainted"):
        recover_from_stun(scene, name)
        return False
    if pulse.lost or (ground.floundering(scene, name) and not _swim(scene, name)):
        scene.events.append(LostTurn("loses the pulse", name))
        return False
    _give_full_ap(scene, name)
    return True


def seem_ready(scene: Classic, name: str) -> None:
    memory.pulse_begins(scene, name)
    _give_full_ap(scene, name)
    set_turns(scene, acted=tuple(other for other in turns(scene).acted if other != name))


def _drain_exoskeleton(scene: Classic, name: str) -> None:
    before = scene[name]
    if body.gear(scene, before, "exoskeleton") is None:
        return
    set_pulse(scene, name, power_used=before.pulse.power_used + 1)
    if body.powered_exoskeleton(scene, before) and not body.powered_exoskeleton(scene, scene[name]):
        scene.note("power is spent", name)


def recover_from_stun(scene: Classic, name: str) -> None:
    abdomen = body.abdomen_penalty(scene[name])
    fainted = scene[name].has("fainted")
    needs = 2 if fainted else WORST_PASS
    if checks.check(scene, name, "Pain Resistance", "Recovery", abdomen, die="recovery", needs=needs).passed:
        scene.unmark(name, "stunned", "fainted")
        scene.events.append(LostTurn("recovers", name))
    else:
        scene.events.append(LostTurn("stays fainted" if fainted else "stays stunned", name))


def _swim(scene: Classic, name: str) -> bool:
    qr = checks.check(scene, name, "Swimming", "Swimming").qr
    set_pulse(scene, name, swimming=qr, lost=1 if qr == FUMBLE else 0)
    return qr != FUMBLE


def _end_pulse(scene: Classic, name: str) -> None:
    """What is left of the AP goes to the standing order, so that nobody has to remember to hold it."""
    memory.pulse_ends(scene, name)
    who = scene[name]
    held = who.pulse.held
    if who.defend in ("parry", "dodge") and not (scene.helpless(who) or giving_up.takes_no_turns(who)):
        most = body.parries(scene, who) if who.defend == "parry" else scene.book.actions["dodge"].limit
        price = 2 if ground.floundering(scene, name) else 1
        held += (who.defend,) * min(who.pulse.ap // price, most - held.count(who.defend))
    set_pulse(scene, name, ap=0, held=held)
    schedule.end_of_turn(scene, name)
    set_turns(scene, acted=(*turns(scene).acted, name))


def board(scene: Classic) -> Board:
    fight = turns(scene)
    members = set(fight.order)
    names = [name for name in fight.acted if name in members]
    if fight.up:
        names.append(fight.up)
    names += queue(scene)
    return Board(tuple(_standing(scene, scene[name]) for name in dict.fromkeys(names)), fight.declaration)


def _declared(scene: Classic, who: Combatant) -> str:
    target = who.pulse.bound_at if scene[who.pulse.bound_at].visibility != "hidden" else ""
    return " ".join(filter(None, [who.pulse.bound_to, target, who.pulse.declared]))


def _standing(scene: Classic, who: Combatant) -> Standing:
    fight = turns(scene)
    acted = who.name in fight.acted
    if acted or out(scene, who):
        ap = None
    elif who.name == fight.up or who.pulse.suspended:
        ap = who.pulse.ap
    else:
        ap = _timing(scene, who).ap
    full_ap = max(ap or 0, _timing(scene, who).ap) if who.name == fight.up else None
    declared = _declared(scene, who)
    return Standing(name=who.name, acted=acted, ap=ap, full_ap=full_ap, held=who.pulse.held, declared=declared)
