"""The modern edition's `Magic`: the weave, resistance, the effect and the mana roll."""

from math import inf

from msgspec.structs import replace

from bot.rules import checks, fights, schedule, sheets, wounds
from bot.rules.actions import Blow, Hex
from bot.rules.combat import brawls, giving_up
from bot.rules.combatant import Combatant
from bot.rules.events import (
    Attacked,
    AttackResult,
    Chance,
    Defended,
    Impossible,
    Landed,
    Missed,
    SpellResisted,
    SpellWorks,
    Status,
)
from bot.rules.innate_weapons import Innate
from bot.rules.map import hexes, maps
from bot.rules.modern import lore, tasks
from bot.rules.modern.book import ModernBook
from bot.rules.modern.exhaustion import CASTING, mana_in_full, tire
from bot.rules.modern.melee import BLOCKED, BLOCKING
from bot.rules.modern.turns import Modern
from bot.rules.obstacles import NoLineOfSight, OutOfRange
from bot.rules.spells import Casting, Spell
from bot.rules.values import FUMBLE, HOUR, MINUTE, YEAR, Mod

_BASIC = 1  # the highest intensity that a fundamental's first field covers
_RITUALS = (MINUTE, 10 * MINUTE, HOUR)  # each is +1 on the mana roll
_SNAP = Mod("snap", -3)


def _field(part: Spell) -> str:
    return part.fundamental if part.intensity <= _BASIC else f"{part.fundamental} (Advanced)"


def known(book: ModernBook, who: Combatant) -> list[Spell]:
    return [spell for spell in book.spells.values() if lore.has_field(book, who, _field(spell))]


def parts_of(book: ModernBook, casting: Casting) -> list[Spell]:
    """The main one first, at the line's intensity."""
    parts = sorted((book.spells[name] for name in casting.parts), key=lambda part: part.adjusts)
    if parts and casting.intensity is not None:
        if casting.intensity < parts[0].intensity:
            raise Impossible("too faint", intensity=parts[0].intensity, spell=parts[0].name)
        parts[0] = parts[0].raised_to(casting.intensity)
    return parts


def weave(scene: Modern, casting: Casting) -> Chance:
    parts = parts_of(scene.book, casting)
    complexity = casting.complexity
    if complexity is None:
        complexity = max(part.intensity for part in parts) + len(parts) - 1
    found = [Mod("complexity", -complexity), Mod("tasks", casting.ladder.ef), *([_SNAP] if casting.snap else [])]
    return checks.rate(
        scene, scene[casting.caster], CASTING, found, kind="spell", asked=casting.asked, given=casting.score
    )


def payment(scene: Modern, casting: Casting) -> Chance:
    who = scene[casting.caster]
    cost = sum(part.intensity for part in parts_of(scene.book, casting)) if casting.cost is None else casting.cost
    ritual = Mod("ritual", len([length for length in _RITUALS if casting.ritual >= length]))
    return checks.rate(scene, who, "WP", [Mod("mana cost", -cost), ritual, mana_in_full(who)])


def cast(scene: Modern, casting: Casting) -> None:
    name = casting.caster
    parts = parts_of(scene.book, casting)
    casting = _aimed(scene, casting, parts)
    _begin(scene, casting, parts)
    if any(scene[target].side != scene[name].side for target in casting.targets):  # it counts as an attack
        giving_up.take_back(scene, name)
        brawls.end(scene)
    gathers = scene.option("gather-first")
    if gathers and not _gather(scene, casting):
        return
    label = " + ".join(part.name for part in parts) or "a spell"
    one_target = casting.targets[0] if len(casting.targets) == 1 and casting.targets != (name,) else ""
    woven = checks.roll(scene, weave(scene, casting), label, target=one_target)
    results = _take_effect(scene, casting, parts, woven.qr) if woven.passed and parts else {}
    if one_target:
        result = results.get(one_target, Landed(hits=())) if woven.passed else Missed()
        scene.events.append(Attacked(name, one_target, label, woven, result))
    if woven.qr == FUMBLE:
        scene.note("backfire", name)
        tire(scene, name, "mana", amount=1)
    elif not gathers and _pay(scene, casting) > 4:
        tire(scene, name, "mana", amount=1)


def _begin(scene: Modern, casting: Casting, parts: list[Spell]) -> None:
    name = casting.caster
    for part in parts:
        if not lore.has_field(scene.book, scene[name], _field(part)):
            scene.breach("lacks field", name, field=_field(part))
    rulings = (casting.complexity, casting.cost, casting.lasts, casting.resisted, casting.armor)
    if scene.strict and (casting.locations or any(ruling is not None for ruling in rulings)):
        scene.breach("the GM prices spells", name)
    if casting.ritual and fights.fighting(scene, name):
        scene.breach("no time for a ritual", name)
    if casting.snap:
        fights.require_able(scene, scene[name])
    else:
        tasks.declare(scene, name, casting.ladder, casting.asked)
    tasks.lose_bead(scene, name)


def _pay(scene: Modern, casting: Casting) -> int:
    return checks.roll(scene, payment(scene, casting), "Mana roll", die="mana", minor=True).qr


