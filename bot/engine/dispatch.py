"""Reads a line, runs its handler, and holds the handler to its contract. Nothing here is saved."""

import re
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import auto_play, full_clocks, hidden_turns, namesakes, privacy, saved_rolls, undone_dice
from bot.engine.call import Call
from bot.engine.order import Again, Allowed, Order, Queued
from bot.engine.outcome import Writes
from bot.engine.registry import COMMANDS, Command, find
from bot.errors import NotAllowed, Question, UserError
from bot.language import fixes, keys, kinds
from bot.language.clauses import Clause
from bot.language.misreadings import name_or_word
from bot.language.names import fold
from bot.language.reader import read
from bot.language.terms import Terms
from bot.language.vocabulary import Vocabulary
from bot.markup import person
from bot.replies.cards import turn_card
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer
from bot.rules.campaign import chases
from bot.rules.combat import practice_fight
from bot.rules.dice import Die
from bot.rules.events import Breach, Check, Hit, Impossible, Refusal

MAX_RERUNS = 5

_WHILE_DAMAGED = ("help", "table reset", "table yes", "table gm")
_DAMAGED = (
    "This table's saved game is damaged. The bot's host can restore a backup, or the GM can erase it with /table reset."
)

_CHANNEL_LINK = re.compile("<#([0-9]+)>")

Stop = Question | Impossible | UserError


class BrokenContract(Exception):
    """A handler did something that would have been lost. It is a bug, and never the user's fault."""


class Ending(Struct):
    """How a call ended: what its handler returned, or what stopped it."""

    call: Call
    result: Reply | Order | Stop | None

    @property
    def misread(self) -> bool:
        """Whether the line itself is at fault, as opposed to being forbidden by the book."""
        return isinstance(self.result, UserError | Impossible) and not isinstance(self.result, Refusal)


async def carry_out(order: Order, new_call: Callable[[Order], Call]) -> Ending:
    """Run an order, and then each that its handler returns. The ending's result is never an Order."""
    for _ in range(MAX_RERUNS + 1):
        ending = await _run(new_call(order))
        following = ending.result or _with_roll_entered(ending)
        if not isinstance(following, Order):
            return ending
        takes_seat = following.takes_seat or order.takes_seat
        order = replace(following, takes_seat=takes_seat, closes=(*order.closes, *following.closes))
    raise BrokenContract(f"/{ending.call.line.command} is still returning orders after {MAX_RERUNS} reruns.")


def _with_roll_entered(ending: Ending) -> Order | None:
    """The order again with roll= entering its first D100, if no die went by that name."""
    call = ending.call
    dice = call.scene.dice
    first = next((die for die in dice.rolled if die.sides == 100), None)
    unused = any(name == keys.ROLL for name, _ in dice.entered)
    if first is None or not unused or first.entered or call.order.roll_is or call.trial:
        return None
    return replace(call.order, roll_is=first.name, kept_dice=(*dice.rolled, *call.roller.kept))


def _begin(call: Call) -> None:
    """Seat the caller if the order says so, and decide whether the rules may refuse them."""
    if call.order.takes_seat and not call.seats.gms:
        call.name_gms([call.request.user])
        call.scene.note("gm", user=person(call.request.user))
    origin = call.order.origin
    call.scene.strict = isinstance(origin, Queued) or not (call.rights.gm or isinstance(origin, Allowed))


async def _run(call: Call) -> Ending:
    _begin(call)
    words = call.vocabulary()
    seats = call.seats
    told = len(call.scene.events)
    try:
        await saved_rolls.spell_out(call, words)
        command, clauses = _read(call, words)
        if call.saved.damaged and command.name not in _WHILE_DAMAGED:
            raise NotAllowed(_DAMAGED)
        if command.gm:
            call.rights.require_gm()
        undone_dice.lend(call)
        result = await _handle(call, command, clauses)
        if result is None:
            _require_own_dice(call)
            hidden_turns.require_known(call)
            practice_fight.end_if_outgrown(call.scene, before=call.start)
        result = privacy.held(call, result)
        if result is None and not (call.trial or call.outcome.outside_undo or isinstance(call.order.origin, Queued)):
            await auto_play.carry_on(call, goes_through)
            chases.end_if_over(call.scene)
            full_clocks.tick(call)
    except (Question, Impossible, UserError) as stop:
        return Ending(call, stop)
    if result is not None:
        # A preview of what the book forbids has not done it.
        events = [event for event in call.scene.events[told:] if not isinstance(event, Breach)]
        happened = events or call.scene.dice.rolled or call.outcome.writes != Writes()
        if happened or call.table != call.start or call.seats != seats:
            raise BrokenContract(f"/{command.name} changed something, so it must return None to have that saved.")
    namesakes.settle(call)
    return Ending(call, result)


