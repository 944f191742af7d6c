"""Plays a fight to its end, with everyone taking their best action, by the real rules."""

from collections.abc import Callable
from random import Random
from typing import Literal

from msgspec.structs import replace

from bot.advisor import opponents, self_play
from bot.rules import fights
from bot.rules.actions import Opening
from bot.rules.combatant import Combatant
from bot.rules.dice import Roller
from bot.rules.events import Impossible
from bot.rules.map import ready_maps
from bot.rules.scene import AnyScene, Scene
from bot.rules.table import Table
from bot.rules.values import Frozen

MOST_ROUNDS = 30
MOST_FIGHTERS = 30

Verdict = Literal["won", "lost", "undecided"]


class FightResult(Frozen):
    verdict: Verdict  # for the party
    rounds: int
    down: frozenset[str]
    dead: frozenset[str]


def _self_playing(who: Combatant) -> Combatant:
    """Nobody waits for a player, who is taken to parry unless they have another standing order."""
    defend = who.defend or ("parry" if who.owner else None)
    return replace(who, owner="", visibility="normal", defend=defend, queued="")


def lineup(scene: AnyScene) -> Table:
    """Those in the fight, or with none everyone who could be."""
    table = scene.table
    able = [who.name for who in table.combatants.values() if not opponents.down(scene, who)]
    members = table.fight.order if table.fight else able
    sides = {scene[name].side for name in members if name in able}
    if "party" not in sides or len(sides) < 2:
        raise Impossible("needs two sides")
    if len(members) > MOST_FIGHTERS:
        raise Impossible("too many to simulate", most=MOST_FIGHTERS)
    ready: AnyScene = Scene(table, scene.edition, scene.dice)
    ready.update(combatants={name: _self_playing(who) for name, who in table.combatants.items() if name in members})
    ready_maps.deploy(ready, members)
    return ready.table


def play_out(
    scene: AnyScene, table: Table, random: Random, time_is_up: Callable[[], bool] = lambda: False
) -> FightResult | None:
    """None if the fight is still going on when the time is up."""
    trial: AnyScene = Scene(table, scene.edition, Roller(random))
    fights.settle_waiting(trial)
    if table.fight is None:
        trial.edition.fight.start(trial, Opening(members=tuple(table.combatants)))
    first = table.fight.round if table.fight else 1
    rounds = 1
    while _verdict(trial) == "undecided" and (fight := trial.table.fight) and fight.round - first < MOST_ROUNDS:
        if time_is_up():
            return None
        rounds = fight.round - first + 1
        trial.events.clear()
        self_play.play_turn(trial)
        fights.settle_waiting(trial)
    everyone = trial.table.combatants.values()
    return FightResult(
        verdict=_verdict(trial),
        rounds=rounds,
        down=frozenset(who.name for who in everyone if opponents.down(trial, who)),
        dead=frozenset(who.name for who in everyone if trial.dead(who)),
    )


def _verdict(scene: AnyScene) -> Verdict:
    standing = {who.side for who in scene.table.combatants.values() if not opponents.down(scene, who)}
    if "party" not in standing:
        return "lost"
    return "won" if len(standing) == 1 else "undecided"
