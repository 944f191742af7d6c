"""A command's line, once read."""

from typing import Any

from msgspec import Struct, field

from bot.language.terms import Term, Terms
from bot.rules.values import Privacy


class Line(Struct):
    """The running command, its terms, and what the engine has taken off it."""

    command: str = ""  # its name
    text: str = ""  # as typed, after the command's name
    terms: Terms = field(default_factory=Terms)
    as_read: tuple[Term[Any], ...] = ()  # of every clause, before any was taken
    comment: str = ""
    entered: list[tuple[str, int]] = field(default_factory=list)  # dice, by name and face
    privacy: Privacy = ""
    whispers: tuple[str, ...] = ()  # the users who share a secret line with its caller
    doubtful: str = ""  # a word in its text that may ask for privacy, until the caller has said
    any_prefix: bool = False  # as in its Syntax
    on_card: bool = False  # it comes from the live card as that now stands
    gms_own: bool = False  # see Entry
