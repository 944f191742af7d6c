"""Reads a line and runs its handler. Nothing here is saved."""

from bot.engine.call import Call
from bot.engine.registry import Command, find
from bot.engine.request import Order
from bot.errors import UserError
from bot.language.cursor import Vocabulary
from bot.language.reader import Reader
from bot.language.terms import Term, Terms
from bot.markup import person
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer


def vocabulary(call: Call) -> Vocabulary:
    people = {**call.seats.people, **call.request.people, call.request.user: call.request.name}
    return Vocabulary(call.scene.book, tuple(who.name for who in call.visible()), people)


def _for_the_gm_alone(call: Call, term: Term) -> bool:
    """A line about an NPC may hold its numbers, and a GM's `hero` may spend the target's points."""
    if term.kind in ("combatant", "as"):
        return not Viewer(call.table.combatants).sees_numbers(term.value)
    return (term.kind, term.value) == ("word", "hero")


def read(call: Call) -> Command:
    """Fill in the call's terms, and take out those that every command treats alike."""
    command, call.text = find(call.order.lines[0])
    words = vocabulary(call)
    terms: list[Term] = []
    for layer, text in enumerate((call.text, *call.order.lines[1:])):
        terms += Reader(text, command.syntax, words, dice=bool(terms and terms[0].kind == "dice")).read(layer)
    call.terms = Terms(terms)
    call.mentioned = tuple(
        term.value for term in terms if term.kind in ("person", "player") and term.value not in ("me", "none")
    )
    call.gms_own = call.gm and any(_for_the_gm_alone(call, term) for term in terms)
    call.comment = call.terms.one("comment", "")
    call.privacy = call.terms.choice("secret", "blind") or ""
    dice = call.terms.take("die")
    newest = {term.value[0]: term.layer for term in dice}
    if not call.order.fresh:
        call.scene.dice.entered = [term.value for term in dice if term.layer == newest[term.value[0]]]
    return command


async def run(call: Call) -> Reply | Order | None:
    if call.order.seat and not call.seats.gms:
        call.seat(gms=(call.request.user,))
        call.scene.note("gm", detail=person(call.request.user))
    call.scene.strict = not (call.gm or call.order.waived)
    command = read(call)
    if command.gm:
        call.require_gm()
    result = await command.handler(call)
    call.terms.finish()
    if call.scene.luck:
        raise UserError("“hero” has no roll to act on here.")
    return result
