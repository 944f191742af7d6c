"""What a modern fight remembers."""

from typing import Literal, TypedDict

from msgspec import field

from bot.rules.state.morale import Morale
from bot.rules.state.unseen import Unseen
from bot.rules.values import QR, Count, Frozen, Name, Serial, Signed

Band = Literal["close", "normal", "reach"]
BANDS: tuple[Band, ...] = ("close", "normal", "reach")
Range = Literal["close", "normal", "reach", "far"]
Lead = Literal["first", "neither", Range]  # what a side can do with the better of the approach


class Beat(Frozen, omit_defaults=True):
    """What one combatant has done this round."""

    bead: Signed = 0
    bead_on: Name = ""
    tasks: Count = 0
    concentrating: bool = False
    reactions: Count = 0
    guard: Signed | None = None  # the modifier for the next defence, if a guard was declared
    fumbled: tuple[Name, ...] = ()
    waiting: bool = False
    preempted: QR | None = None
    metres: Count = 0  # moved on the map
    acted: bool = False  # in a way that counts as the one action of somebody shaken
    shield_at: Name = ""  # where they have left a dropped shield behind
    loading: bool = False  # a slow weapon, which takes the whole turn
    willed: bool = False  # has passed the WP roll that the Incapacitated need


class BeatFields(TypedDict, total=False):
    """What `set_beat` takes, so that a misspelt field is a type error."""

    bead: Signed
    bead_on: Name
    tasks: Count
    concentrating: bool
    reactions: Count
    guard: Signed | None
    fumbled: tuple[Name, ...]
    waiting: bool
    preempted: QR | None
    metres: Count
    acted: bool
    shield_at: Name
    loading: bool
    willed: bool


class Rounds(Frozen, tag="modern"):
    round: Count = 0
    turn: Serial = 0  # on the Next button, so that a stale click is known
    up: Name = ""
    order: tuple[Name, ...] = ()
    acted: tuple[Name, ...] = ()
    initiative: dict[Name, QR] = field(default_factory=dict)
    surprised: tuple[Name, ...] = ()
    bands: tuple[tuple[Name, Name, Band], ...] = ()
    by_hand: bool = False  # the GM has set the order, so nobody rolls for it
    leaders: Name = ""  # the side that may still pick the range or the first move
    opening_range: Range | None = None  # that they picked
    brawl: bool = False  # until somebody uses or draws a weapon
    morale: Morale = Morale()
    unseen: Unseen = Unseen()


class RoundsFields(TypedDict, total=False):
    """What `set_rounds` takes, so that a misspelt field is a type error."""

    round: Count
    turn: Serial
    up: Name
    order: tuple[Name, ...]
    acted: tuple[Name, ...]
    initiative: dict[Name, QR]
    surprised: tuple[Name, ...]
    bands: tuple[tuple[Name, Name, Band], ...]
    by_hand: bool
    leaders: Name
    opening_range: Range | None
    brawl: bool
    morale: Morale
    unseen: Unseen
