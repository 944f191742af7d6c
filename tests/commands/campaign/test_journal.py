import time

import pytest

from bot.commands.campaign import journal
from bot.commands.table import notes


@pytest.fixture
def hours_pass(monkeypatch):
    now = [time.time()]
    monkeypatch.setattr("bot.engine.results.time.time", lambda: now[0])

    def advance(hours):
        now[0] += hours * 3600

    return advance


async def test_notes_and_search_show_only_what_the_caller_may_read(either):
    await either.setup("/log note The Ledger is forged", "/log note secret okapi has the ledger")
    await either.setup("/log note @bob secret zebra saw the ledger", "/log note a wrong ledger", "/undo")
    for line in ("/log notes", "/log search LEDGER"):
        for user, markers in {"amy": [], "bob": ["zebra"], "gm": ["okapi", "zebra"]}.items():
            said = await either.say(line, user)
            assert "forged" in said
            assert [word for word in ("okapi", "zebra", "wrong") if word in said] == markers


async def test_search_reaches_every_note_and_only_the_latest_of_the_rest(either, monkeypatch):
    monkeypatch.setattr(journal, "MOST_READ", 5)
    await either.setup("/log note an old Émeraude", "/roll d6 # a lost émeraude", *["/roll d6"] * 4)
    assert "lost" in await either.say("/log search ÉMERAUDE")
    await either.say("/roll d6")
    said = await either.say("/log search émeraude")
    assert ("old" in said, "lost" in said) == (True, False)


async def test_notes_come_in_pages_up_to_a_limit(modern, monkeypatch):
    monkeypatch.setattr(notes, "MAX_NOTES", 12)
    await modern.setup(*(f"/log note clue {letter}" for letter in "abcdefghijkl"))
    await modern.refused("/log note one more")
    assert "clue b" not in await modern.say("/log notes")
    older = await modern.tap("Older")
    assert ("clue a" in older, "clue b" in older, "clue c" in older) == (True, True, False)


async def test_the_recap_has_the_evening_and_nothing_secret(either):
    await either.setup("/npc 2 bandit", "/npc Okapi hidden", "/fight start", "/wound Amy 2", "/mark Bandit1 dead")
    await either.setup("/mark Bandit2 surrendered", "/fight end", "/char party points+5", "/char Bob points+9", "/undo")
    await either.setup('/char Bob +"ledger" money+30', '/char Bob +"okapi fur" secret', "/log note secret okapi")
    await either.say("/log note The magistrate lied")
    await either.say("/log note okapi in a thread", channel="2", parent="1")
    await either.say("/log recap")
    posted = await either.tap("Post it")
    assert not posted.private
    for line in (
        "A fight with Bandit 1 and Bandit 2 was won after 1 round. Bandit 1 died. Bandit 2 surrendered.",
        "The magistrate lied",
        "Bob · 5 points · 30 in money · ledger\n",
        "Amy · medium wound",
    ):
        assert line in posted
    assert "okapi" not in posted


async def test_an_evening_ends_at_a_gap_of_six_hours(either, hours_pass):
    for note, hours in (("first", 6), ("second", 5.9), ("third", 100)):
        await either.say(f"/log note {note}")
        hours_pass(hours)
    await either.say("/roll d6")
    said = await either.say("/log recap")
    assert [note for note in ("first", "second", "third") if note in said] == ["second", "third"]
    assert "first" in await either.tap("The evening before")


async def test_the_form_keeps_a_note_that_starts_with_a_privacy_word_whole(either):
    await either.say("/log write")
    await either.tap("fill Note=secret door in the cellar")
    await either.tap("Show everyone")
    assert "secret door in the cellar" in await either.say("/log notes", "amy")


async def test_gains_follow_a_new_name(either):
    await either.setup("/char Amy points+3", "/char rename Amy Ann", "/char Ann points+2")
    assert "Ann · 5 points" in await either.say("/log recap")


@pytest.mark.parametrize("text", ["to self: okapi", "for amy only: okapi", "whisper amy okapi"])
async def test_a_note_that_is_meant_for_one_is_never_posted(either, text):
    assert (await either.attempt(f"/log note {text}")).private


async def test_points_that_are_spent_were_still_gained(party):
    await party.setup("/char Amy points+5", "amy: /char buy stealth")
    assert "Amy · 5 points" in await party.say("/log recap")


async def test_another_players_secret_note_is_not_listed(either):
    await either.say("/log note secret okapi", "bob")
    assert "There are none yet" in await either.say("/log notes", "amy")


async def test_a_player_finds_nothing_from_another_thread(either):
    await either.say("/wound Amy 1 # okapi", channel="2", parent="1")
    assert "Nothing has those words" in await either.say("/log search change", "amy")
    assert "Nothing has those words" in await either.say("/log search okapi", "amy")


async def test_a_note_that_has_been_shown_is_an_open_one(party):
    note = await party.say("/log note secret The mayor did it")
    assert "mayor" not in await party.say("/log notes", "amy")
    await party.say(note.buttons["Show everyone"])
    for line in ("/log notes", "/log recap"):
        assert "The mayor did it" in await party.say(line, "amy")


async def test_taking_back_a_note_that_was_shown_erases_both(party):
    note = await party.say("/log note secret The mayor did it")
    await party.say(note.buttons["Show everyone"])
    await party.say(note.buttons["Take it back"])
    assert not await party.game.store.read("SELECT number FROM journal WHERE instr(entry, 'mayor')")


async def test_an_undo_after_a_roll_leaves_an_earlier_note(party):
    await party.setup("amy: /wound Amy +1", "amy: /log note The reeve lied", "amy: /roll stealth", "amy: /undo")
    assert "The reeve lied" in await party.say("/log notes", "amy")
