"""Ready maps, and where the sides stand on one."""

from collections.abc import Iterable, Iterator
from itertools import product

from bot import pacing
from bot.rules.actions import Hex
from bot.rules.book import Layout
from bot.rules.map import hexes, maps
from bot.rules.scene import AnyScene
from bot.rules.table import Map

_ROOM = 2  # hexes between two who are put down together, where there is space


def _area(text: str) -> Iterator[Hex]:
    """C4, or C4:F7."""
    corners = [place for name in text.split(":") if (place := hexes.parse_hex(name))]
    (left, top), (right, bottom) = corners[0], corners[-1]
    return product(range(left, right + 1), range(top, bottom + 1))


def _terrain(layout: Layout) -> dict[str, str]:
    """By the hex's name. A later part of the layout lies over an earlier one."""
    found: dict[str, str] = {}
    for part in filter(None, layout.terrain.split("; ")):
        terrain, _, areas = part.partition(": ")
        found |= {hexes.hex_name(place): terrain for area in areas.split() for place in _area(area)}
    return {name: terrain for name, terrain in found.items() if terrain != "open"}


def drawn_by_hand(scene: AnyScene) -> list[str]:
    """The names of the hexes with terrain that no ready map has put there."""
    board = scene.table.map
    if board is None:
        return []
    ready = next((_terrain(layout) for layout in scene.book.layouts if layout.name == board.layout), {})
    return [name for name, terrain in board.terrain.items() if ready.get(name) != terrain]


def lay_out(scene: AnyScene, layout: Layout) -> None:
    maps.resize(scene, None)
    maps.resize(scene, Map(layout.columns, layout.rows, terrain=_terrain(layout), layout=layout.name))
    deploy(scene, [who.name for who in scene.table.combatants.values() if not scene.dead(who)])


def deploy(scene: AnyScene, names: Iterable[str]) -> None:
    """Those with no token go beside their side, or else at its end of the map: the party west, the others east.

    The fled stay off the map, as do those who are off stage.
    """
    board = scene.table.map
    if board is None:
        return
    without_a_place = (scene[name] for name in names if scene[name].token is None)
    newcomers = [who.name for who in without_a_place if not (who.has("fled") or who.offstage)]
    free = {place for place in product(range(board.columns), range(board.rows)) if maps.passable(scene, place)}
    roomy = set(free)
    west, east = _ends(board)
    anchors = {"party": west}
    waiting = [] if scene.table.fight else [name for name in scene.table.combatants if _awaits_foes(scene, name)]

    def occupy(place: Hex) -> None:
        free.discard(place)
        roomy.difference_update(hexes.around(place, _ROOM - 1))

    for who in scene.table.combatants.values():
        if who.visibility != "hidden" and (place := maps.position(scene, who.name)):
            occupy(place)
            anchors[who.side] = place
    # The hidden go last, so that nobody's place gives them away.
    for name in sorted(newcomers, key=lambda name: scene[name].visibility == "hidden"):
        pacing.give_way()
        anchor = anchors.get(scene[name].side, east)
        if free:
            place = min(roomy or free, key=lambda at: (hexes.distance(at, anchor), abs(at[0] - anchor[0]), at))
            maps.put(scene, name, place)
            occupy(place)
    for name in (*newcomers, *waiting):
        if place := maps.position(scene, name):
            facing = maps.toward_nearest_foe(scene, name, place)
            maps.put(scene, name, place, _toward_far_end(scene, name, place) if facing is None else facing)


def _ends(board: Map) -> tuple[Hex, Hex]:
    """Where the party gathers, and where the others do."""
    middle = board.rows // 2
    return (min(2, board.columns - 1), middle), (max(0, board.columns - 3), middle)


def _toward_far_end(scene: AnyScene, name: str, place: Hex) -> int:
    """The facing from which the other side will come."""
    west, east = _ends(maps.grid(scene))
    return hexes.bearing(place, east if scene[name].side == "party" else west)


def _awaits_foes(scene: AnyScene, name: str) -> bool:
    """Whether they were put down with no foe to face, and have not been turned since."""
    pacing.give_way()
    token = scene[name].token
    if token is None or scene.dead(scene[name]):
        return False
    place = (token.column, token.row)
    return token.facing == _toward_far_end(scene, name, place) and maps.toward_nearest_foe(scene, name, place) is None
