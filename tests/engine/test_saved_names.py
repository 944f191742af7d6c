"""A word that a later release adds never takes a name that a table has saved."""

from dataclasses import replace

import pytest

from bot import Reply, Syntax, command, kinds
from bot.books import printed
from bot.engine import call
from bot.rules.book import Alias, Condition


@pytest.fixture
def new_words(monkeypatch):
    """Call it to move on to a release with one more condition, alias and subcommand."""

    def release():
        edition = printed("modern")
        book = replace(
            edition.book,
            conditions={**edition.book.conditions, "dazzled": Condition("dazzled", "board", "Sees spots.")},
            aliases=(*edition.book.aliases, Alias("Stealth", "ability", "skulk")),
        )
        monkeypatch.setattr(call, "edition_of", lambda table: replace(edition, book=book))

        @command("char nap", "Lie down", syntax=Syntax(names=(kinds.COMBATANT,)))
        async def nap(call):
            return Reply(f"{call.targets.sheet().name} naps")

    return release


async def test_a_subcommand(party, new_words):
    await party.setup("/npc Nap")
    new_words()
    await party.say("/char Nap WP12")
    assert (await party.who("Nap")).scores["WP"] == 12
    assert "Amy naps" in await party.say("/char nap Amy")


async def test_a_condition(party, new_words):
    await party.setup("/npc Dazzled")
    new_words()
    await party.say("/mark Dazzled prone")
    await party.say("/hit Dazzled DC1 QR4")
    assert (await party.who("Dazzled")).conditions == ("prone",)
    await party.say("/char Dazzled WP9")
    assert (await party.who("Dazzled")).scores["WP"] == 9


async def test_an_alias(party, new_words):
    await party.setup("/npc Skulk WP9")
    new_words()
    assert (await party.say("/roll Skulk WP")).first.startswith("Skulk · WP")
    assert (await party.say("/roll Amy skulk", "amy")).first.startswith("Amy · Stealth")


async def test_a_shortened_name(party, new_words):
    await party.setup("/npc Napoleon")
    new_words()
    await party.say("/char nap WP12")
    assert (await party.who("Napoleon")).scores["WP"] == 12


async def test_the_new_words_work_where_nobody_has_the_name(party, new_words):
    new_words()
    await party.say("/mark Amy dazzled")
    assert (await party.who("Amy")).conditions == ("dazzled",)
    assert "Amy naps" in await party.say("/char nap", "amy")


@pytest.mark.parametrize("name", ["Nap", "Dazzled", "Skulk"])
async def test_a_name_that_could_be_given_still_can(party, new_words, name):
    new_words()
    await party.say(f"/npc {name}")
    assert name in (await party.state()).combatants
