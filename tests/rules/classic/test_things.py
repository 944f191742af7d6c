"""Vehicles, equipment, suits, organisms and what heroes buy. The figures are the book's."""

import pytest

from bot.rules.events import Check, Hit
from bot.rules.values import DEAD, Mod
from tests.table import mods


@pytest.fixture
async def car(classic):
    await classic.setup("/npc Car automobile open", "amy: /char new Amy groundcraft=10 handguns=10 PR=20 pistol")
    return classic


async def test_a_vehicle_has_no_body_locations(car):
    assert (await car.say("/hit Car DC9I QR1 location=5")).noted("hits fittings")
    assert (await car.say("/hit Car DC9I QR1 location=7")).noted("hits fittings")
    assert (await car.say("/hit Car DC9I QR1 location=8")).noted("hits nobody")
    assert (await car.who("Car")).wound == 0
    assert (await car.say("/hit Car DC9I QR1 location=4")).one(Hit).location == "drive"
    assert (await car.who("Car")).wound == 4  # DC 9 less half of DT 4, halved and rounded


async def test_a_hit_on_the_interior_meets_an_occupants_armor_or_the_cargo(car):
    await car.setup("/char Amy aboard=Car armor=3", "/char Car load=100")
    hit = (await car.say("/hit Car DC9I QR1", dice=[10, 1, 5])).one(Hit, who="Amy")
    assert (hit.dc, hit.type, [layer.dc for layer in hit.protection]) == (7, "I", [3])
    assert (await car.say("/hit Car DC9I QR1", dice=[10, 2])).noted("hits cargo")
    assert [(await car.who(name)).wound for name in ("Amy", "Car")] == [2, 0]


@pytest.mark.parametrize(("model", "counts"), [("monoplane", True), ("minisub", True), ("helicopter", False)])
async def test_aircraft_and_submarines_count_every_hit(classic, model, counts):
    await classic.setup(f"/npc Craft {model}", "/hit Craft DC9I QR1 location=6")
    assert bool((await classic.who("Craft")).wound) == counts


async def test_a_vehicle_is_destroyed_and_never_dead(car):
    assert (await car.say("/hit Car DC99I QR1 location=1")).one(Hit, machine=True).severity == DEAD
    assert (await car.say("/hit Car DC9I QR1")).noted("already wrecked")
    party = await car.say("/party")
    assert "Destroyed" in party
    assert "Dead" not in party


async def test_a_damaged_item_hinders_whoever_uses_it(car):
    await car.setup("/npc Sight machine", "/wound Sight +2", "/wound Car =4", "/char Amy aboard=Car")
    assert mods((await car.say("/roll pistol using=Sight", "amy")).roll.chance.mods)["damaged Sight"] == -2
    assert mods((await car.say("/roll groundcraft", "amy")).roll.chance.mods)["damaged Car"] == -1
    assert mods((await car.say("/roll pistol", "amy")).roll.chance.mods) == {"PM": 1}
    await car.say("/wound Sight =4")
    await car.refused("/roll pistol using=Sight", "amy")


async def test_a_bayonet_is_on_the_rifle_and_a_rifle_can_do_with_one_hand(classic):
    await classic.setup("amy: /char new Amy ST16 speed=9 rifle bayonet pistol", "/npc Thug", "/fight start")
    await classic.setup("amy: /attack Thug bayonet roll=99", "amy: /act draw pistol off hand")
    said = await classic.say("/attack Thug rifle roll=91", "amy")
    assert mods(said.roll.chance.mods)["one-handed"] == -2


async def test_a_blinded_target_does_not_see_the_firer(range_):
    await range_.say("/mark Dummy blinded")
    assert mods((await range_.say("/attack Dummy", "amy")).roll.chance.mods)["blinded target"] == 1


async def test_an_exoskeleton_needs_eva_and_a_harness_needs_an_exoskeleton(range_):
    assert (await range_.refused("/char exoskeleton", "amy")).stopped_by("too little EVA", level=6)
    await range_.say("/char harness", "amy")
    assert (await range_.say("/attack Dummy fist", "amy")).one(Hit).dc_mods == ()
    await range_.say("/char EVA=16 exoskeleton", "amy")
    assert (await range_.say("/attack Dummy fist", "amy")).one(Hit).dc_mods == (Mod("harness", dc=6),)


