"""Amy has EN 10, and Pain Resistance and Fatigue at SC 80."""

import pytest

from bot.books import printed
from bot.rules.events import Check, Hit
from bot.rules.values import DAY, HOUR, MINUTE, Mod
from tests.table import mods


@pytest.fixture
async def ward(classic):
    await classic.setup(
        "amy: /char new Amy PR=20 fatigue=20 acrobatics=20",
        "bob: /char new Bob diagnose=20 repair=20 search=20 standard medical emergency medical standard kit",
        "/npc Thug PR=20 fatigue=20 open",
    )
    return classic


async def wound(table, name="Amy"):
    return (await table.who(name)).wound


@pytest.mark.parametrize(("level", "days"), [(1, 1), (2, 5), (3, 30)])
@pytest.mark.parametrize(("roll", "change"), [(30, -1), (31, 0), (40, 1)])
async def test_natural_recovery_counts_only_rest(ward, level, days, roll, change):
    await ward.setup(f"/wound Amy ={level}", f"/time {days * 24 - 1} hours rest", "/time 1 year")
    assert await wound(ward) == level
    await ward.say("/time 1 hour rest", dice=[roll, *[1] * (level + change == 4)])
    assert await wound(ward) == level + change


async def test_outdoors_needs_survival(ward):
    await ward.say("/wound Amy =1")
    await ward.say("/time 2 days rest outdoors", dice=[99, 1, 1])
    assert await wound(ward) == 0


async def test_a_big_creature_recovers_by_status(ward):
    await ward.setup("/npc Bear DT3", "/wound Bear =6")
    await ward.say("/time 5 days rest", dice=[1])
    assert await wound(ward, "Bear") == 3


@pytest.mark.parametrize(("roll", "hours", "level"), [(8, 1, 3), (80, 4, 3), (81, 7, 3), (90, 10, 5)])
async def test_shock(ward, roll, hours, level):
    await ward.say("/wound Amy =4")
    await ward.say(f"/time {hours * 60 - 1} minutes", dice=[roll])
    assert await wound(ward) == 4
    await ward.say("/time 1 minute")
    assert await wound(ward) == level


@pytest.mark.parametrize(("rolls", "level"), [([8, 80], 4), ([80], 5), ([81], 6)])
async def test_dying(ward, rolls, level):
    await ward.setup("/wound Amy =5", "/time 1 hour")
    await ward.say("/time continue", dice=rolls)
    assert await wound(ward) == level


async def test_standard_treatment_heals_each_level_in_its_share_of_the_time(ward):
    await ward.say("/wound Amy =3")
    # Diagnose QR1 takes 40 × 3 × 50% × 15 minutes, and Repair QR3 takes 120 hours, at EF 6 − 1 − 1.
    assert (await ward.say("/treat Amy roll=1 roll=40", "bob")).roll.chance.sc == 80
    for hours, level in ((15 + 20, 2), (40, 1), (60, 0)):
        await ward.say(f"/time {hours * HOUR - 1} s")
        assert await wound(ward) == level + 1
        await ward.say("/time 1 s")
        assert await wound(ward) == level


async def outlook(table):
    """Amy's wound, and whether it is mending."""
    amy = await table.who("Amy")
    return amy.wound, bool(amy.due("mending"))


@pytest.mark.parametrize(("terms", "sc"), [("emergency roll=10 roll=1", 80), ("obvious drugs first aid kit", 60)])
async def test_treatments(ward, terms, sc):
    await ward.say("/wound Amy =2")
    assert (await ward.say(f"/treat Amy {terms}", "bob")).roll.chance.sc == sc
    assert await outlook(ward) == (2, True)


async def test_emergency_treatment_does_nothing_after_a_poor_search(ward):
    await ward.say("/wound Amy =2")
    assert (await ward.say("/treat Amy emergency roll=51", "bob")).noted("care does nothing", who="Amy")
    assert await outlook(ward) == (2, False)


async def test_a_fumbled_treatment_harms(ward):
    await ward.say("/wound Amy =2")
    assert (await ward.say("/treat Amy roll=1 roll=100 lacking supplies", "bob")).noted("care harms", who="Amy")
    assert await outlook(ward) == (3, False)


