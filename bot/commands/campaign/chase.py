"""/chase."""

from bot.commands import arguments
from bot.commands.table.start import form
from bot.controls import MOST_OPTIONS, Box, Button, Option
from bot.engine.call import Call
from bot.engine.order import Order
from bot.engine.outcome import CardRole
from bot.engine.registry import command
from bot.errors import Incomplete, Misread, NotAllowed, UserError
from bot.language import keys, kinds
from bot.language.syntax import Syntax
from bot.markup import code
from bot.replies import control_lines, start_buttons
from bot.replies.reply import Reply
from bot.rules.campaign import chases
from bot.rules.combatant import Combatant
from bot.rules.state.chase import Chase

_USUAL_RANGE = 3


def _running(call: Call) -> Chase:
    if call.table.chase is None:
        ways = [start_buttons.CHASE] if call.rights.gm else []
        raise NotAllowed(f"No chase is on. The GM starts one, as in {code('/chase Amy after Courier')}.", *ways)
    return call.table.chase


@command(
    "chase",
    "Start a chase on foot or by vehicle, or show its card",
    "/chase Amy after Thug1 range=3",
    "/chase",
    syntax=Syntax(
        names=(kinds.COMBATANT, kinds.DISTANCE), words=("after", "flees"), keys=(keys.RANGE,), verbs="chase", pairs=True
    ),
)
async def chase(call: Call) -> None:
    if not call.terms.left:
        _running(call)
        call.scene.note("chase stands")
        call.outcome.card = CardRole.LIVE_ANEW
        return
    call.rights.require_gm("Only the GM starts a chase.")
    if call.table.chase:
        raise NotAllowed(f"A chase is on. End it first, with {code('/chase end')}.")
    pursuer, quarry = (chases.driver_of(call.scene, who) for who in _two(call))
    if hidden := [who.name for who in (pursuer, quarry) if who.visibility == "hidden"]:
        raise NotAllowed(f"Everyone sees a chase, and {hidden[0]} is hidden. Reveal them first.")
    if call.line.privacy:
        raise NotAllowed("Everyone sees a chase, so it cannot be secret.")
    chases.begin(call.scene, pursuer, quarry, start=_range(call))
    call.outcome.card = CardRole.LIVE


def _two(call: Call) -> tuple[Combatant, Combatant]:
    """The pursuer and the quarry."""
    order = [term.kind for term in call.terms.left if term.kind in (*kinds.PEOPLE, kinds.WORD)]
    word = call.terms.choice("after", "flees")
    named = call.targets.group()
    if len(named) != 2:
        raise Incomplete("Who is after whom? Name one pursuer and one quarry, or their vehicles.")
    first, second = named
    if order[1:2] != [kinds.WORD]:
        guesses = [f'"{one.name}" after "{other.name}"' for one, other in ((first, second), (second, first))]
        raise Misread("Who is after whom?", call.line.text, [] if call.terms.left else guesses)
    return (first, second) if word == "after" else (second, first)


def _range(call: Call) -> int:
    term = call.terms.term(keys.RANGE)
    if term is None:
        return _USUAL_RANGE
    has_a_unit = not term.text[-1].isdecimal()
    if has_a_unit and term.value in chases.METRES:
        return chases.METRES.index(int(term.value))
    if has_a_unit or term.value not in range(chases.ESCAPE):
        steps = ", ".join(f"{step} for {metres:,} m" for step, metres in enumerate(chases.METRES))
        raise UserError(f"A chase's range is a step: {steps}.")
    return int(term.value)


@command(
    "chase roll",
    "Flee or pursue, when it is your turn in a chase",
    "/chase roll",
    "/chase roll +1 roll=37",
    syntax=Syntax(names=(kinds.MODIFIER,), words=("hero",), keys=(keys.ROLL, *keys.HIT_DICE)),
)
async def roll(call: Call) -> None:
    running = _running(call)
    who = chases.up(call.scene, running)
    if who.owner != call.user:
        call.rights.require_gm(f"It is {who.name}'s turn.")
    if call.line.privacy:
        raise NotAllowed("Everyone sees the range shift, so that roll cannot be secret.")
    asked = arguments.asked(call.terms)
    arguments.luck(call)
    call.terms.finish()
    chases.roll(call.scene, running, asked)
    chases.end_if_over(call.scene)
    _offer_undo(call)
    call.outcome.card = CardRole.LIVE


def _offer_undo(call: Call) -> None:
    """A tap that ends the chase leaves no card to carry the button."""
    if call.line.on_card and call.table.chase is None:
        call.outcome.buttons.append(Button("Undo", f"/undo {call.scene.number}"))


@command("chase end", "Call the chase off", "/chase end", gm=True)
async def end(call: Call) -> None:
    _running(call)
    chases.call_off(call.scene)
    _offer_undo(call)


@command("chase form", "Start a chase in a form", gm=True, form=True)
async def in_a_form(call: Call) -> Reply | Order:
    if answers := call.answers(3):
        pursuer, quarry, start = answers
        return call.run(f"/chase {pursuer} after {quarry} {start}")
    able = [who for who in call.targets.visible() if who.visibility != "hidden" and not call.scene.dead(who)]
    if len(able) < 2:
        raise NotAllowed("A chase takes two.", start_buttons.ADD_FOES)
    able.sort(key=lambda who: (who.offstage, not who.owner))
    people = tuple(Option(who.name, control_lines.who(call.scene, who.name)) for who in able[:MOST_OPTIONS])
    newest = max(able[1:MOST_OPTIONS], key=lambda who: (not who.owner, who.rank))
    ranges = tuple(Option(f"{metres:,} m", f"range={step}") for step, metres in enumerate(chases.METRES))
    return form(
        "Start a chase",
        "/chase form",
        "/chase Amy after Courier range=3",
        Box("Who gives chase", people[0].value, options=people),
        Box("Who runs", control_lines.who(call.scene, newest.name), options=people),
        Box("How far apart", f"range={_USUAL_RANGE}", options=ranges),
    )
