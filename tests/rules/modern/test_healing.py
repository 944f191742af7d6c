"""Amy has WP 10, so each step of EF is 10 points of SC."""

import re

import pytest

from bot.rules.events import Check, Course, Passage
from bot.rules.values import DAY, HOUR, MINUTE


@pytest.fixture
async def ward(modern):
    await modern.setup("amy: /char new Amy WP10 ST10", "bob: /char new Bob theory=20 repair=10")
    return modern


@pytest.mark.parametrize(("level", "days"), [(1, 1), (2, 5), (3, 20), (4, 1)])
@pytest.mark.parametrize(("miss", "change"), [(0, -1), (1, 0), (10, 1)])
async def test_each_interval_and_outcome(ward, level, days, miss, change):
    await ward.say(f"/wound Amy ={level}")
    await ward.say(f"/time {days * DAY - 1} seconds")
    assert (await ward.who("Amy")).wound == level
    await ward.say("/time 1 second", dice=[10 * (7 - level) + miss])
    assert (await ward.who("Amy")).wound == level + change


async def test_the_worst_level_is_the_penalty_until_healthy(ward):
    await ward.say("/wound Amy =3")
    said = await ward.say("/time 1 month rest", dice=[40, 40, 41, 40])
    steps = ((0, 3), (20 * DAY, 2), (25 * DAY, 1), (27 * DAY, 0))
    assert said.one(Passage).courses == (Course("Amy", steps, rolls=4),)
    assert [check.chance.sc for check in said.every(Check)] == [40] * 4
    assert (await ward.say(said.buttons["Details"], "amy")).text.count("SC 40") == 4
    assert (await ward.who("Amy")).worst == 0


async def test_time_stops_before_a_roll_that_could_kill(ward):
    await ward.say("/wound Amy =5")
    before = await ward.state()
    stop = await ward.say("/time 1 day")
    assert (await ward.state()).clock == 5 * MINUTE
    assert list(stop.buttons)[:2] == ["Treat", "Continue"]
    again = await ward.say(stop.buttons["Continue"], dice=[20])
    await ward.refused(stop.buttons["Continue"])
    await ward.say(again.buttons["Continue"], dice=[21])
    assert ((await ward.who("Amy")).wound, (await ward.state()).clock) == (6, DAY)
    await ward.say("/undo")
    assert await ward.state() == before


async def test_an_npc_dies_without_a_stop_and_a_machine_does_not_heal(ward):
    await ward.setup("/npc Thug", "/npc Truck machine", "/wound Thug Truck =5")
    await ward.say("/time 1 year", dice=[99])
    assert [(await ward.who(name)).wound for name in ("Thug", "Truck")] == [6, 5]


@pytest.mark.parametrize(("roll", "wound", "worst"), [(10, 4, 1), (25, 4, 2), (50, 4, 3), (99, 4, 4), (100, 5, 5)])
async def test_care(ward, roll, wound, worst):
    await ward.setup("/wound Amy =5", f"bob: /treat Amy roll={roll}")
    amy = await ward.who("Amy")
    assert (amy.wound, amy.worst) == (wound, worst)


async def test_care_works_once_and_a_fumble_bars_the_healer(ward):
    await ward.setup("/wound Amy =2", "bob: /treat Amy medical kit")
    assert (await ward.refused("/treat Amy", "bob")).stopped_by("treated already")
    await ward.setup("/wound Amy +1", "bob: /treat Amy -1 roll=90")
    assert (await ward.refused("/treat Amy", "bob")).stopped_by("healer is barred")


@pytest.mark.parametrize(
    ("rest", "level"), [("7 hours", 3), ("8h", 2), ("9 hours", 1), ("9h 10min", 0), ("1 week 2 days", 0)]
)
async def test_rest_takes_one_level_at_a_time(ward, rest, level):
    await ward.setup("/mark Amy fatigue=3", "/time 1 day", f"/time {rest} rest")
    assert (await ward.who("Amy")).exhaustion.get("fatigue", 0) == level


