"""Nobody changes what is not theirs, and nothing is lost unasked."""

import pytest

from tests.table import Table
from tests.twins import seated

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
