import io
import re

import pytest
from PIL import Image

from bot.rules.events import Check, Hit, Note
from bot.rules.map.hexes import FACINGS, parse_hex
from bot.rules.obstacles import NoLineOfSight, NotFacing, TooFarToStrike, WallInTheWay
from tests.table import mods


@pytest.fixture(params=["modern", "1986"])
async def field(modern, request):
    """Amy at C9 and the Thug at C3 face each other, 6 m apart."""
    await modern.setup(
        f"/table edition {request.param}",
        "amy: /char new Amy ST12 pistol=20 sword=20 frag x3" + " speed=6 PR=20 throwing=20" * (request.param == "1986"),
        "/npc Thug machine open" + (" DT99" if request.param == "1986" else " scale=99"),
        "/map new 12x10",
        "/map place Amy C9 N Thug C3 S",
    )
    return modern


classic = pytest.mark.parametrize("field", ["1986"], indirect=True)
modern_only = pytest.mark.parametrize("field", ["modern"], indirect=True)


async def at(table, name="Amy"):
    token = (await table.who(name)).token
    return f"{'ABCDEFGHIJKL'[token.column]}{token.row + 1} {['N', 'NE', 'SE', 'S', 'SW', 'NW'][token.facing]}"


@pytest.mark.parametrize(
    ("where", "painted"),
    [("A1 b2", 2), ("A1-A4", 4), ("D1-D4", 4), ("A1 to L1", 12), ("B2:D4", 9), ("d4:b2", 9), ("D2-E2", 2)],
)
async def test_hexes_lines_and_areas(field, where, painted):
    await field.say(f"/map cover half {where}")
    assert len((await field.state()).map.terrain) == painted


@pytest.mark.parametrize(
    ("line", "place"), [("/map cover half M1", "M1"), ("/map place Amy A0", "A0"), ("/act move A11 as=Amy", "A11")]
)
async def test_off_the_map(field, line, place):
    assert (await field.refused(line)).stopped_by("off the map", place=place)


async def test_a_map_that_is_too_large_is_refused_with_the_limit(field):
    assert "52" in await field.refused("/map new 53x2")


async def test_walls_block_sight_and_the_way_but_never_the_gm(field):
    await field.say("/map cover blocked A6:L6")
    assert (await field.refused("/attack Thug", "amy")).stopped_by(NoLineOfSight, place=parse_hex("C3"))
    assert (await field.refused("/act move C4", "amy")).stopped_by("way is blocked", place="C4")
    assert (await field.refused("/attack C3 frag", "amy")).stopped_by(WallInTheWay)
    assert (await field.say("/attack Thug as=Amy")).every(Check, target="Thug")
    await field.say("/act move C4 as=Amy")
    assert await at(field) == "C4 N"


async def test_the_map_measures_and_the_line_overrides(field):
    assert (await field.say("/attack Thug", "amy")).noted("measured", metres=6, place="C3")
    said = await field.say("/attack Thug range=40", "amy")
    assert "long range" in mods(said.roll.chance.mods)
    assert not said.noted("measured")
    assert (await field.refused("/attack Thug sword", "amy")).stopped_by(TooFarToStrike)


@modern_only
async def test_modern_cover_reach_and_shields(field):
    await field.say("/map cover half C4")
    assert mods((await field.say("/attack Thug", "amy")).roll.chance.mods)["half cover"] == -2
    assert re.search("-2 half cover", (await field.say("/odds attack Thug", "amy")).text)
    await field.setup("/char Thug shield", "amy: /act move C2")
    said = await field.say("/attack Thug sword location=5", "amy")
    assert mods(said.roll.chance.mods)["own band"] == 1
    assert said.one(Hit).bypassed == (Note("faces away", armor="Shield"),)


@modern_only
async def test_a_modern_grenade_at_a_hex(field):
    await field.setup("/npc Far open", "/map place Far C1")
    said = await field.say("/attack C4 frag", "amy")
    assert [hit.who for hit in said.every(Hit)] == ["Thug"]


