"""Times the command layer on a database file: python -m tools.benchmark"""

import asyncio
import gc
import platform
import sqlite3
import sys
import tempfile
from contextlib import AsyncExitStack, closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from timeit import repeat

from bot.books import printed
from bot.engine.autocomplete import suggest
from bot.engine.game import Game
from bot.engine.registry import COMMANDS
from bot.engine.request import Place, Request
from bot.language.reader import read
from bot.language.vocabulary import Vocabulary
from bot.replies.pages.map_page import Offer, close_up
from bot.replies.viewer import Viewer
from bot.rules.combatant import Combatant, Token
from bot.rules.dice import Roller
from bot.rules.map import maps
from bot.rules.map.hexes import hex_name
from bot.rules.scene import Scene
from bot.rules.table import Cloud, Map, Table
from bot.store.store import open_store
from tools import load
from tools.timing import CLASSIC, MAZE, MODERN, SERIAL, SKIRMISH, request, say, timed

PICTURE_MS = 100


async def commands(path):
    async with open_store(path, "benchmark") as store:
        game = Game(store, Random(1), host="gm")
        crowd = ["/npc 200 Thug", *(f"/wound Thug{n} ={n % 4 + 1}" for n in range(1, 201))]
        fights = (
            [*MODERN, "/fight start"],
            [*CLASSIC, *(f"/char Thug{n} +pistol" for n in range(1, 12)), "/fight start"],
        )
        for table, lines in enumerate((MODERN, CLASSIC, crowd, *fights, MAZE, SKIRMISH)):
            for line in lines:
                await say(game, line, table)

        cast = [Combatant(name) for name in ("Amy", "Thug 1", "Thug 2")]

        async def parse(metres):
            words = Vocabulary(printed("modern").book, cast)
            read(f"Thug 2 pistol +1 range={metres} head", COMMANDS["attack"].syntax, words)

        def line(text, table=0):
            return lambda _: say(game, text, table)

        cases = {
            "Parse a line not seen before": (2000, parse, None),
            "/roll pistol +2": (1000, line("/roll pistol +2"), None),
            "/roll 4d6kh3": (1000, line("/roll 4d6kh3"), None),
            "/roll 1d20+5": (1000, line("/roll 1d20+5"), None),
            "/attack, modern": (500, line("/attack Thug1"), line("/undo")),
            "/attack, 1986 on a map": (500, line("/attack Thug1", 1), line("/undo", 1)),
            "A turn card, 12 combatants": (200, line("/next", 3), None),
            "A turn card with its picture, 1986 on a 30x30 map": (48, line("/next", 4), None),
            "/act move, 30x30 round a wall": (10, line("/act move AD1", 1), line("/undo", 1)),
            "/act move, 52x52 round a wall": (10, line("/act move AZ1", 5), line("/undo", 5)),
            "Suggest for /hit DC8 QR3 c": (100, lambda _: suggest(game, request("/hit DC8 QR3 c", 0)), None),
            "/odds attack, pistol on a vest": (20, line("/odds attack Thug1"), None),
            "/odds attack, sword on plate, shield and parry": (20, line("/odds attack Knight sword"), None),
            "/odds attack, 1986 pistol": (20, line("/odds attack Thug1", 1), None),
            "/odds attack, 1986 shotgun (two hits)": (5, line("/odds attack Thug1 shotgun", 1), None),
            "/odds attack, 1986 frag grenade with scatter": (5, line("/odds attack Thug11 frag", 1), None),
            "/cast bolt of fire": (200, line("/cast bolt of fire Thug1"), line("/char Amy mana=0 not unconscious")),
            "/odds fight, 4 against 6": (1, line("/odds fight", 6), None),
            "/map, 30x30 with 12 tokens": (20, line("/map", 1), None),
            "/time 10 years, 200 wounded": (5, line("/time 10 years rest", 2), line("/undo", 2)),
        }
        for name, (times, action, reset) in cases.items():
            samples = []
            for n in range(times):
                samples.append(await timed(action(n)))
                if reset:
                    await reset(n)
            print(f"| {name} | {median(samples):.2f} ms |", flush=True)


