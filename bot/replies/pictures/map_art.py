"""The ground's sprites: hexes, smoke, and the marks that lie on them. They are shared, so never draw on one."""

from functools import lru_cache

from PIL import Image, ImageColor

from bot.replies.pictures import BLOOD, GOLD, PAPER
from bot.replies.pictures.canvas import Canvas, polar, regular

_HEXAGON = regular(6, size=1)
_SACK = "#c9975a"
_PUFFS = ((-0.42, 0.12, 0.36), (0, -0.2, 0.48), (0.42, 0.1, 0.38), (0, 0.2, 0.4))


@lru_cache(maxsize=256)
def tile(radius: int, color: str) -> Image.Image:
    red, green, blue = (min(255, round(1.22 * level)) for level in ImageColor.getrgb(color)[:3])
    canvas = Canvas(radius, span=1.1)
    canvas.polygon(_HEXAGON, fill=color, edge=f"#{red:02x}{green:02x}{blue:02x}", width=0.07)
    return canvas.done()


@lru_cache(maxsize=32)
def smoke(radius: int, thinning: bool) -> Image.Image:
    """One cloud where it is thick, and two wisps where it thins. The ground shows through both."""
    canvas = Canvas(radius)
    if thinning:
        canvas.polygon(_HEXAGON, fill="#c9c4d814")
        for across, down in ((-0.2, -0.5), (0.2, 0.5)):
            for x, y, size in _PUFFS:
                canvas.disc((across + 0.4 * x, down + 0.4 * y), size=0.4 * size, fill="#c9c4d840")
    else:
        canvas.polygon(_HEXAGON, fill="#c9c4d830")
        for x, y, size in _PUFFS:
            canvas.disc((x, y), size=size, fill="#c9c4d848")
    return canvas.done()


@lru_cache(maxsize=16)
def tint(radius: int) -> Image.Image:
    """Over a hex that can be moved to."""
    canvas = Canvas(radius)
    canvas.polygon(_HEXAGON, fill="#5fe3d016")
    return canvas.done()


@lru_cache(maxsize=16)
def spotlight(radius: int) -> Image.Image:
    """Under whoever is up."""
    canvas = Canvas(radius)
    canvas.disc((0, 0), size=1, fill=GOLD)
    return canvas.done()


@lru_cache(maxsize=16)
def burst(radius: int) -> Image.Image:
    """Under whoever was just hit, and under a grenade."""
    canvas = Canvas(radius, span=1.35)
    canvas.polygon([polar(15 * at, 0.85 if at % 2 else 1.3) for at in range(24)], fill=BLOOD)
    return canvas.done()


@lru_cache(maxsize=16)
def grenade(radius: int) -> Image.Image:
    canvas = Canvas(radius)
    canvas.box(width=0.26, height=0.3, centre=(0, -0.4), fill=PAPER)
    canvas.line([(0, -0.5), (0.34, -0.44), (0.48, -0.05)], ink=PAPER, width=0.09)
    canvas.disc((0, 0.1), size=0.38, fill="#7d9150", edge=PAPER, width=0.08)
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
    canvas = Canvas(radius, span=1.3)
    canvas.disc((0, 0), size=1, fill=None, edge=GOLD, width=0.11)
    for angle in range(0, 360, 90):
        canvas.line([polar(angle, 0.6), polar(angle, 1.26)], ink=GOLD, width=0.13)
    return canvas.done()
