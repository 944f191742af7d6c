"""Queued actions, the order by hand, marks that act, resting until healed, and the odds of a fight."""

import re

import pytest
from msgspec.structs import replace

from bot import Place
from bot.rules.events import TurnBegins
from tests.world import cast


@pytest.fixture
async def ordered(party):
    await party.setup(
        "/char all initiative=20", "/fight start " + "initiative=1 " * 4, "/fight order Thug1 Amy Bob Thug2"
    )
    return party


async def test_an_order_by_hand_stands_in_later_rounds(ordered):
    seen = []
    for _ in range(6):
        seen.append((await ordered.up())[1])
        await ordered.say("/next")
    assert seen == ["Thug 1", "Amy", "Bob", "Thug 2", "Thug 1", "Amy"]


async def test_an_order_by_hand_is_shown_and_says_who_is_next(ordered):
    assert "Order of turns: Thug 1, Amy, Bob, Thug 2" in await ordered.say("/fight", "amy")
    assert "Next: Bob" in (await ordered.say("/next")).card


async def test_only_the_gm_sees_the_order_that_initiative_sets(ordered):
    await ordered.say("/fight order initiative")
    assert "Order of turns:" in (await ordered.say("/fight")).full
    assert "Order of turns:" not in (await ordered.say("/fight", "amy")).full


async def test_a_queued_attack_runs_ends_the_turn_and_is_undone_with_what_set_it_off(ordered):
    await ordered.refused("/attack Thug2 roll=99", "amy")
    await ordered.tap("Queue it", "amy")
    await ordered.setup("/char rename Thug2 Jack")
    before = await ordered.state()
    shot = (await ordered.say("/next")).roll
    assert (shot.chance.who, shot.chance.kind, shot.target) == ("Amy", "fire", "Jack")
    assert await ordered.up() == (1, "Bob")
    assert (await ordered.who("Amy")).weapons[0].ammo == 14
    await ordered.say("/undo")
    assert await ordered.state() == before


async def test_a_queued_action_that_is_no_longer_legal_leaves_the_turn_to_its_player(ordered):
    await ordered.setup("amy: /act queue attack Thug2", "/char Amy ammo=0")
    assert (await ordered.say("/next")).noted("queue lapses", who="Amy")
    assert await ordered.up() == (1, "Amy")
    assert not (await ordered.who("Amy")).queued


@pytest.mark.parametrize("line", ["attack Nobody", "attack Amy as=Bob", "wound Thug1 +1", "queue reload"])
async def test_what_cannot_be_queued(ordered, line):
    await ordered.refused(f"/act queue {line}", "amy")


async def test_a_reminder_pings_whoever_is_awaited(ordered):
    assert "gm" in (await ordered.say("/fight remind", "bob")).pings
    await ordered.say("/next")
    assert "amy" in (await ordered.say("/fight remind", "bob")).pings


async def test_a_mark_ends_when_somebody_is_up(ordered):
    await ordered.setup('/mark Thug2 "dazzled" -2 until Bob', "/next")
    assert (await ordered.who("Thug 2")).effects
    await ordered.say("/next")
    assert not (await ordered.who("Thug 2")).effects


async def test_a_mark_can_touch_one_ability(party):
    await party.setup('/mark Bob "blessed" +2 melee')
    assert (await party.say("/roll melee", "bob")).roll.chance.sc == 98
    assert (await party.say("/roll ST", "bob")).roll.chance.sc == 70


@pytest.mark.parametrize(("edition", "seconds"), [("modern", 8), ("1986", 6)])
async def test_a_mark_that_heals_lies_idle_until_there_is_a_wound(empty, edition, seconds):
    await empty.setup(*cast(edition), '/mark Guard "regen" wound -1 every round', "/time 1 day")
    await empty.setup("/wound Guard =3", f"/time {seconds} seconds")
    assert (await empty.who("Guard")).wound == 1


async def test_time_stops_before_a_mark_kills_a_player(party):
    await party.setup('/mark Amy "bleeding" wound +2 every 1 minute', "/time 1 hour")
    assert ((await party.state()).pause.who, (await party.who("Amy")).wound) == ("Amy", 4)


async def test_resting_until_healed_takes_no_longer_than_that(party):
    await party.setup("/wound Amy =2")
    await party.say("/time until healed")
    await party.tap("Rest until healed", dice=[1, 1])
    assert ((await party.who("Amy")).wound, (await party.state()).clock) == (0, (5 + 1) * 86_400)
    await party.refused("/time until healed")


async def test_a_note_is_in_the_log(party):
    await party.say("/log note The magistrate lied # twice", "amy")
    assert "The magistrate lied # twice" in await party.say("/log", "bob")


async def test_the_odds_of_a_duel_that_can_be_worked_out(modern):
    """Any hit is fatal. Amy shoots first and hits 40 times in 100, and the thug 60."""
    await modern.setup("amy: /char new Amy firearms=10 ray=DC999B", "/npc Thug firearms=15 ray=DC999B")
    await modern.setup("/fight start initiative=1 initiative=1", "/fight order Amy Thug")
    before = await modern.state()
    said = await modern.say("/odds fight")
    wins, margin = map(int, re.search(r"(\d+)%\D+(\d+)", said.text).groups())
    assert abs(wins - 100 * 0.4 / (1 - 0.6 * 0.4)) <= margin + 1
    assert said.private
    assert await modern.state() == before


