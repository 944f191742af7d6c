import sys
from itertools import combinations

import pytest
from PIL import ImageStat

from bot.replies.pages.known_map import known_map
from bot.replies.pages.map_page import map_reply
from bot.replies.pictures.canvas import font
from bot.replies.pictures.piece import drawable
from tests.replies.pictures.scenes import changed, littered, opened, player, scene_of, standing


def picture(scene, **more):
    return map_reply(scene, player(scene), **more).files[0]


@pytest.mark.parametrize("size", [(1, 1), (16, 9), (52, 1), (1, 52), (52, 52)])
def test_the_ground_is_dark(size):
    image = opened(picture(scene_of(standing("Amy", "A1"), size=size)))
    assert ImageStat.Stat(image.convert("L")).median[0] < 80


@pytest.mark.parametrize(
    ("name", "caption", "initial"),
    [
        ("Łukasz", "Łukasz", "Ł"),
        ("Brute 1", "Brute 1", "1"),
        ("E\u0301mile", "Émile", "É"),
        ("Ａｍｙ", "Amy", "A"),
        ("李小龍", "#1", "1"),
        ("李小龍 7", "#1", "1"),
        ("???", "#1", "1"),
        ("Stormtrooper 12", "Stormtrooper 12", "12"),
        ("Imperial Guard Captain 12", "Imperial Guard… 12", "12"),
    ],
)
def test_a_token_has_as_much_of_its_name_as_can_be_drawn(name, caption, initial):
    scene = scene_of(standing(name, "A1"))
    (piece,) = known_map(scene, player(scene)).pieces
    assert (piece.caption, piece.initial) == (caption, initial)


def test_names_that_would_look_alike_are_numbered():
    scene = scene_of(*(standing(name, "A1") for name in ("Bob 🐉", "Bob 🐍", "李", "龍")))
    assert [piece.caption for piece in known_map(scene, player(scene)).pieces] == ["Bob", "Bob #2", "#1", "#2"]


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
    ("edition", "state", "words"),
    [
        ("modern", {"conditions": ("prone", "shaken")}, "shaken, prone"),
        ("modern", {"conditions": ("stunned", "braced")}, "stunned"),
        ("1986", {"conditions": ("fainted",)}, "fainted"),
        ("modern", {"wound": 3}, "heavy wound"),
        ("1986", {"wound": 4}, "incapacitated"),
        ("modern", {"wound": 6, "conditions": ("stunned", "prone")}, "dead"),
    ],
)
def test_states_are_in_words(edition, state, words):
    assert picture(scene_of(standing("Amy", "B2", **state), edition=edition)).alt.endswith(f"B2 facing N, {words}")


def test_litter_is_marked_and_explained():
    scene = scene_of(size=(6, 6))
    here, there = (picture(littered(scene_of(size=(6, 6)), place)) for place in ("B2", "E5"))
    assert changed(here, there)
    assert opened(here).height > opened(picture(scene)).height
    assert "Something lies at B2" in here.alt
