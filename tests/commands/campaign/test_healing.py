from random import Random

import pytest

from bot.advisor import convalescence
from bot.books import edition_of
from bot.rules.dice import Roller
from bot.rules.events import Check
from bot.rules.scene import Scene
from bot.rules.values import DAY


async def test_nothing_passes_before_the_forecast_is_accepted(either):
    await either.say("/wound Amy 2")
    said = await either.say("/time until healed")
    assert said.private
    assert {"Rest until healed", "Hospital"} <= set(said.buttons)
    assert (await either.state()).clock == 0
    await either.tap("Rest until healed")
    assert (await either.who("Amy")).wound == 0


async def test_the_forecast_of_a_light_wound_follows_from_its_daily_roll(classic):
    """EN 10 at EF 3 heals on 30 faces of 100, so the median wait is 2 days, and nine in ten are over in about 7."""
    await classic.setup("amy: /char new Amy EN10", "/wound Amy 1")
    table = await classic.state()
    found = convalescence.forecast(Scene(table, edition_of(table), Roller(Random(0))), "Amy", outdoors=False)
    assert found.usual in (2 * DAY, 3 * DAY)
    assert found.long >= 6 * DAY
    assert found.worse == pytest.approx(7 / 37, abs=0.1)  # seven faces fumble


async def test_it_stops_when_a_players_character_gets_worse(party):
    await party.setup("/wound Amy 2", "/time until healed")
    assert (await party.tap("Rest until healed", dice=[100])).noted("gets worse", who="Amy")
    assert ((await party.who("Amy")).wound, (await party.state()).clock) == (3, 5 * DAY)


async def test_a_hospital_has_score_18_and_needs_the_gm(either):
    await either.setup("/wound Amy 2", "/wound Bob 1")
    assert (await either.refused("/treat party hospital", "amy")).stopped_by("hired care is for the GM")
    rolls = (await either.say("/treat party hospital")).every(Check)
    assert {roll.chance.score for roll in rolls} == {18}
    assert all({"medical kit", "large facility"} & {mod.name for mod in roll.chance.mods} for roll in rolls)


async def test_the_closing_card_asks_no_care_of_somebody_who_is_down(party):
    await party.setup("/char Amy theory=25", "/fight start", "/wound Amy =4", "/wound Bob 1")
    assert not [label for label in (await party.say("/fight end")).buttons if "by Amy" in label]


async def test_a_rest_of_a_set_length_goes_on_after_a_turn_for_the_worse(party):
    await party.setup("/wound Amy 2")
    assert not (await party.say("/time 6 days rest", dice=[100])).noted("gets worse")
