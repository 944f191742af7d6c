"""How often, and how steadily, somebody could keep up a 1986 attack over the next few pulses."""

from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from math import ceil

from bot.rules import fights
from bot.rules.actions import Attack
from bot.rules.classic import blows, costs, fire, hands, movement
from bot.rules.classic.body import Classic
from bot.rules.classic.book import ClassicBook
from bot.rules.combatant import Combatant
from bot.rules.state.classic_gear import ClassicWeapon
from bot.rules.values import Frozen

_PULSES = 10  # that are looked at
_MOST_POINTS = 8  # of a pulse, however fast somebody is
_PLENTY = 6  # attacks in a load, past which a reload is too far off to count


class _Habit(Enum):
    NEVER_AIMS = auto()
    AIMS_ONCE = auto()
    ALWAYS_AIMS = auto()
    TAKES_A_BEAD = auto()


class _Start(Frozen, kw_only=True):
    """Where an attacker starts from. Times are in AP, and a whole pulse is all of them."""

    points: int
    left: int
    delays: tuple[int, ...]  # before the weapon can be used at all
    shoots: bool
    cost: int = 1
    loaded: int = _PLENTY
    load: int = _PLENTY
    reload: tuple[int, ...] = ()
    recoil: int = 0
    unrecovered: bool = False
    aimed: bool = False
    has_a_bead: bool = False
    kicked: bool = False  # by their last shot


def attacks_to_come(
    scene: Classic, attack: Attack, *, points: int, closing: int, this_turn: bool, discount: float
) -> tuple[dict[int, float], ...]:
    who = scene[attack.attacker]
    weapon = scene.book.weapon(attack.weapon)
    points = min(points, _MOST_POINTS)
    left = min(who.pulse.ap, points - 1 if who.pulse.begun else points) if this_turn else 0
    delays = tuple(_delays(scene, who, weapon, points, closing))
    if not weapon.ranged:
        if left and costs.spent(scene, who.name, "attack", blows.slot(weapon)):
            left = 0
        return _courses(scene.book, _Start(points=points, left=left, delays=delays, shoots=False), discount)
    reload = _time(weapon.reload, points)
    loaded = fights.loaded(scene, who.name, weapon.name)
    bursts = weapon.burst and ("burst" in attack.words or not weapon.selects)
    rounds = max(1, weapon.rof) if bursts else 1
    if loaded == 0:
        delays += reload[who.pulse.work_done if who.pulse.work.startswith("reload") else 0 :]
    load = min(_PLENTY, ceil(weapon.shots / rounds)) or _PLENTY
    aimed = not delays and fire.aimed(who, attack.target, weapon.name)
    start = _Start(
        points=points,
        left=left,
        delays=delays,
        shoots=True,
        cost=points if weapon.grenade else scene.book.actions["burst" if bursts else "fire"].ap,
        loaded=1 if weapon.grenade else min(_PLENTY, ceil((loaded or 0) / rounds)) or load,
        load=0 if weapon.grenade else load,
        reload=reload,
        recoil=weapon.recoil,
        unrecovered=who.pulse.unrecovered or closing > 0,
        aimed=aimed,
        has_a_bead=aimed and who.pulse.last == "bead",
        kicked=not delays and who.pulse.last in fire.FIRING,
    )
    return _courses(scene.book, start, discount)


@lru_cache(maxsize=256)
def _time(rating: str, points: int) -> tuple[int, ...]:
    """A Draw or Reload rating, as the AP of each action that it takes."""
    if rating.endswith("S"):
        return (int(rating.removesuffix("S")),)
    return (points,) * int(rating.removesuffix("T") or 1)


def _delays(scene: Classic, who: Combatant, weapon: ClassicWeapon, points: int, closing: int) -> Iterator[int]:
    if who.has("off balance"):
        yield 1
    if who.has("prone", "kneeling") and (closing or not weapon.ranged):
        yield points
    carried = who.carried(weapon.name)
    if not (weapon.unarmed or weapon.innate or hands.mount(scene, who, weapon.name) in who.hands):
        if who.hands and hands.in_use(scene, (weapon.name, *who.hands)) > hands.HANDS:
            yield from _time(scene.book.weapon(hands.main(who)).draw, points)
        if carried is None or weapon.grenade:
            yield points
        else:
            yield from _time(weapon.draw, points)[who.pulse.work_done if who.pulse.work.startswith("draw") else 0 :]
    if carried and carried.jammed:
        yield from 2 * _time(weapon.reload, points)  # about one try in two clears it
    if weapon.heavy and not who.has("emplaced"):
        yield points
    if closing:
        stride = 3 if who.has("prone") else movement.stride(scene, who.name)
        yield from (1,) * min(ceil(closing / stride), points * (_PULSES - 2))


@lru_cache(maxsize=2048)
def _courses(book: ClassicBook, start: _Start, discount: float) -> tuple[dict[int, float], ...]:
    if not start.shoots:
        return (_counted(start, _blows(start), discount),)
    courses = [_counted(start, _shots(book, start, habit), discount) for habit in _Habit]
    return tuple(course for place, course in enumerate(courses) if course not in courses[:place])


def _counted(start: _Start, actions: Iterator[tuple[int, int | None]], discount: float) -> dict[int, float]:
    """Each action is its AP and, if it is an attack, its EF."""
    counts: dict[int, float] = defaultdict(float)
    pulse = 0
    left = start.left
    for price, ef in actions:
        price = min(price, start.points)
        if price > left:
            pulse += 1
            left = start.points
        if pulse > _PULSES:
            break
        left -= price
        if ef is not None:
            counts[ef] += discount**pulse
    return dict(counts)


def _blows(start: _Start) -> Iterator[tuple[int, int | None]]:
    """A weapon strikes once in a pulse."""
    yield from ((delay, None) for delay in start.delays)
    yield 1, 0
    while True:
        yield start.points, 0


def _shots(book: ClassicBook, start: _Start, habit: _Habit) -> Iterator[tuple[int, int | None]]:
    def ef(modifier: str, applies: bool) -> int:
        return (book.modifier_index["fire", modifier].ef or 0) if applies else 0

    yield from ((delay, None) for delay in start.delays)
    unrecovered, aimed, has_a_bead, kicked = start.unrecovered, start.aimed, start.has_a_bead, start.kicked
    loaded = start.loaded
    while loaded:
        if unrecovered and habit != _Habit.NEVER_AIMS:
            yield book.actions["recover"].ap, None
            unrecovered = aimed = has_a_bead = kicked = False
        if (not aimed and habit != _Habit.NEVER_AIMS) or (kicked and habit == _Habit.ALWAYS_AIMS):
            yield book.actions["aim"].ap, None
            aimed, kicked = True, False
        if habit == _Habit.TAKES_A_BEAD and not has_a_bead:
            yield start.points, None
            has_a_bead, kicked = True, False
        haste = ef("not recovered", unrecovered) + ef("unaimed", not aimed)
        yield start.cost, haste + ef("bead", has_a_bead) - (start.recoil if kicked else 0)
        has_a_bead, kicked = False, True
        if loaded < _PLENTY:
            loaded -= 1
        if not loaded:
            yield from ((delay, None) for delay in start.reload)
            loaded, aimed, kicked = start.load, False, False
