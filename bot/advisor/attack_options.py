"""The ways of varying an attack, each as the word that a line has for it."""

from msgspec.structs import replace

from bot.rules.actions import Attack, Ladder
from bot.rules.scene import AnyScene
from bot.rules.values import ARMS, LEGS, Location

TWICE = "x2"
AIM_POINTS: dict[str, tuple[Location, ...]] = {"head": ("head",), "arm": ARMS, "leg": LEGS}


def with_option(scene: AnyScene, attack: Attack, option: str) -> Attack:
    if not option:
        return attack
    if option in AIM_POINTS:
        return replace(attack, locations=AIM_POINTS[option])
    if option == TWICE:
        return replace(attack, repeats=2, ladder=Ladder(tasks=2))
    if option in scene.book.names()["modifier"]:
        return replace(attack, asked=replace(attack.asked, named=(*attack.asked.named, option)))
    return replace(attack, words=(*attack.words, option))


def options_of(attack: Attack) -> list[str]:
    options = [option for option, locations in AIM_POINTS.items() if attack.locations == locations]
    if attack.repeats == 2:
        options.append(TWICE)
    return [*options, *attack.words, *attack.asked.named]
