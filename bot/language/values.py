"""Reads the value of a setting: a number, a distance, a time, armor and so on."""

from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from typing import TypeVar

from bot.errors import UserError
from bot.language import atoms, kinds
from bot.language.atoms import Amount, Atom
from bot.language.cursor import Cursor, Unknown, either
from bot.language.kinds import Kind
from bot.language.names import PLACINGS, fold
from bot.language.terms import quote
from bot.rules.actions import Ladder
from bot.rules.book import ARMOR_RATING
from bot.rules.combatant import MAX_NAME, Worn
from bot.rules.values import DAY, HOUR, MINUTE, QRS, YEAR, DamageType, Frozen, Location

T = TypeVar("T")
Read = Callable[[Cursor], T]

MAX_DURATION = 100 * YEAR
MAX_METRES = 1_000_000
MAX_TASKS = 20

_METRES = {"": 1, "m": 1, "km": 1000} | dict.fromkeys(("metre", "metres", "meter", "meters", "hex", "hexes"), 1)
_FEET = dict.fromkeys(("ft", "feet", "foot"), Fraction(3, 10))
_LENGTHS: dict[str, int | Fraction] = {**_METRES, **_FEET}
_ROUND = 0  # the edition says how long
_SPELLINGS = {
    1: "s sec secs second seconds",
    MINUTE: "m min mins minute minutes",
    HOUR: "h hr hrs hour hours",
    DAY: "d day days",
    7 * DAY: "w wk wks week weeks",
    30 * DAY: "mo mos month months",
    YEAR: "y yr yrs year years",
    _ROUND: "r round rounds turn turns pulse pulses",
}
TIME_UNITS = {unit: seconds for seconds, units in _SPELLINGS.items() for unit in units.split()}
_BUILT_UP = {"suburban": 4, "su": 4, "urban": 6, "ur": 6}
_LOW_RUNGS = {"1/2": 0, "0.5": 0, ".5": 0, "1/4": -1, "0.25": -1, ".25": -1}
_QRS = {spelling: qr for qr in QRS for spelling in (str(qr), f"qr{qr}")}
_SIDES = {"npc": "npcs", "players": "party", "pcs": "party"}


class Damage(Frozen):
    dc: int
    type: DamageType | None  # if the line gives one
    hits: int


class BadValue(Exception):
    """Carries what was expected. The reader adds the term."""


def _atom(cursor: Cursor) -> Atom:
    """The next atom. A sign makes it a mere word, so that an error can quote both."""
    sign = cursor.accept(atoms.Sign)
    atom = cursor.next()
    return atoms.Word(sign.text + atom.text, sign.start, atom.end) if sign else atom


def whole_number(atom: Atom, low: int = 0, high: int = 999) -> int:
    if not (isinstance(atom, atoms.Number) and atom.whole and low <= int(atom.text) <= high):
        is_a_fraction = isinstance(atom, atoms.Number) and low <= atom.value <= high
        raise BadValue("a whole number" if is_a_fraction else f"a whole number from {low:,} to {high:,}")
    return int(atom.text)


def decimal_number(atom: Atom, high: int = 999) -> float:
    if not (isinstance(atom, atoms.Number) and atom.value <= high):
        raise BadValue(f"a number from 0 to {high:,}")
    return float(atom.value)


def whole(low: int = 0, high: int = 999) -> Read[int]:
    return lambda cursor: whole_number(_atom(cursor), low, high)


def decimal(high: int) -> Read[float]:
    return lambda cursor: decimal_number(_atom(cursor), high)


def face(sides: int) -> Read[int]:
    as_printed = {100: "00", 10: "0"}.get(sides)  # the top face, as the die itself shows it

    def read(cursor: Cursor) -> int:
        atom = _atom(cursor)
        return sides if atom.text == as_printed else whole_number(atom, low=1, high=sides)

    return read


def choice(meanings: Mapping[str, T], listed: tuple[str, ...]) -> Read[T]:
    def read(cursor: Cursor) -> T:
        word = _atom(cursor).text.lower()
        if word not in meanings:
            raise BadValue(either(listed))
        return meanings[word]

    return read


