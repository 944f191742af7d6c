"""What somebody may fight with."""

from functools import lru_cache
from typing import Any

from bot.rules.book import Weapon
from bot.rules.combat import brawls
from bot.rules.combatant import Combatant
from bot.rules.edition import Edition
from bot.rules.map import dropped_items
from bot.rules.scene import AnyScene
from bot.rules.spells import Spell
from bot.rules.state.career import Career
from bot.rules.table import Lying

Arm = Weapon | Spell

_MOST_WEAPONS = 8


def usable(scene: AnyScene, name: str) -> list[Arm]:
    """Every weapon and spell that a plan may draw or use: what is in hand first, and bare hands last."""
    arms: list[Arm] = [*_weapons(scene, scene[name]), *_spells(scene, scene[name])]
    return [*(arm for arm in arms if brawls.allows(scene, arm.name)), scene.book.weapon(scene.book.unarmed)]


def _weapons(scene: AnyScene, who: Combatant) -> list[Weapon]:
    names = [carried.name for carried in who.weapons if not carried.broken]
    names.sort(key=lambda weapon: (*who.hands, weapon).index(weapon))
    if scene.table.litter and not who.machine:
        free = (lying for lying in dropped_items.seen(scene, who.name) if _may_take(scene, who, lying))
        names += dict.fromkeys(lying.item.name for lying in free if not who.carried(lying.item.name))
    return [scene.book.weapon(weapon) for weapon in names[:_MOST_WEAPONS]]


def _may_take(scene: AnyScene, who: Combatant, lying: Lying) -> bool:
    """With no map, only its owner is known to stand beside a thing."""
    if lying.item.broken or not dropped_items.within_reach(scene, who.name, lying):
        return False
    if lying.owner == who.name:
        return True
    return lying.place is not None and scene[lying.owner].side != who.side


def _spells(scene: AnyScene, who: Combatant) -> tuple[Spell, ...]:
    if not who.career.fields:
        return ()
    return _harmful(scene.edition, tuple(who.career.fields.items()))


@lru_cache(maxsize=256)
def _harmful(edition: Edition[Any], fields: tuple[tuple[str, int], ...]) -> tuple[Spell, ...]:
    caster = Combatant("", career=Career(fields=dict(fields)))
    known = edition.magic.known(edition.book, caster) if edition.magic else []
    return tuple(spell for spell in known if spell.harms)
