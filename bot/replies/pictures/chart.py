"""Draws odds as bars, on a card of its own so that it reads on a dark or a light theme."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from bot.replies.chance_bars import Bar, Panel, percent
from bot.replies.pictures import FAINT, INK, PAPER
from bot.replies.pictures.canvas import font, png, shortened

_WIDTH = 720
_MARGIN = 24
_TOP = 8
_ROW = 40
_HEADING = 60
_TEXT = 27
_TITLE_TEXT = 32
_WIDEST_LABEL = 360
_FIGURES = 132  # room for the percentage after the longest bar
_COLORS = {"plain": "#6cb6ff", "good": "#4fd1a0", "fair": "#f5c04a", "bad": "#f2665c", "error": FAINT}


def _draw_bar(draw: ImageDraw.ImageDraw, bar: Bar, left: float, top: int, scale: float) -> None:
    middle = top + _ROW // 2
    end = left + float(bar.chance) * scale
    ink = INK if bar.chance else FAINT
    label = shortened(bar.label, size=_TEXT, width=_WIDEST_LABEL)
    draw.text((left - 12, middle), label, fill=ink, font=font(_TEXT), anchor="rm")
    if bar.chance:
        draw.rectangle((left, top + 5, max(end, left + 3), top + _ROW - 5), fill=_COLORS[bar.tone])
    draw.text((end + 10, middle), percent(bar.chance), fill=ink, font=font(_TEXT), anchor="lm")


def chart(panels: Sequence[Panel]) -> bytes:
    bars = [bar for panel in panels for bar in panel.bars]
    height = _TOP + len(panels) * _HEADING + len(bars) * _ROW + _MARGIN
    image = Image.new("RGB", (_WIDTH, height), PAPER)
    draw = ImageDraw.Draw(image)
    label_width = max(draw.textlength(bar.label, font(_TEXT)) for bar in bars)
    left = _MARGIN + min(_WIDEST_LABEL, label_width) + 14
    # One scale for all the panels, so that equal chances look equal.
    scale = (_WIDTH - _MARGIN - _FIGURES - left) / float(max(bar.chance for bar in bars) or 1)
    y = _TOP
    for panel in panels:
        y += _HEADING
        draw.text((_MARGIN, y - 12), panel.title, fill=INK, font=font(_TITLE_TEXT), anchor="ls")
        draw.line((left, y, left, y + len(panel.bars) * _ROW), fill=FAINT, width=2)
        for bar in panel.bars:
            _draw_bar(draw, bar, left, y, scale)
            y += _ROW
    return png(image)
