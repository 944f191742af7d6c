"""An action with the steps that it needs first: turning, drawing, reloading or closing the distance."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from msgspec.structs import replace

from bot.advisor.rehearsal import Step, attempt, chance_of, first_roll, rehearse, stage, take
from bot.rules.actions import Attack, Care, Deed, Hex
from bot.rules.events import Check, Impossible, Reason, Refusal
from bot.rules.map import hexes, maps
from bot.rules.obstacles import BadlyPlaced
from bot.rules.scene import AnyScene
from bot.rules.values import Frozen

_MOST_STEPS = 4


class Plan(Frozen, kw_only=True):
    goal: Step
    steps: tuple[Step, ...]  # they stop short of the goal if it cannot be reached in this turn
    chance: Fraction | None = None  # of the goal's roll
    roll: Check | None = None  # that roll, as it was rehearsed
    ap: int = 0
    careful: bool = False  # it has steps that only better the chance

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


def _planned(before: AnyScene, after: AnyScene, goal: Step, steps: Sequence[Step], careful: bool = False) -> Plan:
    name = doer(goal)
    roll = first_roll(after, name) if steps[-1] is goal else None
    if isinstance(goal, Deed) and roll and roll.minor:
        roll = None  # such as footing, on the way
    ap = before.edition.fight.ap
    spent = (ap(before[name]) or 0) - (ap(after[name]) or 0)
    return Plan(goal=goal, steps=tuple(steps), chance=chance_of(after, roll), roll=roll, ap=spent, careful=careful)


def as_it_stands(scene: AnyScene, step: Step) -> Plan | None:
    """None unless the rules allow it now."""
    after = attempt(scene, [step])
    return _planned(scene, after, step, [step]) if after else None


def readied(scene: AnyScene, attack: Attack, may_move: bool = True) -> Plan | None:
    """Each refusal is met with its remedy, for as long as the rules allow that."""
    steps: list[Step] = []
    state = scene
    while len(steps) <= _MOST_STEPS:
        try:
            return _planned(scene, rehearse(state, attack), attack, [*steps, attack])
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
    return _planned(scene, state, attack, steps) if steps else None


def bettered(scene: AnyScene, plan: Plan) -> Plan:
    """With whatever further steps give an attack its best chance, such as aiming."""
    attack = plan.goal
    if not (plan.complete and isinstance(attack, Attack)):
        return plan
    needed = plan.steps[:-1]
    state = attempt(scene, needed) or scene
    best = plan
    for extra in scene.edition.offers.refinements(state, attack):
        if after := attempt(state, [*extra, attack]):
            other = _planned(scene, after, attack, [*needed, *extra, attack], careful=True)
            if (other.chance or 0) > (best.chance or 0):
                best = other
    return best


def carry_out(scene: AnyScene, plan: Plan) -> None:
    """A step that goes badly, such as a fall on the way, ends it."""
    take(scene, plan.steps[0])
    for _, step in pairwise(plan.steps):
        if attempt(scene, [step]) is None:
            scene.note("plan cut short", doer(step))
            return
        take(scene, step)


def _remedies(scene: AnyScene, attack: Attack, reason: Reason, may_move: bool) -> Iterator[Deed]:
    offers = scene.edition.offers
    if remedy := offers.remedy(scene, reason):
        yield remedy
    elif may_move and not scene[attack.attacker].has("emplaced") and isinstance(reason, BadlyPlaced):
        if scene[attack.attacker].has("prone", "kneeling"):
            yield offers.getting_up(attack.attacker)
        elif goal := maps.position(scene, attack.target):
            yield from _closing_in(scene, attack, goal)


def _free_way(scene: AnyScene, name: str, goal: Hex) -> list[Hex]:
    """The hexes toward a goal where this turn's move could end, the nearest first."""
    start = maps.position(scene, name)
    if start is None:
        return []
    taken = set(maps.places_in_view(scene))
    way = maps.way(scene, start, goal)[: scene.edition.offers.pace(scene, name)]
    return [place for place in way if place not in taken]


def _closing_in(scene: AnyScene, attack: Attack, goal: Hex) -> Iterator[Deed]:
    """To where the attack can be made from, or else as far toward there as may be."""
    way = _free_way(scene, attack.attacker, goal)
    # Somebody who shoots stops as soon as they can, and somebody who strikes comes right up.
    liked = way if scene.book.weapon(attack.weapon).ranged else reversed(way)
    if stop := next((place for place in liked if _well_placed(scene, attack, place, goal)), None):
        way = way[: way.index(stop) + 1]
    return (Deed(attack.attacker, "move", hex=place) for place in reversed(way))


def _well_placed(scene: AnyScene, attack: Attack, place: Hex, goal: Hex) -> bool:
    there = stage(scene)
    maps.put(there, attack.attacker, place, hexes.bearing(place, goal))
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
