"""The 1986 poisons, from A to G and the paralytics."""

from msgspec.structs import replace

from bot.rules import checks, schedule
from bot.rules.classic import body, damage, stamina
from bot.rules.classic.body import Classic
from bot.rules.classic.quality import FAILURE, WORST_PASS
from bot.rules.combatant import Due
from bot.rules.dice import pick
from bot.rules.state.classic import MAX_SMALL
from bot.rules.values import DEAD, DYING, FUMBLE, HOUR, Mod

FATAL = "A"
PAINFUL = "G"
PARALYTIC = "P"
_D5 = (1, 1, 2, 2, 3, 3, 4, 4, 5, 5)
_STRENUOUS_PULSES = 10


def dose(scene: Classic, name: str, poison: str, strength: int) -> None:
    row = scene.book.poisons[poison]
    now = scene.table.clock
    until = now + pick(scene.dice, "hours", _D5) * HOUR if row.wears_off else 0
    due = Due(at=now, what="poison", detail=poison, every=row.seconds, amount=strength, until=until)
    scene.note("is poisoned", name, poison=f"{poison}{strength or ''}")
    if poison == PAINFUL:
        scene.mark(name, "sickened")
    if poison in (FATAL, PAINFUL):
        scene.plan(name, replace(due, at=now + row.seconds))
    else:
        work(scene, name, due)
    for later in scene[name].schedule:
        if later.what == "poison" and later.detail == poison:
            scene.note("poison will kill" if poison == FATAL else "poison goes on", name, seconds=later.at - now)
            break


def work(scene: Classic, name: str, due: Due) -> None:
    row = scene.book.poisons[due.detail]
    if row.name == FATAL:
        damage.shift_status(scene, name, DEAD)
    elif row.name == PARALYTIC:
        _paralyse(scene, name, due)
    else:
        qr = stamina.check(scene, name) if row.name == PAINFUL else _resist(scene, name, row.stuns)
        wait = due.every
        if row.stuns and scene.table.fight is not None:
            wait = min(wait, _STRENUOUS_PULSES * scene.book.round_seconds)
        at = scene.table.clock + wait
        wears_off = 0 < due.until < at
        if qr == 1 or wears_off:
            cure(scene, name, due)
        elif not scene.dead(scene[name]):
            scene.plan(name, replace(due, at=at))


def _pain(scene: Classic, name: str, *mods: Mod, needs: int = WORST_PASS) -> int:
    abdomen = body.abdomen_penalty(scene[name])
    return checks.check(scene, name, "Pain Resistance", "Poison", abdomen, *mods, die="pain", needs=needs).qr


def _resist(scene: Classic, name: str, stuns: bool) -> int:
    qr = _pain(scene, name, needs=3)
    if qr > 3:
        if stuns:
            damage.daze(scene, name, "stunned")
        damage.worsen(scene, name)
    return qr


def _paralyse(scene: Classic, name: str, due: Due) -> None:
    qr = _pain(scene, name, Mod("strength", -due.amount), Mod("earlier rolls", due.bonus))
    now = scene.table.clock
    if qr == FUMBLE:
        damage.shift_status(scene, name, DEAD)
    elif qr == FAILURE:
        scene.mark(name, "paralysed")
        scene.plan(name, replace(due, at=now + HOUR, bonus=min(MAX_SMALL, due.bonus + 1)))
        scene.note("is", name, condition="paralysed")
    else:
        scene.unmark(name, "paralysed")
        scene.mark(name, "sluggish")
        scene.plan(name, Due(now + HOUR, "sluggish"))
        scene.note("is", name, condition="sluggish")


def loosen(scene: Classic, name: str) -> None:
    if scene[name].has("sluggish"):
        scene.mark(name, "slowed")
        scene.plan(name, Due(scene.table.clock + HOUR, schedule.EXPIRES, "slowed"))
        scene.note("is", name, condition="slowed")


def cure(scene: Classic, name: str, due: Due, treated: bool = True) -> None:
    scene.cancel(name, "poison", detail=due.detail)
    if due.detail == PAINFUL:
        scene.unmark(name, "sickened")
    elif due.detail == PARALYTIC:
        scene.unmark(name, "paralysed")
    scene.note("hazard ends", name, hazard="poison")
    if due.detail == FATAL and treated:
        damage.shift_status(scene, name, DYING - scene.severity(scene[name]))
