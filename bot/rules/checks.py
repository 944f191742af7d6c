"""The one rule: Score × ease factor gives a success chance, and a D100 against it gives a quality rating."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from bot.rules.actions import Ladder
from bot.rules.book import AnyBook
from bot.rules.combatant import NOBODY, Combatant
from bot.rules.dice import at_most
from bot.rules.events import Chance, Check, Impossible
from bot.rules.modifiers import NOTHING, applied, gather, total
from bot.rules.scene import AnyScene
from bot.rules.values import INCAPACITATED, Asked, Mod, rounded

ASSUMED_SCORE = 10
ATTRIBUTE_BEF = 7
BARE_BEF = 5
_UNTRAINED = Mod("untrained", -2)
_LOW_RUNGS = {0: Fraction(1, 2), -1: Fraction(1, 4)}
_HERO_POINTS = {1: 0, 2: 1, 3: 2, 4: 3, 7: 6, 10: 9}  # the price of reaching QR1


@lru_cache(maxsize=256)
def ease_factor(steps: int, top: int) -> Fraction:
    """The rung that a BEF and all its modifiers add up to."""
    if steps > 0:
        return Fraction(min(steps, top))
    return _LOW_RUNGS.get(steps, Fraction(0))


def quality(face: int, sc: int, good_divisor: int) -> int:
    """The QR that a D100's face gives against a success chance."""
    if face > sc:
        return 10 if face % 10 == 0 else 7
    if face >= 99:
        return 4 if face == 99 else 7
    if face * 10 <= sc:
        return 1
    if face * good_divisor <= sc:
        return 2
    if face * 2 <= sc:
        return 3
    return 4


@lru_cache(maxsize=1024)
def _faces(sc: int, good_divisor: int) -> dict[int, list[int]]:
    by_qr: dict[int, list[int]] = {}
    for face in range(1, 101):
        by_qr.setdefault(quality(face, sc, good_divisor), []).append(face)
    return by_qr


def faces(book: AnyBook, sc: int) -> Mapping[int, Sequence[int]]:
    """The faces of a D100 that give each QR."""
    return _faces(sc, book.good_divisor)


def passing_faces(book: AnyBook, sc: int, needs: int) -> int:
    """How many faces of a D100 give a QR of `needs` or better."""
    return sum(len(found) for qr, found in faces(book, sc).items() if qr <= needs)


def success(book: AnyBook, sc: int, needs: int = 4) -> Fraction:
    """The probability of a QR of `needs` or better."""
    return Fraction(passing_faces(book, sc, needs), 100)


@lru_cache(maxsize=1024)
def _reading(sc: int, good_divisor: int, jam: int, alike: int) -> Callable[[int], tuple[int, bool]]:
    """Cached, so that exact odds can recognise a die that they have already counted."""

    def read(face: int) -> tuple[int, bool]:
        qr = max(alike, quality(face, sc, good_divisor))
        jammed = jam > 0 and min(jam, 99) <= face < 100
        return qr, jammed

    return read


def base_score(book: AnyBook, who: Combatant, skill: str) -> int:
    """A skill's Score at level 0."""
    row = book.skills[skill]
    parts = (
        level(book, who, name) if name in book.skills else score(book, who, name) for name in row.attributes.split()
    )
    return (2 * sum(parts) + row.divisor) // (2 * row.divisor)  # as `rounded`, without making a Fraction


def score(book: AnyBook, who: Combatant, ability: str) -> int:
    """Their Score in an ability: the sheet's, or else what the book gives somebody untrained."""
    if ability in who.scores:
        return who.scores[ability]
    if ability in who.traits:
        return who.traits[ability]
    if ability in book.skills:
        return base_score(book, who, ability) + (book.skills[ability].free_level or 0)
    return book.default_attribute


def level(book: AnyBook, who: Combatant, skill: str) -> int:
    """How far their Score in a skill is above its base."""
    return max(0, score(book, who, skill) - base_score(book, who, skill))


def best(book: AnyBook, who: Combatant, *abilities: str) -> str:
    """The ability with the highest Score, where the book offers a choice. Those on the sheet come first."""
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
    """Work out a roll's success chance, from the Score, the BEF and every modifier.

    `given` is a Score from the line. A `plain` roll ignores wounds, fatigue and conditions.
    """
    book: AnyBook = scene.book
    skill = book.skills.get(ability)
    assumed = given is None and not who.name and not who.scores
    if given is not None:
        points = given
    elif assumed:
        points = ASSUMED_SCORE
    else:
        points = scene.rules.score(scene, who, ability)
    if bef is None:
        bef = _usual_bef(scene, who, ability) + who.befs.get(ability, 0)
    found = list(found)
    if not plain:
        from_sheet = given is None and not assumed
        if from_sheet and skill and skill.free_level is None and ability not in who.scores:
            found.append(_UNTRAINED)
        found += [*scene.rules.penalties(scene, who, ability), *who.effects_on(ability)]
        if skill and skill.pilots and who.aboard:
            found.append(damage_to(scene, scene[who.aboard]))
    points, bonus = scene.rules.capped(points)
    mods = gather(book, kind, NOBODY if plain else who, target, asked, [*bonus, *found])
    ef = ease_factor(bef + total(mods), book.top_ef)
    sc = _success_chance(points, ef)
    return Chance(
        who=who.name, ability=ability, score=points, bef=bef, mods=mods, ef=ef, sc=sc, assumed=assumed, kind=kind
    )


