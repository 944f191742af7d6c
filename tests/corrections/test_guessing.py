"""An error offers what was meant as a button, and nothing is done until the tap."""

from random import Random

import pytest

from bot.books import listed
from bot.corrections import guessing
from bot.engine import failures
from bot.engine.registry import COMMANDS, find
from tests.twins import corrections, outcome, seated, split
from tests.world import HIDDEN, cast, random_sentence


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("amy: /roll stelth hrad", "amy: /roll stealth hard"),
        ("amy: /roll stealth 3", "amy: /roll stealth +3"),
        ("amy: /roll charm the sheriff", "amy: /roll charm"),
        ("amy: /roll study the ledger, IN +1", "amy: /roll IN +1"),
        ("amy: /attack thug 1 knfe", "amy: /attack Thug1 knife"),
        ("/roll stealth against Thug 1 pecreption as=Amy", "/roll Amy stealth vs Thug1 PC"),
        ("/wound bbo 1", "/wound Bob +1"),
        ("/wound Bob anohter 2", "/wound Bob +2"),
        ("/mark Bob unconcious", "/mark Bob unconscious"),
        ("/mark Amy laudanum -2 for 30 minutes", '/mark Amy "laudanum" -2 for 30 minutes'),
        ("/hit Thug 1 3 wounds", "/wound Thug1 +3"),
        ("/hit Bob DC6 chest crti", "/hit Bob DC6 chest QR1"),
        ("/hit Bob rigth leg DC7 QR1", "/hit Bob right leg DC7 QR1"),
        ("/hit dog bites Bob chest DC4 QR3", "/hit Bob chest DC4 QR3"),
        ("/char Amy auto", "/char Amy Autolasercannon"),
        ("/char Amy add lantern", '/char Amy +"lantern"'),
        ("/char Amy alchemy 14", '/char Amy "alchemy"=14'),
        ("/npc Thug1 WP12", "/char Thug1 WP12"),
        ("/npc Sniper hiden", "/npc Sniper hidden"),
        ("/npc Getaway Driver driving=15", '/npc "Getaway Driver" cars=15'),
        ("amy: /roll shoot the rope -3", "amy: /roll firearms -3"),
        ("/char Thug 2 is called Klaus", "/char rename Thug2 Klaus"),
        ("/npc guard dog", '/npc "Guard Dog"'),
    ],
)
async def test_the_first_button_does_what_was_meant(store, typed, meant):
    table = await seated(store)
    text, user = split(typed)
    first = corrections(await table.refused(text, user))[0]
    assert await outcome(table, f"{user}: {first}") == await outcome(await seated(store), meant)


@pytest.mark.parametrize(
    "line",
    [
        "/wound Bob is not dead",
        "/wound Bob almost dead",
        "/wound Bob -2 hp",
        "/mark Bob does not stand up",
        "/mark Bob sobered up",
        "/mark Bob helps Amy up",
        "/time a third of an hour",
        "/char Amy got robbed $20",
        "/char remove all goblins",
        "/roll Amy charm with a 2 penalty",
        "/attack Thug1 with a blunderbuss as=Amy",
        "/roll Amy charm +2 I slip him a fifty",
        "/time forty five minutes",
        "/roll Amy pistol -3 zero gravity",
        "/wound Bob fell down the cellar stairs, 2 levels",
        "/mark Amy no longer exhausted",
        "/npc Thug 1 is the boss, firearms 16",
        "/wound Amy +2, Bob is safe",
        "/wound Amy +2 Bob escapes",
        "/roll Amy stealth, Bob too",
        "/roll Amy athletics to climb 10 feet",
        "/mark Amy aint stunned",
        "/char Bob XY 13",
        "/map cover dark G1:J10",
        "/npc hidden daemonette",
        "/fight join Thug1",
    ],
)
async def test_no_button_is_better_than_a_wrong_one(store, line):
    table = await seated(store, "/map new 10x10", "/fight start")
    assert corrections(await table.refused(line)) == []


async def test_the_first_few_of_a_crowd_are_offered(store):
    table = await seated(store, "/npc 8 Goblin")
    offered = corrections(await table.refused("/attack goblin", "amy"))
    assert offered == [f"/attack Goblin {number}" for number in range(1, 6)]


async def test_guessing_stops_when_its_time_is_up(store, monkeypatch):
    table = await seated(store)
    assert corrections(await table.refused("/roll stelth", "amy"))
    monkeypatch.setattr(failures, "_PATIENCE", 0)
    assert not corrections(await table.refused("/roll stelth", "amy"))


def test_every_related_row_names_real_commands():
    for row in listed("related", guessing.Related):
        assert set(row.commands.split("; ")) <= COMMANDS.keys()
        assert all(find(line) for line in row.lines.split(" | "))


@pytest.mark.parametrize("edition", ["modern", "1986"])
async def test_whatever_is_offered_is_understood(empty, edition):
    random = Random(edition)
    await empty.setup(*cast(edition))
    taps = 0
    for _ in range(1500):
        user = random.choice(["gm", "amy"])
        said = await empty.attempt(random_sentence(random), user)
        assert user == "gm" or HIDDEN not in f"{said.text} {said.buttons}"
        for line in corrections(said)[:1]:
            taps += 1
            tapped = await empty.attempt(said.buttons[line], user, table=empty.channel)
            assert "I don't know" not in tapped, line
            assert "has no use" not in tapped, line
    assert taps > 10


async def test_no_correction_parts_a_value_from_its_key(party):
    said = await party.refused("/attack Amy as=Thug1 roll=30 mana=95")
    assert not [line for line in said.buttons if "95" in line.partition("#")[0]]


@pytest.mark.parametrize(
    ("line", "never"),
    [
        ("/char Bob add fast talk 13", "Charm"),
        ("/npc Velma (singer) WP15", "(singer"),
        ("/wound Bob hp -2", "/mark"),
        ("/wound Thug1 +1, bleeding out", "# out"),
        ("/wound Bob -2 medkit", "/mark"),
    ],
)
async def test_no_correction_parts_words_or_turns_a_wound_into_a_modifier(party, line, never):
    assert all(never not in offered for offered in (await party.refused(line)).buttons.values())


async def test_whoever_heals_may_go_into_the_comment(party):
    await party.say("/wound Bob =3")
    await party.refused("/wound the priest heals Bob 2")
    await party.tap("# the priest")
    assert (await party.who("Bob")).wound == 1


async def test_a_word_after_a_sum_for_each_is_no_belonging(party):
    offered = (await party.refused("/char Amy and Bob get 25 each bounty")).buttons.values()
    assert all('"bounty"' not in line for line in offered)


async def test_an_error_quotes_the_word_that_stood_for_a_verb_and_a_weapon(party):
    assert "“punched”" in await party.refused("/hit Thug 2 punched in the head DC3 QR2")


async def test_a_level_of_exhaustion_is_never_added_to_a_guessed_one(party):
    offered = (await party.refused("/mark Amy exhausted 2")).buttons.values()
    assert set(offered) == {"/mark Amy fatigue +2", "/mark Amy fatigue =2"}


async def test_a_remark_in_brackets_is_offered_as_the_comment(party):
    assert "/wound Amy +2 # ICE feedback" in (await party.refused("/wound Amy +2 (ICE feedback)")).buttons.values()


async def test_a_cry_before_a_mark_is_no_effect(party):
    offered = (await party.refused("/mark broadside! everyone prone")).buttons.values()
    assert all('"broadside"' not in line for line in offered)