@classic
@pytest.mark.parametrize(
    ("setup", "name", "steps"),
    [
        (["/map place Thug N"], "behind", 1),
        (["/map cover three-quarter C3"], "half cover", -2),
        (["/map cover half C3", "/mark Thug kneeling"], "half cover", -2),
        (["/map cover half C4", "/mark Thug prone"], "half cover", -2),
        (["/act move C8 as=Thug"], "moved 5m", -2),
    ],
)
async def test_modifiers_from_the_map(field, setup, name, steps):
    await field.setup(*setup)
    assert mods((await field.say("/attack Thug", "amy")).roll.chance.mods)[name] == steps


@classic
async def test_the_arc(field):
    await field.say("/map place Amy SE")
    assert (await field.refused("/attack Thug", "amy")).stopped_by(NotFacing, bearing=FACINGS.index("N"))


@classic
@pytest.mark.parametrize(
    ("setup", "line", "ap", "fatigue", "end"),
    [
        ("", "move C6", 1, 0.5, "C6 N"),
        ("", "move C5", 2, 0.5, "C5 N"),
        ("", "move F7", 1, 0.5, "F7 N"),
        ("", "move C10", 1, 0, "C10 N"),
        ("", "turn SE", 1, 0, "C9 SE"),
        ("", "turn S", 1, 0, "C9 S"),
        ("", "move C5 facing NE", 2, 0.5, "C5 NE"),
        ("/table gravity 1.5", "move C3", 3, 1.5, "C3 N"),
        ("/map cover sand A1:L10", "move C5", 2, 1, "C5 N"),
        ("/map cover three-quarter C7", "move C7", 2, 0.5, "C7 N"),
        ("/map cover blocked B8:D8", "move C7", 3, 0.5, None),
        ("/mark Amy prone", "move C7", 2, 1, "C7 N"),
    ],
)
async def test_the_cheapest_way(field, setup, line, ap, fatigue, end):
    await field.setup(*filter(None, [setup]), "/fight start")
    await field.say(f"/act {line}", "amy")
    amy = await field.who("Amy")
    assert (6 - amy.pulse.ap, amy.exhaustion.get("fatigue", 0)) == (ap, fatigue)
    assert end in (None, await at(field))


@classic
async def test_a_fall_ends_the_walk(field):
    await field.setup("/map cover broken A7:L7", "amy: /act move C4 resist=99")
    assert (await at(field)).split()[0][1:] == "7"


@classic
@pytest.mark.parametrize(
    ("terms", "end"),
    [("sword dodge roll=60", "C2 S"), ("dagger close knockback powerful blow", "C2 S"), ("throw close", "C3 S")],
)
async def test_blows_move_tokens(field, terms, end):
    await field.setup(
        "/char Thug DT1 unarmed=20", "/char Amy +dagger unarmed=20", "/map place Amy C4", f"amy: /attack Thug {terms}"
    )
    assert await at(field, "Thug") == end


@classic
async def test_a_grenade_scatters_and_walls_shelter(field):
    await field.setup("/npc Safe open", "/map place Safe K3", "/map cover blocked J1:J6")
    said = await field.say("/attack C3 frag roll=40 scatter=1", "amy")
    assert said.noted("lands at", place="C2")
    assert [mod.dc for mod in said.one(Hit, who="Thug").dc_mods] == [-1]  # for 1 m
    assert not said.every(Hit, who="Safe")
    assert not said.noted("must dive", who="Safe")


@classic
async def test_smoke_blocks_sight_and_disperses(field):
    await field.setup("/map cover smoke C3", "/table wind 10", "/fight start")
    assert (await field.refused("/attack Thug", "amy")).stopped_by(NoLineOfSight)
    await field.setup("/next", "/next")
    assert mods((await field.say("/attack Thug", "amy")).roll.chance.mods)["thinning smoke"] == -2
    await field.setup("/next", "/next")
    assert not (await field.state()).map.clouds


