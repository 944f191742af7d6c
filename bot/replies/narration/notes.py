"""A Note or a Fact in words."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from bot.markup import code, person
from bot.replies.narration.clock_text import clock_line
from bot.replies.narration.phrases import PHRASES, TELLTALES, UNSEEN
from bot.replies.viewer import Viewer
from bot.replies.words import capital, clock, count, figure, span
from bot.rules import innate_weapons
from bot.rules.combatant import NOBODY
from bot.rules.events import Fact, Note
from bot.rules.map.hexes import FACINGS, hex_name
from bot.rules.values import Frozen

_NUMBERS = re.compile(r"\[([^\]]*)\]")
_TYPED = re.compile("`([^`]*)`")


def _interval(seconds: float) -> str:
    """A length of time to follow "every": "hour" and not "1 hour"."""
    return re.sub(r"^1 (?=\w+$)", "", span(seconds))


_WAYS: dict[str, Callable[[Any], str]] = {
    "time": span,
    "interval": _interval,
    "clock": lambda seconds: capital(clock(seconds)),
    "bar": clock_line,
    "hex": hex_name,
    "facing": lambda facing: FACINGS[facing],
}


class _Field(Frozen):
    """A field of a phrase, which goes into words in one of the ways that phrases.py lists."""

    value: Any

    def __format__(self, way: str) -> str:
        value = self.value
        if way in _WAYS:
            return _WAYS[way](value)
        if way.startswith("# "):
            return count(value, way.removeprefix("# "))
        if isinstance(value, tuple):
            return (way or ", ").join(value)
        if isinstance(value, int | float) and not way:
            return figure(value)
        return format(value, way)


@cache
def _template(phrase: str, numbers: bool) -> str:
    """In a phrase, [brackets] hold numbers that not everyone may see, and `backticks` hold something to type."""
    shown = _NUMBERS.sub(r"\1" if numbers else "", phrase)
    return _TYPED.sub(lambda typed: code(typed[1]), shown)


def as_written(told: str) -> str:
    """The text of a note in the log, without what the bot put before it."""
    return told.removeprefix(str(PHRASES["log note"]).format(text=""))


def tell_note(note: Note | Fact, viewer: Viewer) -> str:
    """Word a note or a fact. Blank if this viewer may not know of it."""
    other = getattr(note, "other", "")
    player = viewer.combatants.get(note.who, NOBODY).owner
    phrase = PHRASES[note.what] if viewer.knows(note.who) else UNSEEN.get(note.what, "")
    if note.what in TELLTALES and not viewer.knows(other):
        return ""
    if "side" in note.fields and not viewer.knows_side(str(note.fields["side"])):
        return ""
    numbers = "[" in phrase and viewer.sees_numbers(note.who) and viewer.sees_numbers(other)
    people = {"who": note.who, "player": person(player), "other": viewer.name(other)}
    fields = note.fields | people
    innate = innate_weapons.named(str(fields.get("weapon")))
    if innate and not (viewer.sees_numbers(note.who) and viewer.sees_numbers(other)):
        fields["weapon"] = innate.label  # its DC shows once it hits
    return _template(phrase, numbers).format_map({name: _Field(value) for name, value in fields.items()})
