"""The sprites of the words on a map: a name with its wound bar and states, or the word for a mark."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.replies.pictures import GOLD, INK
from bot.replies.pictures.canvas import fitted_size, lettering, paste, write
from bot.replies.pictures.tokens import Spot
from bot.rules.values import DEAD

DARK = "#111214"
RED = "#c21f2d"

_FILLED, _EMPTY = "#ff4040", "#c9ccd2"
_WOUND_INK = "#ffb3ab"
# In multiples of the size of a name.
_SMALL = 0.9
_WIDEST = 11
_LINE = 1.26
_PADDING = 0.26
_SQUARE = 0.56


@lru_cache(maxsize=512)
def label(text: str, size: int, *, fill: str = DARK, ink: str = INK) -> Image.Image:
    return _boxed([_words(text, size, ink)], size, fill)


def name_labels(spot: Spot, size: int) -> list[Image.Image]:
    """All that there is to say of somebody, and then their bare name, for where that has no room."""
    piece = spot.piece
    small = round(_SMALL * size)
    name = _words(piece.caption, size, INK)
    lines = [name]
    if spot.metres:
        others = f", and {spot.others} more" if spot.others else ""
        lines.append(_words(f"{spot.metres} m{others}", small, INK))
    if piece.severity:
        lines += [_wound_bar(piece.severity, size), _words(piece.wound, small, _WOUND_INK)]
    parts = [_boxed(lines, size, DARK)]
    if piece.struck:
        parts.append(label("just hit", small, fill=RED))
    parts += (label(state, small, fill=GOLD, ink=DARK) for state in piece.states)
    chance = [offer_label(spot.chance, size)] if spot.chance else []
    return [_stacked([*chance, *parts]), _stacked([*chance, _boxed([name], size, DARK)])]


def offer_label(text: str, size: int) -> Image.Image:
    return label(text, round(1.15 * size), fill=GOLD, ink=DARK)


@lru_cache(maxsize=512)
def _words(text: str, size: int, ink: str) -> Image.Image:
    fitted = fitted_size(text, size=size, width=_WIDEST * size)
    image = Image.new("RGBA", (lettering(text, fitted).width, round(_LINE * size)), f"{ink}00")
    write(image, text, (image.width / 2, image.height / 2 - 0.04 * size), size=fitted, ink=ink)
    return image


@lru_cache(maxsize=32)
def _wound_bar(severity: int, size: int) -> Image.Image:
    side = round(_SQUARE * size)
    pitch = round(1.25 * side)
    image = Image.new("RGBA", ((DEAD - 1) * pitch + side, side))
    for level in range(DEAD):
        image.paste(_FILLED if level < severity else _EMPTY, (level * pitch, 0, level * pitch + side, side))
    return image


def _stacked(parts: Sequence[Image.Image]) -> Image.Image:
    image = Image.new("RGBA", (max(part.width for part in parts), sum(part.height for part in parts)))
    top = 0
    for part in parts:
        image.paste(part, ((image.width - part.width) // 2, top))
        top += part.height
    return image


def _boxed(lines: Sequence[Image.Image], size: int, fill: str) -> Image.Image:
    content = _stacked(lines)
    width, height = content.width + 2 * round(_PADDING * size), content.height
    box = Image.new("RGB", (width, height), fill)
    paste(box, content, (width / 2, height / 2))
    shape = Image.new("L", box.size)
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, width - 1, height - 1), radius=0.3 * size, fill=255)
    box.putalpha(shape)
    return box
