"""What a map's terrain looks like. Half cover is a bush out of doors, and a crate in a room."""

import csv
from collections.abc import Mapping
from functools import cache

import msgspec

from bot.resources import installed
from bot.rules.actions import Hex
from bot.rules.book import Terrain
from bot.rules.map.hexes import hex_name
from bot.rules.table import Map
from bot.rules.values import Frozen


class _Row(Frozen):
    """A line of data/scenery.csv, which takes the place of a terrain's look on one ready map."""

    layout: str
    terrain: str
    symbol: str
    color: str  # blank for that of the floor
    hexes: str  # blank for every hex that no other row names


class Look(Frozen):
    """How a hex is drawn, and what that is called."""

    color: str
    symbol: str
    name: str  # such as "half cover (crate)", or blank for open ground


@cache
def _rows() -> list[_Row]:
    lines = installed("bot.data", "scenery.csv").splitlines()
    return msgspec.convert(list(csv.DictReader(lines)), list[_Row])


class Scenery:
    """The look of each hex of one map."""

    def __init__(self, board: Map, terrain: Mapping[str, Terrain]) -> None:
        self._board = board
        rows = [row for row in _rows() if row.layout == board.layout]
        floor = next((row.color for row in rows if row.terrain == "open"), terrain["open"].color)
        self._usual = {name: _look(row, row.symbol, row.color or floor) for name, row in terrain.items()}
        self._in_hex: dict[tuple[str, str], Look] = {}  # by its name and terrain
        for row in rows:
            look = _look(terrain[row.terrain], row.symbol, row.color or floor)
            if row.hexes:
                self._in_hex |= {(name, row.terrain): look for name in row.hexes.split()}
            else:
                self._usual[row.terrain] = look

    def at(self, place: Hex) -> Look:
        return self._named(hex_name(place))

    def features(self) -> list[Look]:
        """Each look that the map has, apart from open ground."""
        return sorted({self._named(name) for name in self._board.terrain}, key=lambda look: look.name)

    def _named(self, name: str) -> Look:
        terrain = self._board.terrain.get(name, "open")
        return self._in_hex.get((name, terrain)) or self._usual[terrain]


def _look(ground: Terrain, symbol: str, color: str) -> Look:
    if ground.condition.endswith("cover"):
        name = f"{ground.name} cover ({symbol})"
    elif not ground.cost:
        name = symbol
    else:
        name = ground.condition
    return Look(color=color, symbol=symbol, name=name)
