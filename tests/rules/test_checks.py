from fractions import Fraction

import pytest

from bot.books import printed
from bot.rules.checks import ease_factor, quality
from bot.rules.values import rounded, unarmed_dc


def bands(*runs):
    """All 100 faces, from (last face, QR) runs. None is a failure: QR10 on a multiple of ten, and otherwise QR7."""
    faces = []
    for last, qr in runs:
        faces += [qr or (7 if face % 10 else 10) for face in range(len(faces) + 1, last + 1)]
    return faces


@pytest.mark.parametrize(
    ("edition", "sc", "runs"),
    [
        ("modern", 0, [(100, None)]),
        ("modern", 3, [(1, 3), (3, 4), (100, None)]),
        ("modern", 55, [(5, 1), (13, 2), (27, 3), (55, 4), (100, None)]),
        ("modern", 98, [(9, 1), (24, 2), (49, 3), (98, 4), (99, 7), (100, 10)]),
        ("modern", 99, [(9, 1), (24, 2), (49, 3), (99, 4), (100, 10)]),
        ("modern", 102, [(10, 1), (25, 2), (51, 3), (99, 4), (100, 7)]),
        ("modern", 300, [(30, 1), (75, 2), (98, 3), (99, 4), (100, 7)]),
        ("1986", 8, [(1, 2), (4, 3), (8, 4), (100, None)]),
        ("1986", 68, [(6, 1), (13, 2), (34, 3), (68, 4), (100, None)]),
        ("1986", 100, [(10, 1), (20, 2), (50, 3), (99, 4), (100, 7)]),
        ("1986", 250, [(25, 1), (50, 2), (98, 3), (99, 4), (100, 7)]),
    ],
)
def test_every_face(edition, sc, runs):
    divisor = printed(edition).book.good_divisor
    assert [quality(face, sc, divisor) for face in range(1, 101)] == bands(*runs)


def test_the_ladder_clamps_once():
    assert [ease_factor(steps, 15) for steps in (-9, -2, -1, 0, 1, 16)] == [0, 0, Fraction(1, 4), Fraction(1, 2), 1, 15]


def test_halves_round_up():
    assert [rounded(Fraction(n, 2)) for n in (1, 3, 5, -1)] == [1, 2, 3, 0]


def test_unarmed_dc():
    assert [unarmed_dc(st) for st in range(4, 18)] == [0, 0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 4, 5]
