"""The map's hexes and tokens. Each is drawn large and scaled down, for smooth edges."""

from collections.abc import Sequence
from functools import lru_cache
from math import cos, radians, sin

from PIL import Image, ImageDraw

from bot.replies.map_key import Piece
from bot.replies.pictures import INK, font
from bot.rules.values import DEAD

_OVER = 3
_GRID = "#a9a595"
# Each side has a shape as well as a color: corners (0 is a circle), their turn, and the fill.
SIDES = ((0, 0, "#1f5fbf"), (4, 45, "#b3261e"), (4, 0, "#6b3fa0"), (5, -90, "#1d6b4f"), (3, -90, "#8a5200"))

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
        self.size, self.unit = 2 * round(radius * span), radius * _OVER
        self.image = Image.new("RGBA", (self.size * _OVER,) * 2)
        self.draw = ImageDraw.Draw(self.image)

    def at(self, x: float, y: float) -> Point:
        return self.image.width / 2 + x * self.unit, self.image.width / 2 + y * self.unit

    def polar(self, degrees: float, length: float) -> Point:
        return self.at(length * cos(radians(degrees)), length * sin(radians(degrees)))

    def shape(self, corners: int, turn: float, size: float, fill: str | None, edge: str, width: float) -> None:
        if corners:
            points = [self.polar(turn + 360 * corner / corners, size) for corner in range(corners)]
            self.draw.polygon(points, fill, edge, max(1, round(width * self.unit)))
        else:
            self.disc(0, 0, size, fill, edge, width)

    def disc(
        self, x: float, y: float, size: float, fill: str | None, edge: str | None = None, width: float = 0
    ) -> None:
        self.draw.circle(self.at(x, y), size * self.unit, fill, edge, round(width * self.unit))

    def text(self, x: float, y: float, text: str, size: float, fill: str) -> None:
        self.draw.text(self.at(x, y), text, fill, font(round(size * self.unit)), "mm", stroke_width=self.unit // 60)

    def done(self) -> Image.Image:
        return self.image.reduce(_OVER)


@lru_cache(maxsize=128)
def tile(radius: int, color: str, symbol: str) -> Image.Image:
    canvas = _Canvas(radius, 1.05)
    canvas.shape(6, 0, 1.02, color, _GRID, 0.04)
    ink = "#9a9aa4" if symbol == "wall" else "#4d5a50"
    for x, y, size in _DOTS.get(symbol, ()):
        canvas.disc(x, y, size, "#4f8a45" if symbol == "bush" else ink)
    for line in _LINES.get(symbol, ()):
        points = [canvas.at(*point) for point in line]
        if symbol == "tree":
            canvas.draw.polygon(points, "#1f4d2a")
        canvas.draw.line(points, "#1f4d2a" if symbol == "tree" else ink, round(0.06 * canvas.unit), "curve")
    return canvas.done()


@lru_cache(maxsize=512)
def lettering(text: str, size: int) -> Image.Image:
    """A mask. Pasting these is many times quicker than setting each hex's name."""
    mask = Image.new("L", (int(font(size).getlength(text)) + 1, size + size // 4))
    ImageDraw.Draw(mask).text((0, 0), text, 255, font(size))
    return mask


def token(radius: int, piece: Piece, side: int) -> Image.Image:
    canvas, (corners, turn, color) = _Canvas(radius, 1.2), SIDES[side % len(SIDES)]
    if piece.up:
        canvas.shape(6, 0, 1.02, "#ffd93b", INK, 0.1)
    size = {0: 0.62, 3: 0.86, 4: 0.74}.get(corners, 0.7)
    canvas.shape(corners, turn, size, "#7b7f87" if piece.severity == DEAD else color, "white", 0.06)
    if piece.facing >= 0 and piece.severity < DEAD:
        ahead = 60 * piece.facing - 90
        nose = [canvas.polar(ahead + turn, far) for turn, far in ((0, 1.18), (-27, 0.56), (0, 0.68), (27, 0.56))]
        canvas.draw.polygon(nose, INK)
        canvas.draw.line([*nose, nose[0]], "white", round(0.04 * canvas.unit))
    canvas.text(0, 0, piece.label, 0.62 if len(piece.label) < 3 else 0.42, "white")
    # Badges sit at the hex's corners, where no facing points.
    badges = (
        (0.42, -0.72, "X" if piece.severity == DEAD else str(piece.severity or ""), "#ffe3de"),
        (-0.42, 0.72, piece.posture[:1].upper(), "white"),
        (-0.42, -0.72, "?" * piece.hidden, "white"),
    )
    for x, y, text, fill in badges:
        if text:
            canvas.disc(x, y, 0.3, fill, INK, 0.05)
            canvas.text(x, y, text, 0.48, INK)
    return canvas.done()
