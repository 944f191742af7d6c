"""Going without air."""

from fractions import Fraction

from msgspec.structs import replace

from bot.rules import checks
from bot.rules.classic import damage
from bot.rules.classic.body import Classic
from bot.rules.classic.fatigue import spend
from bot.rules.classic.quality import FAILURE, WORST_PASS
from bot.rules.combatant import Due
from bot.rules.events import LostTurn
from bot.rules.state.classic import MAX_SMALL
from bot.rules.values import FUMBLE, Mod, rounded

_WOUNDS_THAT_NEED_REVIVING = 2


def stop(scene: Classic, name: str, prepared: bool, cause: str = "") -> None:
    endurance = checks.score(scene.book, scene[name], "EN")
    pulse_seconds = scene.book.round_seconds
    pulses = max(1, 2 * endurance if prepared else endurance)
    every = max(1, rounded(Fraction(endurance, 3))) * pulse_seconds
    scene.plan(name, Due(scene.table.clock + pulses * pulse_seconds, "breathless", detail=cause, every=every))
    scene.note("holds breath", name, pulses=pulses)


def struggle(scene: Classic, name: str, due: Due) -> None:
    """`amount` counts the rolls made, and is negative when the next step is to pass out. `until` counts wounds."""
    rolls = abs(due.amount)
    if due.amount < 0:
        qr = FAILURE
    else:
        spend(scene, name, points=1)
        qr = checks.check(scene, name, "Fatigue", "Without air", Mod("earlier rolls", -rolls), die="resist").qr
        rolls = min(MAX_SMALL, rolls + 1)

    following = replace(due, at=due.at + due.every, amount=rolls)
    awake = not scene[name].has("unconscious")
    if awake and qr > WORST_PASS:
        damage.daze(scene, name, "unconscious")
        scene.events.append(LostTurn("passes out", name))
    elif awake and qr == WORST_PASS:
        scene.note("must breathe", name, seconds=due.every)
        following = replace(following, amount=-rolls)

    if qr == FUMBLE:
        scene.plan(name, replace(following, until=due.until + 1))
        damage.worsen(scene, name)
    else:
        scene.plan(name, following)


def restore(scene: Classic, name: str) -> None:
    due = scene[name].due("breathless")
    scene.cancel(name, "breathless")
    if due is None or not scene[name].has("unconscious") or scene[name].due("waking"):
        return
    if due.until >= _WOUNDS_THAT_NEED_REVIVING:
        scene.mark(name, "needs reviving")
        scene.note("needs reviving", name)
    else:
        scene.unmark(name, "unconscious")
        scene.note("comes round", name)
