"""The 1986 poisons, from A to G and the paralytics."""

from msgspec.structs import replace

from bot.rules import checks, schedule
from bot.rules.classic import damage, stamina
from bot.rules.classic.body import Classic
from bot.rules.combatant import Due
from bot.rules.dice import pick
from bot.rules.values import DEAD, DYING, HOUR, Mod

FATAL, PAINFUL, PARALYTIC = "A", "G", "P"
_D5 = (1, 1, 2, 2, 3, 3, 4, 4, 5, 5)
_STRENUOUS_PULSES = 10


def dose(scene: Classic, name: str, poison: str, strength: int) -> None:
    row, now = scene.book.poisons[poison], scene.table.clock
    until = now + pick(scene.dice, "hours", _D5) * HOUR if row.wears_off else 0
    due = Due(now, "poison", poison, row.seconds, strength, until)
    scene.note("is poisoned", name, detail=f"{poison}{strength or ''}")
    if poison == PAINFUL:
        scene.mark(name, "sickened")
    if poison in (FATAL, PAINFUL):
        scene.plan(name, replace(due, at=now + row.seconds))
    else:
        work(scene, name, due)
    if later := next(
        (entry for entry in scene[name].schedule if (entry.what, entry.detail) == ("poison", poison)), None
    ):
        scene.note("poison will kill" if poison == FATAL else "poison goes on", name, amount=later.at - now)


def work(scene: Classic, name: str, due: Due) -> None:
    row = scene.book.poisons[due.detail]
    if row.name == FATAL:
        damage.shift_status(scene, name, DEAD)
    elif row.name == PARALYTIC:
        _paralyse(scene, name, due)
    else:
        qr = stamina.check(scene, name) if row.name == PAINFUL else _resist(scene, name, row.stuns)
        strenuous = row.stuns and scene.table.fight is not None
        at = scene.table.clock + (
            min(due.every, _STRENUOUS_PULSES * scene.book.round_seconds) if strenuous else due.every
        )
        if qr == 1 or 0 < due.until < at:
            cure(scene, name, due)
        elif not scene.dead(scene[name]):
            scene.plan(name, replace(due, at=at))


def _pain(scene: Classic, name: str, *mods: Mod, needs: int = 4) -> int:
    abdomen = Mod("abdomen", -min(999, scene[name].abdomen_wounds))
    return checks.check(scene, name, "Pain Resistance", "Poison", abdomen, *mods, die="pain", needs=needs).qr


def _resist(scene: Classic, name: str, stuns: bool) -> int:
    qr = _pain(scene, name, needs=3)
    if qr > 3:
        if stuns:
            damage.daze(scene, name, "stunned")
        damage.worsen(scene, name)
    return qr


def _paralyse(scene: Classic, name: str, due: Due) -> None:
    qr, now = _pain(scene, name, Mod("strength", -due.amount), Mod("earlier rolls", due.bonus)), scene.table.clock
    if qr == 10:
        damage.shift_status(scene, name, DEAD)
    elif qr == 7:
        scene.mark(name, "paralysed")
        scene.plan(name, replace(due, at=now + HOUR, bonus=min(999, due.bonus + 1)))
        scene.note("is", name, detail="paralysed")
    else:
        scene.unmark(name, "paralysed")
        scene.mark(name, "sluggish")
        scene.plan(name, Due(now + HOUR, "sluggish"))
        scene.note("is", name, detail="sluggish")


def loosen(scene: Classic, name: str) -> None:
    if scene[name].has("sluggish"):
        scene.mark(name, "slowed")
        scene.plan(name, Due(scene.table.clock + HOUR, schedule.EXPIRES, "slowed"))
        scene.note("is", name, detail="slowed")


def cure(scene: Classic, name: str, due: Due, treated: bool = True) -> None:
    scene.cancel(name, "poison", detail=due.detail)
    scene.unmark(name, *{PAINFUL: ["sickened"], PARALYTIC: ["paralysed"]}.get(due.detail, []))
    scene.note("hazard ends", name, detail="poison")
    if due.detail == FATAL and treated:
        damage.shift_status(scene, name, DYING - scene.severity(scene[name]))
