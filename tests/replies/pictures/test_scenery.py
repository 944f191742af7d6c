import pytest
from PIL import ImageColor

from bot.books import printed
from bot.replies.pictures.scenery import Scenery
from bot.replies.pictures.symbols import symbol
from bot.rules.table import Map

TERRAIN = printed("modern").book.terrain


async def things_on(table):
    return {look.symbol for look in Scenery((await table.state()).map, TERRAIN).features()}


@pytest.mark.parametrize(
    ("layout", "things"),
    [
        ("open", {"bush", "tree"}),
        ("street", {"car", "bin", "doorway", "wall"}),
        ("room", {"table", "crate", "pillar", "doorway", "wall"}),
    ],
)
async def test_scenery_fits_the_place_and_outlasts_a_resize(modern, layout, things):
    await modern.setup(f"/map ready {layout}")
    assert await things_on(modern) == things
    assert all(symbol(30, thing).getbbox() for thing in things)
    await modern.setup("/map resize 20x20")
    assert await things_on(modern) == things


async def test_a_table_goes_when_its_hex_is_painted_over(modern):
    await modern.setup("/map ready room", "/map cover mud E3 F3")
    assert "table" not in await things_on(modern)


@pytest.mark.parametrize("layout", ["", "a place that this version lacks"])
def test_any_other_map_is_out_of_doors(layout):
    assert Scenery(Map(2, 2, terrain={"A1": "half"}, layout=layout), TERRAIN).at((0, 0)).symbol == "bush"


def test_every_terrain_can_be_drawn():
    assert all(symbol(30, row.symbol).getbbox() for row in TERRAIN.values() if row.name != "open")


@pytest.mark.parametrize("layout", ["", "open ground", "a street", "a room"])
def test_walls_are_darker_than_the_floor(layout):
    scenery = Scenery(Map(2, 2, terrain={"A1": "blocked"}, layout=layout), TERRAIN)
    wall, floor = (ImageColor.getcolor(scenery.at(place).color, "L") for place in ((0, 0), (1, 1)))
    assert wall < floor / 2
