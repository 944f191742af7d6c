"""What a sheet has learned and earned. None of it belongs to a fight."""

from typing import Annotated

from msgspec import Meta, field

from bot.rules.values import Frozen, Name, Signed, Small

MAX_LISTED = 50  # of fields, familiarities, quirks or backgrounds
MAX_PROSE = 500
MAX_PURSE = 10**9

Prose = Annotated[str, Meta(max_length=MAX_PROSE)]
Purse = Annotated[int, Meta(ge=-MAX_PURSE, le=MAX_PURSE)]


class Career(Frozen, omit_defaults=True):
    levels: dict[Name, Signed] = field(default_factory=dict)  # of the skills whose Scores follow their attributes
    conferred: dict[Name, Signed] = field(default_factory=dict)  # the part of those that backgrounds gave
    points: Purse = 0  # still to spend; EP in 1986
    money: Purse = 0
    fields: dict[Name, Small] = field(default_factory=dict)  # with their years
    familiarities: tuple[Name, ...] = ()
    quirks: tuple[Name, ...] = ()
    backgrounds: tuple[Name, ...] = ()
    about: dict[Name, Prose] = field(default_factory=dict)  # by heading: a concept, an age, a note
    # An update needs these to tell what the newer sheet has counted already.
    awarded: int | None = None  # all the points that a GM has given. None if nobody has kept count
    spent_on_fields: int = 0  # at a table

    @property
    def all_awards(self) -> int:
        """With no count, the points that are left stand in for it."""
        return self.points if self.awarded is None else self.awarded


class Gain(Frozen, omit_defaults=True):
    """What one command has added to a player's sheet, or with a minus taken from it."""

    rank: int
    points: int = 0
    money: int = 0
    things: dict[str, int] = field(default_factory=dict)
