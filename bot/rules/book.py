"""`Book`, which holds an edition's figures, and the rows of data/ that both editions have."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import Generic, Literal, Self, TypeVar

from bot.rules import innate_weapons
from bot.rules.values import BODY, DamageType, Frozen, Location, Name

# A bare rating such as 3, 3A, or 2I for one damage type.
ARMOR_RATING = re.compile(r"([0-9]{1,3})([MIB]?)(A{0,9})", re.IGNORECASE)


class Feature(Enum):
    """What only some editions have, for a command to ask about."""

    CHARACTER_BUILDER = auto()
    GRAVITY = auto()
    WIND = auto()
    OUTDOOR_REST = auto()


class Row(Frozen):
    """A named line of a table in data/."""

    name: Name


class Skill(Row):
    attributes: str
    divisor: int
    bef: int
    limit: float
    familiarities: str = ""
    exp: int = 0
    free_level: int | None = None  # the level that everyone has
    needs: int = 4
    pilots: bool = False  # it is for handling a vehicle


class Modifier(Row):
    """A named change to the ease factor or the DC, for some kinds of roll."""

    applies: str  # the kinds of roll: any, fire, melee, parry...
    ef: int | None = None  # blank where a rule works the number out
    dc: int = 0
    group: str = ""  # only one of a group counts
    when: str = ""  # "self prone" or "target prone": the condition that brings it in
    tires: str = ""  # the exhaustion track that pays for it

    @property
    def condition(self) -> str:
        """The condition that `when` names, whoever bears it."""
        return self.when.partition(" ")[2]


class Condition(Row):
    shown: Literal["board", "private", "sheet"]
    summary: str
    group: str = ""  # a new one replaces the others of its group
    helpless: bool = False


class OptionalRule(Row):
    summary: str


class Jargon(Row):
    """An entry in the glossary."""

    summary: str


class Template(Row):
    """A ready set of Scores for a character or an NPC."""

    scores: str
    weapon: str  # the one that suits it
    kit: str = ""  # the conditions that let it treat wounds, with semicolons

    @property
    def sheet(self) -> dict[str, int]:
        """Its Scores, by ability."""
        entries = (entry.rpartition(" ") for entry in self.scores.split("; "))
        return {ability: int(score) for ability, _, score in entries}

    @property
    def conditions(self) -> list[str]:
        return self.kit.split("; ") if self.kit else []


class Alias(Row):
    """Other words for a name in the book."""

    kind: str
    aliases: str


class Action(Row):
    """The figures and the terms of something that `/act` or `/attack` does."""

    summary: str
    typed: str = ""  # how to type it, and other fine points, which a menu leaves out
    beside: str = ""  # the scenery that must be at hand on a map, for a menu to offer it
    terms: str = ""  # what its line may hold
    ap: int = 0
    pulses: int = 0
    fatigue: float = 0
    limit: int = 0  # uses in one pulse
    hold: int = 0  # the AP to reserve it as an opportunity action
    unsettles: bool = False  # firing is harder until a Recover
    postures: str = ""  # where blank, any
    steps: str = ""  # the actions that somebody who has declared it may also take
    offered: str = ""  # the menu that has it, under More… on a turn card


class Hazard(Row):
    summary: str
    terms: str = ""  # what its line may hold


class Terrain(Row):
    color: str = ""  # blank for that of the floor
    symbol: str = ""
    cost: float = 1  # of entering, in open hexes; 0 cannot be entered
    opaque: bool = False
    footing: int = 0  # the EF of the roll to stay upright
    trips: int = 0  # 1: on a Move into it; 2: on a Combat Move too
    condition: str = ""  # what standing in it counts as


class Layout(Frozen):
    """A ready map."""

    name: str
    alias: str
    columns: int
    rows: int
    terrain: str = ""  # such as "half: C4 D5; blocked: A1:A6"


class Starter(Frozen):
    """What a short menu offers of the book's long lists."""

    name: str
    kind: Literal["weapon", "armor", "ability", "term"]


class Goods(Row):
    """Something to buy that is neither a weapon nor armor."""

    price: int


class Handling(Frozen):
    """How a vehicle drives. The defaults are our ruling, for one that the book gives no ratings."""

    skill: str
    bulk: int  # what it takes off the DC of a crash
    pursuit: int = 0
    maneuver: int = 0
    redline: int = -2


