"""The modern edition's `Resolution`: what changes a roll, and what a wound level means."""

from fractions import Fraction

from bot.rules import checks
from bot.rules.combatant import Combatant
from bot.rules.events import Impossible
from bot.rules.modern.book import ModernArmor, ModernBook
from bot.rules.modern.damage import (
    damage_result as damage_result,
    hit as hit,
    set_wound as set_wound,
    weapon_blow as weapon_blow,
)
from bot.rules.modern.exhaustion import fatigue as fatigue, set_fatigue as set_fatigue, tire as tire
from bot.rules.modern.hazards import (
    fall_due as fall_due,
    hazard as hazard,
    lethal as lethal,
    understands as understands,
)
from bot.rules.modern.healing import rest as rest, treat as treat
from bot.rules.scene import Scene
from bot.rules.values import DEAD, Mod, rounded, unarmed_dc

TOP_SCORE = 20
_OWN_TASKS = {"mana": "Incantation"}
_NOTICING = ("PC", "Search", "Initiative")


def score(scene: Scene[ModernBook], who: Combatant, ability: str) -> int:
    return checks.score(scene.book, who, ability)


def capped(score: int) -> tuple[int, tuple[Mod, ...]]:
    return min(score, TOP_SCORE), (Mod("mastery", (score - TOP_SCORE) // 3),) if score > TOP_SCORE else ()


def penalties(scene: Scene[ModernBook], who: Combatant, ability: str) -> list[Mod]:
    mods = [Mod("wounds", -who.wound)]
    if who.exhaustion:
        tired = sum(
            Fraction(int(level), 1 if _OWN_TASKS.get(track, ability) == ability else 2)
            for track, level in who.exhaustion.items()
        )
        mods.append(Mod("exhaustion", -rounded(tired)))
    skill = scene.book.skills.get(ability)
    nimble = "CO" in (skill.attributes if skill else ability).split()
    pieces = [piece for worn in who.armor if isinstance(piece := scene.book.piece(worn.name), ModernArmor)]
    mods.append(
        Mod("encumbrance", sum(piece.co_ef * nimble + piece.pc_ef * (ability in _NOTICING) for piece in pieces))
    )
    return mods


def severity(book: ModernBook, who: Combatant) -> int:
    return min(who.wound, DEAD)


def fatal_wound(book: ModernBook, who: Combatant) -> int:
    return DEAD


def derived(scene: Scene[ModernBook], who: Combatant) -> dict[str, float]:
    return {"UCDC": unarmed_dc(score(scene, who, "ST"))}


def equip(scene: Scene[ModernBook], name: str, gear: str, worn: bool) -> None:
    raise Impossible("not in this edition", detail=gear)


def build_vehicle(scene: Scene[ModernBook], name: str, model: str) -> None:
    raise Impossible("not in this edition", detail=model)
