"""Rules that hold only "until", "since" or "while". The figures are the book's."""

import pytest

from bot.rules.events import Check, Hit
from bot.rules.obstacles import NoLineOfSight
from bot.rules.values import Mod
from tests.table import mods


@pytest.fixture
async def field(classic):
    """Amy is up with 7 AP, and the Thug follows with as many."""
    await classic.setup(
        "amy: /char new Amy ST16 speed=7 longarms=10 handguns=10 melee=10 unarmed=10 PR=20 rifle spear pistol",
        "/npc Thug ST16 AG1 speed=7 melee=10 PR=20 sword open",
        "/fight start",
    )
    return classic


@pytest.fixture
async def mapped(field):
    await field.setup("/map new 12x12", "/map place Amy C9 N Thug C3 S", "/map cover blocked E5:H5")
    return field


def rolled_initiative(said):
    return {check.chance.who for check in said.every(Check, label="Initiative")}


async def test_a_bead_counts_in_the_next_pulse_and_no_later(field):
    await field.setup("amy: /act aim Thug", "/next Amy", "amy: /act bead Thug", "/next Amy")
    assert mods((await field.say("/attack Thug roll=99", "amy")).roll.chance.mods)["bead"] == 3
    await field.setup("/undo", "/next Amy")
    said = await field.say("/attack Thug roll=99", "amy")
    assert "bead" not in mods(said.roll.chance.mods)
    assert "unaimed" not in mods(said.roll.chance.mods)


async def test_a_bead_is_lost_if_its_target_passes_out_of_sight(mapped):
    await mapped.setup("amy: /act aim Thug", "/next Amy", "amy: /act bead Thug", "/next Thug")
    assert (await mapped.say("/act move G3")).noted("loses the bead", who="Amy")
    await mapped.setup("/act move C3", "/next Amy")
    assert "bead" not in mods((await mapped.say("/attack Thug roll=99", "amy")).roll.chance.mods)


async def test_nobody_aims_through_a_wall(mapped):
    await mapped.say("/map place Thug G3")
    assert (await mapped.refused("/act aim Thug", "amy")).stopped_by(NoLineOfSight)


async def test_a_plain_roll_uses_a_bead_up(field):
    await field.setup("amy: /act aim Thug", "/next Amy", "amy: /act bead Thug", "/next Amy")
    assert mods((await field.say("/roll rifle", "amy")).roll.chance.mods)["bead"] == 3
    assert "bead" not in mods((await field.say("/roll rifle", "amy")).roll.chance.mods)


async def test_motion_counts_in_and_since_the_previous_pulse(field):
    await field.setup("/next Thug", "/act move 21m", "/next Amy", "amy: /act hold fire", "/next Thug", "/act move 3m")
    assert mods((await field.say("/attack Thug roll=91", "amy")).roll.chance.mods)["moved 20m"] == -4
    await field.say("/next Amy")
    assert mods((await field.say("/attack Thug roll=99", "amy")).roll.chance.mods)["moved"] == -1


async def test_a_drop_only_lowers_and_ends_evading(field):
    await field.setup("/next Thug", "/act evade", "/next Amy", "/attack Thug roll=1 location=5 armor=99")
    await field.say("/act drop as=Thug")
    assert (await field.who("Thug")).conditions == ("prone",)
    await field.say("/attack Thug roll=1 location=5 armor=99 as=Amy")
    assert (await field.refused("/act drop kneeling as=Thug")).stopped_by("drop only lowers")


async def test_the_free_drop_is_for_that_moment(field):
    await field.setup("/npc Sniper speed=1 pistol", "/fight join Sniper", "/next Sniper")
    await field.setup("/attack Amy roll=1 armor=99", "/next Thug")
    assert (await field.refused("/act drop", "amy")).stopped_by("not held", action="drop")


@pytest.mark.parametrize(("step", "charges"), [("combat move", False), ("move 3m", True), ("jump roll=1", True)])
async def test_a_polearm_charges_only_after_a_move(field, step, charges):
    await field.setup("/char Amy -rifle", "/act draw spear as=Amy", "/next Amy", f"amy: /act {step}")
    hit = (await field.say("/attack Thug roll=1", "amy")).one(Hit)
    assert (Mod("charge", dc=1) in hit.dc_mods) == charges


