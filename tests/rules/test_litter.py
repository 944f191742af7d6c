"""Things on the ground."""

import pytest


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


async def test_a_discarded_weapon_stays_behind_until_the_fight_is_over(armed):
    await armed.setup("amy: /act discard", "amy: /act move 12m", "/next Amy")
    assert not (await armed.who("Amy")).carried("Submachinegun")
    for line in ("/act draw smg", "/act pick up", "/attack Thug smg"):
        assert "out of Amy's reach" in await armed.refused(line, "amy")
    await armed.say("/fight end")
    await armed.tap("Amy: pick up", "amy")
    assert (await armed.who("Amy")).carried("Submachinegun").ammo == 7
    assert await lying(armed) == []


async def test_on_the_map_it_lies_in_its_hex_and_takes_a_pulse_to_pick_up(armed):
    await armed.setup("/map new 9x9", "/map place Amy C6 N Thug H2", "amy: /act discard", "amy: /act move C3")
    assert "Something lies at C6" in await armed.say("/map")
    await armed.say("/next Amy")
    assert "lies at C6" in await armed.refused("/act pick up", "amy")
    await armed.setup("/map place Amy C6", "/next Amy")
    await armed.tap("click Pick up", "amy")
    amy = await armed.who("Amy")
    assert (amy.hands, amy.pulse.ap) == (("Submachinegun",), 0)


async def test_a_rifle_falls_from_either_arm(armed):
    await armed.setup("/npc Guard rifle", "/hit Guard DC2I QR1 left arm pain=91")
    assert await lying(armed) == ["SL Rifle"]


async def test_a_prepared_grenade_is_live(armed):
    await armed.say("/act prepare frag", "amy")
    assert "goes off at Amy's feet" in await armed.say("/hit Amy DC2I QR1 right arm pain=91")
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
    assert bool(on_map) == ("Something lies at C6" in await armed.attempt("/map"))
    await armed.tap(f"{name}: Step")
    assert "DC 10 Impact − 3 for 3 m" in (await armed.say("/act take")).full


async def test_a_grenade_outside_a_fight_asks_who_dives(armed):
    await armed.say("/fight end")
    assert "Dive" in " ".join((await armed.say("/attack Amy frag roll=1 as=Thug")).buttons)


async def test_an_emplaced_gun_stays_where_it_stands(armed):
    await armed.setup("/npc Gunner ST20 speed=1 mg", "/fight join Gunner", "/next Gunner", "/act emplace")
    await armed.setup("/next Gunner", "/act move 3m")
    assert await lying(armed) == ["GP Machinegun"]


async def test_a_disarm_needs_a_parry_that_fails(armed):
    assert "ordinary blow" in await armed.say("/attack Thug smg normal disarm roll=1 location=5", "amy")
    assert await lying(armed) == []
    await armed.setup("/undo", "/attack Thug smg normal disarm parry roll=1 defence=99")
    assert await lying(armed) == ["Sabre/Longsword"]


async def test_a_thrown_dagger_lies_with_its_target(armed):
    await armed.setup("/map new 9x9", "/map place Amy C6 N Thug C3", "/char Amy dagger", "/attack Thug dagger thrown")
    assert "Something lies at C3" in await armed.say("/map")


async def test_a_modern_weapon_is_picked_up_on_the_way_or_left_behind(party):
    await party.setup("/fight start", "/next Amy", "amy: /act discard")
    assert await lying(party) == ["Pistol (9mm)"]
    assert "picks up" in await party.say("/attack Thug1 pistol", "amy")
    await party.setup("/undo", "amy: /act move")
    await party.refused("/attack Thug1 pistol", "amy")
    await party.setup("/fight end", "/time 1 minute")
    assert (await party.who("Amy")).hands == ("Pistol (9mm)",)


async def test_what_a_hidden_npc_drops_stays_hidden(armed):
    await armed.setup("/npc Ghost dagger hidden", "/act discard as=Ghost")
    assert "Dagger" not in await armed.say("/turn", "amy")
    assert "Nothing of that kind" in await armed.refused("/act pick up", "amy")


async def test_a_card_frames_neither_the_hidden_nor_the_dead(armed):
    await armed.setup("/npc Ghost hidden", "/map new 52x52", "/map place Amy B2 Thug C3")
    alone = (await armed.say("/turn")).reply.picture()
    await armed.say("/map place Ghost K9")
    assert (await armed.say("/turn")).reply.picture() == alone
