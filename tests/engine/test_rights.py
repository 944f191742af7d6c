"""Roundabout ways for a player to change what is not theirs, or to learn what is hidden."""

import pytest

from bot.rules.events import Hit


@pytest.fixture
async def haunted(party):
    await party.setup("/npc Ghost ST17 sword hidden")
    return party


async def test_a_player_cannot_tire_the_other_side_of_a_roll(party):
    await party.refused("/roll WP vs Bob WP push", "amy")


async def test_a_player_cannot_spend_the_hero_points_of_their_target(classic):
    await classic.setup("amy: /char new Amy pistol=18 hero=9", "bob: /char new Bob hero=9", "amy: /attack Bob")
    await classic.say("/fix hero QR7", "amy")
    assert [(await classic.who(name)).stats["hero"] for name in ("Amy", "Bob")] == [3, 9]


@pytest.mark.parametrize(
    "lines",
    [["/hit Amy sword QR4 as=Ghost ST17"], ["/wound Ghost +1", "/fix Amy"], ["/hit sword as=Ghost"]],
)
async def test_a_gms_line_about_an_npc_is_not_read_or_reused(haunted, lines):
    await haunted.setup(*lines)
    (entry,) = await haunted.game.store.recent("1", 1)
    assert "Ghost" in await haunted.say("/log")
    for line in ("/log", f"/log {entry.number}", f"/roll again {entry.number}"):
        assert "Ghost" not in await haunted.attempt(line, "bob")


async def test_a_player_reads_their_own_line_until_the_gm_adds_to_it(haunted):
    await haunted.say("/attack Thug1 +1 # mine", "amy")
    logged = await haunted.say("/log", "amy")
    assert "/attack Thug1 +1 # mine" in logged
    assert "pain" not in logged
    await haunted.setup("/fix Ghost", "/table yes")
    assert "Ghost" not in await haunted.refused("/fix +1", "amy")
    assert "Ghost" not in await haunted.say("/log", "amy")


@pytest.mark.parametrize("line", ["/wound @gm +1", "/attack @gm", "/char @gm", "/odds attack @gm"])
async def test_the_gms_mention_does_not_lead_to_a_hidden_npc(haunted, line):
    with_no_character = await haunted.refused(line, "amy")
    await haunted.say("/char use Ghost")
    said = await haunted.refused(line, "amy")
    assert said.text == with_no_character.text
    assert "Ghost" not in said


async def test_a_hidden_npc_is_not_announced_by_a_fixed_removal(haunted):
    await haunted.say("/char remove Ghost")
    assert (await haunted.say("/fix # fled")).private


async def test_a_roll_against_a_hidden_npc_shows_only_the_open_side(haunted):
    said = await haunted.say("/roll Ghost stealth vs Amy search", dice=[91, 1])
    assert said.noted("wins", who="Amy", qr=1, against=7)
    assert "QR7" not in said
    assert "QR7" in said.full


async def test_a_blind_roll_cannot_be_fixed_into_view(party):
    await party.say("/roll pistol blind", "amy")
    await party.refused("/fix secret", "amy")


async def test_a_refused_secret_line_stays_out_of_the_public_log(party):
    await party.refused("/attack Bob knife blind # backstab", "amy")
    assert "backstab" not in await party.say("/log", "bob")


async def test_a_thread_is_not_read_from_its_parent(party):
    thread = {"channel": "thread", "parent": "1"}
    said = await party.say("/roll stealth # poison", "amy", **thread)
    await party.refused(said.buttons["Again"], "bob")
    await party.say("/mark Amy prone", **thread)
    assert "prone" not in await party.say("/undo")


async def test_leaving_a_fight_does_not_cancel_a_blow(party):
    await party.setup("/fight start", "/attack Bob sword left arm as=Thug1")
    await party.say("/fight leave", "bob")
    assert (await party.who("Bob")).wound


async def test_an_old_allow_button_asks_first(party):
    await party.setup("/fight start", "/next Thug1")
    await party.refused("/attack Thug2", "amy")
    refusal = await party.tap("Ask the GM", "amy")
    await party.say("/fight end")
    question = await party.say(refusal.buttons["Allow"])
    assert not (await party.who("Thug 2")).wound
    await party.say(question.buttons["Allow"])
    assert (await party.who("Thug 2")).wound
    await party.refused(refusal.buttons["Allow"])


async def test_a_double_click_answers_for_one_target_of_a_blast(classic):
    await classic.setup("amy: /char new Amy", "bob: /char new Bob", "/npc Thug frag", "/fight start", "/next Thug")
    take = (await classic.say("/attack frag Amy=2 Bob=2")).buttons["Take it"]
    await classic.say(take)
    await classic.refused(take)
    assert (await classic.say(take, "bob")).one(Hit).who == "Bob"


async def test_taking_the_seat_for_a_fix_does_both_once(empty):
    await empty.setup("amy: /char new Amy", "amy: /wound Amy +1")
    yes = (await empty.say("/fix +1", "bob")).buttons["Become the GM"]
    await empty.say(yes, "bob")
    await empty.refused(yes, "bob")
    await empty.tap("Fix that", "bob")
    assert (await empty.who("Amy")).wound == 2
    assert (await empty.game.store.load("1")).seats.gms == ("bob",)


@pytest.mark.parametrize("line", ["/attack Amy undefended", "/attack Amy parry", "/attack Thug1 armor=none"])
async def test_a_player_decides_nothing_for_a_target_without_the_gm(party, line):
    await party.refused(line, "bob")
    await party.tap("Ask the GM", "bob")
    assert (await party.tap("Allow")).roll.chance.who == "Bob"


async def test_a_players_hit_on_an_npc_waits_for_the_gm(party):
    refusal = await party.refused("/hit Thug1 DC8 QR3 chest", "amy")
    assert refusal.stopped_by("hit is for the GM", who="Thug 1")
    await party.tap("Ask the GM", "amy")
    await party.tap("Allow", "bob", fails=True)
    await party.tap("Allow")
    assert (await party.who("Thug 1")).wound == 8 // 2 // 2
