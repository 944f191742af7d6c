"""What a 1986 fight remembers."""

from bot.rules.values import Count, Frozen, Name, Serial, Small


class Hold(Frozen):
    """A grip that somebody has on this combatant."""

    by: tuple[Name, ...]
    qr: Small


class Pulse(Frozen, omit_defaults=True):
    """What one combatant has done, in this pulse and before it."""

    ap: Small = 0
    begun: bool = False
    delay: Count = 0  # Speed lost, for the order of pulses only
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
    metres: Count = 0
    recovers_done: Small = 0
    swimming: Small = 0  # this turn's QR under water
    power_used: Count = 0  # by an exoskeleton, in turns
    hold: Hold | None = None
    declared: Name = ""


class Turns(Frozen, tag="1986"):
    round: Count = 0
    turn: Serial = 0  # on the Next button, so that a stale click is known
    up: Name = ""
    order: tuple[Name, ...] = ()  # who takes part, in the order that breaks the last ties
    acted: tuple[Name, ...] = ()
    declaration: tuple[Name, ...] = ()  # the sides, first to declare first
