"""Going without air."""

from fractions import Fraction

from msgspec.structs import replace

from bot.rules import checks
from bot.rules.classic import damage
from bot.rules.classic.body import Classic
from bot.rules.classic.fatigue import spend
from bot.rules.combatant import Due
from bot.rules.values import Mod, rounded


def stop(scene: Classic, name: str, prepared: bool, cause: str = "") -> None:
    endurance, pulse = checks.score(scene.book, scene[name], "EN"), scene.book.round_seconds
    pulses = max(1, endurance * (2 if prepared else 1))
    every = max(1, rounded(Fraction(endurance, 3))) * pulse
    scene.plan(name, Due(scene.table.clock + pulses * pulse, "breathless", cause, every))
    scene.note("holds breath", name, amount=pulses)


def struggle(scene: Classic, name: str, due: Due) -> None:
    """`amount` counts the rolls made, and is negative when the next step is to pass out. `until` counts wounds."""
    made, qr = abs(due.amount), 7
    if due.amount >= 0:
        spend(scene, name, 1)
        qr = checks.check(scene, name, "Fatigue", "Without air", Mod("earlier rolls", -made), die="resist").qr
    if qr > 4 and not scene[name].has("unconscious"):
        damage.daze(scene, name, "unconscious")
        scene.note("passes out", name)
    gasping = qr == 4 and not scene[name].has("unconscious")
    if gasping:
        scene.note("must breathe", name, amount=due.every)
    made = min(999, made + (due.amount >= 0))
    scene.plan(
        name, replace(due, at=due.at + due.every, amount=-made if gasping else made, until=due.until + (qr == 10))
    )
    if qr == 10:
        damage.worsen(scene, name)


def restore(scene: Classic, name: str) -> None:
    due = scene[name].due("breathless")
    scene.cancel(name, "breathless")
    if due and scene[name].has("unconscious") and not scene[name].due("waking"):
        if due.until < 2:
            scene.unmark(name, "unconscious")
        scene.note("comes round" if due.until < 2 else "needs reviving", name)
