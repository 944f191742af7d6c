"""A hidden NPC does not give itself away: not by a line, by its name or by its turn."""

import pytest

from bot.engine import pinned_board
from bot.markup import unmarked
from bot.rules.events import Check
from tests.table import Said
from tests.twins import seated, split

SNIPER = ("/npc Sniper firearms=19 rifle hidden", "/npc Guard firearms=9 pistol")
FIGHT = (*SNIPER, "/fight start Amy Bob Guard Sniper", "/fight order Amy Sniper Guard Bob")


@pytest.mark.parametrize(
    ("line", "is_secret"),
    [
        ("/attack Amy as=Sniper", True),
        ("/fight start Amy Sniper", True),
        ("/treat Bob as=Sniper", True),
        ("/hit Guard DC8 QR3 chest armor=kevlar", True),
        ("/attack Amy as=Guard +2", True),
        ("/log note @amy secret You know that face", True),
        ("amy: /roll stealth secret # I steal the key", True),
        ("/hit Guard DC8 QR3 chest pain=63", True),
        ("/hit Guard DC8 QR3 chest", False),
        ("/hit Guard DC8 QR3 location=5 pain=1", False),
        ("/wound Guard +1", False),
        ("/hit Amy DC8 QR3 chest armor=kevlar", False),
        ("/attack Amy as=Guard", False),
        ("/fight start npcs party", False),
        ("amy: /attack Guard +2", False),
    ],
)
async def test_a_line_that_says_more_than_its_reply_is_kept_from_the_table(store, line, is_secret):
    table = await seated(store, *SNIPER, "/wound Bob +1")
    said = await table.say(*split(line))
    assert (said.private or said.reply.envelope.line_is_secret) == is_secret


@pytest.mark.parametrize("line", ["/char new Sniper", "/char Sniper", "/char rename Sniper", "/attack Sniper"])
async def test_a_hidden_npcs_name_is_answered_as_any_free_name(store, line):
    with_npc, without = await seated(store, SNIPER[0]), await seated(store, "/npc Lurker hidden")
    first, second = await with_npc.attempt(line, "amy"), await without.attempt(line, "amy")
    assert (first.text, first.buttons) == (second.text, second.buttons)


async def test_the_gm_is_asked_once_which_namesake_is_meant(store):
    table = await seated(store, *SNIPER, "amy: /char new Sniper")
    assert ((await table.who("Sniper")).owner, (await table.who("Sniper 2")).visibility) == ("amy", "hidden")
    asked = await table.refused("/wound Sniper +1")
    assert list(asked.buttons.values()) == ['/wound "Sniper 2" +1', '/wound "Sniper" +1']
    await table.tap("The hidden Sniper 2")
    await table.say("/wound Sniper +2")
    assert ((await table.who("Sniper")).wound, (await table.who("Sniper 2")).wound) == (2, 1)


@pytest.mark.parametrize("lines", [("/roll rifle as=Sniper",), ("/char use Sniper", "/roll rifle")])
async def test_a_stored_line_follows_the_npc_to_its_new_name(store, lines):
    table = await seated(store, *SNIPER, *lines)
    number = (await store.load(table.channel)).number
    await table.say("/char new Sniper", "amy")
    assert (await table.say(f"/roll again {number}")).one(Check).chance.who == "Sniper 2"


async def test_undo_gives_the_npc_its_name_back(store):
    table = await seated(store, *SNIPER)
    before = await table.state()
    await table.setup("amy: /char new Sniper", "amy: /undo")
    assert await table.state() == before
    await table.say("/wound Sniper +1")


async def what_players_see(table):
    card = await table.say("/next", "amy")
    _, board = await pinned_board.current(table.game, table.channel)
    refusals = [(await table.tap(label, "bob", fails=True)).text for label in ("Shoot", "Attack…", "End turn")]
    return card.text, card.buttons, unmarked(board.text), refusals


async def test_a_hidden_turn_looks_like_that_of_the_next_foe(store):
    hidden = await seated(store, *FIGHT)
    plain = await seated(store, *SNIPER, "/fight start Amy Bob Guard", "/fight order Amy Guard Bob")
    assert await what_players_see(hidden) == await what_players_see(plain)
    assert await hidden.up() == (1, "Sniper")


async def test_the_gm_plays_a_hidden_turn_from_a_private_card(store):
    table = await seated(store, *FIGHT)
    said = await table.say("/next")
    (card,) = (part for part in said.reply.then if not part.revises)
    assert card.private
    assert Said(card).first.startswith("Sniper is up")
    assert (await table.tap("Shoot")).roll.chance.who == "Sniper"
    await table.tap("End turn")
    assert await table.up() == (1, "Guard")


