"""The optional map: terrain, tokens, smoke and lines of sight."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from math import ceil

from msgspec.structs import replace

from bot.rules.actions import Hex
from bot.rules.book import Terrain
from bot.rules.combatant import Token
from bot.rules.dice import at_most
from bot.rules.events import Impossible
from bot.rules.map import hexes
from bot.rules.map.hexes import FACINGS, hex_name
from bot.rules.scene import AnyScene
from bot.rules.table import Cloud, Map, Table

CLOUD_RADIUS = 3
MAX_CLOUDS = 200
_DETOUR = 3

_name_of = lru_cache(maxsize=4096)(hex_name)


def grid(scene: AnyScene) -> Map:
    if scene.table.map is None:
        raise Impossible("no map")
    return scene.table.map


def on_map(board: Map, place: Hex) -> bool:
    return 0 <= place[0] < board.columns and 0 <= place[1] < board.rows


def require_on_map(scene: AnyScene, places: Iterable[Hex]) -> None:
    board = grid(scene)
    for place in places:
        if not on_map(board, place):
            raise Impossible("off the map", place=hex_name(place), corner=_corner(board))


def _corner(board: Map) -> str:
    return hex_name((board.columns - 1, board.rows - 1))


def terrain_at(scene: AnyScene, place: Hex) -> Terrain:
    row: Terrain = scene.book.terrain[grid(scene).terrain.get(_name_of(place), "open")]
    return row


def passable(scene: AnyScene, place: Hex) -> bool:
    return on_map(grid(scene), place) and terrain_at(scene, place).cost > 0


def position(scene: AnyScene, name: str) -> Hex | None:
    token = scene[name].token
    return (token.column, token.row) if token else None


def measures(scene: AnyScene) -> bool:
    """Whether range and sight are read off the map. They are not in a chase, or once the map's fight has ended."""
    table = scene.table
    return table.map is not None and (table.fight is not None or not (table.map.fight_over or table.chase))


def use_again(scene: AnyScene) -> None:
    if scene.table.map and scene.table.map.fight_over:
        scene.update(map=replace(scene.table.map, fight_over=False))


def require_token(scene: AnyScene, name: str) -> Token:
    grid(scene)  # "no map" is the better refusal, where it applies
    token = scene[name].token
    if token is None:
        raise Impossible("not on the map", name)
    return token


def put(scene: AnyScene, name: str, place: Hex, facing: int | None = None) -> None:
    if facing is None:
        old = scene[name].token
        facing = old.facing if old else 0
    scene.change(name, token=Token(*place, facing))


def face_nearest_foe(scene: AnyScene, name: str) -> None:
    if (facing := toward_nearest_foe(scene, name, position(scene, name))) is not None:
        token = require_token(scene, name)
        scene.change(name, token=replace(token, facing=facing))


def toward_nearest_foe(scene: AnyScene, name: str, start: Hex | None) -> int | None:
    others = (who for who in scene.table.combatants.values() if who.side != scene[name].side)
    foes = (who for who in others if who.visibility != "hidden" and not scene.dead(who))
    places = [place for who in foes if (place := position(scene, who.name)) and place != start]
    if start is None or not places:
        return None
    return hexes.bearing(start, min(places, key=partial(hexes.distance, start)))


def whereabouts(scene: AnyScene, name: str) -> tuple[str, str]:
    """The names of their hex and of their facing."""
    token = require_token(scene, name)
    return hex_name((token.column, token.row)), FACINGS[token.facing]


def straight_on(scene: AnyScene, name: str, facing: int, metres: float) -> Hex:
    token = require_token(scene, name)
    place = hexes.step((token.column, token.row), facing, times=ceil(metres))
    if not on_map(grid(scene), place):
        raise Impossible("walks off the map", name)
    return place


def places_in_view(scene: AnyScene) -> list[Hex]:
    """Of the living tokens that the players know of."""
    seen = (who for who in scene.table.combatants.values() if who.visibility != "hidden" and not scene.dead(who))
    return [place for who in seen if (place := position(scene, who.name))]


def occupants(scene: AnyScene, places: Iterable[Hex]) -> tuple[str, ...]:
    wanted = set(places)
    return tuple(
        who.name
        for who in scene.table.combatants.values()
        if position(scene, who.name) in wanted and not scene.dead(who)
    )


def shove(scene: AnyScene, name: str, origin: str, turns: Iterable[int]) -> None:
    """Into the first free hex beside `origin`, trying each number of sixths from the way that they face."""
    token = scene[origin].token
    if token is None or scene[name].token is None:
        return
    for turn in turns:
        place = hexes.step((token.column, token.row), token.facing + turn)
        if passable(scene, place):
            put(scene, name, place)
            scene.note("ends up at", name, place=hex_name(place))
            return


def paint(scene: AnyScene, places: Iterable[Hex], terrain: str) -> None:
    painted = {**grid(scene).terrain, **dict.fromkeys(map(hex_name, places), terrain)}
    scene.update(map=replace(grid(scene), terrain={name: kind for name, kind in painted.items() if kind != "open"}))


def cropped(board: Map, columns: int, rows: int) -> Map:
    """The map at another size, with what still fits on it."""
    sized = Map(columns, rows, layout=board.layout)
    names = {hex_name((column, row)) for column in range(columns) for row in range(rows)}
    terrain = {name: ground for name, ground in board.terrain.items() if name in names}
    return replace(sized, terrain=terrain, clouds=tuple(cloud for cloud in board.clouds if on_map(sized, cloud.centre)))


