"""The hexes that are worth a move, other than those toward a foe."""

from collections.abc import Sequence
from functools import lru_cache, partial

from bot.rules.actions import Hex
from bot.rules.map import hexes, maps
from bot.rules.scene import AnyScene

_FARTHEST_COVER = 4  # hexes
_FARTHEST_FLIGHT = 8
_WAYS_OUT = 4


def _gives_cover(scene: AnyScene, place: Hex) -> bool:
    return maps.terrain_at(scene, place).condition.endswith("cover")


@lru_cache(maxsize=512)
def _nearest_first(start: Hex, reach: int) -> list[Hex]:
    return sorted(hexes.around(start, reach), key=partial(hexes.distance, start))


def cover(scene: AnyScene, name: str, foe: str) -> Hex | None:
    """The nearest free cover that has a foe in sight, for somebody who is on their feet and in none."""
    start = maps.position(scene, name)
    goal = maps.position(scene, foe)
    if not (start and goal) or _gives_cover(scene, start) or scene[name].has("prone", "kneeling", "emplaced"):
        return None
    reach = min(_FARTHEST_COVER, scene.edition.offers.pace(scene, name))
    places = [at for at in _nearest_first(start, reach) if _gives_cover(scene, at)]
    taken = maps.places_in_view(scene) if places else []
    free = (at for at in places if at not in taken and maps.unwalled(scene, start, at))
    return next((at for at in free if maps.in_sight(scene, at, goal)), None)


def away(scene: AnyScene, name: str, foes: Sequence[str]) -> list[Hex]:
    """A few that are safer than where somebody stands, the best first: out of sight, and then far off."""
    start = maps.position(scene, name)
    dangers = [place for foe in foes if (place := maps.position(scene, foe))]
    if not (start and dangers) or scene[name].has("emplaced"):
        return []

    def safety(place: Hex) -> tuple[bool, int]:
        is_seen = any(maps.in_sight(scene, danger, place) for danger in dangers)
        return not is_seen, min(hexes.distance(danger, place) for danger in dangers)

    here = safety(start)
    free = scene.edition.offers.reachable(scene, name, start, _FARTHEST_FLIGHT).difference(maps.places_in_view(scene))
    ranked = sorted(((safety(place), place) for place in free), reverse=True)
    return [place for there, place in ranked[:_WAYS_OUT] if there > here]
