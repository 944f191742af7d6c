"""Surrender and flight. Whoever has given up stays on the fight's list, and takes no turns."""

from collections.abc import Collection, Iterable

from bot.rules import fights, schedule
from bot.rules.actions import Attack, Hex
from bot.rules.combatant import Combatant
from bot.rules.events import Impossible, Note
from bot.rules.map import hexes, maps
from bot.rules.scene import AnyScene
from bot.rules.values import INCAPACITATED, LEGS, MEDIUM

NEUTRAL = "neutral"  # the side of bystanders

_MARKS = ("surrendered", "hands up", "fled")
_PINNED = ("restrained", "held", "entangled", "immobile")


def has_surrendered(who: Combatant) -> bool:
    return who.has("surrendered", "hands up")


def has_given_up(who: Combatant) -> bool:
    return who.has(*_MARKS)


def how(who: Combatant) -> str:
    """The word for somebody who has given up."""
    return "fled" if who.has("fled") else "surrendered"


def takes_no_turns(who: Combatant) -> bool:
    """A player's character whose hands are only up keeps their turns, since the 1986 book lets them try something."""
    return who.has("surrendered", "fled") or (who.has("hands up") and not who.owner)


def is_prisoner(scene: AnyScene, who: Combatant) -> bool:
    """Whether they are a living foe of the party who has surrendered."""
    return has_surrendered(who) and who.side != "party" and not scene.dead(who)


def stays_out(who: Combatant) -> bool:
    """Whether a new fight leaves them out unless they are named: an NPC who has fled or surrendered."""
    return who.has("surrendered", "fled") and not who.owner


def why_cannot_flee(scene: AnyScene, name: str) -> Note | None:
    """What keeps somebody from getting away, or None if nothing does."""
    who = scene[name]
    if pinned := next((condition for condition in _PINNED if who.has(condition)), None):
        return Note("too pinned to flee", name, condition=pinned)
    is_lame = scene.severity(who) >= MEDIUM and any(leg in who.injuries for leg in LEGS)
    if is_lame or scene.severity(who) >= INCAPACITATED:
        return Note("too hurt to flee", name)
    start = maps.position(scene, name)
    if start is None:
        return None
    guards = _guards(scene, who)
    for guard, place in guards.items():
        if hexes.distance(start, place) <= 1:
            return Note("too close to flee", name, guard)
    if not _has_a_way_out(scene, start, blocked=set(guards.values())):
        return Note("no way to flee", name)
    return None


def _guards(scene: AnyScene, who: Combatant) -> dict[str, Hex]:
    """Where the foes stand who could stop them. The hidden do not count, since that would give them away."""
    foes = (other for other in scene.table.combatants.values() if other.side not in (who.side, NEUTRAL))
    able = (foe for foe in foes if foe.visibility != "hidden" and _can_give_chase(scene, foe))
    return {foe.name: place for foe in able if (place := maps.position(scene, foe.name))}


def _can_give_chase(scene: AnyScene, who: Combatant) -> bool:
    is_out = scene.helpless(who) or has_given_up(who) or scene.severity(who) >= INCAPACITATED
    return fights.fighting(scene, who.name) and not is_out


def _has_a_way_out(scene: AnyScene, start: Hex, blocked: set[Hex]) -> bool:
    """Whether they can walk off the map."""
    board = maps.grid(scene)
    seen = {start, *blocked}
    to_visit = [start]
    while to_visit:
        for place in hexes.neighbours(to_visit.pop()):
            if not maps.on_map(board, place):
                return True
            if place not in seen and maps.passable(scene, place):
                seen.add(place)
                to_visit.append(place)
    return False


def give_up(scene: AnyScene, name: str, condition: str) -> None:
    """Mark somebody as surrendered or fled, and drop whatever they meant to do. The fled leave the map."""
    scene.unmark(name, "hands up")
    scene.mark(name, condition)
    scene.change(name, queued="")
    if condition == "fled":
        scene.change(name, token=None)
    if not fights.is_up(scene, name):
        scene.edition.fight.forget(scene, name)


def surrender(scene: AnyScene, name: str) -> None:
    """It takes no time, so it need not wait for their turn."""
    _require_still_in(scene, name)
    fights.require_able(scene, scene[name])
    give_up(scene, name, "surrendered")
    scene.note("surrenders", name)


def flee(scene: AnyScene, name: str) -> None:
    """A blow that is on its way lands first."""
    if scene[name].has("fled"):
        raise Impossible("has fled", name)
    fights.settle_waiting(scene, [name])
    if obstacle := why_cannot_flee(scene, name):
        scene.breach(obstacle)
    give_up(scene, name, "fled")
    scene.note("flees", name)


def _require_still_in(scene: AnyScene, name: str) -> None:
    if scene[name].has("fled"):
        raise Impossible("has fled", name)
    if scene[name].has("surrendered"):
        raise Impossible("has surrendered", name)


def take_back(scene: AnyScene, name: str) -> None:
    """Put somebody who has given up back in the fight, and say so."""
    if has_given_up(scene[name]):
        scene.note("comes back" if scene[name].has("fled") else "fights again", name)
        for mark in _MARKS:
            schedule.lift(scene, name, mark)


def before_attack(scene: AnyScene, attack: Attack) -> None:
    """An attack takes a surrender back, and cannot reach the fled."""
    for target in attack.targets:
        if scene[target].has("fled") and target != attack.attacker:
            scene.breach("has fled", target)
    take_back(scene, attack.attacker)


def start_afresh(scene: AnyScene, names: Iterable[str]) -> None:
    """Those who take part in a new fight are no longer out of the last one."""
    for name in names:
        scene.unmark(name, "surrendered", "fled")


def settle(scene: AnyScene, winners: Collection[str]) -> None:
    """Call it before a fight ends. Any winners free their own, and keep NPCs with their hands up as prisoners."""
    for who in scene.table.combatants.values():
        if not (fights.fighting(scene, who.name) and has_surrendered(who)):
            continue
        if who.side in winners:
            scene.unmark(who.name, "surrendered")
        elif winners and is_prisoner(scene, who) and not who.owner:
            give_up(scene, who.name, "surrendered")
