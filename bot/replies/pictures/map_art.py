"""The map's hexes and tokens. Each is drawn large and scaled down, for smooth edges."""

from collections.abc import Sequence
from functools import lru_cache
from math import cos, radians, sin

from PIL import Image, ImageDraw

from bot.replies.pictures import INK, font
from bot.replies.piece import NO_FACING, Piece
from bot.rules.values import DEAD, Frozen

_OVERSAMPLE = 3
_GRID = "#a9a595"
_SYMBOL_INKS = {"wall": "#9a9aa4", "bush": "#4f8a45", "tree": "#1f4d2a"}


class _Shape(Frozen):
    size: float  # in radii, from the centre to a corner
    corners: int = 0  # none for a circle
    turn: int = 0  # degrees


_HEXAGON = _Shape(size=1.02, corners=6)
# Each side has a shape as well as a color.
SIDES = (
    (_Shape(size=0.62), "#1f5fbf"),
    (_Shape(size=0.74, corners=4, turn=45), "#b3261e"),
    (_Shape(size=0.74, corners=4), "#6b3fa0"),
    (_Shape(size=0.7, corners=5, turn=-90), "#1d6b4f"),
    (_Shape(size=0.86, corners=3, turn=-90), "#8a5200"),
)
# The arrowhead that shows a facing: degrees from straight ahead, and radii from the centre.
_NOSE = ((0, 1.18), (-27, 0.56), (0, 0.68), (27, 0.56))

Point = tuple[float, float]
# A terrain's symbol, in radii from the hex's centre: dots (x, y, size), rings, and lines.
_DOTS = {
    "bush": ((-0.25, 0.3, 0.2), (0.05, 0.15, 0.26), (0.3, 0.32, 0.18)),
    "dots": ((-0.35, 0.1, 0.05), (0, 0.35, 0.05), (0.35, 0.1, 0.05), (-0.2, 0.55, 0.05), (0.25, 0.55, 0.05)),
    "rocks": ((-0.25, 0.35, 0.15), (0.25, 0.2, 0.11), (0.15, 0.55, 0.08)),
}
_WAVE = ((-0.45, 0.1), (-0.22, -0.05), (0, 0.1), (0.22, -0.05), (0.45, 0.1))
_LINES: dict[str, Sequence[Sequence[Point]]] = {
    "tree": (((0, -0.25), (-0.38, 0.42), (0.38, 0.42), (0, -0.25)), ((0, 0.42), (0, 0.7))),
    "wall": (((-0.7, 0), (0.7, 0)), ((-0.55, 0.4), (0.55, 0.4)), ((0, 0), (0, 0.4))),
    "slash": (((-0.4, 0.5), (0, 0)), ((0, 0.5), (0.4, 0))),
    "rails": (((-0.15, -0.15), (-0.15, 0.65)), ((0.15, -0.15), (0.15, 0.65))),
    "dune": (((-0.45, 0.45), (-0.1, 0.12), (0.45, 0.45)),),
    "star": (((-0.25, 0.25), (0.25, 0.25)), ((-0.13, 0.03), (0.13, 0.47)), ((0.13, 0.03), (-0.13, 0.47))),
    "wave": ([(x, y + 0.25) for x, y in _WAVE],),
    "waves": [[(x, y + drop) for x, y in _WAVE] for drop in (0.05, 0.28, 0.5)],
    "ring": (((-0.35, 0.3), (0, 0.1), (0.35, 0.3), (0, 0.5), (-0.35, 0.3)),),
    "ripple": (_WAVE, ((-0.3, 0.45), (0.3, 0.45))),
    "smoke": [[(x * 1.3, y + drop) for x, y in _WAVE] for drop in (-0.1, 0.45)],
}


