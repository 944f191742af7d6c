import csv
from pathlib import Path

import pytest

from bot.books import printed
from bot.rules.classic.damage import damage_result
from bot.rules.classic.tracks import thresholds
from bot.rules.events import NO_EFFECT, STUN_ONLY, Hit
from bot.rules.values import DEAD, HOUR, LIGHT, MEDIUM
from tests.table import mods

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
    ("line", "sc"), [("10 BEF6 +9", 100), ("15 EF 0.5", 8), ("10 BEF0 -1", 3), ("1 EF 1/4", 0), ("26", 130)]
)
async def test_rolls(classic, line, sc):
    assert (await classic.say(f"/roll {line}")).roll.chance.sc == sc


async def test_modifiers_add_to_the_ef(classic):
    assert (await classic.say("/roll 10 BEF6 +5 -2")).roll.chance.ef == 9
    chance = (await classic.say("/roll pistol +2")).roll.chance
    assert (chance.sc, chance.score, chance.ef) == (80, 10, 8)


async def test_a_scan_needs_qr3(classic):
    roll = (await classic.say("/roll scan roll=40")).roll
    assert (roll.qr, roll.needs, roll.passed) == (4, 3, False)


async def test_scores_follow_from_attributes_and_familiarity(classic):
    await classic.setup("amy: /char new Amy EN12 WP13 AG14 T3")
    pain = (await classic.say("/roll PR", "amy")).roll.chance
    assert (pain.sc, pain.score, pain.ef) == (70, 14, 5)
    assert not any(mods(pain.mods).values())
    acrobatics = (await classic.say("/roll acrobatics", "amy")).roll.chance
    assert (acrobatics.sc, acrobatics.score, acrobatics.ef) == (14, 7, 2)
    assert (acrobatics.bef, mods(acrobatics.mods)) == (4, {"untrained": -2})


@pytest.mark.parametrize(
    ("line", "damage"),
    [
        ("DC8I QR3 left arm", 3),
        ("DC8I QR3 head", 4),
        ("DC2I QR3 head", STUN_ONLY),
        ("DC8I QR3 chest armor=kevlar", STUN_ONLY),
        ("DC8 QR3 chest armor=kevlar", 2),
        ("DC8I QR3 left arm armor=kevlar", 3),
        ("DC8I QR3 left arm armor=kevlar:all", STUN_ONLY),
        ("DC4I QR3 chest armor=kevlar", NO_EFFECT),
        ("DC3I QR1 chest armor=3", STUN_ONLY),
        ("DC3I QR4 chest armor=3", NO_EFFECT),
        ("DC2I QR1 chest armor=3", NO_EFFECT),
        ("DC8 QR1 head armor=plate:head", 2),
        ("DC8B QR1 chest armor=impermasuit", 2),
        ("DC8B QR1 chest armor=impermasuit concealed", 3),
        ("pistol QR1 chest range=12", 4),
    ],
)
async def test_hits(classic, line, damage):
    assert (await classic.say(f"/hit {line}")).one(Hit).damage == damage


async def test_a_hit_that_only_stuns_calls_for_a_pain_roll(classic):
    assert (await classic.say("/hit DC8I QR3 chest armor=kevlar")).one(Hit).pain_due


@pytest.mark.parametrize(
    ("line", "damage", "severity"),
    [
        ("DC12I QR1 chest DT4 vehicle", 5, LIGHT),
        ("DC14I QR1 chest DT4 machine", 7, MEDIUM),
        ("DC12 QR1 chest DT4 vehicle", 4, LIGHT),
    ],
)
async def test_hits_on_machines(classic, line, damage, severity):
    hit = (await classic.say(f"/hit {line}")).one(Hit, machine=True)
    assert (hit.damage, hit.severity) == (damage, severity)


async def test_the_least_hit_kills_on_the_smallest_track(classic):
    assert (await classic.say("/hit DC1 QR4 chest DTA")).one(Hit).severity == DEAD


async def test_a_bare_dc_is_melee_and_says_so(classic):
    said = await classic.say("/hit DC8 QR3 chest")
    hit = said.one(Hit)
    assert (hit.dc, hit.type, hit.assumed_type) == (8, "M", True)
    assert "DC8I" in said  # what to type for a bullet


@pytest.fixture
async def amy(classic):
    await classic.setup("amy: /char new Amy PR=20 pistol")
    return classic


async def test_small_wounds_add_up(amy):
    await amy.say("/hit Amy DC4 QR4 left arm")
    assert (await amy.say("/hit Amy DC4 QR4 left leg")).one(Hit).severity == MEDIUM


async def test_the_second_of_2xn_has_a_random_qr(amy):
    await amy.say("/hit Amy DC2x6I QR1 quality=6 location=5 location=8")
    assert (await amy.who("Amy")).injuries == {"chest": 3, "left arm": 1}


async def test_each_abdomen_wound_costs_pain_resistance(amy):
    assert (await amy.say("/hit Amy DC4 QR4 gut")).one(Hit).pain.chance.sc == 40
    assert (await amy.say("/hit Amy DC4 QR4 gut")).one(Hit).pain.chance.sc == 10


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
    await classic.setup("/npc Bear DT2 EN10", "/hit Bear DC6S QR1 chest")
    bear = await classic.who("Bear")
    assert (bear.wound, bear.has("unconscious"), bear.due("waking").at) == (0, True, 1.5 * HOUR)


@pytest.mark.parametrize(("order", "level"), [(("chest", "left leg"), 4), (("left leg", "chest"), 6)])
async def test_realistic_damage(amy, order, level):
    await amy.setup("/table option realistic-damage on", *(f"/hit Amy DC8I QR3 {location}" for location in order))
    assert (await amy.who("Amy")).wound == level


async def test_a_worse_limb_wound_replaces_the_level(amy):
    await amy.setup("/table option realistic-damage on", "/wound Amy =2", "/hit Amy DC8I QR3 left leg")
    assert (await amy.who("Amy")).wound == 3


@pytest.mark.parametrize(("face", "wounds"), [(2, 4), (3, 3)])
async def test_critical(classic, face, wounds):
    await classic.say("/table option critical on")
    assert (await classic.say(f"/hit DC8I QR3 left arm extra={face}")).one(Hit).damage == wounds
