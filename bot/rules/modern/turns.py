"""The modern turn engine: initiative each round, and the rolls that start and end a turn."""

from collections.abc import Sequence
from itertools import groupby
from typing import Unpack, cast

from msgspec.structs import replace

from bot.rules import checks, fights, schedule
from bot.rules.actions import Opening
from bot.rules.combat import brawls, giving_up
from bot.rules.events import Check, LostTurn
from bot.rules.map import dropped_items
from bot.rules.modern import lore
from bot.rules.modern.book import ModernBook
from bot.rules.modern.damage import toughness
from bot.rules.modern.surprise import surprise
from bot.rules.scene import Scene
from bot.rules.state.modern import Beat, BeatFields, Lead, Rounds, RoundsFields
from bot.rules.turn_order import Board, Standing
from bot.rules.values import DYING, INCAPACITATED, QR, Mod
from bot.rules.wounds import stun

Modern = Scene[ModernBook]

# The QRs of a failed initiative roll.
PANIC = 7
FREEZE = 10


def rounds(scene: Modern) -> Rounds:
    assert isinstance(scene.table.fight, Rounds)
    return scene.table.fight


def set_rounds(scene: Modern, **fields: Unpack[RoundsFields]) -> None:
    scene.update(fight=replace(rounds(scene), **fields))


def set_beat(scene: Modern, name: str, **fields: Unpack[BeatFields]) -> None:
    beat = replace(scene[name].beat, **fields)
    if beat != scene[name].beat:
        scene.change(name, beat=beat)


def forget(scene: Modern, name: str) -> None:
    if scene[name].beat != Beat():
        scene.change(name, beat=Beat())
    scene.unmark(name, "faltering", "shield dropped")


def nerve(scene: Modern, name: str) -> int:
    """This round's initiative QR, for panic and freezing."""
    fight = rounds(scene)
    if fight.by_hand or (fight.round > 1 and scene.option("fixed-initiative")):
        return 0
    return fight.initiative.get(name, 0)


def start(scene: Modern, opening: Opening) -> None:
    sides, leaders = surprise(scene, opening)
    surprised = tuple(name for name in opening.members if scene[name].side in sides)
    scene.update(
        fight=Rounds(round=1, order=opening.members, surprised=surprised, leaders=leaders, brawl=opening.brawl)
    )
    for name in opening.members:
        forget(scene, name)
    dropped_items.gather_up(scene)
    _roll_initiative(scene, dict(opening.positions))
    ties = groupby(rounds(scene).order, key=lambda name: _rank(scene, name))
    set_rounds(scene, order=tuple(name for _, tied in ties for name in fights.by_lot(scene, list(tied))))
    _next_up(scene)


def _initiative(scene: Modern, name: str, position: int) -> QR:
    chance = checks.rate(scene, scene[name], "Initiative", [Mod("position", position)])
    result = checks.roll(scene, chance, "Initiative", die="initiative", minor=True, secret=True)
    return cast(QR, result.qr)


def _rank(scene: Modern, name: str) -> tuple[int, int]:
    return rounds(scene).initiative.get(name, FREEZE), -checks.score(scene.book, scene[name], "Initiative")


def _sort_by_initiative(scene: Modern) -> None:
    set_rounds(scene, order=tuple(sorted(rounds(scene).order, key=lambda name: _rank(scene, name))))


def _roll_initiative(scene: Modern, positions: dict[str, int]) -> None:
    """The sort is stable, so those who tie keep the order that they had."""
    members = set(rounds(scene).order)
    living = [name for name, who in scene.table.combatants.items() if name in members and who.wound < DYING]
    living = [name for name in living if not giving_up.takes_no_turns(scene[name])]
    set_rounds(scene, initiative={name: _initiative(scene, name, positions.get(name, 0)) for name in living})
    _sort_by_initiative(scene)


def join(scene: Modern, name: str, position: int) -> None:
    """Somebody who has left and comes back keeps this round's roll, and their turn if it is spent."""
    if name not in rounds(scene).initiative:
        set_rounds(scene, initiative={**rounds(scene).initiative, name: _initiative(scene, name, position)})
    order = [*rounds(scene).order, name]
    if not rounds(scene).by_hand:
        order.sort(key=lambda name: _rank(scene, name))
    set_rounds(scene, order=tuple(order))


