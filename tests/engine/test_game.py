import asyncio
import re
from random import Random

from hypothesis import given, settings, strategies as st

from bot import command
from bot.engine.game import APOLOGY, Game
from bot.engine.registry import COMMANDS, SYNONYMS, find
from bot.store.database import MEMORY
from bot.store.store import open_store
from tests.table import Table


async def test_a_repeated_delivery_counts_once(party):
    for line in ("/wound Amy +1", "/char new Zed"):
        request = party.request(line)
        assert await party.game.handle(request)
        assert await party.game.handle(request) is None
    assert (await party.who("Amy")).wound == 1


async def test_two_hits_at_once_both_count(party):
    await asyncio.gather(*(party.say("/hit Bob DC8 QR4 left arm") for _ in range(2)))
    assert (await party.who("Bob")).wound == 2


async def test_the_rate_limit_is_for_each_user(empty):
    empty.game = Game(empty.game.store, rate_limit=3)
    replies = [await empty.attempt("/roll 10", "amy") for _ in range(4)]
    assert [reply.failed for reply in replies] == [False, False, False, True]
    assert {"3", "10"} <= set(re.findall(r"\d+", replies[-1].text))  # commands, and seconds
    await empty.say("/roll 10", "bob")


async def test_a_bug_gets_an_apology_and_changes_nothing(party, monkeypatch, caplog):
    before = await party.state()
    monkeypatch.setattr("bot.engine.audiences.Story", lambda *_: 1 / 0)
    reply = await party.game.handle(party.request("/wound Amy +1"))
    assert reply.private
    assert reply.text == APOLOGY
    assert "ZeroDivisionError" in caplog.text
    assert await party.state() == before


PIECES = [
    *"+-=:#\"'()/*%.,x<>@",
    "DC",
    "QR",
    "d",
    "8",
    "0",
    "999",
    "1e9",
    "Amy",
    "armor",
    "pistol",
    "vs",
    " ",
    " ",
    "²",
    "٣",
]


@settings(max_examples=40)
@given(
    st.lists(
        st.tuples(st.sampled_from(list(COMMANDS)), st.text() | st.lists(st.sampled_from(PIECES)).map("".join)),
        min_size=20,
    )
)
def test_any_text_gets_a_reply_or_a_known_error(lines):
    async def play():
        async with open_store(MEMORY, "test") as store:
            table = Table(store, Random(1))
            await table.setup("/table gm me", "/char new Amy pistol")
            for name, text in lines:
                said = await table.attempt(f"/{name} {text}")
                assert said.text or said.reply.form

    asyncio.run(play())


async def test_nothing_is_saved_that_could_not_be_loaded_again(modern):
    @command("stretch", "Give somebody a side whose name is too long")
    async def stretch(call):
        call.scene.change("Amy", side="x" * 101)

    await modern.say("/char new Amy")
    await modern.refused("/stretch")


def test_no_synonym_leads_back_to_itself():
    lines = [line for synonym in SYNONYMS for line in (synonym, f"{synonym} {synonym.split()[-1]}")]
    assert {find(line)[0].name for line in lines} <= set(COMMANDS)
