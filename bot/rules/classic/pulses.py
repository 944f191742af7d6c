"""The 1986 turn engine: initiative by side, and then one pulse each in order of net Speed."""

from fractions import Fraction
from math import floor

from msgspec.structs import replace

from bot.rules import checks, fights, schedule
from bot.rules.classic import body, breath, ground
from bot.rules.classic.body import Classic
from bot.rules.classic.state import Pulse, Turns
from bot.rules.combatant import Combatant
from bot.rules.orders import Opening
from bot.rules.standings import Board, Standing
from bot.rules.values import INCAPACITATED, Mod, rounded

LEAST_AP = 2


def turns(scene: Classic) -> Turns:
    assert isinstance(scene.table.fight, Turns)
    return scene.table.fight


def set_turns(scene: Classic, **fields: object) -> None:
    scene.update(fight=replace(turns(scene), **fields))


def set_pulse(scene: Classic, name: str, **fields: object) -> None:
    scene.change(name, pulse=replace(scene[name].pulse, **fields))


def forget(scene: Classic, name: str) -> None:
    """A grip outlasts the fight, and an exoskeleton recharges."""
    if (pulse := Pulse(hold=scene[name].pulse.hold)) != scene[name].pulse:
        scene.change(name, pulse=pulse)
    scene.unmark(name, "evading")


def timing(speed: Fraction, quick: bool) -> tuple[int, int]:
    """When a pulse comes and how many AP it has. A fraction of a half or more raises one of the two."""
    if speed < LEAST_AP:
        return rounded(speed), LEAST_AP
    return (rounded(speed), floor(speed)) if quick else (floor(speed), rounded(speed))


def _timing(scene: Classic, who: Combatant) -> tuple[int, int]:
    return timing(body.net_speed(scene, who), who.has("quick"))


def out(scene: Classic, who: Combatant) -> bool:
    """Takes no pulse at all."""
    return scene.severity(who) >= INCAPACITATED or who.has("unconscious", "paralysed", "cardiac arrest")


def queue(scene: Classic) -> list[str]:
    """Those still to act, as things stand now: a wound changes the order at once."""
    fight = turns(scene)
    waiting = [scene[name] for name in fight.order if name not in fight.acted]
    ranked = sorted(waiting, key=lambda who: (who.pulse.delay - _timing(scene, who)[0], -body.score(scene, who, "AG")))
    return [who.name for who in ranked]


def start(scene: Classic, opening: Opening) -> None:
    scene.update(fight=Turns(round=1, order=opening.members))
    for name in opening.members:
        forget(scene, name)
    tied: dict[tuple[int, int], list[str]] = {}
    for name in opening.members:
        tied.setdefault((_timing(scene, scene[name])[0], body.score(scene, scene[name], "AG")), []).append(name)
    _roll_initiative(scene, opening)
    for name in opening.members if opening.terrain is not None else ():
        if ("surprised", scene[name].side) not in opening.stances and not scene.helpless(scene[name]):
            _find_cover(scene, name, opening.terrain or 0)
    set_turns(scene, order=tuple(name for names in tied.values() for name in fights.by_lot(scene, names)))
    _next_up(scene)


def _find_cover(scene: Classic, name: str, terrain: int) -> None:
    row = next(row for row in reversed(scene.book.finding_cover) if terrain >= row.from_terrain)
    qr = checks.check(scene, name, "Scan", "Finding cover").qr
    found = {1: row.qr1, 2: row.qr2, 3: row.qr3, 4: row.qr4}.get(qr, "")
    if found.startswith("in "):
        scene.mark(name, found.removeprefix("in "))
    if found:
        scene.note("is", name, detail=found)


def _roll_initiative(scene: Classic, opening: Opening) -> None:
    """The best of each side rolls. The worst result declares first."""
    members = set(turns(scene).order)
    able = [who for who in scene.table.combatants.values() if who.name in members and not out(scene, who)]
    results = {}
    for side in dict.fromkeys(who.side for who in able):
        leader = max((who for who in able if who.side == side), key=lambda who: body.score(scene, who, "Initiative"))
        position = Mod("position", sum(ef for name, ef in opening.positions if scene[name].side == side))
        qr = 10
        if ("hands up", side) not in opening.stances:
            qr = checks.check(scene, leader.name, "Initiative", "Initiative", position, die="initiative").qr
        results[side] = (("surprised", side) not in opening.stances, -qr, body.score(scene, leader, "Initiative"))
    order = sorted(results, key=results.__getitem__)
    set_turns(scene, declaration=tuple(order))
    seen = [side for side in order if any(who.side == side and who.visibility != "hidden" for who in able)]
    if len(seen) > 1:
        scene.note("declaration", detail=", then ".join(seen[:10]))


def join(scene: Classic, name: str, position: int) -> None:
    set_turns(scene, order=(*turns(scene).order, name))


def leave(scene: Classic, names: list[str]) -> None:
    fight = turns(scene)
    set_turns(scene, order=tuple(name for name in fight.order if name not in names))
    for name in names:
        forget(scene, name)
    if fight.up in names:
        set_turns(scene, acted=(*fight.acted, fight.up))
        _next_up(scene)


