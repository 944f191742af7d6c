"""The best things for somebody to do. Cards, Auto and simulated fights all play by this."""

from itertools import islice

from bot.advisor import plans
from bot.advisor.opponents import decided, is_fair_game, nearest_first
from bot.advisor.plans import Plan
from bot.rules.actions import Attack
from bot.rules.combatant import Combatant
from bot.rules.map import dropped_items, maps
from bot.rules.scene import AnyScene

_FOES_TRIED = 3
_FOES_LOOKED_FOR = 12


def _threats(scene: AnyScene, name: str) -> list[Combatant]:
    """The few foes who are most worth an attack. In a crowd, it looks no further than it must."""
    near = list(islice((who for who in nearest_first(scene, name) if is_fair_game(scene, name, who)), _FOES_LOOKED_FOR))
    near.sort(key=lambda who: (not maps.can_see(scene, name, who.name), scene.helpless(who)))
    return near[:_FOES_TRIED]


def weapon_for(scene: AnyScene, name: str) -> str:
    """The one in hand, or else the first that could be drawn, or else one at their feet."""
    who = scene[name]
    whole = [carried.name for carried in who.weapons if not carried.broken]
    in_hand = [weapon for weapon in who.hands if weapon in whole]
    stowed = [weapon for weapon in whole if not scene.book.weapon(weapon).grenade]
    near = (lying.item for lying in dropped_items.seen(scene, name) if dropped_items.within_reach(scene, name, lying))
    dropped = [item.name for item in near if not (item.broken or who.machine or scene.book.weapon(item.name).grenade)]
    return next(iter([*in_hand, *stowed, *dropped]), scene.book.unarmed)


def _attacks(scene: AnyScene, name: str, most: int) -> list[Plan]:
    weapon = weapon_for(scene, name)
    found = []
    for place, foe in enumerate(_threats(scene, name)):
        # Only the most pressing foe is worth a move.
        if plan := plans.readied(scene, Attack(name, (foe.name,), weapon), may_move=place == 0):
            found.append((foe, plan))
    possible = [(foe, plan, plans.bettered(scene, plan)) for foe, plan in found if plan.complete]
    possible = [(foe, plan, careful) for foe, plan, careful in possible if careful.chance != 0]
    if not possible:
        return [plan for _, plan in found[:1] if not plan.complete]
    possible.sort(key=lambda option: (scene.helpless(option[0]), -(option[2].chance or 0)))
    best = [careful for _, _, careful in possible]
    _, hasty, careful = possible[0]
    if hasty is not careful and hasty.chance != 0:
        best.append(hasty)
    return best[:most]


def declarations(scene: AnyScene, name: str) -> list[Plan]:
    """What they could declare, the best first, if the fight is waiting for that."""
    offers = scene.edition.offers
    if not any(offers.declarations(scene, name, foes=())):
        return []
    deeds = offers.declarations(scene, name, [foe.name for foe in _threats(scene, name)])
    return [Plan(goal=deed, steps=(deed,)) for deed in deeds]


def best(scene: AnyScene, name: str, most: int = 2) -> list[Plan]:
    """What is most worth doing now, the best first. Empty when nothing is left to spend."""
    offers = scene.edition.offers
    if not name or scene.helpless(scene[name]) or offers.spent(scene, name) or decided(scene):
        return []
    if declared := declarations(scene, name):
        return declared[:most]
    if attacks := _attacks(scene, name, most):
        return attacks
    others = (plans.as_it_stands(scene, deed) for deed in offers.fallbacks(scene, name))
    return [plan for plan in others if plan][:most]
