"""Things on the ground. What is dropped leaves its sheet, and lies where it fell until somebody picks it up."""

from msgspec.structs import replace

from bot.rules import sheets
from bot.rules.actions import Hex
from bot.rules.events import Impossible
from bot.rules.map import maps
from bot.rules.map.hexes import hex_name
from bot.rules.obstacles import AtTheirFeet
from bot.rules.scene import AnyScene
from bot.rules.table import MAX_LYING, Lying


def drop(scene: AnyScene, name: str, weapon: str, broken: bool = False, toward: str = "") -> None:
    """One of a kind. If it is thrown `toward` somebody, it lies with them."""
    carried = scene[name].carried(weapon)
    if carried is None or scene.book.weapon(weapon).innate:
        return
    if len(scene.table.litter) >= MAX_LYING:
        raise Impossible("ground is full", most=MAX_LYING)
    sheets.use_up(scene, name, weapon)
    item = replace(carried, count=1, broken=broken or carried.broken, spares=())
    lying = Lying(item, owner=name, place=maps.position(scene, toward or name), at_hand=not toward)
    scene.update(litter=(*scene.table.litter, lying))


def within_reach(scene: AnyScene, name: str, lying: Lying) -> bool:
    """Outside a fight there is time to fetch anything."""
    here = maps.position(scene, name)
    if scene.table.fight is None:
        return True
    if here and lying.place:
        return here == lying.place
    return lying.at_hand


def seen(scene: AnyScene, name: str) -> list[Lying]:
    """What is in reach comes first, and then their own. What a hidden NPC has dropped would give them away."""
    known = [lying for lying in scene.table.litter if lying.owner == name or scene[lying.owner].visibility != "hidden"]
    return sorted(known, key=lambda lying: (not within_reach(scene, name, lying), lying.owner != name))


def find(scene: AnyScene, name: str, weapon: str) -> Lying | None:
    """Any, if no weapon is named."""
    base = scene.book.base_name
    fitting = [lying for lying in seen(scene, name) if not weapon or base(lying.item.name) == base(weapon)]
    return next(iter(fitting), None)


def lost(scene: AnyScene, name: str, weapon: str) -> Lying | None:
    """A weapon that they do not carry, because it is on the ground."""
    return None if scene[name].carried(weapon) else find(scene, name, weapon)


def wanted(scene: AnyScene, name: str, weapon: str) -> Lying:
    """What a Pick Up means, which must be in reach."""
    lying = find(scene, name, weapon)
    if lying is None:
        raise Impossible("nothing to pick up", name)
    if not within_reach(scene, name, lying):
        breach(scene, name, lying)
    return lying


def breach(scene: AnyScene, name: str, lying: Lying) -> None:
    """Of using something without fetching it first."""
    weapon = lying.item.name
    if within_reach(scene, name, lying):
        scene.breach(AtTheirFeet(name, weapon))
    elif lying.place:
        scene.breach("lies at", name, place=hex_name(lying.place), weapon=weapon)
    else:
        scene.breach("left behind", name, weapon=weapon)


def pick_up(scene: AnyScene, name: str, lying: Lying) -> None:
    """Onto the sheet. The hands are the edition's business."""
    litter = list(scene.table.litter)
    litter.remove(lying)
    scene.update(litter=tuple(litter))
    sheets.receive(scene, name, lying.item)
    scene.note("picks up", name, weapon=lying.item.name)


def walk_away(scene: AnyScene, name: str) -> None:
    if any(lying.owner == name and lying.at_hand for lying in scene.table.litter):
        litter = (replace(lying, at_hand=False) if lying.owner == name else lying for lying in scene.table.litter)
        scene.update(litter=tuple(litter))


def gather_up(scene: AnyScene) -> None:
    """In a lull, whoever can takes back what they dropped."""
    for lying in scene.table.litter:
        who = scene[lying.owner]
        is_free = not (scene.helpless(who) or who.has("surrendered", "fled"))
        if who.name and is_free and len(who.weapons) < sheets.MAX_ITEMS:
            pick_up(scene, who.name, lying)


def places(scene: AnyScene) -> list[Hex]:
    """Where the players know that something lies. A live grenade does, until everyone has answered it."""
    dropped = [lying.place for lying in seen(scene, "") if lying.place]
    blasts = (waiting.attack for waiting in scene.table.waiting if waiting.attack.distances)
    return dropped + [place for blast in blasts for place in blast.area]
