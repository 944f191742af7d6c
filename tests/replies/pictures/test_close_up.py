import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, strategies as st

from bot.replies.pages.map_page import close_up
from bot.replies.pictures.view import crop
from bot.rules.combatant import Token
from bot.rules.map.hexes import hex_name
from bot.rules.table import Cloud, Map
from tests.replies.pictures.scenes import at, changed, gm, littered, middle, opened, player, scene_of, standing

AMY = standing("Amy", "O15", side="party")


def shot(scene, *focus, **marks):
    return close_up(scene, player(scene), at(*focus), **marks)


@given(st.integers(1, 52), st.integers(1, 52), st.data())
def test_the_first_hex_is_always_in_view_and_legible(columns, rows, data):
    places = st.tuples(st.integers(0, columns - 1), st.integers(0, rows - 1))
    wanted = data.draw(st.lists(places, min_size=1, max_size=8))
    view = crop(Map(columns, rows), wanted)
    assert view.shows(wanted[0])
    assert view.height <= view.width
    assert 2 * view.radius * 300 / view.width >= 28


def test_a_hex_that_does_not_fit_leaves_room_for_later_ones():
    wanted = at("O15", "A1", "W19", "G15")
    assert list(map(crop(Map(30, 30), wanted).shows, wanted)) == [True, False, True, False]


def test_with_no_focus_it_shows_the_middle():
    scene = scene_of(AMY)
    assert shot(scene) == shot(scene, "P16") == shot(scene, "AZ99")


@pytest.mark.parametrize(("place", "axis", "edge"), [("AD15", 0, 1), ("A15", 0, 0), ("O1", 1, 0), ("O30", 1, 1)])
def test_somebody_outside_is_marked_at_their_edge(place, axis, edge):
    marked = shot(scene_of(AMY, standing("Thug 1", place)), "O15", place)
    box = changed(marked, shot(scene_of(AMY), "O15", place))
    size = opened(marked).size
    assert middle(box)[axis] / size[axis] == pytest.approx(edge, abs=0.12)
    assert middle(box)[1 - axis] / size[1 - axis] == pytest.approx(0.5, abs=0.12)
    assert f"Out of view: Thug 1 (T1): {place}" in marked.alt


def test_somebody_outside_the_focus_gets_no_marker():
    assert shot(scene_of(AMY, standing("Thug", "A1")), "O15") == shot(scene_of(AMY), "O15")


@pytest.mark.parametrize("place", ["O15", "P15", "A1"])
def test_a_hidden_npc_changes_nothing_for_a_player(place):
    # Its name would take Amy's label, and its side would take the thug's look.
    ghost = standing("Ambusher", place, side="spooks", visibility="hidden")
    thug = standing("Thug", "Q15")
    haunted = littered(scene_of(ghost, AMY, thug), place, owner="Ambusher")
    marks = {"target": at(place)[0], "shaded": at(place)}
    public = shot(haunted, "O15", place, **marks)
    assert public == shot(scene_of(AMY, thug), "O15", place, **marks)
    secret = close_up(haunted, gm(haunted), at("O15", place), **marks)
    assert changed(public, secret)
    assert "Ambusher" in secret.alt


@pytest.mark.parametrize(
    ("marks", "words"),
    [
        ({"shaded": at("Q15")}, "1 hex shaded: Q15"),
        ({"preview": Token(16, 14, 2)}, "Would end at Q15 facing SE"),
        ({"target": (16, 14)}, "Target: Q15"),
    ],
)
def test_a_mark_is_on_its_hex_and_in_words(marks, words):
    scene = scene_of(AMY)
    marked = shot(scene, "O15", "Q15", **marks)
    view = crop(scene.table.map, at("O15", "Q15"))
    box = changed(marked, shot(scene, "O15", "Q15"))
    assert middle(box) == pytest.approx(view.centre((16, 14)), abs=0.7 * view.radius)
    assert words in marked.alt


def test_a_turn_on_the_spot_shows():
    scene = scene_of(AMY)
    assert changed(shot(scene, "O15", preview=Token(14, 14, 2)), shot(scene, "O15", preview=Token(14, 14, 4)))


def test_the_alt_text_tells_only_the_ground_in_view():
    scene = scene_of(AMY, terrain={"P15": "half", "A1": "mud"}, clouds=(Cloud((14, 14)),))
    file = shot(scene, "O15")
    assert file.name == "map.png"
    assert "Half cover at P15" in file.alt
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
