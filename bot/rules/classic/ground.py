"""Where a 1986 combatant stands: posture, cover, footing and gravity."""

from msgspec.structs import replace

from bot.rules import checks, maps
from bot.rules.book import Terrain
from bot.rules.classic.body import Classic
from bot.rules.combatant import Combatant
from bot.rules.orders import Hex
from bot.rules.values import INCAPACITATED, Asked, Mod

LIGHT, HEAVY, EXTREME = range(3)


def posture(who: Combatant) -> str:
    return "prone" if who.has("prone") else "kneeling" if who.has("kneeling") else "standing"


def _condition_at(scene: Classic, name: str, place: Hex) -> str:
    """A body on the ground makes open ground broken."""
    others = (
        who
        for who in scene.table.combatants.values()
        if who.name != name and who.visibility != "hidden" and maps.position(scene, who.name) == place
    )
    fallen = (
        scene.severity(who) >= INCAPACITATED or (scene.helpless(who) and posture(who) != "standing") for who in others
    )
    return maps.terrain_at(scene, place).condition or "broken ground" * any(fallen)


def situated(scene: Classic, name: str) -> Combatant:
    """A combatant with the ground of their hex, and the cover that it and their posture come to. For reading only."""
    who = scene[name]
    if (place := maps.position(scene, name)) and (condition := _condition_at(scene, name, place)):
        who = replace(who, conditions=(*who.conditions, condition))
    low = posture(who) != "standing"
    cover = ("three-quarter cover" if low else "half cover",) if who.has("high cover") else ()
    cover = ("half cover",) if low and who.has("low cover") else cover
    return replace(who, conditions=who.conditions + cover) if cover else who


def underfoot(scene: Classic, name: str) -> Terrain:
    who, rows = situated(scene, name), scene.book.terrain
    grounds = (row for row in rows.values() if who.has(row.condition) and "cover" not in row.condition)
    return next(grounds, rows["open"])


def underwater(scene: Classic, name: str) -> bool:
    return situated(scene, name).has("underwater")


def gravity(scene: Classic, name: str) -> int:
    pull = 0 if underwater(scene, name) else scene.table.gravity
    return LIGHT if pull <= 1 else HEAVY if pull <= 1.6 else EXTREME


def topple(scene: Classic, name: str, qr: int) -> bool:
    """A failed roll to stay up: to the knees on QR7, and flat on QR10. Says whether it failed."""
    if qr > 4 and not scene[name].has("prone"):
        scene.mark(name, fall := "prone" if qr == 10 else "kneeling")
        scene.note("is", name, detail=fall)
    return qr > 4


def keep_footing(scene: Classic, name: str, terrain: Terrain, bonus: int = 0) -> bool:
    if posture(scene[name]) != "standing":
        return True
    qr = checks.check(scene, name, "AG", "Footing", Mod("care", bonus), die="resist", bef=terrain.footing).qr
    if topple(scene, name, qr):
        scene.mark(name, "off balance")
        if terrain.name == "narrow":
            scene.note("falls off" if qr == 10 else "hangs on", name)
    return qr <= 4


def after_footwork(scene: Classic, name: str, kind: str, asked: Asked) -> None:
    """The roll that bad ground calls for after a blow, a parry or a dodge."""
    terrain = underfoot(scene, name)
    row = scene.book.modifier_index.get((kind, f"self {terrain.condition}"))
    always = terrain.cost > 1 or (terrain.name, kind) == ("narrow", "dodge")
    if row and (always or row.name in asked.cancelled):
        keep_footing(scene, name, terrain)
