"""What hero points buy for good."""

from math import ceil

from bot.rules import checks
from bot.rules.characters import advancement
from bot.rules.classic.body import Classic
from bot.rules.classic.damage import schedule_healing
from bot.rules.classic.tracks import MAX_TRACK
from bot.rules.events import Impossible
from bot.rules.state.classic import MAX_SMALL

ATTRIBUTE_COST = 10
_BEST_FAMILIARITY = 3
_BUYING = {"GP": 5, "EP": 20}  # for one hero point
_SELLING_GP = 3


def buy_ability(scene: Classic, name: str, ability: str) -> None:
    """A point of an attribute, or a step of a skill's BEF."""
    who = scene[name]
    skill = scene.book.skills.get(ability)
    if skill is None:
        raised = min(MAX_SMALL, checks.score(scene.book, who, ability) + 1)
        scene.change(name, scores={**who.scores, ability: raised})
        scene.note("buys attribute", name, score=raised, ability=ability)
        checks.spend_hero_points(scene, name, ATTRIBUTE_COST)
        return
    steps = who.befs.get(ability, 0)
    needed = ceil((10 + 5 * steps) * skill.limit)
    if checks.level(scene.book, who, ability) < needed:
        scene.breach("level too low", name, level=needed, skill=ability)
    bef = skill.bef + _BEST_FAMILIARITY * len(skill.familiarities.split()) + steps + 1
    scene.change(name, befs={**who.befs, ability: min(MAX_SMALL, steps + 1)})
    scene.note("buys BEF" if steps + 1 >= 0 else "buys BEF back", name, steps=steps + 1, skill=ability)
    checks.spend_hero_points(scene, name, bef * (skill.exp + steps))


def buy_track(scene: Classic, name: str) -> None:
    who = scene[name]
    if not who.track.isdigit() or int(who.track) >= MAX_TRACK:
        raise Impossible("no higher track", name)
    track = int(who.track) + 1
    scene.change(name, track=str(track), stats={**who.stats, "bought DT": scene.stat(who, "bought DT") + 1})
    schedule_healing(scene, name)
    scene.note("buys track", name, track=track)
    checks.spend_hero_points(scene, name, 5 * track**2)


def buy_psionics(scene: Classic, name: str, skill: str, exp: int) -> None:
    """The first level, or the next. The book gives no formula here, so its Score is WP and the level."""
    who = scene[name]
    base = checks.score(scene.book, who, "WP")
    level = max(1, who.scores.get(skill, base) - base + 1)
    scene.change(name, scores={**who.scores, skill: min(MAX_SMALL, base + level)})
    scene.note("buys psionics", name, level=level, skill=skill)
    checks.spend_hero_points(scene, name, exp * level if skill in who.scores else 5 * exp)


def buy_familiarity(scene: Classic, name: str, stat: str) -> None:
    """With EP."""
    reached = int(scene.stat(scene[name], stat)) + 1
    if reached > _BEST_FAMILIARITY:
        raise Impossible("at the cap", name, most=_BEST_FAMILIARITY, ability=stat)
    scene.change(name, stats={**scene[name].stats, stat: reached})
    scene.note("score is now", name, score=reached, ability=stat)
    advancement.spend(scene, name, (2 if stat == "E" else 5) * reached**2)


def trade(scene: Classic, name: str, points: int, currency: str) -> None:
    who = scene[name]
    price = points * (_BUYING[currency] if points > 0 else _SELLING_GP)
    left = {"hero": scene.stat(who, "hero") + points}
    if currency == "GP":
        left["GP"] = scene.stat(who, "GP") - price
    if left.get("GP", 0) < 0:
        scene.breach("too few points", name, cost=price, currency=currency)
    if left["hero"] < 0:
        raise Impossible("too few hero points", name, cost=-points)
    scene.change(name, stats=who.stats | {stat: max(0, value) for stat, value in left.items()})
    scene.note(
        "buys hero points" if points > 0 else "sells hero points",
        name,
        points=abs(points),
        price=abs(price),
        currency=currency,
    )
    if currency == "EP":
        advancement.spend(scene, name, price)
