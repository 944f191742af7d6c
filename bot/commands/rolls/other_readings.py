"""Rolls that work, but that somebody from another game may have meant otherwise. The reply says how they were read."""

from collections.abc import Iterator

from bot.controls import LONGEST_LINE, Button
from bot.engine.call import Call
from bot.language import kinds
from bot.language.groups import EVERYONE
from bot.language.terms import Terms
from bot.rules.events import Note

_TOP_USUAL_SCORE = 30


def remarks(call: Call, other_side: Terms | None) -> list[Note]:
    """Say how the line was read, and offer the other reading if a button can hold it. Call it before taking terms."""
    return [*_score_like_a_percentage(call), *_bare_opponent(call, other_side), *_everyone_with_npcs(call)]


def _score_like_a_percentage(call: Call) -> Iterator[Note]:
    for number in (term.value for term in call.terms.peek(kinds.NUMBER)):
        if _TOP_USUAL_SCORE < number < 100 and not (call.line.gms_own or call.line.privacy):
            yield Note("score is no percentage", score=number)
            call.outcome.buttons.append(Button(f"Roll under {number}%", f"/roll {number}%"))


def _bare_opponent(call: Call, other_side: Terms | None) -> Iterator[Note]:
    if other_side and [term.kind for term in other_side.left] == [kinds.NUMBER] and call.terms.has(kinds.ABILITY):
        yield Note("opponent is a score")


def _everyone_with_npcs(call: Call) -> Iterator[Note]:
    terms = call.terms
    abilities = terms.peek(kinds.ABILITY)
    for group in (term.value for term in terms.peek(kinds.GROUP) if term.value.word in EVERYONE):
        seen = [call.scene[name] for name in group.members if call.scene[name].visibility != "hidden"]
        if abilities and {who.side == "party" for who in seen} == {True, False}:
            yield Note("everyone has npcs")
            _offer_the_party(call, abilities[0].value)


def _offer_the_party(call: Call, ability: str) -> None:
    asked = (term.text for term in call.terms.left if term.kind in (kinds.PLUS, kinds.MODIFIER))
    line = " ".join(["/roll party", f'"{ability}"', *asked, call.line.privacy]).strip()
    if len(line) <= LONGEST_LINE:
        call.outcome.buttons.append(Button("Only the party", line))
