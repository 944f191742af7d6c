"""What a 1986 fight remembers."""

from typing import TypedDict

from bot.rules.state.morale import Morale
from bot.rules.state.unseen import Unseen
from bot.rules.values import Count, Frozen, Name, Serial, Small

# The condition that puts an organism in each mode, and how the names of its Move and Turn ratings there begin.
TRAVEL_MODES = {"flying": "fly", "underwater": "swim", "climbing": "climb", "burrowing": "burrow"}

# A value past these would be saved, and then fail to load.
MAX_SMALL = 999
MAX_COUNT = 1_000_000


class Hold(Frozen):
    """A grip that somebody has on this combatant."""

    by: tuple[Name, ...]
    qr: Small


class Pulse(Frozen, omit_defaults=True):
    """What one combatant has done, in this pulse and before it."""

    ap: Small = 0
    begun: bool = False
    delay: Count = 0  # Speed lost in this turn, for the order of pulses only
    next_delay: Count = 0  # in the next
    suspended: bool = False  # a Draw put the rest of this pulse off
    lost: Small = 0  # pulses to miss
    held: tuple[Name, ...] = ()
    uses: tuple[tuple[Name, Name], ...] = ()  # action and weapon
    work: Name = ""  # an action that takes several pulses
    work_done: Count = 0
    last: Name = ""
    last_weapon: Name = ""
    unrecovered: bool = False
    struck: bool = False  # by fire, which allows a free Drop
    aimed_at: Name = ""
    aimed_hex: tuple[Small, Small] | None = None
    metres: Count = 0
    metres_before: Count = 0  # in the previous pulse, which counts until this one is over
    charging: bool = False  # has taken a Move in this pulse
    weapons: Small = 0  # how many the first blow of this pulse allowed for
    other_cover: tuple[Name, ...] = ()  # what they may take in place of the cover that they found, by QR
    half_paid: bool = False  # in sand or snow, the last Combat Move paid for half of the next
    recovers_done: Small = 0
    swimming: Small = 0  # this turn's QR under water
    power_used: Count = 0  # by an exoskeleton, in turns
    hold: Hold | None = None
    declared: Name = ""  # a plan in their own words
    bound_to: Name = ""  # the action that they have declared
    bound_at: Name = ""  # and its target
    moves_declared: Count = 0  # whose delay has been taken


class PulseFields(TypedDict, total=False):
    """What `set_pulse` takes, so that a misspelt field is a type error."""

    ap: Small
    begun: bool
    delay: Count
    next_delay: Count
    suspended: bool
    lost: Small
    held: tuple[Name, ...]
    uses: tuple[tuple[Name, Name], ...]
    work: Name
    work_done: Count
    last: Name
    last_weapon: Name
    unrecovered: bool
    struck: bool
    aimed_at: Name
    aimed_hex: tuple[Small, Small] | None
    metres: Count
    metres_before: Count
    charging: bool
    weapons: Small
    other_cover: tuple[Name, ...]
    half_paid: bool
    recovers_done: Small
    swimming: Small
    power_used: Count
    hold: Hold | None
    declared: Name
    bound_to: Name
    bound_at: Name
    moves_declared: Count


class Turns(Frozen, tag="1986"):
    round: Count = 0
    turn: Serial = 0  # on the Next button, so that a stale click is known
    up: Name = ""
    order: tuple[Name, ...] = ()  # who takes part, in the order that breaks the last ties
    acted: tuple[Name, ...] = ()
    declaration: tuple[Name, ...] = ()  # the sides, first to declare first
    declaring: bool = False  # whoever is up is only to declare, and no pulse has begun
    brawl: bool = False  # until somebody uses or draws a weapon
    morale: Morale = Morale()
    unseen: Unseen = Unseen()


class TurnsFields(TypedDict, total=False):
    """What `set_turns` takes."""

    round: Count
    turn: Serial
    up: Name
    order: tuple[Name, ...]
    acted: tuple[Name, ...]
    declaration: tuple[Name, ...]
    declaring: bool
    brawl: bool
    morale: Morale
    unseen: Unseen
