"""The hints of the practice fight. Each card teaches one thing."""

from collections.abc import Sequence

from bot.advisor.plans import Plan
from bot.rules.scene import AnyScene

DEFENCE = "💡 A blow can be stopped. Tap a defence to roll it; the percentage is its chance."

_BEFORE_ACTING = (
    "The blue button is your best action, with its chance. Tap it.",
    "Attack… lets you pick the target, aim for the head or add a modifier.",
    "Move… takes you into cover, and shows where you can reach.",
    "More… has everything else that you may do now.",
    "Wounds make every roll harder, so the first hit often decides a fight.",
)
_AFTER_ACTING = (
    "A low roll is good. QR is how well it went: QR1 is best, and QR7 fails. Now tap End turn.",
    "The small print has the figures, and Details has all of the arithmetic. Now tap End turn.",
    "Undo takes back a mistake. Then tap End turn.",
    "Typing works too: /attack Brigand head, or /roll stealth. Tap End turn.",
)


def hint(scene: AnyScene, plans: Sequence[Plan]) -> str:
    fight = scene.table.fight
    assert fight is not None
    hints = _BEFORE_ACTING if plans else _AFTER_ACTING
    return f"💡 {hints[(fight.round - 1) % len(hints)]}"
