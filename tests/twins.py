"""Two tables with the same people, to show that a line does what some plainer lines do."""

from itertools import count

from bot.rules.events import Check
from tests.table import Table

CAST = (
    "/table gm me",
    "amy: /char new Amy WP11 PC12 firearms=17 stealth=13 charm=9 pistol knife money=100",
    "bob: /char new Bob ST12 melee=15 stealth=7 sword money=50",
    "/npc 3 Thug firearms=12 pistol open",
)
_channels = map(str, count(100))


def split(line):
    """The text of a line, and its speaker: the GM, or the amy of "amy: /roll WP"."""
    user, _, text = line.rpartition(": /")
    return text, user or "gm"


async def seated(store, *setup):
    """A new table, with the cast."""
    table = Table(store, channel=next(_channels))
    await table.setup(*CAST, *setup)
    return table


async def outcome(table, *lines):
    """What the lines leave behind, and who rolled against what."""
    said = [await table.say(*split(line)) for line in lines]
    rolls = [(check.chance.who, check.chance.sc, one.private) for one in said for check in one.every(Check)]
    state = await table.state()
    return dict(state.combatants), state.clock, state.map, state.fight and state.fight.up, rolls


def corrections(said):
    return [label for label in said.buttons if label.startswith("/")]
