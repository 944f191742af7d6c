"""Plays a fight to its end, with everyone taking their best action, by the real rules."""

from collections.abc import Callable
from functools import lru_cache
from random import Random
from statistics import fmean
from typing import Literal

from msgspec.structs import replace

from bot.advisor import opponents, self_play
from bot.books import edition_of
from bot.rules import checks, fights
from bot.rules.actions import Opening
from bot.rules.book import AnyBook
from bot.rules.campaign import stage
from bot.rules.combat import giving_up
from bot.rules.combatant import Combatant
from bot.rules.dice import Roller
from bot.rules.events import Check, Hit, Impossible
from bot.rules.map import ready_maps
from bot.rules.scene import AnyScene, Scene
from bot.rules.table import Table
from bot.rules.values import INCAPACITATED, Frozen

MOST_ROUNDS = 30
MOST_FIGHTERS = 30

# The weights of luck. Poor ones would only widen the margin, and never bias the estimate.
_OF_AN_ATTACK = {1: 5, 2: 4, 3: 3, 4: 2}  # by QR
_OF_ANOTHER_ROLL = {1: 1, 2: 1, 3: 1, 4: 1}

Verdict = Literal["won", "lost", "undecided"]


class Lineup(Frozen):
    """A table that holds only those who fight, ready to be played many times."""

    table: Table
    opening: Opening | None  # None for a fight that is under way


class FightResult(Frozen):
    verdict: Verdict  # for the party
    rounds: int
    fallen: frozenset[str]
    dead: frozenset[str]
    gave_up: frozenset[str]
    luck: float = 0  # the party's, which averages zero over many fights


def _self_playing(who: Combatant) -> Combatant:
    """Nobody waits for a player, who never rolls morale, and parries unless they have another standing order."""
    if who.owner:
        conditions = [name for name in who.conditions if name not in ("fearless", "ruthless")]
        who = replace(who, defend=who.defend or "parry", conditions=(*conditions, "fearless"))
    return replace(who, owner="", visibility="normal", queued="")


def lineup(scene: AnyScene, opening: Opening | None) -> Lineup:
    """Those in the running fight, or with an opening those of it who can fight. Bystanders are left out."""
    ready: AnyScene = Scene(scene.table, scene.edition, scene.dice)
    if opening:
        ready.update(fight=None, waiting=())
        stage.bring_on(ready, opening.members)
        giving_up.start_afresh(ready, opening.members)
        names = [name for name in opening.members if not opponents.down(ready, ready[name])]
    else:
        assert scene.table.fight is not None
        names = list(scene.table.fight.order)
    members = [name for name in names if ready[name].side != giving_up.NEUTRAL]
    sides = {ready[name].side for name in members if not opponents.down(ready, ready[name])}
    if "party" not in sides or len(sides) < 2:
        raise Impossible("needs two sides")
    if len(members) > MOST_FIGHTERS:
        raise Impossible("too many to simulate", most=MOST_FIGHTERS)
    everyone = ready.table.combatants
    ready.update(combatants={name: _self_playing(who) for name, who in everyone.items() if name in names})
    ready_maps.deploy(ready, members)
    if opening is None:
        return Lineup(ready.table, opening=None)
    ready.update(combatants={name: ready[name] for name in members})
    positions = tuple((name, ef) for name, ef in opening.positions if name in members)
    return Lineup(ready.table, replace(opening, members=tuple(members), positions=positions))


def play_out(ready: Lineup, number: int, time_is_up: Callable[[], bool] = lambda: False) -> FightResult | None:
    """Play one fight, whose dice follow from its number. None if it is still going on when the time is up."""
    trial: AnyScene = Scene(ready.table, edition_of(ready.table), Roller(Random(number)))
    _begin(trial, ready.opening)
    first = ready.table.fight.round if ready.table.fight else 1
    rounds = 1
    luck = 0.0
    while _verdict(trial) == "undecided" and (fight := trial.table.fight) and fight.round - first < MOST_ROUNDS:
        if time_is_up():
            return None
        rounds = fight.round - first + 1
        trial.events.clear()
        closeness = _closeness(trial)
        self_play.play_turn(trial)
        fights.settle_waiting(trial)
        luck += _luck(trial) * closeness
    everyone = trial.table.combatants.values()
    return FightResult(
        verdict=_verdict(trial),
        rounds=rounds,
        fallen=frozenset(who.name for who in everyone if opponents.fallen(trial, who)),
        dead=frozenset(who.name for who in everyone if trial.dead(who)),
        gave_up=frozenset(who.name for who in everyone if giving_up.has_given_up(who)),
        luck=luck,
    )


def _begin(trial: AnyScene, opening: Opening | None) -> None:
    """Start the fight, or send the bystanders out of one that is under way. A side with the lead moves first."""
    fights.settle_waiting(trial)
    if opening:
        trial.edition.fight.start(trial, opening)
    elif bystanders := [who.name for who in trial.table.combatants.values() if who.side == giving_up.NEUTRAL]:
        for name in bystanders:
            trial.change(name, token=None)
        fights.leave(trial, bystanders)
    if trial.edition.fight.leading_side(trial):
        trial.edition.fight.use_the_lead(trial, "first")


def _verdict(scene: AnyScene) -> Verdict:
    standing = opponents.sides_standing(scene)
    if "party" not in standing:
        return "lost"
    return "won" if len(standing) == 1 else "undecided"


def _strength(scene: AnyScene, who: Combatant) -> float:
    return 0 if opponents.down(scene, who) else 1 - scene.severity(who) / INCAPACITATED


def _closeness(trial: AnyScene) -> float:
    """Luck counts most in a close fight. This is 1 while both sides have the same share of their strength left."""
    everyone = trial.table.combatants
    strengths = trial.for_each_sheet(_strength, everyone)
    party = fmean(strengths[name] for name, who in everyone.items() if who.side == "party")
    foes = fmean(strengths[name] for name, who in everyone.items() if who.side != "party")
    return (min(party, foes) / max(party, foes)) ** 2


def _luck(trial: AnyScene) -> float:
    """How much better than on average the party has rolled in this turn, less the same for its foes."""
    luck = 0.0
    for event in trial.events:
        roll = event.pain if isinstance(event, Hit) else event
        if isinstance(roll, Check):
            worths = _worths(trial.book, roll.chance.sc, is_an_attack=bool(roll.target))
            sign = 1 if trial[roll.chance.who].side == "party" else -1
            luck += sign * worths[trial.dice.rolled[roll.die].face]
    return luck


@lru_cache(maxsize=1024)
def _worths(book: AnyBook, sc: int, is_an_attack: bool) -> dict[int, float]:
    """What each face of a D100 is worth, above the average of them all."""
    by_qr = _OF_AN_ATTACK if is_an_attack else _OF_ANOTHER_ROLL
    worths = {face: by_qr.get(qr, 0) for qr, faces in checks.faces(book, sc).items() for face in faces}
    average = fmean(worths.values())
    return {face: worth - average for face, worth in worths.items()}
