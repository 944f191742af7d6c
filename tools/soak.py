"""Kills a busy bot at random moments, and checks that nothing is lost: python -m tools.soak [KILLS]

The child process plays at several tables at once, and prints each change when the bot has answered it.
"""

import asyncio
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random
from uuid import uuid4

from bot.engine.game import Game
from bot.engine.request import Place, Request
from bot.store.store import open_store

TABLES = 4
ROOT = Path(__file__).parents[1]


async def say(game, table, line):
    reply = await game.handle(Request(line, "gm", Place(str(table)), uuid4().hex, "gm"))
    assert reply.tone != "error", reply.text


async def prepare(path):
    async with open_store(path, "soak") as store:
        for table in range(TABLES):
            await say(Game(store, host="gm"), table, "/npc 3 Rat")


async def work(path):
    """Each change marks three combatants with its number, so a half-applied one would show."""

    async def play(game, table):
        for step in count():
            number = (await game.store.load(str(table))).number + 1
            await say(game, table, f'/mark Rat1 Rat2 Rat3 clear, "change {number}"')
            print(table, number, flush=True)
            if step % 3 == 0:
                await say(game, table, "/roll 3d6")

    async with open_store(path, "soak") as store:
        game = Game(store, host="gm")
        await asyncio.gather(*(play(game, table) for table in range(TABLES)))


def start(path):
    command = [sys.executable, "-m", "tools.soak", "--work", str(path)]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)


async def verify(path, acknowledged):
    async with open_store(path, "soak") as store:
        for table in range(TABLES):
            key = str(table)
            marks = {effect.name for who in (await store.load(key)).table.combatants.values() for effect in who.effects}
            ((latest, _),) = await store.changes(key, limit=1)
            assert marks in ({f"change {latest.number}"}, set()), f"half applied: {marks} at no. {latest.number}"
            assert marks or latest.number == 1
            for number in (number for at, number in acknowledged if at == table):
                entry = await store.entry(key, number)
                assert entry, f"lost no. {number}"
                assert f"change {number}" in entry.lines[0]
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def soak(path, kills, seed=0):
    """Returns how many acknowledged changes were checked."""
    random, checked = Random(seed), 0
    asyncio.run(prepare(path))
    for _ in range(kills):
        with start(path) as child:
            output = child.stdout.readline()
            time.sleep(random.uniform(0, 0.2))
            assert child.poll() is None, "the child stopped by itself"
            child.kill()
            output += child.stdout.read()
        acknowledged = [tuple(map(int, line.split())) for line in output.split("\n")[:-1]]
        asyncio.run(verify(path, acknowledged))
        checked += len(acknowledged)
    return checked


if __name__ == "__main__":
    if sys.argv[1:2] == ["--work"]:
        asyncio.run(work(Path(sys.argv[2])))
    else:
        kills = int(sys.argv[1]) if sys.argv[1:] else 200
        with tempfile.TemporaryDirectory() as folder:
            print(f"{kills} kills, {soak(Path(folder, 'soak.db'), kills):,} acknowledged changes, none lost or torn")
