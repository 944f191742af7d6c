"""Where the hexes fall in a picture, and which of them a close-up shows."""

from collections.abc import Sequence
from math import ceil, floor, sqrt
from typing import Self

from bot.replies.pictures import Point
from bot.rules.actions import Hex
from bot.rules.table import Map
from bot.rules.values import Frozen

HEX_HEIGHT = sqrt(3)  # in radii

_WIDTH, _HEIGHT = 764, 520  # with the heading and the rulers, 800 by 600
# Only a few sizes, so that their sprites stay cached. At the last, every ready map fits whole.
_RADII = (54, 46, 38, 31)
_WHOLE_WIDTH, _WHOLE_HEIGHT = 900, 1400
_LEAST_RADIUS = 20
_BORDER = 4
_ELBOW_ROOM = 1.2  # radii to leave around the action for names, where that costs nobody their place


class _Box(Frozen):
    """In radii, from the map's top left corner."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @classmethod
    def of_hex(cls, place: Hex) -> Self:
        x, y = _centre(place)
        return cls(left=x - 1, top=y - HEX_HEIGHT / 2, right=x + 1, bottom=y + HEX_HEIGHT / 2)

    def joined(self, other: "_Box") -> "_Box":
        return _Box(
            left=min(self.left, other.left),
            top=min(self.top, other.top),
            right=max(self.right, other.right),
            bottom=max(self.bottom, other.bottom),
        )

    def fits(self, radius: int, room: float = 0) -> bool:
        across = (self.width + 2 * room) * radius + 2 * _BORDER
        down = (self.height + 2 * room) * radius + 2 * _BORDER
        return across <= _WIDTH and down <= _HEIGHT


def _centre(place: Hex) -> Point:
    column, row = place
    drop = 0.5 if column % 2 else 0
    return 1 + 1.5 * column, HEX_HEIGHT * (row + 0.5 + drop)


def extent(board: Map) -> Point:
    """A map's width and height, in radii."""
    return 1.5 * board.columns + 0.5, HEX_HEIGHT * (board.rows + 0.5)


class View(Frozen):
    """A window on the map, in pixels."""

    width: int
    height: int
    radius: int
    origin: Point  # where the map's top left corner falls, which may be outside the picture

    @property
    def text(self) -> int:
        """The size of a name, which a phone shows over 9 pixels high."""
        return round(self.width / 30)

    def centre(self, place: Hex) -> Point:
        x, y = _centre(place)
        left, top = self.origin
        return left + x * self.radius, top + y * self.radius

    def shows(self, place: Hex) -> bool:
        """Enough of a hex to read its name, or the token in it."""
        x, y = self.centre(place)
        inset = 0.7 * self.radius
        return inset <= x <= self.width - inset and inset <= y <= self.height - inset

    def touched(self, board: Map) -> list[Hex]:
        """The hexes of which any part may be in the picture."""
        left, top = self.origin
        columns = _overlapping(left, pitch=1.5 * self.radius, length=self.width, count=board.columns)
        rows = _overlapping(top, pitch=HEX_HEIGHT * self.radius, length=self.height, count=board.rows)
        return [(column, row) for column in columns for row in rows]


def whole(board: Map) -> View:
    """All of a map. A large one keeps hexes that can be read by zooming in."""
    across, down = extent(board)
    fitting = int(min(_WHOLE_WIDTH / across, _WHOLE_HEIGHT / down))
    radius = max(_LEAST_RADIUS, min(_RADII[0], fitting))
    height = round((down + 1) * radius)
    # A tall, thin picture would shrink its words to nothing.
    width = max(_WIDTH, round((across + 0.5) * radius), height // 2)
    return View(width=width, height=height, radius=radius, origin=((width - across * radius) / 2, _BORDER))


def _overlapping(start: float, *, pitch: float, length: int, count: int) -> range:
    first = floor(-start / pitch) - 1
    end = ceil((length - start) / pitch)
    return range(max(0, first), min(count, end))


def crop(board: Map, wanted: Sequence[Hex]) -> View:
    """The first of `wanted`, and each later one that can be had without losing an earlier one."""
    first, *others = wanted
    action = _Box.of_hex(first)
    left_out = False
    for place in others:
        grown = action.joined(_Box.of_hex(place))
        if grown.fits(_RADII[-1]):
            action = grown
        else:
            left_out = True
    # With something out of sight, the ground between matters too.
    radius = _RADII[-1]
    if not left_out:
        radius = next((size for size in _RADII if action.fits(size, room=_ELBOW_ROOM)), radius)
    map_width, map_height = extent(board)
    left = _start(middle=(action.left + action.right) / 2 * radius, whole=map_width * radius, window=_WIDTH)
    top = _start(middle=(action.top + action.bottom) / 2 * radius, whole=map_height * radius, window=_HEIGHT)
    return View(width=_WIDTH, height=_HEIGHT, radius=radius, origin=(left, top))


def _start(*, middle: float, whole: float, window: int) -> float:
    """Where the map starts along one axis: with the action in the middle, but no room wasted beyond the map's edge."""
    if whole + 2 * _BORDER <= window:
        return (window - whole) / 2
    return max(window - whole - _BORDER, min(_BORDER, window / 2 - middle))
