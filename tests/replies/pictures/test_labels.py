from itertools import combinations, groupby
from math import hypot

import pytest
from PIL import Image

from bot.replies.pictures.label_places import Label, LabelPlaces
from bot.replies.pictures.labels import name_labels
from bot.replies.pictures.piece import Piece
from bot.replies.pictures.tokens import Spot
from bot.replies.pictures.view import crop
from bot.rules.table import Map
from tests.replies.pictures.scenes import at

NAME = Image.new("RGBA", (115, 32))
WOUNDED = Image.new("RGBA", (190, 105))


def placed_round(*names, sprites=(NAME,), size=(11, 9)):
    """The view, the tokens' centres and their labels' boxes."""
    view = crop(Map(*size), at(*names))
    centres = [view.centre(place) for place in at(*names)]
    room = LabelPlaces(view)
    for centre in centres:
        room.keep_clear(centre, 0.8 * view.radius)
    labels = [Label(sprites, centre, radius=0.8 * view.radius) for centre in centres]
    return view, centres, [placed.box for placed in room.place(labels)]


def test_a_name_goes_under_its_token():
    _, [(x, y)], [(left, top, right, _)] = placed_round("F5")
    assert (left + right) / 2 == pytest.approx(x, abs=1)
    assert y < top < y + 60


@pytest.mark.parametrize("sprites", [(NAME,), (WOUNDED, NAME)])
@pytest.mark.parametrize(
    "melee",
    [
        ("F5", "F4", "G5", "G6", "F6", "E6", "E5"),
        ("A1", "A2", "B1", "B2"),
        ("A1", "K9", "F5", "F4", "G5", "E5"),
    ],
)
def test_in_a_melee_each_has_a_name_that_covers_nothing(melee, sprites):
    view, centres, boxes = placed_round(*melee, sprites=sprites)
    assert len(boxes) == len(melee)
    for one, other in combinations(boxes, 2):
        assert one[2] <= other[0] or other[2] <= one[0] or one[3] <= other[1] or other[3] <= one[1]
    for left, top, right, bottom in boxes:
        assert 0 <= left < right <= view.width
        assert 0 <= top < bottom <= view.height
        assert all(
            hypot(max(left - x, 0, x - right), max(top - y, 0, y - bottom)) > 0.7 * view.radius for x, y in centres
        )


@pytest.mark.parametrize("severity", [1, 3, 6])
def test_the_wound_bar_has_six_squares_and_a_red_one_for_each_level(severity):
    label, _ = name_labels(Spot(Piece(caption="Amy", severity=severity, wound="hurt"), (0, 0), radius=30), 25)
    row = [label.getpixel((x, label.height // 2)) for x in range(label.width)]
    squares = [color for color, _ in groupby(row) if color[0] > 128]
    assert [green < 128 for _, green, _, _ in squares] == [True] * severity + [False] * (6 - severity)
