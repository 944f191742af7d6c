"""What people type without having read anything."""

import re

import pytest

from bot.books import printed
from bot.engine.autocomplete import suggest
from bot.engine.registry import slash_commands
from bot.language.names import LOCATIONS
from bot.rules.events import Attacked


@pytest.fixture
async def ford(modern):
    await modern.setup(
        "amy: /char new Amy pistol=15 knife",
        "bob: /char new Bob sword",
        "/npc 3 Bandit pistol side=ford",
        "/npc Troll club hidden",
    )
    return modern


async def wounds(table):
    return [who.wound for who in (await table.state()).combatants.values()]


@pytest.mark.parametrize(
    ("group", "expected"),
    [
        ("everyone", [1, 1, 1, 1, 1, 1]),
        ("ford", [0, 0, 1, 1, 1, 0]),
        ("party bandits", [1, 1, 1, 1, 1, 0]),
        ("Bandit2-3", [0, 0, 0, 1, 1, 0]),
        ("all npcs", [0, 0, 0, 0, 0, 1]),
        ("all the bandits", [0, 0, 1, 1, 1, 0]),
    ],
)
async def test_groups(ford, group, expected):
    await ford.say(f"/wound {group} +1")
    assert await wounds(ford) == expected


async def test_a_run_is_never_a_modifier(ford):
    await ford.setup("/wound Bandit1 =3")
    await ford.refused("/wound Bandit1-2")


async def test_the_dead_are_passed_over_and_can_be_removed(ford):
    await ford.say("/mark Bandit2 dead")
    assert "Passed over: Bandit 2 (dead)" in await ford.say("/hit bandits DC4B QR1 left leg")
    assert await wounds(ford) == [0, 0, 2, 6, 2, 0]
    await ford.say("/char remove dead")
    assert "Bandit 2" not in (await ford.state()).combatants


async def test_a_group_attacks_is_treated_and_is_revealed(ford):
    assert len((await ford.say("/attack Amy as=bandits")).every(Attacked, target="Amy")) == 3
    await ford.say("/wound Amy =2")
    assert "Bob (unhurt)" in await ford.say("/treat party", "bob")
    assert "Troll" not in await ford.attempt("/roll everyone WP", "amy")
    await ford.say("/mark npcs not hidden")
    assert (await ford.who("Troll")).visibility == "normal"


async def test_a_second_of_a_name_is_numbered(ford):
    assert "Troll 2" in (await ford.say("/npc Troll")).first


@pytest.mark.parametrize("edition", ["modern", "1986"])
def test_every_everyday_word_means_something(edition):
    book = printed(edition).book
    names = {**book.names(), "location": LOCATIONS}
    assert [row.name for row in book.everyday if row.name not in names[row.kind]] == []


@pytest.mark.parametrize(("line", "ability"), [("sneak", "Stealth"), ("spot hard", "Search"), ("climb", "Athletics")])
async def test_everyday_words(ford, line, ability):
    assert (await ford.say(f"/roll {line}", "amy")).roll.chance.ability == ability


async def test_a_verb_makes_no_npc(ford):
    await ford.setup("/wound Troll =3", "/npc reset Troll")
    assert await wounds(ford) == [0] * 6


@pytest.mark.parametrize("user", ["gm", "amy", "eve"])
async def test_every_example_that_help_prints_is_accepted_there(ford, user):
    before = await ford.state()
    for topic in [*(command.name for command in slash_commands() if not command.file), "how do I heal"]:
        for example in re.findall(r"^`(/.*)`$", (await ford.say(f"/help {topic}", user)).text, re.MULTILINE):
            if example.startswith(("/table", "/undo", "/fix")):
                continue
            said = await ford.attempt(example, user)
            assert not said.failed or "Ask the GM" in said.buttons, example
            if await ford.state() != before:
                await ford.say("/undo")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("/help how do I heal?", "/treat Amy"),
        ("/help what is absorb", "armor takes off"),
        ("/lookup WP", "Willpower"),
        ("/lookup panic", "one task"),
    ],
)
async def test_questions(ford, question, answer):
    await ford.say("/wound Amy +1")
    assert answer in await ford.say(question, "amy")


async def test_suggestions_put_foes_first_and_only_carried_weapons(ford):
    async def offered(line):
        return await suggest(ford.game, ford.request(line, "amy"))

    assert (await offered("/attack "))[0].startswith("Bandit")
    assert not [line for line in await offered("/attack Bandit1 s") if "Sword" in line or "Shotgun" in line]
    assert not [line for line in await offered("/char n") if "Name" in line]


@pytest.mark.parametrize("line", ["/time 1 day roll=100", "/hit Amy DC2 QR1 left leg roll=100"])
async def test_roll_is_the_first_d100_of_any_command(ford, line):
    await ford.say("/wound Amy +1")
    assert "Not used" not in await ford.say(line)
    amy = await ford.who("Amy")
    assert amy.wound == 2


async def test_pasted_channels(ford):
    channels = {"1": "game", "7": "stealth"}
    assert "# stealth kill" in await ford.say("/roll 10 <#7> kill", channels=channels)
    await ford.say("/table gm me", channel="2")
    assert (await ford.say("/table join", channel="2")).reply.menus[0].of == "channels"
    await ford.say("/table join #game", channel="2", channels=channels)
    assert "Amy" in await ford.say("/party", channel="2")