def _success_chance(points: int, ef: Fraction) -> int:
    return points * ef.numerator if ef.denominator == 1 else rounded(points * ef)


def sc_without(book: AnyBook, chance: Chance, mods: Iterable[Mod]) -> int:
    """What a success chance would be but for some of its modifiers."""
    return _success_chance(chance.score, ease_factor(chance.bef + total(chance.mods) - total(mods), book.top_ef))


def damage_to(scene: AnyScene, item: Combatant) -> Mod:
    """The penalty for a machine's damage, which falls on whoever uses it."""
    name = "machine" if item.out_of_sight else item.name
    return Mod(f"damaged {name}", -min(scene.severity(item), INCAPACITATED))


def _usual_bef(scene: AnyScene, who: Combatant, ability: str) -> int:
    skill = scene.book.skills.get(ability)
    if skill:
        return skill.bef + sum(int(scene.stat(who, name)) for name in skill.familiarities.split())
    return ATTRIBUTE_BEF if ability in scene.book.attributes or ability in who.traits else BARE_BEF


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
    """Work out the chance of a roll outside any attack. A weapon brings its skill and its PM."""
    found: list[str | Mod] = [Mod("tasks", ladder.ef)]
    kind = "any"
    if weapon:
        row = scene.book.weapon(weapon)
        ability = ability or row.ability
        kind = "fire" if row.ranged else "melee"
        found.append(Mod("PM", row.accuracy))
        if row.ranged:
            found += scene.edition.fight.bead(scene, who, weapon)
    return rate(scene, who, ability, found, kind=kind, asked=asked, given=given, bef=bef)


def flat_chance(who: str, sc: int) -> Chance:
    """A success chance that the line gives outright."""
    return Chance(who=who, ability="", score=0, bef=0, mods=(), ef=Fraction(-1), sc=sc)


def throw(scene: AnyScene, chance: Chance, label: str, die: str = "roll", jam: int = 0, alike: int = 1) -> Check:
    """Roll the D100, and leave the telling to the caller.

    Every QR up to `alike` has the same effect and is read as that one, which spares exact odds the branches.
    """
    luck = scene.luck
    if luck:
        scene.luck = None  # it is for one roll only
        alike = 1  # its price depends on the true QR
    read = _reading(chance.sc, scene.book.good_divisor, jam, alike)
    qr, jammed = scene.dice.roll(die, 100, read)
    place = len(scene.dice.rolled) - 1
    if luck and luck.twice:
        spend_hero_points(scene, chance.who, cost=1)
        scene.note("best of two", chance.who)
        second = scene.dice.roll(die, 100, read)
        if second < (qr, jammed):
            qr, jammed = second
            place += 1
    if luck and luck.qr:
        payer = luck.victim if luck.qr > qr and luck.victim else chance.who
        spend_hero_points(scene, payer, cost=abs(_HERO_POINTS[qr] - _HERO_POINTS[luck.qr]))
        scene.note("shifted", payer, qr=qr, to=luck.qr)
        qr = luck.qr
    if jammed and jam > 99:
        jammed = not at_most(scene.dice, "jam", limit=9)  # a rating of 99* jams on a further D10 of 10
    needs = scene.book.needs(chance.ability)
    return Check(chance, label, qr, die=place, needs=needs, jammed=jammed, rough=alike > 1)


def roll(
    scene: AnyScene,
    chance: Chance,
    label: str,
    die: str = "roll",
    jam: int = 0,
    *,
    needs: int | None = None,
    target: str = "",
    secret: bool = False,
    minor: bool = False,
    defends: bool = False,
) -> Check:
    """Roll the D100 and add it to the events.

    The keywords are those of Check, and `needs` is the skill's own unless it is given.
    """
    thrown = throw(scene, chance, label, die, jam)
    if needs is None:
        needs = thrown.needs
    result = replace(thrown, needs=needs, target=target, secret=secret, minor=minor, defends=defends)
    scene.events.append(result)
    for row in scene.book.modifiers:
        if row.tires and chance.who and applied(chance.mods, row.name):
            scene.rules.tire(scene, chance.who, row.tires, amount=1)
    return result


def repeat(scene: AnyScene, chance: Chance, label: str, times: int) -> Check:
    """Roll several times, and return the first roll. A fumble ends the activity."""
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
    """Rate and roll something that a rule calls for along the way. It is told in one line."""
    chance = rate(scene, scene[name], ability, found, bef=bef, plain=plain, asked=asked)
    return roll(scene, chance, label, die, needs=needs, minor=True)


def carry(qr: int) -> int:
    """What one result adds to the task that builds on it."""
    return 5 - qr


def spend_hero_points(scene: AnyScene, name: str, cost: int) -> None:
    """Take hero points from a sheet. Having too few is a breach."""
    if not name or scene.edition.heroes is None:
        raise Impossible("no hero")
    who = scene[name]
    left = scene.stat(who, "hero") - cost
    if left < 0:
        scene.breach("too few hero points", name, cost=cost)
    left = max(0, left)
    scene.change(name, stats={**who.stats, "hero": left})
    scene.note("hero points", name, cost=cost, left=left)
