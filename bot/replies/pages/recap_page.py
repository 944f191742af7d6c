"""An evening in a few lines. It is made only of what everyone has seen."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from textwrap import shorten

from bot.markup import strong
from bot.replies.blocks import Block, Heading, Prose, Title, text_of
from bot.replies.narration.sheet_text import times
from bot.replies.narration.status_line import status
from bot.replies.viewer import Viewer
from bot.replies.words import count, dots, some
from bot.rules.scene import AnyScene
from bot.rules.state.career import Gain
from bot.rules.values import Frozen

_MOST_IN_A_LIST = 8
_LONGEST_LINE = 160  # characters


class Evening(Frozen):
    """Each list has the oldest first."""

    began: int  # in Unix time
    endings: tuple[str, ...]  # of fights and chases
    notes: tuple[str, ...]
    gains: tuple[Gain, ...]


def _section(heading: str, lines: Sequence[str]) -> Iterator[Block]:
    if lines:
        yield Heading(heading)
        yield from map(Prose, lines[:_MOST_IN_A_LIST])
    if len(lines) > _MOST_IN_A_LIST:
        yield Prose(f"And {len(lines) - _MOST_IN_A_LIST} more.")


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
        shorten(some(times(*thing) for thing in (+things).items()), _LONGEST_LINE, placeholder="…"),
    )
    return parts and dots(strong(name), parts)


def recap(scene: AnyScene, evening: Evening) -> str:
    """The wounds are as they are now."""
    viewer = Viewer(scene.table.combatants)
    gainers = dict.fromkeys(gain.name for gain in evening.gains)
    gained = (_gained(name, [gain for gain in evening.gains if gain.name == name]) for name in gainers)
    hurt = (who for who in scene.table.combatants.values() if who.owner and scene.severity(who))
    day = datetime.fromtimestamp(evening.began, UTC)
    return text_of(
        [
            Title(f"Recap of {day.day} {day:%B}"),
            *_section("Fights and chases", evening.endings),
            *_section("Notes", [shorten(note, _LONGEST_LINE, placeholder="…") for note in evening.notes]),
            *_section("Gained", list(filter(None, gained))),
            *_section("Hurt now", [status(scene, who, viewer) for who in hurt]),
        ]
    )