def set_order(scene: Modern, first: Sequence[str]) -> None:
    """Whoever is up keeps the turn, unless the round has yet to see an action."""
    fight = rounds(scene)
    set_rounds(scene, order=tuple(dict.fromkeys([*first, *fight.order])), by_hand=bool(first))
    if first and not scene[fight.up].beat.tasks and all(_sat_out(scene, name, fight) for name in fight.acted):
        set_rounds(scene, acted=())
        _next_up(scene)


def leading_side(scene: Modern) -> str:
    """The leaders give their choice up by acting."""
    fight = rounds(scene)
    return "" if scene[fight.up].beat.acted else fight.leaders


def require_choice_made(scene: Modern, name: str) -> None:
    """Nobody else acts, or passes, before the leaders have chosen."""
    leaders = leading_side(scene)
    if leaders not in ("", scene[name].side) and not _are_hidden(scene, leaders):
        scene.breach("leaders have yet to choose")


def _are_hidden(scene: Modern, side: str) -> bool:
    """Waiting for such a side would give it away."""
    return all(scene[name].visibility == "hidden" for name in rounds(scene).order if scene[name].side == side)


def use_the_lead(scene: Modern, choice: Lead) -> None:
    fight = rounds(scene)
    set_rounds(scene, leaders="")
    if choice == "neither":
        scene.note("lead is given up", side=fight.leaders)
        return
    if choice != "first":
        set_rounds(scene, opening_range=choice)
        scene.note("picks the range", side=fight.leaders, range=choice)
        return
    scene.note("moves first", side=fight.leaders)
    set_rounds(scene, order=tuple(sorted(fight.order, key=lambda name: scene[name].side != fight.leaders)))
    if scene[fight.up].side != fight.leaders:
        _next_up(scene)


def _sat_out(scene: Modern, name: str, fight: Rounds) -> bool:
    return not fight.by_hand and fight.initiative.get(name) == FREEZE


def leave(scene: Modern, names: list[str]) -> None:
    fight = rounds(scene)
    order = tuple(name for name in fight.order if name not in names)
    bands = tuple((one, other, band) for one, other, band in fight.bands if one not in names and other not in names)
    set_rounds(scene, order=order, bands=bands)
    for name in names:
        forget(scene, name)
    if fight.up in names:
        set_rounds(scene, acted=(*fight.acted, fight.up))
        _next_up(scene)


def advance(scene: Modern, to: str) -> None:
    require_choice_made(scene, rounds(scene).up)
    set_rounds(scene, leaders="")
    if up := rounds(scene).up:
        _end_turn(scene, up)
    if not to:
        _next_up(scene)
        return
    if to in rounds(scene).acted:
        scene.note("acts again", to)
    set_rounds(scene, acted=tuple(name for name in rounds(scene).acted if name != to))
    _begin_turn(scene, to)
    _announce(scene, to)


def _next_up(scene: Modern) -> None:
    """Pass over whoever cannot act, but into one new round at most."""
    name = _first_able(scene)
    if not name and rounds(scene).order:
        _new_round(scene)
        name = _first_able(scene)
    _announce(scene, name)


def _first_able(scene: Modern) -> str:
    """Begin the round's remaining turns until one can be taken. Blank if none can."""
    acted = set(rounds(scene).acted)
    for name in rounds(scene).order:
        if name not in acted:
            if _begin_turn(scene, name):
                return name
            _end_turn(scene, name)
    return ""


def _announce(scene: Modern, name: str) -> None:
    set_rounds(scene, up=name, turn=scene.number)
    fights.announce(scene, name, rounds(scene).round)


def _new_round(scene: Modern) -> None:
    schedule.end_of_round(scene)
    set_rounds(scene, round=rounds(scene).round + 1, acted=(), surprised=())
    scene.note("round begins", round=rounds(scene).round)
    for name in rounds(scene).order:
        set_beat(scene, name, reactions=0, concentrating=False, preempted=None)
    if not (rounds(scene).by_hand or scene.option("fixed-initiative")):
        _roll_initiative(scene, positions={})
    elif not rounds(scene).by_hand:  # a side that moved first did so only once
        _sort_by_initiative(scene)


