"""What every picture draws with: the font, smooth shapes and the file."""

import io
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from math import cos, dist, radians, sin
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from bot.replies.pictures import Point

_FONT = Path(__file__).with_name("font.ttf")
_OVERSAMPLE = 3
_LEAST_TEXT = 6

Line = Sequence[Point]


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    """Our own font, and the layout engine that every Pillow has, so that every host draws alike."""
    return ImageFont.truetype(_FONT, size, layout_engine=ImageFont.Layout.BASIC)


def fitted_size(text: str, *, size: float, width: float) -> int:
    """The size at which a text is no wider than `width`."""
    length = font(round(size)).getlength(text)
    if length > width:
        size *= width / length
    return max(_LEAST_TEXT, round(size))


def shortened(text: str, *, size: int, width: float) -> str:
    if font(size).getlength(text) <= width:
        return text
    while text and font(size).getlength(f"{text}…") > width:
        text = text[:-1]
    return f"{text.rstrip()}…"


@lru_cache(maxsize=2048)
def lettering(text: str, size: int) -> Image.Image:
    """A mask, with the capitals centred from top to bottom. Pasting it is many times quicker than setting the text."""
    mask = Image.new("L", (round(font(size).getlength(text)) + 1, 2 * round(0.75 * size)))
    baseline = round(mask.height / 2 + 0.365 * size)
    ImageDraw.Draw(mask).text((0, baseline), text, fill=255, font=font(size), anchor="ls")
    return mask


def paste(image: Image.Image, sprite: Image.Image, centre: Point) -> None:
    image.paste(sprite, _corner(sprite, centre), mask=sprite)


def write(image: Image.Image, text: str, centre: Point, *, size: int, ink: str) -> None:
    mask = lettering(text, size)
    image.paste(ink, _corner(mask, centre), mask=mask)


def _corner(sprite: Image.Image, centre: Point) -> tuple[int, int]:
    x, y = centre
    return round(x - sprite.width / 2), round(y - sprite.height / 2)


def polar(degrees: float, length: float, origin: Point = (0, 0)) -> Point:
    """Clockwise from the right."""
    x, y = origin
    return x + length * cos(radians(degrees)), y + length * sin(radians(degrees))


def regular(corners: int, size: float, turn: float = 0) -> list[Point]:
    return [polar(turn + 360 * corner / corners, size) for corner in range(corners)]


def between(start: Point, end: Point, length: float) -> Point:
    """The point that is `length` from one on the way to the other."""
    share = length / (dist(start, end) or 1)
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def dashes(line: Line, *, length: float) -> list[Line]:
    parts: list[Line] = []
    for start, end in pairwise(line):
        many = max(1, round(dist(start, end) / (1.7 * length)))
        pitch = dist(start, end) / many
        parts += ([between(start, end, (at + share) * pitch) for share in (0.2, 0.8)] for at in range(many))
    return parts


def stroke(image: Image.Image, lines: Sequence[Line], *, ink: str, width: float) -> None:
    """Draw smooth lines with round ends."""
    if not lines:
        return
    across, down = zip(*(point for line in lines for point in line), strict=True)
    left, right = max(0, round(min(across) - width)), min(image.width, round(max(across) + width))
    top, bottom = max(0, round(min(down) - width)), min(image.height, round(max(down) + width))
    if left >= right or top >= bottom:
        return
    mask = Image.new("L", (2 * (right - left), 2 * (bottom - top)))
    draw = ImageDraw.Draw(mask)
    for line in lines:
        points = [(2 * (x - left), 2 * (y - top)) for x, y in line]
        draw.line(points, fill=255, width=round(2 * width))
        for point in points:
            draw.circle(point, width - 0.5, fill=255)
    image.paste(ink, (left, top), mask=mask.reduce(2))


def png(image: Image.Image) -> bytes:
    """With a palette, which looks the same, takes half the time and makes less than half the upload."""
    file = io.BytesIO()
    image.quantize(method=Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=1)
    return file.getvalue()


class Canvas:
    """A clear square, drawn large and scaled down for smooth edges. Lengths are in radii, from its centre."""

    def __init__(self, radius: int, span: float = 1.05) -> None:
        side = 2 * round(radius * span) * _OVERSAMPLE
        self._unit = radius * _OVERSAMPLE
        self._image = Image.new("RGBA", (side, side))
        self._draw = ImageDraw.Draw(self._image)

    def _at(self, point: Point) -> Point:
        x, y = point
        middle = self._image.width / 2
        return middle + x * self._unit, middle + y * self._unit

    def polygon(self, points: Iterable[Point], *, fill: str | None, edge: str | None = None, width: float = 0) -> None:
        corners = list(points)
        if fill:
            self._draw.polygon([self._at(corner) for corner in corners], fill=fill)
        if edge:
            self.line([*corners, *corners[:2]], ink=edge, width=width)  # past the start, to round that corner too

    def line(self, points: Iterable[Point], *, ink: str, width: float) -> None:
        pixels = max(1, round(width * self._unit))
        self._draw.line([self._at(point) for point in points], fill=ink, width=pixels, joint="curve")

    def disc(self, centre: Point, *, size: float, fill: str | None, edge: str | None = None, width: float = 0) -> None:
        """The edge straddles the rim, as a polygon's does."""
        outer = (size + width / 2) * self._unit
        self._draw.circle(self._at(centre), outer, fill=fill, outline=edge, width=round(width * self._unit))

    def box(self, *, width: float, height: float, fill: str, centre: Point = (0, 0), rounding: float = 0.05) -> None:
        x, y = centre
        corners = (self._at((x - width / 2, y - height / 2)), self._at((x + width / 2, y + height / 2)))
        self._draw.rounded_rectangle(corners, radius=rounding * self._unit, fill=fill)

    def done(self) -> Image.Image:
        return self._image.reduce(_OVERSAMPLE)
