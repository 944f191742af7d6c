"""Levels, and the points that buy them. Each edition gives its own prices."""

from msgspec.structs import replace

from bot.rules import checks
from bot.rules.events import Impossible
from bot.rules.scene import AnyScene
from bot.rules.state.career import MAX_PURSE

_TOP_SCORE = 999


def follow(scene: AnyScene, name: str) -> None:
    """Work out again each Score that came from a level. The book lists a skill before any that builds on it."""
    for skill in scene.book.skills:
        who = scene[name]
        if skill in who.career.levels:
            score = checks.base_score(scene.book, who, skill) + who.career.levels[skill]
            scene.change(name, scores={**who.scores, skill: max(0, min(_TOP_SCORE, score))})


def set_levels(scene: AnyScene, name: str, levels: dict[str, int]) -> None:
    scene.change(name, career=replace(scene[name].career, levels=levels))
    follow(scene, name)


def step(scene: AnyScene, name: str, ability: str, by: int) -> None:
    """A typed Score stays a typed Score, and any other skill moves by its level."""
    who = scene[name]
    if ability in scene.book.skills and (ability in who.career.levels or ability not in who.scores):
        level = who.career.levels.get(ability, checks.level(scene.book, who, ability))
        set_levels(scene, name, {**who.career.levels, ability: max(0, min(_TOP_SCORE, level + by))})
    else:
        score = max(0, min(_TOP_SCORE, checks.score(scene.book, who, ability) + by))
        scene.change(name, scores={**who.scores, ability: score})
        follow(scene, name)


def award(scene: AnyScene, name: str, points: int) -> None:
    """The GM gives points, or takes some back."""
    career = scene[name].career
    scene.change(name, career=replace(career, points=career.points + points, awarded=career.all_awards + points))


def spend(scene: AnyScene, name: str, price: int) -> None:
    """From the first purchase on, every skill's Score follows its attributes. A negative price is a refund."""
    who = scene[name]
    left = max(-MAX_PURSE, min(MAX_PURSE, who.career.points - price))
    if price > 0 and left < 0:
        scene.breach("too few points", name, cost=price, currency="points")
    typed = {skill: checks.level(scene.book, who, skill) for skill in who.scores if skill in scene.book.skills}
    scene.change(name, career=replace(who.career, points=left, awarded=who.career.all_awards))
    set_levels(scene, name, typed | who.career.levels)
    scene.note("spends points" if price >= 0 else "points refunded", name, points=abs(price), left=left)


def buy(scene: AnyScene, name: str, ability: str, teacher: str = "") -> None:
    """A point of an attribute, a new skill, or a skill's next level."""
    book = scene.book
    prices = scene.edition.prices
    who = scene[name]
    told = len(scene.events)
    if ability in book.attributes:
        raised = checks.score(book, who, ability) + 1
        if raised > prices.TOP_ATTRIBUTE:
            scene.breach("at the cap", name, most=prices.TOP_ATTRIBUTE, ability=ability)
        spend(scene, name, prices.attribute(raised))
        step(scene, name, ability, by=1)
    elif ability not in book.skills:
        raise Impossible("no price", ability=ability)
    elif first := prices.learning(book.skills[ability], who, teacher):
        price, level = first
        spend(scene, name, price)
        set_levels(scene, name, {**scene[name].career.levels, ability: level})
    else:
        level = checks.level(book, who, ability) + 1
        if level > (cap := top_level(scene, name, ability)):
            scene.breach("at the top level", name, most=cap, ability=ability)
        spend(scene, name, prices.level(book.skills[ability], level))
        step(scene, name, ability, by=1)
    _tell_first(scene, name, ability, told)


def top_level(scene: AnyScene, name: str, skill: str) -> int:
    row = scene.book.skills[skill]
    attributes = [part for part in row.attributes.split() if part in scene.book.attributes]
    return scene.edition.prices.top_level(row, max(checks.score(scene.book, scene[name], part) for part in attributes))


def sell(scene: AnyScene, name: str, ability: str) -> None:
    """A step back, for what it cost. A cap that falls takes bought levels with it."""
    book = scene.book
    prices = scene.edition.prices
    who = scene[name]
    told = len(scene.events)
    if scene.strict:
        scene.breach("selling is for the GM", name)
    if ability in book.attributes and (score := checks.score(book, who, ability)) > prices.LOWEST_ATTRIBUTE:
        spend(scene, name, -prices.attribute(score))
        step(scene, name, ability, by=-1)
        for skill in (skill for skill in scene[name].career.levels if ability in book.skills[skill].attributes.split()):
            while _bought(scene, name, skill) and scene[name].career.levels[skill] > top_level(scene, name, skill):
                _sell_level(scene, name, skill)
    elif ability in book.skills and _bought(scene, name, ability):
        _sell_level(scene, name, ability)
    else:
        raise Impossible("nothing to sell", name, ability=ability)
    _tell_first(scene, name, ability, told)


def _bought(scene: AnyScene, name: str, skill: str) -> bool:
    free = scene[name].career.conferred.get(skill, scene.book.skills[skill].free_level or 0)
    return checks.level(scene.book, scene[name], skill) > free


def _sell_level(scene: AnyScene, name: str, skill: str) -> None:
    level = checks.level(scene.book, scene[name], skill)
    spend(scene, name, -scene.edition.prices.level(scene.book.skills[skill], level))
    step(scene, name, skill, by=-1)


def _tell_first(scene: AnyScene, name: str, ability: str, told: int) -> None:
    scene.note("score is now", name, score=checks.score(scene.book, scene[name], ability), ability=ability)
    scene.events.insert(told, scene.events.pop())
