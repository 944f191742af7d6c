"""Checks that no table holds up another, and that a crowd costs in proportion: python -m tools.load"""

import asyncio
import json
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median

from bot.engine import slow_jobs
from bot.engine.autocomplete import suggest
from bot.engine.game import Game
from bot.store.store import open_store
from tools.timing import MAZE, MODERN, SKIRMISH, request, say, send, timed

LIMITS = {"/roll pistol": 100, "/odds 3d6": 50}  # times the usual
MOST_FOR_TEN_TIMES = 12

ARMIES = ["/table edition 1986", "/fight practice", "/npc 99 Orc sword", "/npc 99 Elf sword side=party"]
ARMIES += ["/map new 52x52", "/map cover blocked Z1:Z50"]
SHEETS = json.dumps([{"name": f"Clone{n}", "base": {}, "gear": "pistol, rope, " * 50} for n in range(200)]).encode()
BURST = "/odds attack smg burst " + " ".join(f"Thug{n}" for n in range(1, 11))

# How many GMs do it at once, each at their own table; what they set up; and what they then send, a step at a time.
WORST = {
    "200 who close in round a wall, on a 52x52 map": (1, ARMIES, ["/fight join deploy", "/next", "/turn auto"]),
    "25 garbled lines at once": (25, MODERN[:1], ["/hit " + ("t s p l " * 36)[:285]]),
    "six fights simulated at once": (6, SKIRMISH, ["/odds fight"]),
    "Auto and a simulation at one table": (1, [*SKIRMISH, "/fight start"], [("/odds fight", "/turn auto")]),
    "typing a move across a 52x52 map": (6, MAZE, ["type /act move AZ1"] * 5),
    "a year of poison, every minute": (
        1,
        ["/npc Thug", "/hazard Thug poison DC1 every 1 minute"],
        ["/time 1 year"] * 5,
    ),
    "odds of a burst at ten targets": (3, [*MODERN, "/char Amy +smg"], [BURST]),
    "an import of 200 characters": (1, [], ["/import"]),
}


async def hog(game, user, steps):
    for step in steps:
        if isinstance(step, tuple):
            await asyncio.gather(*(send(game, line, user, user) for line in step))
        elif step.startswith("type "):
            await suggest(game, request(step.removeprefix("type "), user, user))
        else:
            await send(game, step, user, user, upload=SHEETS if step == "/import" else None)


async def slowest(game, line, hogs):
    """The longest that a bystander waits for a line, sent again and again while the hogs work."""
    times = []
    while not (times and hogs.done()):
        # The pause is timed too, since a busy event loop is late to end it.
        times.append(await timed(asyncio.sleep(0.02)) - 20 + await timed(say(game, line, "bystander", "amy")))
    return max(times)


async def bystander(path):
    slow_jobs.make_room()
    async with open_store(path, "benchmark") as store:
        game = Game(store, Random(1))
        await say(game, MODERN[0], "bystander", "amy")
        usual = {
            line: median([await timed(say(game, line, "bystander", "amy")) for _ in range(200)]) for line in LIMITS
        }
        met = True
        for name, (gms, setup, steps) in WORST.items():
            users = [f"{name} {number}" for number in range(gms)]
            for user in users:
                for line in ("/table gm me", *setup):
                    await say(game, line, user, user)
            hogs = asyncio.gather(*(hog(game, user, steps) for user in users))
            waits = dict(
                zip(LIMITS, await asyncio.gather(*(slowest(game, line, hogs) for line in LIMITS)), strict=True)
            )
            await hogs
            figures = (f"{wait:.0f} ms: {wait / usual[line]:.0f} times" for line, wait in waits.items())
            print(f"| {name} | {' | '.join(figures)} |", flush=True)
            met = met and all(waits[line] <= most * usual[line] for line, most in LIMITS.items())
    return met


async def crowds(path):
    """Each line is undone, so that every sample starts from the same fight."""
    async with open_store(path, "benchmark") as store:
        game = Game(store, Random(1), host="gm")
        met = True
        for edition in ("modern", "1986"):
            for each in (10, 100):
                sides = (f"/npc {each} Orc pistol", f"/npc {each} Elf pistol side=party")
                for line in (f"/table edition {edition}", *sides, "/fight start"):
                    await say(game, line, f"{edition} {each}")
            for line in ("/next", "/next round", "/turn auto"):
                samples = {10: [], 100: []}
                for _ in range(9):
                    for each, taken in samples.items():
                        taken.append(await timed(say(game, line, f"{edition} {each}")))
                        await say(game, "/undo", f"{edition} {each}")
                small, large = map(median, samples.values())
                print(f"| `{line}`, {edition} | {small:.1f} ms | {large:.1f} ms | {large / small:.1f} |", flush=True)
                met = met and large <= MOST_FOR_TEN_TIMES * small
    return met


async def main():
    with tempfile.TemporaryDirectory() as name:
        checks = [check for check in (bystander, crowds) if check.__name__ in sys.argv] or [bystander, crowds]
        return not all([await check(Path(name) / f"{check.__name__}.db") for check in checks])


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
