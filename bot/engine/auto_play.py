"""Lets the NPCs play themselves after a command: for Auto, in quick play and in a practice fight."""

import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from bot.advisor import defence_choices, opponents, self_play, tactics
from bot.advisor.rehearsal import Step
from bot.advisor.self_play import QUICK_PLAY
from bot.engine import held_actions, pings, queued_actions
from bot.engine.call import Call
from bot.engine.outcome import CardRole
from bot.replies import start_buttons
from bot.rules.actions import Attack, Deed
from bot.rules.combat import unseen_attackers
from bot.rules.combatant import Combatant
from bot.rules.events import Note
from bot.rules.scene import AnyScene
from bot.rules.values import DYING
from bot.store.journal import AutoStop

_SECONDS = 2  # after which the rest of a large fight takes another tap, since the table waits meanwhile
_MORE_ROUNDS = 10  # for if no player is able to act


async def carry_on(call: Call, run: Callable[[Call], Awaitable[bool]]) -> None:
    """Play whatever follows a command by itself: the end of a spent turn, queued actions, and the NPCs' turns."""
    is_open = not (call.outcome.private or call.line.privacy)
    if is_open:
        unseen_attackers.take_note(call.scene)
    if is_open and _draws_held_attacks(call):
        call.scene.note("foes were waiting")
        with _npcs_dice(call):
            self_play.use_held_attacks(call.scene, call.targets.chosen or "")
            defence_choices.settle_the_defenceless(call.scene)
        _tell_of_the_fallen(call)
        if _fallen(call):
            return
    if is_open and _ends_the_turn(call):
        call.scene.edition.fight.advance(call.scene, to="")
    await queued_actions.play(call, run)
    if not (call.table.fight and (call.outcome.auto or (is_open and _goes_on_unasked(call)))):
        return
    npcs = Run(call)
    while npcs.play():
        await queued_actions.play(call, run)
    _tell_of_the_fallen(call)


@contextmanager
def _npcs_dice(call: Call) -> Iterator[None]:
    """What the line has entered is for its own rolls. Once an NPC has rolled, a player cannot undo the command."""
    dice = call.scene.dice
    entered, dice.entered = dice.entered, []
    rolled = len(dice.rolled)
    yield
    dice.entered = entered
    call.outcome.shared |= len(dice.rolled) > rolled and not call.table.practice


def _draws_held_attacks(call: Call) -> bool:
    """Whether a player has just acted in their turn, while NPCs hold attacks that they chose by themselves."""
    up = call.targets.up()
    has_acted = call.outcome.card is CardRole.LIVE and up.owner and call.targets.chosen == up.name
    if not (has_acted and call.seats.holding_by_auto) or pings.turn_changed(call) or call.table.waiting:
        return False
    return any(who.rank in call.seats.holding_by_auto for who in self_play.holding_an_attack(call.scene))


def _ends_the_turn(call: Call) -> bool:
    """In quick play, a tapped action does if it leaves nothing worth doing."""
    scene = call.scene
    up = call.targets.up()
    if not (scene.option(QUICK_PLAY) and call.line.on_card and up.owner and call.targets.chosen == up.name):
        return False
    if pings.turn_changed(call) or call.table.waiting or opponents.decided(scene):
        return False
    return not (unseen_attackers.may_look(scene, up.name) or tactics.best(scene, up.name, most=1))


def _goes_on_unasked(call: Call) -> bool:
    before = call.saved.table
    stop = call.saved.seats.auto_stop
    if call.table.waiting:
        return False
    if any(waiting.number == stop.attack for waiting in before.waiting):
        return True
    was_held_up = stop.holders and before.fight and before.fight.turn == stop.turn
    if was_held_up and not pings.turn_changed(call) and call.outcome.card is CardRole.LIVE:
        return not held_actions.holding_things_up(call.scene, call.seats)
    return call.scene.option(QUICK_PLAY) and (pings.calls_anew(call) or QUICK_PLAY not in before.options)


def npc_is_up(scene: AnyScene) -> bool:
    """Or nobody is, since all are stunned."""
    fight = scene.table.fight
    if fight is None or scene.table.waiting or opponents.decided(scene):
        return False
    up = scene[fight.up]
    leaders = scene.edition.fight.leading_side(scene)
    return not up.owner and (leaders != "party" or up.side == leaders)  # or else the players have a choice to make