def resize(scene: AnyScene, board: Map | None) -> None:
    scene.update(map=board)
    for name in scene.table.combatants:
        place = position(scene, name)
        if place and (board is None or not on_map(board, place)):
            scene.change(name, token=None)
        if (kept := scene[name].kept_place) and (board is None or not on_map(board, (kept.column, kept.row))):
            scene.change(name, kept_place=None)
    litter = scene.table.litter
    if gone := [lying for lying in litter if lying.place and (board is None or not on_map(board, lying.place))]:
        scene.update(litter=tuple(replace(lying, place=None) if lying in gone else lying for lying in litter))


def _clear_line(start: Hex, end: Hex, stops: Callable[[Hex], bool]) -> bool:
    return any(not any(map(stops, line[1:-1])) for line in hexes.lines(start, end))


def unwalled(scene: AnyScene, start: Hex, end: Hex) -> bool:
    """Nothing solid lies between, though trees and smoke may."""
    return _clear_line(start, end, lambda place: not terrain_at(scene, place).cost)


def smoky(board: Map, place: Hex, thinning: bool = False) -> bool:
    return any(
        cloud.thinning == thinning and hexes.distance(cloud.centre, place) <= CLOUD_RADIUS for cloud in board.clouds
    )


@lru_cache(maxsize=2048)
def _names_between(start: Hex, end: Hex) -> tuple[frozenset[str], ...]:
    return tuple(frozenset(map(_name_of, line[1:-1])) for line in hexes.lines(start, end))


def in_sight(scene: AnyScene, start: Hex, end: Hex) -> bool:
    """The same both ways. In thick smoke only neighbours see each other."""
    board = grid(scene)
    if not board.clouds:
        kinds = scene.book.terrain
        for line in _names_between(start, end):
            if not any(kinds[board.terrain[name]].opaque for name in board.terrain.keys() & line):
                return True
        return False
    if hexes.distance(start, end) > 1 and (smoky(board, start) or smoky(board, end)):
        return False
    return _clear_line(start, end, lambda place: terrain_at(scene, place).opaque or smoky(board, place))


def ground(table: Table) -> Map | None:
    """The table's map without its smoke, if it has one."""
    return replace(table.map, clouds=(), fight_over=False) if table.map else None


def add_cloud(scene: AnyScene, cloud: Cloud) -> None:
    board = grid(scene)
    if len(board.clouds) >= MAX_CLOUDS:
        raise Impossible("too much smoke", most=MAX_CLOUDS)
    scene.update(map=replace(board, clouds=(*board.clouds, cloud)))


def disperse(scene: AnyScene) -> None:
    """At the start of a turn: what was thinning is gone, and the rest may start to."""
    if scene.table.map is None or not scene.table.map.clouds:
        return
    clouds = []
    for cloud in grid(scene).clouds:
        if cloud.thinning:
            scene.note("smoke is gone", place=hex_name(cloud.centre))
            continue
        chance = 2 * scene.table.wind if cloud.gas else scene.table.wind
        thins = at_most(scene.dice, "smoke", chance)
        if thins:
            scene.note("smoke thins", place=hex_name(cloud.centre))
        clouds.append(replace(cloud, thinning=thins))
    scene.update(map=replace(grid(scene), clouds=tuple(clouds)))


def clear_smoke(scene: AnyScene) -> None:
    if scene.table.map:
        scene.update(map=replace(scene.table.map, clouds=()))


def walking_distances(scene: AnyScene, start: Hex, goal: Hex, avoiding: Iterable[Hex] = ()) -> dict[Hex, int]:
    """Hexes to the goal, round the walls. `start` is among them if there is a way, and so are its likely detours."""
    board = grid(scene)
    if not passable(scene, goal):
        return {goal: 0}
    solid = {kind for kind, row in scene.book.terrain.items() if not row.cost}
    walls = _places(tuple(name for name, kind in board.terrain.items() if kind in solid))
    return _distances(board.columns, board.rows, walls.union(avoiding) - {start}, start, goal)


@lru_cache(maxsize=16)
def _places(names: tuple[str, ...]) -> frozenset[Hex]:
    return frozenset(place for name in names if (place := hexes.parse_hex(name)))


@lru_cache(maxsize=32)
def _distances(columns: int, rows: int, walls: frozenset[Hex], start: Hex, goal: Hex) -> dict[Hex, int]:
    """Cached, since a move is rehearsed before it is made."""
    found = {goal: 0}
    edge = [goal]
    steps = 0
    while edge and steps <= found.get(start, steps) + _DETOUR:
        steps += 1
        near = {beside for place in edge for beside in hexes.neighbours(place)}.difference(found, walls)
        edge = [place for place in near if 0 <= place[0] < columns and 0 <= place[1] < rows]
        found |= dict.fromkeys(edge, steps)
    return found


def way(scene: AnyScene, start: Hex, goal: Hex, avoiding: Iterable[Hex] = ()) -> list[Hex]:
    """The hexes after `start` on a shortest walk, as straight as may be. Empty if there is none."""
    distances = walking_distances(scene, start, goal, avoiding)
    steps = []
    place = start
    while distances.get(place):
        nearer = [beside for beside in hexes.neighbours(place) if distances.get(beside) == distances[place] - 1]
        straight = hexes.step(place, hexes.bearing(place, goal))
        place = straight if straight in nearer else nearer[0]
        steps.append(place)
    return steps


def can_see(scene: AnyScene, name: str, other: str) -> bool:
    """Whether one combatant has a line of sight to another. Off the map, everyone has."""
    start = position(scene, name)
    end = position(scene, other)
    return start is None or end is None or in_sight(scene, start, end)