async def test_treatment_ends_the_death_rolls_until_a_new_wound(ward):
    await ward.setup("/wound Thug =5", "bob: /treat Thug obvious +9", "/time 1 day")
    assert await wound(ward, "Thug") == 5
    await ward.setup("/wound Amy =1", "bob: /treat Amy")
    assert (await ward.say("/wound Amy +1")).noted("treatment halted", who="Amy")
    assert (await ward.refused("/treat Thug", "amy")).stopped_by("not a medic")


@pytest.mark.parametrize(("rest", "points"), [("4 min", 0), ("5 min", 3), ("1 hour", 13), ("8 hours", 20)])
async def test_rest(ward, rest, points):
    await ward.setup("/mark Amy fatigue=0", f"/time {rest} rest")
    amy = await ward.who("Amy")
    assert 20 - amy.exhaustion.get("fatigue", 0) == points
    assert amy.conditions == {0: ("exhausted",), 20: ()}.get(points, ("weary",))


async def test_sixteen_points_last_a_four_hour_stroll(ward):
    await ward.setup("/char Amy fatigue=16", "/hazard Amy exercise stroll for 3 hours")
    assert (await ward.say("/hazard Amy exercise stroll")).noted("exhausted", who="Amy")


async def test_a_fatigue_check_that_costs_too_much_wounds(ward):
    await ward.setup("/mark Amy fatigue=7", "/hazard Amy exertion roll=80")
    assert await wound(ward) == 0
    await ward.say("/hazard Amy exertion roll=80")
    assert await wound(ward) == 1


async def test_climate_waits_during_rest(ward):
    await ward.setup("/hazard Amy climate cold", "/time 1 day rest")
    await ward.say("/time 12 hours", dice=[16, 40])
    assert (await ward.who("Amy")).exhaustion == {"fatigue": 5}


@pytest.mark.parametrize(
    ("poison", "seconds", "stuns"), [("B", 3, True), ("C", 600, True), ("D", 1800, False), ("E", HOUR, False)]
)
async def test_poisons_wound_until_a_qr1(ward, poison, seconds, stuns):
    await ward.say(f"/hazard Thug poison {poison}", dice=[41])
    thug = await ward.who("Thug")
    assert (thug.wound, thug.has("stunned"), thug.due("poison").at) == (1, stuns, seconds)
    await ward.say(f"/time {10 * seconds} seconds", dice=[30, 6])
    assert (await wound(ward, "Thug"), (await ward.who("Thug")).due("poison")) == (1, None)


async def test_poisons_that_wear_off(ward):
    await ward.say("/hazard Thug poison F", dice=[3, 40])
    await ward.say("/time 1 day", dice=[40, 40])
    await ward.say("/hazard Thug poison G", dice=[1])
    assert (await ward.who("Thug")).has("sickened")
    await ward.say("/time 1 day", dice=[30])
    thug = await ward.who("Thug")
    assert (thug.conditions, thug.exhaustion, thug.schedule) == ((), {"fatigue": 3}, ())


async def test_a_fatal_poison(ward):
    await ward.setup("/hazard Amy Thug poison A", "/time 1 minute", "bob: /treat Amy", "/time continue")
    assert (await wound(ward), await wound(ward, "Thug")) == (5, 6)


async def test_a_paralytic(ward):
    await ward.say("/hazard Thug poison P2", dice=[41])
    seen = [(await ward.who("Thug")).conditions]
    for dice in ([60], [], []):
        await ward.say("/time 1 hour", dice=dice)
        seen.append((await ward.who("Thug")).conditions)
    assert seen == [("paralysed",), ("sluggish",), ("slowed",), ()]
    await ward.say("/hazard Thug poison P2", dice=[50])
    assert await wound(ward, "Thug") == 6


@pytest.mark.parametrize(
    ("terms", "softened_by", "dc"),
    [
        ("6m", {}, 5),
        ("12m straw", {"straw": -6}, 5),
        ("12m acrobatics roll=40", {"Acrobatics": -4}, 7),
        ("12m acrobatics roll=81", {}, 11),
        ("20m water swimming", {"water": -10, "Swimming": -7}, 2),
    ],
)
async def test_falls(ward, terms, softened_by, dc):
    hit = (await ward.say(f"/hazard Amy fall {terms}")).one(Hit, type="M")
    assert ({mod.name: mod.dc for mod in hit.dc_mods}, hit.net) == (softened_by, dc)


