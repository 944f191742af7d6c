"""Rolls that work, but that somebody from another game may have meant otherwise. The reply says how they were read."""

from collections.abc import Iterator

from bot.controls import Button
from bot.engine.call import Call
from bot.language import kinds
from bot.language.terms import Terms
from bot.rules.events import Note

_TOP_USUAL_SCORE = 30


def remarks(call: Call, other_side: Terms | None) -> list[Note]:
    """Say how the line was read, and offer the other reading if a button can hold it. Call it before taking terms."""
    return [*_score_like_a_percentage(call), *_bare_opponent(call, other_side)]


def _score_like_a_percentage(call: Call) -> Iterator[Note]:
    for number in (term.value for term in call.terms.peek(kinds.NUMBER)):
        if _TOP_USUAL_SCORE < number < 100 and not (call.line.gms_own or call.line.privacy):
            yield Note("score is no percentage", score=number)
            call.outcome.buttons.append(Button(f"Roll under {number}%", f"/roll {number}%"))


def _bare_opponent(call: Call, other_side: Terms | None) -> Iterator[Note]:
    if other_side and [term.kind for term in other_side.left] == [kinds.NUMBER] and call.terms.has(kinds.ABILITY):
        yield Note("opponent is a score")
