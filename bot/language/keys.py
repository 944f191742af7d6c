"""The settings that a line can hold, such as range=25, each with the way that its value is read."""

from typing import Any, Self, TypeVar

from bot.language import kinds, values
from bot.language.kinds import Kind
from bot.language.names import fold
from bot.language.values import Read, decimal, whole
from bot.rules.combatant import Defence, Worn
from bot.rules.state.classic import TRAVEL_MODES

T = TypeVar("T", covariant=True)

KEYS: dict[str, "Key[Any]"] = {}  # by their usual spelling


class Key(Kind[T]):
    read: Read[T]
    spellings: tuple[str, ...]  # the usual one first
    examples: tuple[str, ...]  # for suggestions
    takes: frozenset[str]  # the terminals of grammar/line.lark that its value can be
    names: tuple[Kind[Any], ...]  # the kinds that a NAME among those is of
    joint: str  # what a suggestion puts between the key and its value
    suffix: bool  # may follow its number, as in 2P

    def __new__(
        cls,
        name: str,
        read: Read[T],
        *examples: str,
        spellings: tuple[str, ...] = (),
        takes: str = "VALUE",
        names: tuple[Kind[Any], ...] = (),
        joint: str = "=",
        suffix: bool = False,
    ) -> Self:
        key = super().__new__(cls, name)
        key.read = read
        key.spellings = spellings or (name,)
        key.examples = examples
        key.takes = frozenset(takes.split())
        key.names = names
        key.joint = joint
        key.suffix = suffix
        KEYS.setdefault(key.spellings[0], key)
        return key


class DieKey(Key[int]):
    """Enters the face of a real die. Its term is a `kinds.DIE`, which the engine takes."""


