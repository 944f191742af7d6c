"""The rows that only the 1986 edition has, beside those in state/classic_gear.py, in the columns of data/1986."""

from typing import Literal

from bot.rules.book import Row


class Track(Row):
    """The wound level that brings each status. S is any stun result, and a blank status is skipped."""

    value: float
    light: str = ""
    medium: str = ""
    heavy: str = ""
    inc4: str = ""
    inc5: str = ""
    dead: str = ""


class Gear(Row):
    kind: Literal["exoskeleton", "suit", "harness"]
    mass_kg: float
    tl: float
    cost_svu: int
    speed: float = 0
    vision: int = 0
    endurance_h: int = 0
    extension_kg: float = 0
    extension_h: int = 0
    min_eva_level: int = 0
    move: int = 0
    jumps: int = 0
    dc: int = 0
    st: int = 0
    power_turns: int = 0  # blank never runs down
    impact_dc: int = 0
    beam_dc: int = 0
    thermal: bool = False


class Special(Row):
    """A special melee attack."""

    ef: int
    capture_ef: int  # in place of that, with the Capture field
    needs: int
    summary: str
    unarmed: bool = False
    close: bool = False
    free_hands: int = 0


class Cover(Row):
    """What a Scan roll finds before a fight."""

    from_terrain: int
    qr1: str = ""
    qr2: str = ""
    qr3: str = ""
    qr4: str = ""


class Source(Row):
    """The cause of a hazard. Its amount is a DC, the DC that a surface absorbs, points an hour, or hours."""

    hazard: str
    amount: int
    trait: str = ""


class Poison(Row):
    seconds: int
    summary: str
    stuns: bool = False
    wears_off: bool = False
    emergency: int | None = None  # the modifier to Diagnose, where that treatment can end it
    standard: int | None = None


class Treatment(Row):
    time_x: float
    ef: int


class Vehicle(Row):
    type: str
    tl: float
    pursuit: int
    maneuver: int
    redline: int
    cruise_kmh: int
    max_kmh: int
    dt: str
    size: int
    cargo_kg: str
    passengers: int
    cost_svu: str
    skill: str  # that drives it
    ceiling: str = ""
    every_hit: bool = False  # counts as one on the drive
