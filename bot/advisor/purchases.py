"""What somebody's points could buy, and at what price. Each price is found by trying the purchase."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from bot.advisor.rehearsal import stage
from bot.rules import checks, sheets
from bot.rules.characters import advancement
from bot.rules.events import Impossible
from bot.rules.scene import AnyScene

Currency = Literal["points", "hero points"]


class Purchase(NamedTuple):
    name: str  # an ability or a field
    price: int
    now: int  # its Score, or the years of a field
    then: int


def _tried(scene: AnyScene, buy: Callable[[AnyScene], None]) -> AnyScene | None:
    after = stage(scene)
    try:
        buy(after)
    except Impossible:
        return None
    return after


def balance(scene: AnyScene, name: str, currency: Currency) -> int:
    who = scene[name]
    return who.career.points if currency == "points" else int(scene.stat(who, "hero"))


def _ability(scene: AnyScene, name: str, ability: str, currency: Currency) -> Purchase | None:
    heroes = scene.edition.heroes
    buy = heroes.buy_ability if heroes and currency == "hero points" else advancement.buy
    after = _tried(scene, lambda copy: buy(copy, name, ability))
    if after is None:
        return None
    now, then = (checks.score(scene.book, one[name], ability) for one in (scene, after))
    return Purchase(ability, balance(scene, name, currency) - balance(after, name, currency), now, then)


def abilities(scene: AnyScene, name: str, currency: Currency) -> list[Purchase]:
    """Those that they can afford: attributes, then the skills on their sheet, and then the others."""
    who = scene[name]
    skills = sorted(scene.book.skills, key=lambda skill: skill not in who.scores)
    found = (_ability(scene, name, ability, currency) for ability in (*sheets.attributes(scene.book, who), *skills))
    return [purchase for purchase in found if purchase]


def fields(scene: AnyScene, name: str) -> list[Purchase]:
    """A year of each field that they can afford, with those that they have begun first."""
    lore = scene.edition.lore
    years = scene[name].career.fields
    found = []
    for field in dict.fromkeys([*years, *(lore.fields(scene.book) if lore else ())]):
        if lore and (after := _tried(scene, partial(lore.study, name=name, field=field))):
            price = balance(scene, name, "points") - balance(after, name, "points")
            found.append(Purchase(field, price, years.get(field, 0), after[name].career.fields[field]))
    return found
