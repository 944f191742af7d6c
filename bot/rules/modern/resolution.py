"""The modern edition's `Resolution`: what changes a roll, and what a wound level means."""

from typing import Literal

from bot.rules import checks
from bot.rules.book import Handling
from bot.rules.combatant import Combatant
from bot.rules.events import Impossible
from bot.rules.modern.book import ModernBook
from bot.rules.modern.damage import (
    damage_result as damage_result,
    hit as hit,
    set_wound as set_wound,
    weapon_blow as weapon_blow,
)
from bot.rules.modern.exhaustion import (
    fatigue as fatigue,
    fatigue_points as fatigue_points,
    set_fatigue as set_fatigue,
    tire as tire,
    tiredness,
)
from bot.rules.modern.hazards import (
    fall_due as fall_due,
    hazard as hazard,
    lethal as lethal,
    understands as understands,
)
from bot.rules.modern.healing import rest as rest, treat as treat
from bot.rules.modern.melee import BLOCKING
from bot.rules.scene import Scene
from bot.rules.state.modern_gear import ModernArmor
from bot.rules.values import DEAD, DamageType, Location, Mod, unarmed_dc

TOP_SCORE = 20
_NOTICING = ("PC", "Search", "Initiative")


def score(scene: Scene[ModernBook], who: Combatant, ability: str) -> int:
    return checks.score(scene.book, who, ability)


def capped(score: int) -> tuple[int, tuple[Mod, ...]]:
    if score <= TOP_SCORE:
        return score, ()
    return TOP_SCORE, (Mod("mastery", (score - TOP_SCORE) // 3),)


def penalties(scene: Scene[ModernBook], who: Combatant, ability: str) -> list[Mod]:
    mods = [Mod("wounds", -who.wound)]
    if who.exhaustion:
        mods.append(Mod("exhaustion", -tiredness(who, ability)))
    mods.append(Mod("encumbrance", _encumbrance(scene.book, who, ability)))
    return mods


def _encumbrance(book: ModernBook, who: Combatant, ability: str) -> int:
    skill = book.skills.get(ability)
    attributes = skill.attributes.split() if skill else [ability]
    ef = 0
    for worn in who.armor:
        piece = book.piece(worn.name)
        if not isinstance(piece, ModernArmor):
            continue
        if "CO" in attributes:
            ef += piece.co_ef
        if ability in _NOTICING:
            ef += piece.pc_ef
    return ef


def severity(book: ModernBook, who: Combatant) -> int:
    return min(who.wound, DEAD)


def fatal_wound(book: ModernBook, who: Combatant) -> int:
    return DEAD


def blocking_table() -> dict[int, dict[int, int]]:
    return BLOCKING


def damage_tracks(book: ModernBook) -> dict[str, tuple[int | None, ...]]:
    return {}


def armor_at(scene: Scene[ModernBook], who: Combatant, location: Location, damage: DamageType) -> tuple[int, int]:
    """Protection adds up over the layers, and only the best absorb counts."""
    layers = [scene.book.piece(worn.name).against(damage) for worn in who.armor if location in worn.locations]
    return sum(protection for protection, _ in layers), max((absorb for _, absorb in layers), default=0)


def natural_armor(who: Combatant) -> Literal["skull"] | None:
    return None if who.machine else "skull"


def derived(scene: Scene[ModernBook], who: Combatant) -> dict[str, float]:
    return {"UCDC": unarmed_dc(score(scene, who, "ST"))}


def equip(scene: Scene[ModernBook], name: str, gear: str, worn: bool) -> None:
    raise Impossible("not in this edition", word=gear)


def build_vehicle(scene: Scene[ModernBook], name: str, model: str) -> None:
    vehicle = scene.book.vehicles[model]
    scene.change(name, model=model, stats={**scene[name].stats, "scale": vehicle.scale})
    if not vehicle.living:
        scene.mark(name, "machine")


def handling(scene: Scene[ModernBook], vehicle: Combatant) -> Handling:
    row = scene.book.vehicles.get(vehicle.model)
    return Handling(row.skill if row else "Cars", bulk=int(scene.stat(vehicle, "scale")))