def _gather(scene: Modern, casting: Casting) -> bool:
    qr = _pay(scene, casting)
    if qr in (4, FUMBLE):
        tire(scene, casting.caster, "mana", amount=1)
    if qr > 4:
        scene.note("no mana gathered", casting.caster)
    return qr <= 4


def _reach(parts: list[Spell]) -> float:
    return min((part.metres for part in parts if not part.adjusts), default=inf) * max(part.range_x for part in parts)


def _lasting(parts: list[Spell]) -> float:
    least = min((part.seconds for part in parts if not part.adjusts), default=parts[0].seconds)
    return least and least * max(part.prolongs for part in parts)


def _aimed(scene: Modern, casting: Casting, parts: list[Spell]) -> Casting:
    """Check that the spell reaches, and return the casting with whoever its area catches on the map."""
    if not parts:
        return casting
    main = parts[0]
    goals = _goals(scene, casting)
    metres = _measure(scene, casting.caster, goals) if casting.metres is None else casting.metres
    if metres is not None and metres > _reach(parts):
        scene.breach(OutOfRange(casting.caster, main.name, _reach(parts)))
    if main.harms and not main.area and len(casting.targets) > 1:
        raise Impossible("spell has one target", spell=main.name)
    if len(goals) == 1 and (main.area or casting.centre) and not casting.distances:
        return _around(scene, casting, goals[0], radius=max(0, len(main.dcs()) - 1))
    return casting


def _goals(scene: Modern, casting: Casting) -> list[Hex]:
    """The hexes that the spell is cast at."""
    if casting.centre:
        maps.require_on_map(scene, [casting.centre])
        return [casting.centre]
    if casting.distances or not maps.measures(scene):
        return []
    return [place for target in casting.targets if (place := maps.position(scene, target))]


def _measure(scene: Modern, caster: str, goals: list[Hex]) -> int | None:
    """The distance to the farthest goal, if the map can tell. Each must be in sight."""
    start = maps.position(scene, caster)
    if not (start and goals):
        return None
    if hidden := next((goal for goal in goals if not maps.in_sight(scene, start, goal)), None):
        scene.breach(NoLineOfSight(caster, hidden))
    return max(hexes.distance(start, goal) for goal in goals)


def _around(scene: Modern, casting: Casting, centre: tuple[int, int], radius: int) -> Casting:
    caught = dict.fromkeys(casting.targets, 0)
    for place in (place for place in hexes.around(centre, radius) if maps.unwalled(scene, centre, place)):
        caught |= dict.fromkeys(maps.occupants(scene, [place]), hexes.distance(centre, place))
    return replace(casting, targets=tuple(caught), distances=tuple(caught.values()))


def _take_effect(scene: Modern, casting: Casting, parts: list[Spell], qr: int) -> dict[str, AttackResult]:
    """Work a woven spell on its targets, and return what it came to for each."""
    main = parts[0]
    if not main.harms:
        scene.events.append(SpellWorks(casting.caster, main.name, main.summary))
    targets = casting.targets or (() if casting.centre else (casting.caster,))
    places = zip(targets, casting.distances or [0] * len(targets), strict=True)
    return {target: _affect(scene, casting, parts, target, int(metres), qr) for target, metres in places}


def _affect(scene: Modern, casting: Casting, parts: list[Spell], target: str, metres: int, qr: int) -> AttackResult:
    main = parts[0]
    felt = _resisted(scene, casting, main, target, qr)
    if felt == BLOCKED:
        scene.events.append(SpellResisted(target))
        return Defended("resistance")
    told = len(scene.events)
    for part in parts:
        if part.harms:
            _harm(scene, casting, part, target, metres, felt)
        elif part.conjures:
            sheets.give_weapon(scene, target, Innate(part.name, part.dcs()[0], "M").name)
    if not main.harms:
        _enchant(scene, target, main.name, casting.lasts or _lasting(parts))
    return wounds.landing(scene, target, since=told)


def _resisted(scene: Modern, casting: Casting, main: Spell, target: str, qr: int) -> int:
    """The QR that is left of the weave. A mind resists even in its sleep."""
    who = scene[target]
    resists = casting.resisted
    if resists is None:
        resists = main.direct if main.harms else who.side != scene[casting.caster].side
    if not resists or who.machine or scene.dead(who) or target == casting.caster:
        return qr
    return BLOCKING[qr][checks.check(scene, target, "WP", "Resisting", die="resist").qr]


def _harm(scene: Modern, casting: Casting, part: Spell, target: str, metres: int, qr: int) -> None:
    dcs = part.dcs()
    if metres >= len(dcs):
        scene.note("beyond the spell", target)
        return
    blow = Blow(target, dcs[metres], type="B", qr=None if part.area else qr)
    wounds.strike(
        scene, replace(blow, unplaced=not casting.locations, locations=casting.locations, armor=casting.armor)
    )


def _enchant(scene: Modern, target: str, name: str, seconds: float) -> None:
    """What is over at once leaves no mark, and what has no stated end lasts until it is lifted."""
    if not seconds:
        return
    schedule.lift(scene, target, name)
    schedule.add_effect(scene, target, Mod(name))
    scene.events.append(Status(target))
    if seconds < 100 * YEAR:
        schedule.limit(scene, target, name, int(seconds))
        scene.note("lasts", target, seconds=int(seconds))
