"""The ways in which people point at combatants."""

import pytest

CAST = (
    '/npc "Captain Rask"',
    '/npc "Captain Bly"',
    '/npc "Dex Okoro"',
    '/npc "Chief of Raiders" side=raiders',
    '/npc 2 "Orc Archer" side=raiders',
    '/npc 2 "pirates"',
    "/npc 2 Boss",
    "amy: /char new Amy",
    "bob: /char new Bob",
)
ARCHERS = {"Orc Archer 1", "Orc Archer 2"}
PIRATES = {"Pirates 1", "Pirates 2"}


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("Rask", {"Captain Rask"}),
        ("okoro", {"Dex Okoro"}),
        ("Dex", {"Dex Okoro"}),
        ("raiders", {"Chief of Raiders", *ARCHERS}),
        ("archers", ARCHERS),
        ("archer 2", {"Orc Archer 2"}),
        ("pirates", PIRATES),
        ("all pirates", PIRATES),
        ("all the orc archer", ARCHERS),
        ("party but Bob", {"Amy"}),
        ("raiders except for the archers", {"Chief of Raiders"}),
        ("everyone except npcs, raiders and Amy", {"Bob"}),
    ],
)
async def test_who_is_meant(classic, words, meant):
    await classic.setup(*CAST, f"/wound {words} +1")
    assert {who.name for who in (await classic.state()).combatants.values() if who.wound} == meant


@pytest.mark.parametrize("words", ["Captain", "boss", "all Rask"])
async def test_what_could_be_several_things_is_refused(classic, words):
    await classic.setup(*CAST)
    assert (await classic.refused(f"/wound {words} +1")).private


async def test_a_word_of_a_name_wins_over_the_start_of_a_weapons(classic):
    await classic.setup(*CAST)
    assert (await classic.say("/roll Dex ST")).roll.chance.who == "Dex Okoro"
    assert (await classic.say("/roll ST as=Rask")).roll.chance.who == "Captain Rask"


async def test_a_removal_is_told_in_one_line_that_keeps_the_hidden_hidden(classic):
    await classic.setup("/npc 2 Thug", "/npc Sniper hidden")
    assert (await classic.say("/char remove npcs")).text == "Removed Thug 1, Thug 2."


async def test_a_word_that_several_names_have_is_never_made_a_comment(classic):
    await classic.setup(*CAST)
    said = await classic.refused("/mark archer stunned")
    assert list(said.buttons) == ["/mark Orc Archer 1 stunned", "/mark Orc Archer 2 stunned"]


async def test_a_stand_in_with_no_name_is_in_no_group(classic):
    await classic.setup(*CAST)
    assert "How hard is the hit?" in await classic.refused("/hit stealth kevlar")


async def test_the_end_of_a_name_never_takes_a_hex(classic):
    await classic.setup('/npc "Droid C 4"', "/npc Thug", "/map new 9x9", "/map place Thug C4")
    assert (await classic.who("Thug")).token.column == 2
