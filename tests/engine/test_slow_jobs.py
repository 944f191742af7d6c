"""What one table can cost the others is bounded."""

import asyncio
import sys
import threading

import pytest

from bot import pacing
from bot.engine import dispatch, failures, slow_jobs
from bot.engine.autocomplete import suggest
from bot.engine.slow_jobs import MOST_JOBS, SlowJobs
from bot.errors import NotAllowed


async def test_a_short_job_goes_before_the_end_of_long_ones_and_one_runs_at_a_time(monkeypatch):
    monkeypatch.setattr(slow_jobs, "_SWITCH_SECONDS", sys.getswitchinterval())
    slow_jobs.make_room()
    jobs, release, running = SlowJobs(), threading.Event(), threading.Lock()

    def endless():
        while not release.is_set():
            assert running.acquire(blocking=False)
            release.wait(0.001)
            running.release()
            pacing.give_way()

    hogs = [asyncio.create_task(jobs.run("hog", endless)) for _ in range(MOST_JOBS)]
    await asyncio.sleep(0)
    try:
        with pytest.raises(NotAllowed):
            await jobs.run("hog", int)
        assert await jobs.run("amy", running.locked) is False
    finally:
        release.set()
    await asyncio.gather(*hogs)


@pytest.mark.parametrize(
    ("setup", "line", "on_the_loop"),
    [
        ([], "/roll 10", True),
        ([], "/wound Thug1 +1", True),
        (["/map new 52x52"], "/roll 10", True),
        (["/map new 52x52"], "/wound Thug1 +1", False),
        (["/npc 99 Orc"], "/roll npcs stealth", False),
        ([], "/npc 99 Orc", False),
        ([], "/roll 10 # " + "and so on " * 20, False),
    ],
)
async def test_only_a_short_quick_line_at_a_small_table_runs_on_the_loop(party, monkeypatch, setup, line, on_the_loop):
    await party.setup(*setup)
    threads = watch(monkeypatch, dispatch, "carry_out")
    await party.say(line)
    assert threads == {on_the_loop}


async def test_corrections_and_suggestions_run_off_the_loop_and_a_suggestion_waits_for_no_command(party, monkeypatch):
    correcting = watch(monkeypatch, failures, "failed")
    await party.refused("/roll pistl", "amy")
    suggesting = watch(monkeypatch, dispatch, "carry_out")
    async with party.game.lock(party.channel):
        assert await suggest(party.game, party.request("/roll pis", "amy"))
    assert correcting == suggesting == {False}


def watch(monkeypatch, module, name):
    """A set that gets True whenever a coroutine function runs on the event loop's thread, and False on any other."""
    seen, original = set(), getattr(module, name)

    async def watched(*arguments):
        seen.add(threading.current_thread() is threading.main_thread())
        return await original(*arguments)

    monkeypatch.setattr(module, name, watched)
    return seen


async def test_a_year_of_poison_makes_entries_within_the_limit(modern):
    await modern.setup("/npc Thug", "/hazard Thug poison DC1 every 1 minute", "/time 1 year")
    ((longest,),) = await modern.game.store.read("SELECT max(length(CAST(entry AS BLOB))) FROM journal")
    assert longest < 100_000


async def test_the_log_keeps_the_whole_of_a_hit_on_a_full_table(modern):
    await modern.setup("/npc 200 Thug")
    said = await modern.say("/hit npcs DC8 QR3")
    details = await modern.say(said.buttons["Details"])
    assert details.text.count("takes 2 wounds") == 200


async def test_no_turn_is_too_long_for_the_log(party, monkeypatch):
    await party.setup("/fight start")
    monkeypatch.setattr("bot.engine.entry_size.MAX_ENTRY", 0)
    await party.say("/next round")
    assert (await party.up())[0] == 2


async def test_a_story_too_long_for_the_log_is_refused(modern):
    await modern.setup("/npc 200 Thug machine scale=10")
    assert "in parts" in await modern.refused("/hit npcs DC9x6I")
    await modern.say("/hit Thug1-50 DC9x6I")


async def test_odds_that_are_too_many_to_count_are_sampled_and_say_so(modern):
    await modern.setup("/npc 2 Thug kevlar", "/npc Gunner firearms=15 smg")
    said = await modern.say("/odds attack Thug1 Thug2 smg burst as=Gunner")
    assert "2500" in said.text.replace(",", "")  # the trials, as docs/commands.md has them
    assert said.text.count("Thug 1") == said.text.count("Thug 2") > 1  # as a target, and again with their own odds
