"""The trials here are built-in functions, since a worker must be able to import them."""

import asyncio
import multiprocessing
import operator
import subprocess
import sys

import pytest
from msgspec.structs import replace

from bot.commands.rolls import fight_odds
from bot.discord_app.workers import MOST_JOBS, Workers, WorkersFailed
from bot.errors import NotAllowed
from bot.replies.reply import Reply, Trials

PATIENCE = 120  # only so that a fault does not hang the tests
DUEL = ("/char new Amy firearms=30 ray=DC999B", "/npc Thug firearms=1 ray=DC1B")

A_BOT_WITH_WORKERS = """
import asyncio
from bot.discord_app.workers import Workers
from bot.replies.reply import Reply, Trials

async def main():
    workers = Workers()
    await workers.run("gm", Trials(min, is_enough=bool, report=lambda results: Reply(), seconds=120))
    print("up", flush=True)
    await asyncio.sleep(600)

asyncio.run(main())
"""


def counting(to):
    """Each trial gives the less of its number and its deadline, so the first few give their numbers."""
    return Trials(min, lambda results: len(results) >= to, lambda results: Reply(str(list(results))), PATIENCE)


async def until_no_workers():
    async with asyncio.timeout(PATIENCE):
        while multiprocessing.active_children():  # noqa: ASYNC110 (there is no event to wait for)
            await asyncio.sleep(0.05)


@pytest.fixture
async def workers():
    started = Workers()
    yield started
    await started.close()
    await until_no_workers()


async def test_workers_give_the_answer_of_a_plain_call(modern, workers, monkeypatch):
    monkeypatch.setattr(fight_odds, "PATIENCE", PATIENCE)
    await modern.setup(*DUEL)
    reply = await modern.game.handle(modern.request("/odds fight"))
    plain = reply.later()
    assert not multiprocessing.active_children()
    assert await workers.run("gm", reply.trials) == plain


async def test_a_short_job_does_not_wait_for_an_endless_one(workers):
    endless = asyncio.create_task(workers.run("gm", counting(to=10**9)))
    assert (await workers.run("eve", counting(to=5))).text == "[0, 1, 2, 3, 4]"
    assert not endless.done()
    await workers.close()
    assert (await endless).text.startswith("[0")
    assert not multiprocessing.active_children()


async def test_the_limits(workers):
    jobs = [asyncio.create_task(workers.run(str(user), counting(to=3))) for user in range(MOST_JOBS)]
    await asyncio.sleep(0)
    for user in ("0", "one too many"):
        with pytest.raises(NotAllowed):
            await workers.run(user, counting(to=3))
    assert {reply.text for reply in await asyncio.gather(*jobs)} == {"[0, 1, 2]"}


async def test_idle_workers_go_and_come_back():
    workers = Workers(idle_seconds=0)
    for _ in range(2):
        assert (await workers.run("gm", counting(to=2))).text == "[0, 1]"
        await until_no_workers()


async def test_a_fault_in_a_trial_is_raised(workers):
    with pytest.raises(TypeError):
        await workers.run("gm", replace(counting(to=2), play=operator.getitem))


async def test_a_killed_worker_spoils_only_the_job_in_hand(workers):
    job = asyncio.create_task(workers.run("gm", counting(to=10**9)))
    await workers.run("eve", counting(to=2))
    multiprocessing.active_children()[0].kill()
    with pytest.raises(WorkersFailed):
        await job
    assert (await workers.run("gm", counting(to=2))).text == "[0, 1]"


def test_workers_do_not_outlive_a_killed_bot():
    """They share the bot's output, which therefore ends only when the last of them does."""
    command = [sys.executable, "-c", A_BOT_WITH_WORKERS]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as bot:
        assert bot.stdout.readline() == "up\n"
        bot.kill()
        assert bot.communicate(timeout=PATIENCE)[0] == ""


async def test_a_host_with_no_processes_plays_on_a_thread(server, monkeypatch):
    def refuse(*arguments, **options):
        raise NotImplementedError

    monkeypatch.setattr("bot.discord_app.processes.ProcessPoolExecutor", refuse)
    for line in ("/table gm me", *DUEL):
        await server.say(server.gm, line)
    assert "The party wins" in server.text(await server.say(server.gm, "/odds fight"))
