"""The kinds of term that a line can hold, each with the type of its value. Settings are in keys.py."""

from typing import Any, Generic, Literal, NamedTuple, TypeVar

from bot.rules.actions import Hex

T = TypeVar("T", covariant=True)


class Kind(str, Generic[T]):
    """What a handler asks for a term by. A kind of name is spelled as in `Book.names`."""

    __slots__ = ()


class Group(NamedTuple):
    word: str
    members: tuple[str, ...]
    of_the_dead: bool = False  # any other group passes over its dead
    picked_out: bool = False  # by their numbers, as in “Thug 1 and 3”
    is_general: bool = False  # such as “npcs” or “everyone”, which names no kind


GROUP = Kind[Group]("several")  # it can stand wherever a combatant can
ACTORS = Kind[Group]("actors")  # as=bandits

# Names, of what is at the table or in the book.
COMBATANT = Kind[str]("combatant")
ABILITY = Kind[str]("ability")
ACTION = Kind[str]("action")
ADJECTIVE = Kind[str]("adjective")  # of a weapon
ARMOR = Kind[str]("armor")
CONDITION = Kind[str]("condition")
WHISPER = Kind[str]("whisper")  # a user who shares a secret roll
EDGE = Kind[str]("edge")  # a field, a familiarity, a quirk or a tool
FACING = Kind[str]("facing")
FOE = Kind[str]("foe")  # a stock one
GEAR = Kind[str]("gear")
GOODS = Kind[str]("goods")
HAZARD = Kind[str]("hazard")
JARGON = Kind[str]("term")
LAYOUT = Kind[str]("layout")
LOCATION = Kind[str]("location")
MODIFIER = Kind[str]("modifier")
MODIFIER_GROUP = Kind[str]("group")
OPTION = Kind[str]("option")
PLACING = Kind[str]("placing")  # where armor is worn
REFIT = Kind[str]("refit")  # of a vehicle
SOURCE = Kind[str]("source")  # of a hazard
SPECIAL = Kind[str]("special")
SPELL = Kind[str]("spell")
TEMPLATE = Kind[str]("template")
TERRAIN = Kind[str]("terrain")
TRACK = Kind[str]("track")  # of exhaustion
VEHICLE = Kind[str]("vehicle")
WEAPON = Kind[str]("weapon")


# Values that any line can hold.
WORD = Kind[str]("word")  # one of the command's own
NUMBER = Kind[int]("number")  # 17
PLUS = Kind[int]("plus")  # +2 or -1
SET = Kind[float]("set")  # =2
PERSON = Kind[str]("person")  # a user's id, or "me"
CHANNEL = Kind[str]("channel")
COMMENT = Kind[str]("comment")
PRIVACY = Kind[Literal["secret", "blind"]]("privacy")
DIE = Kind[tuple[str, int]]("die")  # an entered one: its name and face

# Values that a line holds only if its syntax lists them.
DECIMAL = Kind[float]("decimal")  # in place of NUMBER
DICE = Kind[str]("dice")  # 3d6+2
DISTANCE = Kind[float]("range")  # 6m, which is range=6
DURATION = Kind[int]("duration")  # in seconds
HEX = Kind[Hex]("hex")
HEX_LINE = Kind[tuple[Hex, Hex]]("hex line")  # these two come with HEX
HEX_AREA = Kind[tuple[Hex, Hex]]("hex area")
SIZE = Kind[tuple[int, int]]("size")  # 12x10
TEXT = Kind[str]("text")  # in quotes
POWER = Kind[str]("power")  # "venom"=QR2, which comes with TEXT

TRADE = Kind[str]("trade")  # a verb that buys or sells, on a line that gives no price

# The start of a line that makes somebody, or the end of one that renames them.
COUNT = Kind[int]("count")
NEW_NAME = Kind[str]("name")

PEOPLE = (COMBATANT, PERSON, GROUP)
SHORTENED = (ARMOR, GEAR, TEMPLATE, VEHICLE, SPELL, EDGE)  # where any name can be, these can too

# The reader uses these up, so no handler sees them.
VERB = Kind[str]("verb")  # by its role
STEP = Kind[int]("step")  # by 2
AGENT = Kind[Any]("agent")
EXCEPTION = Kind[Any]("exception")
