"""A Note in words."""

import re
from functools import cache

from bot.markup import code, person
from bot.replies.narration.phrases import ADDRESSED, PHRASES, TELLTALES, UNSEEN
from bot.replies.viewer import Viewer
from bot.replies.words import capital, clock, count, figure, span
from bot.rules.combatant import NOBODY
from bot.rules.events import Extras, Note

_NUMBERS = re.compile(r"\[([^\]]*)\]")
_TYPED = re.compile("`([^`]*)`")


class _Counted:
    """Lets a phrase say {n:wound} for "1 wound" or "2 wounds"."""

    def __init__(self, amount: float) -> None:
        self.amount = amount

    def __format__(self, noun: str) -> str:
        return count(self.amount, noun)


class _Listed:
    """Lets a phrase say {all:, or } for "a, or b"."""

    def __init__(self, items: Extras) -> None:
        self.items = items

    def __format__(self, between: str) -> str:
        return (between or ", ").join(map(str, self.items))


@cache
def _template(phrase: str, numbers: bool) -> str:
    """In a phrase, [brackets] hold numbers that not everyone may see, and `backticks` hold something to type."""
    shown = _NUMBERS.sub(r"\1" if numbers else "", phrase)
    return _TYPED.sub(lambda typed: code(typed[1]), shown)


def _interval(seconds: float) -> str:
    """To follow "every": "hour" and not "1 hour"."""
    return re.sub(r"^1 (?=\w+$)", "", span(seconds))


def tell_note(note: Note, viewer: Viewer) -> str:
    """Blank if this viewer may not know of it."""
    player = viewer.combatants.get(note.who, NOBODY).owner
    phrase = PHRASES[note.what] if viewer.knows(note.who) else UNSEEN.get(note.what, "")
    if player:
        phrase = ADDRESSED.get(note.what, phrase)
    if note.what in TELLTALES and not viewer.knows(note.other):
        return ""
    numbers = "[" in phrase and viewer.sees_numbers(note.who) and viewer.sees_numbers(note.other)
    return _template(phrase, numbers).format(
        *note.extras,
        all=_Listed(note.extras),
        who=note.who,
        player=person(player),
        other=viewer.name(note.other),
        amount=figure(note.amount),
        n=_Counted(note.amount),
        time=span(note.amount) if "{time}" in phrase else "",
        interval=_interval(note.amount) if "{interval}" in phrase else "",
        clock=capital(clock(int(note.amount))) if "{clock}" in phrase else "",
        detail=note.detail,
    )