def advance(scene: Classic, to: str) -> None:
    if up := turns(scene).up:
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
    """A Draw that opens a pulse lowers its Speed, so that others may now come first."""
    set_pulse(scene, name, delay=speed)
    if queue(scene)[0] == name:
        set_pulse(scene, name, delay=0)
        return
    set_pulse(scene, name, suspended=True)
    scene.note("pulse put off", name)
    _next_up(scene)


def _next_up(scene: Classic) -> None:
    """Pass over whoever cannot act, but into one new turn at most."""
    for fresh in (False, True):
        if fresh and turns(scene).order:
            schedule.end_of_round(scene)
            set_turns(scene, round=turns(scene).round + 1, acted=())
            _roll_initiative(scene, Opening(()))
        for name in queue(scene):
            if _begin_pulse(scene, name):
                _announce(scene, name)
                return
            _end_pulse(scene, name)
    _announce(scene, "")


def _announce(scene: Classic, name: str) -> None:
    set_turns(scene, up=name, turn=scene.number)
    detail = f"Turn {turns(scene).round}"
    scene.note("up with AP" if name else "nobody is up", name, amount=scene[name].pulse.ap, detail=detail)


def _begin_pulse(scene: Classic, name: str) -> bool:
    """Make the rolls that are due, and say whether they leave a pulse to use."""
    who, pulse = scene[name], scene[name].pulse
    if pulse.suspended and not scene.helpless(who) and not out(scene, who):
        set_pulse(scene, name, suspended=False, delay=0)
        return True
    used = pulse.power_used + (body.gear(scene, who, "exoskeleton") is not None)
    fresh = {"begun": False, "suspended": False, "struck": False, "delay": 0, "metres": 0, "uses": ()}
    set_pulse(scene, name, ap=0, lost=max(0, pulse.lost - 1), power_used=used, **fresh)
    scene.unmark(name, "evading")
    if body.powered_exoskeleton(scene, who) and not body.powered_exoskeleton(scene, scene[name]):
        scene.note("power is spent", name)
    if pulse.hold and all(not scene[holder].name or scene.helpless(scene[holder]) for holder in pulse.hold.by):
        release(scene, name)
    if out(scene, who):
        return False
    if who.has("stunned", "fainted"):
        _recover_from_stun(scene, name)
        return False
    if pulse.lost or (ground.underwater(scene, name) and not _swim(scene, name)):
        scene.note("loses the pulse", name)
        return False
    set_pulse(scene, name, ap=min(999, _timing(scene, scene[name])[1]))
    return True


def _recover_from_stun(scene: Classic, name: str) -> None:
    abdomen, needs = Mod("abdomen", -scene[name].abdomen_wounds), 2 if scene[name].has("fainted") else 4
    if checks.check(scene, name, "Pain Resistance", "Recovery", abdomen, die="recovery", needs=needs).passed:
        scene.unmark(name, "stunned", "fainted")
        scene.note("recovers", name)
    else:
        scene.note("stays stunned", name)


def _swim(scene: Classic, name: str) -> bool:
    qr = checks.check(scene, name, "Swimming", "Swimming").qr
    set_pulse(scene, name, swimming=qr, lost=int(qr == 10))
    return qr < 10


def release(scene: Classic, name: str) -> None:
    if scene[name].has("restrained", "held"):
        scene.note("is free", name)
    scene.unmark(name, "restrained", "held")
    if (due := scene[name].due("breathless")) and due.detail == "strangled":
        breath.restore(scene, name)
    set_pulse(scene, name, hold=None)


def _end_pulse(scene: Classic, name: str) -> None:
    """What is left of the AP goes to the standing order, so that nobody has to remember to hold it."""
    who, pulse = scene[name], scene[name].pulse
    held = pulse.held if pulse.begun else ()
    if who.defend in ("parry", "dodge") and not scene.helpless(who):
        spare = min(pulse.ap, scene.book.actions[who.defend].limit - held.count(who.defend))
        held += (who.defend,) * spare
    work = pulse.work_done if pulse.begun else 0
    set_pulse(scene, name, ap=0, held=held, declared="", work_done=work)
    schedule.end_of_turn(scene, name)
    set_turns(scene, acted=(*turns(scene).acted, name))


def board(scene: Classic) -> Board:
    fight = turns(scene)
    members = set(fight.order)
    names = [*(name for name in fight.acted if name in members), *[fight.up] * bool(fight.up), *queue(scene)]

    def standing(who: Combatant) -> Standing:
        acted, started = who.name in fight.acted, who.name == fight.up or who.pulse.suspended
        points = None if acted or out(scene, who) else who.pulse.ap if started else _timing(scene, who)[1]
        return Standing(who.name, acted, False, points, who.pulse.held, who.pulse.declared)

    return Board(tuple(standing(scene[name]) for name in dict.fromkeys(names)), fight.declaration)
