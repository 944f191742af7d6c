from random import Random
from statistics import fmean, stdev

import pytest

from bot.advisor import simulation, win_chance
from bot.books import edition_of
from bot.rules.actions import Opening
from bot.rules.dice import Roller
from bot.rules.scene import Scene

NOBODY = frozenset()


def fights(times, verdict, luck=0):
    return [simulation.FightResult(verdict, 1, NOBODY, NOBODY, NOBODY, luck)] * times


@pytest.mark.parametrize(("wins", "losses", "points"), [(50, 50, 10), (190, 191, 5), (0, 10, 19)])
def test_the_margin_is_agresti_and_coulls(wins, losses, points):
    assert win_chance.estimate(fights(wins, "won") + fights(losses, "lost")).margin == points


def test_a_lucky_run_is_discounted():
    """The party wins 9 in 10 lucky fights and 1 in 10 unlucky ones, so it is even. Here 80 of 100 were lucky."""
    lucky = fights(72, "won", luck=1) + fights(8, "lost", luck=1)
    unlucky = fights(2, "won", luck=-1) + fights(18, "lost", luck=-1)
    chance, margin = win_chance.estimate(lucky + unlucky)
    assert chance == pytest.approx(0.5)
    assert margin == 6  # 1.96 * sqrt(0.09 / 104), where the plain share's is 9


async def test_luck_averages_zero_and_goes_with_winning(modern):
    await modern.setup("/npc Red pistol side=party", "/npc Blue pistol")
    table = await modern.state()
    lineup = simulation.lineup(Scene(table, edition_of(table), Roller(Random(0))), Opening(members=("Red", "Blue")))
    results = [simulation.play_out(lineup, number) for number in range(200)]
    luck = [result.luck for result in results]
    assert abs(fmean(luck)) < 3 * stdev(luck) / len(luck) ** 0.5
    assert fmean(result.luck for result in results if result.verdict == "won") > 0
