"""How everybody else stands, in a line for each side."""

import re
from collections.abc import Iterable, Iterator, Sequence

from bot.markup import strong
from bot.replies.blocks import Block, Prose
from bot.replies.narration.status_line import how_they_are
from bot.replies.pages.party import by_side
from bot.replies.viewer import Viewer
from bot.replies.words import listing, some
from bot.rules.combatant import Combatant
from bot.rules.map import dropped_items
from bot.rules.map.hexes import hex_name
from bot.rules.scene import AnyScene

_MOST_SIDES = 4
_LONGEST_SIDE = 400  # characters
_MOST_ALIKE = 6
_NUMBERED = re.compile(r"(?P<kind>.+) (?P<number>[0-9]+)")


def _names(names: Sequence[str]) -> str:
    """Such as "Thug 1, 2 and 3"."""
    numbered = [found for name in names if (found := _NUMBERED.fullmatch(name))]
    if len(numbered) == len(names) and len({found["kind"] for found in numbered}) == 1:
        names = [names[0], *(found["number"] for found in numbered[1:])]
    return listing(names) if len(names) <= _MOST_ALIKE else some(names, most=_MOST_ALIKE - 1)


def _side(scene: AnyScene, members: Sequence[Combatant], viewer: Viewer) -> str:
    alike: dict[str, list[str]] = {}
    for who in members:
        alike.setdefault(how_they_are(scene, who, viewer), []).append(who.name)
    told: list[str] = []
    left_out = len(members)
    for state, names in alike.items():
        told.append(f"{_names(names)} ({state})")
        if len(told) > 1 and len(", ".join(told)) > _LONGEST_SIDE:
            return f"{', '.join(told[:-1])} and {left_out} more"
        left_out -= len(names)
    return ", ".join(told)


def sides(scene: AnyScene, everyone: Iterable[Combatant], viewer: Viewer) -> Iterator[Block]:
    for heading, members in list(by_side(everyone).items())[:_MOST_SIDES]:
        yield Prose(f"{strong(heading)}: {_side(scene, members, viewer)}")


def on_the_ground(scene: AnyScene) -> str:
    things = [
        f"{lying.item.name} at {hex_name(lying.place)}" if lying.place else lying.item.name
        for lying in dropped_items.seen(scene, "")
    ]
    return f"On the ground: {some(things, most=4)}" if things else ""
