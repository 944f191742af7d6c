"""Reads the JSON of the official Character Builder, for the modern edition."""

import re
from math import floor
from typing import Annotated, Any

import msgspec
from msgspec import Meta, field

from bot.errors import UserError
from bot.language.cursor import Vocabulary
from bot.language.names import fold
from bot.markup import plain
from bot.rules import checks
from bot.rules.combatant import Combatant
from bot.rules.values import Frozen

KEYS = ("name", "base", "skills", "bfs")
_UNBOUGHT = 5
_LONGEST_NAME = 5  # words
_MOST_GEAR = 100

Points = Annotated[int, Meta(ge=-99, le=99)] | None


class _Level(Frozen):
    level: Points = 0


class _Background(Frozen):
    attrs: dict[str, Points] | None = None
    skills: dict[str, Points] | None = None


class _Sheet(Frozen, rename="camel"):
    name: str = ""
    base: dict[str, Points] = field(default_factory=dict)
    buy_bonus: dict[str, Points] = field(default_factory=dict)
    skills: dict[str, _Level] = field(default_factory=dict)
    bfs: tuple[_Background, ...] = ()
    wound: Points = 0
    exh: dict[str, Points] = field(default_factory=dict)
    shaken: bool = False
    stunned: bool = False
    gear: str | tuple[str, ...] = ""


class Built(Frozen):
    """A character, and what the file said that it does not hold yet."""

    who: Combatant
    wound: int
    weapons: tuple[tuple[str, int], ...]
    armor: tuple[str, ...]
    remarks: tuple[str, ...]


def _summed(parts: list[dict[str, Points]], known: dict[str, str]) -> tuple[dict[str, int], list[str]]:
    totals: dict[str, int] = {}
    for name, points in (item for part in parts for item in part.items() if item[1] is not None):
        name = known.get(fold(name), plain(name)[:40])
        totals[name] = totals.get(name, 0) + (points or 0)
    strangers = [name for name in totals if name not in known.values()]
    return {name: points for name, points in totals.items() if name not in strangers}, strangers


def build(document: dict[str, Any], words: Vocabulary) -> Built:
    try:
        sheet = msgspec.convert(
            {key: value for key, value in document.items() if value not in (None, "")}, _Sheet, strict=False
        )
    except msgspec.ValidationError as error:
        raise UserError(f"That is not a Character Builder file that I can read: {error}.") from None
    name, book = " ".join(plain(sheet.name[:200]).split()), words.book
    if not name:
        raise UserError("That character has no name. Give it one in the Character Builder.")
    attributes = {fold(key): key for key in book.attributes}
    required = {key: _UNBOUGHT for key in book.attributes if key not in book.optional_attributes}
    base: dict[str, Points] = {**required, **_summed([sheet.base], attributes)[0]}
    scores, _ = _summed([base, sheet.buy_bonus, *(part.attrs or {} for part in sheet.bfs)], attributes)
    who = Combatant(name, scores={key: max(0, min(999, value)) for key, value in scores.items()})

    bought: dict[str, Points] = {skill: entry.level or 0 for skill, entry in sheet.skills.items()}
    levels, unknown = _summed(
        [bought, *(part.skills or {} for part in sheet.bfs)], {fold(key): key for key in book.skills}
    )
    exhaustion, tracks = _summed([sheet.exh], {track: track for track in book.tracks})
    weapons, armor, unmatched = _gear(sheet.gear if isinstance(sheet.gear, str) else "\n".join(sheet.gear), words)

    def cap(skill: str) -> int:
        row = book.skills[skill]
        return floor(max(who.scores[attribute] for attribute in row.attributes.split()) * row.limit)

    remarks = {
        "skills that the bot does not know": unknown,
        "over the level cap, and kept so": [skill for skill, level in levels.items() if level > cap(skill)],
        "exhaustion tracks left out": tracks,
        "gear that I did not recognise": unmatched,
    }
    skills = {skill: max(0, min(999, checks.base_score(book, who, skill) + level)) for skill, level in levels.items()}
    who = Combatant(
        name,
        scores=who.scores | skills,
        conditions=("stunned",) if sheet.stunned else ("shaken",) * sheet.shaken,
        exhaustion={track: min(5, level) for track, level in exhaustion.items() if level > 0},
    )
    told = tuple(f"{name}, {what}: {', '.join(items[:20])}" for what, items in remarks.items() if items)
    return Built(who, sheet.wound or 0, weapons, armor, told)


def _gear(text: str, words: Vocabulary) -> tuple[tuple[tuple[str, int], ...], tuple[str, ...], list[str]]:
    """In each item of the free text, the longest whole name of a weapon or armor."""
    weapons, armor, unmatched = [], [], []
    items = [
        plain(item)[:80] for item in re.split(r"[,;\n]| and (?!bracers)", text, flags=re.IGNORECASE) if item.strip()
    ]
    for item in items[:_MOST_GEAR]:
        parts = item.split()
        runs = [" ".join(parts[at : at + n]) for n in range(_LONGEST_NAME, 0, -1) for at in range(len(parts) - n + 1)]
        keys = [key for run in runs for key in (fold(run), fold(run).removesuffix("s"))]
        fits = [
            (kind, index.exact[key])
            for key in keys
            for kind, index in words.select("weapon", "armor").items()
            if key in index.exact
        ]
        # "pistol ammo" and "rifle scope" are not weapons.
        if not fits or re.search(
            r"\b(ammo|ammunition|mags?|magazines?|clips?|rounds|shells|scope|holster)$", item.lower()
        ):
            unmatched.append(item)
        elif fits[0][0] == "armor":
            armor.append(fits[0][1])
        else:
            many = re.search(r"^([1-9][0-9]?)\s*[x×]?\s|\s[x×]\s*([1-9][0-9]?)$", item)
            weapons.append((fits[0][1], int(many[1] or many[2]) if many else 1))
    return tuple(weapons), tuple(armor), unmatched + items[_MOST_GEAR:]
