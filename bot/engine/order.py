"""A line for the engine to carry out, and where it came from."""

from bot.rules.dice import Die
from bot.rules.table import Table
from bot.rules.values import Frozen
from bot.store.journal import Entry


class Typed(Frozen):
    """Somebody has just typed the line."""


class Tapped(Frozen):
    """A control has just sent the line."""


class Relayed(Frozen):
    """A handler has written the line, to run in place of its own."""


class Reopened(Frozen):
    """A form has failed, and opens again with what was typed in it."""

    draft: tuple[str, ...] | None


class Queued(Frozen):
    """The line has waited for its actor's turn, which the running command has just begun."""

    table: Table
    actor: str


class Replayed(Frozen):
    """The line comes from the journal. Each subclass is a reason for running it again."""

    entry: Entry


class Again(Replayed):
    """A roll is made again, with new dice in place of any that it entered."""

    actor: str | None


class Fixed(Replayed):
    """A command is redone with more terms, on the table as it stood before."""

    table: Table
    actor: str | None
    by_gm: bool


class Amended(Replayed):
    """A line that the rules refused is tried with more terms."""

    by_gm: bool


class Answered(Replayed):
    """The caller has said yes to a question."""

    stands: bool  # false if the table has changed since, so that it must be asked again
    mildly: bool  # with the milder of two answers


class Appealed(Replayed):
    """A player asks the GM about a line that the rules refused, so the table hears of it."""


class Allowed(Replayed):
    """The GM allows a line that the rules refused."""


Origin = Typed | Tapped | Relayed | Reopened | Queued | Replayed


class Order(Frozen):
    """A line to carry out: the request's own, or one that a handler returns to run in its place."""

    lines: tuple[str, ...]  # the line, and then the terms of each /fix
    user: str
    name: str
    origin: Origin = Typed()
    answers: tuple[str, ...] | None = None  # of the form that sent it
    upload: bytes | None = None
    takes_seat: bool = False  # the user becomes the GM first, if there is none
    closes: tuple[int, ...] = ()  # the questions and refusals that it answers
    kept_dice: tuple[Die, ...] = ()  # from an earlier run of the line
    roll_is: str = ""  # the name of the die that roll= enters, if not its own

    @property
    def written_by_bot(self) -> bool:
        """Whether the bot wrote the line, in which case any name on it is a number or in quotes."""
        if isinstance(self.origin, Replayed):
            return self.origin.entry.tapped
        return not isinstance(self.origin, Typed)

    @property
    def fixes(self) -> Entry | None:
        """The entry that it takes the place of."""
        return self.origin.entry if isinstance(self.origin, Fixed) else None

    @property
    def table(self) -> Table | None:
        """The table to start from, if that is not the one that is saved."""
        return self.origin.table if isinstance(self.origin, Fixed | Queued) else None

    @property
    def actor(self) -> str | None:
        """Who acts unless the line says, if that was settled when the line first ran."""
        return self.origin.actor if isinstance(self.origin, Again | Fixed | Queued) else None

    @property
    def by_gm(self) -> bool:
        """Whether a GM stands behind a line that somebody else typed."""
        return isinstance(self.origin, Fixed | Amended) and self.origin.by_gm

    @property
    def confirmed(self) -> bool:
        """Whether the caller has said yes to the question that the line asks."""
        return isinstance(self.origin, Answered) and self.origin.stands

    @property
    def mildly(self) -> bool:
        """Whether that yes was the milder of two answers."""
        return isinstance(self.origin, Answered) and self.origin.mildly

    @property
    def draft(self) -> tuple[str, ...] | None:
        """What the form that the line opens starts out with."""
        return self.origin.draft if isinstance(self.origin, Reopened) else None
