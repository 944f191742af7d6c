"""An evening in a few lines. It is made only of what everyone has seen."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from bot.markup import strong
from bot.replies.blocks import Block, Heading, Prose, Title, text_of
from bot.replies.narration.sheet_text import times
from bot.replies.narration.status_line import status
from bot.replies.viewer import Viewer
from bot.replies.words import clipped, count, dots, some
from bot.rules.scene import AnyScene
from bot.rules.state.career import Gain
from bot.rules.values import Frozen

_MOST_IN_A_LIST = 12
_LONGEST_LINE = 160  # characters


class Evening(Frozen):
    """Each list has the oldest first."""

    began: int  # in Unix time
    endings: tuple[str, ...]  # of fights and chases
    notes: tuple[str, ...]
    gains: tuple[Gain, ...]


def _section(heading: str, lines: Sequence[str]) -> Iterator[Block]:
    """A long one loses its start, since how the evening ended matters most."""
    if lines:
        yield Heading(heading)
    if len(lines) > _MOST_IN_A_LIST:
        yield Prose(f"After {len(lines) - _MOST_IN_A_LIST} others:")
    yield from map(Prose, lines[-_MOST_IN_A_LIST:])


def _gained(name: str, gains: Sequence[Gain]) -> str:
    """What they are left with of it all. Blank if that is nothing."""
    points = sum(gain.points for gain in gains)
    money = sum(gain.money for gain in gains)
    things: Counter[str] = Counter()
    for gain in gains:
        things.update(gain.things)
    parts = dots(
        count(points, "point") if points > 0 else "",
        f"{money:,} in money" if money > 0 else "",
        clipped(some(times(*thing) for thing in (+things).items()), _LONGEST_LINE),
    )
    return parts and dots(strong(name), parts)


def recap(scene: AnyScene, evening: Evening) -> str:
    """The wounds are as they are now."""
    viewer = Viewer(scene.table.combatants)
    players = [who for who in scene.table.combatants.values() if who.owner]
    gained = (_gained(who.name, [gain for gain in evening.gains if gain.rank == who.rank]) for who in players)
    hurt = (who for who in players if scene.severity(who))
    day = datetime.fromtimestamp(evening.began, UTC)
    return text_of(
        [
            Title(f"Recap of {day.day} {day:%B}"),
            *_section("Fights and chases", evening.endings),
            *_section("Notes", evening.notes),
            *_section("Gained", list(filter(None, gained))),
            *_section("Hurt now", [status(scene, who, viewer) for who in hurt]),
        ]
    )