class ReadyMade(Frozen):
    """Somebody in the practice fight."""

    name: str
    side: str
    template: str
    weapon: str
    armor: str


class StockFoe(Row):
    """An ordinary NPC, ready armed. These are ours, and not the author's. Each list has semicolons."""

    danger: str  # in a few words
    scores: str
    weapons: str = ""
    armor: str = ""
    conditions: str = ""
    size: str = ""  # its Scale, or in 1986 its damage track
    fields: str = ""
    mount: str = ""  # its row among the vehicles, if it can be ridden


class Weapon(Row):
    """What the shared rules ask of a weapon. Each edition's row has its own columns."""

    @property
    def ability(self) -> str:
        """The skill that is rolled to use it."""
        raise NotImplementedError

    @property
    def shots(self) -> int:
        """The rounds in a full load, or 0 if it needs none."""
        raise NotImplementedError

    @property
    def ranged(self) -> bool:
        raise NotImplementedError

    @property
    def accuracy(self) -> int:
        """The PM for its usual use."""
        raise NotImplementedError

    @property
    def grenade(self) -> bool:
        raise NotImplementedError

    @property
    def cost(self) -> float:
        """Its price, or 0 if the book gives none."""
        raise NotImplementedError

    @property
    def two_handed(self) -> bool:
        return False

    @property
    def unarmed(self) -> bool:
        """Whether it is a fist or a kick, in an edition whose catalog tells those apart."""
        return False

    @property
    def innate(self) -> bool:
        """Whether it is a part of its user, and so is always ready and cannot be dropped."""
        return innate_weapons.named(self.name) is not None


class Armor(Row):
    """What the shared rules ask of a piece of armor. Each edition's row has its own columns."""

    @property
    def covers(self) -> tuple[Location, ...]:
        """Where it sits unless it is placed."""
        raise NotImplementedError

    def against(self, damage: DamageType) -> tuple[int, int]:
        """Its protection and absorb against a type of damage."""
        raise NotImplementedError

    def cost(self, locations: Sequence[Location]) -> float:
        """The price of a piece that covers these, or 0 if the book gives none."""
        return 0


class Rating(Armor):
    """Armor that is only a number. It protects anywhere."""

    @property
    def covers(self) -> tuple[Location, ...]:
        return BODY

    def against(self, damage: DamageType) -> tuple[int, int]:
        match = ARMOR_RATING.fullmatch(self.name)
        if match is None:
            return 0, 0
        protection, only_against, absorbs = match.groups()
        counts_as = "I" if damage == "S" else damage
        if only_against and only_against != counts_as:
            return 0, 0
        return int(protection), len(absorbs)


W = TypeVar("W", bound=Weapon, covariant=True)
A = TypeVar("A", bound=Armor, covariant=True)


