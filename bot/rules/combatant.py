"""A player's character, an NPC, a creature or a vehicle."""

import re
from typing import Annotated, Literal, TypedDict

from msgspec import Meta, field
from msgspec.structs import replace

from bot.rules.state.career import Career, Prose
from bot.rules.state.classic import Pulse
from bot.rules.state.modern import Beat
from bot.rules.values import Amount, Count, Frozen, Location, Mod, Name, Serial, Signed, Small

MAX_NAME = 40

Visibility = Literal["normal", "open", "hidden"]
Defence = Literal["parry", "dodge", "undefended"]


class Spare(Frozen):
    """One more weapon of a kind, as it came from somebody else."""

    ammo: Count
    jammed: bool = False


class Carried(Frozen):
    """A weapon on a sheet, with its state."""

    name: Name
    ammo: Count = 0
    count: Small = 1  # of grenades and other things that are thrown away
    jammed: bool = False
    broken: bool = False
    spares: tuple[Spare, ...] = ()  # those of the count that came from somebody else


class CarriedFields(TypedDict, total=False):
    """What `change_weapon` takes, so that a misspelt field is a type error."""

    ammo: Count
    count: Small
    jammed: bool
    broken: bool
    spares: tuple[Spare, ...]


class Worn(Frozen):
    """A piece of armor on a sheet, and where it sits."""

    name: Name
    locations: tuple[Location, ...]
    concealed: bool = False


class Due(Frozen):
    """An entry in the schedule. The edition's timers say what `what` does at game second `at`."""

    at: Serial
    what: Name
    detail: Name = ""
    every: Serial = 0
    amount: Signed = 0
    until: Serial = 0
    bonus: Signed = 0  # to the rolls that it calls for


class Rider(Frozen, omit_defaults=True):
    """What a mark does beside its modifier."""

    only: Name = ""  # the one ability that it touches
    until: Name = ""  # it ends when they are next up
    wounds: Signed = 0  # added, every so many seconds
    every: Serial = 0


class Token(Frozen):
    """A combatant's hex and facing on the map."""

    column: Small
    row: Small
    facing: Annotated[int, Meta(ge=0, le=5)] = 0


