"""Draws the whole map, with a name in each hex and a legend."""

from bot.replies.pictures.canvas import png
from bot.replies.pictures.frame import framed
from bot.replies.pictures.ground import draw_ground
from bot.replies.pictures.label_places import LabelPlaces
from bot.replies.pictures.legend import Legend
from bot.replies.pictures.marks import KnownMap
from bot.replies.pictures.people import draw_people
from bot.replies.pictures.tokens import spots_of
from bot.replies.pictures.view import whole


def draw_map(known: KnownMap) -> bytes:
    view = whole(known.board)
    empty = set(view.touched(known.board)) - {piece.place for piece in known.pieces}
    picture = draw_ground(view, known, named=empty)
    draw_people(picture, view, known, spots_of(view, known.pieces), room=LabelPlaces(view))
    legend = Legend(view, known)
    image = framed(picture, view, known, room_below=legend.height)
    legend.draw(image)
    return png(image)
