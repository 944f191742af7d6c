from random import Random

import pytest

from bot.books import printed
from bot.rules.classic import routes
from bot.rules.map.hexes import distance


@pytest.mark.parametrize("seed", range(4))
def test_a_long_move_takes_the_cheapest_way(seed):
    """A flood, which has no goal to steer by, must reach the goal with those AP and not with one less."""
    terrain = printed("1986").book.terrain
    kinds = Random(seed).choices(["open", "mud", "sand", "three-quarter"], weights=[5, 2, 2, 1], k=52 * 20)
    ground = {(column, row): terrain[kinds.pop()] for column in range(52) for row in range(20)}
    walker = routes.Walker(stride=3, gravity=0, standing=True, move_cost=1, turn_cost=1)
    start, goal = ((0, 0), 0, 0), (51, 19)
    distances = {place: distance(place, goal) for place in ground}
    points = sum(leg.times for leg in routes.route(start, distances, None, walker, ground.get))
    assert goal in routes.flood(start, points, walker, ground.get)
    assert goal not in routes.flood(start, points - 1, walker, ground.get)
