"""The best things for somebody to do. Cards, Auto and simulated fights all play by this."""

from itertools import islice

from bot.advisor import arms, plans
from bot.advisor.opponents import decided, is_fair_game, nearest_first
from bot.advisor.plans import Plan
from bot.advisor.prospects import Outlook
from bot.advisor.ranking import FOES_WEIGHED, Ranking
from bot.rules.actions import Attack
from bot.rules.book import Weapon
from bot.rules.combatant import Combatant
from bot.rules.map import maps
from bot.rules.scene import AnyScene

_FOES_LOOKED_FOR = 12


def _foes(scene: AnyScene, name: str) -> list[Combatant]:
    """Those who are most worth an attack come first. In a crowd, it looks no further than it must."""
    near = list(islice((who for who in nearest_first(scene, name) if is_fair_game(scene, name, who)), _FOES_LOOKED_FOR))
    near.sort(key=lambda who: (not maps.can_see(scene, name, who.name), scene.helpless(who)))
    return near


def weapon_for(scene: AnyScene, name: str) -> str:
    """The one in hand, or else the first that could be drawn, or else one at their feet that is not a friend's."""
    weapons = (arm for arm in arms.usable(scene, name) if isinstance(arm, Weapon))
    fitting = (weapon.name for weapon in weapons if not weapon.grenade or weapon.name in scene[name].hands)
    return next(fitting, scene.book.unarmed)


def can_hurt_anybody(scene: AnyScene, name: str) -> bool:
    """Whether any weapon or spell of theirs could harm a foe in view, given the time to ready it and to get there."""
    outlook = Outlook(scene, name, this_turn=False)
    usable = arms.usable(scene, name)
    foes = (who for who in nearest_first(scene, name) if is_fair_game(scene, name, who))
    return any(outlook.against(foe, arm) for foe in foes for arm in usable)


def declarations(scene: AnyScene, name: str) -> list[Plan]:
    """What they could declare, the best first, if the fight is waiting for that."""
    offers = scene.edition.offers
    if not any(offers.declarations(scene, name, foes=())):
        return []
    deeds = offers.declarations(scene, name, [foe.name for foe in _foes(scene, name)[:FOES_WEIGHED]])
    return [Plan(goal=deed, steps=(deed,)) for deed in deeds]


def best(scene: AnyScene, name: str, most: int = 2) -> list[Plan]:
    """What a card offers, the best first. Empty when nothing is left to spend.

    The card of an NPC whose sheet is closed has only plain attacks, since their best plans would give the sheet away.
    """
    is_closed = not scene[name].owner and scene[name].visibility == "normal"
    return _plans(scene, name, most, plainly=is_closed)


def choice(scene: AnyScene, name: str) -> Plan | None:
    """What somebody who plays themselves does next."""
    return next(iter(_plans(scene, name, most=1, plainly=False)), None)


def _plans(scene: AnyScene, name: str, most: int, plainly: bool) -> list[Plan]:
    offers = scene.edition.offers
    if not name or scene.helpless(scene[name]) or offers.spent(scene, name) or decided(scene):
        return []
    if declared := declarations(scene, name):
        return declared[:most]
    foes = _foes(scene, name)
    if found := _plain_attacks(scene, name, foes, most) if plainly else Ranking(scene, name, foes).best(most):
        return found
    deeds = (deed for deed in offers.fallbacks(scene, name) if not deed.held or _may_come_to_blows(scene, foes))
    return list(islice(filter(None, (plans.as_it_stands(scene, deed) for deed in deeds)), most))


def _may_come_to_blows(scene: AnyScene, foes: list[Combatant]) -> bool:
    """No parry or dodge stops a shot."""
    return not all(scene.book.weapon(scene.in_hand(foe)).ranged for foe in foes)


def _plain_attacks(scene: AnyScene, name: str, foes: list[Combatant], most: int) -> list[Plan]:
    """On the nearest foes, with what everyone can see in their hand."""
    weapon = weapon_for(scene, name)
    if weapon not in scene[name].hands:
        weapon = scene.book.unarmed
    found: list[Plan] = []
    for place, foe in enumerate(foes[:FOES_WEIGHED]):
        # Only the most pressing foe is worth a move.
        plan = plans.readied(scene, Attack(name, (foe.name,), weapon), may_move=place == 0)
        if plan and (plan.complete or place == 0) and (careful := plans.bettered(scene, plan)).chance != 0:
            found.append(careful)
        if len(found) == most:
            break
    return found


def held_attack(scene: AnyScene, name: str, target: str) -> Attack | None:
    """The attack that somebody has kept back, if it can be made on this foe now and could do harm."""
    weapon = scene.book.weapon(weapon_for(scene, name))
    if weapon.grenade or not is_fair_game(scene, name, scene[target]):
        return None
    prospect = Outlook(scene, name, this_turn=False).against(scene[target], weapon)
    if not (prospect and isinstance(prospect.attack, Attack)):
        return None
    plan = plans.as_it_stands(scene, prospect.attack)
    return prospect.attack if plan and plan.chance else None
