"""What wounds, states and weapons keep somebody from doing. The figures are the book's, or the rulings'."""

import pytest

from bot.rules.events import Check, Hit
from tests.table import mods

FIGHT = ("/fight start", "/fight order Amy Thug1")


@pytest.mark.parametrize(("weapon", "keeps"), [("greatsword", False), ("assault rifle", False), ("sword", True)])
async def test_a_left_arm_drops_what_takes_two_hands(modern, weapon, keeps):
    await modern.setup(f"amy: /char new Amy WP10 {weapon}", "/hit Amy DC2 QR1 left arm pain=91")
    assert bool((await modern.who("Amy")).weapons) == keeps


async def test_a_dropped_shield_does_nothing_until_it_is_picked_up(modern):
    await modern.setup("amy: /char new Amy WP10 sword shield", "/hit Amy DC2 QR1 left arm pain=91")
    assert mods((await modern.say("/hit Amy DC3M QR4 chest")).one(Hit).protection) == {}
    await modern.setup("/mark Amy not stunned", "amy: /act pick up")
    assert list(mods((await modern.say("/hit Amy DC3M QR4 chest")).one(Hit).protection)) == ["Shield"]


async def test_the_incapacitated_who_fail_their_roll_do_not_parry_until_their_next_turn(party):
    await party.setup("/char Thug1 +sword", "/fight start", "/fight order Thug2 Bob Thug1 Amy", "/wound Bob =4")
    await party.say("/next recovery=91")
    assert (await party.say("/attack Bob sword")).every(Hit)
    assert not (await party.state()).waiting


@pytest.mark.parametrize(("will", "rolls"), [(1, ["Will to act", "Parry"]), (91, ["Will to act"])])
async def test_somebody_who_is_incapacitated_in_mid_round_rolls_before_a_parry(party, will, rolls):
    await party.setup("/char Thug1 +sword", "/fight start", "/fight order Thug1", "/wound Bob =4", "/attack Bob sword")
    said = await party.say(f"/act parry recovery={will}", "bob")
    assert [check.label for check in said.every(Check)] == rolls


@pytest.mark.parametrize("first", ["/act aim Thug1", "/attack Thug1", "/act reload", "/act draw knife", "/act move"])
@pytest.mark.parametrize("second", ["/act aim Thug1", "/attack Thug2", "/act reload pistol", "/act draw", "/act move"])
async def test_the_shaken_have_one_action(party, first, second):
    await party.setup("/char Amy +knife", *FIGHT, "/mark Amy shaken", f"amy: {first}")
    assert (await party.refused(second, "amy")).stopped_by("one task only")


async def test_the_card_offers_the_shaken_only_the_first_step(party):
    await party.setup("/char Amy ammo=0", *FIGHT, "/mark Amy shaken")
    assert next(iter((await party.say("/turn")).buttons)) == "Reload"


@pytest.mark.parametrize(
    ("line", "wounds"),
    [
        ("/hit DC8B QR3 chest armor=plate gap=9", 2),  # 8 × 50% ÷ 2
        ("/hit DC8I QR3 chest armor=mail", 2),
        ("/hit DC20 QR1 chest scale=10 extra=1", 1),  # (10 + 1) ÷ 10
        ("/hit DC18 QR1 chest scale=10 extra=1", 1),  # (9 + 1) ÷ 10
        ("/hit DC38 QR1 chest scale=10 extra=1", 2),  # (19 + 1) ÷ 10
    ],
)
async def test_armor_absorbs_only_its_own_types_and_scale_divides_last(modern, line, wounds):
    assert (await modern.say(line)).one(Hit).damage == wounds


async def test_a_lethal_blow_trades_ease_for_damage(party):
    await party.setup("/char Bob field=Lethal")
    plain, lethal = await party.say("/attack Thug1 fist", "bob"), await party.say("/attack Thug2 fist lethal", "bob")
    assert (lethal.roll.chance.ef - plain.roll.chance.ef, lethal.one(Hit).net - plain.one(Hit).net) == (-1, 2)
    assert (await party.refused("/attack Thug2 fist lethal", "amy")).stopped_by("lacks the field")
    await party.refused("/attack Thug2 sword lethal", "bob")


