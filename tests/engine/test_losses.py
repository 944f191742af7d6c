"""Nobody changes what is not theirs, and nothing is lost unasked."""

import json
import re

import pytest

from bot.commands.table import log
from tests.table import Table
from tests.twins import CAST, seated

WEAK_PISTOL = b"name,kind,skill,dc,type\nPistol (9mm),ranged,Firearms,1,I\n"


@pytest.mark.parametrize("by_file", [False, True])
async def test_a_characters_house_gear_waits_for_the_gms_leave(store, by_file):
    home = Table(store, channel="home")
    await home.setup("amy: /table gm me", "amy: /char new Zoe pistol points=5")
    await home.say("/import", "amy", upload=WEAK_PISTOL)
    await home.attempt("/table yes", "amy")
    assert (await home.state()).house.weapons
    await home.say("/char save Zoe", "amy")
    (file,) = (await home.say("/export Zoe", "amy")).files.values()
    table = await seated(store)
    await (table.refused("/import", "amy", upload=file) if by_file else table.refused("/char load Zoe", "amy"))
    assert "Pistol (9mm)" in await table.tap("Ask the GM", "amy")
    await home.setup("amy: /char Zoe points=50", "amy: /char save Zoe", "amy: /table yes")
    allowed = await table.tap("Allow")
    assert allowed.noted("brings points", who="Zoe", points=5)
    assert (await table.who("Zoe")).owner == "amy"


@pytest.mark.parametrize("going", ["/char remove Cop", "/undo"])
async def test_a_combatants_number_is_never_reused(store, going):
    table = await seated(store, "/npc Cop")
    rank = (await table.who("Cop")).rank
    await table.setup(going, "eve: /char new Eve")
    await table.refused(f"/attack who={rank}", "amy", table=table.channel)


@pytest.mark.parametrize(("undoer", "are_the_same"), [("amy", True), ("gm", False)])
async def test_a_players_own_undo_gives_no_new_dice(store, undoer, are_the_same):
    table = await seated(store)
    assert (await table.say("/attack Thug1", "amy", dice=[98])).roll.qr == 7
    await table.say("/undo", undoer)
    await table.setup(
        "amy: /roll stealth", "amy: /attack Thug1 roll=99", "amy: /undo", "amy: /hit Amy DC9", "amy: /undo"
    )
    assert ((await table.say("/attack Thug1", "amy")).roll.qr == 7) == are_the_same
    assert (await table.say("/attack Thug2", "amy")).roll.qr == 1


@pytest.mark.parametrize("addition", ["/npc Boss", "/map cover wall A1"])
async def test_a_practice_fight_that_the_gm_adds_to_is_a_real_one(empty, addition):
    await empty.setup("/table gm me", "amy: /fight practice", addition)
    await empty.refused("/fight end", "amy")
    await empty.say("/fight end")
    assert (await empty.state()).map


async def test_a_reset_says_where_it_erases_and_hands_over_a_copy(store):
    table = await seated(store)
    before = await table.state()
    asked = await table.say("/table reset", channel="thread", parent=table.channel)
    assert asked.private
    assert "parent channel" in asked
    await table.tap("Erase")
    await table.say("/import", upload=asked.files["table.json"])
    assert await table.state() == before


async def test_clearing_the_foes_away_asks_about_the_rest(store):
    fight = ("/fight start", "/wound Thug1 =6", "/fight end")
    table = await seated(store, "/npc Sniper hidden", *fight)
    asked = await table.tap("Clear the foes away")
    assert asked.private
    assert "Thug 2, Thug 3, Sniper (hidden)" in asked
    await table.tap("Only the fallen")
    assert set((await table.state()).combatants) == {"Amy", "Bob", "Thug 2", "Thug 3", "Sniper"}


async def test_an_update_keeps_points_and_fields(store):
    table = await seated(store, "amy: /char save Amy", "/char Amy points+7 field=Medicine", "amy: /char load Amy")
    await table.tap("Update", "amy")
    career = (await table.who("Amy")).career
    assert (career.points, list(career.fields)) == (7, ["Medicine"])


async def test_a_dropped_weapon_is_saved_with_its_owner(store):
    table = await seated(store, "amy: /act discard pistol", "amy: /char save Amy")
    other = Table(store, channel="other")
    await other.say("/char load Amy", "amy")
    assert not (await table.who("Amy")).carried("Pistol (9mm)")
    assert (await other.who("Amy")).carried("Pistol (9mm)")


async def test_a_prepared_map_outlasts_a_change_of_edition(empty):
    await empty.setup("/table gm me", "/map new 8x8", "/map cover wall B2")
    before = (await empty.state()).map
    await empty.say("/table edition 1986")
    assert (await empty.state()).map == before


async def test_a_lent_pistol_comes_back_with_the_rounds_that_it_had(store):
    table = await seated(
        store, "/char Amy ammo=1", "/char give pistol to Thug1 as=Amy", "/char give pistol to Amy as=Thug1"
    )
    assert [(await table.who(name)).carried("Pistol (9mm)").ammo for name in ("Amy", "Thug 1")] == [1, 15]


