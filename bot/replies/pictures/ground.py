"""Draws what lies under the tokens: terrain, smoke and the hexes' names."""

from collections.abc import Collection
from functools import lru_cache

from PIL import Image

from bot.replies.pictures import FAINT, PAPER, Point, map_art as art
from bot.replies.pictures.canvas import fitted_size, lettering, paste
from bot.replies.pictures.marks import KnownMap
from bot.replies.pictures.symbols import symbol
from bot.replies.pictures.view import View
from bot.rules.actions import Hex
from bot.rules.map import hexes
from bot.rules.map.maps import CLOUD_RADIUS

_NAME_SIZE = 0.62  # in radii
_NAME_WIDTH = 1.4
_NAME_RISE = 0.46  # to clear a symbol
_SYMBOL_DROP = 0.34
_SYMBOL_UNDER_NAME = 0.76
_DISTANT_INK = "#7a7f89"


def draw_ground(view: View, known: KnownMap, *, named: Collection[Hex] = ()) -> Image.Image:
    """A new picture of the ground, with a name in each of the hexes `named`."""
    image = Image.new("RGB", (view.width, view.height), PAPER)
    # Thick clouds come last, to win where two overlap.
    clouds = sorted(known.board.clouds, key=lambda cloud: not cloud.thinning)
    smoke = {place: cloud for cloud in clouds for place in hexes.around(cloud.centre, CLOUD_RADIUS)}
    # Names that can be read only by zooming in should not crowd out the tokens.
    distant = view.radius < view.text
    ink = _DISTANT_INK if distant else FAINT
    for place in view.touched(known.board):
        look = known.scenery.at(place)
        x, y = view.centre(place)
        paste(image, art.tile(view.radius, look.color), (x, y))
        if look.symbol and place in named and not distant:
            small = symbol(round(_SYMBOL_UNDER_NAME * view.radius), look.symbol)
            paste(image, small, (x, y + _SYMBOL_DROP * view.radius))
        elif look.symbol:
            paste(image, symbol(view.radius, look.symbol), (x, y))
        if place in smoke:
            paste(image, art.smoke(view.radius, smoke[place].thinning), (x, y))
        if place in named:
            if look.symbol:
                y -= _NAME_RISE * view.radius
            _draw_name(image, place, centre=(x, y), radius=view.radius, ink=FAINT if place in smoke else ink)
    return image


@lru_cache(maxsize=512)
def _name_size(column: str, digits: int, radius: int) -> int:
    return fitted_size(column + "0" * digits, size=_NAME_SIZE * radius, width=_NAME_WIDTH * radius)


def _draw_name(image: Image.Image, place: Hex, *, centre: Point, radius: int, ink: str) -> None:
    """In two parts, since a map has few of those and many names."""
    column = hexes.column_name(place[0])
    row = str(place[1] + 1)
    size = _name_size(column, len(row), radius)
    letters = lettering(column, size)
    digits = lettering(row, size)
    x, y = centre
    left = round(x - (letters.width + digits.width) / 2) + 1
    top = round(y - letters.height / 2)
    image.paste(ink, (left, top), mask=letters)
    image.paste(ink, (left + letters.width - 1, top), mask=digits)
