"""A person's library."""

import json

import pytest

from bot.engine import libraries
from bot.engine.autocomplete import suggest
from tests.table import Table


@pytest.fixture
async def elsewhere(store):
    table = Table(store, channel="2")
    await table.setup("/table gm me")
    return table


async def saved_by(table, user):
    return [listed.name for listed in await table.game.store.library(user).listing()]


async def test_a_saved_character_has_no_wounds_and_is_a_copy(party, elsewhere):
    await party.setup("/wound Amy =3", "/char Amy ammo=1 prone", "amy: /char save")
    assert "Use my saved character" in (await elsewhere.say("/roll stealth", "amy")).buttons
    await elsewhere.tap("Use my saved", "amy")
    amy = await elsewhere.who("Amy")
    assert (amy.owner, amy.wound, amy.conditions, amy.weapons[0].ammo, amy.scores["Firearms"]) == ("amy", 0, (), 15, 17)
    assert (await party.who("Amy")).wound == 3


async def test_only_its_owner_sees_a_library(party):
    blank = (await party.say("/library")).text
    await party.setup("amy: /roll save quiet stealth +1")
    assert "quiet" in await suggest(party.game, party.request("/roll q", "amy"))
    assert "quiet" not in await suggest(party.game, party.request("/roll q", "bob"))
    await party.refused("/roll quiet", "bob")
    assert (await party.say("/library")).text == blank
    assert (await party.say("/library", "amy")).text != blank
    assert "quiet" not in await party.say("/log")


async def test_a_named_roll_takes_more_terms_and_anyone_can_roll_it_again(party):
    await party.setup("amy: /roll save quiet WP +1")
    assert (await party.say("/roll quiet -2", "amy")).roll.chance.sc == 66
    assert (await party.tap("Again", "bob")).roll.chance.sc == 48


@pytest.mark.parametrize("line", ["/roll save stealth WP", "/roll save again WP", "/roll save quiet nonsense"])
async def test_a_roll_that_could_not_be_used_is_not_saved(party, line):
    await party.refused(line, "amy")
    assert await saved_by(party, "amy") == []


async def test_copies_come_from_the_table_and_then_the_library(party, elsewhere):
    await party.setup("/npc save Thug")
    await elsewhere.setup(
        "/npc 2 Thug", "/char Thug1 firearms=9", "/npc Thug", "/npc Thug WP9", "/npc Brute like=Thug2"
    )
    scores = [who.scores.get("Firearms") for who in (await elsewhere.state()).combatants.values()]
    assert scores == [9, 12, 9, None, 12]


async def test_an_encounter_brings_its_map_and_is_added_beside_the_party(party, elsewhere):
    await party.setup("/map new 9x9", "/map place Thug1 H2 Thug2 H4", "/char Thug2 hidden", "/fight save Ford")
    await elsewhere.setup("eve: /char new Eve", "/fight load ford")
    table = await elsewhere.state()
    assert list(table.combatants) == ["Eve", "Thug 1", "Thug 2"]
    assert table.combatants["Thug 2"].token == (await party.who("Thug 2")).token
    assert table.combatants["Thug 2"].visibility == "hidden"
    assert table.combatants["Eve"].token


async def test_another_edition_is_refused(party, elsewhere):
    await party.setup("amy: /char save")
    await elsewhere.setup("/table edition 1986")
    assert "modern" in await elsewhere.refused("/char load", "amy")


async def test_overwriting_asks_and_undo_leaves_a_library_alone(party, elsewhere):
    await party.setup("amy: /char save", "amy: /char WP12")
    assert "Overwrite" in (await party.attempt("/char save", "amy")).buttons
    await party.tap("Overwrite", "amy")
    await party.setup("/undo")
    await elsewhere.setup("amy: /char load")
    assert (await elsewhere.who("Amy")).scores["WP"] == 12


async def test_a_library_comes_back_from_its_export_and_a_bad_file_changes_nothing(party):
    await party.setup("/npc save Thug", "/fight save Ford", "/roll save quiet 2d6")
    content = (await party.say("/export library")).reply.files[0].content
    damaged = json.loads(content)
    damaged["library"][-1]["combatants"][0]["weapons"][0]["name"] = "Banana"
    await party.refused("/import", "bob", upload=json.dumps(damaged).encode())
    assert await saved_by(party, "bob") == []
    await party.say("/import", "bob", upload=content)
    assert (await party.say("/export library", "bob")).reply.files[0].content == content


async def test_one_characters_export_is_taken_anywhere(party, elsewhere):
    await party.setup("/char Amy stealth=+3 field=Law claws=DC2M")
    await elsewhere.say("/import", "bob", upload=(await party.say("/export Amy", "amy")).reply.files[0].content)
    there, here = await elsewhere.who("Amy"), await party.who("Amy")
    assert (there.owner, there.scores, there.career, there.weapons) == ("bob", here.scores, here.career, here.weapons)
    await party.refused("/export Thug1", "amy")


async def test_a_full_library_refuses_more(party, monkeypatch):
    monkeypatch.setattr(libraries, "MAX_THINGS", 1)
    await party.setup("amy: /char save")
    await party.refused("/roll save quiet 2d6", "amy")
    assert await saved_by(party, "amy") == ["Amy"]
    await party.say("/roll save quiet 2d6", "bob")


@pytest.mark.parametrize(("line", "button"), [("/table forget me", "Erase"), ("/library remove amy", "Remove")])
async def test_erasing(party, line, button):
    await party.setup("amy: /char save")
    await party.attempt(line, "amy")
    await party.tap(button, "amy")
    assert await saved_by(party, "amy") == []


async def test_join_and_add_foes_offer_what_it_holds(party):
    await party.setup("amy: /char save", "/npc save Thug", "/fight save Ford")
    assert (await party.say("/table foes")).menus["From your library"] == ["Ford", "Thug"]
    assert (await party.say("/table character", "amy")).menus == {"From your library": ["Amy"]}
    assert (await party.tap("Make a new one", "amy")).reply.form


async def test_another_gm_does_not_read_what_was_saved(party):
    await party.setup("/table gm @eve", "/roll save treachery stealth")
    assert "treachery" in await party.say("/log")
    assert "treachery" not in await party.say("/log", "eve")


@pytest.mark.parametrize(
    ("save", "load"), [("/npc save Boss", "/npc load Boss"), ("/fight save Den", "/fight load Den")]
)
async def test_a_saved_npc_keeps_the_gms_note(modern, save, load):
    await modern.setup("/npc Boss ST14", '/char Boss note="is the mayor" secret', save, "/char remove Boss", load)
    assert (await modern.who("Boss")).secret_note == "is the mayor"
    assert "mayor" in await modern.say("/char Boss")
    assert "mayor" not in await modern.attempt("/char Boss", "amy")


async def test_a_backup_of_the_library_keeps_notes_and_who_is_off_stage(modern):
    await modern.setup("/npc Boss ST14 offstage", '/char Boss note="is the mayor" secret', "/fight save Den")
    backup = (await modern.say("/export library")).files["library.json"]
    await modern.setup("/char remove Boss", "/table gm @eve")
    await modern.say("/import", "eve", upload=backup)
    await modern.say("/fight load Den", "eve")
    boss = await modern.who("Boss")
    assert (boss.secret_note, boss.offstage) == ("is the mayor", True)


async def test_npc_load_takes_the_saved_one_though_a_namesake_is_here(modern):
    await modern.setup("/npc Boss ST14", "/npc save Boss", "/char Boss ST3", "/npc load Boss")
    assert (await modern.who("Boss 2")).scores["ST"] == 14