async def test_an_unexpected_fall_is_harder_to_break(ward):
    said = await ward.say("/hazard Amy fall 8 metres acrobatics unexpected")
    assert mods(said.one(Check).chance.mods)["unexpected"] == -2


async def test_burns(ward):
    hit = (await ward.say("/hazard Thug burn blowtorch left arm QR1")).one(Hit)
    assert (hit.location, hit.damage) == ("left arm", 2)
    await ward.say("/hazard Amy burn campfire head QR1")
    assert (await ward.who("Amy")).has("blinded")
    assert (await ward.say("/hazard Thug burn mains QR4 pain=99")).noted("heart stops", who="Thug")
    assert (await ward.say("/treat Thug", "bob")).noted("heart restarts", who="Thug")


async def test_asphyxiation(ward):
    await ward.setup("/hazard Thug asphyxiation", "/time 59 s")
    await ward.say("/time 10 s", dice=[40, 31])
    assert not (await ward.who("Thug")).has("unconscious")
    await ward.say("/time 9 s")
    assert (await ward.who("Thug")).has("unconscious")
    await ward.say("/time 18 s", dice=[100, 100])
    assert (await ward.say("/hazard Thug asphyxiation stop")).noted("needs reviving", who="Thug")
    await ward.say("/time 9 hours")
    assert (await ward.who("Thug")).has("unconscious")
    assert (await ward.say("/treat Thug", "bob")).noted("comes round", who="Thug")
    assert not (await ward.who("Thug")).has("unconscious", "needs reviving")


async def test_stun_hours_and_hibersleep(ward):
    await ward.setup(
        "/hit Amy DC6S QR1 chest", "/hazard Amy Thug hibersleep roll=2 roll=1", f"/time {3 * HOUR - MINUTE} s"
    )
    assert (await ward.who("Amy")).conditions == ("unconscious", "prone", "hangover")
    await ward.say(f"/time {DAY} s rest", dice=[31, 30])
    assert ((await ward.who("Amy")).conditions, await wound(ward, "Thug")) == (("prone",), 6)


@pytest.mark.parametrize(
    ("line", "fare"),
    [
        ("4 AU", "400 SVU"),
        ("4 AU 4 LY hibersleep", "1,700 SVU"),
        ("4 AU 12 LY luxury ports=3,4", "23,500 SVU"),
        ("9AU 5ly 1ly beyond", "38,400 SVU"),
    ],
)
async def test_fares(classic, line, fare):
    assert fare in await classic.say(f"/travel {line}")


async def test_the_daily_chance_of_a_ship(classic):
    said = await classic.say("/travel 4 AU 12 LY ports=3,4")
    assert said.noted("ships", percent=4) or said.noted("no ships", percent=4)


@pytest.mark.parametrize(("what", "cost"), [("ST", 10), ("DT", 20), ("psionics 3", 15), ("PR", 12)])
async def test_hero_points_buy(ward, what, cost):
    await ward.setup("/char Amy hero=20", f"amy: /char buy {what}")
    assert (await ward.who("Amy")).stats["hero"] == 20 - cost


async def test_a_bought_bef_needs_the_level_and_reaches_the_roll(ward):
    await ward.setup("/char Amy hero=99", "amy: /char buy PR")
    assert (await ward.say("/roll PR", "amy")).roll.chance.sc == 100
    assert (await ward.refused("/char buy PR", "amy")).stopped_by("level too low", level=15)


async def test_vehicles(classic):
    van = printed("1986").book.vehicle("Luxury Fast Automobile (TL5)")
    assert (van.dt, van.max_kmh, van.passengers, van.cost_svu, van.maneuver) == ("8", 270, 6, "24000", -2)
    await classic.say("/npc Limo fast luxury car")
    assert Mod("hull", dc=4) in (await classic.say("/hit Limo DC10I QR1 location=1")).one(Hit).protection
