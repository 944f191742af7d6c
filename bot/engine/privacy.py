"""Sees to it that a line which asks for privacy keeps it, wherever the line goes."""

import dataclasses
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from bot.controls import Button
from bot.engine.call import Call
from bot.engine.order import Answered, Order, Replayed
from bot.engine.registry import Command, find
from bot.errors import Misread, NotAllowed, Question
from bot.language import keys, kinds, privacy
from bot.language.terms import Fit, Term, quote
from bot.replies.reply import Reply
from bot.rules.values import Privacy

_ALSO_STATES = ("blind", "hidden")  # that somebody can be in
_FREE_TEXT = (kinds.COMMENT, kinds.TEXT, keys.NOTE)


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


def _on_order(order: Order, level: Privacy) -> Order:
    """The word goes on as a /fix would, so that it stays with the line wherever that is kept."""
    command, _ = find(order.lines[0])
    if command.syntax.free_text:
        raise NotAllowed("That cannot be done in secret, so nothing was done, and nobody else has seen it.")
    return order if privacy.found_in(" ".join(order.lines)) else replace(order, lines=(*order.lines, level))


def on_buttons(call: Call, buttons: Sequence[Button]) -> tuple[Button, ...]:
    """The ways on from a line that has failed, each as private as that was."""
    return tuple(dataclasses.replace(button, line=_on_line(button.line, call.line.privacy)) for button in buttons)


def _on_line(line: str, level: Privacy) -> str:
    if not level or not find(line)[0].syntax.often_secret or privacy.found_in(line):
        return line
    terms, sign, comment = line.partition(" #")
    return f"{terms} {level}{sign}{comment}"
