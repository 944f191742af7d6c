"""What follows any action in a fight."""

from bot.advisor import defence_choices, morale, opponents
from bot.controls import Button
from bot.engine import auto_play
from bot.engine.call import Call
from bot.engine.outcome import CardRole
from bot.errors import NotAllowed
from bot.markup import code
from bot.replies import start_buttons
from bot.rules import fights
from bot.rules.combat import practice_fight
from bot.rules.scene import AnyScene
from bot.rules.table import FightState


def running_fight(call: Call) -> FightState:
    if call.table.fight is None:
        raise NotAllowed(f"No fight is on. The GM starts one with {code('/fight start')}.")
    return call.table.fight


def move_on(call: Call) -> None:
    """The reply becomes the live card. In a practice fight, the foe first plays itself."""
    call.outcome.card = CardRole.LIVE
    morale.pass_the_turn(call.scene)
    if call.line.on_card:
        defence_choices.settle_the_defenceless(call.scene)
    if not (call.table.practice and call.table.fight):
        return
    auto_play.Run(call).play()
    if opponents.decided(call.scene) and not call.table.waiting:
        finish(call)


def practising(call: Call) -> bool:
    return any(call.scene[name].owner == call.user for name in call.table.practice)


def _note_the_winner(scene: AnyScene) -> None:
    standing = opponents.sides_standing(scene)
    if not opponents.decided(scene):
        scene.note("nobody wins")
    elif scene.table.practice:
        scene.note("practice won" if "party" in standing else "practice lost")
    elif "party" in standing:
        scene.note("party wins")
    elif any(who.side == "party" for who in opponents.in_view(scene)):
        scene.note("party loses")
    elif standing:
        scene.note("side wins", side=standing[0])
    else:
        scene.note("nobody wins")


def finish(call: Call) -> None:
    """End the fight, with the card that closes it."""
    scene = call.scene
    _note_the_winner(scene)
    fights.end(scene, running_fight(call).round)
    if not call.table.practice:
        call.outcome.card = CardRole.CLOSING
        return
    practice_fight.clear(scene)
    call.outcome.buttons += [
        Button("Practice again", start_buttons.PRACTICE.line, primary=True),
        start_buttons.BE_GM,
        start_buttons.MAKE_CHARACTER,
    ]
