"""The 1986 edition's `Fight`."""

from collections.abc import Sequence

from bot.rules.actions import Attack, Guard, Ladder, Waiting
from bot.rules.classic import blows, costs, declarations, fire, grenades, melee
from bot.rules.classic.actions import act
from bot.rules.classic.body import Classic
from bot.rules.classic.fire import bead
from bot.rules.classic.grenades import let_fall
from bot.rules.classic.memory import check_aimed_hex, forget, lose_bead, set_pulse
from bot.rules.classic.pulses import advance, board, join, leave, seem_ready, start
from bot.rules.combat import brawls, giving_up
from bot.rules.combatant import Combatant
from bot.rules.events import Impossible
from bot.rules.map import maps
from bot.rules.map.map_attacks import BANDS
from bot.rules.map.maps import disperse as between_rounds

__all__ = [
    "act",
    "advance",
    "ap",
    "armed_special",
    "bead",
    "between_rounds",
    "board",
    "defend",
    "forget",
    "join",
    "leading_side",
    "leave",
    "let_fall",
    "lose_bead",
    "make_attack",
    "remembered_weapons",
    "seem_ready",
    "set_ap",
    "set_order",
    "sits_out",
    "start",
    "use_the_lead",
]

_FIRE_WORDS = ("burst", "thrown", "solid")
_GRENADE_WORDS = ("confined", "dive", "thrown")


def make_attack(scene: Classic, attack: Attack) -> None:
    if attack.ladder != Ladder(rank=1, tasks=attack.repeats):
        raise Impossible("no ladder")
    giving_up.before_attack(scene, attack)
    brawls.end_if_armed(scene, attack.weapon)
    declarations.require_target(scene, attack)
    check_aimed_hex(scene, attack.attacker, attack.area or [maps.position(scene, attack.target)])
    weapon = scene.book.weapon(attack.weapon)
    melee_words = (*BANDS, *scene.book.specials, "impact", "beam")
    out_of_reach = (attack.metres or 0) > blows.LONGEST_REACH
    flies = weapon.ranged or "thrown" in attack.words or (weapon.long_to > 0 and out_of_reach)
    if not flies or any(word in melee_words for word in attack.words):
        _require_words(attack, melee_words)
        melee.make_attack(scene, attack)
    elif weapon.grenade:
        _require_words(attack, _GRENADE_WORDS)
        grenades.throw(scene, attack)
    else:
        _require_words(attack, _FIRE_WORDS)
        fire.shoot(scene, attack)
    costs.tell_ap(scene, attack.attacker)


def _require_words(attack: Attack, fitting: tuple[str, ...]) -> None:
    for word in attack.words:
        if word not in fitting:
            raise Impossible("word does not fit", attack.attacker, word=word)


def defend(scene: Classic, waiting: Waiting, guard: Guard) -> None:
    if scene.book.weapon(waiting.attack.weapon).grenade:
        grenades.answer(scene, waiting.attack, guard)
    else:
        melee.resolve(scene, waiting.attack, guard)


def armed_special(scene: Classic, special: str, weapon: str) -> str:
    if scene.book.weapon(weapon).unarmed or not scene.book.specials[special].unarmed:
        return special
    if special == "throw":
        return "thrown"  # "throw knife" is no wrestling throw
    raise Impossible("special is unarmed", special=special)


def set_order(scene: Classic, first: Sequence[str]) -> None:
    raise Impossible("speed sets the order")


def sits_out(scene: Classic, name: str) -> bool:
    return scene[name].pulse.lost > 0 or giving_up.takes_no_turns(scene[name])


def leading_side(scene: Classic) -> str:
    return ""


def use_the_lead(scene: Classic, choice: object) -> None:
    raise Impossible("not in this edition", word="lead")


def ap(who: Combatant) -> int:
    return who.pulse.ap


def set_ap(scene: Classic, name: str, points: int) -> None:
    fight = scene.table.fight
    ahead = fight is not None and name in fight.order and name not in (fight.up, *fight.acted)
    set_pulse(scene, name, ap=points, suspended=ahead)


def remembered_weapons(who: Combatant) -> list[str]:
    """The one just fired, for its recoil."""
    return [who.pulse.last_weapon] if who.pulse.last in fire.FIRING else []
