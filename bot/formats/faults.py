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


_THINGS = {
    Flaw.ABILITY: "ability “{name}”",
    Flaw.ARMOR: "armor “{name}”",
    Flaw.COMBATANT: "combatant “{name}”",
    Flaw.CONDITION: "condition “{name}”",
    Flaw.GEAR: "gear “{name}”",
    Flaw.HEX: "hex “{name}”",
    Flaw.LOCATION: "location “{name}”",
    Flaw.LOCATIONS: "locations “{name}”",
    Flaw.MODIFIER: "modifier “{name}”",
    Flaw.OPTION: "option “{name}”",
    Flaw.SKILL: "skill “{name}”",
    Flaw.STAT: "figure “{name}”",
    Flaw.TERRAIN: "terrain “{name}”",
    Flaw.TIMER: "timer “{name}”",
    Flaw.TRACK: "track “{name}”",
    Flaw.TURN: "turn of “{name}”",
    Flaw.WEAPON: "weapon “{name}”",
    Flaw.WEAPON_IN_HAND: "weapon in hand “{name}”",
    Flaw.WOUND: "wound level {level} on damage track “{name}”",
    Flaw.EXHAUSTION: "exhaustion",
    Flaw.FIGHT: "fight",
    Flaw.HOUSE_EDITION: "house gear of the other edition",
    Flaw.ITEM_COUNT: "number of items",
    Flaw.PLACE: "place on the map",
    Flaw.SCHEDULE_ORDER: "order of its schedule",
    Flaw.STAT_VALUE: "figure",
    Flaw.TABLE_SIZE: "number of combatants or of house gear",
    Flaw.TURN_NUMBER: "number of a turn",
    Flaw.WAITING_ATTACK: "waiting attack",
}


def tell_fault(fault: Fault) -> str:
    """A phrase that names the thing, to follow "the"."""
    thing = _THINGS[fault.kind].format(name=fault.name, level=fault.level)
    return f"{thing} for {fault.sheet}" if fault.sheet else thing
