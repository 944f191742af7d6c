"""A Note in words."""

import re
from functools import cache

from bot.markup import code
from bot.replies.phrases import PHRASES, TELLTALES, UNSEEN
from bot.replies.viewer import Viewer
from bot.replies.words import capital, clock, count, figure, span
from bot.rules.events import Note

_NUMBERS = re.compile(r"\[([^\]]*)\]")


class _Counted:
    def __init__(self, amount: float) -> None:
        self.amount = amount

    def __format__(self, noun: str) -> str:
        return count(self.amount, noun)


@cache
def _template(phrase: str, numbers: bool) -> str:
    return re.sub("`([^`]*)`", lambda typed: code(typed[1]), _NUMBERS.sub(r"\1" if numbers else "", phrase))


def tell_note(note: Note, viewer: Viewer) -> str:
    """Blank if this viewer may not know of it."""
    phrase = PHRASES[note.what] if viewer.knows(note.who) else UNSEEN.get(note.what, "")
    if note.what in TELLTALES and not viewer.knows(note.other):
        return ""
    numbers = "[" in phrase and viewer.sees_numbers(note.who) and viewer.sees_numbers(note.other)
    return _template(phrase, numbers).format(
        who=note.who,
        other=viewer.name(note.other),
        amount=figure(note.amount),
        n=_Counted(note.amount),
        time=span(note.amount) if "{time}" in phrase else "",
        interval=re.sub(r"^1 (?=\w+$)", "", span(note.amount)) if "{interval}" in phrase else "",
        clock=capital(clock(int(note.amount))) if "{clock}" in phrase else "",
        detail=note.detail,
    )
