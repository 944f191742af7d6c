"""/next."""

from bot.commands.combat.after_action import move_on, practising, running_fight
from bot.commands.combat.fight import TURN_DICE
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import NotAllowed
from bot.language import keys, kinds
from bot.language.syntax import Syntax
from bot.markup import code
from bot.replies.cards import turn_card
from bot.rules import fights


@command(
    "next",
    "End the turn, make the rolls that are due, and ping whoever is up",
    "/next",
    "/next Amy",
    "/next round",
    syntax=Syntax(names=(kinds.COMBATANT,), words=("round",), keys=(keys.TURN_NUMBER, *TURN_DICE), verbs="next"),
    quick=True,
)
async def next_(call: Call) -> None:
    scene = call.scene
    if call.table.waiting and not call.table.fight and not call.terms.left:
        call.rights.require_gm()
        fights.settle_waiting(scene)
        move_on(call)
        return
    fight = running_fight(call)
    to = call.targets.one_named().name
    if call.terms.one(keys.TURN_NUMBER, fight.turn) != fight.turn:
        raise NotAllowed("That turn has already ended.", turn_card.SHOW)
    if not to and call.terms.flag("round"):
        call.rights.require_gm("Only the GM ends the round.")
        call.terms.finish()
        fights.end_round(scene, fight.round)
        move_on(call)
        return
    if to:
        call.rights.require_gm("Only the GM jumps to someone.")
        if not fights.fighting(scene, to):
            raise NotAllowed(f"{to} is not in the fight. Bring them in with {code('/fight join')}.")
    elif scene[fight.up].owner != call.user and not practising(call):
        call.rights.require_gm("It is not your turn to end.")
    call.terms.finish()
    fights.settle_waiting(scene)
    scene.edition.fight.advance(scene, to)
    move_on(call)
