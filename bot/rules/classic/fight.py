"""The 1986 edition's `Fight`."""

from bot.rules.classic import costs, fire, grenades, melee
from bot.rules.classic.actions import act
from bot.rules.classic.body import Classic
from bot.rules.classic.pulses import advance, board, forget, join, leave, start
from bot.rules.events import Impossible
from bot.rules.map_attacks import BANDS
from bot.rules.orders import Attack, Guard, Ladder, Waiting

__all__ = ["act", "advance", "armed_special", "attack", "board", "defend", "forget", "join", "leave", "start"]

_FIRE_WORDS = ("burst", "thrown", "solid")
_GRENADE_WORDS = ("confined", "dive", "thrown")


def attack(scene: Classic, order: Attack) -> None:
    weapon = scene.book.weapon(order.weapon)
    if order.ladder != Ladder(1, order.repeats):
        raise Impossible("no ladder")
    striking = (*BANDS, *scene.book.specials, "impact", "beam")
    far = weapon.long_to and (order.metres or 0) > len(BANDS) - 1
    if any(word in striking for word in order.words) or not (weapon.ranged or far or "thrown" in order.words):
        resolve, fitting = melee.attack, striking
    else:
        resolve, fitting = (grenades.throw, _GRENADE_WORDS) if weapon.grenade else (fire.attack, _FIRE_WORDS)
    if misfit := next((word for word in order.words if word not in fitting), None):
        raise Impossible("weapon cannot", order.attacker, detail=f"“{misfit}” does not fit this attack")
    resolve(scene, order)
    costs.tell_ap(scene, order.attacker)


def defend(scene: Classic, waiting: Waiting, guard: Guard) -> None:
    blast = scene.book.weapon(waiting.attack.weapon).grenade
    (grenades.answer if blast else melee.resolve)(scene, waiting.attack, guard)


def armed_special(scene: Classic, special: str, weapon: str) -> str:
    if scene.book.weapon(weapon).use == "UC" or not scene.book.specials[special].unarmed:
        return special
    if special == "throw":
        return "thrown"  # "throw knife" is no wrestling throw
    raise Impossible("special is unarmed", detail=special)
