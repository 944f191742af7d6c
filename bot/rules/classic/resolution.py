"""The 1986 edition's `Resolution`: what changes a roll, and what a wound level means."""

from typing import Literal

from bot.rules.actions import Blow
from bot.rules.classic import body
from bot.rules.classic.body import Classic, score as score
from bot.rules.classic.book import ClassicBook
from bot.rules.classic.damage import (
    damage_result as damage_result,
    hit as hit,
    protection,
    set_wound as set_wound,
    weapon_blow as weapon_blow,
)
from bot.rules.classic.fatigue import (
    fatigue as fatigue,
    fatigue_points as fatigue_points,
    set_fatigue as set_fatigue,
    tire as tire,
)
from bot.rules.classic.hazards import (
    fall_due as fall_due,
    hazard as hazard,
    lethal as lethal,
    understands as understands,
)
from bot.rules.classic.healing import treat as treat
from bot.rules.classic.stamina import rest as rest
from bot.rules.classic.suits import equip as equip
from bot.rules.classic.tracks import fatal_wound as fatal_wound, severity as severity, thresholds
from bot.rules.classic.vehicles import build_vehicle as build_vehicle, handling as handling
from bot.rules.combatant import Combatant
from bot.rules.values import DamageType, Location, Mod, rounded

_NOTICING = ("Initiative", "Scan", "Search")


def capped(score: int) -> tuple[int, tuple[Mod, ...]]:
    return score, ()


def penalties(scene: Classic, who: Combatant, ability: str) -> list[Mod]:
    mods = [Mod("wounds", body.wound_penalty(scene, who))]
    if ability in _NOTICING:
        mods.append(Mod("vision", body.vision(scene, who)))
    skill = scene.book.skills.get(ability)
    attributes = skill.attributes if skill else ability
    if scene.option("armor-agility") and "AG" in attributes.split():
        mods.append(Mod("encumbrance", rounded(body.speed_modifier(scene, who))))
    return mods


def blocking_table() -> dict[int, dict[int, int]]:
    return {}


def damage_tracks(book: ClassicBook) -> dict[str, tuple[int | None, ...]]:
    return {track: thresholds(book, track) for track in book.damage_tracks}


def armor_at(scene: Classic, who: Combatant, location: Location, damage: DamageType) -> tuple[int, int]:
    layers, absorb, _ = protection(scene, Blow(who.name, dc=0, type=damage, armor=who.armor), location)
    return sum(layer.dc for layer in layers), absorb


def natural_armor(who: Combatant) -> Literal["hull"] | None:
    return "hull" if who.has("vehicle") else None


def derived(scene: Classic, who: Combatant) -> dict[str, float]:
    return {
        "UCDC": body.ucdc(scene, who),
        "net Speed": float(body.net_speed(scene, who)),
        "kg carried": float(body.mass_carried(scene, who)),
    }
