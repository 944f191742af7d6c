"""1986 Fatigue checks, exercise and rest."""

from fractions import Fraction

from bot.rules import checks
from bot.rules.classic import body, damage
from bot.rules.classic.body import Classic
from bot.rules.classic.fatigue import fatigue, full, tire
from bot.rules.clock import RESTED
from bot.rules.combatant import Due
from bot.rules.modifiers import NOTHING
from bot.rules.values import HOUR, MINUTE, Asked, rounded

_RESTS = {"breather": 5 * MINUTE, "nap": HOUR, "sleep": 8 * HOUR}
_BETWEEN_SLEEPS = 12 * HOUR
_EXERCISE = (2, 3, 6, 6)  # in halves of the unladen cost, by encumbrance


def check(scene: Classic, name: str, asked: Asked = NOTHING) -> int:
    qr, left = checks.check(scene, name, "Fatigue", "Fatigue check", asked=asked).qr, fatigue(scene, scene[name])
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
    who, book = scene[name], scene.book
    threshold = rounded(Fraction(checks.score(book, who, "EN") + checks.score(book, who, "WP"), 6))
    points = {"breather": threshold, "nap": threshold + checks.level(book, who, "Fatigue")}.get(
        due.detail, full(scene, who)
    )
    if min(points, full(scene, who)) > fatigue(scene, who):
        tire(scene, name, "fatigue", fatigue(scene, who) - points)
    if due.detail != "sleep":
        return
    scene.unmark(name, "weary")
    if who.has("hangover") and checks.check(scene, name, "Fatigue", "Hangover", die="recovery", needs=3).passed:
        scene.unmark(name, "hangover")
        scene.note("no longer", name, detail="hung over")
    elif who.has("hangover"):
        scene.plan(name, Due(scene.table.clock + _BETWEEN_SLEEPS, RESTED, "sleep"))
