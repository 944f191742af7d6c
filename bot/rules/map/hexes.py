"""Geometry on flat-topped hexes, a metre across. Every second column (B, D...) sits half a hex lower."""

import re
from functools import lru_cache

from bot.rules.actions import Hex

FACINGS = ("N", "NE", "SE", "S", "SW", "NW")
_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))  # in axial coordinates
_NAME = re.compile(r"(A?)([A-Z])([0-9]{1,3})")


def parse_hex(text: str) -> Hex | None:
    match = _NAME.fullmatch(text.upper())
    if match is None:
        return None
    prefix, letter, number = match.groups()
    column = 26 * len(prefix) + ord(letter) - ord("A")
    return column, int(number) - 1


def column_name(column: int) -> str:
    return "A" * (column // 26) + chr(ord("A") + column % 26)


def hex_name(place: Hex) -> str:
    return f"{column_name(place[0])}{place[1] + 1}"


def _axial(place: Hex) -> tuple[int, int]:
    return place[0], place[1] - place[0] // 2


def _offset(q: int, r: int) -> Hex:
    return q, r + q // 2


def step(place: Hex, facing: int, times: int = 1) -> Hex:
    q, r = _axial(place)
    dq, dr = _STEPS[facing % 6]
    return _offset(q + dq * times, r + dr * times)


@lru_cache(maxsize=4096)
def neighbours(place: Hex) -> tuple[Hex, ...]:
    """In the order of the facings."""
    return tuple(step(place, facing) for facing in range(6))


def _difference(start: Hex, end: Hex) -> tuple[int, int]:
    q1, r1 = _axial(start)
    q2, r2 = _axial(end)
    return q2 - q1, r2 - r1


def distance(start: Hex, end: Hex) -> int:
    q, r = _difference(start, end)
    return max(abs(q), abs(r), abs(q + r))


def around(centre: Hex, radius: int) -> list[Hex]:
    columns, rows = (range(at - radius, at + radius + 1) for at in centre)
    return [(column, row) for column in columns for row in rows if distance(centre, (column, row)) <= radius]


def turns(facing: int, other: int) -> int:
    """Sixths of a circle between two facings."""
    return min((facing - other) % 6, (other - facing) % 6)


def _along(start: Hex, end: Hex, facing: int) -> int:
    """How far `end` lies in a direction, in no particular unit."""
    q, r = _difference(start, end)
    dq, dr = _STEPS[facing]
    return q * dq + r * dr + (q + r) * (dq + dr)


def bearing(start: Hex, end: Hex) -> int:
    """The facing that points most nearly at `end`."""
    return max(range(6), key=lambda facing: _along(start, end, facing))


def ahead(start: Hex, facing: int, end: Hex) -> bool:
    """In the front half, with its edge."""
    return _along(start, end, facing) >= 0


@lru_cache(maxsize=1024)
def lines(start: Hex, end: Hex) -> tuple[tuple[Hex, ...], tuple[Hex, ...]]:
    """The hexes from one to the other, with both ends. A line along an edge passes on either side of it."""
    length = distance(start, end)
    q, r = _axial(start)
    dq, dr = _difference(start, end)
    scale = 16 * max(1, length)  # whole numbers, so that the line back is the same line

    def nearest(at: int, lean: int) -> Hex:
        x = q * scale + 16 * dq * at + lean
        y = r * scale + 16 * dr * at + 2 * lean
        cube = (x, y, -x - y)
        near = [(2 * value + scale) // (2 * scale) for value in cube]
        # The three must add up to zero, so the one that was rounded furthest gives way.
        furthest = max(range(3), key=lambda axis: abs(near[axis] * scale - cube[axis]))
        near[furthest] -= sum(near)
        return _offset(near[0], near[1])

    one_side = tuple(nearest(at, lean=1) for at in range(length + 1))
    other_side = tuple(nearest(at, lean=-1) for at in range(length + 1))
    return one_side, other_side
