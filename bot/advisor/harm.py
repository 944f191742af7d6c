"""The harm that a blow is likely to do: 1 takes its target out of the fight, and 0 does nothing."""

from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.advisor.exact_odds import odds
from bot.rules import checks
from bot.rules.actions import Blow
from bot.rules.combatant import Combatant, Worn
from bot.rules.dice import Roller, random_qr
from bot.rules.edition import Edition
from bot.rules.events import STUN_ONLY, Hit
from bot.rules.scene import AnyScene, Scene
from bot.rules.table import Table
from bot.rules.values import DEAD, INCAPACITATED

_PAIN = 0.2  # what it is worth to force a pain roll
_STUN = 0.5  # and to stun for certain, as a stun weapon does
_BEARS_ON_A_HIT = ("machine", "vehicle", "shield dropped")


class Body(NamedTuple):
    """All that decides what a blow does to somebody. Their Scores are left out, since those may be secret."""

    edition: Edition[Any]
    options: tuple[str, ...]
    armor: tuple[Worn, ...]
    conditions: tuple[str, ...]
    track: str
    model: str
    scale: float
    wounds_left: float  # before they are down


def body_of(scene: AnyScene, who: Combatant) -> Body:
    fells = scene.rules.fatal_wound(scene.book, who) * INCAPACITATED / DEAD
    return Body(
        edition=scene.edition,
        options=scene.table.options,
        armor=who.armor,
        conditions=tuple(name for name in who.conditions if name in _BEARS_ON_A_HIT),
        track=who.track,
        model=who.model,
        scale=who.stats.get("scale", 0),
        wounds_left=max(1, fells - who.wound),
    )


@lru_cache(maxsize=8192)
def of_roll(body: Body, blow: Blow, sc: int) -> float:
    """Of an attack with that success chance, whose blow names no target."""
    faces = checks.faces(body.edition.book, sc)
    return sum(len(faces[qr]) / 100 * of_hit(body, replace(blow, qr=qr)) for qr in (1, 2, 3, 4) if qr in faces)


@lru_cache(maxsize=4096)
def of_hit(body: Body, blow: Blow) -> float:
    """Of a blow that lands. With no QR it has a random one, as the later hits of a 2xN do."""
    if blow.hits > 1:
        first = of_hit(body, replace(blow, hits=1))
        later = of_hit(body, replace(blow, hits=1, qr=None))
        return 1 - (1 - first) * (1 - later) ** (blow.hits - 1)
    results = _results(body._replace(wounds_left=0), blow)
    return sum(chance * min(1, wounds / body.wounds_left + shock) for (wounds, shock), chance in results.items())


@lru_cache(maxsize=2048)
def _results(body: Body, blow: Blow) -> dict[tuple[int, float], float]:
    """The chance of each number of wounds, with the worth of the pain. A target with no name rolls none for that."""
    stats = {"scale": body.scale} if body.scale else {}
    target = Combatant("", armor=body.armor, conditions=body.conditions, track=body.track, model=body.model)
    table = Table(options=body.options, combatants={"": replace(target, stats=stats)})

    def play(scene: AnyScene) -> tuple[int, float]:
        scene.rules.hit(scene, blow, blow.qr or random_qr(scene.dice))
        return scene[""].wound, _shock(scene)

    found = odds(Scene(table, body.edition, Roller(Random(0))), play)
    return {result: float(chance) for result, chance in found.items()}


def _shock(scene: AnyScene) -> float:
    """A hit that armor has cut down to a pain roll counts for nothing, since no number of those would wound."""
    hit = next((event for event in scene.events if isinstance(event, Hit)), None)
    if hit is None or hit.damage < STUN_ONLY or scene[""].machine:
        return 0
    if scene.helpless(scene[""]):
        return 1
    if hit.type == "S":
        return _STUN
    return _PAIN if hit.damage or not hit.protection else 0
