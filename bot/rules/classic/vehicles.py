"""Makes a combatant from the vehicle table."""

from bot.rules.classic.body import Classic

_LIVING = "quad"  # the table's horse


def build_vehicle(scene: Classic, name: str, model: str) -> None:
    vehicle = scene.book.vehicle(model)
    scene.change(name, model=vehicle.name, track=vehicle.dt)
    scene.mark(name, "very large" if vehicle.size >= 0 else "large")
    if vehicle.type != _LIVING:
        scene.mark(name, "vehicle")
