"""Finds a place for each label, near what it names, where it covers no token and no other label."""

from collections.abc import Iterator, Sequence
from math import dist

from PIL import Image, ImageDraw

from bot.replies.pictures import FAINT, Point
from bot.replies.pictures.canvas import Line, between
from bot.replies.pictures.view import View
from bot.rules.values import Frozen

Box = tuple[int, int, int, int]

# The ways from a token to its label, the best first. Each is in halves of the label's width and height.
_WAYS = (
    *((0, 1), (0, -1)),
    *((0.5, 1), (-0.5, 1), (0.5, -1), (-0.5, -1)),
    *((1, 0), (-1, 0), (1, 0.6), (-1, 0.6), (1, -0.6), (-1, -0.6)),
    *((1, 1), (-1, 1), (1, -1), (-1, -1)),
)
_GAPS = (0, 0.7, 1.6, 2.8, 4.2, 6, 8)  # from the token, in multiples of the size of a name
_CROWD = 16  # labels, beyond which long lines to them would be a tangle
# What a place costs, as if it were that much further off.
_OVER_A_LINE = 1
_BY_ANOTHER = 1.5  # right over or under them, where it could pass for theirs
_BEHIND_ANOTHER = 3
_MARGIN = 2


class Label(Frozen):
    """Words that belong to a circle in the picture. With no radius, they may lie on its centre."""

    sprites: Sequence[Image.Image]  # the fullest first
    centre: Point
    radius: float = 0
    ink: str = FAINT  # of the line that joins them, where they are apart
    needed: bool = False  # it goes first, and covers others if it must


class Placed(Frozen):
    """A label in its place."""

    label: Label
    sprite: Image.Image
    box: Box

    @property
    def joint(self) -> Point:
        """Where a line from what it names meets it."""
        return _nearest(self.box, self.label.centre)

    @property
    def middle(self) -> Point:
        left, top, right, bottom = self.box
        return (left + right) / 2, (top + bottom) / 2

    @property
    def is_right_under(self) -> bool:
        x, y = self.label.centre
        left, top, right, _ = self.box
        return left < x < right and 0 < top - y <= self.label.radius + 2 * _MARGIN


class _Area:
    """A part of a picture."""

    def __init__(self, view: View) -> None:
        self._width, self._height = view.width, view.height
        self._mask = Image.new("1", (view.width, view.height))
        self.draw = ImageDraw.Draw(self._mask)
        pixels = self._mask.load()
        assert pixels is not None
        self._pixels = pixels

    def has(self, point: Point) -> bool:
        x, y = int(point[0]), int(point[1])
        return 0 <= x < self._width and 0 <= y < self._height and bool(self._pixels[x, y])

    def meets(self, box: Box) -> bool:
        left, top, right, bottom = box
        middle = (top + bottom) // 2
        # In a crowd, a few pixels rule out most boxes, and cost far less.
        if any(self.has((x, middle)) for x in range(left, right, 24)):
            return True
        return self._mask.crop(box).getbbox() is not None


class LabelPlaces:
    """The room that is left in one picture."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._taken = _Area(view)
        self._lines = _Area(view)

    def keep_clear(self, centre: Point, radius: float) -> None:
        self._taken.draw.circle(centre, radius, fill=1)

    def avoid(self, line: Line) -> None:
        self._lines.draw.line(list(line), fill=1, width=5)

    def place(self, labels: Sequence[Label]) -> list[Placed]:
        """Those that have room. Each that can go right under its token does so, before any looks elsewhere."""
        needed = [label for label in labels if label.needed]
        others = [label for label in labels if not label.needed]
        placed = [self._under(label) or self._nearby(label, _GAPS) or self._regardless(label) for label in needed]
        crowded_out = []
        for label in others:
            if found := self._under(label):
                placed.append(found)
            else:
                crowded_out.append(label)
        gaps = _GAPS if len(labels) <= _CROWD else _GAPS[:2]
        return placed + [found for label in crowded_out if (found := self._nearby(label, gaps))]

    def _under(self, label: Label) -> Placed | None:
        _, box = next(self._boxes(label, label.sprites[0], _GAPS))
        if self._taken.meets(box) or self._lines.meets(box):
            return None
        return self._take(label, label.sprites[0], box)

    def _nearby(self, label: Label, gaps: Sequence[float]) -> Placed | None:
        for sprite in label.sprites:
            best = None
            least = float("inf")
            for gap, box in self._boxes(label, sprite, gaps):
                if gap >= least:
                    break
                if not self._taken.meets(box) and (cost := gap + self._drawbacks(label, box)) < least:
                    best, least = box, cost
            if best:
                return self._take(label, sprite, best)
        return None

    def _regardless(self, label: Label) -> Placed:
        _, box = next(self._boxes(label, label.sprites[-1], _GAPS))
        return self._take(label, label.sprites[-1], box)

    def _boxes(self, label: Label, sprite: Image.Image, gaps: Sequence[float]) -> Iterator[tuple[float, Box]]:
        """Each place that a label might go, with its gap, the nearest first."""
        x, y = label.centre
        width, height = sprite.size
        last_left, last_top = self._view.width - width, self._view.height - height

        def box_at(across: float, down: float) -> Box:
            left = max(0, min(last_left, round(x + across - width / 2)))
            top = max(0, min(last_top, round(y + down - height / 2)))
            return left, top, left + width, top + height

        if not label.radius:
            yield 0, box_at(0, 0)
        for gap in gaps:
            clear = label.radius + _MARGIN + gap * self._view.text
            for across, down in _WAYS:
                aside = 0.75 * clear if abs(across) == abs(down) else clear
                yield gap, box_at(across * width / 2 + int(across) * aside, down * height / 2 + int(down) * aside)

    def _drawbacks(self, label: Label, box: Box) -> float:
        cost: float = _OVER_A_LINE if label.radius and self._lines.meets(box) else 0
        left, top, right, bottom = box
        ends = [((left + right) / 2, y) for y in (top - self._view.text, bottom + self._view.text)]
        if label.radius and any(self._taken.has(end) and dist(end, label.centre) > label.radius for end in ends):
            cost += _BY_ANOTHER
        joint = _nearest(box, label.centre)
        steps = range(round(label.radius) + 4, round(dist(label.centre, joint)), 8)
        points = (between(label.centre, joint, step) for step in steps)
        if any(self._taken.has(point) for point in points):
            cost += _BEHIND_ANOTHER
        return cost

    def _take(self, label: Label, sprite: Image.Image, box: Box) -> Placed:
        left, top, right, bottom = box
        self._taken.draw.rectangle((left - _MARGIN, top - _MARGIN, right + _MARGIN, bottom + _MARGIN), fill=1)
        placed = Placed(label, sprite, box)
        self.avoid([label.centre, placed.joint])
        return placed


def _nearest(box: Box, point: Point) -> Point:
    """The point just inside a box that is nearest to another."""
    left, top, right, bottom = box
    x, y = point
    return max(left + 6, min(right - 6, x)), max(top + 6, min(bottom - 6, y))
