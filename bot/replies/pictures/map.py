"""Lays the map out: hexes with their names, smoke, tokens and a legend."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import cos, sin, sqrt, tau

from PIL import Image, ImageDraw

from bot.replies.pictures import INK, PAPER, font, map_art as art, png
from bot.replies.piece import Piece, latin
from bot.rules import hexes
from bot.rules.book import Terrain
from bot.rules.maps import CLOUD_RADIUS
from bot.rules.orders import Hex
from bot.rules.table import Map

_WIDTH = 960
_LEAST_WIDTH = 640
_LEAST_RADIUS, _MOST_RADIUS = 20, 46
_EDGE = 44  # room for the column letters and row numbers
_LEGEND_LEFT = 16
_LEGEND_ROW = 60
_LEGEND_TEXT = 24
_ICON = 25  # an icon's radius
_ICON_ROOM = 2.6 * _ICON
_MOST_NAMED = 16
_MOST_SIDES = 8

Entry = tuple[Image.Image, str]  # of the legend: an icon and its label
Crowds = Mapping[Hex, Sequence[Piece]]


class _Grid:
    """Where the hexes fall, in pixels."""

    def __init__(self, board: Map) -> None:
        self.columns, self.rows = board.columns, board.rows
        radii_across = 1.5 * board.columns + 0.5
        self.radius = max(_LEAST_RADIUS, min(_MOST_RADIUS, int(_WIDTH / radii_across)))
        self.hex_height = sqrt(3) * self.radius
        self.width = max(_LEAST_WIDTH, round(2 * _EDGE + self.radius * radii_across))
        self.bottom = round(_EDGE + self.hex_height * (board.rows + 0.5)) + 12

    def centre(self, place: Hex) -> art.Point:
        column, row = place
        drop = 0.5 if column % 2 else 0
        return _EDGE + self.radius * (1 + 1.5 * column), _EDGE + self.hex_height * (row + 0.5 + drop)


def draw_map(board: Map, terrain: Mapping[str, Terrain], pieces: Sequence[Piece]) -> bytes:
    grid = _Grid(board)
    sides = _sides(pieces)
    crowds = _crowds(pieces)
    entries = [*_who_is_who(pieces, sides), *_token_marks(pieces), *_scenery(board, terrain)]
    legend, height = _lay_out_legend(entries, grid)
    image = Image.new("RGB", (grid.width, height), PAPER)
    _draw_hexes(image, grid, board, terrain, crowds)
    _draw_rulers(image, grid)
    _draw_tokens(image, grid, crowds, sides)
    _draw_legend(image, legend)
    return png(image)


def _sides(pieces: Sequence[Piece]) -> list[str]:
    """A side's place here picks its look. The first is kept for the party, even when that is not on the map."""
    if not pieces:
        return []
    return list(dict.fromkeys(["party", *(piece.side for piece in pieces)]))


def _crowds(pieces: Sequence[Piece]) -> Crowds:
    """Who is in each hex. Whoever is up comes first, and so does their hex."""
    crowds = defaultdict(list)
    for piece in sorted(pieces, key=lambda piece: not piece.up):
        crowds[piece.place].append(piece)
    return crowds


def _paste(image: Image.Image, sprite: Image.Image, x: float, y: float) -> None:
    image.paste(sprite, (round(x - sprite.width / 2), round(y - sprite.height / 2)), mask=sprite)


def _draw_hexes(image: Image.Image, grid: _Grid, board: Map, terrain: Mapping[str, Terrain], crowds: Crowds) -> None:
    # Thick clouds come last, to win where two overlap.
    clouds = sorted(board.clouds, key=lambda cloud: not cloud.thinning)
    smoke = {place: cloud for cloud in clouds for place in hexes.around(cloud.centre, CLOUD_RADIUS)}
    for place in product(range(grid.columns), range(grid.rows)):
        ground = terrain[board.terrain.get(hexes.hex_name(place), "open")]
        x, y = grid.centre(place)
        _paste(image, art.tile(grid.radius, ground.color, ground.symbol), x, y)
        if place in smoke:
            _paste(image, art.smoke(grid.radius, smoke[place].thinning), x, y)
        if place not in crowds:
            _draw_hex_name(image, grid, place, ink="#55584f" if ground.cost else "#c9c9d0")


