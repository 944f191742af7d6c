"""The modern edition's `Offers`."""

from collections.abc import Iterator, Sequence

from bot.rules import fights
from bot.rules.actions import Attack, Deed, Hex
from bot.rules.events import Reason
from bot.rules.map import hexes, maps
from bot.rules.modern.melee import band_between
from bot.rules.modern.turns import Modern
from bot.rules.obstacles import Empty, NotDrawn, TooFewRounds
from bot.rules.state.modern import BANDS

# The book puts no limit on a move, so this is only how far the bot suggests going in one turn.
USUAL_MOVE = 8


def declarations(scene: Modern, name: str, foes: Sequence[str]) -> Iterator[Deed]:
    yield from ()


def spent(scene: Modern, name: str) -> bool:
    beat = scene[name].beat
    if beat.acted and scene[name].has("shaken"):
        return True
    return beat.tasks > 0 or (beat.waiting and fights.is_up(scene, name))


def reserved(scene: Modern, name: str) -> bool:
    return scene[name].beat.waiting


def pace(scene: Modern, name: str) -> int:
    return max(0, USUAL_MOVE - scene[name].beat.metres)


def steps_held(scene: Modern, name: str) -> int:
    return 0


def other_cover(scene: Modern, name: str) -> dict[int, str]:
    return {}


def reachable(scene: Modern, name: str, start: Hex, within: int) -> set[Hex]:
    reached = {start}
    for _ in range(min(within, pace(scene, name))):
        near = {hexes.step(place, facing) for place in reached for facing in range(6)}
        reached |= {place for place in near - reached if maps.passable(scene, place)}
    return reached


def getting_up(name: str) -> Deed:
    return Deed(name, "stand")


def remedy(scene: Modern, reason: Reason) -> Deed | None:
    match reason:
        case Empty(who, weapon) | TooFewRounds(who, weapon):
            return Deed(who, "reload", weapon=weapon)
        case NotDrawn(who, weapon):
            return Deed(who, "draw", weapon=weapon)
    return None


def refinements(scene: Modern, attack: Attack) -> Iterator[tuple[Deed, ...]]:
    """An aim is a gamble here, so it is left for the player to choose."""
    if scene[attack.attacker].has("prone", "kneeling"):
        yield (getting_up(attack.attacker),)


def fallbacks(scene: Modern, name: str) -> Iterator[Deed]:
    if scene[name].has("prone", "kneeling"):
        yield getting_up(name)
    if scene[name].has("shield dropped"):
        yield Deed(name, "pick up shield")


def useful(scene: Modern, deed: Deed) -> bool:
    who = scene[deed.actor]
    match deed.action:
        case "draw":
            return deed.weapon not in who.hands
        case "reload":
            return fights.loaded(scene, who.name, deed.weapon) != scene.book.weapon(deed.weapon).shots
        case "stand":
            return who.has("prone", "kneeling", "off balance")
        case "drop":
            return not who.has("kneeling" if deed.words else "prone")
        case "aim":
            return not who.beat.tasks
        case "wait":
            return not who.beat.waiting
    return True


def moves(scene: Modern, name: str, nearest: Sequence[str]) -> Iterator[Deed]:
    yield Deed(name, "move")
    yield Deed(name, "move", words=("risky",))
    for foe in nearest:
        others = (band for band in BANDS if band != band_between(scene, name, foe))
        yield from (Deed(name, "band", target=foe, words=(band,)) for band in others)


def attack_options(scene: Modern, attack: Attack) -> tuple[str, ...]:
    return "burst", "thrown", "lethal", "concentrating"
