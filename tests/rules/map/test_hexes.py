from hypothesis import given, strategies as st

from bot.books import printed
from bot.rules.map import hexes, maps
from bot.rules.scene import Scene
from bot.rules.table import Cloud, Map, Table

places = st.tuples(st.integers(0, 51), st.integers(0, 51))
near = st.tuples(st.integers(0, 7), st.integers(0, 7))


def test_names_and_neighbours():
    assert [hexes.parse_hex(name) for name in ("a1", "Z10", "AA3", "AZ52", "BA1")] == [
        (0, 0),
        (25, 9),
        (26, 2),
        (51, 51),
        None,
    ]
    ring = {
        centre: [hexes.hex_name(hexes.step(hexes.parse_hex(centre), facing)) for facing in range(6)]
        for centre in ("C4", "D4")
    }
    assert ring == {"C4": ["C3", "D3", "D4", "C5", "B4", "B3"], "D4": ["D3", "E4", "E5", "D5", "C5", "C4"]}


@given(places, places, places)
def test_distance_is_a_metric(a, b, c):
    assert (hexes.distance(a, b) == 0) == (a == b)
    assert hexes.distance(a, b) == hexes.distance(b, a)
    assert hexes.distance(a, c) <= hexes.distance(a, b) + hexes.distance(b, c)


@given(places, places)
def test_a_line_steps_from_end_to_end_and_is_the_same_line_back(a, b):
    for line, back in zip(hexes.lines(a, b), hexes.lines(b, a), strict=True):
        assert (line[0], line[-1], line[::-1]) == (a, b, back)
        assert [hexes.distance(a, place) for place in line] == list(range(hexes.distance(a, b) + 1))
        assert all(hexes.distance(line[at], line[at + 1]) == 1 for at in range(len(line) - 1))


@given(near, near, st.lists(near, max_size=12), st.lists(places, max_size=2))
def test_sight_is_the_same_both_ways(a, b, walls, smoke):
    board = Map(52, 52, dict.fromkeys(map(hexes.hex_name, walls), "blocked"), tuple(map(Cloud, smoke)))
    scene = Scene(Table(map=board), printed("modern"), None)
    assert maps.in_sight(scene, a, b) == maps.in_sight(scene, b, a)


@given(places, st.integers(0, 5), st.integers(1, 20))
def test_bearings(start, facing, far):
    goal = hexes.step(start, facing, far)
    assert (hexes.bearing(start, goal), hexes.distance(start, goal)) == (facing, far)
    assert [hexes.ahead(start, (facing + turn) % 6, goal) for turn in range(6)] == [
        True,
        True,
        False,
        False,
        False,
        True,
    ]
