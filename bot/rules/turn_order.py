"""Where everyone stands in a fight, for its board."""

from bot.rules.values import Frozen


class Standing(Frozen):
    """One line of the board."""

    name: str
    acted: bool
    waiting: bool = False
    panicking: bool = False  # known only of whoever is up
    ap: int | None = None
    full_ap: int | None = None  # of whoever is up
    held: tuple[str, ...] = ()
    declared: str = ""


class Board(Frozen):
    """The rows of a fight's board, and its orders of declaring and acting."""

    standings: tuple[Standing, ...]
    declaration: tuple[str, ...] = ()  # the sides, first to declare first
    secret_order: tuple[str, ...] = ()  # of turns, where the standings do not show it
