"""Fares between the stars, and the chance of a ship."""

from math import floor, sqrt

from bot.rules.dice import Dice, at_most

JUMPS = (5, 10, 25, 50, 100, 250, 500, 1000)  # light years at which the jump modifier grows
CLASSES = {"standard": 1, "hibersleep": 0.5, "luxury": 2.5, "super luxury": 40}
REGIONS = {"federal": 1, "in-system": 1.5, "border": 2, "beyond": 4}
DAYS_KNOWN = 28


def jump_modifier(light_years: float) -> int:
    """Without its minus sign."""
    if not light_years:
        return 0
    passed = [limit for limit in JUMPS if light_years >= limit]
    return 1 + len(passed)


def fare(au: float, jump: int, passage: str, region: str) -> int:
    return floor(200 * (sqrt(au) + 15 * jump) * CLASSES[passage] * REGIONS[region] + 0.5)


def daily_chance(ports: tuple[int, int], jump: int) -> float:
    """In percent."""
    return ports[0] * ports[1] / max(1, jump)


def departures(dice: Dice, ports: tuple[int, int], jump: int) -> list[int]:
    """The days on which a ship leaves, in the weeks that are known ahead."""
    traffic = ports[0] * ports[1]
    sides = 100 * max(1, jump)
    return [day for day in range(1, DAYS_KNOWN + 1) if at_most(dice, "ship", traffic, sides)]
