"""A Fault in words."""

from bot.rules.faults import Fault, Flaw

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
