"""Things that pass from one sheet to another, as they are."""

from msgspec.structs import replace

from bot.rules import fights, sheets
from bot.rules.combatant import MAX_BELONGINGS
from bot.rules.events import Impossible
from bot.rules.scene import AnyScene
from bot.rules.state.career import MAX_PURSE


def begin(scene: AnyScene, giver: str) -> None:
    """The book gives it no cost, so in a fight it only waits for the giver's turn."""
    if fights.fighting(scene, giver) and not fights.is_up(scene, giver):
        scene.breach("gift out of turn", giver)


def weapon(scene: AnyScene, giver: str, taker: str, name: str) -> None:
    carried = scene[giver].carried(name)
    if carried is None or scene.book.weapon(name).innate:
        raise Impossible("has none to give", giver, thing=name)
    sheets.hand_over(scene, giver, taker, carried)
    scene.note("gives", giver, taker, thing=name)


def armor(scene: AnyScene, giver: str, taker: str, name: str) -> None:
    piece = next((worn for worn in scene[giver].armor if worn.name == name), None)
    if piece is None:
        raise Impossible("has none to give", giver, thing=name)
    scene.change(giver, armor=tuple(worn for worn in scene[giver].armor if worn is not piece))
    sheets.wear(scene, taker, piece)
    scene.note("gives", giver, taker, thing=name)


def belonging(scene: AnyScene, giver: str, taker: str, name: str) -> None:
    kept = list(scene[giver].belongings)
    if name not in kept:
        raise Impossible("has none to give", giver, thing=name)
    if len(scene[taker].belongings) >= MAX_BELONGINGS:
        raise Impossible("list is full", most=MAX_BELONGINGS)
    kept.remove(name)
    scene.change(giver, belongings=tuple(kept))
    scene.change(taker, belongings=(*scene[taker].belongings, name))
    scene.note("gives", giver, taker, thing=name)


def money(scene: AnyScene, giver: str, taker: str, amount: int) -> None:
    scene.note("pays", giver, taker, money=amount)
    earn(scene, giver, -amount)
    earn(scene, taker, amount)


def earn(scene: AnyScene, name: str, amount: int) -> None:
    """Or spend, if it is negative. Only the GM lets somebody go deeper into debt."""
    career = scene[name].career
    left = max(-MAX_PURSE, min(MAX_PURSE, career.money + amount))
    if left < min(0, career.money):
        scene.breach("too little money", name, money=career.money)
    scene.change(name, career=replace(career, money=left))
