"""An action with the steps that it needs first: turning, drawing, reloading or closing the distance."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from bot.advisor import opponents
from bot.advisor.rehearsal import Step, attempt, chance_of, first_roll, rehearse, stage, take
from bot.rules.actions import Attack, Care, Deed, Hex
from bot.rules.events import Check, Impossible, Reason, Refusal
from bot.rules.map import hexes, maps
from bot.rules.obstacles import BadlyPlaced
from bot.rules.scene import AnyScene
from bot.rules.spells import Casting
from bot.rules.values import Frozen

TAKES_IN_HAND = ("draw", "prepare", "pick up")

_MOST_STEPS = 4

Assault = Attack | Casting


class Plan(Frozen, kw_only=True):
    goal: Step
    steps: tuple[Step, ...]  # they stop short of the goal if it cannot be reached in this turn
    chance: Fraction | None = None  # of the goal's roll
    roll: Check | None = None  # that roll, as it was rehearsed
    ap: int = 0
    careful: bool = False  # it has steps that only better the chance
    for_cover: bool = False  # it is chosen for the harm that it wards off
    draws: str = ""  # a weapon that the attack itself takes in hand, where that is no step

    @property
    def complete(self) -> bool:
        return self.steps[-1] is self.goal


def doer(step: Step) -> str:
    match step:
        case Attack():
            return step.attacker
        case Deed():
            return step.actor
        case Care():
            return step.healer
        case Casting():
            return step.caster


def _planned(before: AnyScene, after: AnyScene, goal: Step, steps: Sequence[Step], careful: bool = False) -> Plan:
    name = doer(goal)
    roll = first_roll(after, name) if steps[-1] is goal else None
    if isinstance(goal, Deed) and roll and roll.minor:
        roll = None  # such as footing, on the way
    ap = before.edition.fight.ap
    spent = (ap(before[name]) or 0) - (ap(after[name]) or 0)
    chance = chance_of(after, roll)
    draws = _drawn_on_the_way(before, goal, steps)
    return Plan(goal=goal, steps=tuple(steps), chance=chance, roll=roll, ap=spent, careful=careful, draws=draws)


def _drawn_on_the_way(scene: AnyScene, goal: Step, steps: Sequence[Step]) -> str:
    if not isinstance(goal, Attack) or steps[-1] is not goal or goal.weapon in scene[goal.attacker].hands:
        return ""
    weapon = scene.book.weapon(goal.weapon)
    if weapon.innate or weapon.grenade or weapon.name == scene.book.unarmed:
        return ""
    has_a_step = any(isinstance(step, Deed) and step.action in TAKES_IN_HAND for step in steps)
    return "" if has_a_step else weapon.name


def as_it_stands(scene: AnyScene, step: Step) -> Plan | None:
    """None unless the rules allow it now."""
    after = attempt(scene, [step])
    return _planned(scene, after, step, [step]) if after else None


class Rehearsed(NamedTuple):
    plan: Plan
    ready: AnyScene  # just before its goal, or after its last step if it stops short
    after: AnyScene


def rehearsed_deed(scene: AnyScene, deed: Deed) -> Rehearsed | None:
    """The plan that `as_it_stands` gives, with what it comes to."""
    after = attempt(scene, [deed])
    return Rehearsed(_planned(scene, after, deed, [deed]), scene, after) if after else None


def readied(scene: AnyScene, attack: Attack, may_move: bool = True) -> Plan | None:
    """Each refusal is met with its remedy, for as long as the rules allow that."""
    found = rehearsed(scene, attack, may_move)
    return found.plan if found else None


def rehearsed(scene: AnyScene, attack: Assault, may_move: bool = True) -> Rehearsed | None:
    """The plan that `readied` gives, with what it comes to."""
    steps: list[Step] = []
    state = scene
    while len(steps) <= _MOST_STEPS:
        try:
            done = rehearse(state, attack)
            return Rehearsed(_planned(scene, done, attack, [*steps, attack]), state, done)
        except Refusal as refusal:
            remedies = _remedies(state, attack, refusal.reason, may_move)
        except Impossible:
            return None
        for remedy in remedies:
            if remedy not in steps and (after := attempt(state, [remedy])):
                break
        else:
            break
        steps.append(remedy)
        state = after
        may_move = may_move and remedy.hex is None
    return Rehearsed(_planned(scene, state, attack, steps), state, state) if steps else None


def bettered(scene: AnyScene, plan: Plan) -> Plan:
    """With whatever further steps give an attack its best chance, such as aiming."""
    if not plan.complete:
        return plan
    careful = refined(scene, plan, ready=attempt(scene, plan.steps[:-1]) or scene)
    return careful.plan if careful else plan


def refined(scene: AnyScene, plan: Plan, ready: AnyScene) -> Rehearsed | None:
    """The plan that `bettered` gives, with what it comes to. None if no step betters it."""
    attack = plan.goal
    if not (plan.complete and isinstance(attack, Attack)):
        return None
    best = None
    chance = plan.chance or 0
    for extra in scene.edition.offers.refinements(ready, attack):
        if (steady := attempt(ready, extra)) and (after := attempt(steady, [attack])):
            other = _planned(scene, after, attack, [*plan.steps[:-1], *extra, attack], careful=True)
            if other.chance and other.chance > chance:
                best = Rehearsed(other, steady, after)
                chance = other.chance
    return best


def carry_out(scene: AnyScene, plan: Plan) -> None:
    """A step that goes badly, such as a fall on the way, ends it."""
    take(scene, plan.steps[0])
    for _, step in pairwise(plan.steps):
        if attempt(scene, [step]) is None:
            scene.note("plan cut short", doer(step))
            return
        take(scene, step)


def _remedies(scene: AnyScene, attack: Assault, reason: Reason, may_move: bool) -> Iterator[Deed]:
    offers = scene.edition.offers
    name = doer(attack)
    if remedy := offers.remedy(scene, reason):
        yield remedy
    elif may_move and not scene[name].has("emplaced") and isinstance(reason, BadlyPlaced):
        if scene[name].has("prone", "kneeling"):
            yield offers.getting_up(name)
        elif attack.targets and (goal := maps.position(scene, attack.targets[0])):
            yield from _closing_in(scene, attack, goal)


def _free_way(scene: AnyScene, name: str, goal: Hex) -> list[Hex]:
    """The hexes toward a goal where this turn's move could end, the nearest first.

    The way goes round whoever is in it, standing or fallen. Where there is no way round, it goes over the fallen.
    """
    start = maps.position(scene, name)
    pace = scene.edition.offers.pace(scene, name)
    if start is None or not pace:
        return []
    seen = (who for who in scene.table.combatants.values() if who.visibility != "hidden")
    people = [(place, who) for who in seen if (place := maps.position(scene, who.name))]
    taken = {place for place, _ in people}
    way = maps.way(scene, start, goal)
    if not taken.isdisjoint(way[:-1]):
        way = maps.way(scene, start, goal, avoiding=taken - {goal}) or way
    way = way[:pace]
    if free := [place for place in way if place not in taken]:
        return free
    standing = {place for place, who in people if place in way and not opponents.down(scene, who)}
    return [place for place in way if place not in standing]


def _closing_in(scene: AnyScene, attack: Assault, goal: Hex) -> Iterator[Deed]:
    """To where the attack can be made from, or else as far toward there as may be."""
    name = doer(attack)
    way = _free_way(scene, name, goal)
    # Somebody who shoots stops as soon as they can, and somebody who strikes comes right up.
    strikes = isinstance(attack, Attack) and not scene.book.weapon(attack.weapon).ranged
    liked = reversed(way) if strikes else way
    if stop := next((place for place in liked if _well_placed(scene, attack, place, goal)), None):
        way = way[: way.index(stop) + 1]
    elif not way:
        way = _steps_aside(scene, attack, goal)
    return (Deed(name, "move", hex=place) for place in reversed(way))


def _steps_aside(scene: AnyScene, attack: Assault, goal: Hex) -> list[Hex]:
    """For somebody who can get no nearer, or who is too near for their weapon."""
    start = maps.position(scene, doer(attack))
    if start is None or not scene.edition.offers.pace(scene, doer(attack)):
        return []
    taken = maps.places_in_view(scene)
    free = (place for place in hexes.neighbours(start) if maps.passable(scene, place) and place not in taken)
    return [place for place in free if _well_placed(scene, attack, place, goal)]


def _well_placed(scene: AnyScene, attack: Assault, place: Hex, goal: Hex) -> bool:
    there = stage(scene)
    maps.put(there, doer(attack), place, hexes.bearing(place, goal))
    try:
        rehearse(there, attack)
    except Impossible as refusal:
        return not isinstance(refusal.reason, BadlyPlaced)
    return True


def way_out(scene: AnyScene, deed: Deed, reason: Reason) -> Plan | None:
    """What could be done in place of a deed that was refused: its remedy, or a part of a move."""
    options = []
    if remedy := scene.edition.offers.remedy(scene, reason):
        options = [remedy]
    elif deed.hex and scene.table.map:
        options = [replace(deed, hex=place, facing=None) for place in reversed(_free_way(scene, deed.actor, deed.hex))]
    elif deed.metres:
        farthest = min(int(deed.metres), scene.edition.offers.pace(scene, deed.actor))
        options = [replace(deed, metres=metres) for metres in range(farthest, 0, -1)]
    return next(filter(None, (as_it_stands(scene, option) for option in options)), None)
