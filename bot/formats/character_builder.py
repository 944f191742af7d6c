"""Reads the JSON of the official Character Builder, for the modern edition."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from bot.books import printed
from bot.errors import UserError
from bot.formats import character_builder_career, gear_text
from bot.formats.character_builder_career import Points, Sheet
from bot.formats.misfits import misfit
from bot.language.names import fold
from bot.language.vocabulary import Vocabulary
from bot.markup import plain
from bot.replies.words import some
from bot.rules import checks
from bot.rules.book import AnyBook
from bot.rules.characters.belongings import MAX_KINDS
from bot.rules.combatant import Combatant
from bot.rules.state.career import Career
from bot.rules.values import Frozen

_OWN_KEYS = {"base", "buyBonus", "bfs", "awards", "ltf"}  # no other file of the game's has these
_OTHER_KEYS = {"name", "arch", "age", "wealth", "concept", "skills", "field", "quirk", "slots", "activeTags", "gear"}
_STATE_KEYS = {"wound", "exh", "shaken", "stunned"}
# A key that gives away each of the lists on the game's site.
_CATALOGS = {
    "weapons": {"damage", "rof"},
    "armor": {"protection", "spd"},
    "vehicles": {"cruise", "passengers"},
    "tools": {"aids"},
}
_UNBOUGHT = 5


class Built(Frozen):
    """A character, and what the file said that it does not hold yet."""

    who: Combatant
    wound: int
    weapons: tuple[tuple[str, int], ...]
    armor: tuple[str, ...]
    remarks: tuple[str, ...]


def recognises(document: object) -> bool:
    if not isinstance(document, dict) or not document:
        return False
    return bool(_OWN_KEYS & document.keys()) or document.keys() <= _OTHER_KEYS | _STATE_KEYS


def catalog_of(documents: list[Any]) -> str:
    """What the documents list, if they are gear and not characters."""
    keys = {
        key for document in documents if isinstance(document, dict) and not recognises(document) for key in document
    }
    return next((what for what, telling in _CATALOGS.items() if keys & telling), "")


def build(document: dict[str, Any], words: Vocabulary) -> Built:
    book = words.book
    sheet = _read(document)
    name = " ".join(plain(sheet.name[:200]).split())
    if not name:
        raise UserError("That character has no name. Give it one in the Character Builder.")
    unskilled = Combatant(name, scores=_attributes(sheet, book))
    levels, unknown_skills = _levels(sheet, book)
    skills = {skill: _score(checks.base_score(book, unskilled, skill) + level) for skill, level in levels.items()}
    exhaustion, unknown_tracks = _summed([sheet.exh], known={track: track for track in book.tracks})
    gear = gear_text.read(sheet.gear if isinstance(sheet.gear, str) else "\n".join(sheet.gear), words)
    others = {"Other skills": _listed(unknown_skills), "Other exhaustion": _listed(unknown_tracks)}
    career, left_out = _career(book, sheet, unskilled, levels, others)
    who = Combatant(
        name,
        career=career,
        scores=unskilled.scores | skills,
        conditions=_conditions(sheet),
        exhaustion={track: min(5, level) for track, level in exhaustion.items() if level > 0},
        belongings=gear.belongings[:MAX_KINDS],
    )
    doubts: dict[str, Sequence[str]] = {
        "skills that the bot does not know, kept as text": list(unknown_skills),
        f"blank in the file, and taken as {_UNBOUGHT}": _left_blank(sheet, unskilled),
        "attributes that this edition does not have, left out": _other_attributes(sheet, book),
        "fields rounded down to whole years": character_builder_career.part_years(printed(book.edition), sheet),
        "over the level cap, and kept so": _over_the_cap(book, unskilled, levels),
        "exhaustion tracks kept as text": list(unknown_tracks),
        "overspent, and kept so": [f"{-career.points} points"] if career.points < 0 else [],
        "taken for combat": [*(weapon for weapon, _ in gear.weapons), *gear.armor],
        "kept as plain belongings": gear.belongings[:MAX_KINDS],
        "too long, and cut short": gear.cut_short,
        "left out, as the sheet is full": [*gear.belongings[MAX_KINDS:], *left_out],
    }
    remarks = tuple(f"{name}, {what}: {some(items, most=20)}" for what, items in doubts.items() if items)
    return Built(who=who, wound=sheet.wound or 0, weapons=gear.weapons, armor=gear.armor, remarks=remarks)


def _career(
    book: AnyBook, sheet: Sheet, unskilled: Combatant, levels: dict[str, int], others: dict[str, str]
) -> tuple[Career, list[str]]:
    """The career, with its levels and the points that are left, and what there was no room for."""
    edition = printed(book.edition)
    career, left_out = character_builder_career.read(edition, sheet, others)
    conferred, _ = _summed([one.skills or {} for one in sheet.bfs], known={fold(name): name for name in book.skills})
    career = replace(
        career, levels=levels, conferred={skill: conferred[skill] for skill in levels if skill in conferred}
    )
    points = character_builder_career.balance(edition, sheet, unskilled.scores, career)
    return replace(career, points=points), left_out


def _left_blank(sheet: Sheet, unskilled: Combatant) -> list[str]:
    return [name for name in unskilled.scores if name in sheet.base and sheet.base[name] is None]


def _other_attributes(sheet: Sheet, book: AnyBook) -> list[str]:
    _, others = _summed([sheet.base, sheet.buy_bonus], known={fold(name): name for name in book.attributes})
    return [f"{name} {points}" for name, points in others.items()]


def _over_the_cap(book: AnyBook, unskilled: Combatant, levels: dict[str, int]) -> list[str]:
    return [skill for skill, level in levels.items() if level > _level_cap(unskilled, skill, book)]


def _read(document: dict[str, Any]) -> Sheet:
    filled = {key: value for key, value in document.items() if value not in (None, "")}
    try:
        return msgspec.convert(filled, Sheet, strict=False)
    except msgspec.ValidationError as error:
        raise UserError(f"That is not a Character Builder file that I can read: {misfit(error, filled)}.") from None


def _summed(parts: list[dict[str, Points]], known: dict[str, str]) -> tuple[dict[str, int], dict[str, int]]:
    """The points for each known name, and for the others."""
    totals: dict[str, int] = {}
    for part in parts:
        for written, points in part.items():
            if points is not None:
                name = known.get(fold(written), plain(written)[:40])
                totals[name] = totals.get(name, 0) + points
    strangers = {name: points for name, points in totals.items() if name not in known.values()}
    return {name: points for name, points in totals.items() if name not in strangers}, strangers


def _listed(points: dict[str, int]) -> str:
    return ", ".join(f"{name} {level}" for name, level in points.items())


def _score(points: int) -> int:
    return max(0, min(999, points))


def _attributes(sheet: Sheet, book: AnyBook) -> dict[str, int]:
    known = {fold(name): name for name in book.attributes}
    required = {name: _UNBOUGHT for name in book.attributes if name not in book.optional_attributes}
    written, _ = _summed([sheet.base], known)
    base: dict[str, Points] = {**required, **written}
    backgrounds = [background.attrs or {} for background in sheet.bfs]
    totals, _ = _summed([base, sheet.buy_bonus, *backgrounds], known)
    return {name: _score(points) for name, points in totals.items()}


def _levels(sheet: Sheet, book: AnyBook) -> tuple[dict[str, int], dict[str, int]]:
    bought: dict[str, Points] = {skill: entry.level or 0 for skill, entry in sheet.skills.items()}
    backgrounds = [background.skills or {} for background in sheet.bfs]
    dropped = {fold(skill) for skill, entry in sheet.skills.items() if entry.dropped}
    kept = [
        {skill: level for skill, level in part.items() if fold(skill) not in dropped} for part in (bought, *backgrounds)
    ]
    return _summed(kept, known={fold(name): name for name in book.skills})


def _level_cap(who: Combatant, skill: str, book: AnyBook) -> int:
    row = book.skills[skill]
    return printed(book.edition).prices.top_level(
        row, max(who.scores[attribute] for attribute in row.attributes.split())
    )


def _conditions(sheet: Sheet) -> tuple[str, ...]:
    if sheet.stunned:
        return ("stunned",)
    return ("shaken",) if sheet.shaken else ()
