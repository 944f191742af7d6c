import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings, strategies as st

from bot.replies.pages.map_page import Move, Offer, close_up
from bot.replies.pictures import GOLD
from bot.replies.pictures.view import crop
from bot.rules.map.hexes import hex_name
from bot.rules.state.classic import Turns
from bot.rules.state.modern import Rounds
from bot.rules.table import Cloud, Map
from tests.replies.pictures.scenes import (
    at,
    changed,
    gm,
    littered,
    middle,
    opened,
    pixels_of,
    player,
    scene_of,
    standing,
)

AMY = standing("Amy", "O15", side="party", owner="amy")


def shot(scene, *focus, **marks):
    return close_up(scene, player(scene), at(*focus), **marks)


@given(st.integers(1, 52), st.integers(1, 52), st.data())
def test_the_first_hex_is_always_in_view_and_legible(columns, rows, data):
    places = st.tuples(st.integers(0, columns - 1), st.integers(0, rows - 1))
    wanted = data.draw(st.lists(places, min_size=1, max_size=8))
    view = crop(Map(columns, rows), wanted)
    assert view.shows(wanted[0])
    assert 2 * view.radius * 300 / view.width >= 24


@pytest.mark.parametrize("size", [(1, 1), (52, 1), (1, 52), (13, 9), (52, 52)])
def test_the_shape_is_always_four_by_three(size):
    assert opened(shot(scene_of(standing("Amy", "A1"), size=size), "A1")).size == (800, 600)


def test_a_hex_that_does_not_fit_leaves_room_for_later_ones():
    wanted = at("O15", "A1", "W19", "G15")
    assert list(map(crop(Map(30, 30), wanted).shows, wanted)) == [True, False, True, False]


def test_with_no_focus_it_shows_the_middle():
    scene = scene_of(AMY)
    assert shot(scene) == shot(scene, "P16") == shot(scene, "AZ99")


@pytest.mark.parametrize(("place", "axis", "edge"), [("AQ15", 0, 1), ("A15", 0, 0), ("U1", 1, 0), ("U30", 1, 1)])
def test_somebody_outside_is_marked_at_their_edge(place, axis, edge):
    amy = standing("Amy", "U15")
    marked = shot(scene_of(amy, standing("Thug 1", place), size=(52, 30)), "U15", place)
    box = changed(marked, shot(scene_of(amy, size=(52, 30)), "U15", place))
    size = opened(marked).size
    assert middle(box)[axis] / size[axis] == pytest.approx(edge, abs=0.3)
    assert middle(box)[1 - axis] / size[1 - axis] == pytest.approx(0.55, abs=0.15)
    assert f"Out of view: Thug 1: {place}" in marked.alt


def test_somebody_outside_the_focus_gets_no_marker():
    assert shot(scene_of(AMY, standing("Thug", "A1")), "O15") == shot(scene_of(AMY), "O15")


@pytest.mark.parametrize("place", ["O15", "P15", "A1"])
def test_a_hidden_npc_changes_nothing_for_a_player(place):
    # Its side would take the thug's look.
    ghost = standing("Ambusher", place, side="spooks", visibility="hidden")
    thug = standing("Thug", "Q15")
    haunted = littered(scene_of(ghost, AMY, thug), place, owner="Ambusher")
    for offer in (Offer("Amy", "Ambusher", "50%"), Offer("Ambusher", "Amy", "50%")):
        marks = {"trails": {"Ambusher": (12, 12)}, "struck": ["Ambusher"], "offer": offer}
        public = shot(haunted, "O15", place, **marks)
        assert public == shot(scene_of(AMY, thug), "O15", place)
        secret = close_up(haunted, gm(haunted), at("O15", place), **marks)
        assert changed(public, secret)
        assert "Ambusher" in secret.alt


@pytest.mark.parametrize(("edition", "fight"), [("modern", Rounds), ("1986", Turns)])
def test_the_heading_has_the_round_and_whose_turn_it_seems_to_be(edition, fight):
    scene = scene_of(AMY, standing("Thug", "Q15"), standing("Ghost", "A1", visibility="hidden"), edition=edition)
    scene.update(fight=fight(round=2, up="Ghost", order=("Amy", "Ghost", "Thug")))
    assert shot(scene, "O15").alt.startswith("Round 2 · Thug's turn")
    assert close_up(scene, gm(scene), at("O15")).alt.startswith("Round 2 · Ghost's turn")
    scene.update(fight=fight(round=2, up="Ghost", order=("Amy", "Ghost")))
    assert shot(scene, "O15").alt.startswith("Round 2 · from")


