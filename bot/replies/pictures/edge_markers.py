"""Points from a close-up's edge to those who are beyond it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import atan2, degrees, dist

from msgspec.structs import replace
from PIL import Image

from bot.replies.pictures import INK, PAPER, Point, map_art as art
from bot.replies.pictures.canvas import Canvas, paste, polar
from bot.replies.pictures.piece import NO_FACING, Piece
from bot.replies.pictures.tokens import draw_count, draw_token
from bot.replies.pictures.view import View
from bot.rules.actions import Hex

_RADIUS = 29  # of the token in a marker
_INSET = 46  # from the picture's edge to a marker's centre
_PITCH = 64
_ENOUGH = 10  # markers, after which a new one is only for a new direction
_MOST_DRIFT = 3.2 * _PITCH  # any further, and a marker would point from the wrong place


def draw_edge_markers(
    image: Image.Image,
    view: View,
    beyond: Sequence[Piece],
    *,
    sides: Sequence[str],
    keep_clear: Sequence[Hex],
    target: Hex | None,
) -> None:
    """The first in `beyond` get the best places. Where the edge is full, a marker counts the rest."""
    if not beyond:
        return
    groups = _share_out(view, beyond, keep_clear)
    for slot, group in groups.items():
        first = group[0]
        x, y = view.centre(first.place)
        heading = degrees(atan2(y - slot[1], x - slot[0]))
        if first.place == target:
            paste(image, art.crosshair(_RADIUS + 8), slot)
        paste(image, _pin(heading=15 * round(heading / 15)), slot)
        plain = replace(first, facing=NO_FACING, posture="")
        draw_token(image, plain, centre=slot, radius=_RADIUS, side=sides.index(first.side))
    for (x, y), group in groups.items():
        if len(group) > 1:
            inwards = degrees(atan2(view.height / 2 - y, view.width / 2 - x))
            draw_count(image, len(group) - 1, centre=polar(inwards, 1.4 * _RADIUS, (x, y)), radius=_RADIUS - 2)


def _share_out(view: View, beyond: Sequence[Piece], keep_clear: Sequence[Hex]) -> dict[Point, list[Piece]]:
    slots = _slots(view)
    centres = [view.centre(place) for place in keep_clear]
    clear = [slot for slot in slots if all(dist(slot, centre) > view.radius + _RADIUS for centre in centres)]
    groups: dict[Point, list[Piece]] = defaultdict(list)
    for piece in beyond:
        ideal = _crossing(view, piece.place)
        if len(groups) >= _ENOUGH:
            neighbour = min(groups, key=lambda slot: dist(slot, ideal))
            if dist(neighbour, ideal) <= _MOST_DRIFT:
                groups[neighbour].append(piece)
                continue
        nearest = sorted(clear, key=lambda slot: dist(slot, ideal))
        if not nearest or dist(nearest[0], ideal) > _MOST_DRIFT:
            # That edge is all tokens, so one of them must be covered.
            nearest = [min(slots, key=lambda slot: dist(slot, ideal))]
        free = (slot for slot in nearest if slot not in groups and dist(slot, ideal) <= _MOST_DRIFT)
        groups[next(free, nearest[0])].append(piece)
    return groups


def _slots(view: View) -> list[Point]:
    across = _spaced(view.width)
    down = _spaced(view.height)
    return [(x, y) for x in across for y in down if x in (across[0], across[-1]) or y in (down[0], down[-1])]


def _spaced(length: int) -> list[float]:
    span = length - 2 * _INSET
    gaps = max(1, span // _PITCH)
    return [_INSET + span * at / gaps for at in range(gaps + 1)]


def _crossing(view: View, place: Hex) -> Point:
    """Where a line from the picture's middle to a hex meets the ring of slots."""
    middle_x = view.width / 2
    middle_y = view.height / 2
    x, y = view.centre(place)
    overshoot = max(abs(x - middle_x) / (middle_x - _INSET), abs(y - middle_y) / max(1, middle_y - _INSET))
    return middle_x + (x - middle_x) / overshoot, middle_y + (y - middle_y) / overshoot


@lru_cache(maxsize=32)
def _pin(heading: int) -> Image.Image:
    """A white ring with a point, which no token on the map has."""
    canvas = Canvas(_RADIUS, span=1.7)
    point = [polar(heading - 40, 1), polar(heading, 1.58), polar(heading + 40, 1)]
    canvas.disc((0, 0), size=1.14, fill=PAPER)
    canvas.polygon(point, fill=INK, edge=PAPER, width=0.08)
    canvas.disc((0, 0), size=0.98, fill=PAPER, edge=INK, width=0.1)
    return canvas.done()
