"""The settings that a line can hold, such as range=25, each with the way that its value is read."""

from typing import Any, Self, TypeVar

from bot.language import kinds, sheet_values, values
from bot.language.kinds import Kind
from bot.language.names import fold
from bot.language.values import Read, decimal, whole
from bot.rules.combatant import Defence
from bot.rules.state.classic import TRAVEL_MODES

T = TypeVar("T", covariant=True)

KEYS: dict[str, "Key[Any]"] = {}  # by their usual spelling


class Key(Kind[T]):
    read: Read[T]
    spellings: tuple[str, ...]  # the usual one first
    examples: tuple[str, ...]  # for suggestions
    suggests: Kind[Any] | None  # and all the names of this kind
    joint: str  # what a suggestion puts between the key and its value
    suffix: bool  # may follow its number, as in 2P

    def __new__(
        cls,
        name: str,
        read: Read[T],
        *examples: str,
        spellings: tuple[str, ...] = (),
        suggests: Kind[Any] | None = None,
        joint: str = "=",
        suffix: bool = False,
    ) -> Self:
        key = super().__new__(cls, name)
        key.read = read
        key.spellings = spellings or (name,)
        key.examples = examples
        key.suggests = suggests
        key.joint = joint
        key.suffix = suffix
        KEYS[key.spellings[0]] = key
        return key


class DieKey(Key[int]):
    """Enters the face of a real die. Its term is a `kinds.DIE`, which the engine takes."""


def _die(name: str, sides: int, *others: str) -> DieKey:
    return DieKey(name, values.face(sides), str(sides // 2), spellings=(name, *others))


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
DC = Key("DC", values.damage, "8", "4", "6", "10", "11", "12", joint="")
QR = Key("QR", values.qr, "3", "1", "2", "4", joint="")
PIERCE = Key("P", whole(), "2", spellings=("P", "pierce", "piercing"), joint="", suffix=True)
EF = Key("EF", values.ease, "4", joint="")
BEF = Key("BEF", whole(high=99), "4", joint="")
SC = Key("SC", whole(high=9999), "68", joint="")
TIMES = Key("x", whole(1, values.MAX_TASKS), "2", "3", spellings=("x", "×"), joint="", suffix=True)
AFTER = Key("after", values.qr, "QR2")
AGAINST = Key("against", values.qr, "QR2")
ARMOR = Key("worn", values.armor, "kevlar", "none", "3A", spellings=("armor", "armour"), suggests=kinds.ARMOR)
RANGE = Key("range", values.metres, "25", "10", "50", "100")
COVER = Key("cover", whole(), "3")
HEXES = Key("hexes", whole(1, 100), "3")
TASK = Key("task", values.ladder, "1/2", "2/2", "2/3")
AS = Key("as", values.name(kinds.COMBATANT), suggests=kinds.COMBATANT)
USING = Key("using", values.name(kinds.COMBATANT))
FACING = Key("facing", values.name(kinds.FACING), suggests=kinds.FACING, joint=" ")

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
DEFEND = Key("defend", values.choice(_STANDING_ORDERS, _LISTED_ORDERS), *_LISTED_ORDERS)
LIKE = Key("like", sheet_values.name_or_own(kinds.TEMPLATE, kinds.VEHICLE), suggests=kinds.TEMPLATE)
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
ABOARD = Key("aboard", values.name_or_none(kinds.COMBATANT), suggests=kinds.COMBATANT)
POINTS = Key("points", sheet_values.change, "+5", spellings=("points", "EP", "xp"), joint="")
MONEY = Key("money", sheet_values.change, "+50", "-50", joint="")
NOTE = Key("note", sheet_values.prose)
FIELD = Key("field", sheet_values.name_or_own(kinds.EDGE), "Medicine", "Tactics")
LTF = Key("ltf", sheet_values.name_or_own(kinds.EDGE), "Tracking", spellings=("ltf", "familiarity"))
QUIRK = Key("quirk", sheet_values.name_or_own(kinds.EDGE), "Striking", "Hardy")
BACKGROUND = Key("background", sheet_values.name_or_own())

# Time.
UNTIL = Key("until", values.name(kinds.COMBATANT), suggests=kinds.COMBATANT, joint=" ")
WOUND = Key("wound", sheet_values.change, "-1", "+1", spellings=("wound", "wounds"), joint=" ")
FOR = Key("for", values.duration, "2 rounds", "1 hour", suggests=kinds.DURATION, joint=" ")
EVERY = Key("every", values.duration, "10 minutes", "1 day", suggests=kinds.DURATION, joint=" ")

# Spells.
INTENSITY = Key("intensity", whole(high=20), "3")
COMPLEXITY = Key("complexity", whole(high=99), "3")
COST = Key("cost", whole(high=99), "2")
RITUAL = Key("ritual", values.duration, "10min", "1min", "1h")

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
PORTS = Key("ports", values.ports, "3,4")

# Buttons and forms carry these, so that a stale or double click is known.
TURN_NUMBER = Key("turn number", whole(high=2**53))
ATTACK_NUMBER = Key("attack number", whole(high=2**53))
TARGET_NUMBER = Key("target number", whole(high=2**53))
SHEET_NUMBER = Key("sheet number", whole(high=9999))
CARD = Key("card", whole(high=2**53))

# They also name things by number, since a name can be too long for them. Any line can hold these.
WHO = Key("who", whole(high=2**53))  # a combatant
BY = Key("by", whole(high=2**53))  # the one who acts
ITEM = Key("item", whole(1, 99))  # one of the actor's weapons
REFERENCES = {str(key): key for key in (CARD, WHO, BY, ITEM)}
