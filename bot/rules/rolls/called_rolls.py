"""The GM calls for a roll, and each makes it in their own time."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules import checks
from bot.rules.events import Chance
from bot.rules.scene import AnyScene
from bot.rules.table import Called, RollCall
from bot.rules.values import Asked, Privacy

MOST_OPEN = 20


def _rate(scene: AnyScene, call: RollCall, name: str) -> Chance:
    return checks.rate(scene, scene[name], call.ability, asked=call.asked)


def begin(scene: AnyScene, names: Sequence[str], ability: str, asked: Asked, privacy: Privacy) -> RollCall:
    call = RollCall(scene.number, ability, asked, tuple(Called(name) for name in names), privacy)
    _rate(scene, call, names[0])  # a modifier that does not fit is refused now
    scene.update(calls=(*scene.table.calls, call)[-MOST_OPEN:])
    return call


def numbered(scene: AnyScene, number: int) -> RollCall | None:
    return next((call for call in scene.table.calls if call.number == number), None)


def still_to_roll(scene: AnyScene, call: RollCall) -> list[str]:
    return [called.name for called in call.called if called.qr is None and scene[called.name].name]


def answer(scene: AnyScene, call: RollCall, names: Sequence[str]) -> None:
    results = {}
    for name in names:
        roll = checks.roll(scene, _rate(scene, call, name), call.ability)
        results[name] = Called(name, roll.qr, roll.passed, face=scene.dice.rolled[roll.die].face, sc=roll.chance.sc)
    answered = replace(call, called=tuple(results.get(called.name, called) for called in call.called))
    scene.update(calls=tuple(answered if other is call else other for other in scene.table.calls))
