"""Plays a turn with nobody's help, for Auto and for simulated fights."""

from collections.abc import Callable

from bot import pacing
from bot.advisor import defence_choices, morale, opponents, tactics
from bot.advisor.rehearsal import Step, attempt, take
from bot.rules import fights
from bot.rules.combatant import Combatant
from bot.rules.scene import AnyScene

QUICK_PLAY = "quick-play"  # the option with which the NPCs always play themselves
_MOST_ACTIONS = 12  # in one turn

StopsBefore = Callable[[AnyScene, Step], bool]


def play_turn(scene: AnyScene, stops_before: StopsBefore = lambda scene, step: False) -> bool:
    """Whoever is up does the best thing until there is none, and ends the turn, unless a player must answer.

    `stops_before` is asked before each step. Returns False if it has stopped the turn, which then stays open.
    """
    fight = scene.table.fight
    assert fight is not None
    if morale.may_break(scene, scene[fight.up]) and morale.check(
        scene, fight.up, tactics.can_hurt_anybody(scene, fight.up)
    ):
        return True
    for _ in range(_MOST_ACTIONS):
        plan = tactics.choice(scene, fight.up)
        if plan is None:
            break
        for place, step in enumerate(plan.steps):
            if place and attempt(scene, [step]) is None:  # an earlier step has gone badly
                scene.note("plan cut short", fight.up)
                break
            if stops_before(scene, step):
                return False
            take(scene, step)
            use_held_attacks(scene, fight.up)
            if scene.table.waiting or not fights.is_up(scene, fight.up):
                break
        defence_choices.settle_the_defenceless(scene)
        if scene.table.waiting or not fights.is_up(scene, fight.up):
            return True
    if not opponents.decided(scene):
        scene.edition.fight.advance(scene, to="")
    return True


def holding_an_attack(scene: AnyScene) -> list[Combatant]:
    """The NPCs who have kept one back."""
    holds = scene.edition.offers.held_attack
    return [who for who in scene.table.combatants.values() if not who.owner and holds(scene, who)]


def use_held_attacks(scene: AnyScene, target: str) -> None:
    """Each NPC in view who has kept an attack back makes it on somebody who has just acted, if they can."""
    for who in holding_an_attack(scene):
        pacing.give_way()
        if scene.table.waiting or "hidden" in (who.visibility, scene[target].visibility):
            continue
        if attack := tactics.held_attack(scene, who.name, target):
            take(scene, attack)
