"""The one rule: Score × ease factor gives a success chance, and a D100 against it gives a quality rating."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from bot.rules.book import AnyBook
from bot.rules.combatant import NOBODY, Combatant
from bot.rules.dice import at_most
from bot.rules.events import Chance, Check, Impossible
from bot.rules.modifiers import NOTHING, gather, total
from bot.rules.orders import Ladder
from bot.rules.scene import AnyScene
from bot.rules.values import Asked, Mod, rounded

ASSUMED_SCORE = 10
ATTRIBUTE_BEF = 7
BARE_BEF = 5
_UNTRAINED = Mod("untrained", -2)
_LOW_RUNGS = {0: Fraction(1, 2), -1: Fraction(1, 4)}
_HERO_POINTS = {1: 0, 2: 1, 3: 2, 4: 3, 7: 6, 10: 9}  # the price of reaching QR1


@lru_cache(maxsize=256)
def ease_factor(steps: int, top: int) -> Fraction:
    """The rung that a BEF and all its modifiers add up to."""
    return Fraction(min(steps, top)) if steps > 0 else _LOW_RUNGS.get(steps, Fraction(0))


def quality(face: int, sc: int, good_divisor: int) -> int:
    if face > sc:
        return 7 if face % 10 else 10
    if face >= 99:
        return 4 if face == 99 else 7
    return 1 if face * 10 <= sc else 2 if face * good_divisor <= sc else 3 if face * 2 <= sc else 4


@lru_cache(maxsize=1024)
def _reading(sc: int, good_divisor: int, jam: int, alike: int) -> Callable[[int], tuple[int, bool]]:
    """Cached, so that exact odds can recognise a die that they have already counted."""
    return lambda face: (max(alike, quality(face, sc, good_divisor)), 0 < min(jam, 99) <= face < 100)


def base_score(book: AnyBook, who: Combatant, skill: str) -> int:
    """A skill's Score at level 0."""
    row = book.skills[skill]
    parts = (
        level(book, who, name) if name in book.skills else score(book, who, name) for name in row.attributes.split()
    )
    return (2 * sum(parts) + row.divisor) // (2 * row.divisor)


def score(book: AnyBook, who: Combatant, ability: str) -> int:
    if ability in who.scores:
        return who.scores[ability]
    if ability in book.skills:
        return base_score(book, who, ability) + (book.skills[ability].free_level or 0)
    return book.default_attribute


def level(book: AnyBook, who: Combatant, skill: str) -> int:
    return max(0, score(book, who, skill) - base_score(book, who, skill))


def best(book: AnyBook, who: Combatant, *abilities: str) -> str:
    """Where the book offers a choice: the highest Score, among the abilities that are on the sheet if any are."""
    known = [name for name in abilities if name in who.scores or name not in book.skills]
    return max(known or abilities, key=lambda name: score(book, who, name))


def rate(
    scene: AnyScene,
    who: Combatant,
    ability: str,
    found: Iterable[str | Mod] = (),
    *,
    kind: str = "any",
    target: Combatant = NOBODY,
    asked: Asked = NOTHING,
    given: int | None = None,
    bef: int | None = None,
    plain: bool = False,
) -> Chance:
    """`given` is a Score from the line. A `plain` roll ignores wounds, fatigue and conditions."""
    book: AnyBook = scene.book
    skill = book.skills.get(ability)
    assumed = given is None and not who.name and not who.scores
    points = ASSUMED_SCORE if assumed else scene.rules.score(scene, who, ability) if given is None else given
    if bef is None:
        bef = skill.bef if skill else ATTRIBUTE_BEF if ability else BARE_BEF
        bef += who.befs.get(ability, 0)
        bef += sum(int(scene.stat(who, name)) for name in skill.familiarities.split()) if skill else 0
    found = list(found)
    if not plain:
        if skill and skill.free_level is None and ability not in who.scores and given is None and not assumed:
            found.append(_UNTRAINED)
        found += [*scene.rules.penalties(scene, who, ability), *who.effects]
    points, bonus = scene.rules.capped(points)
    mods = gather(book, kind, NOBODY if plain else who, target, asked, [*bonus, *found])
    ef = ease_factor(bef + total(mods), book.top_ef)
    sc = points * ef.numerator if ef.denominator == 1 else rounded(points * ef)
    return Chance(who.name, ability, points, bef, mods, ef, sc, assumed)


def rate_task(
    scene: AnyScene,
    who: Combatant,
    ability: str,
    weapon: str,
    ladder: Ladder,
    asked: Asked,
    given: int | None,
    bef: int | None,
) -> Chance:
    """A roll outside any attack. A weapon brings its skill and its PM."""
    found, kind = [Mod("tasks", ladder.ef)], "any"
    if weapon:
        row = scene.book.weapon(weapon)
        ability, kind = ability or row.ability, "fire" if row.ranged else "melee"
        found.append(Mod("PM", row.accuracy))
    return rate(scene, who, ability, found, kind=kind, asked=asked, given=given, bef=bef)


