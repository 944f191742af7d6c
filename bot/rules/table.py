"""One channel's game. Undo, export and the store all work on this value."""

from typing import Annotated, Literal, TypedDict

from msgspec import Meta, field

from bot.rules.actions import Hex, Waiting
from bot.rules.combatant import Carried, Combatant
from bot.rules.state.chase import Chase
from bot.rules.state.classic import Turns
from bot.rules.state.classic_gear import ClassicArmor, ClassicWeapon
from bot.rules.state.clocks import MAX_CLOCKS, Clock
from bot.rules.state.modern import Rounds
from bot.rules.state.modern_gear import ModernArmor, ModernWeapon
from bot.rules.values import Asked, Frozen, Name, Privacy, Serial, Small

MAX_COMBATANTS = 200
MAX_HOUSE = 500  # weapons and pieces of armor
MAX_MAP = 52
MAX_LYING = 1000

EditionName = Literal["modern", "1986"]
FightState = Rounds | Turns


class House(Frozen, cache_hash=True):
    """Weapons and armor that this table has added to the book's."""

    weapons: tuple[ModernWeapon | ClassicWeapon, ...] = ()
    armor: tuple[ModernArmor | ClassicArmor, ...] = ()


class Pause(Frozen):
    """Time that is still to pass, after a stop."""

    number: Serial  # of the /time that it is a part of, for undo
    until: Serial
    resting: bool
    outdoors: bool = False
    turn: Serial = 0  # on the Continue button, so that a stale click is known
    who: Name = ""  # whose life hangs on the next roll
    until_well: bool = False  # it ends early, once the party is
    secret: bool = False  # only the GM knows of the danger


class Cloud(Frozen):
    """Smoke or gas on the map."""

    centre: Hex
    gas: bool = False
    thinning: bool = False


class Map(Frozen):
    """The size, terrain and clouds of a table's hex map."""

    columns: Annotated[int, Meta(ge=1, le=MAX_MAP)]
    rows: Annotated[int, Meta(ge=1, le=MAX_MAP)]
    terrain: dict[Name, Name] = field(default_factory=dict)  # by the hex's name
    clouds: tuple[Cloud, ...] = ()
    layout: Name = ""  # the ready map that it began as, which picks its scenery
    fight_over: bool = False  # so the tokens no longer say how far apart people are


class Lying(Frozen):
    """A weapon on the ground."""

    item: Carried
    owner: Name = ""
    place: Hex | None = None
    at_hand: bool = True  # with no map: its owner has not moved since


class Called(Frozen):
    """One person's part in a RollCall."""

    name: Name
    qr: Small | None = None  # until they roll
    passed: bool = False
    face: Small = 0
    sc: Serial = 0


class RollCall(Frozen):
    """A roll that the GM has asked several people for."""

    number: Serial  # of the command that asked
    ability: Name
    asked: Asked
    called: tuple[Called, ...]
    privacy: Privacy = ""  # of each result


class Table(Frozen):
    """Everything about one game that undo can take back."""

    edition: EditionName = "modern"
    options: tuple[Name, ...] = ()
    gravity: Annotated[float, Meta(ge=0, le=10)] = 1
    wind: Annotated[int, Meta(ge=0, le=10)] = 1  # the chance in ten that smoke disperses each turn
    clock: Serial = 0  # game seconds
    combatants: dict[str, Combatant] = field(default_factory=dict)
    active: dict[Name, Name] = field(default_factory=dict)  # each user's character
    fight: FightState | None = None
    waiting: tuple[Waiting, ...] = ()
    pause: Pause | None = None
    map: Map | None = None
    house: House = House()
    calls: tuple[RollCall, ...] = ()
    practice: tuple[Name, ...] = ()  # who is here only for a practice fight
    litter: tuple[Lying, ...] = ()
    offered: tuple[Name, ...] = ()  # the characters that any player may take
    clocks: Annotated[tuple[Clock, ...], Meta(max_length=MAX_CLOCKS)] = ()
    chase: Chase | None = None


class TableFields(TypedDict, total=False):
    """What `scene.update` takes, so that a misspelt field is a type error."""

    options: tuple[Name, ...]
    gravity: float
    wind: int
    clock: Serial
    combatants: dict[str, Combatant]
    active: dict[Name, Name]
    fight: FightState | None
    waiting: tuple[Waiting, ...]
    pause: Pause | None
    map: Map | None
    house: House
    calls: tuple[RollCall, ...]
    practice: tuple[Name, ...]
    litter: tuple[Lying, ...]
    offered: tuple[Name, ...]
    clocks: tuple[Clock, ...]
    chase: Chase | None
