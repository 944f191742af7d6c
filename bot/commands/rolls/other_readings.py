"""Rolls that work, but that somebody from another game may have meant otherwise. The reply says how they were read."""

from bot.controls import LONGEST_LINE, Button
from bot.engine.call import Call
from bot.language import kinds
from bot.language.groups import EVERYONE
from bot.language.terms import Terms
from bot.rules.events import Note

_TOP_USUAL_SCORE = 30


def remarks(call: Call, other_side: Terms | None) -> list[Note]:
    """Call it before the terms are taken. It also offers the other reading, where a button can hold that."""
    terms = call.terms
    notes = []
    for number in (term.value for term in terms.peek(kinds.NUMBER)):
        if _TOP_USUAL_SCORE < number < 100 and not (call.line.gms_own or call.line.privacy):
            notes.append(Note("score is no percentage", amount=number))
            call.outcome.buttons.append(Button(f"Roll under {number}%", f"/roll {number}%"))
    if other_side and [term.kind for term in other_side.left] == [kinds.NUMBER] and terms.has(kinds.ABILITY):
        notes.append(Note("opponent is a score"))
    for group in (term.value for term in terms.peek(kinds.GROUP) if term.value.word in EVERYONE):
        seen = [call.scene[name] for name in group.members if call.scene[name].visibility != "hidden"]
        abilities = terms.peek(kinds.ABILITY)
        if abilities and {who.side == "party" for who in seen} == {True, False}:
            notes.append(Note("everyone has npcs"))
            asked = (term.text for term in terms.left if term.kind in (kinds.PLUS, kinds.MODIFIER))
            line = " ".join(["/roll party", f'"{abilities[0].value}"', *asked, call.line.privacy]).strip()
            if len(line) <= LONGEST_LINE:
                call.outcome.buttons.append(Button("Only the party", line))
    return notes
