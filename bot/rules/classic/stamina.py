"""1986 Fatigue checks, exercise and rest."""

from fractions import Fraction

from bot.rules import checks
from bot.rules.classic import body, damage
from bot.rules.classic.body import Classic
from bot.rules.classic.fatigue import fatigue, fatigue_points, tire
from bot.rules.combatant import Combatant, Due
from bot.rules.downtime.game_time import RESTED
from bot.rules.modifiers import NOTHING
from bot.rules.values import HOUR, MINUTE, Asked, rounded

_RESTS = {"breather": 5 * MINUTE, "nap": HOUR, "sleep": 8 * HOUR}
_BETWEEN_SLEEPS = 12 * HOUR
_EXERCISE = (2, 3, 6, 6)  # in halves of the unladen cost, by encumbrance


def check(scene: Classic, name: str, asked: Asked = NOTHING) -> int:
    qr = checks.check(scene, name, "Fatigue", "Fatigue check", asked=asked).qr
    left = fatigue(scene, scene[name])
    tire(scene, name, "fatigue", qr)
    if qr > left:
        damage.worsen(scene, name)
    return qr


def exercise(scene: Classic, name: str, hourly: int, seconds: int) -> None:
    halves = Fraction(hourly * _EXERCISE[body.encumbrance(scene, scene[name])] * seconds, HOUR)
    tire(scene, name, "fatigue", rounded(halves) / 2)


def rest(scene: Classic, name: str) -> None:
    if scene[name].exhaustion or scene[name].has("weary", "hangover"):
        for kind, seconds in _RESTS.items():
            scene.plan(name, Due(scene.table.clock + seconds, RESTED, kind))


def rested(scene: Classic, name: str, due: Due) -> None:
    who = scene[name]
    points = _points_after(scene, who, due.detail)
    if min(points, fatigue_points(scene, who)) > fatigue(scene, who):
        tire(scene, name, "fatigue", fatigue(scene, who) - points)
    if due.detail != "sleep":
        return
    scene.unmark(name, "weary")
    if not who.has("hangover"):
        return
    if checks.check(scene, name, "Fatigue", "Hangover", die="recovery", needs=3).passed:
        scene.unmark(name, "hangover")
        scene.note("hangover ends", name)
    else:
        scene.plan(name, Due(scene.table.clock + _BETWEEN_SLEEPS, RESTED, "sleep"))


def _points_after(scene: Classic, who: Combatant, kind: str) -> int:
    """The fatigue points that this kind of rest brings somebody back up to."""
    book = scene.book
    threshold = rounded(Fraction(checks.score(book, who, "EN") + checks.score(book, who, "WP"), 6))
    if kind == "breather":
        return threshold
    if kind == "nap":
        return threshold + checks.level(book, who, "Fatigue")
    return fatigue_points(scene, who)
