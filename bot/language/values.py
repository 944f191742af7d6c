"""Turns the text of a value into a number, a distance, a time and so on. The grammar has checked its shape."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import TypeVar, get_args

from bot.errors import UserError
from bot.language import english
from bot.language.names import fold
from bot.language.terms import either, quote
from bot.language.vocabulary import Vocabulary
from bot.rules.actions import Hex, Ladder
from bot.rules.combatant import MAX_NAME
from bot.rules.map.hexes import parse_hex
from bot.rules.state.career import MAX_PROSE, MAX_PURSE
from bot.rules.values import DAY, HOUR, MINUTE, QRS, YEAR, DamageType, Frozen

T = TypeVar("T")
Read = Callable[[str, Vocabulary], T]

MAX_DURATION = 100 * YEAR
MAX_METRES = 1_000_000
MAX_TASKS = 20
MINUS_SIGNS = tuple("-−–—‐‑")

# Each unit is known by how it starts.
_METRES = {"k": Fraction(1000), "f": Fraction(3, 10), "y": Fraction(9, 10)}
_SECONDS = {"s": 1, "mo": 30 * DAY, "m": MINUTE, "h": HOUR, "d": DAY, "w": 7 * DAY, "y": YEAR}
_AMOUNT = re.compile(r"(half an?\b|[0-9][0-9,]*(?:\.[0-9]+)?|\.[0-9]+|[a-z]+\b)[\s-]*(?:more )?([a-z]*)")
_NUMBER = re.compile(r"[0-9]{1,3}(,[0-9]{3})+|[0-9]*\.?[0-9]+")
_IN_WORDS: dict[str, int | Fraction] = {**english.NUMBERS, "a": 1, "an": 1, "another": 1}
_IN_WORDS |= {"half a": Fraction(1, 2), "half an": Fraction(1, 2)}
_BUILT_UP = {"suburban": 4, "su": 4, "urban": 6, "ur": 6}
_LOW_RUNGS = {"1/2": 0, "0.5": 0, ".5": 0, "1/4": -1, "0.25": -1, ".25": -1}
_QRS = {spelling: qr for qr in QRS for spelling in (str(qr), f"qr{qr}")}
_DAMAGE_TYPES: dict[str, DamageType] = {letter: letter for letter in get_args(DamageType)}
_SIDES = {"npc": "npcs", "players": "party", "pcs": "party"}


class Damage(Frozen):
    dc: int
    type: DamageType | None  # if the line gives one
    hits: int


class Change(Frozen):
    amount: int
    relative: bool  # +5, and not =5


class BadValue(Exception):
    """Carries what was expected. The lexer adds the term."""


def number(text: str) -> int | Fraction | None:
    """1.5, 1,200 or three."""
    if _NUMBER.fullmatch(text):
        return int(text) if text.isdecimal() else Fraction(text.replace(",", ""))
    return _IN_WORDS.get(text.lower())


def whole_number(text: str, low: int = 0, high: int = 999) -> int:
    value = number(text)
    if value is None or not low <= value <= high:
        raise BadValue(f"a whole number from {low:,} to {high:,}")
    if "." in text:
        raise BadValue("a whole number")
    return int(value)


def decimal_number(text: str, high: int = 999) -> float:
    value = number(text)
    if value is None or value > high:
        raise BadValue(f"a number from 0 to {high:,}")
    return float(value)


def whole(low: int = 0, high: int = 999) -> Read[int]:
    return lambda text, _: whole_number(text, low, high)


def decimal(high: int) -> Read[float]:
    return lambda text, _: decimal_number(text, high)


def face(sides: int) -> Read[int]:
    as_printed = {100: "00", 10: "0"}.get(sides)  # the top face, as the die itself shows it
    return lambda text, _: sides if text == as_printed else whole_number(text, low=1, high=sides)


def choice(meanings: Mapping[str, T], listed: tuple[str, ...]) -> Read[T]:
    def read(text: str, _: Vocabulary) -> T:
        if text.lower() not in meanings:
            raise BadValue(either(listed))
        return meanings[text.lower()]

    return read


qr = choice(_QRS, listed=tuple(map(str, QRS)))


def unquoted(text: str) -> str:
    return text[1:-1].strip() if text.startswith(tuple("\"“”„«'‘")) else text


def name(text: str, _: Vocabulary) -> str:
    """One that the lexer has found, or else any other."""
    text = unquoted(text)
    if not fold(text) or len(text) > 100:
        raise BadValue("a name of up to 100 characters")
    return text


def nobody_or_name(text: str, vocabulary: Vocabulary) -> str:
    if text.lower() == "none":
        return ""
    if text not in vocabulary.combatants:
        raise BadValue("the name of somebody here, or none")
    return text


def prose(text: str, _: Vocabulary) -> str:
    if len(unquoted(text)) > MAX_PROSE:
        raise BadValue(f"text in quotes, of up to {MAX_PROSE} characters")
    return unquoted(text)


def change(text: str, _: Vocabulary) -> Change:
    amount = whole_number(text.strip("+=$€£ " + "".join(MINUS_SIGNS)), high=MAX_PURSE)
    if text.startswith(MINUS_SIGNS):
        return Change(-amount, relative=True)
    return Change(amount, relative=text.startswith("+"))


def damage(text: str, _: Vocabulary) -> Damage:
    rating = "".join(text.upper().split()).replace("×", "X")
    hits, _x, dc = rating.rstrip("MIBS").rpartition("X")
    if int(dc) > 999 or not 1 <= int(hits or 1) <= 10:
        raise BadValue("a damage class up to 999, such as DC8, DC6M or DC2x6I, with at most 10 hits")
    return Damage(dc=int(dc), type=_DAMAGE_TYPES.get(rating[-1]), hits=int(hits or 1))


def ease(text: str, vocabulary: Vocabulary) -> int:
    """An ease factor as a rung, where 0 is a half."""
    if text == "0":
        return vocabulary.book.ef_zero
    return _LOW_RUNGS[text] if text in _LOW_RUNGS else whole_number(text, high=99)


def ladder(text: str, _: Vocabulary) -> Ladder:
    rank, _slash, tasks = "".join(text.split()).partition("/")
    if not (rank.isdecimal() and tasks.isdecimal() and 1 <= int(rank) <= int(tasks) <= MAX_TASKS):
        raise BadValue(f"the task's rank and the number of tasks, up to {MAX_TASKS}, as in task=2/3")
    return Ladder(rank=int(rank), tasks=int(tasks))


def damage_track(text: str, _: Vocabulary) -> str:
    if text.upper() in tuple("ABCDEF"):
        return text.upper()
    if not (text.isdecimal() and 1 <= int(text) <= 999):
        raise BadValue("a damage track from A to F or from 1 to 999")
    return str(int(text))


def side(text: str, _: Vocabulary) -> str:
    label = unquoted(text).lower()
    if not fold(label) or len(label) > MAX_NAME:
        raise BadValue(f"a side's name, in one word of up to {MAX_NAME} characters")
    return _SIDES.get(label, label)


def terrain_value(text: str, _: Vocabulary) -> int:
    return _BUILT_UP.get(text.lower()) or whole_number(text, high=99)


def pair(text: str, _: Vocabulary) -> tuple[int, int]:
    """12x10 or 3,4."""
    first, second = re.findall("[0-9]+", text)
    return int(first), int(second)


def ports(text: str, vocabulary: Vocabulary) -> tuple[int, int]:
    if max(pair(text, vocabulary)) > 9:
        raise BadValue("two numbers up to 9, such as 3,4")
    return pair(text, vocabulary)


def hexes(text: str) -> list[Hex]:
    """Those of C4, C4-C9 or C4:F7."""
    named = re.findall("a?[a-z][0-9]+", text.lower())
    return [place for place in map(parse_hex, named) if place is not None]


def metres(text: str, _: Vocabulary) -> float:
    found = _AMOUNT.fullmatch(text.lower())
    amount = number(found[1]) if found else None
    if found is None or amount is None or amount * _METRES.get(found[2][:1], 1) > MAX_METRES:
        raise BadValue(f"a distance from 0 to {MAX_METRES:,} metres")
    return float(amount * _METRES.get(found[2][:1], 1))


def duration(text: str, vocabulary: Vocabulary) -> int:
    """In seconds. A unit by itself is one of it."""
    text = re.sub(r"(?i)(?<=[0-9]h)[0-9]{2}$", r"\g<0>m", text)  # 1h30
    parts = [("1", text.lower())] if text.isalpha() else _AMOUNT.findall(re.sub(r"and\b", " ", text.lower()))
    seconds = Fraction(0)
    for amount, unit in parts:
        length = _SECONDS.get(unit[:2]) or _SECONDS.get(unit[:1]) or vocabulary.book.round_seconds
        seconds += (number(amount) or 0) * length
    if not 1 <= seconds <= MAX_DURATION:
        raise BadValue("a time from 1 second to 100 years, as the clock only runs forward")
    return int(seconds)


def person(text: str, vocabulary: Vocabulary) -> str:
    """A user's id. "me" stands for the caller, and "none" for nobody."""
    if text.startswith("<@"):
        return text.strip("<@!>")
    if text.lower() in ("me", "none"):
        return text.lower()
    known = [user for user, shown in vocabulary.people.items() if fold(shown) == fold(text)]
    if len(known) != 1:
        raise UserError(f"I don't know who {quote(text)} is. Type @ and pick them from the list.")
    return known[0]