class Combatant(Frozen):
    """One sheet, with all that has happened to it."""

    name: Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
    wound: Count = 0
    rank: Serial = 0  # the order of arrival, which lists keep
    owner: Name = ""  # blank for an NPC
    side: Name = "npcs"
    visibility: Visibility = "normal"

    scores: dict[Name, Small] = field(default_factory=dict)  # attributes and learned skills, the book's or their own
    befs: dict[Name, Signed] = field(default_factory=dict)  # steps above or below the book's BEF
    stats: dict[Name, Amount] = field(default_factory=dict)
    traits: dict[Name, Small] = field(default_factory=dict)  # of personality, which are rolled as attributes are
    powers: dict[Name, Small] = field(default_factory=dict)  # of an organism, with the QR that detects each
    career: Career = Career()
    track: Name = "1"
    weapons: tuple[Carried, ...] = ()
    hands: tuple[Name, ...] = ()  # the weapons that are ready, the main one first
    armor: tuple[Worn, ...] = ()
    gear: tuple[Name, ...] = ()
    belongings: tuple[Name, ...] = ()  # things with no rules
    model: Name = ""  # a vehicle's row, with its adjectives
    defend: Defence | None = None
    aboard: Name = ""  # a vehicle

    conditions: tuple[Name, ...] = ()
    effects: tuple[Mod, ...] = ()
    riders: dict[Name, Rider] = field(default_factory=dict)  # by condition or effect
    exhaustion: dict[Name, Amount] = field(default_factory=dict)
    schedule: tuple[Due, ...] = ()

    injuries: dict[Location, Count] = field(default_factory=dict)  # damage by location
    abdomen_wounds: Count = 0
    grazed: bool = False  # has taken a stun result, which is a wound on the smallest damage tracks
    worst: Small = 0  # the penalty on healing rolls
    treated: bool = False
    barred_healers: tuple[Name, ...] = ()

    beat: Beat = Beat()
    pulse: Pulse = Pulse()
    token: Token | None = None
    queued: Prose = ""  # a line for their next turn

    secrets: tuple[Name, ...] = ()  # the effects and hazards that only the GM knows of
    secret_note: Prose = ""
    noted_at: Serial = 0  # the entry that wrote it
    companion: bool = False  # a player runs them, but they are not that player's own character
    offstage: bool = False
    kept_place: Token | None = None  # on the map, while they are off stage

    def has(self, *conditions: str) -> bool:
        """Whether they have any of these conditions."""
        return bool(self.conditions) and not set(conditions).isdisjoint(self.conditions)

    @property
    def machine(self) -> bool:
        return self.has("machine", "vehicle")

    @property
    def can_be_boarded(self) -> bool:
        """As a machine can, or a horse."""
        return self.machine or bool(self.model)

    @property
    def out_of_sight(self) -> bool:
        """Whether the players are not told of them, and cannot name them: an NPC who is hidden or off stage."""
        return self.visibility == "hidden" or (self.offstage and not self.owner)

    def effects_on(self, ability: str) -> list[Mod]:
        """The effects that modify a roll of this ability. The secret ones are added up, and have no name."""
        fitting = [mod for mod in self.effects if self.riders.get(mod.name, Rider()).only in ("", ability)]
        known = [mod for mod in fitting if mod.name not in self.secrets]
        unknown = sum(mod.ef for mod in fitting if mod.name in self.secrets)
        return [*known, Mod("", unknown)] if unknown else known

    def is_secret(self, due: Due) -> bool:
        return due.what in self.secrets or due.detail in self.secrets

    def without_secrets(self) -> "Combatant":
        """As the players know them."""
        if not (self.secrets or self.secret_note):
            return self
        return replace(
            self,
            effects=tuple(effect for effect in self.effects if effect.name not in self.secrets),
            riders={mark: rider for mark, rider in self.riders.items() if mark not in self.secrets},
            schedule=tuple(due for due in self.schedule if not self.is_secret(due)),
            secrets=(),
            secret_note="",
            noted_at=0,
        )

    def wearing(self, armor: str) -> Worn | None:
        return next((worn for worn in self.armor if worn.name == armor), None)

    def carried(self, weapon: str) -> Carried | None:
        return next((carried for carried in self.weapons if carried.name == weapon), None)

    def due(self, what: str) -> Due | None:
        """Their first entry of this kind in the schedule, if any."""
        return next((due for due in self.schedule if due.what == what), None)


class CombatantFields(TypedDict, total=False):
    """What `scene.change` takes, so that a misspelt field is a type error."""

    wound: Count
    rank: Serial
    owner: Name
    side: Name
    visibility: Visibility
    scores: dict[Name, Small]
    befs: dict[Name, Signed]
    stats: dict[Name, Amount]
    track: Name
    weapons: tuple[Carried, ...]
    hands: tuple[Name, ...]
    armor: tuple[Worn, ...]
    gear: tuple[Name, ...]
    belongings: tuple[Name, ...]
    model: Name
    defend: Defence | None
    aboard: Name
    traits: dict[Name, Small]
    powers: dict[Name, Small]
    conditions: tuple[Name, ...]
    effects: tuple[Mod, ...]
    exhaustion: dict[Name, Amount]
    schedule: tuple[Due, ...]
    injuries: dict[Location, Count]
    abdomen_wounds: Count
    grazed: bool
    worst: Small
    treated: bool
    barred_healers: tuple[Name, ...]
    beat: Beat
    pulse: Pulse
    token: Token | None
    career: Career
    riders: dict[Name, Rider]
    queued: Prose
    secrets: tuple[Name, ...]
    secret_note: Prose
    noted_at: Serial
    companion: bool
    offstage: bool
    kept_place: Token | None


# Stands in when a line names nobody: a roll with no sheet, or a hit with no target.
NOBODY = Combatant("")


def kind_of(name: str) -> str:
    """Bandit, for Bandit 2."""
    return re.sub(r"(?<=\S) [0-9]+$", "", name)