@pytest.mark.parametrize("line", ["/attack Amy", "/next"])
async def test_a_gm_who_has_seen_only_the_tables_card_is_asked_first(store, line):
    table = await seated(store, *FIGHT, "amy: /next")
    before = await table.state()
    assert "Sniper is up" in await table.say(line)
    assert await table.state() == before
    await table.tap("Turn card")
    await table.say(line)
    assert await table.state() != before


async def test_the_other_foes_buttons_do_not_act_for_the_hidden_one(store):
    table = await seated(store, *FIGHT, "amy: /next")
    assert "Sniper is up" in await table.tap("Shoot", fails=True)


async def test_no_details_button_tells_that_a_line_also_moved_somebody_hidden(store):
    table = await seated(store, *SNIPER, "/map new 10x10")
    both, one = await table.say("/map place Amy C3 Sniper D8"), await table.say("/map place Amy C4")
    assert list(both.buttons) == list(one.buttons)


@pytest.mark.parametrize(
    "line", ["/mark everyone but Sniper prone", "/fight start everyone except the snipers", "/roll Guard PC14"]
)
async def test_so_is_one_that_only_leaves_a_hidden_npc_out_or_gives_a_score(store, line):
    table = await seated(store, *SNIPER)
    assert (await table.say(line)).reply.envelope.line_is_secret


async def test_the_gm_alone_hears_that_a_group_took_in_somebody_hidden(store):
    table = await seated(store, *SNIPER)
    said = await table.say("/mark everyone prone")
    assert "Sniper" not in said
    assert [(part.private, "Sniper" in part.text) for part in said.reply.then] == [(True, True)]


async def test_a_copy_of_a_hidden_npc_with_a_templates_name_is_of_that_npc(store):
    table = await seated(store, "/npc Assassin ST15 hidden", "/npc Killer like=Assassin")
    killer = await table.who("Killer")
    assert (killer.scores["ST"], killer.visibility) == (15, "hidden")


async def test_in_1986_the_card_that_stands_in_has_its_points_and_its_sides_roll(classic):
    await classic.setup("amy: /char new Amy pistol", "/npc Thug AG12 PC12 pistol")
    plain = await classic.say("/fight start")
    await classic.setup("/undo", "/npc Zed AG18 PC18 hidden")
    hidden = await classic.say("/fight start")
    assert await classic.up() == (1, "Zed")
    assert (hidden.text, list(hidden.buttons)) == (plain.text, list(plain.buttons))


@pytest.mark.parametrize("stance", ["ambush=party", "cautious=cultists"])
async def test_a_side_whose_members_are_all_hidden_is_never_named(store, stance):
    table = await seated(store, "/npc Ninja side=cultists hidden")
    said = await table.say(f"/fight start Amy Ninja {stance}")
    assert "cultists" in said.full
    assert "cultists" not in f"{said.text} {said.menus}"


async def test_a_hidden_vehicle_is_named_by_no_sheet_or_roll_of_those_aboard(store):
    table = await seated(store, "/npc Mimic machine hidden", "/char Amy aboard=Mimic secret", "/wound Mimic +2")
    for line in ("/char", "/roll cars", "/export", "/export Amy"):
        said = await table.say(line, "amy")
        assert "Mimic" not in f"{said.text} {said.files}"


@pytest.mark.parametrize("line", ["/wound Amy +1", '/mark Amy "blessed" +1', "/map resize 10x9"])
async def test_a_secret_at_the_table_does_not_change_how_an_open_line_is_answered(store, line):
    table = await seated(store, *SNIPER, "/map ready street", '/mark Amy "cursed" -1 secret')
    assert not (await table.say(line)).reply.envelope.line_is_secret


@pytest.mark.parametrize("place", ["H8", "H2"])
@pytest.mark.parametrize("die", ["pain=50", "location=5"])
async def test_a_players_dice_for_a_blast_do_not_tell_whether_it_caught_anybody(store, place, die):
    table = await seated(store, *SNIPER, "/char Amy +frag", "/map new 12x10", "/map place Amy A1 Sniper H8")
    assert (await table.refused(f"/attack {place} frag roll=1 {die}", "amy")).stopped_by("enters an NPC's die")


async def test_the_gm_is_asked_about_a_short_form_of_a_hidden_name_too(store):
    table = await seated(store, '/npc "Lord Vex" hidden', "amy: /char new Vex")
    await table.refused('/char Vex note="the killer"')
    assert (await table.tap("The hidden Lord Vex")).private


