"""Auto and simulated fights keep to morale and to brawls."""

import math

import pytest

from bot.rules.events import Attacked


@pytest.fixture(params=["modern", "1986"])
async def bar(request, modern):
    await modern.setup(
        f"/table edition {request.param}", "amy: /char new Amy WP1 ST14 pistol", "/npc 2 Thug WP1 pistol"
    )
    return modern


async def test_auto_rolls_morale_and_offers_the_end(bar):
    await bar.setup("/fight start", "/mark Thug2 dead", "/next Thug1")
    said = await bar.say("/turn auto", dice=[99])
    assert said.noted("flees: half are down", who="Thug 1")
    assert said.blue == ["End the fight"]


async def test_auto_leaves_the_pistol_alone_in_a_brawl(bar):
    await bar.setup("/char Amy defend=dodge", "/mark thugs fearless", "/fight start brawl", "/next Thug1")
    said = await bar.say("/turn auto")
    assert {attack.weapon for attack in said.every(Attacked)} in ({"Fist / Kick"}, {"Bare Hand/Fist"})
    assert (await bar.state()).fight.brawl


async def test_only_npcs_give_up_in_a_simulated_fight(bar):
    trials = (await bar.game.handle(bar.request("/odds fight brawl"))).trials
    gave_up = {name for number in range(20) for name in trials.play(number, math.inf).gave_up}
    assert gave_up == {"Thug 1", "Thug 2"}
