"""Compares rolls that have been made: a group's with each other, or one side's with the other's."""

from bot.rules.events import Check
from bot.rules.scene import AnyScene


def for_the_group(scene: AnyScene, results: list[Check]) -> Check:
    """One pair of eyes is enough, but a group is only as quiet as its loudest."""
    seen = [result for result in results if not scene[result.chance.who].out_of_sight]
    counted = seen or results
    if results[0].chance.ability == "Stealth":
        telling = max(counted, key=lambda result: result.qr)
        what = "worst of party" if telling.label else "worst of everyone"
    else:
        telling = min(counted, key=lambda result: result.qr)
        what = "best of party" if telling.label else "best of everyone"
    scene.note(what, telling.chance.who, qr=telling.qr, label=telling.label)
    return telling


def oppose(scene: AnyScene, first: Check, second: Check) -> None:
    if first.qr == second.qr:
        _standoff(scene, first, second)
        return
    winner, loser = sorted((first, second), key=lambda side: side.qr)
    if winner.chance.who:
        what = "wins"
    elif winner is first:
        what = "first wins"
    else:
        what = "second wins"
    scene.note(what, winner.chance.who, loser.chance.who, qr=winner.qr, against=loser.qr)


def _standoff(scene: AnyScene, first: Check, second: Check) -> None:
    scene.note("standoff", first.chance.who, second.chance.who, qr=first.qr)
    if first.chance.score == second.chance.score:
        return
    lower, higher = sorted((first, second), key=lambda side: side.chance.score)
    if higher.chance.who:
        scene.note("higher score", higher.chance.who, lower.chance.who)
    elif higher is first:
        scene.note("first score is higher", other=lower.chance.who)
    else:
        scene.note("second score is higher", other=lower.chance.who)
