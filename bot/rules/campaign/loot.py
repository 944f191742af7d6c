"""What can be taken from somebody, and taking all of it."""

from collections import Counter

from bot.rules import sheets
from bot.rules.characters import armor_pieces, belongings, giving
from bot.rules.combatant import Carried, Combatant, Worn
from bot.rules.events import Impossible
from bot.rules.scene import AnyScene


def _weapons(scene: AnyScene, who: Combatant) -> list[Carried]:
    return [carried for carried in who.weapons if not scene.book.weapon(carried.name).innate]


def _armor(scene: AnyScene, who: Combatant) -> list[Worn]:
    return [worn for worn in who.armor if worn.name in scene.book.armor]


def things_of(scene: AnyScene, who: Combatant) -> Counter[str]:
    """Their weapons, with those that they dropped, their armor and their belongings. Claws and hide are no loot."""
    things = Counter({carried.name: carried.count for carried in _weapons(scene, who)})
    things.update(lying.item.name for lying in scene.table.litter if lying.owner == who.name)
    things.update(armor_pieces.as_a_belonging(scene.book, worn) for worn in _armor(scene, who))
    things.update(belongings.of(scene, who))
    return things


def has_any(scene: AnyScene, who: Combatant) -> bool:
    return bool(things_of(scene, who)) or who.career.money > 0


def take_all(scene: AnyScene, giver: str, taker: str) -> None:
    """Move it all to another sheet. Armor is carried there, and not put on."""
    who = scene[giver]
    if not has_any(scene, who):
        raise Impossible("has nothing", giver)
    for weapon in _weapons(scene, who):
        while carried := scene[giver].carried(weapon.name):
            sheets.hand_over(scene, giver, taker, carried)
    for lying in scene.table.litter:
        if lying.owner == giver:
            sheets.receive(scene, taker, lying.item)
    scene.update(litter=tuple(lying for lying in scene.table.litter if lying.owner != giver))
    for worn in _armor(scene, who):
        armor_pieces.take_off(scene, giver, worn.name)
        armor_pieces.pack(scene, taker, worn)
    for thing, count in belongings.of(scene, who).items():
        belongings.remove(scene, giver, thing, count)
        belongings.add(scene, taker, thing, count)
    money = max(0, who.career.money)
    giving.earn(scene, giver, -money)
    giving.earn(scene, taker, money)
