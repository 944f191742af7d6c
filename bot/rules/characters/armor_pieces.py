"""Armor that is taken off or only carried. A spare piece is a belonging, whose name says what it covers."""

from collections.abc import Collection

from msgspec.structs import replace

from bot.rules import sheets
from bot.rules.book import AnyBook
from bot.rules.characters import belongings
from bot.rules.combatant import Combatant, Worn
from bot.rules.scene import AnyScene
from bot.rules.values import BODY, Location

_EVERYWHERE = "whole body"


def unusual_places(book: AnyBook, piece: Worn) -> list[str]:
    """Where it sits, unless that is its usual place."""
    if set(piece.locations) == set(book.piece(piece.name).covers):
        return []
    if len(piece.locations) == len(BODY):
        return [_EVERYWHERE]
    return [location for location in BODY if location in piece.locations]


def as_a_belonging(book: AnyBook, piece: Worn) -> str:
    """Plate, or "Plate (head)"."""
    places = unusual_places(book, piece)
    return f"{piece.name} ({', '.join(places)})" if places else piece.name


def as_asked(book: AnyBook, armor: str, locations: Collection[Location]) -> str:
    """The name of what a line asks for, with any locations that it gives."""
    return as_a_belonging(book, Worn(armor, tuple(locations))) if locations else armor


def as_armor(book: AnyBook, thing: str) -> Worn | None:
    """The piece that a belonging is, if it is one."""
    if thing in book.armor:
        return Worn(thing, book.piece(thing).covers)
    name, _, listed = thing.removesuffix(")").rpartition(" (")
    places = BODY if listed == _EVERYWHERE else listed.split(", ")
    piece = Worn(name, tuple(location for location in BODY if location in places))
    return piece if name in book.armor and as_a_belonging(book, piece) == thing else None


def spares(book: AnyBook, who: Combatant, armor: str, locations: Collection[Location] = ()) -> list[Worn]:
    """The pieces of an armor that they carry. With locations, only those that cover just these."""
    pieces = (as_armor(book, thing) for thing in dict.fromkeys(who.belongings))
    of_a_kind = [piece for piece in pieces if piece and piece.name == armor]
    return [piece for piece in of_a_kind if not locations or set(piece.locations) == set(locations)]


def is_worn(who: Combatant, piece: Worn) -> bool:
    """Whether they wear this armor wherever the piece would sit."""
    worn = who.wearing(piece.name)
    return worn is not None and set(piece.locations) <= set(worn.locations)


def pack(scene: AnyScene, name: str, piece: Worn, count: int = 1) -> None:
    """Add a piece to their belongings."""
    belongings.add(scene, name, as_a_belonging(scene.book, piece), count)


def unpack(scene: AnyScene, name: str, piece: Worn) -> None:
    """Take a piece out of their belongings."""
    belongings.remove(scene, name, as_a_belonging(scene.book, piece))


def take_spare(scene: AnyScene, name: str, armor: str, locations: Collection[Location]) -> Worn | None:
    """Unpack the first of their spares that fits, and return it. None if they have none."""
    fitting = spares(scene.book, scene[name], armor, locations)
    if not fitting:
        return None
    unpack(scene, name, fitting[0])
    return fitting[0]


def overlap(who: Combatant, piece: Worn) -> Worn | None:
    """As much of a piece as they wear already. That is all of one which covers no location, as a buckler."""
    worn = who.wearing(piece.name)
    if worn is None:
        return None
    twice = tuple(location for location in piece.locations if location in worn.locations)
    return Worn(piece.name, twice) if twice or not piece.locations else None


def put_on(scene: AnyScene, name: str, piece: Worn) -> None:
    """Wear a piece. Where they wear the same armor already, that much of it is carried as a spare."""
    if spare := overlap(scene[name], piece):
        pack(scene, name, spare)
    sheets.wear(scene, name, piece)


def take_off(scene: AnyScene, name: str, armor: str, locations: Collection[Location] = ()) -> Worn | None:
    """Take it off these locations, or off all if none are given, and return what came off. None if it is not there."""
    who = scene[name]
    worn = who.wearing(armor)
    if worn is None or not set(locations) <= set(worn.locations):
        return None
    left = tuple(location for location in worn.locations if locations and location not in locations)
    kept = (piece for piece in who.armor if left or piece is not worn)
    scene.change(name, armor=tuple(replace(piece, locations=left) if piece is worn else piece for piece in kept))
    return replace(worn, locations=tuple(location for location in worn.locations if location not in left))
