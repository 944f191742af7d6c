"""Draws what stands on the ground, with the words for it: people, grenades and whatever was dropped."""

from collections.abc import Collection, Iterator, Sequence

from PIL import Image

from bot.replies.pictures import Point, map_art as art
from bot.replies.pictures.canvas import paste, stroke
from bot.replies.pictures.label_places import Label, LabelPlaces
from bot.replies.pictures.labels import RED, label, name_labels
from bot.replies.pictures.marks import KnownMap
from bot.replies.pictures.tokens import Spot, draw_halos, draw_tokens, side_color
from bot.replies.pictures.view import View
from bot.rules.actions import Hex

_MOST_NAMES = 30
_TOKEN_ROOM = 0.86  # in radii
_ARROW_ROOM = 1.06
_PIN_ROOM = 1.3
_UP_AND_DOWN = (0, 3)


def draw_people(
    image: Image.Image,
    view: View,
    known: KnownMap,
    spots: Sequence[Spot],
    *,
    room: LabelPlaces,
    labels: Sequence[Label] = (),
    needed: Collection[str] = (),
) -> None:
    """Other `labels` share the room with the names. Whoever is up or `needed` is named even in a crush."""
    for spot in spots:
        room.keep_clear(spot.centre, _room_for(spot))
    names = [
        Label(
            name_labels(spot, view.text),
            centre=spot.centre,
            radius=_label_distance(spot),
            ink=side_color(spot.piece.side),
            needed=spot.piece.up or spot.piece.name in needed,
        )
        for spot in spots[:_MOST_NAMES]
        if spot.metres or not spot.others
    ]
    grenades = list(_draw_grenades(image, view, known.grenades, room))
    placed = room.place([*grenades, *names, *labels])
    for each in placed:
        if not each.is_right_under:
            stroke(image, [[each.label.centre, each.joint, each.middle]], ink=each.label.ink, width=view.text / 7)
    draw_halos(image, spots)
    draw_tokens(image, spots)
    for place in known.litter:
        paste(image, art.litter(view.radius), litter_centre(view, place))
    for each in reversed(placed):
        image.paste(each.sprite, each.box, mask=each.sprite)


def litter_centre(view: View, place: Hex) -> Point:
    """Off the middle of the hex, since what is dropped usually lies at somebody's feet."""
    x, y = view.centre(place)
    return x - 0.62 * view.radius, y + 0.5 * view.radius


def _room_for(spot: Spot) -> float:
    if spot.metres:
        return _PIN_ROOM * spot.radius
    return spot.radius if spot.piece.up else _TOKEN_ROOM * spot.radius


def _label_distance(spot: Spot) -> float:
    """Far enough to leave the arrow in sight, where that points straight up or down."""
    if spot.piece.facing in _UP_AND_DOWN:
        return _ARROW_ROOM * spot.radius
    return _room_for(spot) + 1


def _draw_grenades(image: Image.Image, view: View, places: Collection[Hex], room: LabelPlaces) -> Iterator[Label]:
    for place in filter(view.shows, places):
        centre = view.centre(place)
        paste(image, art.burst(view.radius), centre)
        paste(image, art.grenade(view.radius), centre)
        room.keep_clear(centre, view.radius)
        yield Label([label("grenade", view.text, fill=RED)], centre, radius=view.radius + 1, ink=RED, needed=True)
