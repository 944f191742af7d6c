"""/roll ask: the GM calls for a roll, and each player makes their own."""

from bot.commands import arguments
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete, NotAllowed
from bot.language import kinds
from bot.language.syntax import Syntax
from bot.replies import start_buttons
from bot.replies.cards.called_roll import roll_call, what_is_rolled
from bot.replies.reply import Reply
from bot.rules.rolls import called_rolls


@command(
    "roll ask",
    "Call for a roll, which each player makes with one tap",
    "/roll ask party stealth -1",
    "/roll ask party search secret",
    syntax=Syntax(names=(kinds.COMBATANT, kinds.ABILITY, kinds.MODIFIER), verbs="ask", often_secret=True),
    gm=True,
)
async def ask(call: Call) -> None:
    scene = call.scene
    has_names = call.terms.has(*kinds.PEOPLE)
    by_name = {term.value for term in call.terms.peek(kinds.COMBATANT)}
    named = [who for who in call.targets.group() if not who.out_of_sight or who.name in by_name]
    called = named if has_names else [who for who in call.targets.present() if who.owner and not scene.dead(who)]
    ability = call.terms.one(kinds.ABILITY)
    if not ability:
        raise Incomplete("What do they roll? Give a skill or an attribute.", "search")
    if not called:
        raise NotAllowed("Nobody has a character here yet.", start_buttons.MAKE_CHARACTER)
    if hidden := [who.name for who in called if who.out_of_sight]:
        raise NotAllowed(f"Everyone sees the call, and {hidden[0]} is out of sight. Roll for them with /roll.")
    privacy = "" if call.line.doubtful else call.line.privacy  # a word in the comment is asked about
    if call.line.comment and privacy:
        raise NotAllowed("Everyone sees the call for a secret roll, so it takes no comment.")
    names = [who.name for who in called]
    summons = called_rolls.begin(scene, names, ability, arguments.asked(call.terms), privacy)
    if privacy:
        call.line.privacy = ""  # it is for the results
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
    if summons.privacy:
        call.line.privacy = summons.privacy
        call.outcome.private = True
    elif call.line.privacy:
        raise NotAllowed("The GM has called for that roll in the open, so it cannot be secret.")


@command("roll results", "The results of a secret call for a roll, as far as you may see them")
async def results(call: Call) -> Reply:
    summons = called_rolls.numbered(call.scene, call.terms.one(kinds.NUMBER, 0))
    if summons is None:
        raise NotAllowed("That call for a roll is closed.")
    return Reply(roll_call(call.scene, summons, call.viewer()).text, private=True)