@classic
async def test_a_smoke_grenade_makes_a_cloud(field):
    await field.say("/attack C3 smoke as=Amy")
    assert [cloud.centre for cloud in (await field.state()).map.clouds] == [(2, 2)]


async def test_area_fire_takes_hexes(field):
    await field.say("/char Amy +smg")
    assert (await field.say("/attack C2-C4 smg burst", "amy")).every(Hit, who="Thug")
    assert (await field.refused("/attack C2 C4 smg burst", "amy")).stopped_by("area is not joined")


async def test_the_picture_hides_the_hidden_and_takes_any_name(field):
    bare = (await field.say("/map", "amy")).files["map.png"]
    await field.setup("/npc Ghost hidden side=spooks", "/map place Ghost E5")
    public, private = await field.say("/map"), await field.say("/map secret")
    assert (public.files["map.png"], "Ghost" in public.reply.files[0].alt) == (bare, False)
    assert private.private
    assert re.search(r"Ghost\W+E5", private.text)
    await field.setup("/npc 李小龍", "/npc 🐉", "/npc Мария", "/map place 李小龍 A1 🐉 A1 Мария A1")
    said = await field.say("/map", "amy")
    assert re.search(r"李小龍\W+1\W+A1", said.text)
    assert Image.open(io.BytesIO(said.files["map.png"])).width < 1100


async def test_the_map_is_undone_with_the_rest(field):
    before = await field.state()
    await field.setup("/map clear")
    assert (await field.who("Amy")).token is None
    await field.say("/undo")
    assert await field.state() == before


EASTWARD, WESTWARD = {"NE", "SE"}, {"NW", "SW"}


async def facing_of(table, name):
    return FACINGS[(await table.who(name)).token.facing]


@pytest.mark.parametrize("layout", ["open", "street", "room"])
async def test_the_sides_face_each_other_when_the_map_comes_before_the_foes(modern, layout):
    await modern.setup("amy: /char new Amy", "bob: /char new Bob", f"/map ready {layout}")
    assert {await facing_of(modern, name) for name in ("Amy", "Bob")} <= EASTWARD
    await modern.setup("/npc 2 Thug", "/fight start deploy")
    assert {await facing_of(modern, name) for name in ("Amy", "Bob")} <= EASTWARD
    assert {await facing_of(modern, name) for name in ("Thug 1", "Thug 2")} <= WESTWARD


async def test_a_facing_that_the_gm_chose_outlasts_the_foes_arrival(modern):
    await modern.setup("amy: /char new Amy", "/map ready room", "/map place Amy facing SW")
    await modern.setup("/npc Thug", "/fight start deploy")
    assert await facing_of(modern, "Amy") == "SW"


async def test_move_names_in_its_picture_the_places_that_its_menu_offers(modern):
    await modern.setup("amy: /char new Amy", "/npc Thug", "/map new 12x10", "/map place Amy A1 Thug L10")
    await modern.setup("/fight start Amy=9")
    bare = await modern.say("/turn move", "amy")
    assert "Pick a place" not in bare
    assert "Places offered" not in bare.reply.picture().alt
    await modern.setup("/map cover half A4")
    panel = await modern.say("/turn move A3", "amy")
    assert [option.label for option in panel.reply.menus[0].options] == ["Half cover (bush) at A4"]
    assert "Would end at A3 facing S, by way of A2" in panel.reply.picture().alt
    assert "Places offered: A4." in panel.reply.picture().alt


@classic
async def test_the_picture_shows_a_live_grenade_and_who_is_in_its_blast(field):
    await field.setup("bob: /char new Bob", "/map place Bob C2", "/fight start")
    alt = (await field.say("/attack C3 frag roll=1 as=Amy")).card.reply.picture().alt
    assert "A grenade lies at C3" in alt
    assert re.search(r"Bob: C2[^.]*in the blast", alt)
