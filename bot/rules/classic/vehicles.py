"""Vehicles: making one from the table, and where a hit on one goes."""

from math import ceil

from bot.rules.actions import Blow
from bot.rules.book import Handling
from bot.rules.classic.body import Classic
from bot.rules.combatant import Combatant
from bot.rules.dice import pick

DRIVE, FITTINGS, INTERIOR = "drive", "fittings", "interior"
_PARTS = (DRIVE,) * 4 + (FITTINGS,) * 3 + (INTERIOR,) * 3
_LIVING = "quad"  # the table's horse
_KG_OF_CARGO = 100  # as likely to be hit as one occupant
_MOST_LOTS = 1000


def build_vehicle(scene: Classic, name: str, model: str) -> None:
    vehicle = scene.book.vehicle(model)
    scene.change(name, model=vehicle.name, track=vehicle.dt)
    scene.mark(name, "very large" if vehicle.size >= 0 else "large")
    if vehicle.type != _LIVING:
        scene.mark(name, "vehicle")


def handling(scene: Classic, vehicle: Combatant) -> Handling:
    """The lettered damage tracks are those below 1, and soften no crash."""
    bulk = int(vehicle.track) if vehicle.track.isdecimal() else 0
    if not vehicle.model:
        return Handling("Groundcraft", bulk)
    row = scene.book.vehicle(vehicle.model)
    return Handling(row.skill, bulk, pursuit=row.pursuit, maneuver=row.maneuver, redline=row.redline)


def part_hit(scene: Classic, blow: Blow, shift: int) -> str:
    """A line that names a location means a vital one. A specific shot moves the die toward the drive."""
    model = scene[blow.target].model
    if blow.locations or (model and scene.book.vehicle(model).every_hit):
        return DRIVE
    nearer = shift if blow.toward else 0
    return scene.dice.roll("location", len(_PARTS), lambda face: _PARTS[max(0, face - 1 - nearer)])


def inside(scene: Classic, vehicle: Combatant) -> tuple[str, bool]:
    """Who takes a hit on the interior, or else whether the cargo does."""
    everyone = scene.table.combatants.values()
    inside = (who for who in everyone if who.aboard and who.aboard == vehicle.name)  # a stand-in has no name
    aboard = [who.name for who in inside if not who.machine and not scene.dead(who)]
    lots = min(_MOST_LOTS, ceil(scene.stat(vehicle, "load") / _KG_OF_CARGO))
    if not (aboard or lots):
        return "", False
    struck = pick(scene.dice, "victim", [*aboard, *[""] * lots])
    return struck, not struck
