"""Times /odds fight for 4 against 6, as a plain call and in worker processes: python -m tools.fight_odds"""

import asyncio
import re
import time

from bot import MEMORY, Game, open_store, unmarked
from bot.discord_app.workers import Workers
from tools.timing import SKIRMISH, request, say

TABLES = {
    "4 against 6": SKIRMISH,
    "4 against 6 poor shots": [SKIRMISH[0], "/npc 6 Thug firearms=9 pistol"],
}
GMS_AT_ONCE = 4


def show(case, start, reply):
    text = unmarked(reply.text)
    fights = re.search(r"(\d+) (simulated )?fights?", text)
    print(f"| {case} | {time.perf_counter() - start:.1f} s | {fights[1] if fights else 0} | {text.splitlines()[0]} |")


async def plainly(game, table, case):
    start = time.perf_counter()
    reply = await game.handle(request("/odds fight", table))
    show(case, start, reply.later())


async def in_workers(game, workers, table, case, user="gm"):
    start = time.perf_counter()
    reply = await game.handle(request("/odds fight", table))
    show(case, start, await workers.run(user, reply.trials))


async def main():
    print("| Case | Time | Fights | Answer |\n|---|---|---|---|")
    async with open_store(MEMORY, "benchmark") as store:
        game = Game(store)
        for table, (name, lines) in enumerate(TABLES.items()):
            for line in ("/table gm me", *lines):
                await say(game, line, table)
            await plainly(game, table, f"{name}, a plain call")
            workers = Workers()
            await in_workers(game, workers, table, f"{name}, workers that must start")
            await in_workers(game, workers, table, f"{name}, workers that are up")
            crowded = f"{name}, one of {GMS_AT_ONCE} GMs at once"
            await asyncio.gather(*(in_workers(game, workers, table, crowded, str(gm)) for gm in range(GMS_AT_ONCE)))
            await workers.close()


if __name__ == "__main__":
    asyncio.run(main())
