"""1986 fatigue points. A sheet keeps the points spent, so a change of Score carries over."""

from bot.rules import checks
from bot.rules.classic.body import Classic
from bot.rules.combatant import Combatant


def fatigue_points(scene: Classic, who: Combatant) -> int:
    return checks.score(scene.book, who, "Fatigue")


def fatigue(scene: Classic, who: Combatant, track: str = "fatigue") -> float:
    return max(0, fatigue_points(scene, who) - who.exhaustion.get(track, 0))


def spend(scene: Classic, name: str, points: float) -> None:
    """Quietly, unless the last point goes. A negative number gives points back."""
    who = scene[name]
    if who.machine or not points:
        return
    most = fatigue_points(scene, who)
    left = min(most, max(0, fatigue(scene, who) - points))
    scene.change(name, exhaustion={"fatigue": most - left} if left < most else {})
    if not left and not who.has("exhausted"):
        scene.mark(name, "exhausted")
        scene.note("exhausted", name)
    elif left and who.has("exhausted"):
        scene.mark(name, "weary")


def tire(scene: Classic, name: str, track: str, amount: float) -> None:
    spend(scene, name, amount)
    scene.note("fatigue points", name, left=fatigue(scene, scene[name]), full=fatigue_points(scene, scene[name]))


def set_fatigue(scene: Classic, name: str, track: str, value: float) -> None:
    tire(scene, name, track, fatigue(scene, scene[name]) - value)
