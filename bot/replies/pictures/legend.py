"""The key under the whole map. It explains only what that map has."""

from collections.abc import Iterator, Mapping, Sequence

from PIL import Image, ImageDraw

from bot.replies.pictures import INK, map_art as art
from bot.replies.pictures.canvas import font, paste
from bot.replies.pictures.piece import Piece, drawable, terrain_label
from bot.replies.pictures.tokens import draw_token
from bot.rules.book import Terrain
from bot.rules.table import Map
from bot.rules.values import DEAD, MEDIUM, Frozen

_MOST_NAMED = 16
_MOST_SIDES = 8


class Entry(Frozen):
    """A label after a sprite, a token, or a token on a sprite."""

    label: str
    sprite: Image.Image | None = None
    piece: Piece | None = None
    side: int = 0


class Legend:
    """Its sizes follow the picture's width, so that a phone shows it alike under any map."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._text = round(width / 32)
        self._icon = self._text  # a radius
        self._row = 2 * self._icon
        self._icon_room = round(2.25 * self._icon)
        self._placed: list[tuple[Entry, float, int]] = []  # with its left edge and its row
        self._next_left: float = width

    @property
    def height(self) -> int:
        return self._rows * self._row + self._text // 2

    @property
    def _rows(self) -> int:
        if not self._placed:
            return 0
        _, _, last_row = self._placed[-1]
        return last_row + 1

    def _add(self, entry: Entry) -> None:
        gap = self._text / 2
        length = self._icon_room + font(self._text).getlength(entry.label) + gap
        left = self._next_left
        row = self._rows - 1
        if left + length > self._width:
            left = gap
            row += 1
        self._placed.append((entry, left, row))
        self._next_left = left + length

    def add_tokens(self, pieces: Sequence[Piece], sides: Sequence[str]) -> None:
        for entry in [*_who_is_who(pieces, sides), *_marks(pieces, self._icon)]:
            self._add(entry)

    def add_scenery(self, board: Map, terrain: Mapping[str, Terrain]) -> None:
        for ground in terrain.values():
            if ground.name in board.terrain.values():
                self._add(Entry(terrain_label(ground), sprite=art.tile(self._icon, ground.color, ground.symbol)))
        for thinning in sorted({cloud.thinning for cloud in board.clouds}):
            self._add(Entry("thinning smoke" if thinning else "smoke", sprite=art.smoke(self._icon, thinning)))

    def add_litter(self) -> None:
        self._add(Entry("on the ground", sprite=art.litter(round(1.5 * self._icon))))

    def draw(self, image: Image.Image, top: int) -> None:
        draw = ImageDraw.Draw(image)
        for entry, left, row in self._placed:
            y = top + (row + 0.5) * self._row
            centre = (left + self._icon, y)
            if entry.sprite:
                paste(image, entry.sprite, centre)
            if entry.piece:
                draw_token(image, entry.piece, centre=centre, radius=self._icon, side=entry.side)
            draw.text((left + self._icon_room, y), entry.label, fill=INK, font=font(self._text), anchor="lm")


def _who_is_who(pieces: Sequence[Piece], sides: Sequence[str]) -> Iterator[Entry]:
    if len(pieces) <= _MOST_NAMED:
        for piece in pieces:
            if name := drawable(piece.name)[:20]:
                yield Entry(name, piece=Piece(label=piece.label), side=sides.index(piece.side))
    for place, side in enumerate(sides[:_MOST_SIDES]):
        yield Entry(f"side: {drawable(side)[:16] or place + 1}", piece=Piece(), side=place)


def _marks(pieces: Sequence[Piece], radius: int) -> Iterator[Entry]:
    """A sample of each mark that some token bears."""
    living = [piece for piece in pieces if not piece.dead]
    if any(piece.up for piece in pieces):
        yield Entry("is up", sprite=art.spotlight(round(0.9 * radius)))
    if living:
        yield Entry("facing", piece=Piece(facing=1))
    if any(piece.severity for piece in living):
        yield Entry("wound level", piece=Piece(severity=MEDIUM))
    if any(piece.stunned for piece in living):
        yield Entry("stunned", piece=Piece(stun="stunned"))
    if any(piece.down for piece in living):
        yield Entry("down", piece=Piece(stun="unconscious"))
    if any(piece.dead for piece in pieces):
        yield Entry("dead", piece=Piece(severity=DEAD))
    if any(piece.hidden for piece in pieces):
        yield Entry("hidden", piece=Piece(hidden=True))
    for posture in sorted({piece.posture for piece in living if piece.posture}):
        yield Entry(posture, piece=Piece(posture=posture))