@pytest.mark.parametrize(
    ("marks", "words"),
    [
        ({"trails": {"Thug": (16, 13)}}, "Thug: S15 facing N, came from Q14"),
        ({"struck": ["Thug"]}, "Thug: S15 facing N, just hit"),
        ({"offer": Offer("Amy", "Thug", "68%")}, "Amy can attack Thug · 68%"),
        ({"offer": Offer("Amy", "Thug")}, "Amy can attack Thug."),
        ({"target": (18, 14)}, "Target: S15"),
        ({"move": Move(reach=at("O15", "P15"))}, "outlined, round 2 hexes"),
        ({"move": Move(places=at("Q15"))}, "Places offered: Q15"),
        ({"move": Move(path=at("O15", "P15", "Q15"), facing=1)}, "Would end at Q15 facing NE, by way of P15"),
    ],
)
def test_a_mark_is_drawn_and_in_words(marks, words):
    scene = scene_of(AMY, standing("Thug", "S15"))
    marked = shot(scene, "O15", "S15", "Q14", **marks)
    assert changed(marked, shot(scene, "O15", "S15", "Q14"))
    assert words in marked.alt


@pytest.mark.parametrize("place", ["O15", "P15", "U15", "AD15"])
def test_an_offer_has_its_label_at_any_distance(place):
    scene = scene_of(AMY, standing("Thug", place))
    labelled, bare = (shot(scene, "O15", offer=Offer("Amy", "Thug", label)) for label in ("68%", ""))
    assert pixels_of(labelled, GOLD) > pixels_of(bare, GOLD) + 1000 > 1000


def test_a_mark_that_has_no_place_is_left_out():
    scene = scene_of(AMY, standing("Thug", "Q15"))
    trails = {"Amy": (14, 14), "Thug": (40, 40), "Nobody": (1, 1)}
    assert shot(scene, "O15", trails=trails, struck=["Nobody"], offer=Offer("Amy", "Nobody")) == shot(scene, "O15")


def test_a_trail_goes_round_a_wall():
    scene = scene_of(AMY, terrain={f"N{row}": "blocked" for row in range(13, 17)})
    focus = ("O15", "M15", "N12", "N17")
    _, top, _, bottom = changed(shot(scene, *focus, trails={"Amy": (12, 14)}), shot(scene, *focus))
    assert bottom - top > 100  # straight across, it would be level


@settings(max_examples=30)
@given(st.integers(1, 52), st.integers(1, 52), st.data())
def test_any_map_with_any_marks_is_drawn(columns, rows, data):
    hexes = st.tuples(st.integers(0, columns - 1), st.integers(0, rows - 1))
    cast = data.draw(st.dictionaries(st.text(min_size=1, max_size=40), hexes, min_size=1, max_size=8))
    names = st.sampled_from(list(cast))
    scene = scene_of(*(standing(name, hex_name(place), wound=2) for name, place in cast.items()), size=(columns, rows))
    file = close_up(
        scene,
        player(scene),
        list(cast.values()),
        trails=data.draw(st.dictionaries(names, hexes)),
        struck=data.draw(st.sets(names)),
        offer=Offer(data.draw(names), data.draw(names), "5%"),
        target=data.draw(hexes),
    )
    assert opened(file).size == (800, 600)
    assert len(file.alt) <= 1024


def test_a_turn_on_the_spot_shows():
    one, other = (shot(scene_of(AMY), "O15", move=Move(path=at("O15"), facing=facing)) for facing in (2, 4))
    assert changed(one, other)


def test_the_alt_text_tells_only_the_ground_in_view():
    scene = scene_of(AMY, terrain={"P15": "half", "A1": "mud"}, clouds=(Cloud((14, 14)),))
    file = shot(scene, "O15")
    assert file.name == "map.png"
    assert "Half cover (bush) at P15" in file.alt
    assert "Smoke at" in file.alt
    assert "Mud" not in file.alt


def test_a_full_table_is_drawn_alike_on_many_threads():
    places = [hex_name((number * 7 % 52, number * number % 52)) for number in range(200)]
    crowd = [standing(f"{'Long ' * 7}{n}", place, n % 6, side=str(n % 7)) for n, place in enumerate(places)]
    scene = scene_of(*crowd, size=(52, 52))
    with ThreadPoolExecutor(4) as pool:
        files = set(pool.map(lambda _: shot(scene, *reversed(places)), range(8)))
    (file,) = files
    assert len(file.alt) <= 1024
    assert crowd[-1].name in file.alt


def test_pillow_waits_until_a_picture_is_asked_for():
    program = "import sys, bot; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
