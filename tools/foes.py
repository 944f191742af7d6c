"""Checks each stock foe's words on danger against /odds fight: python -m tools.foes

Each foe fights one armed hero, with no map. It exits with 1 if any figure is outside the band of its words.
"""

import asyncio
import sys

from bot.advisor import simulation, win_chance
from bot.books import EDITIONS, printed
from tools.fights import everyone_of, set_up

HEROES = {
    "modern": '/npc Rookie like=Soldier "Pistol (9mm)" sword "Ballistic Vest" side=party fearless',
    "1986": '/npc Rookie like=Fair "SL Pistol" sabre "Light Kevlar" side=party fearless',
}
# The hero's chance to win. The bands overlap by the margin of error.
BANDS = {
    "Little danger to a hero": (0.85, 1),
    "Some danger to a hero": (0.6, 0.95),
    "A match for a hero": (0.33, 0.7),
    "More than a match for a hero": (0.1, 0.45),
    "Deadly to a lone hero": (0, 0.2),
}


async def chance(edition, foe):
    lines = [f"/table edition {edition}", HEROES[edition], f'/npc "{foe.name}"']
    lineup = everyone_of(await set_up(lines))
    results = []
    while len(results) < 100 or not win_chance.is_enough(results):
        results.append(simulation.play_out(lineup, len(results)))
    return win_chance.estimate(results).chance


async def main():
    all_hold = True
    for edition in EDITIONS:
        for foe in printed(edition).book.foes:
            wins = await chance(edition, foe)
            low, high = BANDS.get(foe.danger, (1, 0))
            holds = low <= wins <= high
            print(f"| {edition} | {foe.name} | {wins:.0%} | {foe.danger} | {'' if holds else 'wrong'} |", flush=True)
            all_hold = all_hold and holds
    return not all_hold


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
