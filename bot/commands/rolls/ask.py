"""/roll ask: the GM calls for a roll, and each player makes their own."""

from bot.commands import arguments
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete, NotAllowed
from bot.language import kinds
from bot.language.syntax import Syntax
from bot.replies import start_buttons
from bot.replies.cards.called_roll import what_is_rolled
from bot.rules.rolls import called_rolls


@command(
    "roll ask",
    "Call for a roll, which each player makes with one tap",
    "/roll ask party stealth -1",
    syntax=Syntax(names=(kinds.COMBATANT, kinds.ABILITY, kinds.MODIFIER), verbs="ask"),
    gm=True,
)
async def ask(call: Call) -> None:
    scene = call.scene
    called = call.targets.group() or [who for who in call.targets.visible() if who.owner and not scene.dead(who)]
    ability = call.terms.one(kinds.ABILITY)
    if not ability:
        raise Incomplete("What do they roll? Give a skill or an attribute.", "search")
    if not called:
        raise NotAllowed("Nobody has a character here yet.", start_buttons.MAKE_CHARACTER)
    summons = called_rolls.begin(scene, [who.name for who in called], ability, arguments.asked(call.terms))
    scene.note("roll called", roll=what_is_rolled(summons))
    call.outcome.pings = tuple(who.owner for who in called if who.owner)


@command("roll answer", "Make the roll that the GM has called for", syntax=Syntax(words=("all",)))
async def answer(call: Call) -> None:
    scene = call.scene
    latest = call.table.calls[-1].number if call.table.calls else 0
    summons = called_rolls.numbered(scene, call.terms.one(kinds.NUMBER, latest))
    if summons is None:
        raise NotAllowed("That call for a roll is closed.")
    names = called_rolls.still_to_roll(scene, summons)
    if call.terms.flag("all"):
        call.rights.require_gm("Only the GM rolls for the others.")
    else:
        names = [name for name in names if scene[name].owner == call.user]
    if not names:
        playing = call.rights.gm or call.targets.character_of(call.user).name
        raise NotAllowed("You have nothing to roll there.", *([] if playing else [start_buttons.MAKE_CHARACTER]))
    called_rolls.answer(scene, summons, names)
    call.outcome.post = summons.number
