"""Where a 1986 combatant stands: posture, cover, footing and gravity."""

from msgspec.structs import replace

from bot.rules import checks
from bot.rules.actions import Hex
from bot.rules.book import Terrain
from bot.rules.classic import memory
from bot.rules.classic.body import Classic
from bot.rules.classic.quality import WORST_PASS
from bot.rules.combatant import Combatant
from bot.rules.map import maps
from bot.rules.state.classic import TRAVEL_MODES
from bot.rules.values import FUMBLE, INCAPACITATED, Asked, Mod

LIGHT, HEAVY, EXTREME = range(3)
_MOST_HEAVY_G = 1.6


def posture(who: Combatant) -> str:
    if who.has("prone"):
        return "prone"
    if who.has("kneeling"):
        return "kneeling"
    return "standing"


def _fallen(scene: Classic, who: Combatant) -> bool:
    return scene.severity(who) >= INCAPACITATED or (scene.helpless(who) and posture(who) != "standing")


def _condition_at(scene: Classic, name: str, place: Hex) -> str:
    """A body on the ground makes open ground broken."""
    if condition := maps.terrain_at(scene, place).condition:
        return condition
    others = (
        who
        for who in scene.table.combatants.values()
        if who.name != name and who.visibility != "hidden" and maps.position(scene, who.name) == place
    )
    return "broken ground" if any(_fallen(scene, who) for who in others) else ""


def _cover(who: Combatant) -> str:
    """What the cover at hand comes to, in this posture."""
    low = posture(who) != "standing"
    if low and who.has("low cover"):
        return "half cover"
    if who.has("high cover"):
        return "three-quarter cover" if low else "half cover"
    return ""


def situated(scene: Classic, name: str) -> Combatant:
    """A combatant with the ground of their hex, and the cover that it and their posture come to. For reading only."""
    who = scene[name]
    place = maps.position(scene, name)
    if place and (condition := _condition_at(scene, name, place)):
        who = replace(who, conditions=(*who.conditions, condition))
    if cover := _cover(who):
        who = replace(who, conditions=(*who.conditions, cover))
    return who


def underfoot(scene: Classic, name: str) -> Terrain:
    return scene.book.terrain["open"] if scene[name].has("flying") else marked(scene, situated(scene, name))


def marked(scene: Classic, who: Combatant) -> Terrain:
    """The ground that their conditions name."""
    for row in scene.book.terrain.values():
        if who.has(row.condition) and "cover" not in row.condition:
            return row
    return scene.book.terrain["open"]


def underwater(scene: Classic, name: str) -> bool:
    return situated(scene, name).has("underwater")


def mode(scene: Classic, name: str) -> str:
    """The way of travelling that they are in and have a Move rating for. Blank on foot."""
    for condition, way in TRAVEL_MODES.items():
        if f"{way} move" in scene[name].stats and situated(scene, name).has(condition):
            return way
    return ""


def floundering(scene: Classic, name: str) -> bool:
    """Under water, and not at home there."""
    return underwater(scene, name) and not mode(scene, name)


def gravity(scene: Classic, name: str) -> int:
    if scene.table.gravity <= 1 or underwater(scene, name):
        return LIGHT
    return HEAVY if scene.table.gravity <= _MOST_HEAVY_G else EXTREME


def topple(scene: Classic, name: str, qr: int) -> bool:
    """A failed roll to stay up: to the knees on QR7, and flat on QR10. Says whether it failed."""
    if qr <= WORST_PASS:
        return False
    if not scene[name].has("prone"):
        fall = "prone" if qr == FUMBLE else "kneeling"
        scene.mark(name, fall)
        scene.note("is", name, condition=fall)
        memory.is_stopped(scene, name)
    return True


def keep_footing(scene: Classic, name: str, terrain: Terrain, bonus: int = 0) -> bool:
    if posture(scene[name]) != "standing":
        return True
    qr = checks.check(scene, name, "AG", "Footing", Mod("care", bonus), die="resist", bef=terrain.footing).qr
    if topple(scene, name, qr):
        scene.mark(name, "off balance")
        if terrain.name == "narrow":
            scene.note("falls off" if qr == FUMBLE else "hangs on", name)
    return qr <= WORST_PASS


def after_footwork(scene: Classic, name: str, kind: str, asked: Asked) -> None:
    """The roll that bad ground calls for after a blow, a parry or a dodge."""
    terrain = underfoot(scene, name)
    row = scene.book.modifier_index.get((kind, f"self {terrain.condition}"))
    always = terrain.cost > 1 or (terrain.name == "narrow" and kind == "dodge")
    if row and (always or row.name in asked.cancelled):
        keep_footing(scene, name, terrain)
