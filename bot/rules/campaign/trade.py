"""Buying and selling things at the book's prices."""

from math import ceil
from typing import Literal, NamedTuple

from bot.rules import sheets
from bot.rules.characters import belongings, giving
from bot.rules.combatant import Worn
from bot.rules.events import Impossible
from bot.rules.scene import AnyScene
from bot.rules.values import Location


class Ware(NamedTuple):
    """Something that the book may have a price for."""

    kind: Literal["weapon", "armor", "goods"]
    name: str
    locations: tuple[Location, ...] = ()  # of armor, if not its usual ones


def price(scene: AnyScene, ware: Ware) -> int:
    """Of one. It is 0 if the book gives none."""
    book = scene.book
    if ware.kind == "weapon":
        return ceil(book.weapon(ware.name).cost)
    if ware.kind == "armor":
        piece = book.piece(ware.name)
        return ceil(piece.cost(ware.locations or piece.covers))
    return next((row.price for row in book.goods if row.name == ware.name), 0)


def _total(scene: AnyScene, ware: Ware, count: int) -> int:
    if not (each := price(scene, ware)):
        raise Impossible("not for sale", thing=ware.name)
    return each * count


def buy(scene: AnyScene, name: str, ware: Ware, count: int) -> None:
    """Pay for something and add it to a sheet. Armor is put on, and any more of it is carried."""
    cost = _total(scene, ware, count)
    money = scene[name].career.money
    if cost > money:
        raise Impossible("cannot afford", name, thing=ware.name, price=cost, money=money)
    giving.earn(scene, name, -cost)
    if ware.kind == "weapon":
        sheets.give_weapon(scene, name, ware.name, count)
        return
    if ware.kind == "armor" and _wears_none_there(scene, name, ware):
        sheets.wear(scene, name, Worn(ware.name, ware.locations or scene.book.piece(ware.name).covers))
        count -= 1
    if count:
        belongings.add(scene, name, ware.name, count)


def _wears_none_there(scene: AnyScene, name: str, ware: Ware) -> bool:
    wanted = set(ware.locations or scene.book.piece(ware.name).covers)
    return all(wanted.isdisjoint(worn.locations) for worn in scene[name].armor if worn.name == ware.name)


def sell(scene: AnyScene, name: str, ware: Ware, count: int) -> None:
    """For half of the price, rounded down. What is only carried goes before what is worn."""
    spare = min(count, belongings.how_many(scene, name, ware.name))
    worth = _total(scene, ware, spare) if spare else 0
    if spare:
        belongings.remove(scene, name, ware.name, spare)
    for _ in range(count - spare):
        worth += _give_up_one(scene, name, ware, sold=count)
    giving.earn(scene, name, worth // 2)


def _give_up_one(scene: AnyScene, name: str, ware: Ware, sold: int) -> int:
    """Take one that is in use off a sheet, and return its price."""
    who = scene[name]
    carried = who.carried(ware.name)
    worn = next((piece for piece in who.armor if piece.name == ware.name), None)
    if carried and carried.broken:
        raise Impossible("broken goods", thing=ware.name)
    if carried:
        sheets.use_up(scene, name, ware.name)
    elif worn:
        scene.change(name, armor=tuple(piece for piece in who.armor if piece is not worn))
        ware = ware._replace(locations=worn.locations)
    else:
        raise Impossible("has none" if sold == 1 else "has fewer", name, thing=ware.name, count=sold)
    return _total(scene, ware, count=1)


def named(scene: AnyScene, thing: str) -> Ware:
    """What a belonging is, by its name."""
    return Ware("armor" if thing in scene.book.armor else "goods", thing)


def for_sale(scene: AnyScene, name: str) -> list[Ware]:
    """What somebody has that the book has a price for."""
    who = scene[name]
    wares = [Ware("weapon", carried.name) for carried in who.weapons if not carried.broken]
    wares += [named(scene, thing) for thing in belongings.of(scene, who)]
    wares += [Ware("armor", worn.name, worn.locations) for worn in who.armor if worn.name not in who.belongings]
    return [ware for ware in wares if price(scene, ware)]