def _die(name: str, sides: int, *others: str) -> DieKey:
    return DieKey(name, values.face(sides), str(sides // 2), spellings=(name, *others))


def _person(name: str, joint: str = "=") -> Key[str]:
    return Key(name, values.name, takes="PERSON", names=(kinds.COMBATANT,), joint=joint)


def _own_or_edge(name: str, *examples: str, spellings: tuple[str, ...] = ()) -> Key[str]:
    return Key(name, values.name, *examples, spellings=spellings, takes="NAME VALUE", names=(kinds.EDGE,))


def _time(name: str, *examples: str, joint: str = " ") -> Key[int]:
    return Key(name, values.duration, *examples, takes="DURATION UNIT", joint=joint)


def is_key(folded: str) -> bool:
    return any(fold(name) == folded for name in KEYS)


# Entered dice.
ROLL = _die("roll", 100)
PAIN = _die("pain", 100)
DEFENCE = _die("defence", 100, "defense")
INITIATIVE = _die("initiative", 100)
RECOVERY = _die("recovery", 100)
RESIST = _die("resist", 100)
FUMBLE = _die("fumble", 100)
LOCATION = _die("location", 10)
QUALITY = _die("quality", 10)
EXTRA = _die("extra", 10)
GAP = _die("gap", 10)
JAM = _die("jam", 10)
SCATTER = _die("scatter", 6)
DICE = tuple(KEYS.values())
MANA = _die("mana", 100)
HIT_DICE = (LOCATION, QUALITY, EXTRA, GAP, PAIN)

# Rolls and hits.
DC = Key(
    "DC", values.damage, "8", "4", "6", "10", "11", "12", spellings=("DC", "damage class"), takes="DAMAGE", joint=""
)
QR = Key("QR", values.qr, "3", "1", "2", "4", spellings=("QR", "Q"), joint="")
PIERCE = Key("P", whole(), "2", spellings=("P", "pierce", "piercing"), joint="", suffix=True)
EF = Key("EF", values.ease, "4", joint="")
BEF = Key("BEF", whole(high=99), "4", joint="")
SC = Key("SC", whole(high=9999), "68", joint="")
SCORE = Key("score", whole(), "12")
TIMES = Key("x", whole(1, values.MAX_TASKS), "2", "3", spellings=("x", "×"), joint="", suffix=True)
QUANTITY = Key(
    "x", whole(high=999, low=1), "2", "20", spellings=("x", "×"), joint="", suffix=True
)  # as TIMES, of things
AFTER = Key("after", values.qr, "QR2")
AGAINST = Key("against", values.qr, "QR2")
HINDRANCE = Key("hindrance", values.name, spellings=("against",), takes="NAME", names=(kinds.EDGE,), joint=" ")
ARMOR: Key[tuple[Worn, ...]] = Key(
    "worn",
    lambda text, _: (),
    "kevlar",
    "none",
    "3A",
    spellings=("armor", "armour"),
    takes="PIECE",
    names=(kinds.ARMOR,),
)  # the grammar puts its layers together
RANGE = Key(
    "range", values.metres, "25", "10", "50", "100", spellings=("range", "distance", "dist"), takes="LENGTH VALUE"
)
COVER = Key("cover", whole(), "3")
HEXES = Key("hexes", whole(1, 100), "3")
TASK = Key("task", values.ladder, "1/2", "2/2", "2/3")
AS = _person("as")
USING = _person("using")
FACING = Key("facing", values.name, takes="NAME", names=(kinds.FACING,), joint=" ")

# Sheets.
_STANDING_ORDERS: dict[str, Defence | None] = {
    "parry": "parry",
    "dodge": "dodge",
    "undefended": "undefended",
    "none": "undefended",
    "take": "undefended",
    "ask": None,
}
_LISTED_ORDERS = ("parry", "dodge", "undefended", "ask")
KIND = Key("kind", values.choice({"melee": False, "ranged": True}, ("melee", "ranged")))  # whether it is ranged
DEFEND = Key("defend", values.choice(_STANDING_ORDERS, _LISTED_ORDERS), *_LISTED_ORDERS)
LIKE = Key("like", values.name, takes="NAME PERSON VALUE", names=(kinds.TEMPLATE, kinds.VEHICLE))
PLAYER = Key("player", values.person, spellings=("player", "owner"))
SIDE = Key("side", values.side, "party", "npcs")
DT = Key("DT", values.damage_track, "3", joint="")
SCALE = Key("scale", whole(low=1), "3")
AMMO = Key("ammo", whole(high=1_000_000), "9")
AP = Key("ap", whole(high=99), "3")
WORST = Key("worst", whole(high=6), "2")
GRAVITY = Key("G", whole(high=3), "2")
TEMPERATURE = Key("T", whole(high=3), "2")
ENVIRONMENT = Key("E", whole(high=3), "2")
LOAD = Key("load", decimal(high=1_000_000), "5")
HERO = Key("hero", whole(high=1_000_000), "5")
SPEED = Key("speed", decimal(high=99), "3")
MOVE = Key("move", decimal(high=99), "2")
TURN = Key("turn", decimal(high=99), "2")
GP = Key("GP", whole(high=1_000_000), "10")
_MODES = tuple(
    Key(f"{mode} {rate}", decimal(high=99), "2") for mode in TRAVEL_MODES.values() for rate in ("move", "turn")
)
STATS = (GRAVITY, TEMPERATURE, ENVIRONMENT, LOAD, HERO, SPEED, MOVE, TURN, GP, *_MODES)
ABOARD = Key("aboard", values.nobody_or_name, takes="PERSON VALUE", names=(kinds.COMBATANT,))
DRIVER = _person("driven by", joint=" ")
_POINTS = ("points", "EP", "xp", "exp", "experience", "character points", "experience points")
POINTS = Key("points", values.change, "+5", spellings=_POINTS, joint="", suffix=True)
_COINS = (
    *("money", "cash", "gold", "silver", "coin", "coins", "credits", "creds", "cr", "gp", "gc", "gold pieces"),
    *("doubloons", "ducats", "florins", "shillings", "francs", "roubles", "rubles", "pesos", "yen"),
    *("gold coins", "dollars", "bucks", "pounds", "quid", "euros", "yen", "crowns", "nuyen", "eddies", "eb", "caps"),
)
MONEY = Key("money", values.change, "+50", "-50", spellings=_COINS, joint="", suffix=True)
NOTE = Key("note", values.prose)
FIELD = _own_or_edge("field", "Medicine", "Tactics")
LTF = _own_or_edge("ltf", "Tracking", spellings=("ltf", "familiarity"))
QUIRK = _own_or_edge("quirk", "Striking", "Hardy")
BACKGROUND = Key("background", values.name)

# Time.
UNTIL = _person("until", joint=" ")
WOUND = Key("wound", values.change, "-1", "+1", spellings=("wound", "wounds"), joint=" ")
FOR = _time("for", "2 rounds", "1 hour", "10 minutes")
EVERY = _time("every", "10 minutes", "1 day")

# Spells.
INTENSITY = Key("intensity", whole(high=20), "3")
COMPLEXITY = Key("complexity", whole(high=99), "3")
COST = Key("cost", whole(high=99), "2")
RITUAL = _time("ritual", "10min", "1min", "1h", joint="=")

# The start of a fight. Each stance names a side.
STANCES = (
    Key("surprised", values.side, "npcs", "party"),
    Key("ambush", values.side, "npcs", "party"),
    Key("cautious", values.side, "party", "npcs"),
    Key("hiding", values.side, "npcs", "party"),
    Key("scanning", values.side, "party", "npcs"),
    Key("hands up", values.side, "party", "npcs"),
)
TERRAIN = Key("terrain", values.terrain_value, "3", "urban", "suburban")

# Travel.
AU = Key("AU", decimal(high=1_000_000), "4", suffix=True)
LY = Key("LY", decimal(high=1_000_000), "12", suffix=True)
PORTS = Key("ports", values.ports, "3,4", takes="PAIR")

# Buttons and forms carry these, so that a stale or double click is known.
TURN_NUMBER = Key("turn number", whole(high=2**53))
ATTACK_NUMBER = Key("attack number", whole(high=2**53))
TARGET_NUMBER = Key("target number", whole(high=2**53))
SHEET_NUMBER = Key("sheet number", whole(high=9999))
CARD = Key("card", whole(high=2**53))

CLOCK_NUMBER = Key("clock number", whole(high=2**53))
ITEM = Key("item", whole(1, 99))  # one of the actor's weapons

# The kinds of term whose value is a combatant's name.
OF_A_COMBATANT = (kinds.COMBATANT, AS, USING, UNTIL, ABOARD, DRIVER, LIKE)