async def test_new_npcs_leave_no_gap_for_the_hidden_ones_of_their_kind(store):
    table = await seated(store, "/npc 2 Thug hidden", "/wound Thug4 +1")
    assert (await table.say("/npc Thug")).noted("renamed", who="Thug 6", old_name="Thug 4")
    thugs = {name: (who.visibility == "hidden", who.wound) for name, who in (await table.state()).combatants.items()}
    assert [thugs[f"Thug {number}"] for number in (4, 5, 6)] == [(False, 0), (True, 0), (True, 1)]


async def test_neither_an_effects_end_nor_the_log_tells_a_player_of_the_hidden(store):
    table = await seated(store, *FIGHT)
    assert "until" not in await table.say('/mark Amy "pinned" -1 until Sniper')
    await table.tap("Shoot", "amy")
    assert "who=" not in await table.say("/log", "amy")


async def test_a_side_still_seems_to_roll_for_surprise_when_its_lookout_is_hidden(store):
    plain, hidden = await seated(store, "/npc Ogre"), await seated(store, "/npc Ogre", "/npc Lookout PC18 hidden")
    lines = [
        (await table.say("/fight start party Ogre npcs except thugs ambush=party")).text for table in (plain, hidden)
    ]
    assert all("Ogre · Perception" in text for text in lines)


async def test_a_foe_who_has_lost_the_round_does_not_stand_in(store):
    table = await seated(store, "/npc Ninja initiative=30 hidden side=cult")
    said = await table.say("/fight start surprised=npcs")
    assert await table.up() == (1, "Ninja")
    assert "Thug" not in said.first


async def test_an_encounter_that_is_loaded_again_leaves_no_gap(store):
    table = await seated(store, "/npc Thug hidden", "/fight save Ford", "/fight load Ford")
    seen = [
        who.name for who in (await table.state()).combatants.values() if not who.owner and who.visibility != "hidden"
    ]
    assert seen == [f"Thug {number}" for number in range(1, 7)]


async def test_the_map_marks_the_same_foe_as_up_as_the_card(store):
    table = await seated(store, *FIGHT, "/map ready street", "/next Sniper")
    hidden = await table.say("/map", "amy")
    await table.say("/next Guard")
    plain = await table.say("/map", "amy")
    assert (hidden.text, hidden.files) == (plain.text, plain.files)


async def test_the_first_of_a_hidden_kind_to_be_seen_has_no_telling_number(store):
    table = await seated(store, "/npc 3 Ninja hidden")
    await table.say("/npc Ninja reveal")
    assert (await table.who("Ninja")).visibility == "normal"


async def test_a_hidden_npc_is_left_out_of_a_gift_and_of_a_call_to_its_side(store):
    table = await seated(store, "/npc Amos hidden side=party")
    assert (await table.say("/char give pistol to Amos as=Thug1")).private
    assert "Amos" not in await table.say("/roll ask party search")


async def test_care_by_somebody_hidden_that_shows_no_result_is_private(store):
    table = await seated(store, *SNIPER, "/wound Amy +1")
    assert (await table.say("/treat Amy as=Sniper roll=91")).private


@pytest.mark.parametrize("care", ["as=Amy", "hospital"])
async def test_the_table_sees_no_roll_for_the_care_of_a_hidden_patient(party, care):
    await party.setup("/npc Spy side=party hidden", "/wound Bob Spy +2")
    said = await party.say(f"/treat party {care}")
    assert (said.text.count("Rolled"), said.full.count("Rolled")) == (1, 2)


@pytest.fixture(params=["modern", "1986"])
async def lurking(modern, request):
    """The hidden Lurker is up, and the table is shown the Archer's card."""
    await modern.setup(f"/table edition {request.param}", "amy: /char new Amy", "/npc Archer")
    await modern.setup("/npc Lurker like=bandit hidden", "/fight start", "/next Amy")
    return modern, await modern.say("/next Lurker")


async def test_a_player_who_fetches_the_card_leaves_the_gms_private_one_good(lurking):
    table, said = lurking
    (real,) = [part for part in said.reply.then if part.private and part.buttons]
    await table.say("/turn", "amy")
    await table.say(real.buttons[0].line, table=table.channel)
    assert table.game.ending.call.scene["Lurker"] != table.game.ending.call.start.combatants["Lurker"]


async def test_a_tap_for_the_stand_in_tells_the_gm_who_is_really_up(lurking):
    table, said = lurking
    refused = await table.refused(said.card.reply.buttons[0].line, table=table.channel)
    assert "Lurker is up, and hidden" in refused