def _will(scene: Modern, name: str, label: str, *found: Mod) -> Check:
    return checks.check(scene, name, toughness(scene.book, scene[name]), label, *found, die="recovery")


def sits_out(scene: Modern, name: str) -> bool:
    return name in rounds(scene).surprised or nerve(scene, name) == FREEZE or giving_up.takes_no_turns(scene[name])


def seem_ready(scene: Modern, name: str) -> None:
    set_beat(scene, name, tasks=0, guard=None, fumbled=(), waiting=False, preempted=None, metres=0)
    set_beat(scene, name, acted=False, loading=False, willed=False)
    scene.unmark(name, "faltering")


def _begin_turn(scene: Modern, name: str) -> bool:
    """Make the rolls that are due, and say whether they leave a turn to take."""
    schedule.start_of_turn(scene, name)
    seem_ready(scene, name)
    if scene.severity(scene[name]) > INCAPACITATED or scene[name].has("unconscious"):
        return False
    if giving_up.takes_no_turns(scene[name]):
        return False
    brawls.remember_stun(scene, name)
    if name in rounds(scene).surprised:
        scene.events.append(LostTurn("surprised", name))
        return False
    if scene[name].has("stunned") and not recover(scene, name):
        return False
    if nerve(scene, name) == FREEZE:
        scene.events.append(LostTurn("freezes", name, round=rounds(scene).round))
        return False
    if not find_the_will(scene, name):
        scene.events.append(LostTurn("cannot find the will", name))
        return False
    if nerve(scene, name) == PANIC:
        scene.note("panics", name)
    return True


def find_the_will(scene: Modern, name: str) -> bool:
    """Say whether somebody in a fight can do anything at all. The Incapacitated roll for that once in a turn."""
    who = scene[name]
    spent = max([who.wound, *who.exhaustion.values()]) >= INCAPACITATED and not who.machine
    if not spent or who.beat.willed or not fights.fighting(scene, name):
        return True
    if _will(scene, name, "Will to act").passed:
        set_beat(scene, name, willed=True)
        return True
    scene.mark(name, "faltering")
    return False


def recover(scene: Modern, name: str) -> bool:
    qr = _will(scene, name, "Recovery", *lore.automatic(scene.book, scene[name], "stun recovery")).qr
    if qr <= 4:
        scene.unmark(name, "stunned")
    elif qr == 10:
        stun(scene, name, "unconscious")
    if qr == 1:
        scene.note("recovers at once", name)
        return True
    scene.events.append(LostTurn({7: "stays stunned", 10: "passes out"}.get(qr, "recovers"), name))
    return False


def steady(scene: Modern, name: str) -> None:
    steadied = _will(scene, name, "Steadying").passed
    if steadied:
        scene.unmark(name, "shaken")
    scene.note("no longer" if steadied else "still", name, condition="shaken")


def _end_turn(scene: Modern, name: str) -> None:
    who = scene[name]
    if who.has("shaken") and not (scene.helpless(who) or giving_up.takes_no_turns(who)):
        steady(scene, name)
    schedule.end_of_turn(scene, name)
    set_rounds(scene, acted=(*rounds(scene).acted, name))


def board(scene: Modern) -> Board:
    """Initiative is private, so those still to act stand in the table's order, unless the GM has set another."""
    fight = rounds(scene)
    members = set(fight.order)
    names = [name for name in fight.acted if name in members]
    if fight.up:
        names.append(fight.up)
    names += fight.order if fight.by_hand else [name for name in scene.table.combatants if name in members]
    standings = (
        Standing(
            name,
            acted=name in fight.acted,
            waiting=scene[name].beat.waiting,
            panicking=name == fight.up and nerve(scene, name) == PANIC,
        )
        for name in dict.fromkeys(names)
    )
    return Board(tuple(standings), secret_order=() if fight.by_hand else fight.order)
