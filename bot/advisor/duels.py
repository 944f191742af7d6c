"""What one attack comes to, between two who have nobody else about them and no hurry. All of it is cached."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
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

Courses = Sequence[Mapping[int, float]]  # as `Offers.attacks_to_come` gives them

_ATTACKER, _TARGET = "attacker", "target"
_WORTH_A_GAP = 0.5  # of a weapon's harm. Where armor leaves it more than that, the plain attack will do


@dataclass(frozen=True, eq=False)
class Fighter:
    """An attacker without their name, place, ammunition and last actions, so that many states are one."""

    edition: Edition[Any]
    table: Table  # at which they are alone

    def alone(self) -> AnyScene:
        return Scene(self.table, self.edition, Loaded({"roll": LIKELY_MISS}))

    @cached_property
    def points(self) -> int:
        """The action points of their whole turn."""
        return self.edition.offers.points(self.alone(), self.table.combatants[_ATTACKER])


class Strike(Frozen):
    """A poised attack's arithmetic."""

    chance: Chance
    blow: Blow
    metres: int | None  # which is less than was asked for, if the weapon does not reach so far


class Duel:
    """The best attack with one weapon on one target."""

    def __init__(self, body: Body, strike: Strike, option: str = "") -> None:
        self.body = body
        self.strike = strike
        self.option = option  # such as a shot at the head
        self.reach = 1 if strike.metres is None else strike.metres
        self._harms: dict[int, float] = {}

    def sc(self, ef: int) -> int:
        """Its success chance at so many steps of EF more."""
        return checks.sc_without(self.body.edition.book, self.strike.chance, [Mod("", -ef)])

    def harm(self, ef: int = 0) -> float:
        if ef not in self._harms:
            self._harms[ef] = harm.of_roll(self.body, self.strike.blow, self.sc(ef))
        return self._harms[ef]

    def kept_up(self, courses: Courses) -> float:
        """The harm of the best way of going on with it."""
        most = 0.0
        for course in courses:
            total = 0.0
            for ef, times in course.items():
                total += times * self.harm(ef)
            most = max(most, total)
        return most


def fighter(scene: AnyScene, who: Combatant) -> Fighter:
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
    return _fighter(scene.edition, scene.table.options, scene.table.gravity, msgspec.msgpack.encode(plain))


@lru_cache(maxsize=1024)
def _fighter(edition: Edition[Any], options: tuple[str, ...], gravity: float, sheet: bytes) -> Fighter:
    who = msgspec.msgpack.decode(sheet, type=Combatant)
    return Fighter(edition, Table(options=options, gravity=gravity, combatants={_ATTACKER: who}))


@lru_cache(maxsize=4096)
def _strike(
    attacker: Fighter, weapon: str, option: str, conditions: tuple[str, ...], metres: int | None
) -> Strike | None:
    """Against a target who has those conditions. None if the weapon cannot be used so."""
    scene = attacker.alone()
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
        return _strike(attacker, weapon, option, conditions, metres * 3 // 4)
    roll = first_roll(scene, _ATTACKER)
    if roll is None:
        return None
    return Strike(roll.chance, replace(scene.edition.offers.blow(before, attack, roll), target="", qr=None), metres)


@lru_cache(maxsize=4096)
def duel(attacker: Fighter, weapon: str, body: Body, conditions: tuple[str, ...], metres: int | None) -> Duel | None:
    """Where armor stops the plain attack, it has whichever option does most."""
    plain = _strike(attacker, weapon, "", conditions, metres)
    if plain is None:
        return None
    if attacker.edition.book.weapon(weapon).grenade or not _is_stopped(body, plain.blow):
        return Duel(body, plain)
    options = ("", *attacker.edition.offers.against_armor(attacker.alone(), weapon), *AIM_POINTS)
    strikes = {option: _strike(attacker, weapon, option, conditions, metres) for option in options}
    return max((Duel(body, strike, option) for option, strike in strikes.items() if strike), key=Duel.harm)


def _is_stopped(body: Body, blow: Blow) -> bool:
    if not (body.armor or body.conditions):
        return False
    return harm.of_hit(body, blow) <= _WORTH_A_GAP * harm.of_hit(body._replace(armor=(), conditions=()), blow)
