"""Exact odds for plain dice."""

from collections import Counter
from fractions import Fraction
from itertools import accumulate
from math import comb

from bot.rules.arithmetic import OPERATORS, Expression, Throw
from bot.rules.events import Impossible

MAX_WORK = 500_000  # additions, in the whole roll


class _Budget:
    def __init__(self) -> None:
        self.left = MAX_WORK

    def spend(self, work: int) -> None:
        """Before the work, so that a refusal is quick."""
        self.left -= work
        if self.left < 0:
            raise Impossible("odds too hard", amount=MAX_WORK)


def totals(expression: Expression) -> dict[int, Fraction]:
    ways = _ways(expression, _Budget())
    outcomes = ways.total()
    return {total: Fraction(ways[total], outcomes) for total in sorted(ways)}


def _ways(expression: Expression, budget: _Budget) -> Counter[int]:
    if isinstance(expression, int):
        return Counter([expression])
    if isinstance(expression, Throw):
        budget.spend(_work(expression))
        if abs(expression.keep) == expression.count:
            return _sum(expression.count, expression.sides)
        return _kept(expression)
    left = _ways(expression.left, budget)
    right = _ways(expression.right, budget)
    budget.spend(5 * len(left) * len(right))
    operate = OPERATORS[expression.sign]
    ways = Counter[int]()
    for left_total, left_ways in left.items():
        for right_total, right_ways in right.items():
            ways[operate(left_total, right_total)] += left_ways * right_ways
    return ways


def _work(throw: Throw) -> int:
    """An estimate. Dropping dice costs far more than adding them all."""
    keep = abs(throw.keep)
    passes = 1 if keep == throw.count else keep * throw.sides // 4 + 1
    return 20 * keep * throw.sides + throw.count**2 * throw.sides * passes


def _sum(count: int, sides: int) -> Counter[int]:
    ways = [1]
    for _ in range(count):
        running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [running[at + sides] - running[at] for at in range(len(ways) + sides - 1)]
    return Counter(dict(enumerate(ways, count)))


def _kept(throw: Throw) -> Counter[int]:
    """Deal the faces out from the best down. A state is how many dice have a face, and the sum of those kept."""
    keep = abs(throw.keep)
    faces = range(throw.sides, 0, -1) if throw.keep > 0 else range(1, throw.sides + 1)
    ways = Counter({(0, 0): 1})
    for face in faces:
        dealt = ways
        ways = Counter()
        for (used, total), many in dealt.items():
            free = throw.count - used
            still_kept = max(0, keep - used)
            for more in range(free + 1):
                ways[used + more, total + face * min(more, still_kept)] += many * comb(free, more)
    return Counter({total: many for (used, total), many in ways.items() if used == throw.count})
