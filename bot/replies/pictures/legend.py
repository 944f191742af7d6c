"""The key under the whole map. It explains only what that map has, and no label does."""

from collections.abc import Iterator, Sequence

from PIL import Image, ImageDraw

from bot.replies.pictures import FAINT, map_art as art
from bot.replies.pictures.canvas import font, paste
from bot.replies.pictures.marks import KnownMap
from bot.replies.pictures.piece import Piece, short_name
from bot.replies.pictures.symbols import symbol
from bot.replies.pictures.tokens import Spot, draw_tokens
from bot.replies.pictures.view import View
from bot.rules.values import Frozen

_MOST_SIDES = 8


class _Entry(Frozen):
    """Words after a token, or after sprites that lie one on another."""

    words: str
    sprites: Sequence[Image.Image] = ()
    piece: Piece | None = None


class Legend:
    """Its sizes follow the picture's width, so that a phone shows it alike under any map."""

    def __init__(self, view: View, known: KnownMap) -> None:
        self._text = round(0.92 * view.text)
        self._row = 2 * self._text
        self._icon_room = 2.25 * self._text
        self._placed: list[tuple[_Entry, float, int]] = []  # with its left edge and its row
        gap = self._text / 2
        left: float = view.width
        rows = 0
        for entry in _entries(known, radius=self._text):
            length = self._icon_room + font(self._text).getlength(entry.words) + gap
            if left + length > view.width:
                left = gap
                rows += 1
            self._placed.append((entry, left, rows - 1))
            left += length
        self.height = rows * self._row + round(gap)

    def draw(self, image: Image.Image) -> None:
        """At the foot of the picture."""
        draw = ImageDraw.Draw(image)
        for entry, left, row in self._placed:
            y = image.height - self.height + (row + 0.5) * self._row
            centre = (left + self._text, y)
            for sprite in entry.sprites:
                paste(image, sprite, centre)
            if entry.piece:
                draw_tokens(image, [Spot(entry.piece, centre, radius=self._text)])
            draw.text((left + self._icon_room, y), entry.words, fill=FAINT, font=font(self._text), anchor="lm")


def _entries(known: KnownMap, *, radius: int) -> Iterator[_Entry]:
    for side in sorted({piece.side for piece in known.pieces})[:_MOST_SIDES]:
        yield _Entry(short_name(known.sides[side]) or f"side {side + 1}", piece=Piece(side=side))
    if any(not piece.dead for piece in known.pieces):
        yield _Entry("facing", piece=Piece(facing=1))
    for look in known.scenery.features():
        if look.symbol:
            yield _Entry(look.name, sprites=[art.tile(radius, look.color), symbol(radius, look.symbol)])
    for thinning in sorted({cloud.thinning for cloud in known.board.clouds}):
        yield _Entry("thinning smoke" if thinning else "smoke", sprites=[art.smoke(radius, thinning)])
    if known.litter:
        yield _Entry("dropped", sprites=[art.litter(round(1.5 * radius))])
