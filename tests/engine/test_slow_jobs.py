"""What one table can cost the others is bounded."""

import asyncio
from threading import Event

import pytest

from bot.engine.slow_jobs import MOST_WAITING, SlowJobs
from bot.errors import NotAllowed
from bot.store.journal import MAX_ENTRY


async def test_one_users_slow_work_waits_its_turn_and_nobody_elses_does():
    slow_jobs, release = SlowJobs(), Event()
    hogs = [asyncio.create_task(slow_jobs.run("hog", f"table {n}", release.wait)) for n in range(MOST_WAITING)]
    await asyncio.sleep(0)
    try:
        with pytest.raises(NotAllowed):
            await slow_jobs.run("hog", "another", int)
        assert await slow_jobs.run("amy", "hers", lambda: "done") == "done"
    finally:
        release.set()
    assert all(await asyncio.gather(*hogs))


async def test_a_year_of_poison_makes_entries_within_the_limit(modern):
    await modern.setup("/npc Thug", "/hazard Thug poison DC1 every 1 minute", "/time 1 year")
    ((longest,),) = await modern.game.store.read("SELECT max(length(CAST(entry AS BLOB))) FROM journal")
    assert longest <= MAX_ENTRY < 100_000


async def test_odds_that_are_too_many_to_count_are_sampled_and_say_so(modern):
    await modern.setup("/npc 2 Thug kevlar", "/npc Gunner firearms=15 smg")
    said = await modern.say("/odds attack Thug1 Thug2 smg burst as=Gunner")
    assert "2500" in said.text.replace(",", "")  # the trials, as docs/commands.md has them
    assert said.text.count("Thug 1") == said.text.count("Thug 2") > 1  # as a target, and again with their own odds
