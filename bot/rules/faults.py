"""What can be wrong with a table, or a row of gear, that came from a file."""

from enum import Enum, auto

from bot.rules.values import Frozen


class Flaw(Enum):
    # These come with the name that cannot be used.
    ABILITY = auto()
    ARMOR = auto()
    COMBATANT = auto()
    CONDITION = auto()
    GEAR = auto()
    HEX = auto()
    LOCATION = auto()
    LOCATIONS = auto()
    MODIFIER = auto()
    OPTION = auto()
    SKILL = auto()
    STAT = auto()
    TERRAIN = auto()
    TIMER = auto()
    TRACK = auto()
    TURN = auto()
    WEAPON = auto()
    WEAPON_IN_HAND = auto()
    WOUND = auto()

    # These have no name to give.
    EXHAUSTION = auto()
    FIGHT = auto()
    HOUSE_EDITION = auto()
    ITEM_COUNT = auto()
    PLACE = auto()
    SCHEDULE_ORDER = auto()
    STAT_VALUE = auto()
    TABLE_SIZE = auto()
    TURN_NUMBER = auto()
    WAITING_ATTACK = auto()


class Fault(Frozen):
    kind: Flaw
    name: str = ""
    sheet: str = ""  # the combatant on whose sheet it is
    level: int = 0  # of a wound, whose name is that of its damage track