@dataclass(frozen=True, eq=False, kw_only=True)
class Book(Generic[W, A]):
    """One edition's figures."""

    edition: str
    attributes: tuple[str, ...]
    optional_attributes: tuple[str, ...] = ()
    default_attribute: int
    default_type: DamageType
    top_ef: int
    ef_zero: int  # the rung that EF0 on a line means
    good_divisor: int  # QR2 is the SC over this
    yields: dict[int, int]
    round_seconds: int
    facing_matters: bool = False  # on the map: there are arcs of fire, and cover depends on posture
    stances: tuple[str, ...]  # how a side can come to a fight
    keys: tuple[str, ...]  # the settings that only this edition has, beside its stats
    features: frozenset[Feature]
    severities: tuple[str, ...]
    wrecked: dict[int, str] = field(default_factory=dict)  # a machine's own words for the worst of those
    stun_result: str  # how the book writes a hit that only forces a pain roll
    unarmed: str
    stats: dict[str, float]  # the other numbers of a sheet, with their defaults
    tracks: tuple[str, ...]  # of exhaustion
    most_tired: int  # the highest figure on one of those
    healing_times: dict[int, int]  # seconds between rolls, by severity
    fleeting: tuple[str, ...]  # the conditions that a minute's peace clears
    helpless_from: int  # the severity at which nobody can act
    while_resting: tuple[str, ...] = ()  # entries in the schedule whose time runs only during rest
    while_active: tuple[str, ...] = ()  # and those whose time stands still then
    skills: dict[str, Skill]
    weapon_row: type[W]
    armor_row: type[A]
    weapons: dict[str, W]
    armor: dict[str, A]
    modifiers: tuple[Modifier, ...]
    conditions: dict[str, Condition]
    options: dict[str, OptionalRule]
    glossary: dict[str, Jargon]
    aliases: tuple[Alias, ...]
    everyday: tuple[Alias, ...] = ()  # the words of other games
    templates: dict[str, Template] = field(default_factory=dict)
    actions: dict[str, Action] = field(default_factory=dict)
    hazards: dict[str, Hazard] = field(default_factory=dict)
    terrain: dict[str, Terrain] = field(default_factory=dict)
    layouts: tuple[Layout, ...] = ()
    starters: tuple[Starter, ...] = ()
    practice: tuple[ReadyMade, ...] = ()
    foes: tuple[StockFoe, ...] = ()
    goods: tuple[Goods, ...] = ()
    on_foot: str  # the skill of a chase with no vehicle
    hospital: tuple[str, ...] = ()  # the modifiers that hired care has

    def weapon(self, name: str) -> W:
        """The row for a weapon's name, which may have adjectives or be innate."""
        return self.weapons[name]

    def needs(self, ability: str) -> int:
        """The worst QR that succeeds."""
        return self.skills[ability].needs if ability in self.skills else 4

    def state(self, severity: int, machine: bool) -> str:
        """The word for a severity, such as Heavy, or a machine's own word for it."""
        return self.wrecked[severity] if machine and severity in self.wrecked else self.severities[severity]

    def base_name(self, weapon: str) -> str:
        """The catalog's name for a weapon, without its adjectives."""
        return weapon

    def qualified(self, name: str, adjectives: Sequence[str]) -> str:
        """The name of a weapon or a vehicle with modifications."""
        return name

    def piece(self, name: str) -> A | Rating:
        """The row for a piece of armor, or a bare rating if the book has none of that name."""
        return self.armor.get(name) or Rating(name)

    def names(self) -> dict[str, tuple[str, ...]]:
        """Everything that a line can name, by kind."""
        groups = (row.group for row in self.modifiers if row.group)
        return {
            "ability": (*self.attributes, *self.skills),
            "weapon": tuple(self.weapons),
            "armor": tuple(self.armor),
            "modifier": tuple(dict.fromkeys(row.name for row in self.modifiers)),
            "group": tuple(dict.fromkeys(groups)),
            "condition": tuple(self.conditions),
            "option": tuple(self.options),
            "template": tuple(self.templates),
            "action": tuple(self.actions),
            "hazard": tuple(self.hazards),
            "terrain": tuple(self.terrain),
            "track": self.tracks,
            "foe": tuple(row.name for row in self.foes),
            "goods": tuple(row.name for row in self.goods),
            "term": tuple(self.glossary),
        }

    def starting(self, kind: str) -> list[str]:
        """The names of one kind that a short menu offers."""
        return [starter.name for starter in self.starters if starter.kind == kind]

    def rows_named(self, name: str) -> list[Row]:
        """Every row that goes by a name. A condition brings its modifiers along."""
        found = [
            row for row in self._rows() if row.name == name or (isinstance(row, Modifier) and row.condition == name)
        ]
        return sorted(found, key=lambda row: isinstance(row, Modifier))

    def _rows(self) -> Iterator[Row]:
        """From every table but the aliases, with those that an edition adds."""
        for table in vars(self).values():
            if isinstance(table, dict | tuple):
                entries = table.values() if isinstance(table, dict) else table
                yield from (row for row in entries if isinstance(row, Row) and not isinstance(row, Alias))

    def with_house(self, weapons: tuple[W, ...], armor: tuple[A, ...]) -> Self:
        """A copy of the book with a table's house gear added."""
        return replace(
            self,
            weapons=self.weapons | {row.name: row for row in weapons},
            armor=self.armor | {row.name: row for row in armor},
        )

    @cached_property
    def modifier_index(self) -> dict[tuple[str, str], Modifier]:
        """Rows by kind of roll and by name, and again by kind and by the condition that brings them in."""
        rows = [(kind, row) for row in self.modifiers for kind in row.applies.split()]
        return {(kind, key): row for kind, row in rows for key in (row.name, row.when) if key}


AnyBook = Book[Weapon, Armor]