async def test_more_smoke_than_a_map_holds_is_refused(store):
    await (await seated(store, "/map new 10x10")).refused("/map cover smoke A1:F5")


async def forget_amy(table, **place):
    await table.say("/table forget me", "amy", **place)
    return await table.say("/table yes", "amy", **place)


async def test_a_forgotten_player_leaves_everyone_elses_undo_and_entries(store):
    table = await seated(store, "/fight start", "/wound Thug1 +1")
    first_wound = (await store.load(table.channel)).number
    await table.setup(
        "amy: /wound me +1", "/wound Amy Bob +2", "amy: /attack Thug2", "/log note @amy secret okapi", "/next Amy"
    )
    await forget_amy(table)
    assert "okapi" in await table.say("/log")
    await table.setup(f"/undo {first_wound}", "/table yes")
    state = await table.state()
    assert {name: who.wound for name, who in state.combatants.items() if who.wound} == {}
    assert "Amy" not in (*state.combatants, *state.fight.order)
    await table.setup("/next", "/undo")
    for (text,) in await store.read("SELECT entry || ifnull(earlier, '') FROM journal UNION SELECT body FROM records"):
        assert "amy" not in text


@pytest.mark.parametrize("channel", [None, "her own"])
async def test_the_table_is_told_of_a_forgotten_player_and_gets_the_next_card(store, channel):
    table = await seated(store, "/fight start Amy Bob Thug1", "/fight order Amy Bob")
    reply = (await forget_amy(table, channel=channel)).reply
    notice = reply.elsewhere[0] if channel else reply.then[0]
    card = notice.then[0]
    assert (notice.private, card.pings, notice.envelope.channel) == (False, ("bob",), table.channel)
    assert "Amy left the table" in notice.text
    end_turn = next(button for button in card.buttons if button.label == "End turn")
    await table.say(end_turn.line, "bob", table=table.channel)
    assert await table.up() == (1, "Thug 1")


async def test_undo_after_the_fix_of_a_roll_asks_before_it_takes_an_older_change(store):
    table = await seated(store, "/roll Amy PC", "/fix +1")
    before = await table.state()
    assert "Undo it" in (await table.say("/undo")).buttons
    assert await table.state() == before


async def test_armor_that_is_given_to_somebody_who_wears_the_same_is_carried(store):
    table = await seated(store, "/char Amy Bob +kevlar")
    await table.say("/char give kevlar to Bob", "amy")
    assert (await table.who("Bob")).belongings == ("Ballistic Vest",)
    await table.say("/char give kevlar to Amy", "bob")
    amy, bob = await table.who("Amy"), await table.who("Bob")
    assert [len(who.armor) + len(who.belongings) for who in (amy, bob)] == [1, 1]


@pytest.mark.parametrize("line", ["/map new 10x10", "/map ready street", "/map resize 5x5", "/map clear"])
async def test_drawn_terrain_goes_only_after_a_yes(store, line):
    table = await seated(store, "/map new 10x10", "/map cover blocked H1-H9")
    assert "9 hexes" in await table.say(line)
    assert (await table.state()).map.terrain["H5"] == "blocked"
    await table.say("/table yes")
    board = (await table.state()).map
    assert board is None or board.terrain.get("H5") != "blocked"


@pytest.mark.parametrize("line", ["/map new 10x10", "/map ready room", "/map resize 5x5", "/map clear"])
async def test_a_ready_map_goes_with_no_question(store, line):
    table = await seated(store, "/map ready street")
    before = (await table.state()).map
    await table.say(line)
    assert (await table.state()).map != before


async def test_a_saved_encounter_keeps_who_is_aboard_what(store):
    table = await seated(store, "/char remove npcs", "/npc Orc WP8", "/npc Cart car driven by Orc", "/fight save Ford")
    await table.say("/fight load Ford")
    people = (await table.state()).combatants
    (cart,) = [name for name in people if name.startswith("Cart") and name != people["Orc"].aboard]
    assert [who.aboard for who in people.values() if who.name.startswith("Orc")] == ["Cart", cart]


async def test_a_separate_table_gets_dropped_weapons_and_no_missing_vehicle(store):
    table = await seated(store, "amy: /act discard pistol", "/npc Cart car driven by Amy")
    await table.say("/table separate", channel="thread", parent=table.channel)
    copy = await table.state("thread")
    assert [(lying.owner, lying.item.name) for lying in copy.litter] == [("Amy", "Pistol (9mm)")]
    assert copy.combatants["Amy"].aboard == ""


async def test_a_smoke_grenade_never_takes_the_place_of_another_cloud(classic):
    await classic.setup("amy: /char new Amy throwing=20 smoke x2", "/map new 30x30", "/map place Amy Z20 facing N")
    await classic.setup("/map cover smoke A1-A20", "/act prepare smoke as=Amy")
    await classic.say("/attack Z15 smoke as=Amy")
    assert len((await classic.state()).map.clouds) == 21


