"""Who is still in a fight, and who is whose foe."""

from bot.rules.combatant import NOBODY, Combatant
from bot.rules.map import hexes, maps
from bot.rules.scene import AnyScene
from bot.rules.values import INCAPACITATED

_OUT_OF_IT = ("unconscious", "fainted", "paralysed", "cardiac arrest", "hands up")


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


def nearest_first(scene: AnyScene, name: str) -> list[Combatant]:
    """Those of the other sides. Where all else is equal, each of a side starts from a different one."""
    me = scene[name]
    others = [who for who in in_view(scene) if who.side != me.side]
    first = me.rank % max(1, len(others))
    others = others[first:] + others[:first]
    return sorted(others, key=lambda who: metres(scene, name, who.name) or 0) if me.token else others


def foes(scene: AnyScene, name: str) -> list[Combatant]:
    """The living ones, the most pressing first: those who can act, and then the nearest."""
    living = (who for who in nearest_first(scene, name) if not scene.dead(who))
    return sorted(living, key=lambda who: (down(scene, who), scene.helpless(who)))


def is_fair_game(scene: AnyScene, name: str, other: Combatant) -> bool:
    """Whether somebody who plays themselves, or takes a card's advice, would attack another."""
    return other.side != scene[name].side and not down(scene, other)
