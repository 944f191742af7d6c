"""Estimates the party's chance from simulated fights, and says how good the estimate is."""

from collections.abc import Sequence
from math import ceil, sqrt
from statistics import correlation, fmean, linear_regression
from typing import NamedTuple

from bot.advisor.simulation import FightResult

GOOD_MARGIN = 5  # points
_SURE = 1.96  # standard errors, for 95%
_FEWEST_OF_EACH = 10  # wins and others, before they show what luck is worth


class Estimate(NamedTuple):
    chance: float
    margin: int  # in points, either way


def estimate(results: Sequence[FightResult]) -> Estimate:
    """The share of wins that these fights would have had with even luck, which is known to average zero.

    This is a control variate. Luck explains about half of the variance, so half as many fights are needed.
    The margin is Agresti and Coull's, which stays honest when one side always wins.
    """
    wins = [float(result.verdict == "won") for result in results]
    luck = [result.luck for result in results]
    chance = fmean(wins)
    unexplained = 1.0
    if min(wins.count(0), wins.count(1)) >= _FEWEST_OF_EACH and len(set(luck)) > 1:
        chance = min(1, max(0, linear_regression(luck, wins).intercept))
        unexplained -= correlation(luck, wins) ** 2
    trials = len(results) + 4
    share = (sum(wins) + 2) / trials
    return Estimate(chance, margin=ceil(100 * _SURE * sqrt(unexplained * share * (1 - share) / trials)))


def is_enough(results: Sequence[FightResult]) -> bool:
    return bool(results) and estimate(results).margin <= GOOD_MARGIN