async def test_a_declared_plan_is_kept_whole_or_refused(classic):
    plan = "I run to the door, kick it open, and shoot the guard unless he drops his gun first"
    await classic.setup("amy: /char new Amy", "/npc Thug", "/fight start", f"amy: /act declare # {plan}")
    assert plan in await classic.say("/fight")
    assert (await classic.refused(f"/act declare # {plan} {plan}", "amy")).stopped_by("plan too long")


async def test_a_recap_has_the_whole_of_a_long_note(store):
    note = "The magistrate lied about the ledger. " * 10 + "Ask the reeve"
    assert note in await (await seated(store, f"/log note {note}")).say("/log recap")


async def test_a_log_that_is_too_long_for_one_file_comes_in_several(store, monkeypatch):
    monkeypatch.setattr(log, "_LOG_FILE_ENTRIES", 50)
    table = await seated(store, *["/roll 1d6"] * 120)
    said = await table.say("/log file")
    files = [said.files["log.txt"]]
    while "Earlier" in said.buttons:
        said = await table.say(said.buttons["Earlier"])
        files.append(said.files["log.txt"])
    numbers = [int(number) for file in reversed(files) for number in re.findall(rb"No\. ([0-9]+)", file)]
    assert numbers == list(range(1, 120 + len(CAST) + 1))


async def test_an_import_names_what_it_cuts_short_and_counts_what_it_leaves_out(modern):
    gear = ["a " + "very " * 30 + "long rope", *(f"trinket no{number}" for number in range(80))]
    said = await modern.say("/import", upload=json.dumps({"name": "Mara", "base": {}, "gear": gear}).encode())
    assert "cut short: a very" in said
    assert "and 11 more" in said  # 81 things, of which a sheet holds 50 and the reply names 20


@pytest.mark.parametrize("note", ["Secret door behind the altar", "Private Jones owes us", "hidden stairs lead down"])
async def test_a_note_that_starts_like_a_privacy_word_is_asked_about_and_kept_whole(store, note):
    table = await seated(store)
    assert (await table.say(f"/log note {note}", "amy")).private
    await table.tap("Show everyone", "amy")
    assert note in await table.say("/log notes", "bob")


@pytest.mark.parametrize("opening", ["secret Bob", "Secret: Bob", "Secret the mayor", "Hidden, Bob", "private Bob"])
async def test_a_plain_privacy_word_on_a_note_needs_no_question(store, opening):
    table = await seated(store)
    said = await table.say(f"/log note {opening} did it")
    assert said.private
    assert said.noted("log note", text=f"{opening.partition(' ')[2]} did it")


@pytest.mark.parametrize(("answer", "amys"), [("From the GM", 100), ("From Amy", 70)])
async def test_the_gms_gift_on_a_players_turn_asks_whose_it_is(store, answer, amys):
    table = await seated(store, "/fight start", "/next Amy")
    await table.refused("/char give Bob 30 money")
    await table.tap(answer)
    assert [(await table.who(name)).career.money for name in ("Amy", "Bob")] == [amys, 80]


@pytest.mark.parametrize("up", ["Amy", "Thug1"])
async def test_the_gm_gives_points_on_anybodys_turn(store, up):
    table = await seated(store, "/fight start", f"/next {up}", "/char give Bob 5 xp")
    assert (await table.who("Bob")).career.points == 5


async def test_the_gms_undo_of_something_else_gives_a_player_no_new_dice(store):
    table = await seated(store, "amy: /char Amy +rifle")
    await table.say("/attack Thug1", "amy", dice=[98])
    await table.setup("amy: /undo", "/undo")
    assert (await table.say("/attack Thug1", "amy")).roll.qr == 7


async def test_the_gms_gift_does_not_come_off_a_sheet_that_waits_to_be_handed_out(modern):
    sheets = [{"name": name, "base": {}, "gear": "pistol"} for name in ("Mara", "Zed")]
    await modern.say("/import", upload=json.dumps(sheets).encode())
    await modern.refused("/char give Mara pistol # money=30 is the reward")
    await modern.tap("From the GM")
    assert [(await modern.who(name)).weapons[0].count for name in ("Mara", "Zed")] == [2, 1]


async def test_replace_neither_doubles_a_dropped_weapon_nor_gives_another_action(store):
    table = await seated(store, "amy: /char save Amy", "/fight start", "/next Amy", "amy: /attack Thug1")
    await table.setup("/act discard pistol as=Amy", "amy: /char load Amy")
    await table.tap("Replace", "amy")
    assert not (await table.state()).litter
    await table.refused("/attack Thug2", "amy")


async def test_given_armor_keeps_what_it_covers(classic):
    await classic.setup("amy: /char new Amy kevlar:all", "bob: /char new Bob kevlar:chest")
    await classic.say("/char give kevlar to Bob", "amy")
    bob = await classic.who("Bob")
    assert (len(bob.armor[0].locations), len(bob.belongings)) == (7, 1)
