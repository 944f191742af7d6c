"""Things on the ground."""

import pytest

from bot.rules.events import Hit
from bot.rules.map.hexes import hex_name


@pytest.fixture
async def armed(classic):
    await classic.setup(
        "amy: /char new Amy ST16 speed=7 throwing=20 melee=20 PR=20 smg ammo=7 frag",
        "/npc Thug ST16 speed=6 melee=20 PR=20 sword open",
        "/fight start",
    )
    return classic


async def lying(table):
    return [thing.item.name for thing in (await table.state()).litter]


async def places(table):
    return [hex_name(thing.place) for thing in (await table.state()).litter]


async def test_a_discarded_weapon_stays_behind_until_the_fight_is_over(armed):
    await armed.setup("amy: /act discard", "amy: /act move 12m", "/next Amy")
    assert not (await armed.who("Amy")).carried("Submachinegun")
    for line in ("/act draw smg", "/act pick up", "/attack Thug smg"):
        assert (await armed.refused(line, "amy")).stopped_by("left behind", who="Amy")
    await armed.say("/fight end")
    await armed.tap("Amy: pick up", "amy")
    assert (await armed.who("Amy")).carried("Submachinegun").ammo == 7
    assert await lying(armed) == []


async def test_on_the_map_it_lies_in_its_hex_and_takes_a_pulse_to_pick_up(armed):
    await armed.setup("/map new 9x9", "/map place Amy C6 N Thug H2", "amy: /act discard", "amy: /act move C3")
    assert await places(armed) == ["C6"]
    assert "C6" in await armed.say("/map")
    await armed.say("/next Amy")
    assert (await armed.refused("/act pick up", "amy")).stopped_by("lies at", place="C6")
    await armed.setup("/map place Amy C6", "/next Amy")
    await armed.tap("click Pick up", "amy")
    amy = await armed.who("Amy")
    assert (amy.hands, amy.pulse.ap) == (("Submachinegun",), 0)


async def test_a_rifle_falls_from_either_arm(armed):
    await armed.setup("/npc Guard rifle", "/hit Guard DC2I QR1 left arm pain=91")
    assert await lying(armed) == ["SL Rifle"]


async def test_a_prepared_grenade_is_live(armed):
    await armed.say("/act prepare frag", "amy")
    assert (await armed.say("/hit Amy DC2I QR1 right arm pain=91")).noted("grenade at feet", who="Amy")
    assert not (await armed.who("Amy")).carried("Frag Grenade")
    assert await lying(armed) == []


async def test_a_grenade_listed_first_is_not_prepared(classic):
    await classic.say("/npc Guard frag pistol")
    assert (await classic.who("Guard")).hands == ("SL Pistol",)


@pytest.mark.parametrize("name", ["Amy", "Thug"])
@pytest.mark.parametrize("on_map", [True, False])
async def test_a_blast_comes_after_opportunity_actions(armed, name, on_map):
    await armed.setup("/npc Bomber speed=1 throwing=20 HE", "/fight join Bomber")
    if on_map:
        await armed.setup("/map new 9x30", f"/map place {name} C6 N Bomber C28 N")
    await armed.setup(f"/next {name}", "/act hold combat move 3", "/next Bomber")
    await armed.say(f"/attack {name} HE roll=1")
    if on_map:
        assert (await armed.say("/map")).text.count("C6") == 2  # the target, and the grenade
    await armed.tap(f"{name}: Step")
    hit = (await armed.say("/act take")).one(Hit, dc=10, type="I")
    assert [mod.dc for mod in hit.dc_mods] == [-3]  # for the 3 m of the step


async def test_a_grenade_outside_a_fight_asks_who_dives(armed):
    await armed.say("/fight end")
    assert "Dive" in " ".join((await armed.say("/attack Amy frag roll=1 as=Thug")).buttons)


async def test_an_emplaced_gun_stays_where_it_stands(armed):
    await armed.setup("/npc Gunner ST20 speed=1 mg", "/fight join Gunner", "/next Gunner", "/act emplace")
    await armed.setup("/next Gunner", "/act move 3m")
    assert await lying(armed) == ["GP Machinegun"]


async def test_a_disarm_needs_a_parry_that_fails(armed):
    said = await armed.say("/attack Thug smg normal disarm roll=1 location=5", "amy")
    assert said.noted("no parry to disarm")
    assert await lying(armed) == []
    await armed.setup("/undo", "/attack Thug smg normal disarm parry roll=1 defence=99")
    assert await lying(armed) == ["Sabre/Longsword"]


async def test_a_thrown_dagger_lies_with_its_target(armed):
    await armed.setup("/map new 9x9", "/map place Amy C6 N Thug C3", "/char Amy dagger", "/attack Thug dagger thrown")
    assert await places(armed) == ["C3"]


async def test_a_modern_weapon_is_picked_up_on_the_way_or_left_behind(party):
    await party.setup("/fight start", "/next Amy", "amy: /act discard")
    assert await lying(party) == ["Pistol (9mm)"]
    assert (await party.say("/attack Thug1 pistol", "amy")).noted("picks up", who="Amy")
    await party.setup("/undo", "amy: /act move")
    await party.refused("/attack Thug1 pistol", "amy")
    await party.setup("/fight end", "/time 1 minute")
    assert (await party.who("Amy")).hands == ("Pistol (9mm)",)


async def test_what_a_hidden_npc_drops_stays_hidden(armed):
    await armed.setup("/npc Ghost dagger hidden", "/act discard as=Ghost")
    assert "Dagger" not in await armed.say("/turn", "amy")
    assert (await armed.refused("/act pick up", "amy")).stopped_by("nothing to pick up")


async def test_a_card_frames_neither_the_hidden_nor_the_dead(armed):
    await armed.setup("/npc Ghost hidden", "/map new 52x52", "/map place Amy B2 Thug C3")
    alone = (await armed.say("/turn")).reply.picture()
    await armed.say("/map place Ghost K9")
    assert (await armed.say("/turn")).reply.picture() == alone


async def test_nothing_vanishes_from_a_full_ground(armed, monkeypatch):
    monkeypatch.setattr("bot.rules.map.dropped_items.MAX_LYING", 1)
    await armed.say("/act discard", "amy")
    assert (await armed.refused("/act discard as=Thug")).stopped_by("ground is full")
    assert await lying(armed) == ["Submachinegun"]