def _require_own_dice(call: Call) -> None:
    """By entering one face after another, a player could find an NPC's success chance."""
    scene = call.scene
    if not call.line.entered or call.rights.gm or not call.rights.gms:
        return
    rolls = [event.pain if isinstance(event, Hit) else event for event in scene.events]
    own = [Die(name, 100, face, entered=True) for name, face in call.line.entered]
    entered = [roll for roll in rolls if isinstance(roll, Check) and scene.dice.rolled[roll.die] in own]
    if not all(Viewer(call.table.combatants).sees_numbers(roll.chance.who) for roll in entered):
        scene.breach("enters an NPC's die")


async def goes_through(call: Call) -> bool:
    """Run a call, and say whether it ran to its end."""
    return (await _run(call)).result is None


async def _handle(call: Call, command: Command, clauses: list[Clause]) -> Reply | Order | None:
    """Run the handler for each clause, as one change. It is private if any part of it is."""
    result = None
    private = False
    unused: list[tuple[str, int]] = []
    for clause in clauses:
        call.line.terms = Terms(clause)
        _enter_dice(call)
        result = await command.handler(call)
        call.terms.finish()
        if call.scene.luck:
            raise UserError("“hero” has no roll to act on here.")
        if result is not None and len(clauses) > 1:
            raise UserError("Those cannot share a line. Send them one at a time.")
        private = private or call.outcome.private
        unused += call.scene.dice.entered
    call.outcome.private = private
    call.outcome.buttons = list(dict.fromkeys(call.outcome.buttons))
    call.scene.dice.entered = unused
    return result


def _read(call: Call, words: Vocabulary) -> tuple[Command, list[Clause]]:
    """Fill in the call's line, and take the terms that every command treats alike."""
    line = call.line
    command, line.text = find(call.order.lines[0])
    line.command = command.name
    line.any_prefix = command.syntax.any_prefix
    _require_no_namesake(command, words)
    if command.name != "table join":  # Discord turns a #comment into a link if a channel has that name
        line.text = _CHANNEL_LINK.sub(lambda link: f"#{call.request.channels.get(link[1], 'channel')}", line.text)
    if call.order.answers and not command.form:
        line.text = " ".join([line.text, *call.order.answers])
        call.order = replace(call.order, lines=(f"/{command.name} {line.text}",), answers=None)

    first, *rest = read(line.text, command.syntax, words)
    for layer, text in enumerate(call.order.lines[1:], 1):
        more_dice = bool(first) and first[0].kind == kinds.DICE
        more, *further = read(fixes.terms_of(text), command.syntax, words, layer, more_dice)
        if further or (rest and any(term.kind not in (kinds.PRIVACY, kinds.COMMENT) for term in more)):
            raise NotAllowed("A fix is for a line of one clause. Undo it, and type it again.")
        first = fixes.joined(first, more, text)
    found = [term for clause in (first, *rest) for term in clause]
    namesakes.tell_apart(call, found)
    line.terms = Terms(first)
    line.as_read = tuple(found)
    line.gms_own = call.rights.gm and any(privacy.is_for_the_gm_alone(call, term) for term in found)
    _hold_to_the_card(call)
    line.comment = line.terms.one(kinds.COMMENT, "")
    privacy.read(call, command, found)
    people = (term.value for term in found if term.kind in (kinds.PERSON, kinds.WHISPER, keys.PLAYER))
    call.outcome.mentioned = tuple(user for user in people if user not in ("me", "none"))
    return command, [list(line.terms.left), *rest]


def _require_no_namesake(command: Command, words: Vocabulary) -> None:
    """Ask about a stored name that has since become a subcommand."""
    name = words.roster.exact.get(fold(command.subcommand))
    if name and not words.by_bot and kinds.COMBATANT in COMMANDS[command.name.split()[0]].syntax.names:
        raise name_or_word(command.subcommand)


def _hold_to_the_card(call: Call) -> None:
    """Refuse a stale control, and hold a live one to the rules. A fix of it is a typed line like any other."""
    stamp = call.terms.one(keys.CARD)
    if stamp is None or call.order.table is not None:
        return
    if stamp != call.stamp:
        ways = [turn_card.SHOW] if call.table.fight else []
        what = "chase" if call.table.chase else "fight"
        raise NotAllowed(f"The {what} has moved on since that button was made, so nothing was done.", *ways)
    call.line.on_card = True
    call.scene.strict = not isinstance(call.order.origin, Allowed)


def _enter_dice(call: Call) -> None:
    """Take the entered dice off the line. Those that a /fix enters stand in for the earlier ones of the same name."""
    dice = call.terms.take(kinds.DIE)
    newest = {term.value[0]: term.layer for term in dice}
    entered = [term.value for term in dice if term.layer == newest[term.value[0]]]
    if not isinstance(call.order.origin, Again):
        roll_is = call.order.roll_is
        call.scene.dice.entered = [(roll_is or name if name == keys.ROLL else name, face) for name, face in entered]
        call.line.entered += call.scene.dice.entered
