"""The ground's sprites: hexes, smoke, and the marks that lie on them. They are shared, so never draw on one."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageColor

from bot.replies.pictures import GOLD, INK, PAPER, Point
from bot.replies.pictures.canvas import Canvas, polar, regular

_HEXAGON = regular(6, size=0.95)  # the ground shows between the hexes, as the grid
_REACH = "#5fe3d0"
_SACK = "#ffb454"
_AIM = "#ff4d5e"

# A terrain's symbol lies under the hex's name. In radii from its centre: dots (x, y, size), and lines.
_DOTS = {
    "bush": ((-0.26, 0.46, 0.18), (0, 0.32, 0.24), (0.26, 0.46, 0.18), (0, 0.48, 0.16)),
    "dots": ((-0.4, 0.25, 0.07), (0, 0.25, 0.07), (0.4, 0.25, 0.07), (-0.2, 0.55, 0.07), (0.2, 0.55, 0.07)),
    "rocks": ((-0.25, 0.38, 0.19), (0.25, 0.24, 0.13), (0.17, 0.58, 0.1)),
}
_WAVE = ((-0.45, 0.07), (-0.22, -0.07), (0, 0.07), (0.22, -0.07), (0.45, 0.07))
_CROWN = ((0, 0), (-0.36, 0.56), (0.36, 0.56))
_LINES: dict[str, Sequence[Sequence[Point]]] = {
    "tree": (((0, 0.5), (0, 0.76)),),
    "wall": (
        ((-0.86, 0.08), (0.86, 0.08)),
        ((-0.66, 0.45), (0.66, 0.45)),
        ((-0.3, 0.08), (-0.3, 0.45)),
        ((0.3, 0.08), (0.3, 0.45)),
        ((0, 0.45), (0, 0.82)),
    ),
    "slash": (((-0.4, 0.6), (0, 0.15)), ((0, 0.6), (0.4, 0.15))),
    "rails": (((-0.15, 0.12), (-0.15, 0.7)), ((0.15, 0.12), (0.15, 0.7))),
    "dune": (((-0.45, 0.55), (-0.1, 0.22), (0.45, 0.55)),),
    "star": (((-0.3, 0.4), (0.3, 0.4)), ((-0.15, 0.14), (0.15, 0.66)), ((0.15, 0.14), (-0.15, 0.66))),
    "wave": ([(x, y + 0.38) for x, y in _WAVE],),
    "waves": [[(x, y + drop) for x, y in _WAVE] for drop in (0.2, 0.42, 0.64)],
    "ring": (((-0.35, 0.4), (0, 0.2), (0.35, 0.4), (0, 0.6), (-0.35, 0.4)),),
    "ripple": ([(x, y + 0.25) for x, y in _WAVE], ((-0.3, 0.56), (0.3, 0.56))),
}
_SYMBOL_INKS = {"wall": "#5b5e66", "bush": "#86c96f", "tree": "#7fe0a4"}
_PUFFS = ((-0.42, 0.12, 0.36), (0, -0.2, 0.48), (0.42, 0.1, 0.38), (0, 0.2, 0.4))


@lru_cache(maxsize=32)
def is_light(color: str) -> bool:
    brightness = ImageColor.getcolor(color, "L")
    return isinstance(brightness, int) and brightness > 140


@lru_cache(maxsize=256)
def tile(radius: int, color: str, symbol: str) -> Image.Image:
    canvas = Canvas(radius)
    canvas.polygon(_HEXAGON, fill=color)
    ink = _SYMBOL_INKS.get(symbol, "#c3cbd6")
    for x, y, size in _DOTS.get(symbol, ()):
        canvas.disc((x, y), size=size, fill=ink)
    for line in _LINES.get(symbol, ()):
        canvas.line(line, ink=ink, width=0.08)
    if symbol == "tree":
        canvas.polygon(_CROWN, fill=ink)
    return canvas.done()


@lru_cache(maxsize=32)
def smoke(radius: int, thinning: bool) -> Image.Image:
    """One cloud where it is thick, and two wisps where it thins. The ground shows through both."""
    canvas = Canvas(radius)
    if thinning:
        canvas.polygon(_HEXAGON, fill="#c9c4d81c")
        for across, down in ((-0.2, -0.56), (0.2, 0.56)):
            for x, y, size in _PUFFS:
                canvas.disc((across + 0.4 * x, down + 0.4 * y), size=0.4 * size, fill="#c9c4d860")
    else:
        canvas.polygon(_HEXAGON, fill="#c9c4d838")
        for x, y, size in _PUFFS:
            canvas.disc((x, y), size=size, fill="#c9c4d860")
    return canvas.done()


@lru_cache(maxsize=16)
def shade(radius: int) -> Image.Image:
    """Outlined as well as tinted, or it could pass for terrain."""
    canvas = Canvas(radius)
    canvas.polygon(regular(6, size=0.91), fill=f"{_REACH}30", edge=f"{_REACH}c8", width=0.06)
    return canvas.done()


@lru_cache(maxsize=16)
def spotlight(radius: int) -> Image.Image:
    """Under whoever is up."""
    canvas = Canvas(radius, span=1.1)
    canvas.polygon(regular(6, size=0.98), fill="#6e5a12", edge=GOLD, width=0.15)
    return canvas.done()


@lru_cache(maxsize=16)
def litter(radius: int) -> Image.Image:
    """A small sack."""
    canvas = Canvas(radius, span=0.4)
    canvas.polygon(((0, 0.02), (-0.19, -0.32), (0.19, -0.32)), fill=_SACK, edge=PAPER, width=0.05)
    canvas.disc((0, 0.08), size=0.24, fill=_SACK, edge=PAPER, width=0.05)
    return canvas.done()


@lru_cache(maxsize=16)
def crosshair(radius: int) -> Image.Image:
    canvas = Canvas(radius, span=1.4)
    for ink, width in ((PAPER, 0.24), (_AIM, 0.13)):
        canvas.disc((0, 0), size=1.02, fill=None, edge=ink, width=width)
    for ink, width in ((PAPER, 0.24), (INK, 0.13)):
        for angle in range(0, 360, 90):
            canvas.line([polar(angle, 0.84), polar(angle, 1.34)], ink=ink, width=width)
    return canvas.done()
