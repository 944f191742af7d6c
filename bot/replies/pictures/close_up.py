"""Draws a part of the map, with no rulers or legend."""

from collections.abc import Collection, Mapping, Sequence

from PIL import Image

from bot.replies.pictures import PAPER, map_art as art
from bot.replies.pictures.canvas import paste, png
from bot.replies.pictures.edge_markers import draw_edge_markers
from bot.replies.pictures.ground import draw_ground, draw_litter
from bot.replies.pictures.piece import Piece
from bot.replies.pictures.tokens import crowds_of, draw_crowds, draw_ghost, sides_of
from bot.replies.pictures.view import View
from bot.rules.actions import Hex
from bot.rules.book import Terrain
from bot.rules.combatant import Token
from bot.rules.table import Map


def draw_close_up(
    board: Map,
    terrain: Mapping[str, Terrain],
    pieces: Sequence[Piece],
    *,
    view: View,
    focus: Sequence[Hex],
    beyond: Sequence[Piece],
    shaded: Collection[Hex],
    preview: Token | None,
    target: Hex | None,
    litter: Collection[Hex],
) -> bytes:
    """`pieces` is everyone on the map, so that a side looks the same in every picture. Those `beyond` get markers."""
    sides = sides_of(pieces)
    touched = set(view.touched(board))
    crowds = crowds_of([piece for piece in pieces if piece.place in touched and piece not in beyond])
    image = Image.new("RGB", (view.width, view.height), PAPER)
    draw_ground(image, view, board, terrain, occupied=crowds, shaded=set(shaded))
    if target is not None and view.shows(target):
        paste(image, art.crosshair(view.radius), view.centre(target))
    draw_crowds(image, view, crowds, sides)
    draw_litter(image, view, touched.intersection(litter), occupied=crowds)
    keep_clear = [place for place in focus if view.shows(place)]
    if preview:
        place = (preview.column, preview.row)
        draw_ghost(image, centre=view.centre(place), radius=view.radius, facing=preview.facing)
        keep_clear.append(place)
    draw_edge_markers(image, view, beyond, sides=sides, keep_clear=keep_clear, target=target)
    return png(image)
