import csv
from pathlib import Path

import pytest

from bot.books import printed
from bot.rules.classic.damage import damage_result
from bot.rules.classic.tracks import thresholds
from bot.rules.values import HOUR

BOOK = printed("1986").book


def table(name):
    return list(csv.DictReader((Path(__file__).parents[2] / "fixtures" / name).read_text().splitlines()))


@pytest.mark.parametrize("row", table("damage-table.csv"), ids=lambda row: row["dc"])
def test_every_cell_of_the_damage_table(row):
    cells = [{-1: "none", 0: "S"}.get(n := damage_result(BOOK, int(row["dc"]), qr), str(n)) for qr in (1, 2, 3, 4)]
    assert cells == [row["qr1"], row["qr2"], row["qr3"], row["qr4"]]


@pytest.mark.parametrize("row", table("damage-tracks.csv"), ids=lambda row: row["dt"])
def test_every_damage_track(row):
    cells = [{None: "", 0: "S"}.get(level, str(level)) for level in thresholds(BOOK, row["dt"])]
    assert cells == [row[status] for status in ("light", "medium", "heavy", "inc4", "inc5", "dead")]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("10 BEF6 +5 -2", "EF 9"),
        ("10 BEF6 +9", "SC 100"),
        ("15 EF 0.5", "SC 8 "),
        ("10 BEF0 -1", "SC 3 "),
        ("1 EF 1/4", "SC 0 "),
        ("26", "SC 130"),
        ("pistol +2", "SC 80 (Score 10 × EF 8"),
        ("scan roll=40", "QR4 failure, needs QR3"),
    ],
)
async def test_rolls(classic, line, expected):
    assert expected in await classic.say(f"/roll {line}")


async def test_scores_follow_from_attributes_and_familiarity(classic):
    await classic.setup("amy: /char new Amy EN12 WP13 AG14 T3")
    assert "SC 70 (Score 14 × EF 5)" in await classic.say("/roll PR", "amy")
    assert "SC 14 (Score 7 × EF 2: base 4, untrained -2)" in await classic.say("/roll acrobatics", "amy")


@pytest.mark.parametrize(
    ("line", "outcome"),
    [
        ("DC8I QR3 left arm", "3 wounds"),
        ("DC8I QR3 head", "4 wounds"),
        ("DC2I QR3 head", "no wound"),
        ("DC8I QR3 chest armor=kevlar", "no wound, pain roll due"),
        ("DC8 QR3 chest armor=kevlar", "2 wounds"),
        ("DC8I QR3 left arm armor=kevlar", "3 wounds"),
        ("DC8I QR3 left arm armor=kevlar:all", "no wound"),
        ("DC4I QR3 chest armor=kevlar", "no effect"),
        ("DC3I QR1 chest armor=3", "no wound"),
        ("DC3I QR4 chest armor=3", "no effect"),
        ("DC2I QR1 chest armor=3", "no effect"),
        ("DC8 QR1 head armor=plate:head", "2 wounds"),
        ("DC8B QR1 chest armor=impermasuit", "2 wounds"),
        ("DC8B QR1 chest armor=impermasuit concealed", "3 wounds"),
        ("DC12I QR1 chest DT4 vehicle", "5 damage · Light"),
        ("DC14I QR1 chest DT4 machine", "7 damage · Medium"),
        ("DC12 QR1 chest DT4 vehicle", "4 damage · Light"),
        ("DC1 QR4 chest DTA", "Dead"),
        ("pistol QR1 chest range=12", "4 wounds"),
    ],
)
async def test_hits(classic, line, outcome):
    assert outcome in (await classic.say(f"/hit {line}")).first


async def test_a_bare_dc_is_melee_and_says_so(classic):
    said = await classic.say("/hit DC8 QR3 chest")
    assert "DC 8 Melee" in said
    assert "DC8I" in said


@pytest.fixture
async def amy(classic):
    await classic.setup("amy: /char new Amy PR=20 pistol")
    return classic


async def test_small_wounds_add_up(amy):
    await amy.say("/hit Amy DC4 QR4 left arm")
    assert "now Medium" in await amy.say("/hit Amy DC4 QR4 left leg")


async def test_the_second_of_2xn_has_a_random_qr(amy):
    await amy.say("/hit Amy DC2x6I QR1 quality=6 location=5 location=8")
    assert (await amy.who("Amy")).injuries == {"chest": 3, "left arm": 1}


async def test_each_abdomen_wound_costs_pain_resistance(amy):
    assert "SC 40 " in await amy.say("/hit Amy DC4 QR4 gut")
    assert "SC 10 " in await amy.say("/hit Amy DC4 QR4 gut")


@pytest.mark.parametrize(
    ("line", "conditions", "hands"),
    [
        ("DC4 QR4 left leg pain=60", (), 1),
        ("DC4 QR4 left leg pain=61", ("stunned", "prone"), 1),
        ("DC1 QR4 left leg pain=81", ("stunned",), 1),
        ("DC4 QR4 right arm pain=70", ("fainted", "prone"), 0),
    ],
)
async def test_pain(amy, line, conditions, hands):
    await amy.say(f"/hit Amy {line}")
    who = await amy.who("Amy")
    assert (who.conditions, len(who.hands)) == (conditions, hands)


async def test_a_stun_weapon_knocks_out_for_hours(classic):
    await classic.setup("/npc Bear DT2", "/hit Bear DC6S QR1 chest")
    bear = await classic.who("Bear")
    assert (bear.wound, bear.has("unconscious"), bear.due("waking").at) == (0, True, 1.5 * HOUR)


@pytest.mark.parametrize(("order", "level"), [(("chest", "left leg"), 4), (("left leg", "chest"), 6)])
async def test_realistic_damage(amy, order, level):
    await amy.setup("/table option realistic-damage on", *(f"/hit Amy DC8I QR3 {location}" for location in order))
    assert (await amy.who("Amy")).wound == level


async def test_a_worse_limb_wound_replaces_the_level(amy):
    await amy.setup("/table option realistic-damage on", "/wound Amy =2", "/hit Amy DC8I QR3 left leg")
    assert (await amy.who("Amy")).wound == 3


@pytest.mark.parametrize(("face", "outcome"), [(2, "4 wounds"), (3, "3 wounds")])
async def test_critical(classic, face, outcome):
    await classic.say("/table option critical on")
    assert outcome in await classic.say(f"/hit DC8I QR3 left arm extra={face}")