@pytest.mark.parametrize(("word", "every", "lasts"), [("", 6, 8), ("double", 24, 2)])
async def test_a_thermal_suit_shifts_the_climate_while_it_lasts(classic, word, every, lasts):
    await classic.setup("amy: /char new Amy fatigue=40 thermal suit", f"/hazard Amy climate very cold {word}")
    amy = await classic.who("Amy")
    assert (amy.due("climate").every, amy.due("suit").at) == (every * 3600, lasts * 3600)
    await classic.say(f"/time {lasts} hours")
    amy = await classic.who("Amy")
    assert (amy.due("climate").every, amy.conditions) == (2 * 3600, ("suit spent",))


async def test_brain_damage_stays_on_the_sheet(classic):
    await classic.setup("/npc Guard", "/hazard Guard burn mains chest pain=91")
    await classic.say("/time 3 minutes")
    assert "brain damage" in await classic.say("/party", "amy")


async def test_a_self_hit_is_not_headed_as_the_targets(classic):
    await classic.setup("/npc 2 Knight sword", "/table option self-hit on")
    harmless = await classic.say("/attack Knight2 as=Knight1 roll=100 fumble=1")
    said = await classic.say("/attack Knight2 as=Knight1 roll=100 fumble=100 quality=1")
    assert (said.roll.qr, said.one(Hit).who, harmless.every(Hit)) == (10, "Knight 1", [])
    assert said.first == harmless.first


async def test_an_organism_moves_by_its_mode_and_is_studied(classic):
    await classic.setup('/npc Bat speed=4 move=0.5 fly move=2 "sonar"=QR3 "venom"=QR1', "amy: /char new Amy search=10")
    await classic.setup("/fight start", "/next Bat", "/act move 3m", "/mark Bat flying", "/act move 6m")
    assert (await classic.who("Bat")).pulse.ap == 4 - 2 - 1
    assert (await classic.say("/act study Bat roll=25", "amy")).noted("detects", powers=("sonar",))


@pytest.mark.parametrize(("size", "expected"), [("200g", {"PM": 1, "unaimed": -2}), ("100g", {"unaimed": -2})])
async def test_the_smaller_grenades(range_, size, expected):
    assert mods((await range_.say(f"/attack Dummy {size} frag as=Amy roll=1")).roll.chance.mods) == expected


async def test_psionics_and_personality_are_kept(classic):
    await classic.setup('amy: /char new Amy WP12 hero=30 trait "bravery"=9', 'amy: /char buy psionics 3 "telepathy"')
    assert (await classic.say("/roll telepathy", "amy")).roll.chance.sc == 65
    assert (await classic.say("/roll bravery", "amy")).roll.chance.sc == 63
    await classic.say("/char buy psionics 3 telepathy", "amy")
    assert (await classic.who("Amy")).stats["hero"] == 30 - 15 - 6
    await classic.refused("/char bravery=17", "amy")


async def test_hero_points_are_bought_for_five_gp_and_sold_for_three(classic):
    await classic.setup("amy: /char new Amy GP=11", "amy: /char buy hero 2 with GP", "amy: /char sell hero")
    assert (await classic.who("Amy")).stats == {"GP": 4, "hero": 1}
    await classic.refused("/char buy hero with GP", "amy")


async def test_ef_zero_is_a_half(classic):
    assert (await classic.say("/roll 15 EF0")).roll.chance.sc == 8


async def test_a_disarming_parry_needs_qr2(duel):
    await duel.setup(
        "/attack Thug kick roll=99", "/next Thug", "/act hold parry", "/next Amy", "/char Thug player=@bob"
    )
    await duel.say("/attack Thug pistol normal", "amy")
    said = await duel.say("/act parry disarm defence=20", "bob", dice=[20])
    parry = said.one(Check, defends=True)
    assert (parry.needs, parry.passed) == (2, False)
    assert not (await duel.state()).litter


async def test_a_hero_pays_for_her_own_better_roll(classic):
    await classic.setup("amy: /char new Amy pistol=18 hero=9", "/npc Thug hero=9", "/attack Thug as=Amy roll=60")
    await classic.say("/fix hero QR3")
    assert [(await classic.who(name)).stats["hero"] for name in ("Amy", "Thug")] == [8, 9]
