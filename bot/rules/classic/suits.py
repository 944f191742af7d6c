"""Exoskeletons, environment suits, and the climate that a suit keeps out."""

from msgspec.structs import replace

from bot.rules import checks
from bot.rules.classic import body
from bot.rules.classic.body import Classic
from bot.rules.combatant import Due
from bot.rules.values import HOUR

SPENT = "suit spent"
_BRACKETS = (2, 6, 24)  # hours between Fatigue checks, from the harshest climate to a normal one


def equip(scene: Classic, name: str, gear: str, worn: bool) -> None:
    """One exoskeleton, one suit and one harness at most. A suit that is put on has its full endurance."""
    rows = scene.book.gear
    row = rows[gear]
    had_it = gear in scene[name].gear
    if not worn:
        scene.change(name, gear=tuple(old for old in scene[name].gear if old != gear))
    else:
        others = tuple(old for old in scene[name].gear if rows[old].kind != row.kind)
        scene.change(name, gear=(*others, gear))
        if checks.level(scene.book, scene[name], "EVA") < row.min_eva_level:
            scene.breach("too little EVA", name, level=row.min_eva_level, gear=gear)
    if row.kind == "suit" and (worn or had_it):
        scene.unmark(name, SPENT)
        scene.cancel(name, "suit")
        if worn:
            scene.plan(name, Due(scene.table.clock + row.endurance_h * HOUR, "suit"))
        else:
            _feel_the_climate(scene, name)


def run_out(scene: Classic, name: str) -> None:
    scene.mark(name, SPENT)
    scene.note("suit runs out", name)
    _feel_the_climate(scene, name)


def _feel_the_climate(scene: Classic, name: str) -> None:
    """A climate's entry keeps, as its amount, the hours that apply without a suit."""
    climate = scene[name].due("climate")
    if climate and climate.amount > 0:
        every = climate.amount * HOUR
        scene.plan(name, replace(climate, at=min(climate.at, scene.table.clock + every), every=every))


def expose(scene: Classic, name: str, hours: int, two_brackets: bool) -> None:
    """A thermal suit shifts the climate by a bracket, or by two for a quarter of the time."""
    now = scene.table.clock
    who = scene[name]
    suit = body.gear(scene, who, "suit")
    felt = hours
    if suit and suit.thermal and not who.has(SPENT) and hours != _BRACKETS[-1]:
        milder = _BRACKETS[_BRACKETS.index(hours) + 1 :]
        felt = milder[-1] if two_brackets else milder[0]
        running = who.due("suit")
        left = running.at - now if running else suit.endurance_h * HOUR
        if felt != milder[0]:
            left //= 4
        scene.plan(name, Due(now + left, "suit"))
        scene.note("suit helps", name, seconds=left)
    scene.plan(name, Due(now + felt * HOUR, "climate", every=felt * HOUR, amount=hours))
    scene.note("hazard goes on", name, seconds=felt * HOUR, hazard="climate")
