"""Exact odds for plain dice."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from itertools import accumulate
from math import comb, floor, log

from bot.plain_dice.rolling import MAX_EXPLOSIONS, OPERATORS, Expression, Throw
from bot.rules.events import Impossible

MAX_WORK = 500_000  # additions, in the whole line
RAREST = 10_000  # in rough odds, a run of explosions that is rarer than one in so many is cut short
_LEAST_DEPTH = 5


class _Budget:
    def __init__(self) -> None:
        self.left = MAX_WORK

    def spend(self, work: int) -> None:
        """Before the work, so that a refusal is quick."""
        self.left -= work
        if self.left < 0:
            raise Impossible("odds too hard", most=MAX_WORK)


def totals(expression: Expression) -> dict[int, Fraction]:
    return totals_of([expression])[0]


def totals_of(expressions: Sequence[Expression], roughly: bool = False) -> list[dict[int, Fraction]]:
    """The chance of each total. `roughly` saves work on exploding dice."""
    budget = _Budget()
    return [_chances(_ways(expression, budget, roughly)) for expression in expressions]


def _chances(ways: Counter[int]) -> dict[int, Fraction]:
    outcomes = ways.total()
    return {total: Fraction(ways[total], outcomes) for total in sorted(ways)}


def _ways(expression: Expression, budget: _Budget, roughly: bool) -> Counter[int]:
    if isinstance(expression, int):
        return Counter([expression])
    if isinstance(expression, Throw):
        return _thrown(expression, _depth(expression, roughly), budget)
    left = _ways(expression.left, budget, roughly)
    right = _ways(expression.right, budget, roughly)
    return _combined(left, expression.sign, right, budget)


def _combined(left: Counter[int], sign: str, right: Counter[int], budget: _Budget) -> Counter[int]:
    budget.spend(5 * len(left) * len(right))
    operate = OPERATORS[sign]
    ways = Counter[int]()
    for left_total, left_ways in left.items():
        for right_total, right_ways in right.items():
            ways[operate(left_total, right_total)] += left_ways * right_ways
    return ways


def _depth(throw: Throw, roughly: bool) -> int:
    """How many explosions of one die are counted."""
    if not throw.explodes:
        return 0
    return max(_LEAST_DEPTH, floor(log(RAREST, throw.sides))) if roughly else MAX_EXPLOSIONS


def _thrown(throw: Throw, depth: int, budget: _Budget) -> Counter[int]:
    keeps_all = abs(throw.keep) == throw.count
    budget.spend(_work(throw, values=throw.sides * (depth + 1)))
    if not keeps_all:
        return _kept(throw, _one_die(throw, depth))
    if throw.plain:
        return _sum(throw.count, throw.sides)
    die = _one_die(throw, depth)
    return reduce(lambda ways, _: _combined(ways, "+", die, budget), range(1, throw.count), die)


def _one_die(throw: Throw, depth: int) -> Counter[int]:
    faces = range(1, throw.sides + 1)
    first = dict.fromkeys(faces, 1)
    if throw.reroll:
        again = set(filter(throw.reroll.met_by, faces))
        first = {face: len(again) if face in again else len(again) + throw.sides for face in faces}
    onward = Counter([0])  # what a top face goes on to add
    for weights in [*[dict.fromkeys(faces, 1)] * depth, first]:
        later, onward = onward, Counter()
        outcomes = later.total()
        for face in faces[:-1]:
            onward[throw.worth(face)] += weights[face] * outcomes
        for more, ways in later.items():
            onward[throw.worth(throw.sides) + more] += weights[throw.sides] * ways
    return +onward


def _work(throw: Throw, values: int) -> int:
    """An estimate. Dropping dice costs far more than adding them all."""
    keep = abs(throw.keep)
    passes = 1 if keep == throw.count else keep * values // 4 + 1
    return 20 * keep * values + throw.count**2 * values * passes


def _sum(count: int, sides: int) -> Counter[int]:
    ways = [1]
    for _ in range(count):
        running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [running[at + sides] - running[at] for at in range(len(ways) + sides - 1)]
    return Counter(dict(enumerate(ways, count)))


def _kept(throw: Throw, die: Counter[int]) -> Counter[int]:
    """Deal the faces out from the best down. A state is how many dice have a face, and the sum of those kept."""
    keep = abs(throw.keep)
    ways = Counter({(0, 0): 1})
    for face in sorted(die, reverse=throw.keep > 0):
        dealt = ways
        ways = Counter()
        for (used, total), many in dealt.items():
            free = throw.count - used
            still_kept = max(0, keep - used)
            for more in range(free + 1):
                ways[used + more, total + face * min(more, still_kept)] += many * comb(free, more) * die[face] ** more
    return Counter({total: many for (used, total), many in ways.items() if used == throw.count})