def name(*of: Kind[str]) -> Read[str]:
    def read(cursor: Cursor) -> str:
        names = cursor.vocabulary.select(*of)
        if term := cursor.match(names):
            return term.value
        raise BadValue("a name") if cursor.done else Unknown(cursor, names)

    return read


def name_or_none(of: Kind[str]) -> Read[str]:
    def read(cursor: Cursor) -> str:
        if cursor.word() == "none":
            cursor.next()
            return ""
        return name(of)(cursor)

    return read


qr = choice(_QRS, listed=tuple(map(str, QRS)))


def damage(cursor: Cursor) -> Damage:
    atom = _atom(cursor)
    if not (isinstance(atom, atoms.Damage) and atom.dc <= 999 and 1 <= atom.hits <= 10):
        raise BadValue("a damage class up to 999, such as DC8, DC6M or DC2x6I, with at most 10 hits")
    return Damage(dc=atom.dc, type=atom.type, hits=atom.hits)


def ease(cursor: Cursor) -> int:
    """An ease factor as a rung, where 0 is a half."""
    atom = _atom(cursor)
    if atom.text == "0":
        return cursor.vocabulary.book.ef_zero
    return _LOW_RUNGS[atom.text] if atom.text in _LOW_RUNGS else whole_number(atom, high=99)


def ladder(cursor: Cursor) -> Ladder:
    atom = _atom(cursor)
    if not (isinstance(atom, atoms.Ratio) and 1 <= atom.top <= atom.bottom <= MAX_TASKS):
        raise BadValue(f"the task's rank and the number of tasks, up to {MAX_TASKS}, as in task=2/3")
    return Ladder(rank=atom.top, tasks=atom.bottom)


def damage_track(cursor: Cursor) -> str:
    atom = _atom(cursor)
    if atom.text.upper() in tuple("ABCDEF"):
        return atom.text.upper()
    if not (isinstance(atom, atoms.Number) and atom.whole and 1 <= atom.value <= 999):
        raise BadValue("a damage track from A to F or from 1 to 999")
    return str(atom.value)


def side(cursor: Cursor) -> str:
    atom = _atom(cursor)
    label = (atom.inside if isinstance(atom, atoms.Quoted) else atom.text.strip("'‘’")).lower()
    if not fold(label) or len(label) > MAX_NAME:
        raise BadValue(f"a side's name, in one word of up to {MAX_NAME} characters")
    return _SIDES.get(label, label)


def terrain_value(cursor: Cursor) -> int:
    atom = _atom(cursor)
    return _BUILT_UP.get(atom.text.lower()) or whole_number(atom, high=99)


def ports(cursor: Cursor) -> tuple[int, int]:
    try:
        return whole_number(_atom(cursor), high=9), whole_number(_atom(cursor), high=9)
    except BadValue:
        raise BadValue("two numbers up to 9, such as 3,4") from None


def _amounts(cursor: Cursor, units: Collection[str]) -> tuple[Amount, ...]:
    """Read 25m, 25 m or 1d12h. With no such units here, read nothing."""
    atom = cursor.peek()
    if isinstance(atom, atoms.Number) and cursor.word(1) in units:
        unit = cursor.word(1)
        cursor.at += 2 if unit else 1
        return (Amount(atom, unit),)
    if isinstance(atom, atoms.Number) and "" in units:
        cursor.next()
        return (Amount(atom, ""),)
    if isinstance(atom, atoms.Measure) and all(amount.unit in units for amount in atom.amounts):
        cursor.next()
        return atom.amounts
    return ()


def metres(cursor: Cursor) -> float:
    lengths = [amount.number.value * _LENGTHS[amount.unit] for amount in _amounts(cursor, _LENGTHS)]
    if not lengths:
        _atom(cursor)
    if len(lengths) != 1 or lengths[0] > MAX_METRES:
        raise BadValue(f"a distance from 0 to {MAX_METRES:,} metres")
    return float(lengths[0])


def at_distance(cursor: Cursor) -> bool:
    start = cursor.at
    found = any(amount.unit for amount in _amounts(cursor, _LENGTHS))
    cursor.at = start
    return found


def at_duration(cursor: Cursor) -> bool:
    start = cursor.at
    cursor.accept(atoms.Sign)
    found = bool(_time_parts(cursor))
    cursor.at = start
    return found


