"""What holds for every line, tried on lines built from the grammar's words and some awkward names."""

import re
from random import Random

import pytest

from bot.engine.registry import COMMANDS
from bot.formats import table_export
from bot.language import words
from bot.language.grammar import pattern
from bot.language.words import Role
from tests.twins import corrections, outcome, seated

NAMES = ("Isabel", "Forrest", "Will", "Andy", "Theo", "Nora", "Tom", "Thug 2")
SETUP = [f"/npc {name} open" for name in NAMES[:-1]]
DETAILS = {
    "wound": ("+1", "+2", "=3", "takes 2", "+1 stunned", "is dead"),
    "mark": ("prone", "is stunned", "half cover", '"cursed" -2', "shaken for 2 rounds", "fatigue +1"),
    "char": ("ST10", "CO12 WP9", "+knife", "money+20", "stealth=14", "gets a shotgun"),
    "roll": ("WP +2", "stealth", "PC -1", "charm hard"),
    "hit": ("DC6 QR2 chest", "DC4B QR3 left leg", "pistol QR1 abdomen"),
}
SECRET = ("secret", "secretly", "private", "privately", "whisper", "blind", "gm only", "to gm", "secert", "privte")
NEGATIONS = ("not", "no longer", "isn't", "never", "without")
SMALL = sorted(word for word in words.small() if word not in ("i", "me", "all"))  # those three are people


def clauses(random, command):
    return [f"{name} {random.choice(DETAILS[command])}" for name in random.sample(NAMES, random.randint(2, 4))]


def inserted(random, text, word):
    """The text with a word put between two others, but not inside a name."""
    parts = re.findall(r'Thug 2|"[^"]*"|\S+', text)
    parts.insert(random.randint(0, len(parts)), word)
    return " ".join(parts)


@pytest.mark.parametrize("command", DETAILS)
async def test_a_line_of_clauses_equals_its_clauses_one_by_one(store, command):
    random = Random(command)
    for _ in range(12):
        parts = clauses(random, command)
        privacy = random.choice(["", "secret"]) if COMMANDS[command].syntax.often_secret else ""
        together = [*parts]
        together[random.randrange(len(parts))] += f" {privacy}"
        line = f"/{command} {random.choice([' ', ', ', '; ', ' and ']).join(together)}"
        apart = [f"/{command} {part} {privacy}" for part in parts]
        assert await outcome(await seated(store, *SETUP), line) == await outcome(await seated(store, *SETUP), *apart), (
            line
        )


@pytest.mark.parametrize("command", ["wound", "mark", "char", "hit"])
async def test_a_small_word_changes_nobody_else(store, command):
    random = Random(command)
    table = await seated(store, *SETUP)
    acted = 0
    for small in SMALL:
        name = random.choice(NAMES)
        line = f"/{command} {inserted(random, f'{name} {random.choice(DETAILS[command])}', small)}"
        before = (await table.state()).combatants
        await table.attempt(line)
        after = (await table.state()).combatants
        assert {who for who in {*before, *after} if before.get(who) != after.get(who)} <= {name}, line
        if after != before:
            acted += 1
            await table.say("/undo")
    assert acted > len(SMALL) / 2


async def test_a_line_that_asks_for_privacy_publishes_nothing(store):
    random = Random("privacy")
    table = await seated(store, *SETUP, "/npc Guard")
    lines = [example for command in COMMANDS.values() for example in command.examples_for("modern")]
    lines += [f"/{command} {' '.join(clauses(random, command))}" for command in DETAILS for _ in range(5)]
    for line in lines:
        name, _, text = line.partition("#")[0].partition(" ")
        subcommand = next((word for word in text.split()[:1] if f"{name[1:]} {word}" in COMMANDS), "")
        typed = f"{name} {subcommand} {inserted(random, text.removeprefix(subcommand), random.choice(SECRET))}"
        before = await table.state()
        said = await table.attempt(f"{typed} # zebra")
        taps = [await table.attempt(said.buttons[way], table=table.channel) for way in corrections(said)[:1]]
        for reply in (reply for one in (said, *taps) for reply in (one.reply, *one.reply.then)):
            assert reply.private or not re.search("zebra|QR|[Rr]olled", reply.text), typed
        assert await table.state() == before or said.private or "secret" in said or "blind" in said, typed
        if await table.state() != before:
            await table.say("/import", upload=table_export.write(before))
            await table.attempt("/table yes")
    assert b"zebra" not in (await table.say("/log file", "bob")).files["log.txt"]  # Amy has had whispers


@pytest.mark.parametrize("command", DETAILS)
async def test_no_button_drops_a_negation(store, command):
    random = Random(command)
    table = await seated(store, *SETUP)
    strays = ("", "really", "stuned", "quite", "because of the rain", "prnoe", "steath", "unconcious", "hedd")
    offered = 0
    for _ in range(120):
        negation = random.choice(NEGATIONS)
        text = inserted(random, f"{random.choice(NAMES)} {random.choice(DETAILS[command])}", random.choice(strays))
        line = f"/{command} {inserted(random, text, negation)}"
        for way in corrections(await table.attempt(line)):
            offered += 1
            assert negation.split()[-1] in pattern("TEXT").sub("", way.partition("#")[0]), (line, way)
    assert offered


def test_no_word_stands_for_itself():
    groups = {command.syntax.verbs for command in COMMANDS.values()}
    rewrites = [(group, word) for group in groups for word in words.of(group).values() if word.role == Role.MEANS]
    assert rewrites
    for group, word in rewrites:
        again = words.of(group).get(words.key_of(word.means))
        assert again is None or again.role != Role.MEANS, (group, word)