def flat_chance(who: str, sc: int) -> Chance:
    """A success chance that the line gives outright."""
    return Chance(who, "", 0, 0, (), Fraction(-1), sc)


def throw(scene: AnyScene, chance: Chance, label: str, die: str = "roll", jam: int = 0, alike: int = 1) -> Check:
    """Roll the D100, and leave the telling to the caller.

    Every QR up to `alike` has the same effect and is read as that one, which spares exact odds the branches.
    """
    luck, scene.luck = scene.luck, None
    alike = 1 if luck else alike
    read = _reading(chance.sc, scene.book.good_divisor, jam, alike)
    qr, jammed = scene.dice.roll(die, 100, read)
    place = len(scene.dice.rolled) - 1
    if luck and luck.twice:
        spend_hero_points(scene, chance.who, 1)
        scene.note("best of two", chance.who)
        if (second := scene.dice.roll(die, 100, read)) < (qr, jammed):
            (qr, jammed), place = second, place + 1
    if luck and luck.qr:
        payer = luck.victim if luck.qr > qr and luck.victim else chance.who
        spend_hero_points(scene, payer, abs(_HERO_POINTS[qr] - _HERO_POINTS[luck.qr]))
        scene.note("shifted", payer, detail=f"QR{qr} to QR{luck.qr}")
        qr = luck.qr
    if jammed and jam > 99:
        jammed = not at_most(scene.dice, "jam", 9)  # a rating of 99* jams on a further D10 of 10
    skill = scene.book.skills.get(chance.ability)
    return Check(chance, label, qr, place, skill.needs if skill else 4, jammed=jammed, rough=alike > 1)


def roll(scene: AnyScene, chance: Chance, label: str, die: str = "roll", jam: int = 0, **fields: object) -> Check:
    """Roll and tell. `fields` are those of Check."""
    result = replace(throw(scene, chance, label, die, jam), **fields)
    scene.events.append(result)
    for row in scene.book.modifiers:
        if row.tires and chance.who and any(mod.name == row.name for mod in chance.mods):
            scene.rules.tire(scene, chance.who, row.tires, 1)
    return result


def repeat(scene: AnyScene, chance: Chance, label: str, times: int) -> Check:
    """A fumble ends the activity. Returns the first roll."""
    results = [roll(scene, chance, label)]
    while len(results) < times and results[-1].qr != 10:
        results.append(roll(scene, chance, label))
    return results[0]


def check(
    scene: AnyScene,
    name: str,
    ability: str,
    label: str,
    *found: str | Mod,
    die: str = "roll",
    bef: int | None = None,
    plain: bool = False,
    needs: int = 4,
    asked: Asked = NOTHING,
) -> Check:
    """A roll that a rule calls for along the way, told in one line."""
    chance = rate(scene, scene[name], ability, found, bef=bef, plain=plain, asked=asked)
    return roll(scene, chance, label, die, needs=needs, minor=True)


def carry(qr: int) -> int:
    """What one result adds to the task that builds on it."""
    return 5 - qr


def for_the_group(scene: AnyScene, results: list[Check]) -> Check:
    """One pair of eyes is enough, but a group is only as quiet as its loudest."""
    worst = results[0].chance.ability == "Stealth"
    seen = [result for result in results if scene[result.chance.who].visibility != "hidden"] or results
    telling = (max if worst else min)(seen, key=lambda result: result.qr)
    scene.note(
        "worst of party" if worst else "best of party",
        telling.chance.who,
        amount=telling.qr,
        detail=telling.label or "Everyone",
    )
    return telling


def oppose(scene: AnyScene, first: Check, second: Check) -> None:
    if first.qr == second.qr:
        scene.note("standoff", first.chance.who, second.chance.who, amount=first.qr)
        if first.chance.score != second.chance.score:
            higher = max(first, second, key=lambda side: side.chance.score)
            other = second if higher is first else first
            side = higher.chance.who or ("the first roll" if higher is first else "the second roll")
            scene.note("higher score", higher.chance.who, other.chance.who, detail=side)
    else:
        winner, loser = sorted((first, second), key=lambda side: side.qr)
        what = "wins" if winner.chance.who else "first wins" if winner is first else "second wins"
        scene.note(what, winner.chance.who, loser.chance.who, detail=f"QR{winner.qr} against QR{loser.qr}")


def spend_hero_points(scene: AnyScene, name: str, cost: int) -> None:
    if not name or scene.edition.heroes is None:
        raise Impossible("no hero")
    who = scene[name]
    left = scene.stat(who, "hero") - cost
    if left < 0:
        scene.breach("too few hero points", name, amount=cost)
    scene.change(name, stats={**who.stats, "hero": max(0, left)})
    scene.note("hero points", name, amount=cost, detail=f"{max(0, left):g}")
