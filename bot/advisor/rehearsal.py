"""Tries actions out on a copy of the table, so that only the real rules say what is legal and what it costs."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import TypeVar

from msgspec.structs import replace

from bot import pacing
from bot.rules import checks, fights
from bot.rules.actions import Attack, Care, Deed
from bot.rules.combatant import Defence
from bot.rules.dice import Die
from bot.rules.events import Check, Impossible
from bot.rules.scene import AnyScene, Scene
from bot.rules.spells import Casting

T = TypeVar("T")
Step = Deed | Attack | Care | Casting

LIKELY_MISS = 91  # neither a fumble nor a jam, and it spares working out the damage


class Loaded:
    """Each die shows the face that is given for its name, or else 1."""

    def __init__(self, faces: Mapping[str, int]) -> None:
        self.faces = faces
        self.rolled: list[Die] = []
        self.entered: list[tuple[str, int]] = []

    def roll(self, name: str, sides: int, read: Callable[[int], T]) -> T:
        face = min(sides, self.faces.get(name, 1))
        self.rolled.append(Die(name, sides, face))
        return read(face)


def stage(scene: AnyScene, **faces: int) -> AnyScene:
    """A copy to play in, where the rules refuse everyone as they would a player."""
    pacing.give_way()
    return Scene(scene.table, scene.edition, Loaded(faces), scene.number, strict=True)


def take(scene: AnyScene, step: Step) -> None:
    match step:
        case Attack():
            _attack(scene, step)
        case Deed():
            scene.edition.fight.act(scene, step)
        case Care():
            scene.rules.treat(scene, step)
        case Casting():
            assert scene.edition.magic is not None
            scene.edition.magic.cast(scene, step)


def held_defence(scene: AnyScene, attack: Attack) -> Defence | None:
    """What an NPC has kept back against a blow. Nobody is asked for them, so they use it."""
    target = scene[attack.target]
    if attack.defence or target.owner or not target.name or target.defend == "undefended":
        return None
    if scene.book.weapon(attack.weapon).grenade:
        return None
    return scene.edition.offers.held_defence(scene, attack)


def _attack(scene: AnyScene, attack: Attack) -> None:
    """A held defence is a standing order for this one attack, so that it lapses where it cannot be used."""
    usual = scene[attack.target].defend
    held = held_defence(scene, attack)
    if held in (None, usual):
        fights.make_attack(scene, attack)
        return
    scene.change(attack.target, defend=held)
    fights.make_attack(scene, attack)
    scene.change(attack.target, defend=usual)


def rehearse(scene: AnyScene, step: Step) -> AnyScene:
    """The scene after the step, if all goes well. Raises Impossible if the rules would."""
    if isinstance(step, Attack):
        copy = stage(scene, roll=LIKELY_MISS)
        # In 1986 the roll would otherwise wait for the answer.
        step = replace(step, defence="undefended", targets_only=True)
    elif isinstance(step, Casting):
        copy = stage(scene, roll=LIKELY_MISS)
    else:
        copy = stage(scene)
    take(copy, step)
    return copy


def attempt(scene: AnyScene, steps: Iterable[Step]) -> AnyScene | None:
    """The scene after all of the steps, with the events of the last. None if the rules refuse one."""
    try:
        for step in steps:
            scene = rehearse(scene, step)
    except Impossible:
        return None
    return scene


def first_roll(scene: AnyScene, name: str) -> Check | None:
    """The main roll that somebody has made in a scene, or else any."""
    rolls = [event for event in scene.events if isinstance(event, Check) and event.chance.who == name]
    return min(rolls, key=lambda roll: roll.minor, default=None)


def chance_of(scene: AnyScene, roll: Check | None) -> Fraction | None:
    return checks.success(scene.book, roll.chance.sc, roll.needs) if roll else None
