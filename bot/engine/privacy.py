"""Sees to it that a line which asks for privacy is honoured, or else refused in private."""

from collections.abc import Iterable
from typing import Any

from bot.engine.call import Call
from bot.engine.order import Answered, Order, Replayed
from bot.engine.registry import Command
from bot.errors import NotAllowed, Question
from bot.language import keys, kinds, privacy
from bot.language.terms import Fit, Term, quote
from bot.replies.reply import Reply

_FREE_TEXT = (kinds.COMMENT, kinds.TEXT, keys.NOTE)


def read(call: Call, terms: Iterable[Term[Any]]) -> None:
    """Set the line's privacy from its terms."""
    if level := call.terms.one(kinds.PRIVACY):
        call.line.privacy = level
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


def hold(call: Call, command: Command, result: Reply | Order | None) -> None:
    """Stop a line that has run, if its reply would publish what was to be private."""
    line = call.line
    if not line.privacy:
        return
    if isinstance(result, Reply):
        call.outcome.private = True
    elif line.doubtful and result is None and call.outcome.private:
        line.privacy = ""  # nobody else sees the text anyway
    elif line.doubtful and result is None:
        question = f"The line holds {quote(line.doubtful)}, so I have done nothing yet. May everyone see it?"
        raise Question(question, "Show everyone", milder="Keep it secret" if command.syntax.can_be_secret else "")
    elif not (command.syntax.can_be_secret or line.doubtful):
        raise NotAllowed(f"/{command.name} cannot be done in secret, so nothing was done, and nobody else has seen it.")
