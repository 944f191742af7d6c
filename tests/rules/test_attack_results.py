"""The rules say how each attack ended."""

import pytest

from bot.rules.events import Attacked, Awaiting, Check, Defended, Hit, Landed, Missed, Stopped


@pytest.fixture(params=["modern", "1986"])
async def duel(request, modern):
    await modern.setup(f"/table edition {request.param}", "amy: /char new Amy pistol=15 sword=15", "/npc Thug sword=15")
    return modern


async def test_a_failed_roll_is_a_miss(duel):
    said = await duel.say("/attack Thug pistol roll=99", "amy")
    attacked = said.one(Attacked, attacker="Amy", target="Thug")
    assert (attacked.roll, attacked.result) == (said.roll, Missed())


@pytest.mark.parametrize("weapon", ["pistol", "sword"])
async def test_what_lands_carries_its_hit(duel, weapon):
    said = await duel.say(f"/attack Thug {weapon} roll=1", "amy")
    assert said.one(Attacked).result == Landed(hits=(said.one(Hit),))


async def test_a_defence_in_a_later_command_ends_the_attack(duel):
    await duel.say("/attack Amy sword as=Thug roll=1")
    said = await duel.say("/act dodge defence=1", "amy")
    assert said.one(Attacked, attacker="Thug", target="Amy").result == Defended("dodge")


async def test_each_blow_of_two_has_its_own_result(party):
    said = await party.say("/attack Amy sword x2 as=Bob", dice=[1, 99])
    results = {attacked.roll: attacked.result for attacked in said.every(Attacked)}
    assert [results[roll] for roll in said.every(Check)] == [Awaiting(), Missed()]


async def test_a_shot_after_the_fatal_one_is_stopped(party):
    await party.setup("/wound Thug1 =5")
    first, second = (await party.say("/attack Thug1 x2", "amy")).every(Attacked)
    assert isinstance(first.result, Landed)
    assert isinstance(second.result, Stopped)
