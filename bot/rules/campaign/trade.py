"""Buying and selling things at the book's prices."""

from math import ceil
from typing import Literal, NamedTuple

from bot import pacing
from bot.rules import sheets
from bot.rules.characters import armor_pieces, belongings, giving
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


def buy(scene: AnyScene, name: str, ware: Ware, count: int) -> None:
    """Pay for something and add it to a sheet. Armor is put on, and any more of it is carried."""
    cost = price(scene, ware) * count
    if not cost:
        raise Impossible("not for sale", thing=ware.name)
    money = scene[name].career.money
    if cost > money:
        raise Impossible("cannot afford", name, thing=ware.name, price=cost, money=money)
    giving.earn(scene, name, -cost)
    if ware.kind == "weapon":
        sheets.give_weapon(scene, name, ware.name, count)
    elif ware.kind == "armor":
        _add_armor(scene, name, Worn(ware.name, ware.locations or scene.book.piece(ware.name).covers), count)
    else:
        belongings.add(scene, name, ware.name, count)


def _add_armor(scene: AnyScene, name: str, piece: Worn, count: int) -> None:
    if not armor_pieces.overlap(scene[name], piece):
        sheets.wear(scene, name, piece)
        count -= 1
    if count:
        armor_pieces.pack(scene, name, piece, count)


def sell(scene: AnyScene, name: str, ware: Ware, count: int) -> None:
    """For half of the price, rounded down. What is only carried goes before what is worn."""
    worth = 0
    for _ in range(count):
        pacing.give_way()
        each = _give_up_one(scene, name, ware)
        if each is None:
            thing = armor_pieces.as_asked(scene.book, ware.name, ware.locations)
            raise Impossible("has none" if count == 1 else "has fewer", name, thing=thing, count=count)
        if not each:
            raise Impossible("not for sale", thing=ware.name)
        worth += each
    giving.earn(scene, name, worth // 2)


def _give_up_one(scene: AnyScene, name: str, ware: Ware) -> int | None:
    """Take one off a sheet, and return its price. None if they have none."""
    if ware.kind == "armor":
        return _give_up_armor(scene, name, ware)
    if belongings.how_many(scene, name, ware.name):
        belongings.remove(scene, name, ware.name)
    elif carried := scene[name].carried(ware.name):
        if carried.broken:
            raise Impossible("broken goods", thing=ware.name)
        sheets.use_up(scene, name, ware.name)
    else:
        return None
    return price(scene, ware)


def _give_up_armor(scene: AnyScene, name: str, ware: Ware) -> int | None:
    """A part of what is worn is priced as the whole, less what is left."""
    if spare := armor_pieces.take_spare(scene, name, ware.name, ware.locations):
        return _worth(scene, spare)
    before = _worth(scene, scene[name].wearing(ware.name))
    if armor_pieces.take_off(scene, name, ware.name, ware.locations):
        return max(0, before - _worth(scene, scene[name].wearing(ware.name)))
    return None


def _worth(scene: AnyScene, piece: Worn | None) -> int:
    return price(scene, _as_a_ware(piece)) if piece else 0


def _as_a_ware(piece: Worn) -> Ware:
    return Ware("armor", piece.name, piece.locations)


def named(scene: AnyScene, thing: str) -> Ware:
    """What a belonging is, by its name."""
    piece = armor_pieces.as_armor(scene.book, thing)
    return _as_a_ware(piece) if piece else Ware("goods", thing)


def for_sale(scene: AnyScene, name: str) -> list[Ware]:
    """What somebody has that the book has a price for."""
    who = scene[name]
    wares = [Ware("weapon", carried.name) for carried in who.weapons if not carried.broken]
    wares += [named(scene, thing) for thing in belongings.of(scene, who)]
    wares += [_as_a_ware(worn) for worn in who.armor if not armor_pieces.spares(scene.book, who, worn.name)]
    return [ware for ware in wares if price(scene, ware)]
