"""Sees to it that a line which asks for privacy keeps it, wherever the line goes."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from bot.controls import Button
from bot.engine.call import Call
from bot.engine.order import Answered, Order, Replayed
from bot.engine.registry import Command, find
from bot.errors import Misread, NotAllowed, Question
from bot.language import keys, kinds, privacy
from bot.language.names import fold
from bot.language.people import GROUP_WORDS
from bot.language.scanner import Scanner
from bot.language.syntax import ONLY_PEOPLE
from bot.language.terms import Fit, Term, quote
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer
from bot.rules.values import Privacy

_ALSO_STATES = ("blind", "hidden")  # that somebody can be in
_D100 = (keys.ROLL, keys.PAIN, keys.DEFENCE, keys.INITIATIVE, keys.RECOVERY, keys.RESIST, keys.MANA)
_FREE_TEXT = (kinds.COMMENT, kinds.TEXT, keys.NOTE)
# A story shows these even of an NPC whose numbers it holds back.
_ALWAYS_TOLD = (
    *kinds.PEOPLE,
    *(kinds.ACTORS, keys.AS, kinds.ABILITY, kinds.ACTION, kinds.WEAPON, kinds.SPELL, kinds.LOCATION, kinds.CONDITION),
    *(kinds.HEX, kinds.FACING, kinds.WORD, kinds.VERB, kinds.COMMENT, kinds.DURATION),
    *(keys.DC, keys.QR, keys.PIERCE, keys.TIMES, keys.KIND),
)


def read(call: Call, command: Command, terms: Iterable[Term[Any]]) -> None:
    """Set the line's privacy from its terms."""
    if asking := call.terms.term(kinds.PRIVACY):
        call.line.privacy = asking.value
        is_plain = command.syntax.often_secret or command.syntax.any_prefix or call.order.written_by_bot
        if asking.text.lower() in _ALSO_STATES and not is_plain:
            raise Misread(f"Does {quote(asking.text)} ask for privacy? If so, say “secret”.", asking.text)
        call.line.whispers = tuple(term.value for term in call.terms.take(kinds.WHISPER))
    for term in terms:
        if term.kind in _FREE_TEXT and term.fit != Fit.BOOK:
            weigh(call, term.value)


def weigh(call: Call, text: str) -> None:
    """Keep the line private if some text on it may ask for that, unless the caller has said to show it."""
    asking = privacy.found_in(text)
    if call.line.privacy or not asking or _is_to_be_shown(call.order, text):
        return
    call.line.privacy = privacy.level(asking[0][0])
    if asking[0][0] == text == call.line.comment:
        call.line.comment = ""
    elif not _is_settled(call.order):
        call.line.doubtful = asking[0][0]


def _is_settled(order: Order) -> bool:
    """Whether the question has been asked, as it has for a line that runs again."""
    return order.confirmed if isinstance(order.origin, Answered) else isinstance(order.origin, Replayed)


def _is_to_be_shown(order: Order, text: str) -> bool:
    if isinstance(order.origin, Answered):
        return order.confirmed and not order.mildly
    return (
        isinstance(order.origin, Replayed)
        and not order.origin.entry.privacy
        and text in " ".join(order.origin.entry.lines)
    )


def held(call: Call, result: Reply | Order | None) -> Reply | Order | None:
    """What a handler has returned, with the line's privacy upon it. If that is in doubt, the caller is asked."""
    line = call.line
    if not line.privacy:
        return result
    if result is None:
        _on_waiting_attacks(call)
    if isinstance(result, Reply):
        call.outcome.private = True
    elif isinstance(result, Order):
        return result if line.doubtful else _on_order(result, line.privacy)
    elif line.doubtful and call.outcome.private:
        line.privacy = ""  # nobody else sees the text anyway
    elif line.doubtful:
        question = f"The line holds {quote(line.doubtful)}, so I have done nothing yet. May everyone see it?"
        raise Question(question, "Show everyone", milder="Keep it secret")
    return result


