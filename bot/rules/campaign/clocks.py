"""Clocks: bars that the GM fills, or that tick with the game's time."""

from msgspec.structs import replace

from bot.rules.events import Fact, Impossible
from bot.rules.scene import AnyScene
from bot.rules.state.clocks import MAX_CLOCKS, Clock


class ClockMoves(Fact):
    """A clock has been made or changed, and is not full. `who` is blank."""

    clock: Clock


class ClockFills(Fact):
    clock: Clock


def put(scene: AnyScene, clock: Clock) -> None:
    """Add a clock, or replace the one of its number."""
    clocks = scene.table.clocks
    if any(other.number == clock.number for other in clocks):
        scene.update(clocks=tuple(clock if other.number == clock.number else other for other in clocks))
    elif len(clocks) >= MAX_CLOCKS:
        raise Impossible("too many clocks", most=MAX_CLOCKS)
    else:
        scene.update(clocks=(*clocks, clock))


def tell(scene: AnyScene, clock: Clock) -> None:
    scene.events.append(ClockFills("", clock) if clock.is_full else ClockMoves("", clock))


def remove(scene: AnyScene, clock: Clock) -> None:
    scene.update(clocks=tuple(other for other in scene.table.clocks if other.number != clock.number))
    scene.note("clock removed", name=clock.name)


def filled_to(scene: AnyScene, clock: Clock, steps: int) -> Clock:
    """Within its size. One that was full, and ticks by itself, counts its next step from now."""
    since = scene.table.clock if clock.is_full else clock.since
    return replace(clock, filled=max(0, min(clock.size, steps)), since=since)


def catch_up(scene: AnyScene) -> None:
    """Tick each clock for the time that has passed. A secret one leaves no event, since even that would show."""
    for clock in scene.table.clocks:
        if not clock.every or clock.is_full:
            continue
        steps = (scene.table.clock - clock.since) // clock.every
        if steps > 0:
            ticked = replace(filled_to(scene, clock, clock.filled + steps), since=clock.since + steps * clock.every)
            put(scene, ticked)
            if not clock.secret:
                tell(scene, ticked)
