"""The modern edition's `Offers`."""

from collections.abc import Iterator, Sequence
from math import ceil

from msgspec.structs import replace

from bot.rules import fights
from bot.rules.actions import Attack, Blow, Deed, Hex
from bot.rules.combatant import Combatant, Defence
from bot.rules.events import Check, Reason
from bot.rules.map import hexes, maps
from bot.rules.modern.melee import aimed_blow, band_between
from bot.rules.modern.turns import Modern
from bot.rules.obstacles import Empty, NotDrawn, TooFewRounds
from bot.rules.state.modern import BANDS, Beat
from bot.rules.state.modern_gear import BLAST_RADIUS

# The book puts no limit on a move, so this is only how far the bot suggests going in one turn.
USUAL_MOVE = 8

_COVER = {"low cover": "half cover", "high cover": "three-quarter cover"}
_NOTHING_DONE = Beat()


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
    if place := _into_reach(scene, attack):
        yield (Deed(attack.attacker, "move", hex=place),)


def _into_reach(scene: Modern, attack: Attack) -> Hex | None:
    """A free hex beside the target, for somebody who stands further off than suits their melee weapon."""
    weapon = scene.book.weapon(attack.weapon)
    start = maps.position(scene, attack.attacker)
    goal = maps.position(scene, attack.target)
    if weapon.ranged or weapon.reach == "reach" or not (start and goal and pace(scene, attack.attacker)):
        return None
    if hexes.distance(start, goal) <= 1:
        return None
    places = (at for at in hexes.neighbours(start) if hexes.distance(at, goal) == 1 and maps.passable(scene, at))
    taken = maps.places_in_view(scene)
    return next((at for at in places if at not in taken), None)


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


def against_armor(scene: Modern, weapon: str) -> tuple[str, ...]:
    return ("gap shot",)


def blow(scene: Modern, attack: Attack, roll: Check) -> Blow:
    return aimed_blow(scene, attack, attack.target, roll.chance.mods)


def blast(scene: Modern, weapon: str, metres: int) -> Blow | None:
    row = scene.book.weapon(weapon)
    return Blow("", row.dc, row.type, pierce=row.pierce) if metres <= BLAST_RADIUS else None


def poised(scene: Modern, who: Combatant) -> Combatant:
    return replace(who, beat=_NOTHING_DONE)


def as_a_target(scene: Modern, name: str) -> tuple[str, ...]:
    place = maps.position(scene, name)
    if place and (cover := _COVER.get(maps.terrain_at(scene, place).condition)):
        return (*scene[name].conditions, cover)
    return scene[name].conditions


def points(scene: Modern, who: Combatant) -> int:
    return 1


def attacks_to_come(
    scene: Modern, attack: Attack, *, points: int, closing: int, this_turn: bool, discount: float
) -> tuple[dict[int, float]]:
    """One in each turn, since drawing and most reloading take no time."""
    name = attack.attacker
    weapon = scene.book.weapon(attack.weapon)
    if this_turn and not spent(scene, name):
        wait = ceil(max(0, closing - pace(scene, name)) / USUAL_MOVE) if closing else 0
    else:
        wait = max(1, ceil(closing / USUAL_MOVE))
    if weapon.slow_to_load and fights.loaded(scene, name, weapon.name) == 0:
        wait += 1
    if weapon.grenade:
        return ({0: discount**wait},)
    turns_for_each = 2 if weapon.slow_to_load else 1
    return ({0: discount**wait / (1 - discount**turns_for_each)},)


def preparations(scene: Modern, attack: Attack) -> Iterator[Deed]:
    yield from ()


def protections(scene: Modern, name: str) -> Iterator[Deed]:
    if scene[name].has("shield dropped"):
        yield Deed(name, "pick up shield")


def holding_fire(scene: Modern, name: str) -> Deed:
    return Deed(name, "wait")


def held_attack(scene: Modern, who: Combatant) -> bool:
    return who.beat.waiting


def held_defence(scene: Modern, attack: Attack) -> Defence | None:
    """A guard, which is a parry for somebody with a weapon to make one."""
    who = scene[attack.target]
    if who.beat.guard is None:
        return None
    return "parry" if who.hands and not scene.book.weapon(who.hands[0]).ranged else "dodge"
