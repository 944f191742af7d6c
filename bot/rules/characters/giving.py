"""Things that pass from one sheet to another, as they are."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from bot import pacing
from bot.rules import fights, sheets
from bot.rules.characters import armor_pieces, belongings
from bot.rules.events import Impossible
from bot.rules.scene import AnyScene
from bot.rules.state.career import MAX_PURSE
from bot.rules.values import Location


def begin(scene: AnyScene, giver: str) -> None:
    """The book gives it no cost, so in a fight it only waits for the giver's turn."""
    if fights.fighting(scene, giver) and not fights.is_up(scene, giver):
        scene.breach("gift out of turn", giver)


def _some(thing: str, count: int) -> str:
    return thing if count == 1 else f"{thing} ×{count}"


def weapon(scene: AnyScene, giver: str, taker: str, name: str, count: int = 1) -> None:
    for _ in range(count):
        carried = scene[giver].carried(name)
        if carried is None or scene.book.weapon(name).innate:
            raise Impossible("has none to give", giver, thing=name)
        sheets.hand_over(scene, giver, taker, carried)
    scene.note("gives", giver, taker, thing=_some(name, count))


def armor(scene: AnyScene, giver: str, taker: str, name: str, locations: Sequence[Location], count: int) -> None:
    """A spare goes before what is worn, which the taker puts on."""
    given = Counter[str]()
    for _ in range(count):
        pacing.give_way()
        if piece := armor_pieces.take_spare(scene, giver, name, locations):
            armor_pieces.pack(scene, taker, piece)
        elif piece := armor_pieces.take_off(scene, giver, name, locations):
            armor_pieces.put_on(scene, taker, piece)
        else:
            thing = armor_pieces.as_asked(scene.book, name, locations)
            raise Impossible("has fewer" if given else "has none to give", giver, thing=thing, count=count)
        given[armor_pieces.as_a_belonging(scene.book, piece)] += 1
    for thing, number in given.items():
        scene.note("gives", giver, taker, thing=_some(thing, number))


def belonging(scene: AnyScene, giver: str, taker: str, name: str, count: int = 1) -> None:
    if not belongings.how_many(scene, giver, name):
        raise Impossible("has none to give", giver, thing=name)
    name = belongings.as_listed(scene, giver, name)
    belongings.remove(scene, giver, name, count)
    belongings.add(scene, taker, name, count)
    scene.note("gives", giver, taker, thing=_some(name, count))


def money(scene: AnyScene, giver: str, taker: str, amount: int) -> None:
    scene.note("pays", giver, taker, money=amount)
    earn(scene, giver, -amount)
    earn(scene, taker, amount)


def share_money(scene: AnyScene, giver: str, takers: Sequence[str], amount: int) -> None:
    """In even shares. What does not divide stays with the giver."""
    share, over = divmod(amount, len(takers))
    for taker in takers if share else ():
        money(scene, giver, taker, share)
    if over:
        scene.note("left over", giver, money=over)


def earn(scene: AnyScene, name: str, amount: int) -> None:
    """Or spend, if it is negative. Only the GM lets somebody go deeper into debt."""
    career = scene[name].career
    left = max(-MAX_PURSE, min(MAX_PURSE, career.money + amount))
    if left < min(0, career.money):
        scene.breach("too little money", name, money=career.money)
    scene.change(name, career=replace(career, money=left))
