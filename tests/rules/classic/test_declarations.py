"""Declarations, and what else changes the order of pulses or the use of one."""

from random import Random

import pytest

from bot.rules.obstacles import MustAim
from tests.table import Table, mods

CAST = (
    "amy: /char new Amy ST14 AG14 speed=4 handguns=17 melee=15 knife pistol",
    "/npc 2 Thug ST14 speed=2 pistol",
    "/char Thug1 speed=3",
)


@pytest.fixture
async def fight(classic):
    await classic.setup(*CAST, "/fight start")
    assert await classic.up() == (1, "Amy")
    return classic


async def test_a_draw_lowers_speed_even_after_another_action(fight):
    await fight.setup("/char Thug1 speed=4", "amy: /act recover", "amy: /act draw pistol")
    assert await fight.up() == (1, "Thug 1")
    await fight.setup("/next")
    assert await fight.up() == (1, "Amy")


async def test_a_declaration_binds_its_maker_to_the_action_its_steps_and_its_target(fight):
    await fight.setup("amy: /act declare attack Thug2")
    assert (await fight.refused("/act aim Thug2", "amy")).stopped_by("has declared")
    assert (await fight.refused("/act hold parry", "amy")).stopped_by("has declared")
    assert (await fight.refused("/act declare evade", "amy")).stopped_by("has declared")
    assert (await fight.refused("/attack Thug1", "amy")).stopped_by("has declared a target")
    await fight.setup("amy: /act move 3m", "amy: /attack Thug2", "/next round", "amy: /act hold parry")


async def test_a_declared_move_takes_its_delay_in_this_turn_and_not_in_the_next(fight):
    await fight.setup("/table option move-delay on", "amy: /act declare move 2")
    assert await fight.up() == (1, "Thug 1")
    await fight.setup("/next", "amy: /act move 6m", "/next round")
    assert await fight.up() == (2, "Amy")


async def test_with_the_option_everyone_declares_by_taps_and_the_worst_initiative_first(classic):
    await classic.setup(*CAST, "/table option declarations on")
    card = await classic.say("/fight start initiative=91 initiative=1")
    assert (card.pings, next(iter(card.buttons))) == ({"amy"}, "Declare attack Thug 2")
    assert (await classic.refused("/attack Thug1", "amy")).stopped_by("must declare")
    await classic.tap("Declare attack Thug 2", "amy")
    await classic.tap("Declare fire Amy")
    await classic.tap("End turn")
    assert await classic.up() == (1, "Amy")
    assert sorted(who.pulse.bound_to for who in (await classic.state()).combatants.values()) == [
        "attack",
        "fire",
        "pass",
    ]


async def test_a_fight_with_declarations_plays_itself_to_an_end(store):
    table = Table(store, Random(3))
    await table.setup("/table gm me", "/table edition 1986", "/table option declarations on", "/map ready room")
    await table.setup("/npc 2 Elf handguns=20 pistol side=party", "/npc 2 Orc melee=18 sword", "/fight start deploy")
    for _ in range(30):
        said = await table.attempt("/turn auto")
        assert "Against the rules" not in said.full
    assert said.failed
    assert any(who.wound for who in (await table.state()).combatants.values())


@pytest.mark.parametrize("state", ["/wound Amy =4", "/mark Amy held"])
async def test_a_target_in_shock_or_tackled_is_as_easy_to_hit_as_a_stunned_one(classic, state):
    await classic.setup(*CAST, state)
    assert mods((await classic.say("/attack Amy as=Thug1 roll=91")).roll.chance.mods)["immobile"] == 2
    assert mods((await classic.say("/attack Amy fist undefended as=Thug1 roll=91")).roll.chance.mods)["helpless"] == 2


@pytest.mark.parametrize("state", ["/wound Amy =4", "/mark Amy held"])
async def test_nor_are_they_asked_to_parry(classic, state):
    await classic.setup(*CAST, state, "/attack Amy fist as=Thug1")
    assert not (await classic.state()).waiting


async def test_a_cardiac_arrest_kills_after_ten_minutes_and_time_stops_first_for_a_player(classic):
    await classic.setup(*CAST, "/hazard Amy Thug1 burn mains quality=6 location=8 pain=91 pain=91 location=8 quality=6")
    await classic.setup("/time 1 month", "/time continue")
    state = await classic.state()
    assert (state.pause.who, state.clock) == ("Amy", 600)
    await classic.setup("/time continue")
    assert (await classic.say("/party")).text.count("🟥" * 6) == 2


async def test_a_combat_turn_a_beaded_throw_and_a_blinded_target_are_told_in_their_own_words(fight):
    await fight.setup("/map new 22x10", "/map place Amy U9 N Thug1 U2 S", "/mark Amy blinded", "/char Amy +frag")
    assert (await fight.refused("/act combat turn S", "amy")).stopped_by("turns too far", degrees=120)
    await fight.setup("amy: /act prepare frag", "/next Amy")
    assert (await fight.refused("/act bead U5", "amy")).stopped_by(MustAim)
    await fight.setup("amy: /act aim U5", "/next Amy", "amy: /act bead U5", "/next Amy")
    assert mods((await fight.say("/attack U5 frag jam=5", "amy")).roll.chance.mods)["bead"] == 3
    await fight.setup("/undo")
    assert "bead" not in mods((await fight.say("/attack Q3 frag jam=5", "amy")).roll.chance.mods)
    await fight.setup("/undo")
    assert mods((await fight.say("/attack Amy as=Thug1 roll=91")).roll.chance.mods)["blinded target"] == 1
