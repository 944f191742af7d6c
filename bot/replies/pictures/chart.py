"""Draws odds as bars, on a card of its own so that it reads on a dark or a light theme."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from bot.replies.odds import Panel, percent
from bot.replies.pictures import FAINT, INK, PAPER, font, png

_WIDTH, _MARGIN, _ROW, _HEADING, _TEXT, _FIGURES = 720, 24, 36, 54, 23, 110
_COLORS = {"plain": "#4a6fd0", "good": "#2a8f6a", "fair": "#e0a030", "bad": "#c8452f", "error": FAINT}


def chart(panels: Sequence[Panel]) -> bytes:
    bars = [bar for panel in panels for bar in panel.bars]
    image = Image.new("RGB", (_WIDTH, _MARGIN + len(panels) * _HEADING + len(bars) * _ROW + 8), PAPER)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, image.width - 1, image.height - 1), outline="#b9bcc2", width=2)
    left = _MARGIN + min(360, max(draw.textlength(bar.label, font(_TEXT)) for bar in bars)) + 14
    # One scale for all the panels, so that equal chances look equal.
    scale = (_WIDTH - _MARGIN - _FIGURES - left) / float(max(bar.chance for bar in bars) or 1)
    y = 8
    for panel in panels:
        draw.text((_MARGIN, y + _HEADING - 12), panel.title, INK, font(27), "ls")
        y += _HEADING
        draw.line((left, y, left, y + len(panel.bars) * _ROW), FAINT)
        for bar in panel.bars:
            middle, end, ink = y + _ROW // 2, left + float(bar.chance) * scale, INK if bar.chance else FAINT
            draw.text((left - 12, middle), bar.label[:28], ink, font(_TEXT), "rm")
            if bar.chance:
                draw.rectangle((left, y + 5, max(end, left + 2), y + _ROW - 5), _COLORS[bar.tone])
            draw.text((end + 10, middle), percent(bar.chance), ink, font(_TEXT), "lm")
            y += _ROW
    return png(image)
