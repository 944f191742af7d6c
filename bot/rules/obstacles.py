"""The reasons for a refusal that code branches on, as when it finds a remedy. Any other reason is a plain Note."""

from bot.rules.actions import Hex
from bot.rules.events import Obstacle


class OutOfTurn(Obstacle):
    pass


# What another action mends


class NotFacing(Obstacle):
    bearing: int  # the facing that would do


class WrongPosture(Obstacle):
    posture: str
    action: str


class MustRecover(Obstacle):
    condition: str


class MustEscape(Obstacle):
    pass


class MustAim(Obstacle):
    pass


class Empty(Obstacle):
    weapon: str


class TooFewRounds(Obstacle):
    weapon: str
    needed: int


class Jammed(Obstacle):
    weapon: str


class NotDrawn(Obstacle):
    weapon: str


class NotPrepared(Obstacle):
    weapon: str


class AtTheirFeet(Obstacle):
    weapon: str


class NotEmplaced(Obstacle):
    weapon: str


class StillEmplaced(Obstacle):
    weapon: str


class HandsFull(Obstacle):
    weapon: str
    hands: int  # that it takes


# What only a move mends


class BadlyPlaced(Obstacle):
    """The attack could be made from somewhere else."""


class TooFarToStrike(BadlyPlaced):
    other: str
    metres: float


class WrongDistance(BadlyPlaced):
    other: str
    weapon: str
    bands: tuple[str, ...]  # where it can strike


class OutOfRange(BadlyPlaced):
    weapon: str  # or a spell
    metres: float  # that it reaches


class BeyondLongRange(BadlyPlaced):
    weapon: str


class NoLineOfSight(BadlyPlaced):
    place: Hex


class WallInTheWay(BadlyPlaced):
    place: Hex


# What the line of a hazard has left out


class NeedsDC(Obstacle):
    hazard: str


class NeedsSource(Obstacle):
    choices: tuple[str, ...]


class NeedsPoison(NeedsSource):
    pass
