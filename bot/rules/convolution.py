"""Exact odds for plain dice."""

from collections import Counter
from fractions import Fraction
from itertools import accumulate
from math import comb

from bot.rules.arithmetic import OPERATORS, Expression, Throw
from bot.rules.events import Impossible

MAX_WORK = 500_000  # additions, in the whole roll


def totals(expression: Expression) -> dict[int, Fraction]:
    ways = _ways(expression, [MAX_WORK])
    outcomes = ways.total()
    return {total: Fraction(ways[total], outcomes) for total in sorted(ways)}


def _spend(budget: list[int], work: int) -> None:
    """Before the work, so that a refusal is quick."""
    budget[0] -= work
    if budget[0] < 0:
        raise Impossible("odds too hard", amount=MAX_WORK)


def _ways(expression: Expression, budget: list[int]) -> Counter[int]:
    if isinstance(expression, int):
        return Counter([expression])
    if isinstance(expression, Throw):
        count, sides, keep = expression.count, expression.sides, abs(expression.keep)
        _spend(budget, 20 * keep * sides + count * count * sides * (1 if keep == count else keep * sides // 4 + 1))
        return _sum(count, sides) if keep == count else _kept(expression)
    left, right = _ways(expression.left, budget), _ways(expression.right, budget)
    _spend(budget, 5 * len(left) * len(right))
    ways, operate = Counter[int](), OPERATORS[expression.sign]
    for a, first in left.items():
        for b, second in right.items():
            ways[operate(a, b)] += first * second
    return ways


def _sum(count: int, sides: int) -> Counter[int]:
    ways = [1]
    for _ in range(count):
        running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [running[at + sides] - running[at] for at in range(len(ways) + sides - 1)]
    return Counter(dict(enumerate(ways, count)))


def _kept(throw: Throw) -> Counter[int]:
    """Deal the faces out from the best down. A state is how many dice have a face, and the sum of those kept."""
    keep, ways = abs(throw.keep), Counter({(0, 0): 1})
    faces = range(throw.sides, 0, -1) if throw.keep > 0 else range(1, throw.sides + 1)
    for face in faces:
        dealt, ways = ways, Counter()
        for (used, total), many in dealt.items():
            for more in range(throw.count - used + 1):
                ways[used + more, total + face * min(more, max(0, keep - used))] += many * comb(
                    throw.count - used, more
                )
    return Counter({total: many for (used, total), many in ways.items() if used == throw.count})