@pytest.mark.parametrize(
    ("start", "roll", "level", "wound"), [(0, 30, 0, 0), (0, 31, 1, 0), (0, 70, 1, 0), (4, 21, 5, 1)]
)
async def test_exertion(ward, start, roll, level, wound):
    await ward.setup(f"/mark Amy fatigue={start}", f"/hazard Amy exertion -1 roll={roll}")
    amy = await ward.who("Amy")
    assert (amy.exhaustion.get("fatigue", 0), amy.wound, amy.has("unconscious")) == (level, wound, level == 5)


async def test_a_spell(ward):
    await ward.say("/char Amy WP9")
    assert (await ward.say("/hazard Amy spell 5 roll=19", "amy")).one(Check).chance.sc == 18
    assert (await ward.who("Amy")).exhaustion == {"mana": 1}


@pytest.mark.parametrize(("terms", "wound"), [("", 3), ("armor=2", 2), ("head", 2)])
async def test_a_fall_meets_only_the_armor_that_is_named(ward, terms, wound):
    await ward.setup("/char Amy plate", f"/hazard Amy fall DC6 QR1 {terms.replace('head', 'head armor=none')}")
    assert (await ward.who("Amy")).wound == wound


async def test_poison_keeps_its_own_time(ward):
    await ward.say("/hazard Amy poison DC4 every 10 minutes for 20 minutes", dice=[1, 71])
    assert (await ward.who("Amy")).wound == 2
    await ward.say("/time 1 hour", dice=[6, 50, 1, 50])
    assert (await ward.who("Amy")).wound == 3
    assert (await ward.who("Amy")).due("poison") is None


async def test_a_sedative_tires_and_care_ends_it(ward):
    await ward.say("/hazard Amy poison DC4 sedative every hour", dice=[1, 71])
    await ward.setup("bob: /treat Amy", "/time 1 day")
    amy = await ward.who("Amy")
    assert (amy.wound, amy.exhaustion) == (0, {"fatigue": 2})


async def test_disease_cancels_a_healing_roll_or_wounds(ward):
    await ward.setup("/wound Amy =1", "/hazard Amy disease every 20 hours")
    await ward.say("/time 1 day", dice=[61])
    assert (await ward.who("Amy")).wound == 1
    await ward.say("/time 16 hours", dice=[70])
    assert (await ward.who("Amy")).wound == 2


async def test_exposure_is_fatigue(ward):
    await ward.say("/hazard Amy exposure")
    await ward.say("/time 2 hours", dice=[70, 60])
    assert (await ward.who("Amy")).exhaustion == {"fatigue": 2}


async def test_effects_run_out_on_the_same_clock(ward):
    await ward.setup('/mark Amy "drunk" -2 for 2 hours', "/time 90 min")
    assert re.search(r"drunk\D+30\b", (await ward.say("/party")).text)
    await ward.say("/time 0.5h")
    assert ((await ward.who("Amy")).effects, (await ward.state()).clock) == ((), 2 * HOUR)


@pytest.mark.parametrize("line", ["-3 days", "101 years", "60y 60y", "0 days", "3", "3 fortnights"])
async def test_bad_durations(ward, line):
    assert (await ward.refused(f"/time {line}")).private


async def test_endless_rolls_are_cut_short_and_can_go_on(ward):
    await ward.setup("/npc Thug", "/hazard Thug poison DC1 every second")
    assert "Continue" in (await ward.say("/time 100 years")).buttons


async def test_a_crowd_is_summed_up(modern):
    await modern.setup("/npc 200 Thug", *(f"/wound Thug{n} =3" for n in range(1, 21)))
    said = await modern.say("/time 10 years")
    assert [course.steps[-1][1] for course in said.one(Passage).courses] == [0] * 20
    assert len(re.findall(r"Thug \d+", said.text)) == 12
    assert re.search(r"\b8 unhurt", said.text)
