"""Checks that fights which play themselves end, and times them: python -m tools.fights [endings] [costs]"""

import asyncio
import sys
import time
from itertools import product
from random import Random
from statistics import mean, median

from bot.advisor import opponents, self_play, simulation
from bot.books import edition_of, printed
from bot.engine.game import Game
from bot.rules import fights
from bot.rules.actions import Opening
from bot.rules.dice import Roller
from bot.rules.events import Breach
from bot.rules.scene import Scene
from bot.store.database import MEMORY
from bot.store.store import open_store
from tools.timing import CLASSIC, MODERN, SKIRMISH, request, say

FIGHTS = 200
MOST_UNDECIDED = 0.05
ARMS = {
    "modern": {"guns": "like=spy pistol", "swords": "like=soldier sword"},
    "1986": {"guns": "like=fair pistol", "swords": "like=fair sabre"},
}


async def set_up(lines):
    async with open_store(MEMORY, "benchmark") as store:
        game = Game(store, Random(1), host="gm")
        for line in lines:
            await say(game, line)
        table = (await store.load("0")).table
    return Scene(table, edition_of(table), Roller(Random(1)))


def everyone_of(scene):
    return simulation.lineup(scene, Opening(members=tuple(scene.table.combatants)))


def play(scene, table, seed):
    """Whether a fight is decided in time, and the number of its steps that broke a rule."""
    trial = Scene(table, scene.edition, Roller(Random(seed)))
    trial.edition.fight.start(trial, Opening(members=tuple(table.combatants)))
    while not opponents.decided(trial) and trial.table.fight.round <= simulation.MOST_ROUNDS:
        self_play.play_turn(trial)
        fights.settle_waiting(trial)
    return opponents.decided(trial), sum(isinstance(event, Breach) for event in trial.events)


async def endings():
    met = True
    for edition, kits in ARMS.items():
        layouts = ["", *(layout.alias for layout in printed(edition).book.layouts)]
        for (arms, kit), layout in product(kits.items(), layouts):
            lines = [f"/table edition {edition}", f"/npc 3 Red {kit} side=party", f"/npc 3 Blue {kit}"]
            scene = await set_up([*lines, f"/map ready {layout}"] if layout else lines)
            table = everyone_of(scene).table
            results = [play(scene, table, seed) for seed in range(FIGHTS)]
            undecided = mean(not decided for decided, _ in results)
            illegal = sum(breaches for _, breaches in results)
            print(
                f"| {edition}, {arms}, {layout or 'no map'} | {undecided:.1%} undecided | {illegal} illegal |",
                flush=True,
            )
            met = met and undecided < MOST_UNDECIDED and not illegal
    return met


async def costs():
    """In processor time, from empty caches."""
    classic = ["/table edition 1986", "/npc 4 Ranger like=good pistol side=party", "/npc 6 Thug like=fair pistol"]
    skirmishes = {
        "modern": (400, SKIRMISH),
        "modern, on a map": (60, [*SKIRMISH, "/map ready street"]),
        "1986": (60, classic),
        "1986, on a map": (40, [*classic, "/map ready street"]),
    }
    for name, (times, lines) in skirmishes.items():
        scene = await set_up(lines)
        ready = everyone_of(scene)
        start = time.process_time()
        rounds = mean(simulation.play_out(ready, seed).rounds for seed in range(times))
        each = 1000 * (time.process_time() - start) / times
        print(f"| A fight of 4 against 6, {name} | {each:.1f} ms, for {rounds:.1f} rounds |", flush=True)
    armed = [*CLASSIC, *(f"/char Thug{n} +pistol" for n in range(1, 12))]
    kits = {
        "Cop": "pistol dagger kevlar side=party",
        "Knight": "sword mail side=party",
        "Marine": "smg frag side=party",
    }
    kits |= {"Farmer": "shotgun", "Hunter": "crossbow dagger leather", "Orc": "spear"}
    mixed = [f"/npc 2 {name} {kit}" for name, kit in kits.items()]
    tables = {
        "modern": MODERN,
        "1986, on a map": armed,
        "modern, six kits on a map": [*mixed, "/map ready street"],
        "1986, six kits on a map": ["/table edition 1986", *mixed, "/map ready street"],
    }
    for name, lines in tables.items():
        for sheets, word in {"closed": "", "open": " open"}.items():
            samples = await _cards(
                [*(line + word if line.startswith("/npc") else line for line in lines), "/fight start"]
            )
            figures = f"{median(samples):.2f} ms, and {mean(samples):.2f} ms on average"
            print(f"| A turn card, 12 combatants, {name}, {sheets} sheets | {figures} |", flush=True)
    return True


async def _cards(lines):
    samples = []
    async with open_store(MEMORY, "benchmark") as store:
        game = Game(store, Random(1), host="gm")
        for line in lines:
            await say(game, line)
        for _ in range(120):
            start = time.process_time()
            await game.handle(request("/next", 0))
            samples.append(1000 * (time.process_time() - start))
    return samples


async def main():
    checks = [check for check in (endings, costs) if check.__name__ in sys.argv] or [endings, costs]
    return not all([await check() for check in checks])


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
