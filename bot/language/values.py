"""Reads the value of a setting: a number, a distance, a time, armor and so on."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from bot.errors import UserError
from bot.language.cursor import Cursor, either
from bot.language.names import PLACINGS, fold
from bot.language.syntax import KEYS, Key
from bot.language.terms import quote
from bot.rules.book import ARMOR_RATING
from bot.rules.combatant import MAX_NAME, Worn
from bot.rules.orders import Ladder
from bot.rules.values import DAY, HOUR, MINUTE, QRS, YEAR, Frozen, Location

MAX_DURATION = 100 * YEAR

_DAMAGE = re.compile(r"(?:([0-9]+)\s*[x×]\s*)?([0-9]+)([mibs]?)$", re.IGNORECASE)
_MEASURE = re.compile(r"([0-9]*\.?[0-9]+)([^0-9.]*)")
_METRES = {"": 1, "m": 1, "km": 1000} | dict.fromkeys(("metre", "metres", "meter", "meters", "hex", "hexes"), 1)
_SPELLINGS = {
    1: "s sec second",
    MINUTE: "m min minute",
    HOUR: "h hr hour",
    DAY: "d day",
    7 * DAY: "w wk week",
    30 * DAY: "mo month",
    YEAR: "y yr year",
    0: "r round turn pulse",  # the edition says how long
}
TIME_UNITS = {
    unit + plural: seconds
    for seconds, units in _SPELLINGS.items()
    for unit in units.split()
    for plural in ("", "s")[: len(unit)]
}
_BUILT_UP = {"suburban": 4, "su": 4, "urban": 6, "ur": 6}


class Damage(Frozen):
    dc: int
    type: str  # blank if the line gives none
    hits: int


class BadValue(Exception):
    """Carries what was expected. The reader adds the term."""


def number(text: str, key: Key, whole: bool = True) -> Any:
    pattern = r"[0-9]+" if whole else r"[0-9]*\.?[0-9]+"
    if not re.fullmatch(pattern, text) or not key.low <= (int if whole else float)(text) <= key.high:
        raise BadValue(f"a {'whole ' * whole}number from {key.low:,} to {key.high:,}")
    return int(text) if whole else float(text)


def damage(text: str) -> Damage:
    match = _DAMAGE.search(text)
    if not match or int(match[2]) > 999 or not 1 <= int(match[1] or 1) <= 10:
        raise BadValue("a damage class up to 999, such as DC8, DC6M or DC2x6I, with at most 10 hits")
    return Damage(int(match[2]), match[3].upper(), int(match[1] or 1))


def _word(cursor: Cursor) -> str:
    """The next token, with a sign that was put on it, so that an error can quote both."""
    return cursor.accept("SIGN") + cursor.next()


def _die(text: str, key: Key) -> int:
    zero = "00" if key.high == 100 else "0"  # as the dice themselves show it
    return int(key.high) if text == zero and key.high >= 10 else int(number(text, key))


def _qr(text: str, key: Key) -> int:
    text = text.upper().removeprefix("QR")
    if text not in map(str, QRS):
        raise BadValue("1, 2, 3, 4, 7 or 10")
    return int(text)


def _ease(text: str, key: Key) -> int:
    """An ease factor as a rung, where 0 is a half."""
    low = {"1/2": 0, "0.5": 0, ".5": 0, "1/4": -1, "0.25": -1, ".25": -1, "0": -2}
    return low[text] if text in low else int(number(text, key))


def _ladder(text: str, key: Key) -> Ladder:
    rank, _, tasks = text.replace(" ", "").partition("/")
    if not (
        rank.isascii() and (rank + tasks).isdigit() and rank and tasks and 1 <= int(rank) <= int(tasks) <= key.high
    ):
        raise BadValue(f"the task's rank and the number of tasks, up to {key.high}, as in task=2/3")
    return Ladder(int(rank), int(tasks))


def _damage_track(text: str, key: Key) -> str:
    if not re.fullmatch("[A-F]|[1-9][0-9]{0,2}", text.upper()):
        raise BadValue("a damage track from A to F or from 1 to 999")
    return text.upper()


def _choice(text: str, key: Key) -> str:
    choice = {"none": "undefended", "take": "undefended"}.get(text.lower(), text.lower())
    if choice not in key.choices:
        raise BadValue(either(key.choices))
    return choice


def _label(text: str, key: Key) -> str:
    label = text.strip("\"“”'‘’").lower()
    if not fold(label) or len(label) > MAX_NAME:
        raise BadValue(f"a side's name, in one word of up to {MAX_NAME} characters")
    return {"npc": "npcs", "players": "party", "pcs": "party"}.get(label, label)


# Readers of a value that is one word.
WORDS: dict[str, Callable[[str, Key], Any]] = {
    "whole": number,
    "decimal": lambda text, key: number(text, key, whole=False),
    "damage": lambda text, key: damage(text),
    "die": _die,
    "qr": _qr,
    "ease": _ease,
    "ladder": _ladder,
    "damage_track": _damage_track,
    "choice": _choice,
    "label": _label,
    "terrain_value": lambda text, key: _BUILT_UP.get(text.lower()) or number(text, key),
}


def measures(cursor: Cursor, units: dict[str, int]) -> list[tuple[Fraction, str]]:
    """Read 25m, 25 m or 1d12h. With no such units here, read nothing."""
    spaced = cursor.type() == "NUMBER" and cursor.peek(1).lower() in units
    if not spaced and cursor.type() not in ("MEASURE", "NUMBER", "DIE"):
        return []
    text = (cursor.peek() + cursor.peek(1) * spaced).lower()
    parts = _MEASURE.findall(text)
    if "".join(map("".join, parts)) != text or any(unit not in units for _, unit in parts):
        return []
    cursor.at += 1 + spaced
    return [(Fraction(amount), unit) for amount, unit in parts]


def metres(cursor: Cursor, key: Key = KEYS["range"]) -> float:
    parts = measures(cursor, _METRES)
    if len(parts) != 1 or parts[0][0] * _METRES[parts[0][1]] > key.high:
        if not parts:
            _word(cursor)
        raise BadValue(f"a distance from 0 to {key.high:,} metres")
    return float(parts[0][0] * _METRES[parts[0][1]])


def at_distance(cursor: Cursor) -> bool:
    start = cursor.at
    found = any(unit for _, unit in measures(cursor, _METRES))
    cursor.at = start
    return found


def at_duration(cursor: Cursor) -> bool:
    start = cursor.at
    cursor.accept("SIGN")
    found = bool(_time_parts(cursor))
    cursor.at = start
    return found


def _time_parts(cursor: Cursor) -> list[tuple[Fraction, str]]:
    if cursor.peek().lower() in ("a", "an", "one") and cursor.peek(1).lower() in TIME_UNITS:
        cursor.next()
        return [(Fraction(1), cursor.next().lower())]
    return measures(cursor, TIME_UNITS)


def duration(cursor: Cursor, key: Key = KEYS["for"]) -> int:
    """In seconds."""
    backwards = cursor.accept("SIGN") not in ("", "+")
    parts = [(Fraction(1), cursor.next().lower())] if cursor.peek().lower() in TIME_UNITS else []
    while more := _time_parts(cursor):
        parts += more
        cursor.at += cursor.peek().lower() == "and"
    if not parts:
        cursor.next()
        raise BadValue("a time, such as 2 rounds, 90 min or 1 week 2 days")
    seconds = int(sum(amount * (TIME_UNITS[unit] or cursor.vocabulary.book.round_seconds) for amount, unit in parts))
    if backwards or not 0 < seconds <= MAX_DURATION:
        raise BadValue("a time from 1 second to 100 years, as the clock only runs forward")
    return seconds


def placing(cursor: Cursor) -> tuple[Location, ...]:
    """The :head of plate:head, if it is there."""
    if not cursor.accept("EQUALS"):
        return ()
    places = cursor.vocabulary.select("placing")
    term = cursor.match(places)
    if term is None:
        raise cursor.unknown(places, "the location ") if cursor.type() else BadValue("a location, such as head or all")
    found = PLACINGS[term.value]
    # kevlar:chest,head and kevlar:chest+head. After a space, a location is the hit's own.
    while cursor.type() and re.match(r"[,+]\w", cursor.text[cursor.tokens[cursor.at - 1].end_pos :]):
        start = cursor.at
        cursor.accept("SIGN")
        if (term := cursor.match(places)) is None:
            cursor.at = start
            break
        found += PLACINGS[term.value]
    return tuple(dict.fromkeys(found + placing(cursor)))


def armor(cursor: Cursor, key: Key = KEYS["armor"]) -> tuple[Worn, ...]:
    if cursor.peek().lower() in ("none", "no", "0"):
        cursor.next()
        return ()
    catalog, book = cursor.vocabulary.select("armor"), cursor.vocabulary.book
    if ARMOR_RATING.fullmatch(cursor.peek()):
        name = cursor.next().upper()
    elif term := cursor.match(catalog):
        name = term.value
    else:
        raise cursor.unknown(catalog, "the armor ") if cursor.type() else BadValue("armor, such as kevlar, 3A or none")
    piece = Worn(name, placing(cursor) or book.piece(name).covers)
    # A plus joins layers, unless what follows it is a modifier or a weapon.
    start = cursor.at
    if cursor.peek() == "+":
        glued = cursor.touching()
        cursor.next()
        rating = ARMOR_RATING.fullmatch(cursor.peek()) and cursor.type() != "NUMBER"
        if rating or (cursor.type() in ("WORD", "QUOTED") and (glued or cursor.match(catalog))):
            cursor.at = start + 1
            return (piece, *armor(cursor))
    cursor.at = start
    return (piece,)


def person(cursor: Cursor, key: Key = KEYS["player"]) -> str:
    """A user's id. "me" stands for the caller, and "none" for nobody."""
    text = cursor.next()
    if text.lower() in ("me", "none"):
        return text.lower()
    if mention := re.fullmatch("<@!?([0-9]{1,20})>", text):
        return mention[1]
    known = [user for user, name in cursor.vocabulary.people.items() if fold(name) == fold(text)]
    if len(known) != 1:
        raise UserError(f"I don't know who {quote(text)} is. Type @ and pick them from the list.")
    return known[0]


def _pair(cursor: Cursor, key: Key) -> tuple[int, int]:
    try:
        return number(_word(cursor), key), number(_word(cursor), key)
    except BadValue:
        raise BadValue(f"two numbers up to {key.high}, such as {key.examples[0]}") from None


# Readers of a value that can run over several tokens.
PHRASES: dict[str, Callable[[Cursor, Key], Any]] = {
    "metres": metres,
    "duration": duration,
    "armor": armor,
    "person": person,
    "pair": _pair,
}


def read(cursor: Cursor, key: Key) -> Any:
    if key.reads in PHRASES:
        return PHRASES[key.reads](cursor, key)
    if key.reads in WORDS:
        return WORDS[key.reads](_word(cursor), key)
    names = cursor.vocabulary.select(key.reads, *["vehicle"] * (key.reads == "template"))
    if term := cursor.match(names):
        return term.value
    raise cursor.unknown(names) if cursor.type() else BadValue("a name")
