"""Reads house weapons or armor from CSV, as people and spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

import msgspec
from msgspec import inspect
from msgspec.structs import replace

from bot.errors import UserError
from bot.language import kinds
from bot.language.names import fold
from bot.language.terms import quote
from bot.language.vocabulary import Vocabulary
from bot.markup import plain
from bot.rules.book import Row
from bot.rules.state.modern_gear import ModernArmor, ModernWeapon

R = TypeVar("R", bound=Row)

MAX_ROWS = 500
_HEADER_WITHIN = 50  # rows
_PRICES = ("price", "cost_svu")
_NONE = re.compile(r"[-–—−]+|n/?a|none", re.IGNORECASE)
_ONLY_GEAR = "A CSV file holds weapons or armor. NPCs come in with /npc, or from the Character Builder."
_YES_NO = {"yes": "1", "y": "1", "x": "1", "true": "1", "no": "0", "n": "0", "false": "0"}


def _fields(kind: type[Row]) -> dict[str, inspect.Field]:
    shape = inspect.type_info(kind)
    assert isinstance(shape, inspect.StructType)
    return {fold(field.name): field for field in shape.fields}


def _split(text: str, separator: str) -> list[list[str]]:
    try:
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        return [[plain(cell) for cell in row] for row in rows]
    except csv.Error as error:
        raise UserError(f"That CSV file is broken: {error}.") from None


def _header(text: str, row_types: Sequence[type[R]]) -> tuple[str, int, type[R]]:
    """The separator, the header's row and the kind of row that together explain the most columns."""
    top = "\n".join(text[:20_000].splitlines()[:_HEADER_WITHIN])
    known = {kind: _fields(kind).keys() for kind in row_types}
    best = None
    most = 0
    for separator in ",;\t|":
        for place, row in enumerate(_split(top, separator)):
            columns = set(map(fold, row))
            if "name" not in columns or len(row) < 2:
                continue
            for kind in row_types:
                explained = len(columns & known[kind])
                if explained > most:
                    most = explained
                    best = (separator, place, kind)
    if best is None:
        raise UserError(f"That file is neither JSON nor a CSV whose header row has a column called name. {_ONLY_GEAR}")
    return best


def _cell(text: str, field: inspect.Field, separator: str) -> str:
    kind = field.type.types[0] if isinstance(field.type, inspect.UnionType) else field.type
    if isinstance(kind, inspect.LiteralType):
        return next((str(value) for value in kind.values if fold(str(value)) == fold(text)), text)
    if isinstance(kind, inspect.BoolType):
        return _YES_NO.get(text.lower(), re.sub(r"[.,]0+$", "", text))
    if isinstance(kind, inspect.StrType):
        return text.upper().replace(" ", "") if kind.pattern else " ".join(text.split())
    return _number(text, separator)


def _number(text: str, separator: str) -> str:
    """As JSON would write it, which is what msgspec reads."""
    number = re.sub("[−–]", "-", text).removeprefix("+").replace(" ", "")
    thousands = "," if separator == "," else "[,.]"
    if re.fullmatch(f"-?[1-9][0-9]{{0,2}}{thousands}[0-9]{{3}}", number):
        raise UserError(f"{quote(text)} could be thousands or a decimal. Write it without a thousands separator")
    number = number.replace(",", ".")
    number = re.sub(r"^(-?)0+(?=[0-9])", r"\1", number)  # 007 is 7
    return re.sub(r"^(-?)\.", r"\g<1>0.", number)  # .5 is 0.5


def _price(text: str) -> str:
    """No rule reads a price, so one that is not a number, such as n/a, is left blank."""
    figure = re.search(
        r"(?P<whole>[0-9]+(?:[,. '][0-9]{3}(?![0-9]))*)(?:[.,](?P<part>[0-9]+))?\s*(?P<thousands>k\b)?",
        text,
        re.IGNORECASE,
    )
    if figure is None:
        return "0"
    amount = float(f"{re.sub('[^0-9]', '', figure['whole'])}.{figure['part'] or 0}")
    return str(1000 * amount if figure["thousands"] else amount)


