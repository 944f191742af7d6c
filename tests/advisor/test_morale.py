"""Morale is our ruling, so the expected results are those of the rules pages."""

import pytest

from bot.advisor import morale, opponents
from bot.books import edition_of
from bot.markup import unmarked
from bot.replies.narration.story import in_brief
from bot.replies.viewer import Viewer
from bot.rules.combat import brawls
from bot.rules.dice import Roller
from bot.rules.events import Check
from bot.rules.scene import Scene
from tests.table import Loaded

PASS, FAIL = 1, 99


@pytest.fixture(params=["modern", "1986"])
async def gang(request, modern):
    await modern.setup(f"/table edition {request.param}", "amy: /char new Amy pistol", "/npc 4 Thug pistol knife")
    return modern


async def thugs_turn(table, *lines, start="/fight start"):
    await table.setup(start, *lines, "/next Thug1")
    return await scene_of(table)


async def scene_of(table):
    state = await table.state()
    return Scene(state, edition_of(state), Roller(Loaded()))


def check(scene, *faces, name="Thug 1", can_hurt=True):
    """Whether the turn is over, and how many morale rolls were made."""
    dice = Loaded()
    dice.faces = list(faces)
    scene.dice, scene.events = Roller(dice), []
    is_over = morale.check(scene, name, can_hurt)
    return is_over, sum(isinstance(event, Check) and event.label == "Morale" for event in scene.events)


async def test_nothing_is_rolled_without_a_cause(gang):
    assert check(await thugs_turn(gang, "/wound Thug1 medium", "/mark Thug2 dead")) == (False, 0)


@pytest.mark.parametrize(
    "lines", [["/wound Thug1 heavy"], ["/mark Thug2 Thug3 dead"], ["/mark Thug2 fled", "/mark Thug3 surrendered"]]
)
async def test_a_failure_is_flight_and_ends_the_turn(gang, lines):
    scene = await thugs_turn(gang, *lines)
    assert check(scene, FAIL) == (True, 1)
    assert scene["Thug 1"].has("fled")
    assert scene.table.fight.up not in ("Thug 1", "")


async def test_each_cause_is_rolled_for_once(gang):
    scene = await thugs_turn(gang, "/wound Thug1 heavy", "/mark Thug2 Thug3 dead")
    assert check(scene, PASS, PASS) == (False, 2)
    assert check(scene) == (False, 0)
    assert check(scene, PASS, can_hurt=False) == (False, 1)
    assert check(scene, can_hurt=False) == (False, 0)


async def test_the_roll_is_willpower_at_an_attributes_ease(gang):
    scene = await thugs_turn(gang, "/char Thug1 WP6")
    check(scene, PASS, can_hurt=False)
    assert scene.events[0].chance.sc == 6 * 7


@pytest.mark.parametrize("sheet", ["fearless", "machine", "side=neutral"])
async def test_some_never_roll(gang, sheet):
    assert check(await thugs_turn(gang, f"/char Thug1 {sheet}"), can_hurt=False) == (False, 0)


async def test_a_players_character_never_rolls(gang):
    assert check(await thugs_turn(gang, "/wound Amy heavy"), name="Amy", can_hurt=False) == (False, 0)


async def test_somebody_cornered_surrenders(gang):
    scene = await thugs_turn(gang, "/map new 9x9", "/map place Amy C3 Thug1 C4")
    check(scene, FAIL, can_hurt=False)
    assert scene["Thug 1"].has("surrendered")


async def test_the_cause_is_told_and_is_no_small_print(gang):
    scene = await thugs_turn(gang, "/mark Thug2 Thug3 dead")
    check(scene, FAIL)
    told = in_brief(scene, Viewer(scene.table.combatants))
    assert "🏃 Thug 1 has seen half of the side fall, and runs" in unmarked(told).splitlines()


async def test_a_hidden_npcs_morale_is_for_the_gm(gang):
    scene = await thugs_turn(gang, "/char Thug1 hidden", "/wound Thug1 heavy")
    check(scene, FAIL)
    assert "runs" not in in_brief(scene, Viewer(scene.table.combatants))
    assert "Thug 1 is badly wounded, and runs" in in_brief(scene, Viewer(scene.table.combatants, gm=True))


async def test_the_hidden_are_no_part_of_a_side_in_view(gang):
    scene = await thugs_turn(gang, "/char Thug3 Thug4 hidden", "/mark Thug3 Thug4 dead")
    assert check(scene) == (False, 0)
    await gang.setup("/wound Thug3 Thug4 =0", "/mark Thug2 dead")
    assert check(await scene_of(gang), PASS) == (False, 1)


async def test_in_a_brawl_any_wound_is_a_cause(gang):
    assert check(await thugs_turn(gang, "/wound Thug1 light", start="/fight start brawl"), PASS) == (False, 1)


async def test_in_a_brawl_a_stun_counts_after_it_has_passed(gang):
    lines = ("/mark Thug1 stunned", "/next Thug1", "/mark Thug1 not stunned")
    assert check(await thugs_turn(gang, *lines, start="/fight start brawl"), PASS) == (False, 1)


@pytest.mark.parametrize("line", ["/act draw knife as=Thug1", "/attack Amy pistol as=Thug1 roll=91"])
async def test_a_brawl_is_for_fists_until_a_weapon_is_drawn_or_used(gang, line):
    scene = await thugs_turn(gang, start="/fight start brawl")
    (pistol,) = scene["Thug 1"].hands
    assert brawls.allows(scene, scene.book.unarmed)
    assert not brawls.allows(scene, pistol)
    assert not (await gang.say("/attack Thug2 fist as=Thug1")).noted("brawl is over")
    assert (await gang.say(line)).noted("brawl is over")
    assert brawls.allows(await scene_of(gang), pistol)


async def test_who_is_fair_game(gang):
    await gang.setup("/npc Barman side=neutral", "/npc Cop side=party", "bob: /char new Bob", "/char Thug1 ruthless")
    scene = await thugs_turn(gang, "/mark Cop unconscious", "/mark Bob surrendered")

    def targets(name):
        return {who.name for who in scene.table.combatants.values() if opponents.is_fair_game(scene, name, who)}

    assert targets("Thug 1") == {"Amy", "Cop"}
    assert targets("Thug 2") == {"Amy"}
    assert targets("Barman") == set()