def _time_parts(cursor: Cursor) -> list[tuple[Fraction, str]]:
    if cursor.word() in ("a", "an", "one") and cursor.word(1) in TIME_UNITS:
        cursor.next()
        return [(Fraction(1), cursor.next().text.lower())]
    return [(amount.number.value, amount.unit) for amount in _amounts(cursor, TIME_UNITS)]


def duration(cursor: Cursor) -> int:
    """In seconds."""
    sign = cursor.accept(atoms.Sign)
    parts = []
    if cursor.word() in TIME_UNITS:
        parts.append((Fraction(1), cursor.next().text.lower()))
    while more := _time_parts(cursor):
        parts += more
        if cursor.word() == "and":
            cursor.next()
    if not parts:
        cursor.next()
        raise BadValue("a time, such as 2 rounds, 90 min or 1 week 2 days")
    seconds = int(sum(amount * (TIME_UNITS[unit] or cursor.vocabulary.book.round_seconds) for amount, unit in parts))
    if (sign and sign.value < 0) or not 0 < seconds <= MAX_DURATION:
        raise BadValue("a time from 1 second to 100 years, as the clock only runs forward")
    return seconds


def _joined_without_space(cursor: Cursor) -> bool:
    """kevlar:chest,head and kevlar:chest+head. After a space, a location is the hit's own."""
    end = cursor.peek(-1).end
    return not cursor.done and cursor.text[end : end + 1] in (",", "+") and cursor.text[end + 1 : end + 2].isalnum()


def placing(cursor: Cursor) -> tuple[Location, ...]:
    """The :head of plate:head, if it is there."""
    if not cursor.accept(atoms.Equals):
        return ()
    places = cursor.vocabulary.select(kinds.PLACING)
    term = cursor.match(places)
    if term is None:
        raise BadValue("a location, such as head or all") if cursor.done else Unknown(cursor, places, "the location")
    found = PLACINGS[term.value]
    while _joined_without_space(cursor):
        start = cursor.at
        cursor.accept(atoms.Sign)
        term = cursor.match(places)
        if term is None:
            cursor.at = start
            break
        found += PLACINGS[term.value]
    return tuple(dict.fromkeys(found + placing(cursor)))


def armor(cursor: Cursor) -> tuple[Worn, ...]:
    if cursor.word() in ("none", "no", "0"):
        cursor.next()
        return ()
    catalog = cursor.vocabulary.select(kinds.ARMOR)
    if ARMOR_RATING.fullmatch(cursor.word()):
        piece = cursor.next().text.upper()
    elif term := cursor.match(catalog):
        piece = term.value
    elif cursor.done:
        raise BadValue("armor, such as kevlar, 3A or none")
    else:
        raise Unknown(cursor, catalog, "the armor")
    worn = Worn(piece, placing(cursor) or cursor.vocabulary.book.piece(piece).covers)
    if _at_another_layer(cursor):
        cursor.next()
        return (worn, *armor(cursor))
    return (worn,)


def _at_another_layer(cursor: Cursor) -> bool:
    """A plus joins layers, unless what follows it is a modifier or a weapon."""
    following = cursor.peek(1)
    if cursor.word() != "+" or isinstance(following, atoms.Number):
        return False
    if ARMOR_RATING.fullmatch(following.text):
        return True
    if not isinstance(following, atoms.Word | atoms.Quoted):
        return False
    if cursor.touching():
        return True
    start = cursor.at
    cursor.next()
    piece = cursor.match(cursor.vocabulary.select(kinds.ARMOR))
    cursor.at = start
    return piece is not None


def person(cursor: Cursor) -> str:
    """A user's id. "me" stands for the caller, and "none" for nobody."""
    atom = cursor.next()
    if isinstance(atom, atoms.Mention):
        return atom.user
    if atom.text.lower() in ("me", "none"):
        return atom.text.lower()
    known = [user for user, shown in cursor.vocabulary.people.items() if fold(shown) == fold(atom.text)]
    if len(known) != 1:
        raise UserError(f"I don't know who {quote(atom.text)} is. Type @ and pick them from the list.")
    return known[0]
