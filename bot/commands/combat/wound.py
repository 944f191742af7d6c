"""/wound."""

from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from bot.commands import arguments
from bot.commands.characters import mark_terms
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete, Misread, UserError
from bot.language import keys, kinds
from bot.language.syntax import Syntax
from bot.language.terms import Term, contradiction, no_use, quote
from bot.language.words import Role
from bot.markup import code
from bot.rules.combatant import Combatant
from bot.rules.events import Status
from bot.rules.values import DEAD, DYING, INCAPACITATED

_STATES = {"light": 1, "medium": 2, "heavy": 3, "incapacitated": INCAPACITATED, "dying": DYING, "dead": DEAD}


@command(
    "wound",
    "Add, remove or set wound levels",
    "/wound Amy +1",
    "/wound Amy -1",
    "/wound Amy =2",
    "/wound party 0",
    "/wound Amy +2 stunned",
    syntax=Syntax(
        names=(kinds.COMBATANT, kinds.CONDITION, kinds.TEXT),
        words=(*_STATES, "clear"),
        keys=(keys.FOR,),
        verbs="wound",
        whole=(kinds.PLUS, kinds.SET, kinds.NUMBER, kinds.STEP, kinds.WORD, kinds.CONDITION),
        takes_a_cause=True,
    ),
    text="required",
    quick=True,
)
async def wound(call: Call) -> None:
    scene = call.scene
    terms = call.terms
    chosen = call.targets.subjects()
    steps = terms.take(kinds.PLUS)
    has_marks = terms.has(kinds.CONDITION, kinds.TEXT)
    _require_plain_marks(call)
    is_cleared = not has_marks and terms.flag("clear")
    level = Term(kinds.SET, 0.0, "clear") if is_cleared else _level(call)
    amounts = [term for term in (level, *steps) if term]
    for one, other in pairwise(amounts):
        if one.layer == other.layer:
            raise contradiction(one, other)
    if not (amounts or has_marks):
        choices = ["-1", "=0"] if terms.peek(kinds.VERB, Role.HEALS) else []
        raise Incomplete("By how much? +1 adds a level, -1 takes one away, and =2 sets it.", "+1", choices)
    if unused := terms.peek(kinds.VERB):
        raise no_use(unused[0].text)
    for who in chosen if amounts else ():
        start = _set_by(call, level, who) if level else who.wound
        scene.rules.set_wound(scene, who.name, start + sum(step.value for step in steps))
        if not has_marks:
            scene.events.append(Status(who.name))
    if has_marks:
        mark_terms.put_on(call, chosen)


def _require_plain_marks(call: Call) -> None:
    """Refuse a trait, as in "-1 medkit", and a bare number that may belong to a mark, as in "down 2"."""
    for term in call.terms.peek(kinds.CONDITION):
        if call.scene.book.conditions[term.value].shown == "sheet":
            raise UserError(f"{quote(term.text)} is for a sheet, and not a wound. As a remark, put it after a #.")
    for adverb, mark in pairwise(call.terms.left):
        if adverb.kind == kinds.SET and adverb.text.endswith("ly") and mark.kind == kinds.CONDITION and not mark.linked:
            raise no_use(adverb.text)  # "fully awake" heals nobody
    for mark, number in pairwise(call.terms.left):
        if mark.kind in (kinds.CONDITION, kinds.TEXT) and _may_be_a_modifier(mark, number):
            typed = mark.text + number.gap + number.text
            raise Misread(f"I cannot tell what {quote(typed)} comes to. Put the wounds first, as in +2 stunned.", typed)


def _may_be_a_modifier(mark: Term[Any], term: Term[Any]) -> bool:
    is_signed = term.kind == kinds.PLUS and (term.value < 0 or mark.kind == kinds.TEXT)
    return (term.kind == kinds.NUMBER or is_signed) and not term.linked


def _level(call: Call) -> Term[Any] | None:
    """The =2, the bare number or the state on the line. "2 light wounds" is none of those."""
    if negated := call.terms.peek(kinds.WORD, sign=-1):
        raise UserError(f"{quote(negated[0].text)} does not say how they are. Give the level, as in =3.")
    found = [
        term
        for term in (call.terms.term(kinds.SET), call.terms.term(kinds.NUMBER), call.terms.term(kinds.WORD, *_STATES))
        if term
    ]
    if len(found) == 2 and found[0].value == _STATES.get(str(found[1].value)):  # a heavy wound, 3 levels
        return found[0]
    if len(found) > 1 and found[0].layer == found[1].layer:
        raise contradiction(*found[:2])
    return max(found, key=lambda term: term.layer, default=None)


def _set_by(call: Call, level: Term[Any], who: Combatant) -> int:
    """The wounds that it leaves them with. It asks where adding and setting would differ."""
    if level.kind == kinds.SET:
        return arguments.whole(level.value, level.text)
    fatal = call.scene.rules.fatal_wound(call.scene.book, who) or 1
    amount: int = level.value if level.kind == kinds.NUMBER else _least_wound(call, who, _STATES[level.value], fatal)
    if level.kind == kinds.WORD and _STATES[level.value] >= INCAPACITATED:
        return amount
    if level.relative:
        return who.wound + amount
    if amount and (who.wound or amount >= fatal):
        add, put = (code(f"/wound {who.name} {sign}{amount}") for sign in "+=")
        question = f"Does {quote(level.text)} add to the wounds or set them? Use {add} or {put}."
        raise Misread(question, level.text, [f"+{amount}", f"={amount}"])
    return amount


def _least_wound(call: Call, who: Combatant, severity: int, fatal: int) -> int:
    """On their damage track."""
    wounds = range(1, fatal)
    return next((wound for wound in wounds if call.scene.severity(replace(who, wound=wound)) >= severity), fatal)