def _values(cells: dict[str, str], fields: dict[str, inspect.Field], separator: str) -> dict[str, str]:
    values = {}
    for key, cell in cells.items():
        if key in fields and key != "name" and _NONE.fullmatch(cell):
            if fields[key].required and isinstance(fields[key].type, inspect.IntType | inspect.FloatType):
                values[fields[key].name] = "0"
        elif cell and key in fields and fields[key].name in _PRICES:
            values[fields[key].name] = _price(cell)
        elif cell and key in fields:
            values[fields[key].name] = _cell(cell, fields[key], separator)
    return values


def read(text: str, row_types: Sequence[type[R]], known: Iterable[Row]) -> tuple[list[tuple[int, R]], list[str]]:
    """Each row with its number in the file, and the columns that were left out.

    A row that replaces a known one keeps its figures for any column that the file does not have.
    """
    separator, place, kind = _header(text, row_types)
    header, *body = _split(text, separator)[place:]
    header_number = place + 1
    fields = _fields(kind)
    keys = list(map(fold, header))
    for key in keys:
        if key in fields and keys.count(key) > 1:
            raise UserError(f"Row {header_number} has the column {quote(fields[key].name)} twice.")
    if missing := [field.name for key, field in fields.items() if field.required and key not in keys]:
        lacks = f"The header in row {header_number} lacks {', '.join(map(quote, missing))}."
        raise UserError(lacks if len(missing) == 1 else f"{lacks} {_ONLY_GEAR}")
    numbered = enumerate(body, start=header_number + 1)
    # Blank rows and repeats of the header are passed over.
    filled = [(number, cells) for number, cells in numbered if any(cells) and list(map(fold, cells)) != keys]
    if not 0 < len(filled) <= MAX_ROWS:
        raise UserError(f"A CSV file must have from 1 to {MAX_ROWS} rows under its header.")
    replaced = {fold(row.name): row for row in known if isinstance(row, kind)}
    absent = [field.name for key, field in fields.items() if key not in keys]
    rows = []
    for number, cells in filled:
        named = dict(zip(keys, cells, strict=False))
        try:
            if fold(named.get("name", "")) in ("total", "totals", "sum"):
                raise UserError("that looks like a row of totals. Take it out")
            if any(cells[len(header) :]):
                raise UserError("it has more cells than the header has columns")
            row = msgspec.convert(_values(named, fields, separator), kind, strict=False)
            if old := replaced.get(fold(row.name)):
                row = replace(row, **{name: getattr(old, name) for name in absent})
            rows.append((number, row))
        except (msgspec.ValidationError, UserError) as error:
            raise UserError(f"Row {number}: {_cause(str(error), named)}.") from None
    return rows, [name for name in header if name and fold(name) not in fields]


def _cause(message: str, cells: dict[str, str]) -> str:
    """msgspec's complaint, in terms of the file."""
    if missing := re.search(r"missing required field `(\w+)`", message):
        return f"the column {quote(missing[1])} needs a value"
    if wrong := re.search(r"(.*) - at `\$\.(\w+)`", message):
        complaint, column = wrong.groups()
        cell = cells.get(fold(column), "")
        cause = f"{quote(cell)} is not {_expected(complaint)} that fits the column {quote(column)}"
        bound = re.search(r"[<>]= \S+", complaint)
        return f"{cause} ({bound[0]})" if bound else cause
    return message


def _expected(complaint: str) -> str:
    if "`int" in complaint:
        return "a whole number"
    return "a number" if "`float" in complaint else "a value"


def respelled(row: Row, words: Vocabulary) -> Row:
    """With the cells that hold the book's own names spelled as the book spells them."""
    if isinstance(row, ModernWeapon):
        return replace(row, skill=words.indexes[kinds.ABILITY].exact.get(fold(row.skill), row.skill))
    if isinstance(row, ModernArmor):
        return replace(row, locations=row.locations.lower())
    return row
