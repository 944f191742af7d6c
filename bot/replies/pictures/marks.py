"""What a picture of the map is drawn from: the map as one viewer knows it, and the marks on it."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import field

from bot.replies.pictures.piece import Piece
from bot.replies.pictures.scenery import Scenery
from bot.rules.actions import Hex
from bot.rules.table import Map
from bot.rules.values import Frozen


class KnownMap(Frozen):
    """The map as one viewer knows it."""

    board: Map
    scenery: Scenery
    heading: str  # such as "Round 2 · Cy's turn"
    pieces: Sequence[Piece]  # the most important first
    sides: Sequence[str]  # by a piece's `side`
    litter: Collection[Hex]
    grenades: Collection[Hex]


class Offer(Frozen):
    """An attack that a card offers."""

    attacker: str
    target: str
    label: str = ""  # such as "68%"


class Move(Frozen):
    """What Move… shows."""

    reach: Sequence[Hex] = ()  # the nearest first
    places: Sequence[Hex] = ()  # that its menu offers
    path: Sequence[Hex] = ()  # of the preview, with both ends
    facing: int = 0  # at the end of the path


class Marks(Frozen):
    """What just happened, and what is offered. Each name is that of a piece."""

    trails: Mapping[str, Sequence[Hex]] = field(default_factory=dict)  # with both ends
    offer: Offer | None = None
    target: Hex | None = None
    move: Move = Move()
