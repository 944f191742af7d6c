"""A stored name always loads, and quotes always reach it, whatever words a later release adds."""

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


@pytest.mark.parametrize("name", ["Nap", "Dazzled", "Skulk"])
async def test_quotes_always_reach_a_stored_name(party, new_words, name):
    await party.setup(f"/npc {name}")
    new_words()
    await party.say(f'/char "{name}" WP12')
    await party.say(f'/mark "{name}" prone')
    who = await party.who(name)
    assert (who.scores["WP"], who.conditions) == (12, ("prone",))


@pytest.mark.parametrize("name", ["Nap", "Dazzled", "Skulk"])
async def test_a_stored_name_that_is_now_a_word_still_loads(party, new_words, name):
    await party.setup(f"/char new {name} WP12", "/char save")
    exported = (await party.say(f"/export {name}")).files["character.json"]
    await party.setup(f"/char {name} player=none", f"/npc save {name}", f"/char remove {name}")
    new_words()
    if name != "Skulk":  # a name may hide an alias
        await party.refused(f"/char new {name}")
    for line, upload in ((f"/char load {name}", None), ("/import", exported), (f'/npc "{name}"', None)):
        await party.say(line, upload=upload)
        assert (await party.who(name)).scores["WP"] == 12
        await party.say(f'/char remove "{name}"')


async def test_house_gear_that_is_called_as_a_word_of_the_commands_loads(party):
    await party.say("/import", upload=b"name,kind,skill,dc,type\nCareful,melee,Melee,4,M\n")
    await party.say('/char Bob +"Careful"')
    assert (await party.who("Bob")).carried("Careful")


async def test_a_stored_name_that_is_now_a_subcommand_asks_which_is_meant(party, new_words):
    await party.setup("/npc Nap", "/char use Amy")
    new_words()
    assert list((await party.refused("/char nap")).buttons) == ['/char "nap"', "/char nap"]
    assert "Amy naps" in await party.tap("/char nap")


async def test_an_exact_name_comes_before_the_book(party, new_words):
    await party.setup("/npc Skulk WP9")
    new_words()
    assert (await party.say("/roll Skulk WP")).roll.chance.who == "Skulk"


async def test_the_new_words_work_where_nobody_has_the_name(party, new_words):
    new_words()
    await party.say("/mark Amy dazzled")
    assert (await party.who("Amy")).conditions == ("dazzled",)
    assert "Amy naps" in await party.say("/char nap", "amy")
