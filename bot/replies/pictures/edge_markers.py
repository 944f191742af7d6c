"""Points from a close-up's edge to those who are beyond it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import atan2, degrees, dist

from msgspec.structs import replace
from PIL import Image

from bot.replies.pictures import INK, PAPER, Point
from bot.replies.pictures.canvas import Canvas, between, paste, polar
from bot.replies.pictures.piece import Piece
from bot.replies.pictures.tokens import Spot
from bot.replies.pictures.view import View
from bot.rules.actions import Hex
from bot.rules.map.hexes import distance

_RADIUS = 29  # of the token in a marker
_INSET = 46  # from the picture's edge to a marker's centre
_PITCH = 84
_ENOUGH = 4  # markers, after which a new one is only for a new direction
_MOST_DRIFT = 2.5 * _PITCH  # any further, and a marker would point from the wrong place


def edge_spots(view: View, beyond: Sequence[Piece], *, origin: Hex, keep_clear: Sequence[Hex]) -> list[Spot]:
    """The first in `beyond` get the best places. Where the edge is full, a marker counts the rest."""
    return [
        Spot(
            replace(first, facing=None),
            centre=slot,
            radius=_RADIUS,
            others=len(others),
            metres=max(1, distance(origin, first.place)),
        )
        for slot, (first, *others) in _share_out(view, beyond, origin, keep_clear).items()
    ]


def draw_pins(image: Image.Image, view: View, spots: Sequence[Spot]) -> None:
    for spot in spots:
        x, y = view.centre(spot.piece.place)
        heading = degrees(atan2(y - spot.centre[1], x - spot.centre[0]))
        paste(image, _pin(heading=15 * round(heading / 15)), spot.centre)


def _share_out(view: View, beyond: Sequence[Piece], origin: Hex, keep_clear: Sequence[Hex]) -> dict[Point, list[Piece]]:
    slots = _slots(view)
    centres = [view.centre(place) for place in keep_clear]
    clear = [slot for slot in slots if all(dist(slot, centre) > view.radius + _RADIUS for centre in centres)]
    groups: dict[Point, list[Piece]] = defaultdict(list)
    for piece in beyond:
        ideal = _crossing(view, origin, piece.place)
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


def _crossing(view: View, origin: Hex, place: Hex) -> Point:
    """Where the line from one hex to another meets the ring of slots, so that a shot is drawn where it flies."""
    start, end = view.centre(origin), view.centre(place)
    share = 1.0
    for length, begins, ends in zip((view.width, view.height), start, end, strict=True):
        edge = max(_INSET, min(length - _INSET, ends))
        if edge != ends and (edge - begins) * (ends - begins) > 0:
            share = min(share, (edge - begins) / (ends - begins))
    return between(start, end, share * dist(start, end))


@lru_cache(maxsize=32)
def _pin(heading: int) -> Image.Image:
    """A white ring with a point, which no token on the map has."""
    canvas = Canvas(_RADIUS, span=1.7)
    point = [polar(heading - 40, 1), polar(heading, 1.58), polar(heading + 40, 1)]
    canvas.disc((0, 0), size=1.14, fill=PAPER)
    canvas.polygon(point, fill=INK, edge=PAPER, width=0.08)
    canvas.disc((0, 0), size=0.98, fill=PAPER, edge=INK, width=0.1)
    return canvas.done()
