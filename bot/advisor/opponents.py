"""Who is still in a fight, and who is whose foe."""

from bot.rules.campaign import stage
from bot.rules.combat import giving_up, unseen_attackers
from bot.rules.combat.giving_up import NEUTRAL
from bot.rules.combatant import Combatant
from bot.rules.map import hexes, maps
from bot.rules.scene import AnyScene
from bot.rules.values import INCAPACITATED

_OUT_COLD = ("unconscious", "fainted", "paralysed", "cardiac arrest")


def fallen(scene: AnyScene, who: Combatant) -> bool:
    """Unable to fight on, as opposed to stunned for a moment."""
    return scene.severity(who) >= INCAPACITATED or who.has(*_OUT_COLD)


def down(scene: AnyScene, who: Combatant) -> bool:
    """Out of the fight: fallen, fled or surrendered."""
    return fallen(scene, who) or giving_up.has_given_up(who)


def in_view(scene: AnyScene) -> list[Combatant]:
    """Those in the fight whom the players know of. With no fight, everyone on stage whom they know of."""
    fight = scene.table.fight
    members = set(fight.order) if fight else {who.name for who in stage.present(scene)}
    return [who for who in scene.table.combatants.values() if who.name in members and who.visibility != "hidden"]


def known(scene: AnyScene) -> list[Combatant]:
    """Those in view, and the hidden whom the players know to be there, since they have attacked."""
    return [*in_view(scene), *unseen_attackers.still_hidden(scene)]


def decided(scene: AnyScene) -> bool:
    """A side is beaten, and no two are left to fight each other. Bystanders count for nothing."""
    if _two_sides_are_seen_standing(scene):
        return False
    standing = sides_standing(scene)
    return len(standing) <= 1 and len(standing) < len({who.side for who in known(scene)} - {NEUTRAL})


def _two_sides_are_seen_standing(scene: AnyScene) -> bool:
    """As a rule the first few in the order of turns show that, however large the fight is."""
    fighters = (scene[name] for name in (scene.table.fight.order if scene.table.fight else ()))
    seen = (who for who in fighters if who.visibility != "hidden" and who.side != NEUTRAL)
    sides = (who.side for who in seen if not down(scene, who))
    first = next(sides, None)
    return any(side != first for side in sides)


def sides_standing(scene: AnyScene) -> list[str]:
    """Those with anybody whom the players know of, and who is not down. Bystanders are no side."""
    standing: list[str] = []
    for who in known(scene):
        if who.side != NEUTRAL and who.side not in standing and not down(scene, who):
            standing.append(who.side)
    return standing


def are_foes(one: Combatant, other: Combatant) -> bool:
    return one.side != other.side and NEUTRAL not in (one.side, other.side)


def has_a_standing_foe(scene: AnyScene, who: Combatant) -> bool:
    return any(are_foes(who, other) and not down(scene, other) for other in in_view(scene))


def metres(scene: AnyScene, name: str, other: str) -> int | None:
    start = maps.position(scene, name)
    end = maps.position(scene, other)
    return hexes.distance(start, end) if start and end else None


def nearest_first(scene: AnyScene, name: str) -> list[Combatant]:
    """Those of the other sides, but for the fled. Where all else is equal, allies start from different ones."""
    me = scene[name]
    others = [who for who in in_view(scene) if who.side != me.side and "fled" not in who.conditions]
    first = me.rank % max(1, len(others))
    others = others[first:] + others[:first]
    return sorted(others, key=lambda who: metres(scene, name, who.name) or 0) if me.token else others


def foes(scene: AnyScene, name: str) -> list[Combatant]:
    """The living ones, the most pressing first: those who can act, and then the nearest. Bystanders are last."""
    living = (who for who in nearest_first(scene, name) if not scene.dead(who))
    return sorted(living, key=lambda who: (who.side == NEUTRAL, down(scene, who), scene.helpless(who)))


def is_fair_game(scene: AnyScene, name: str, other: Combatant) -> bool:
    """Whether somebody who plays themselves, or takes a card's advice, would attack another.

    Nobody attacks a bystander or one who has given up, and only a ruthless NPC attacks the fallen.
    """
    who = scene[name]
    if not are_foes(who, other) or giving_up.has_given_up(other):
        return False
    if fallen(scene, other):
        return who.has("ruthless") and not who.owner and not scene.dead(other)
    return True
