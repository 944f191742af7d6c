"""Who is whose foe, and the best things to do about it. Cards, Auto and simulated fights all play by this."""

from itertools import islice

from bot.advisor import defence_choices, plans
from bot.advisor.plans import Plan
from bot.rules import fights
from bot.rules.actions import Attack
from bot.rules.combatant import NOBODY, Combatant
from bot.rules.map import dropped_items, hexes, maps
from bot.rules.scene import AnyScene
from bot.rules.values import INCAPACITATED

_OUT_OF_IT = ("unconscious", "fainted", "paralysed", "cardiac arrest", "hands up")
_FOES_TRIED = 3
_FOES_LOOKED_FOR = 12
_MOST_ACTIONS = 12  # in one turn that plays itself


def down(scene: AnyScene, who: Combatant) -> bool:
    """Out of the fight, as opposed to stunned for a moment."""
    return scene.severity(who) >= INCAPACITATED or who.has(*_OUT_OF_IT)


def in_view(scene: AnyScene) -> list[Combatant]:
    """Those in the fight whom the players know of. With no fight, everyone whom they know of."""
    fight = scene.table.fight
    members = set(fight.order if fight else scene.table.combatants)
    return [who for who in scene.table.combatants.values() if who.name in members and who.visibility != "hidden"]


def decided(scene: AnyScene) -> bool:
    """A side is down, and no two are left to fight each other."""
    everyone = in_view(scene)
    first = next((who for who in everyone if not down(scene, who)), NOBODY)
    others = [who for who in everyone if who.side != first.side or first is NOBODY]
    return bool(others) and all(down(scene, who) for who in others)


def sides_standing(scene: AnyScene) -> list[str]:
    """Those with anybody who is not down."""
    return list(dict.fromkeys(who.side for who in in_view(scene) if not down(scene, who)))


def metres(scene: AnyScene, name: str, other: str) -> int | None:
    start = maps.position(scene, name)
    end = maps.position(scene, other)
    return hexes.distance(start, end) if start and end else None


def _nearest_first(scene: AnyScene, name: str) -> list[Combatant]:
    """Those of the other sides. Where all else is equal, each of a side starts from a different one."""
    me = scene[name]
    others = [who for who in in_view(scene) if who.side != me.side]
    first = me.rank % max(1, len(others))
    others = others[first:] + others[:first]
    return sorted(others, key=lambda who: metres(scene, name, who.name) or 0) if me.token else others


def foes(scene: AnyScene, name: str) -> list[Combatant]:
    """The living ones, the most pressing first: those who can act, and then the nearest."""
    living = (who for who in _nearest_first(scene, name) if not scene.dead(who))
    return sorted(living, key=lambda who: (down(scene, who), scene.helpless(who)))


def _threats(scene: AnyScene, name: str) -> list[Combatant]:
    """The few foes who are most worth an attack. In a crowd, it looks no further than it must."""
    near = list(islice((who for who in _nearest_first(scene, name) if not down(scene, who)), _FOES_LOOKED_FOR))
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


def play_turn(scene: AnyScene) -> None:
    """Whoever is up does the best thing until there is none, and ends the turn, unless a player must answer."""
    fight = scene.table.fight
    assert fight is not None
    for _ in range(_MOST_ACTIONS):
        choices = best(scene, fight.up, most=1)
        if not choices:
            break
        plans.carry_out(scene, choices[0])
        defence_choices.settle_the_defenceless(scene)
        if scene.table.waiting or not fights.is_up(scene, fight.up):
            return
    if not decided(scene):
        scene.edition.fight.advance(scene, to="")
