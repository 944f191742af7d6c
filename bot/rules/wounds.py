"""The parts of a hit that both editions share."""

from msgspec.structs import replace

from bot.rules.actions import Blow
from bot.rules.combatant import Worn
from bot.rules.dice import random_qr
from bot.rules.events import Drops, Hit, Landed, NoHit, Note, Stopped
from bot.rules.scene import AnyScene
from bot.rules.values import ARMS, LEGS, Location


def strike(scene: AnyScene, blow: Blow) -> None:
    """Land a blow. The hits of a 2xN after the first each have a random QR."""
    later = [replace(blow, qr=None, assumed_type=False)] * (blow.hits - 1)
    scene.each(_land, [blow, *later])


def _land(scene: AnyScene, blow: Blow) -> None:
    if scene.dead(scene[blow.target]):
        scene.events.append(NoHit("already wrecked" if scene[blow.target].machine else "already dead", blow.target))
        return
    told = len(scene.events)
    scene.rules.hit(scene, blow, blow.qr or random_qr(scene.dice))
    hits = [event for event in scene.events[told:] if isinstance(event, Hit) and event.who == blow.target]
    for effect in (effect for hit in hits for effect in hit.effects if isinstance(effect, Drops)):
        scene.edition.fight.let_fall(scene, effect.who, effect.weapon)


def landing(scene: AnyScene, target: str, since: int) -> Landed | Stopped:
    """Sum up what an attack did to its target, in the events from `since` on."""
    events = [event for event in scene.events[since:] if isinstance(event, Hit | NoHit) and event.who == target]
    hits = tuple(event for event in events if isinstance(event, Hit))
    stops = [event for event in events if isinstance(event, NoHit)]
    return Stopped(stops[-1]) if stops and not hits else Landed(hits)


def armor_over(scene: AnyScene, blow: Blow, location: Location) -> tuple[list[Worn], list[Note]]:
    """The pieces that cover a location. If none does, notes that say so."""
    worn = scene[blow.target].armor if blow.armor is None else blow.armor
    covering = [piece for piece in worn if location in piece.locations]
    if covering and not blow.armor:
        return covering, []
    return covering, [Note("does not cover", armor=piece.name) for piece in worn if piece not in covering]


def stun(scene: AnyScene, name: str, condition: str) -> None:
    """Stun somebody, unless they are in a worse state already. The book's conditions list those from the mildest."""
    ladder = [row.name for row in scene.book.conditions.values() if row.group == "stun"]
    at_least_as_bad = ladder[ladder.index(condition) :]
    if not scene[name].has(*at_least_as_bad):
        scene.mark(name, condition)


def buckle(scene: AnyScene, name: str, location: str) -> list[Note | Drops]:
    """Apply a failed pain roll to a limb, and return its effects: a leg gives way, or a hand lets go.

    The main weapon is in the right hand. What is dropped falls once the hit has been told.
    """
    who = scene[name]
    if location in LEGS:
        scene.mark(name, "prone")
        return [Note("condition", name, condition="prone")]
    if location not in ARMS:
        return []
    if not name:
        return [Note("drops whatever")]
    in_both = len(who.hands) == 1 and scene.book.weapon(who.hands[0]).two_handed
    held = who.hands[:1] if location == "right arm" or in_both else who.hands[1:2]
    return [Drops(name, weapon) for weapon in held if not scene.book.weapon(weapon).innate]


def injure(scene: AnyScene, name: str, location: Location, damage: int) -> None:
    """Record where a wound is."""
    who = scene[name]
    injuries = {**who.injuries, location: who.injuries.get(location, 0) + damage}
    abdomen_wounds = who.abdomen_wounds
    if location == "abdomen":
        abdomen_wounds += 1
    scene.change(name, injuries=injuries, abdomen_wounds=abdomen_wounds)


def ease(scene: AnyScene, name: str) -> None:
    """Lower their injuries to match a wound level that has fallen, the worst first."""
    who = scene[name]
    injuries = dict(who.injuries)
    for _ in range(sum(injuries.values()) - who.wound):
        worst = max(injuries, key=lambda location: injuries[location])
        injuries[worst] -= 1
    scene.change(name, injuries={location: points for location, points in injuries.items() if points})