async def test_a_machine_has_no_body_parts(modern):
    await modern.setup("/npc Car machine armor=2")
    hit = (await modern.say("/hit Car DC10 QR1")).one(Hit)
    assert (hit.location, hit.damage, (await modern.who("Car")).injuries) == ("", 4, {})


async def test_a_crossbow_takes_a_round_to_reload(party):
    await party.setup("/char Amy +crossbow", *FIGHT, "amy: /attack Thug1 crossbow")
    await party.refused("/act reload", "amy")
    await party.setup("/next Amy", "amy: /act reload")
    await party.refused("/attack Thug2", "amy")
    await party.setup("/next Amy", "amy: /attack Thug2")


@pytest.mark.parametrize("line", ["/attack Thug1 knife thrown range={}", "/attack throw knife at Thug1 {}m"])
@pytest.mark.parametrize(("metres", "steps"), [(10, {}), (11, {"long range": -2}), (20, {"long range": -2})])
async def test_a_knife_is_thrown_with_athletics(party, line, metres, steps):
    await party.setup("/char Bob +knife athletics=12")
    await party.refused(line.format(21), "bob")
    chance = (await party.say(line.format(metres), "bob")).roll.chance
    assert (chance.ability, chance.score, mods(chance.mods)) == ("Athletics", 12, steps)
    assert (await party.who("Bob")).carried("Knife / Dagger") is None


@pytest.mark.parametrize(("time", "is_out"), [("3 hours rest", True), ("4 hours rest", False), ("3 weeks", False)])
@pytest.mark.parametrize("edition", ["modern", "1986"])
async def test_a_night_wakes_the_unconscious(modern, edition, time, is_out):
    await modern.setup(
        f"/table edition {edition}", "/npc Rat", "/mark Rat unconscious", "/time 4 hours", f"/time {time}"
    )
    assert (await modern.who("Rat")).has("unconscious") == is_out


async def test_a_player_waits_for_the_choice_of_foes_who_lead(party):
    await party.setup("/char Amy initiative=30", "/fight start cautious=npcs")
    for line in ("/attack Thug1", "/next"):
        assert (await party.refused(line, "amy")).stopped_by("leaders have yet to choose")
    await party.tap("Neither")
    await party.say("/attack Thug1", "amy")


async def test_a_dropped_shield_stays_in_its_hex(party):
    await party.setup("/char Bob +shield", "/map new 20x9", "/map place Bob B2", "/fight start", "/next Bob")
    await party.setup("/mark Bob shield dropped", "bob: /act move Q3")
    await party.refused("/act pick up shield", "bob")
    await party.setup("bob: /act move B2", "bob: /act pick up shield")


async def lead_by_two(party):
    """Both sides notice at QR1, and the party is cautious."""
    await party.setup("/char Thug1 initiative=30 +sword")
    card = await party.say("/fight start cautious=party")
    assert await party.up() == (1, "Thug 1")
    await party.refused("/turn auto")
    return card


async def test_the_side_that_leads_may_move_first(party):
    await lead_by_two(party)
    await party.tap("Move first", "eve", fails=True)
    await party.tap("Move first", "amy")
    assert set((await party.state()).fight.order[:2]) == {"Amy", "Bob"}
    assert (await party.up())[1] in ("Amy", "Bob")
    await party.refused("/fight lead close", "amy")


async def test_or_it_may_pick_the_range_and_the_fight_keeps_to_that(party):
    await lead_by_two(party)
    await party.tap("Fight at reach", "amy")
    assert "one band off" in mods((await party.say("/attack Bob sword")).roll.chance.mods)


async def test_sides_that_keep_far_off_trade_no_blows_in_the_first_round(party):
    await lead_by_two(party)
    await party.tap("Keep far off", "amy")
    assert (await party.say("/attack Bob sword")).noted("sides are far apart")


@pytest.mark.parametrize("state", ["/mark Amy stunned", "/wound Amy =5", "/wound Amy =6"])
async def test_a_roll_says_that_its_roller_cannot_act(party, state):
    await party.setup(state)
    assert (await party.say("/roll athletics", "amy")).noted("cannot act", who="Amy")
    assert (await party.say("/roll Bob PC vs Amy stealth")).noted("cannot act", who="Amy")


async def test_so_does_a_called_roll(party):
    await party.setup("/mark Amy stunned", "/roll ask party athletics")
    assert "cannot act" in await party.tap("Roll", "amy")
