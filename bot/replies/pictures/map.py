"""Lays the map out: hexes with their names, smoke, tokens and a legend."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import cos, sin, sqrt, tau

from msgspec.structs import replace
from PIL import Image, ImageDraw

from bot.replies.map_key import Piece, latin
from bot.replies.pictures import INK, PAPER, font, map_art as art, png
from bot.rules import hexes
from bot.rules.book import Terrain
from bot.rules.maps import CLOUD_RADIUS
from bot.rules.orders import Hex
from bot.rules.table import Map

_WIDTH, _LEAST_WIDTH = 960, 640
_SMALLEST, _LARGEST = 20, 46  # a hex's radius
_EDGE, _ICON, _KEY_TEXT, _KEY_ROW = 44, 25, 24, 60
_SMOKE = {False: "#8d8f96d8", True: "#b9bbc290"}  # by whether it is thinning
_MOST_NAMED = 16
_BLANK = Piece("", "", (0, 0), -1, "", "", 0, False, False)


def _paste(image: Image.Image, sprite: Image.Image, x: float, y: float) -> None:
    image.paste(sprite, (round(x - sprite.width / 2), round(y - sprite.height / 2)), sprite)


def _key(
    board: Map, terrain: Mapping[str, Terrain], pieces: Sequence[Piece], sides: list[str]
) -> Iterator[tuple[Image.Image, str]]:
    for piece in pieces[: _MOST_NAMED * (len(pieces) <= _MOST_NAMED)]:
        if name := latin(piece.name)[:20]:
            yield art.token(_ICON, replace(_BLANK, label=piece.label), sides.index(piece.side)), name
    for place, side in enumerate(sides[:8]):
        yield art.token(_ICON, _BLANK, place), f"side: {latin(side)[:16] or place + 1}"
    samples = {
        "is up": replace(_BLANK, up=True) if any(piece.up for piece in pieces) else None,
        "facing": replace(_BLANK, facing=1) if pieces else None,
        "wound level": replace(_BLANK, severity=2) if any(piece.severity for piece in pieces) else None,
        "hidden": replace(_BLANK, hidden=True) if any(piece.hidden for piece in pieces) else None,
        **{piece.posture: replace(_BLANK, posture=piece.posture) for piece in pieces if piece.posture},
    }
    yield from ((art.token(_ICON, sample, 0), label) for label, sample in samples.items() if sample)
    for row in terrain.values():
        if row.name in board.terrain.values():
            yield art.tile(_ICON, row.color, row.symbol), row.name + " cover" * row.condition.endswith("cover")
    for thinning in sorted({cloud.thinning for cloud in board.clouds}):
        yield art.tile(_ICON, _SMOKE[thinning], "smoke"), "thinning smoke" if thinning else "smoke"


def draw_map(board: Map, terrain: Mapping[str, Terrain], pieces: Sequence[Piece]) -> bytes:
    radius = max(_SMALLEST, min(_LARGEST, int(_WIDTH / (1.5 * board.columns + 0.5))))
    tall = sqrt(3) * radius

    def centre(place: Hex) -> tuple[float, float]:
        return _EDGE + radius * (1 + 1.5 * place[0]), _EDGE + tall * (place[1] + 0.5 + place[0] % 2 / 2)

    width = max(_LEAST_WIDTH, round(2 * _EDGE + radius * (1.5 * board.columns + 0.5)))
    bottom = round(_EDGE + tall * (board.rows + 0.5)) + 12
    sides = sorted(dict.fromkeys(piece.side for piece in pieces), key=lambda side: side != "party")
    sides = ["party", *sides] if sides and "party" not in sides else sides  # the party's look is its own
    legend, x, y = [], 16.0, bottom + _KEY_ROW / 2
    for icon, label in _key(board, terrain, pieces, sides):
        length = 2.6 * _ICON + font(_KEY_TEXT).getlength(label) + 22
        x, y = (16, y + _KEY_ROW) if x + length > width else (x, y)
        legend.append((icon, label, x, y))
        x += length
    image = Image.new("RGB", (width, round(y + _KEY_ROW / 2) + 6 if legend else bottom), PAPER)
    draw, small, large = ImageDraw.Draw(image), max(11, radius * 2 // 5), min(26, radius)

    crowds = defaultdict(list)
    for piece in sorted(pieces, key=lambda piece: not piece.up):
        crowds[piece.place].append(piece)
    smoke = {
        place: cloud.thinning
        for cloud in sorted(board.clouds, key=lambda cloud: not cloud.thinning)
        for place in hexes.around(cloud.centre, CLOUD_RADIUS)
    }
    for place in product(range(board.columns), range(board.rows)):
        row, (x, y) = terrain[board.terrain.get(hexes.hex_name(place), "open")], centre(place)
        _paste(image, art.tile(radius, row.color, row.symbol), x, y)
        if place in smoke:
            _paste(image, art.tile(radius, _SMOKE[smoke[place]], "smoke"), x, y)
        if place in crowds:
            continue
        letters, digits = art.lettering(hexes.column_name(place[0]), small), art.lettering(str(place[1] + 1), small)
        left, top, ink = (
            round(x - (letters.width + digits.width) / 2),
            round(y - 0.8 * radius),
            "#55584f" if row.cost else "#c9c9d0",
        )
        image.paste(ink, (left, top), letters)
        image.paste(ink, (left + letters.width, top), digits)
    for column in range(board.columns):
        draw.text((centre((column, 0))[0], _EDGE / 2 + 2), hexes.column_name(column), INK, font(large), "mm")
    for number in range(board.rows):
        draw.text((_EDGE / 2, centre((0, number))[1]), str(number + 1), INK, font(large), "mm")

    for place, crowd in sorted(crowds.items(), key=lambda item: not item[1][0].up):
        (x, y), spread = centre(place), 0.5 * radius * (len(crowd) > 1)
        for at, piece in enumerate(crowd):
            sprite, angle = (
                art.token(round(radius * (0.72 if spread else 1)), piece, sides.index(piece.side)),
                tau * at / len(crowd),
            )
            _paste(image, sprite, x - spread * cos(angle), y - spread * sin(angle))
    for icon, label, x, y in legend:
        _paste(image, icon, x + 1.2 * _ICON, y)
        draw.text((x + 2.6 * _ICON, y), label, INK, font(_KEY_TEXT), "lm")
    return png(image)
