"""Draws a part of the map, with what just happened and what is offered."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from math import dist

from msgspec.structs import replace
from PIL import Image

from bot.replies.pictures import FAINT, GOLD, Point, map_art as art
from bot.replies.pictures.canvas import Line, between, dashes, paste, png, polar, stroke
from bot.replies.pictures.edge_markers import draw_pins, edge_spots
from bot.replies.pictures.frame import framed
from bot.replies.pictures.ground import draw_ground
from bot.replies.pictures.label_places import Label, LabelPlaces
from bot.replies.pictures.labels import DARK, label, offer_label
from bot.replies.pictures.marks import KnownMap, Marks, Move, Offer
from bot.replies.pictures.people import draw_people, litter_centre
from bot.replies.pictures.piece import Piece, drawable
from bot.replies.pictures.tokens import Spot, draw_ghost, side_color, spots_of
from bot.replies.pictures.view import View
from bot.rules.actions import Hex
from bot.rules.map import hexes
from bot.rules.map.maps import CLOUD_RADIUS

_REACH = "#58b8ab"
_LINE_WIDTH = 6
_DASH = 15
_SHORT_LINE = 5  # in radii. Such a line has no room for a label
_MOST_LITTER_LABELS = 3


def draw_close_up(view: View, known: KnownMap, marks: Marks, *, beyond: Sequence[Piece], origin: Hex) -> bytes:
    """Those `beyond` get a marker at the edge, with their distance from `origin`."""
    image = draw_ground(view, known)
    room = LabelPlaces(view)
    within = [piece for piece in known.pieces if view.shows(piece.place)]
    keep_clear = [*(piece.place for piece in within), *marks.move.path[-1:]]
    at_edge = edge_spots(view, beyond, origin=origin, keep_clear=keep_clear)
    by_name = {spot.piece.name: spot for spot in (*spots_of(view, within), *at_edge)}

    _draw_reach(image, view, set(marks.move.reach))
    _draw_trails(image, view, marks.trails, by_name, room)
    _draw_path(image, view, marks.move, room)
    _name_places(image, view, marks.move, room, occupied={piece.place for piece in within})
    labels = []
    if marks.offer and marks.offer.attacker in by_name and marks.offer.target in by_name:
        labels += _draw_offer(image, view, marks.offer, by_name, room)
    if marks.target is not None:
        labels += _draw_target(image, view, marks.target, origin=origin, at_edge=at_edge, room=room)
    labels += _ground_labels(view, known)
    draw_pins(image, view, at_edge)
    spots = [by_name[piece.name] for piece in known.pieces if piece.name in by_name]
    aimed_at = [piece.name for piece in known.pieces if piece.place == marks.target]
    needed = [marks.offer.target] if marks.offer else aimed_at[:1]
    draw_people(image, view, known, spots, room=room, labels=labels, needed=needed)
    if marks.move.path:
        draw_ghost(image, centre=view.centre(marks.move.path[-1]), radius=view.radius, facing=marks.move.facing)
    return png(framed(image, view, known))


def _draw_reach(image: Image.Image, view: View, reach: Collection[Hex]) -> None:
    edges: list[Line] = []
    for place in reach:
        centre = view.centre(place)
        paste(image, art.tint(view.radius), centre)
        for facing, beside in enumerate(hexes.neighbours(place)):
            if beside not in reach:
                edges.append([polar(60 * facing - 90 + turn, view.radius, centre) for turn in (-30, 30)])
    stroke(image, edges, ink=_REACH, width=_LINE_WIDTH - 1)


def _draw_trails(
    image: Image.Image, view: View, trails: Mapping[str, Sequence[Hex]], spots: Mapping[str, Spot], room: LabelPlaces
) -> None:
    """Each is dashed, from a small ring where it began."""
    for name, trail in trails.items():
        if name in spots:
            line = [view.centre(place) for place in trail]
            start = line[0]
            ring = [polar(angle, 0.28 * view.radius, start) for angle in range(0, 361, 30)]
            line[0] = between(start, line[1], 0.28 * view.radius)
            stroke(image, [ring, *dashes(line, length=_DASH)], ink=side_color(spots[name].piece.side), width=4)
            room.avoid(ring)
            room.avoid(line)


def _draw_path(image: Image.Image, view: View, move: Move, room: LabelPlaces) -> None:
    line = [view.centre(place) for place in move.path]
    if not line:
        return
    room.keep_clear(line[-1], 1.15 * view.radius)
    if len(line) > 1:
        line[-1] = between(line[-1], line[-2], 0.86 * view.radius)
        stroke(image, [line], ink=GOLD, width=_LINE_WIDTH)
        room.avoid(line)


def _name_places(image: Image.Image, view: View, move: Move, room: LabelPlaces, *, occupied: Collection[Hex]) -> None:
    for place in dict.fromkeys([*move.places, *move.path[-1:]]):
        if view.shows(place) and place not in occupied:
            name = label(hexes.hex_name(place), round(0.9 * view.text), fill=_REACH, ink=DARK)
            paste(image, name, view.centre(place))
            room.keep_clear(view.centre(place), name.width / 2)


def _draw_offer(image: Image.Image, view: View, offer: Offer, spots: dict[str, Spot], room: LabelPlaces) -> list[Label]:
    """Its label goes on the line. In melee the line is too short, so the label joins the target's name."""
    start, target = spots[offer.attacker].centre, spots[offer.target]
    _draw_aim(image, start, target.centre, radius=target.radius, room=room)
    text = drawable(offer.label)
    length = dist(start, target.centre)
    if not text or length < _SHORT_LINE * view.radius:
        spots[offer.target] = replace(target, chance=text)
        return []
    return [Label([offer_label(text, view.text)], between(start, target.centre, length / 2), ink=GOLD, needed=True)]


def _draw_target(
    image: Image.Image, view: View, target: Hex, *, origin: Hex, at_edge: Sequence[Spot], room: LabelPlaces
) -> list[Label]:
    centre, radius = view.centre(target), view.radius
    if marker := next((spot for spot in at_edge if spot.piece.place == target), None):
        centre, radius = marker.centre, round(1.2 * marker.radius)
    _draw_aim(image, view.centre(origin), centre, radius=radius, room=room)
    if marker or view.shows(target):
        return [Label([offer_label("target", view.text)], centre, radius=radius, ink=GOLD)]
    return []


def _draw_aim(image: Image.Image, start: Point, end: Point, *, radius: int, room: LabelPlaces) -> None:
    stroke(image, [[start, end]], ink=GOLD, width=_LINE_WIDTH)
    paste(image, art.crosshair(radius), end)
    room.avoid([start, end])


def _ground_labels(view: View, known: KnownMap) -> Iterator[Label]:
    """A close-up has no legend, so smoke and litter have their words beside them."""
    size = round(0.9 * view.text)
    for cloud in known.board.clouds:
        seen = [place for place in hexes.around(cloud.centre, CLOUD_RADIUS) if view.shows(place)]
        if seen:
            middle = min(seen, key=lambda place: hexes.distance(place, cloud.centre))
            word = "thinning smoke" if cloud.thinning else "smoke"
            yield Label([label(word, size, ink=FAINT)], view.centre(middle))
    for place in list(filter(view.shows, known.litter))[:_MOST_LITTER_LABELS]:
        yield Label([label("dropped", size, ink=FAINT)], litter_centre(view, place), radius=0.4 * view.radius)
