"""The things on a sheet that have no rules. One that is listed several times is a quantity."""

from collections import Counter

from bot.rules.combatant import Combatant
from bot.rules.events import Impossible
from bot.rules.scene import AnyScene

MAX_KINDS = 50
MAX_THINGS = 1000


def _equipment(scene: AnyScene) -> list[str]:
    """The goods that the rules know as a condition of the sheet, as they do a medical kit."""
    return [row.name for row in scene.book.goods if row.name.lower() in scene.book.conditions]


def of(scene: AnyScene, who: Combatant) -> Counter[str]:
    """How many they have of each thing, with their equipment."""
    return Counter([*who.belongings, *(thing for thing in _equipment(scene) if who.has(thing.lower()))])


def _keep(scene: AnyScene, name: str, held: Counter[str]) -> None:
    """The first of each piece of equipment is in use, and any more are only carried."""
    for thing in _equipment(scene):
        if held[thing] <= 0:
            scene.unmark(name, thing.lower())
            continue
        held[thing] -= 1
        if not scene[name].has(thing.lower()):
            scene.mark(name, thing.lower())
    scene.change(name, belongings=tuple(held.elements()))


def add(scene: AnyScene, name: str, thing: str, count: int = 1) -> None:
    """Give them more of a thing, under the spelling that their sheet has for it already."""
    held = of(scene, scene[name])
    is_another_kind = not how_many(scene, name, thing)
    held[as_listed(scene, name, thing)] += count
    if (is_another_kind and len(held) > MAX_KINDS) or held.total() > MAX_THINGS:
        raise Impossible("too many things", kinds=MAX_KINDS, most=MAX_THINGS)
    _keep(scene, name, held)


def remove(scene: AnyScene, name: str, thing: str, count: int = 1) -> None:
    have = how_many(scene, name, thing)
    if have < count:
        raise Impossible("has too few" if have else "has none", name, have=have, thing=thing)
    held = of(scene, scene[name])
    held[as_listed(scene, name, thing)] -= count
    _keep(scene, name, held)


def how_many(scene: AnyScene, name: str, thing: str) -> int:
    return of(scene, scene[name])[as_listed(scene, name, thing)]


def short_names(thing: str) -> list[str]:
    """Rope, for "Rope (15 m)". Torch and Flashlight, for "Torch / Flashlight"."""
    return thing.partition(" (")[0].split(" / ")


def as_listed(scene: AnyScene, name: str, thing: str) -> str:
    """Letter case and a plural make no other thing, and nor does the short name of something that the book sells."""

    def spellings(text: str) -> set[str]:
        is_goods = any(row.name == text for row in scene.book.goods)
        return {one.casefold().removesuffix("s") for one in (text, *(short_names(text) if is_goods else ()))}

    held = of(scene, scene[name])
    if thing in held:
        return thing
    return next((listed for listed in held if spellings(listed) & spellings(thing)), thing)