def _fallen(call: Call) -> list[Combatant]:
    """The players' characters whom this command has left dying or dead."""
    scene = call.scene
    players = (who for who in call.table.combatants.values() if who.owner and scene.severity(who) >= DYING)
    return [who for who in players if scene.severity(who) > scene.severity(call.start.combatants.get(who.name, who))]


def _tell_of_the_fallen(call: Call) -> None:
    """That is for the GM to look at, so it heads a message of its own."""
    fallen = _fallen(call)
    for who in fallen:
        call.scene.events.insert(0, Note("has died" if call.scene.dead(who) else "is dying", who.name))
    if fallen:
        call.outcome.card = CardRole.LIVE_APART
    if any(map(call.scene.dead, fallen)):
        call.outcome.buttons.append(start_buttons.MAKE_CHARACTER)


class Run:
    """The turns that play themselves within one command."""

    def __init__(self, call: Call) -> None:
        assert call.table.fight is not None
        self._call = call
        self._last_round = call.table.fight.round + (1 if call.outcome.auto else _MORE_ROUNDS)
        self._deadline = time.monotonic() + _SECONDS
        self._stands_in_for = call.outcome.stands_in_for
        stop = call.saved.seats.auto_stop
        self._holders_have_had_their_say = stop.turn == call.table.fight.turn
        self._is_announced = bool(call.table.practice)  # whose one foe needs no heading
        self._has_stopped = False

    def play(self) -> bool:
        """Play on until somebody else must act, and say whether any turn was played."""
        call = self._call
        scene = call.scene
        has_played = False
        with _npcs_dice(call):
            while self._may_go_on():
                self._play_a_turn()
                has_played = True
        if has_played:
            call.outcome.card = CardRole.LIVE
            call.seat(holding_by_auto=tuple(who.rank for who in self_play.holding_an_attack(scene)))
        return has_played

    def _play_a_turn(self) -> None:
        call = self._call
        self._announce()
        is_hidden = call.targets.up().visibility == "hidden"
        absent = self._stands_in_for
        if absent and unseen_attackers.may_look(call.scene, absent) and not tactics.best(call.scene, absent, most=1):
            unseen_attackers.look_for(call.scene, absent)
        self._has_stopped = not self_play.play_turn(call.scene, self._stops_before)
        self._stands_in_for = ""
        if is_hidden and not call.line.privacy:
            unseen_attackers.take_note(call.scene)
        if call.table.waiting:
            assert call.table.fight is not None
            said = call.table.fight.turn if self._holders_have_had_their_say else 0
            call.seat(auto_stop=AutoStop(attack=call.scene.number, turn=said))
        self._holders_have_had_their_say = False

    def _may_go_on(self) -> bool:
        call = self._call
        fight = call.table.fight
        if fight is None or self._has_stopped or fight.round > self._last_round or _fallen(call):
            return False
        if self._stands_in_for and self._stands_in_for == fight.up and not call.table.waiting:
            return True
        return npc_is_up(call.scene) and time.monotonic() < self._deadline

    def _announce(self) -> None:
        scene = self._call.scene
        if self._stands_in_for and self._stands_in_for == self._call.targets.up().name:
            scene.note("plays itself", self._stands_in_for)
        elif not self._is_announced:
            self._is_announced = True
            has_allies = any(who.side == "party" and not who.owner for who in opponents.in_view(scene))
            scene.note("NPCs act" if has_allies else "foes act")

    def _stops_before(self, scene: AnyScene, step: Step) -> bool:
        call = self._call
        fight = call.table.fight
        assert fight is not None
        if _fallen(call):
            return True
        is_a_move = isinstance(step, Deed) and bool(step.hex or step.metres)
        if self._holders_have_had_their_say or not (isinstance(step, Attack) or is_a_move):
            return False
        holders = held_actions.could_interrupt(scene, fight.up)
        if holders:
            scene.note("about to act", fight.up)
            call.seat(auto_stop=AutoStop(turn=fight.turn, holders=tuple(who.rank for who in holders)))
        return bool(holders)