def _draw_hex_name(image: Image.Image, grid: _Grid, place: Hex, ink: str) -> None:
    column, row = place
    size = max(11, grid.radius * 2 // 5)
    letters = art.lettering(hexes.column_name(column), size)
    digits = art.lettering(str(row + 1), size)
    x, y = grid.centre(place)
    left = round(x - (letters.width + digits.width) / 2)
    top = round(y - 0.8 * grid.radius)
    image.paste(ink, (left, top), mask=letters)
    image.paste(ink, (left + letters.width, top), mask=digits)


def _draw_rulers(image: Image.Image, grid: _Grid) -> None:
    draw = ImageDraw.Draw(image)
    face = font(min(26, grid.radius))
    for column in range(grid.columns):
        x, _ = grid.centre((column, 0))
        draw.text((x, _EDGE / 2 + 2), hexes.column_name(column), fill=INK, font=face, anchor="mm")
    for row in range(grid.rows):
        _, y = grid.centre((0, row))
        draw.text((_EDGE / 2, y), str(row + 1), fill=INK, font=face, anchor="mm")


def _draw_tokens(image: Image.Image, grid: _Grid, crowds: Crowds, sides: list[str]) -> None:
    """Those who share a hex shrink, and stand in a ring."""
    for place, crowd in crowds.items():
        x, y = grid.centre(place)
        shared = len(crowd) > 1
        radius = round(0.72 * grid.radius) if shared else grid.radius
        spread = 0.5 * grid.radius if shared else 0
        for at, piece in enumerate(crowd):
            sprite = art.token(radius, piece, side=sides.index(piece.side))
            angle = tau * at / len(crowd)
            _paste(image, sprite, x - spread * cos(angle), y - spread * sin(angle))


def _who_is_who(pieces: Sequence[Piece], sides: list[str]) -> Iterator[Entry]:
    if len(pieces) <= _MOST_NAMED:
        for piece in pieces:
            if name := latin(piece.name)[:20]:
                yield art.token(_ICON, Piece(label=piece.label), side=sides.index(piece.side)), name
    for place, side in enumerate(sides[:_MOST_SIDES]):
        yield art.token(_ICON, Piece(), side=place), f"side: {latin(side)[:16] or place + 1}"


def _token_marks(pieces: Sequence[Piece]) -> list[Entry]:
    """A sample of each mark that some token bears."""
    samples = {}
    if any(piece.up for piece in pieces):
        samples["is up"] = Piece(up=True)
    if pieces:
        samples["facing"] = Piece(facing=1)
    if any(piece.severity for piece in pieces):
        samples["wound level"] = Piece(severity=2)
    if any(piece.hidden for piece in pieces):
        samples["hidden"] = Piece(hidden=True)
    for piece in pieces:
        if piece.posture:
            samples[piece.posture] = Piece(posture=piece.posture)
    return [(art.token(_ICON, sample, side=0), label) for label, sample in samples.items()]


def _scenery(board: Map, terrain: Mapping[str, Terrain]) -> Iterator[Entry]:
    for ground in terrain.values():
        if ground.name in board.terrain.values():
            label = f"{ground.name} cover" if ground.condition.endswith("cover") else ground.name
            yield art.tile(_ICON, ground.color, ground.symbol), label
    for thinning in sorted({cloud.thinning for cloud in board.clouds}):
        yield art.smoke(_ICON, thinning), "thinning smoke" if thinning else "smoke"


def _lay_out_legend(entries: Sequence[Entry], grid: _Grid) -> tuple[list[tuple[Entry, art.Point]], int]:
    """Where each entry starts, in rows under the map, and how tall that makes the picture."""
    if not entries:
        return [], grid.bottom
    placed = []
    x: float = _LEGEND_LEFT
    y = grid.bottom + _LEGEND_ROW / 2
    for icon, label in entries:
        length = _ICON_ROOM + font(_LEGEND_TEXT).getlength(label) + 22
        if x + length > grid.width:
            x, y = _LEGEND_LEFT, y + _LEGEND_ROW
        placed.append(((icon, label), (x, y)))
        x += length
    return placed, round(y + _LEGEND_ROW / 2) + 6


def _draw_legend(image: Image.Image, legend: Sequence[tuple[Entry, art.Point]]) -> None:
    draw = ImageDraw.Draw(image)
    for (icon, label), (x, y) in legend:
        _paste(image, icon, x + 1.2 * _ICON, y)
        draw.text((x + _ICON_ROOM, y), label, fill=INK, font=font(_LEGEND_TEXT), anchor="lm")