def pictures():
    """A card's picture on a 30x30 map, with every mark that it can have."""
    ground = {hex_name((column, row)): "half" for column in range(2, 8) for row in range(3, 9)}
    ground |= {hex_name((12, row)): "blocked" for row in range(2, 14)}
    met = True
    for many in (12, 60):
        cast = [Combatant("Amy", side="party", token=Token(8, 12, 1))]
        cast += (Combatant(f"Thug {n}", wound=n % 4, token=Token(13 + n % 8, 9 + n // 8, 4)) for n in range(1, many))
        board = Map(30, 30, terrain=ground, clouds=(Cloud((9, 7)),))
        table = Table(edition="1986", map=board, combatants={who.name: who for who in cast})
        scene = Scene(table, printed("1986"), Roller(Random(1)))
        draw = partial(
            close_up,
            scene,
            Viewer(table.combatants),
            maps.places_in_view(scene),
            trails={"Amy": (15, 4), "Thug 1": (25, 9), "Thug 2": (9, 9)},
            struck=("Amy", "Thug 3"),
            offer=Offer("Amy", "Thug 2", "68%"),
        )
        first, *later = (1000 * seconds for seconds in repeat(draw, number=1, repeat=21))
        print(f"| A card's picture, 30x30 with {many} tokens | {median(later):.0f} ms, and {first:.0f} ms at first |")
        met = met and median(later) < PICTURE_MS
    return met


async def seeded(path, tables, rows, things=0):
    """One table is played, and then copied in SQL. The extra journal rows are that table's."""
    async with open_store(path, "benchmark") as store:
        game = Game(store, host="gm")
        for line in (*MODERN, "/roll save quiet stealth +1", "/roll pistol"):
            await say(game, line)
    with closing(sqlite3.connect(path)) as db, db:
        series = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)"
        db.execute(f"{series} INSERT INTO tables SELECT i, '' FROM n", (tables,))
        db.execute(
            f"{series} INSERT INTO records SELECT i, name, body FROM n, records WHERE table_key = '0'", (tables,)
        )
        entry = "json_set(entry, '$.number', 5 + i)"
        roll = f"SELECT '0', 5 + i, 100000000000000000 + i, 0, {entry}, NULL, NULL, 0 FROM n, journal WHERE number = 5"
        db.execute(f"{series} INSERT INTO journal {roll}", (rows,))
        if things:
            copies = "SELECT user, key || i, shelf, name, body FROM n, library WHERE key = 'quiet'"
            db.execute(f"{series} INSERT INTO library {copies}", (things - 1,))
        else:
            db.execute("DELETE FROM library")


async def scaling(folder, name, sizes):
    """The two databases take turns, so that a busy moment slows both."""
    async with AsyncExitStack() as stack:
        games, samples, random = [], ([], []), Random(1)
        for tables, rows, things in sizes:
            await seeded(path := folder / f"{tables}-{rows}-{things}.db", tables, rows, things)
            games.append(Game(await stack.enter_async_context(open_store(path, "benchmark")), host="gm"))
        for _ in range(1500):
            for game, (tables, *_), taken in zip(games, sizes, samples, strict=True):
                table, spent = random.randrange(tables), 0
                game.store.drop_caches()
                for line in ("/roll pist +2", "/wound Thug1 +1", "/undo"):  # a shortened word is sought in the library
                    spent += await timed(say(game, line, table))
                taken.append(spent / 3)
    small, large = map(median, samples)
    print(f"| {name} | {small:.2f} ms to {large:.2f} ms: {large / small:.2f} times |", flush=True)
    return large / small <= 1.2


async def journal_pages(folder):
    """The same for a search that finds nothing, and for a recap, which both read as far as they ever do."""
    met = True
    async with AsyncExitStack() as stack:
        games = []
        for rows in (100_000, 1_000_000):
            await seeded(path := folder / f"journal-{rows}.db", 1, rows)
            games.append(Game(await stack.enter_async_context(open_store(path, "benchmark")), host="gm"))
        for line in ("/log search ledger", "/log recap"):
            samples = [[await timed(say(game, line, 0)) for game in games] for _ in range(40)]
            small, large = map(median, zip(*samples, strict=True))
            print(
                f"| {line}, 100,000 to 1,000,000 rows | {small:.0f} ms to {large:.0f} ms: {large / small:.2f} times |"
            )
            met = met and large / small <= 1.2
    return met


async def memory(path):
    await seeded(path, 1000, 1)
    async with open_store(path, "benchmark") as store:
        game, random, blocks = Game(store, host="gm"), Random(1), []
        for n in range(100_000):
            line = random.choice((f"/roll {n % 900} # {n}", "/roll pistol", f"/wound Thug1 ={n % 5}", "/party"))
            await game.handle(Request(line, "gm", Place(str(random.randrange(1000))), str(next(SERIAL)), "gm"))
            if n % 20_000 == 19_999:
                gc.collect()
                blocks.append(sys.getallocatedblocks())
    print(f"| Python's memory blocks at 20,000 and at 100,000 commands | {blocks[0]:,} and {blocks[-1]:,} |")
    return blocks[-1] <= 1.05 * blocks[0]


async def main():
    print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {platform.machine()}\n")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        quick_pictures = pictures()  # first, while no sprite is cached
        await commands(folder / "commands.db")
        fair = all([await load.bystander(folder / "bystander.db"), await load.crowds(folder / "crowds.db")])
        if "--quick" in sys.argv:
            return not (fair and quick_pictures)
        met = [
            fair,
            quick_pictures,
            await scaling(folder, "1,000 to 10,000 tables", ((1000, 1, 0), (10_000, 1, 0))),
            await scaling(folder, "100,000 to 1,000,000 journal rows", ((1, 100_000, 0), (1, 1_000_000, 0))),
            await scaling(folder, "An empty library to a full one", ((1, 1, 0), (1, 1, 500))),
            await journal_pages(folder),
            await memory(folder / "memory.db"),
        ]
    return not all(met)


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
