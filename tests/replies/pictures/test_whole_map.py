import sys
from itertools import combinations

import pytest
from PIL import ImageStat

from bot.replies.pages.map_page import map_reply, pieces
from bot.replies.pictures.canvas import font
from bot.replies.pictures.piece import drawable
from tests.replies.pictures.scenes import changed, littered, opened, player, scene_of, standing


def picture(scene, **more):
    return map_reply(scene, player(scene), **more).files[0]


@pytest.mark.parametrize("size", [(1, 1), (16, 9), (52, 1), (1, 52), (52, 52)])
def test_the_ground_is_dark(size):
    image = opened(picture(scene_of(standing("Amy", "A1"), size=size)))
    assert ImageStat.Stat(image.convert("L")).median[0] < 64


@pytest.mark.parametrize(
    ("name", "label"),
    [("Łukasz", "Łu"), ("Мария", "Ма"), ("Ωμέγα 2", "Ω2"), ("E\u0301mile", "Ém"), ("Ａｍｙ", "Am"), ("李小龍", "1")],
)
def test_a_label_keeps_the_names_letters(name, label):
    scene = scene_of(standing(name, "A1"))
    assert pieces(scene, player(scene))[0].label == label


def test_the_font_has_every_character_that_is_kept():
    face = font(20)
    missing = bytes(face.getmask("李"))
    kept = set(drawable("".join(map(chr, range(sys.maxunicode // 16)))))
    assert set("ŁßệΩЖї") <= kept
    assert [char for char in kept if bytes(face.getmask(char)) == missing] == [" "]  # a missing one is blank


def test_each_state_looks_different_even_in_grey():
    states = [
        {},
        {"conditions": ("stunned",)},
        {"conditions": ("unconscious",)},
        {"wound": 3},
        {"wound": 4},
        {"wound": 6},
    ]
    drawn = [picture(scene_of(standing("Amy", "B2", **state), size=(6, 6))) for state in states]
    hexes = [opened(file).crop((0, 0, 720, 400)).convert("1", dither=0).tobytes() for file in drawn]
    assert all(one != other for one, other in combinations(hexes, 2))


@pytest.mark.parametrize(
    ("edition", "state", "stunned", "down"),
    [
        ("modern", {"conditions": ("shaken",)}, False, False),
        ("modern", {"conditions": ("stunned",)}, True, False),
        ("1986", {"conditions": ("fainted",)}, True, False),
        ("1986", {"conditions": ("unconscious",)}, False, True),
        ("modern", {"wound": 3}, False, False),
        ("modern", {"wound": 4, "conditions": ("stunned",)}, False, True),
        ("modern", {"wound": 6}, False, True),
    ],
)
def test_who_is_stunned_and_who_is_down(edition, state, stunned, down):
    scene = scene_of(standing("Amy", "B2", **state), edition=edition)
    (piece,) = pieces(scene, player(scene))
    assert (piece.stunned, piece.down) == (stunned, down)


def test_a_stun_is_also_in_words():
    assert "B2 facing N, stunned" in picture(scene_of(standing("Amy", "B2", conditions=("stunned",)))).alt


def test_litter_is_marked_and_explained():
    scene = scene_of(size=(6, 6))
    here, there = (picture(littered(scene_of(size=(6, 6)), place)) for place in ("B2", "E5"))
    assert changed(here, there)
    assert opened(here).height > opened(picture(scene)).height
    assert "Something lies at B2" in here.alt
