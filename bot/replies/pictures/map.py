"""Draws the whole map, with its rulers and a legend."""

from collections.abc import Collection, Mapping, Sequence
from math import ceil

from PIL import Image, ImageDraw

from bot.replies.pictures import INK, PAPER
from bot.replies.pictures.canvas import font, png, write
from bot.replies.pictures.ground import draw_ground, draw_litter
from bot.replies.pictures.legend import Legend
from bot.replies.pictures.piece import Piece
from bot.replies.pictures.tokens import crowds_of, draw_crowds, sides_of
from bot.replies.pictures.view import HEX_HEIGHT, View, extent
from bot.rules.actions import Hex
from bot.rules.book import Terrain
from bot.rules.map import hexes
from bot.rules.table import Map

_GRID_WIDTH = 900
_GRID_HEIGHT = 1400
_LEAST_WIDTH = 720
_LEAST_RADIUS, _MOST_RADIUS = 20, 54
_BORDER = 12
_LEGIBLE_NAMES = 1 / 32  # the least radius, as a share of the width, at which a phone can read them
_DISTANT_TOKENS = 1.5  # as large as one can be and still plainly stand in its hex


def draw_map(
    board: Map, terrain: Mapping[str, Terrain], pieces: Sequence[Piece], litter: Collection[Hex] = ()
) -> bytes:
    view = _whole(board)
    sides = sides_of(pieces)
    crowds = crowds_of(pieces)
    legend = Legend(view.width)
    legend.add_tokens(pieces, sides)
    legend.add_scenery(board, terrain)
    if litter:
        legend.add_litter()
    # Names that can be read only by zooming in should not crowd out the tokens.
    distant = view.radius < _LEGIBLE_NAMES * view.width
    image = Image.new("RGB", (view.width, view.height + legend.height), PAPER)
    draw_ground(image, view, board, terrain, occupied=crowds, quiet_names=distant)
    _draw_rulers(image, view, board)
    draw_crowds(image, view, crowds, sides, lone_scale=_DISTANT_TOKENS if distant else 1)
    draw_litter(image, view, litter, occupied=crowds)
    legend.draw(image, top=view.height)
    return png(image)


def _ruler_text(width: float) -> int:
    """About 10 pixels on a phone, however large the map."""
    return round(max(_LEAST_WIDTH, width) / 29)


def _whole(board: Map) -> View:
    across, down = extent(board)
    fitting = int(min(_GRID_WIDTH / across, _GRID_HEIGHT / down))
    radius = max(_LEAST_RADIUS, min(_MOST_RADIUS, fitting))
    edge = round(1.8 * _ruler_text(across * radius))
    needed = round(edge + across * radius + _BORDER)
    width = max(_LEAST_WIDTH, needed)
    height = round(edge + down * radius + _BORDER)
    return View(width=width, height=height, radius=radius, origin=(edge + (width - needed) // 2, edge))


def _draw_rulers(image: Image.Image, view: View, board: Map) -> None:
    """Where there is no room to name every column or row, a tick shows which is meant."""
    draw = ImageDraw.Draw(image)
    left, top = view.origin
    across, _ = extent(board)
    size = _ruler_text(across * view.radius)
    tick = size // 4
    widest = font(size).getlength("AM" if board.columns > 26 else "M")
    column_step = ceil(1.1 * widest / (1.5 * view.radius))
    for column in range(0, board.columns, column_step):
        x, _ = view.centre((column, 0))
        write(image, hexes.column_name(column), (x, top - size), size=size, ink=INK)
        if column_step > 1:
            draw.line((x, top - tick - 3, x, top - 3), fill=INK, width=size // 10)
    row_step = ceil(1.1 * size / (HEX_HEIGHT * view.radius))
    for row in range(0, board.rows, row_step):
        _, y = view.centre((0, row))
        write(image, str(row + 1), (left - size, y), size=size, ink=INK)
        if row_step > 1:
            draw.line((left - tick - 1, y, left - 1, y), fill=INK, width=size // 10)
