"""States that must end, or count, when the book says."""

import pytest

from bot.rules.events import Check, Hit
from tests.table import mods


async def test_mana_counts_in_full_on_the_roll_after_a_spell(modern):
    await modern.setup("/npc W WP9 open", "/mark W mana=3")
    assert (await modern.say("/hazard W spell 2")).one(Check).chance.sc == 18


async def test_two_tracks_can_be_set_at_once(party):
    await party.say("/mark Amy fatigue=3 mana=2")
    assert (await party.who("Amy")).exhaustion == {"fatigue": 3, "mana": 2}


@pytest.mark.parametrize("edition", ["modern", "1986"])
@pytest.mark.parametrize("line", ["/time 3 weeks", "amy: /act recover"])
async def test_a_stun_ends_outside_a_fight(modern, edition, line):
    await modern.setup(f"/table edition {edition}", "amy: /char new Amy", "/mark Amy stunned prone", line)
    assert (await modern.who("Amy")).conditions == (() if "time" in line else ("prone",))


async def test_a_stunned_healer_has_time_to_collect_herself(party):
    await party.setup("/mark Amy stunned", "/wound Bob +1", "amy: /treat Bob")
    assert (await party.who("Bob")).treated


@pytest.mark.parametrize("edition", ["modern", "1986"])
async def test_injuries_heal_with_the_wound_level(modern, edition):
    await modern.setup(f"/table edition {edition}", "amy: /char new Amy", "/hit Amy DC6I QR1 chest", "/wound Amy =1")
    assert (await modern.who("Amy")).injuries == {"chest": 1}


async def test_an_npc_who_froze_is_noted_if_they_attack(party):
    await party.setup("/fight start Amy Thug1 initiative=1 initiative=100", "/next Thug1")
    assert (await party.say("/attack Amy roll=99")).noted("lost to freezing", who="Thug 1")


async def test_only_the_best_absorb_counts(modern):
    assert (await modern.say("/hit DC10I QR1 left leg armor=0A+0AA")).one(Hit).damage == 3


@pytest.mark.parametrize(("defence", "offer"), [(30, ""), (15, "may counter"), (1, "may disarm")])
async def test_a_parry_offers_a_counter_at_a_margin_of_two(modern, defence, offer):
    await modern.say("/npc 2 Knight melee=20 sword")
    said = await modern.say(f"/attack Knight2 parry as=Knight1 roll=90 defence={defence}")
    assert said.noted("parried")
    assert [found for found in ("may counter", "may disarm") if said.noted(found)] == ([offer] if offer else [])


async def test_a_shield_helps_a_parry_whatever_else_is_worn(modern):
    await modern.say("/npc 2 Knight melee=20 sword mail shield open")
    parry = (await modern.say("/attack Knight2 parry as=Knight1")).one(Check, defends=True)
    assert mods(parry.chance.mods)["shield"] == 1


@pytest.mark.parametrize(("wound", "helpless"), [(3, False), (5, True), (6, True)])
async def test_the_dying_cannot_act(party, wound, helpless):
    await party.say(f"/wound Amy ={wound}")
    said = await party.attempt("/attack Thug1 roll=99", "amy")
    assert said.stopped_by("cannot act") == helpless


@pytest.mark.parametrize(("face", "conditions"), [(1, ()), (99, ("off balance",)), (100, ("prone",))])
async def test_a_risky_move_that_fails_unbalances_and_a_fumble_fells(party, face, conditions):
    await party.say(f"/act move risky roll={face}", "amy")
    assert (await party.who("Amy")).conditions == conditions
