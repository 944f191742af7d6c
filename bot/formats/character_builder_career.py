"""The parts of a Character Builder sheet that no fight needs: fields, quirks, backgrounds and points."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from msgspec import Meta, field

from bot.language.names import fold
from bot.markup import plain
from bot.rules.book import Skill
from bot.rules.combatant import NOBODY
from bot.rules.edition import Edition, Lore
from bot.rules.state.career import MAX_LISTED, MAX_PROSE, Career
from bot.rules.values import Frozen

Points = Annotated[int, Meta(ge=-99, le=99)] | None
Sum = Annotated[int, Meta(ge=-99_999, le=99_999)] | None


class Level(Frozen):
    level: Points = 0
    dropped: bool | None = False  # it is not learned, whatever a background gives


class Named(Frozen):
    name: str | None = ""
    years: Annotated[float, Meta(ge=-99, le=99)] | None = None


class Award(Frozen):
    note: str | None = ""
    amt: Sum = 0


Listed = tuple[str | Named, ...] | str | None


class Background(Frozen):
    name: str | None = ""
    grant: Sum = 0
    attrs: dict[str, Points] | None = None
    skills: dict[str, Points] | None = None
    fields: Listed = None
    confers: Listed = None


class Sheet(Frozen, rename={"buy_bonus": "buyBonus", "tags": "activeTags", "studied": "field"}):
    name: str = ""
    base: dict[str, Points] = field(default_factory=dict)
    buy_bonus: dict[str, Points] = field(default_factory=dict)
    skills: dict[str, Level] = field(default_factory=dict)
    bfs: tuple[Background, ...] = ()
    wound: Points = 0
    exh: dict[str, Points] = field(default_factory=dict)
    shaken: bool = False
    stunned: bool = False
    gear: str | tuple[str, ...] = ""
    studied: Listed = None
    ltf: Listed = None
    quirk: Listed = None
    awards: tuple[Award, ...] = ()
    concept: str = ""
    arch: str = ""
    age: str | int = ""
    wealth: str = ""
    slots: str | int = ""
    tags: tuple[str, ...] = ()


def _entries(listed: Listed) -> list[Named]:
    items = (listed,) if isinstance(listed, str) else listed or ()
    return [Named(item) if isinstance(item, str) else item for item in items]


def _spelled(written: str | None, known: Iterable[str] = ()) -> str:
    """As the book has it, if it does. A remark in brackets does not hide a name."""
    name = plain(written or "").replace('"', "'")[:100]
    spellings = {fold(entry): entry for entry in known}
    return spellings.get(fold(name)) or spellings.get(fold(name.partition("(")[0])) or name


def _names(lists: Iterable[Listed], known: Iterable[str] = ()) -> tuple[str, ...]:
    names = (_spelled(entry.name, known) for listed in lists for entry in _entries(listed))
    return tuple(dict.fromkeys(filter(None, names)))


def _lore(edition: Edition[Any]) -> Lore[Any]:
    assert edition.lore is not None
    return edition.lore


def _years(edition: Edition[Any], lists: Iterable[Listed]) -> dict[str, float]:
    book, lore = edition.book, _lore(edition)
    years: dict[str, float] = {}
    for entry in (entry for listed in lists for entry in _entries(listed)):
        if name := _spelled(entry.name, lore.fields(book)):
            studied = lore.years_for(book, name) if entry.years is None else max(0, entry.years)
            years[name] = min(999, years.get(name, 0) + studied)
    return years


def part_years(edition: Edition[Any], sheet: Sheet) -> list[str]:
    """The fields that have a part of a year, which a sheet does not keep."""
    years = _years(edition, [sheet.studied, *(background.fields for background in sheet.bfs)])
    return [f"{name} {studied:g}" for name, studied in years.items() if studied % 1]


def _fee(edition: Edition[Any], skill: Skill) -> int:
    """The price of learning a skill, without that of any level which comes with it."""
    price, level = edition.prices.learning(skill, NOBODY, teacher="") or (0, 0)
    return price - level * skill.exp


def _spent(edition: Edition[Any], sheet: Sheet, attributes: Mapping[str, int], career: Career) -> int:
    book, lore, prices = edition.book, _lore(edition), edition.prices
    spent = round(lore.FIELD_YEAR * sum(_years(edition, [sheet.studied]).values()))
    spent += sum(price for name, price in lore.wealth(book).items() if fold(name) == fold(sheet.wealth))
    for written, bought in sheet.buy_bonus.items():
        if bought and (final := attributes.get(written.strip().upper())) is not None:
            low, high = sorted((final - bought, final))
            steps = sum(prices.attribute(value) for value in range(low + 1, high + 1))
            spent += steps if bought > 0 else -steps
    for name, level in career.levels.items():
        skill = book.skills[name]
        spent += skill.exp * (level - career.conferred.get(name, 0))
        if name not in career.conferred:
            spent += _fee(edition, skill)
    return spent


def balance(edition: Edition[Any], sheet: Sheet, attributes: Mapping[str, int], career: Career) -> int:
    earned = sum(background.grant or 0 for background in sheet.bfs) + sum(award.amt or 0 for award in sheet.awards)
    return earned - _spent(edition, sheet, attributes, career)


def read(edition: Edition[Any], sheet: Sheet, others: Mapping[str, str]) -> tuple[Career, list[str]]:
    """Also what there was no room for. `others` is more text to keep, by heading."""
    fields = _years(edition, [sheet.studied, *(background.fields for background in sheet.bfs)])
    familiarities = _names([sheet.ltf])
    quirks = _names(
        [sheet.quirk, *(background.confers for background in sheet.bfs)], known=_lore(edition).quirks(edition.book)
    )
    backgrounds = _names(background.name for background in sheet.bfs)
    texts = {
        "Concept": sheet.concept,
        "Archetype": sheet.arch,
        "Age": str(sheet.age),
        "Wealth": sheet.wealth,
        "Awards": ", ".join(f"{award.note or ''} {award.amt or 0:+}".strip() for award in sheet.awards),
        "Slots": str(sheet.slots),
        "Setting": ", ".join(sheet.tags),
        **others,
    }
    about = {heading: plain(text) for heading, text in texts.items() if plain(text)}
    career = Career(
        fields={name: int(years) for name, years in list(fields.items())[:MAX_LISTED]},
        familiarities=familiarities[:MAX_LISTED],
        quirks=quirks[:MAX_LISTED],
        backgrounds=backgrounds[:MAX_LISTED],
        about={heading: text[:MAX_PROSE] for heading, text in about.items()},
        awarded=sum(award.amt or 0 for award in sheet.awards),
    )
    left_out = [name for names in (list(fields), familiarities, quirks, backgrounds) for name in names[MAX_LISTED:]]
    return career, left_out + [f"the end of {heading}" for heading, text in about.items() if len(text) > MAX_PROSE]