async def test_the_odds_of_a_fight_are_the_gms_and_need_two_sides(party):
    await party.refused("/odds fight", "amy")
    await party.setup("/char remove npcs")
    await party.refused("/odds fight")


async def test_no_board_is_kept_where_the_bot_is_no_member(party):
    def away(line):
        return party.game.handle(replace(party.request(line), place=Place("1", guild="guild", outside=True)))

    assert not (await away("/fight start")).envelope.board
    assert (await away("/party pin")).tone == "error"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("/roll Bob charm Thug 2", "/roll Bob charm vs Thug 2"),
        ("/char Amy note owes a favour", '/char Amy note "owes a favour"'),
        ("/hazard Amy fire", "/hazard Amy fire DC6"),
    ],
)
async def test_a_sentence_gets_a_button(party, typed, offered):
    assert offered in (await party.refused(typed)).buttons


async def test_clear_all_after_a_name_leaves_the_others_alone(party):
    await party.setup("/mark party prone", "/mark Bob clear all")
    assert ((await party.who("Amy")).conditions, (await party.who("Bob")).conditions) == (("prone",), ())


async def test_a_bare_order_only_shows_it(ordered):
    before = await ordered.state()
    said = await ordered.say("/fight order")
    assert "Thug 1, Amy, Bob, Thug 2" in said
    assert await ordered.state() == before
    await ordered.say("/fight order initiative")
    assert not (await ordered.state()).fight.by_hand


async def test_a_fix_never_becomes_a_name(party):
    await party.setup("/char rename Thug2 Jack")
    await party.refused("/fix Amy ammo 10")


async def test_plain_dice_never_name_a_hidden_actor(party):
    await party.setup("/npc Ghost hidden")
    assert (await party.refused("/roll 2d6 as=Ghost")).private


@pytest.mark.parametrize("edition", ["modern", "1986"])
async def test_things_change_hands_as_they_are(edition, modern):
    await modern.say(f"/table edition {edition}")
    await modern.setup('amy: /char new Amy pistol ammo=3 kevlar +"Rope" money=30', "bob: /char new Bob")
    await modern.say('/char give pistol kevlar "rope" money=20 to Bob', "amy")
    amy, bob = await modern.who("Amy"), await modern.who("Bob")
    assert (amy.weapons, amy.hands, amy.armor, amy.belongings, amy.career.money) == ((), (), (), (), 10)
    assert (bob.weapons[0].ammo, len(bob.armor), bob.belongings, bob.career.money) == (3, 1, ("Rope",), 20)
    for line in ("money=11 Bob", "money=-5 Bob", "pistol Bob", "pistol Amy as=Bob", "money=1 Amy"):
        await modern.refused(f"/char give {line}", "amy")


@pytest.mark.parametrize("edition", ["modern", "1986"])
async def test_the_gm_can_end_a_round_and_anybody_can_improvise(modern, edition):
    await modern.setup(f"/table edition {edition}", "amy: /char new Amy", "/npc 3 Thug", "/fight start", "/next Amy")
    assert (await modern.say("/act improvise # drinks", "amy")).noted("comment", detail="drinks")
    await modern.refused("/next round", "amy")
    said = await modern.say("/next round")
    assert said.noted(TurnBegins, round=2)
    assert len(said.every(TurnBegins)) == 1
    assert (await modern.up())[0] == 2


async def test_the_map_measures_and_takes_a_direction(modern):
    await modern.setup("amy: /char new Amy", "/npc Thug", "/map new 9x9", "/map place Amy C8 Thug C2")
    said = await modern.say("/map Amy Thug", "amy")
    assert all(part in said for part in ("Thug", "6 m", "in sight"))
    await modern.say("/act move 2 north", "amy")
    token = (await modern.who("Amy")).token
    assert (token.column, token.row) == (2, 5)  # C6
    await modern.say("/map cover blocked C4")
    said = await modern.say("/map Thug", "amy")
    assert all(part in said for part in ("Amy", "4 m", "out of sight"))
    await modern.refused("/act move 9 north", "amy")


async def test_a_mark_for_a_round_on_somebody_who_has_acted_lasts_through_their_next_turn(party):
    await party.setup("/fight start Amy Bob", "/fight order Amy Bob", "/next Amy", "/next Bob")
    await party.setup("/mark Amy prone for 1 round", "/next")
    assert (await party.up(), (await party.who("Amy")).has("prone")) == ((2, "Amy"), True)
    await party.say("/next")
    assert not (await party.who("Amy")).has("prone")


@pytest.mark.parametrize("terms", ["familiar", "Forests", "familiar Forests"])
async def test_familiarity_counts_once(party, terms):
    await party.setup("/char Amy stealth=12 familiarity=Forests")
    assert (await party.say(f"/roll stealth {terms}", "amy")).roll.chance.sc == 12 * (5 + 1)


async def test_a_stun_weapon_is_not_called_too_slight(party):
    assert "does not wound" in await party.say("/hit Amy DC6S QR1 left leg")
