"""What happened, step by step. Replies turn these into words."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from msgspec.structs import asdict

from bot.rules.combatant import Combatant
from bot.rules.values import Frozen, Mod

Field = str | float | tuple[str, ...]


@dataclass(init=False)
class Note:
    """A small fact that is only told. `what` is a key into the phrases of the replies, which name its `fields`.

    `who` and `other` are combatants, and decide who may see it.
    """

    what: str
    who: str
    other: str
    fields: dict[str, Field]

    def __init__(self, what: str, who: str = "", other: str = "", **fields: Field) -> None:
        self.what = what
        self.who = who
        self.other = other
        self.fields = fields


class LostTurn(Note):
    """A note that says why `who` gets no turn."""


class DefenceAsked(Note):
    """A note that asks `who` how they meet the attack of `other`."""


class NoHit(Note):
    """A note that says why a blow that reached `who` made no Hit on them, as when cover takes it."""


class Fact(Frozen):
    """A small fact that code branches on. Its type is the key into the phrases of the replies."""

    who: str

    @property
    def what(self) -> type["Fact"]:
        return type(self)

    @property
    def fields(self) -> dict[str, Any]:
        return asdict(self)


class TurnBegins(Fact):
    round: int


class Drops(Fact):
    """An effect of a hit: the weapon falls once the hit has been told."""

    weapon: str


class SpellWorks(Fact):
    """`who` has woven a spell that does no damage. It takes hold of each target who does not resist."""

    spell: str
    summary: str


class SpellResisted(Fact):
    pass


class Obstacle(Fact):
    """A reason for a refusal that code branches on. obstacles.py has them all."""


Reason = Note | Obstacle


class Breach(Frozen):
    """What the book forbids, and the GM did anyway."""

    reason: Reason


class Chance(Frozen):
    """A roll's arithmetic, before the die."""

    who: str
    ability: str
    score: int
    bef: int
    mods: tuple[Mod, ...]
    ef: Fraction
    sc: int
    assumed: bool = False  # there was no sheet to give a Score
    kind: str = "any"  # of roll, as the modifiers name it: fire, melee, parry...


class Check(Frozen):
    """A D100 that has been rolled against a Chance."""

    chance: Chance
    label: str
    qr: int
    die: int  # its place among the command's dice
    needs: int = 4
    target: str = ""
    secret: bool = False  # for the roller's owner and the GM only
    minor: bool = False  # one line tells it
    defends: bool = False  # a parry or a dodge
    jammed: bool = False
    rough: bool = False  # the die's face may show a better QR, of the same effect

    @property
    def passed(self) -> bool:
        return self.qr <= self.needs


class Adjustment(Frozen):
    """An adjustment to a hit's damage, and the damage after it."""

    why: str
    amount: int
    result: int


NO_EFFECT = -1
STUN_ONLY = 0


class Hit(Frozen):
    """One blow's arithmetic and outcome. `damage` is NO_EFFECT, STUN_ONLY or a number of wounds."""

    who: str
    location: str
    qr: int
    dc: int
    type: str
    dc_mods: tuple[Mod, ...] = ()
    protection: tuple[Mod, ...] = ()
    bypassed: tuple[Note, ...] = ()
    pierce: int = 0
    net: int = 0
    share: int = 0  # the QR's yield, in percent
    raw: Fraction | None = None
    rounded: int = 0
    steps: tuple[Adjustment, ...] = ()
    damage: int = NO_EFFECT
    severity: int = 0
    pain: Check | None = None
    pain_due: Chance | None = None  # nobody's Score is known, so the roll is left to the table
    effects: tuple[Note | Drops, ...] = ()
    assumed_type: bool = False
    machine: bool = False
    armor_given: bool = False  # by the line, in place of the target's own
    dc_is_the_targets: bool = False  # it comes from their sheet, as that of a 1986 fall does


class Missed(Frozen):
    """The attack's roll failed."""


class Defended(Frozen):
    """The target's own roll beat it."""

    by: Literal["parry", "dodge", "resistance"]


class Stopped(Frozen):
    """It was on target, but something else took it, or the target was dead already."""

    why: NoHit


class Landed(Frozen):
    """It reached the target. A trip, a grab or a spell can do so with no hits."""

    hits: tuple[Hit, ...]


class Awaiting(Frozen):
    """It lands unless it is defended, and the target's player has yet to say."""


AttackResult = Missed | Defended | Stopped | Landed | Awaiting


class Attacked(Frozen):
    """How an attack or a spell on one target ended. It follows the events that it sums up.

    A blow that was Awaiting is Attacked again in the command that answers it. Its roll there is the defence, if any.
    """

    attacker: str
    target: str
    weapon: str  # or a spell
    roll: Check | None
    result: AttackResult


class Thrown(Frozen):
    """A roll of plain dice, such as 2d6."""

    who: str
    expression: str
    working: str
    total: int
    label: str = ""
    passed: bool | None = None  # if it had a target
    counts: bool = False  # its total is of successes


class Sheet(Frozen):
    """Show this combatant's sheet, or only how it differs from `before`."""

    who: str
    before: Combatant | None = None


class Status(Frozen):
    """Show this combatant's wounds and conditions."""

    who: str
    then: Combatant | None = None  # as they were at this point, if they may change again


class Course(Frozen):
    """How one combatant fared while time passed."""

    who: str
    steps: tuple[tuple[int, int], ...]  # seconds gone, and the severity from then on
    rolls: int


class Passage(Frozen):
    """A stretch of game time, and how everyone fared in it."""

    seconds: int
    resting: bool
    courses: tuple[Course, ...]


class Secret(Frozen):
    """Events for the GM alone, and for the players of those whom `shared_with` names."""

    events: "tuple[Event, ...]"
    shared_with: tuple[str, ...] = ()


Event = Note | Fact | Breach | Check | Hit | Attacked | Thrown | Sheet | Status | Passage | Secret


class Impossible(Exception):
    """The rules cannot make sense of the request, whoever asks."""

    def __init__(self, what: str | Reason, who: str = "", other: str = "", **fields: Field) -> None:
        self.reason = Note(what, who, other, **fields) if isinstance(what, str) else what


class Refusal(Impossible):
    """The book forbids it to a player. The GM may allow it."""