def _on_waiting_attacks(call: Call) -> None:
    """The rest of an attack that waits for its target's answer is as secret as its start."""
    waiting = list(call.table.waiting)
    for place, one in enumerate(waiting):
        if one.number == call.scene.number:
            waiting[place] = replace(one, secret=True, blind=call.line.privacy == "blind")
    call.scene.update(waiting=tuple(waiting))


def _on_order(order: Order, level: Privacy) -> Order:
    """The word goes on as a /fix would, so that it stays with the line wherever that is kept."""
    command, _ = find(order.lines[0])
    if command.syntax.free_text:
        raise NotAllowed("That cannot be done in secret, so nothing was done, and nobody else has seen it.")
    return order if privacy.found_in(" ".join(order.lines)) else replace(order, lines=(*order.lines, level))


def on_buttons(call: Call, buttons: Sequence[Button]) -> tuple[Button, ...]:
    """The ways on from a line that has failed, each as private as that was."""
    return tuple(replace(button, line=_on_line(button.line, call.line.privacy)) for button in buttons)


def _on_line(line: str, level: Privacy) -> str:
    if not level or not find(line)[0].syntax.often_secret or privacy.found_in(line):
        return line
    terms, sign, comment = line.partition(" #")
    return f"{terms} {level}{sign}{comment}"


def _named(term: Term[Any]) -> tuple[str, ...]:
    """The combatants whom a term names."""
    if term.kind in (kinds.GROUP, kinds.ACTORS):
        return tuple(term.value.members)
    return (term.value,) if term.kind in keys.OF_A_COMBATANT else ()


def is_for_the_gm_alone(call: Call, term: Term[Any]) -> bool:
    """Whether a term keeps the line from players: it is about an NPC, or it may spend a target's hero points."""
    if term.kind == kinds.WORD:
        return bool(term.value == "hero")
    return not all(map(Viewer(call.table.combatants).sees_numbers, _named(term)))


def says_more_than_its_story(call: Call, holds_back: bool) -> bool:
    """Whether the line itself must be kept from the table, when its reply is public.

    `holds_back` says that the reply leaves out some NPC's numbers.
    """
    if call.line.privacy or call.outcome.line_is_secret:
        return True
    if not call.rights.is_gm(call.request.user):
        return False
    return (holds_back and any(_tells_of_a_sheet(call, term) for term in call.line.as_read)) or _names_a_secret(call)


def _tells_of_a_sheet(call: Call, term: Term[Any]) -> bool:
    """Whether a term could tell a player one of the numbers that a story holds back."""
    if term.kind == kinds.DIE:  # beside its QR, a D100 bounds the chance, unless it is the best or worst there is
        name, face = term.value
        return name in _D100 and 1 < face < 100
    if call.line.command == "wound":  # whose amounts are as public as those of a hit
        return term.kind == kinds.TRACK
    if call.line.command.startswith("map"):  # which everyone can look at
        return False
    return term.kind not in _ALWAYS_TOLD or term.given is not None


def _is_gone_or_out_of_sight(call: Call, name: str) -> bool:
    return name not in call.table.combatants or call.scene[name].out_of_sight


def _names_a_secret(call: Call) -> bool:
    """Whether a hidden NPC acts, or the text names one or a secret effect, in any role at all."""
    everyone = (*call.saved.table.combatants.values(), *call.table.combatants.values())
    text = call.request.line.partition(" ")[2]
    if any(fold(secret) in fold(text) for who in everyone for secret in who.secrets):
        return True
    still_hidden = {who.name for who in everyone if who.out_of_sight and _is_gone_or_out_of_sight(call, who.name)}
    if not still_hidden:
        return False
    named = {
        call.targets.chosen,
        *(name for term in call.line.as_read if term.kind != kinds.GROUP for name in _named(term)),
    }
    for typed, names in Scanner(text, ONLY_PEOPLE, call.fork(call.order).vocabulary()).people_named():
        if typed.lower() not in GROUP_WORDS:
            named.update(names)
    return not still_hidden.isdisjoint(named)