class _Canvas:
    """A square around one hex, with coordinates in radii."""

    def __init__(self, radius: int, span: float) -> None:
        side = 2 * round(radius * span) * _OVERSAMPLE
        self.unit = radius * _OVERSAMPLE
        self.image = Image.new("RGBA", (side, side))
        self.draw = ImageDraw.Draw(self.image)

    def at(self, x: float, y: float) -> Point:
        return self.image.width / 2 + x * self.unit, self.image.width / 2 + y * self.unit

    def polar(self, degrees: float, length: float) -> Point:
        return self.at(length * cos(radians(degrees)), length * sin(radians(degrees)))

    def pixels(self, radii: float) -> int:
        return round(radii * self.unit)

    def shape(self, shape: _Shape, *, fill: str, edge: str, width: float) -> None:
        if shape.corners:
            angles = (shape.turn + 360 * corner / shape.corners for corner in range(shape.corners))
            points = [self.polar(angle, shape.size) for angle in angles]
            self.draw.polygon(points, fill=fill, outline=edge, width=max(1, self.pixels(width)))
        else:
            self.disc(0, 0, size=shape.size, fill=fill, edge=edge, width=width)

    def disc(self, x: float, y: float, *, size: float, fill: str, edge: str | None = None, width: float = 0) -> None:
        self.draw.circle(self.at(x, y), size * self.unit, fill=fill, outline=edge, width=self.pixels(width))

    def text(self, x: float, y: float, text: str, *, size: float, fill: str) -> None:
        face = font(self.pixels(size))
        self.draw.text(self.at(x, y), text, fill=fill, font=face, anchor="mm", stroke_width=self.unit // 60)

    def done(self) -> Image.Image:
        return self.image.reduce(_OVERSAMPLE)


@lru_cache(maxsize=128)
def tile(radius: int, color: str, symbol: str) -> Image.Image:
    canvas = _Canvas(radius, span=1.05)
    canvas.shape(_HEXAGON, fill=color, edge=_GRID, width=0.04)
    ink = _SYMBOL_INKS.get(symbol, "#4d5a50")
    for x, y, size in _DOTS.get(symbol, ()):
        canvas.disc(x, y, size=size, fill=ink)
    for line in _LINES.get(symbol, ()):
        points = [canvas.at(*point) for point in line]
        if symbol == "tree":
            canvas.draw.polygon(points, fill=ink)
        canvas.draw.line(points, fill=ink, width=canvas.pixels(0.06), joint="curve")
    return canvas.done()


def smoke(radius: int, thinning: bool) -> Image.Image:
    return tile(radius, "#b9bbc290" if thinning else "#8d8f96d8", "smoke")


@lru_cache(maxsize=512)
def lettering(text: str, size: int) -> Image.Image:
    """A mask. Pasting these is many times quicker than setting each hex's name."""
    mask = Image.new("L", (int(font(size).getlength(text)) + 1, size + size // 4))
    ImageDraw.Draw(mask).text((0, 0), text, fill=255, font=font(size))
    return mask


def token(radius: int, piece: Piece, side: int) -> Image.Image:
    canvas = _Canvas(radius, span=1.2)
    shape, color = SIDES[side % len(SIDES)]
    dead = piece.severity == DEAD
    if piece.up:
        canvas.shape(_HEXAGON, fill="#ffd93b", edge=INK, width=0.1)
    canvas.shape(shape, fill="#7b7f87" if dead else color, edge="white", width=0.06)
    if piece.facing != NO_FACING and not dead:
        _draw_nose(canvas, piece.facing)
    canvas.text(0, 0, piece.label, size=0.62 if len(piece.label) < 3 else 0.42, fill="white")
    # Badges sit at the hex's corners, where no facing points.
    if piece.severity:
        _draw_badge(canvas, "X" if dead else str(piece.severity), x=0.42, y=-0.72, fill="#ffe3de")
    if piece.posture:
        _draw_badge(canvas, piece.posture[0].upper(), x=-0.42, y=0.72)
    if piece.hidden:
        _draw_badge(canvas, "?", x=-0.42, y=-0.72)
    return canvas.done()


def _draw_nose(canvas: _Canvas, facing: int) -> None:
    ahead = 60 * facing - 90
    points = [canvas.polar(ahead + turn, length) for turn, length in _NOSE]
    canvas.draw.polygon(points, fill=INK)
    canvas.draw.line([*points, points[0]], fill="white", width=canvas.pixels(0.04))


def _draw_badge(canvas: _Canvas, text: str, x: float, y: float, fill: str = "white") -> None:
    canvas.disc(x, y, size=0.3, fill=fill, edge=INK, width=0.05)
    canvas.text(x, y, text, size=0.48, fill=INK)
