"""Draws a figure with its armor and wounds, alone or beside a table of the same."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.replies.pictures import BLOOD, FAINT, INK, PANEL, PAPER, Point
from bot.replies.pictures.body_part import SHOWN_TYPES, BodyPart, Protection
from bot.replies.pictures.canvas import Canvas, fitted_size, font, paste, png, polar, shortened, write
from bot.replies.pictures.piece import drawable
from bot.replies.words import DAMAGE_TYPES, capital
from bot.rules.values import Location

_WIDTH = 780
_MARGIN = 18
_TEXT = 27
_SMALL_TEXT = 23
_HEADINGS = 80  # the middle of that row
_TABLE_TOP = 102
_TABLE_LEFT = 254
_ROW = 44
_TABLE_BOTTOM = _TABLE_TOP + 7 * _ROW
_FOOTER = 36
_COLUMNS = (476, 588, 700)  # their middles
_COLUMN_WIDTH = 104

_FIGURE_RADIUS = 172  # half its height
_FIGURE_CENTRE = (128, 238)
_THUMBNAIL = 256  # pixels each way, which a phone shows as about 85
_THUMBNAIL_WIDENING = 1.35
_SKIN = "#8b909b"
_BARE = "#4a4e58"
_STEEL = "#7fb2e8"
_PLATE_RIM = "#e3f0ff"
_HURT = "#7a2730"


def _mirrored(points: Sequence[Point]) -> list[Point]:
    return [(-x, y) for x, y in points]


def _symmetric(half: Sequence[Point]) -> list[Point]:
    return [*half, *reversed(_mirrored(half))]


def _rounded(points: Sequence[Point]) -> list[Point]:
    """Cuts every corner, and then the new ones."""
    corners = list(points)
    for share in (0.2, 0.25, 0.25):
        edges = zip(corners, [*corners[1:], corners[0]], strict=True)
        corners = [
            (x1 + (x2 - x1) * along, y1 + (y2 - y1) * along)
            for (x1, y1), (x2, y2) in edges
            for along in (share, 1 - share)
        ]
    return corners


# In radii from the figure's middle. It faces us, so its left is on our right.
_ARM = ((0.3, -0.65), (0.43, -0.6), (0.52, -0.25), (0.63, 0.12), (0.5, 0.16), (0.37, -0.2), (0.3, -0.42))
_LEG = ((0.02, 0.14), (0.26, 0.07), (0.27, 0.5), (0.24, 0.88), (0.33, 0.99), (0.08, 0.99), (0.07, 0.52))
_OUTLINES: dict[Location, list[Point]] = {
    "head": _rounded(_symmetric(((0.15, -1), (0.16, -0.8), (0.09, -0.68)))),
    "chest": _rounded(_symmetric(((0.12, -0.655), (0.28, -0.64), (0.27, -0.45), (0.225, -0.25), (0.1, -0.25)))),
    "abdomen": _rounded(_symmetric(((0.1, -0.215), (0.22, -0.215), (0.22, -0.1), (0.26, 0.03), (0.06, 0.11)))),
    "left arm": _rounded(_ARM),
    "right arm": _rounded(_mirrored(_ARM)),
    "left leg": _rounded(_LEG),
    "right leg": _rounded(_mirrored(_LEG)),
}
_WOUND_SPOTS: dict[Location, Point] = {
    "head": (0, -0.84),
    "chest": (0, -0.45),
    "abdomen": (0, -0.07),
    "left arm": (0.45, -0.24),
    "right arm": (-0.45, -0.24),
    "left leg": (0.17, 0.48),
    "right leg": (-0.17, 0.48),
}


def draw_body(name: str, parts: Sequence[BodyPart], notes: Sequence[str]) -> bytes:
    footer = " · ".join([*_key(parts), *notes])
    height = _TABLE_BOTTOM + _MARGIN
    if footer:
        height += _FOOTER
    image = Image.new("RGB", (_WIDTH, height), PAPER)
    draw = ImageDraw.Draw(image)
    _draw_title(draw, drawable(name) or "Armor and wounds")
    _draw_figure(image, parts)
    for x, damage in zip(_COLUMNS, SHOWN_TYPES, strict=True):
        write(image, DAMAGE_TYPES[damage], (x, _HEADINGS), size=_TEXT - 2, ink=FAINT)
    for row, part in enumerate(parts):
        _draw_row(image, part, top=_TABLE_TOP + row * _ROW)
    size = fitted_size(footer, size=_SMALL_TEXT, width=_WIDTH - 2 * _MARGIN)
    draw.text((_WIDTH - _MARGIN, height - 26), footer, fill=FAINT, font=font(size), anchor="rm")
    return png(image)


def draw_thumbnail(parts: Sequence[BodyPart]) -> bytes:
    """A stout figure with no lettering, which could not be read. A wound fills its part, inside any armor's rim."""
    canvas = Canvas(_THUMBNAIL // 2 - 10)
    for part in parts:
        outline = [(x * _THUMBNAIL_WIDENING, y) for x, y in _OUTLINES[part.location]]
        unhurt = _STEEL if part.pieces else _SKIN
        rim = _PLATE_RIM if part.pieces else None
        canvas.polygon(outline, fill=BLOOD if part.wounds else unhurt, edge=rim, width=0.05)
    image = Image.new("RGB", (_THUMBNAIL, _THUMBNAIL), PAPER)
    paste(image, canvas.done(), (_THUMBNAIL / 2, _THUMBNAIL / 2))
    return png(image)


def _draw_title(draw: ImageDraw.ImageDraw, title: str) -> None:
    width = _WIDTH - 2 * _MARGIN
    size = max(_SMALL_TEXT, fitted_size(title, size=31, width=width) - 1)
    draw.text((_MARGIN, 32), shortened(title, size=size, width=width), fill=INK, font=font(size), anchor="lm")


def _key(parts: Sequence[BodyPart]) -> list[str]:
    key = []
    if any(part.wounds for part in parts):
        key.append("red: wounds")
    if any(figures.absorb for part in parts for figures in part.protections):
        key.append("A: absorb")
    if any(part.leaky for part in parts):
        key.append("* has gaps")
    return key


def _draw_figure(image: Image.Image, parts: Sequence[BodyPart]) -> None:
    """Armor has a rim as well as a color, and a wound has a number."""
    canvas = Canvas(_FIGURE_RADIUS, span=1.03)
    for part in parts:
        outline = _OUTLINES[part.location]
        if part.pieces:
            canvas.polygon(outline, fill=_STEEL, edge=_PLATE_RIM, width=0.02)
        else:
            canvas.polygon(outline, fill=_HURT if part.wounds else _BARE)
    paste(image, canvas.done(), _FIGURE_CENTRE)
    middle_x, middle_y = _FIGURE_CENTRE
    for hand, x in (("R", -0.57), ("L", 0.57)):
        write(image, hand, (middle_x + x * _FIGURE_RADIUS, middle_y + 52), size=_SMALL_TEXT, ink=FAINT)
    for part in parts:
        if part.wounds:
            x, y = _WOUND_SPOTS[part.location]
            centre = (middle_x + x * _FIGURE_RADIUS, middle_y + y * _FIGURE_RADIUS)
            paste(image, _burst(), centre)
            text = str(part.wounds)
            write(image, text, centre, size=fitted_size(text, size=_TEXT, width=34), ink=INK)


@lru_cache(maxsize=1)
def _burst() -> Image.Image:
    canvas = Canvas(29)
    spikes = [polar(18 * at - 90, 0.7 if at % 2 else 1) for at in range(20)]
    canvas.polygon(spikes, fill=BLOOD, edge=PAPER, width=0.07)
    return canvas.done()


def _draw_row(image: Image.Image, part: BodyPart, top: int) -> None:
    draw = ImageDraw.Draw(image)
    box = (_TABLE_LEFT, top + 2, _WIDTH - _MARGIN, top + _ROW - 2)
    draw.rounded_rectangle(box, radius=6, fill=_HURT if part.wounds else PANEL)
    middle = top + _ROW // 2
    label = capital(part.location)
    if part.leaky:
        label += "*"
    draw.text((_TABLE_LEFT + 12, middle), label, fill=INK, font=font(_TEXT), anchor="lm")
    for x, figures in zip(_COLUMNS, part.protections, strict=True):
        if part.pieces or figures.protection:
            _draw_guard(image, figures, centre=(x, middle))
        else:
            write(image, "–", (x, middle), size=_TEXT, ink=FAINT)


def _draw_guard(image: Image.Image, figures: Protection, centre: Point) -> None:
    x, y = centre
    protection = str(figures.protection)
    if not figures.absorb:
        write(image, protection, centre, size=fitted_size(protection, size=31, width=_COLUMN_WIDTH), ink=INK)
        return
    absorb = f"A{figures.absorb}"
    half = _COLUMN_WIDTH / 2 - 6
    write(image, protection, (x - 20, y), size=fitted_size(protection, size=31, width=half), ink=INK)
    write(image, absorb, (x + 20, y + 3), size=fitted_size(absorb, size=_SMALL_TEXT, width=half), ink=_STEEL)