async def test_a_jump_is_a_move_for_the_next_jump(field):
    await field.setup("/char Amy jumping=10")
    assert (await field.say("/act jump roll=30", "amy")).noted("falls short")
    assert (await field.say("/act jump roll=30", "amy")).noted("jumps")


@pytest.mark.parametrize(
    ("ground", "lines", "ap"),
    [
        ("mud", ["turn"], 2),
        ("sand", ["combat move", "combat move"], 3),
        ("sand", ["combat move 2m"], 3),
        ("sand", ["move 2m"], 1),
        ("flooded mud", ["move 1m"], 1),
    ],
)
async def test_hard_going(field, ground, lines, ap):
    await field.setup(f"/mark Amy {ground}", *(f"amy: /act {line}" for line in lines))
    assert (await field.who("Amy")).pulse.ap == 7 - ap


async def test_a_turn_in_mud_costs_double_on_the_map_too(mapped):
    await mapped.setup("/map cover mud C9", "amy: /act turn S")
    assert (await mapped.who("Amy")).pulse.ap == 5


async def test_holding_costs_double_under_water(field):
    await field.setup("/mark Amy underwater", "amy: /act hold parry")
    assert (await field.who("Amy")).pulse.ap == 5


@pytest.mark.parametrize(("sheet", "parries"), [("", 1), ("defensive", 3)])
async def test_a_standing_order_holds_every_parry_that_is_allowed(field, sheet, parries):
    await field.setup(f"/char Thug defend=parry {sheet}", "/next Thug", "/next")
    assert (await field.who("Thug")).pulse.held == ("parry",) * parries


async def test_hands_stay_up_until_they_are_used(field):
    await field.setup("/fight end", "/fight start hands up=party", "/next")
    assert rolled_initiative(await field.say("/next")) == {"Thug"}
    await field.setup("/act aim Thug as=Amy", "/mark Thug hands up", "/next")
    assert rolled_initiative(await field.say("/next")) == {"Amy"}


async def test_the_fainted_neither_lead_a_side_nor_are_called_stunned(field):
    await field.setup("/npc Boss initiative=30 speed=1", "/fight join Boss", "/mark Boss fainted", "/next")
    said = await field.say("/next recovery=99")
    assert rolled_initiative(said) == {"Amy", "Thug"}
    assert said.noted("stays fainted", who="Boss")


async def test_both_blows_pay_for_two_weapons(field):
    await field.say("/attack Thug rifle normal roll=99", "amy")
    assert (await field.refused("/attack Thug kick", "amy")).stopped_by("undeclared weapon", modifier="two weapons")
    await field.say("/undo")
    said = await field.say("/attack Thug rifle normal two weapons roll=99", "amy")
    assert mods(said.roll.chance.mods)["two weapons"] == -1
    said = await field.say("/attack Thug kick roll=99", "amy")
    assert mods(said.roll.chance.mods)["two weapons"] == -1


async def test_a_grip_ends_when_its_holder_walks_off(field):
    await field.setup("/char Amy ST20", "amy: /act discard", "amy: /attack Thug restrain roll=1")
    assert (await field.who("Thug")).has("restrained")
    await field.say("/act move 3m", "amy")
    assert not (await field.who("Thug")).has("restrained")


async def test_fatigue_is_announced_before_it_shows(field):
    assert (await field.say("/act move 3m", "amy")).noted("starts to tire", full=11)
    again = await field.say("/act move 3m", "amy")
    assert not again.noted("starts to tire")
    assert not again.noted("fatigue points")


async def test_a_worse_result_may_be_chosen_until_the_first_action(field):
    await field.setup("/fight end", "/fight start terrain=urban")
    await field.tap("More…", "amy")
    await field.tap("Be in low cover instead", "amy")
    assert (await field.who("Amy")).conditions == ("low cover",)
    await field.setup("/undo", "amy: /act aim")
    await field.refused("/act other cover 2", "amy")
