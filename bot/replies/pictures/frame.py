"""Puts the round and the scale over a picture of the map, and letters and numbers along its edges."""

from math import ceil

from PIL import Image

from bot.replies.pictures import FAINT, GOLD, PAPER
from bot.replies.pictures.canvas import fitted_size, font, write
from bot.replies.pictures.marks import KnownMap
from bot.replies.pictures.piece import drawable
from bot.replies.pictures.view import HEX_HEIGHT, View
from bot.rules.map import hexes

_SCALE = "1 hex = 1 m"

_BAND = "#111214"
_RULER_INK = "#868b95"
# In multiples of the size of a name.
_HEADING_HEIGHT = 2.08
_TOP = 3.2
_LEFT = 1.44
_RULER_TEXT = 0.88


def framed(picture: Image.Image, view: View, known: KnownMap, *, room_below: int = 0) -> Image.Image:
    left, top = round(_LEFT * view.text), round(_TOP * view.text)
    image = Image.new("RGB", (left + view.width, top + view.height + room_below), PAPER)
    image.paste(picture, (left, top))
    band = round(_HEADING_HEIGHT * view.text)
    image.paste(_BAND, (0, 0, image.width, band))
    _draw_heading(image, drawable(known.heading), y=band / 2, text=view.text)

    size = round(_RULER_TEXT * view.text)
    widest = font(size).getlength("AM" if known.board.columns > 26 else "M")
    for column in range(0, known.board.columns, ceil(1.3 * widest / (1.5 * view.radius))):
        x, _ = view.centre((column, 0))
        if size / 2 <= x <= view.width - size / 2:
            write(image, hexes.column_name(column), (left + x, (band + top) / 2), size=size, ink=_RULER_INK)
    for row in range(0, known.board.rows, ceil(1.3 * size / (HEX_HEIGHT * view.radius))):
        _, y = view.centre((0, row))
        if size / 4 <= y <= view.height - size / 2:
            write(image, str(row + 1), (left / 2, top + y), size=size, ink=_RULER_INK)
    return image


def _draw_heading(image: Image.Image, heading: str, *, y: float, text: int) -> None:
    margin = 0.6 * text
    scale_width = font(text).getlength(_SCALE)
    write(image, _SCALE, (image.width - margin - scale_width / 2, y), size=text, ink=FAINT)
    size = fitted_size(heading, size=1.24 * text, width=image.width - scale_width - 3 * margin)
    write(image, heading, (margin + font(size).getlength(heading) / 2, y), size=size, ink=GOLD)
