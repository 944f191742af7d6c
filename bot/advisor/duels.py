"""What one attack comes to, between two who have nobody else about them and no hurry. All of it is cached."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import replace

from bot.advisor import harm
from bot.advisor.attack_options import AIM_POINTS, with_option
from bot.advisor.harm import Body
from bot.advisor.rehearsal import LIKELY_MISS, Loaded, first_roll, stage, take
from bot.rules import checks
from bot.rules.actions import Attack, Blow
from bot.rules.combatant import Carried, Combatant
from bot.rules.edition import Edition
from bot.rules.events import Breach, Chance, Impossible
from bot.rules.obstacles import BadlyPlaced
from bot.rules.scene import AnyScene, Scene
from bot.rules.table import Table
from bot.rules.values import Frozen, Mod

_ATTACKER, _TARGET = "attacker", "target"
_WORTH_A_GAP = 0.5  # of a weapon's harm. Where armor leaves it more than that, the plain attack will do


@dataclass(frozen=True)
class Fighter:
    """An attacker without their name, place, ammunition and last actions, so that many states are one."""

    edition: Edition[Any]
    options: tuple[str, ...]
    gravity: float
    sheet: bytes
    who: Combatant = field(compare=False)


class Strike(Frozen):
    """A poised attack's arithmetic."""

    chance: Chance
    blow: Blow
    metres: int | None  # which is less than was asked for, if the weapon does not reach so far


def fighter(scene: AnyScene, name: str) -> Fighter:
    who = scene[name]
    plain = replace(
        scene.edition.offers.poised(scene, who),
        name=_ATTACKER,
        rank=0,
        owner="",
        token=None,
        hands=(),
        weapons=tuple(Carried(carried.name, count=carried.count) for carried in who.weapons),
        schedule=(),
        injuries={},
        abdomen_wounds=0,
        worst=0,
    )
    table = scene.table
    return Fighter(scene.edition, table.options, table.gravity, msgspec.msgpack.encode(plain), plain)


def _alone(attacker: Fighter) -> AnyScene:
    table = Table(options=attacker.options, gravity=attacker.gravity, combatants={_ATTACKER: attacker.who})
    return Scene(table, attacker.edition, Loaded({"roll": LIKELY_MISS}))


@lru_cache(maxsize=1024)
def points(attacker: Fighter) -> int:
    """The action points of their whole turn."""
    return attacker.edition.offers.points(_alone(attacker), attacker.who)


@lru_cache(maxsize=8192)
def strike(
    attacker: Fighter, weapon: str, option: str, conditions: tuple[str, ...], metres: int | None
) -> Strike | None:
    """Against a target who has those conditions. None if the weapon cannot be used so."""
    scene = _alone(attacker)
    row = scene.book.weapon(weapon)
    scene.put(Combatant(_TARGET, conditions=conditions))
    scene.change(_ATTACKER, weapons=(Carried(weapon, ammo=row.shots),), hands=(weapon,))
    if not row.ranged:
        scene.unmark(_ATTACKER, "prone", "kneeling")
    attack = with_option(scene, Attack(_ATTACKER, (_TARGET,), weapon, metres=metres, defence="undefended"), option)
    before = stage(scene)
    try:
        take(scene, attack)
    except Impossible:
        return None
    if metres and any(isinstance(event, Breach) and isinstance(event.reason, BadlyPlaced) for event in scene.events):
        return strike(attacker, weapon, option, conditions, metres * 3 // 4)
    roll = first_roll(scene, _ATTACKER)
    if roll is None:
        return None
    return Strike(roll.chance, replace(scene.edition.offers.blow(before, attack, roll), target="", qr=None), metres)


def shifted(body: Body, chance: Chance, ef: int) -> int:
    """The success chance at so many steps of EF more."""
    return checks.sc_without(body.edition.book, chance, [Mod("", -ef)]) if ef else chance.sc


@lru_cache(maxsize=8192)
def best_strike(
    attacker: Fighter, weapon: str, body: Body, conditions: tuple[str, ...], metres: int | None
) -> tuple[str, Strike] | None:
    """With the option, such as a shot at the head, that does most against their armor. Blank for the plain attack."""
    plain = strike(attacker, weapon, "", conditions, metres)
    if plain is None:
        return None
    if attacker.edition.book.weapon(weapon).grenade or not _is_stopped(body, plain.blow):
        return "", plain
    options = ("", *attacker.edition.offers.against_armor(_alone(attacker), weapon), *AIM_POINTS)
    strikes = [(option, found) for option in options if (found := strike(attacker, weapon, option, conditions, metres))]
    return max(strikes, key=lambda pair: harm.of_roll(body, pair[1].blow, pair[1].chance.sc))


def _is_stopped(body: Body, blow: Blow) -> bool:
    if not (body.armor or body.conditions):
        return False
    return harm.of_hit(body, blow) <= _WORTH_A_GAP * harm.of_hit(replace(body, armor=(), conditions=()), blow)
