"""Draws what lies under the tokens: terrain, smoke, shading and the hexes' names."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from PIL import Image

from bot.replies.pictures import FAINT, INK, PAPER, Point, map_art as art
from bot.replies.pictures.canvas import fitted_size, lettering, paste
from bot.replies.pictures.view import View
from bot.rules.actions import Hex
from bot.rules.book import Terrain
from bot.rules.map import hexes
from bot.rules.map.maps import CLOUD_RADIUS
from bot.rules.table import Map

_NAME_SIZE = 0.64  # in radii
_NAME_WIDTH = 1.4
_QUIET_INK = "#80858f"
_NAME_RISE = 0.32  # to clear a symbol


def draw_ground(
    image: Image.Image,
    view: View,
    board: Map,
    terrain: Mapping[str, Terrain],
    *,
    occupied: Collection[Hex],
    shaded: Collection[Hex] = (),
    quiet_names: bool = False,
) -> None:
    # Thick clouds come last, to win where two overlap.
    clouds = sorted(board.clouds, key=lambda cloud: not cloud.thinning)
    smoke = {place: cloud for cloud in clouds for place in hexes.around(cloud.centre, CLOUD_RADIUS)}
    for place in view.touched(board):
        ground = terrain[board.terrain.get(hexes.hex_name(place), "open")]
        x, y = view.centre(place)
        paste(image, art.tile(view.radius, ground.color, ground.symbol), (x, y))
        if place in smoke:
            paste(image, art.smoke(view.radius, smoke[place].thinning), (x, y))
        if place in shaded:
            paste(image, art.shade(view.radius), (x, y))
        if place in occupied or not view.shows(place):  # half of a name would read as another hex's
            continue
        ink = _name_ink(ground, veiled=place in smoke or place in shaded, quiet=quiet_names)
        if ground.symbol:
            y -= _NAME_RISE * view.radius
        _draw_name(image, place, centre=(x, y), radius=view.radius, ink=ink)


def _name_ink(ground: Terrain, *, veiled: bool, quiet: bool) -> str:
    if art.is_light(ground.color):
        return PAPER
    if veiled:
        return INK
    if ground.symbol:
        return FAINT if quiet else INK
    return _QUIET_INK if quiet else FAINT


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


def draw_litter(image: Image.Image, view: View, places: Collection[Hex], *, occupied: Collection[Hex]) -> None:
    """Over the tokens, and beside one, since what is dropped usually lies at somebody's feet."""
    for place in places:
        x, y = view.centre(place)
        if place in occupied:
            x -= 0.86 * view.radius
        else:
            x -= 0.42 * view.radius
            y += 0.58 * view.radius
        paste(image, art.litter(view.radius), (x, y))
