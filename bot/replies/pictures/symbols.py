"""The sprites of scenery, by the symbol's name in data/. They are dull, so that people stand out."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from PIL import Image

from bot.replies.pictures.canvas import Canvas, Line

_WOOD, _DARK_WOOD = "#80633f", "#54402a"
_STONE, _DARK_STONE = "#74777e", "#2b2d32"
_MORTAR = "#3a3430"
_MARKING = "#8d96a3"

# Kinds of ground, in radii from the hex's centre. A dot is its x, y and size.
_DOTS = {
    "dots": ((-0.4, -0.15, 0.07), (0, -0.15, 0.07), (0.4, -0.15, 0.07), (-0.2, 0.2, 0.07), (0.2, 0.2, 0.07)),
    "rocks": ((-0.25, 0, 0.21), (0.27, -0.16, 0.15), (0.19, 0.24, 0.11)),
}
_WAVE = ((-0.45, 0.07), (-0.22, -0.07), (0, 0.07), (0.22, -0.07), (0.45, 0.07))
_LINES: dict[str, Sequence[Line]] = {
    "slash": (((-0.4, 0.22), (0, -0.22)), ((0, 0.22), (0.4, -0.22))),
    "rails": (((-0.15, -0.35), (-0.15, 0.35)), ((0.15, -0.35), (0.15, 0.35))),
    "dune": (((-0.45, 0.16), (-0.1, -0.16), (0.45, 0.16)),),
    "star": (((-0.3, 0), (0.3, 0)), ((-0.15, -0.26), (0.15, 0.26)), ((0.15, -0.26), (-0.15, 0.26))),
    "wave": (_WAVE,),
    "waves": [[(x, y + drop) for x, y in _WAVE] for drop in (-0.25, 0, 0.25)],
    "ring": (((-0.35, 0), (0, -0.2), (0.35, 0), (0, 0.2), (-0.35, 0)),),
    "ripple": ([(x, y - 0.15) for x, y in _WAVE], ((-0.3, 0.18), (0.3, 0.18))),
}


def _bush(canvas: Canvas) -> None:
    for x, y, size in ((-0.36, 0.14, 0.28), (0, -0.1, 0.38), (0.36, 0.14, 0.28), (0, 0.16, 0.26)):
        canvas.disc((x, y), size=size, fill="#57824a")


def _tree(canvas: Canvas) -> None:
    canvas.box(width=0.2, height=0.4, centre=(0, 0.55), fill=_WOOD)
    canvas.polygon(((0, -0.4), (-0.6, 0.45), (0.6, 0.45)), fill="#37805a")
    canvas.polygon(((0, -0.78), (-0.44, -0.02), (0.44, -0.02)), fill="#37805a")


def _wall(canvas: Canvas) -> None:
    for y in (-0.29, 0.29):
        canvas.line([(-0.8, y), (0.8, y)], ink=_MORTAR, width=0.06)
        canvas.line([(0, y), (0, 2.9 * y)], ink=_MORTAR, width=0.06)
    for x in (-0.4, 0.4):
        canvas.line([(x, -0.29), (x, 0.29)], ink=_MORTAR, width=0.06)


def _crate(canvas: Canvas) -> None:
    corners = ((-0.5, -0.46), (0.5, -0.46), (0.5, 0.46), (-0.5, 0.46))
    canvas.polygon(corners, fill=_WOOD, edge=_DARK_WOOD, width=0.09)
    canvas.line(corners[::2], ink=_DARK_WOOD, width=0.08)
    canvas.line(corners[1::2], ink=_DARK_WOOD, width=0.08)


def _table(canvas: Canvas) -> None:
    for x in (-0.5, 0.5):
        canvas.box(width=0.16, height=0.6, centre=(x, 0.22), fill=_WOOD)
    canvas.box(width=1.36, height=0.16, centre=(0, -0.02), fill=_DARK_WOOD)
    canvas.polygon(((-0.48, -0.44), (0.48, -0.44), (0.72, -0.08), (-0.72, -0.08)), fill=_WOOD)


def _pillar(canvas: Canvas) -> None:
    canvas.box(width=0.56, height=1.2, fill=_STONE)
    for x in (-0.1, 0.1):
        canvas.line([(x, -0.45), (x, 0.45)], ink=_DARK_STONE, width=0.05)
    for y in (-0.6, 0.6):
        canvas.box(width=0.86, height=0.2, centre=(0, y), fill=_STONE)


def _doorway(canvas: Canvas) -> None:
    canvas.box(width=0.94, height=1.34, fill=_WOOD)
    canvas.box(width=0.68, height=1.2, centre=(0, 0.08), fill="#121214")
    canvas.polygon(((-0.34, -0.52), (0.08, -0.38), (0.08, 0.56), (-0.34, 0.68)), fill=_DARK_WOOD)


def _car(canvas: Canvas) -> None:
    canvas.polygon(((-0.52, -0.05), (-0.34, -0.44), (0.26, -0.44), (0.52, -0.05)), fill="#62788a")
    canvas.polygon(((-0.36, -0.08), (-0.26, -0.33), (0.2, -0.33), (0.35, -0.08)), fill=_DARK_STONE)
    canvas.box(width=1.56, height=0.42, centre=(0, 0.12), fill="#62788a", rounding=0.14)
    for x in (-0.43, 0.43):
        canvas.disc((x, 0.34), size=0.14, fill=_STONE, edge="#17181b", width=0.12)


def _bin(canvas: Canvas) -> None:
    canvas.polygon(((-0.4, -0.3), (0.4, -0.3), (0.32, 0.54), (-0.32, 0.54)), fill="#5c7563")
    canvas.box(width=0.96, height=0.16, centre=(0, -0.42), fill="#5c7563")
    for x in (-0.14, 0.14):
        canvas.line([(x, -0.14), (x, 0.38)], ink=_DARK_STONE, width=0.06)


_THINGS: dict[str, Callable[[Canvas], None]] = {
    "bush": _bush,
    "tree": _tree,
    "wall": _wall,
    "crate": _crate,
    "table": _table,
    "pillar": _pillar,
    "doorway": _doorway,
    "car": _car,
    "bin": _bin,
}


@lru_cache(maxsize=256)
def symbol(radius: int, name: str) -> Image.Image:
    canvas = Canvas(radius)
    if name in _THINGS:
        _THINGS[name](canvas)
    elif name in _DOTS:
        for x, y, size in _DOTS[name]:
            canvas.disc((x, y), size=size, fill=_MARKING)
    else:
        for line in _LINES[name]:
            canvas.line(line, ink=_MARKING, width=0.08)
    return canvas.done()
