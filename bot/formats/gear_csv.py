"""Reads house weapons or armor from CSV, as people and spreadsheets save it."""

import csv
import io
import re
from collections.abc import Sequence
from typing import TypeVar

import msgspec
from msgspec import inspect

from bot.errors import UserError
from bot.language.names import fold
from bot.language.terms import quote
from bot.markup import plain
from bot.rules.book import Row

R = TypeVar("R", bound=Row)

MAX_ROWS = 500
_HEADER_WITHIN = 50  # rows
_YES_NO = {"yes": "1", "y": "1", "x": "1", "true": "1", "no": "0", "n": "0", "false": "0"}


def _fields(kind: type[Row]) -> dict[str, inspect.Field]:
    shape = inspect.type_info(kind)
    assert isinstance(shape, inspect.StructType)
    return {fold(field.name): field for field in shape.fields}


def _split(text: str, separator: str) -> list[list[str]]:
    try:
        return [
            [plain(cell) for cell in row]
            for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        ]
    except csv.Error as error:
        raise UserError(f"That CSV file is broken: {error}.") from None


def _header(text: str, kinds: Sequence[type[R]]) -> tuple[str, int, type[R]]:
    """The separator, the header's row and the kind of row that together explain the most columns."""
    top = "\n".join(text[:20_000].splitlines()[:_HEADER_WITHIN])
    known = {kind: _fields(kind).keys() for kind in kinds}
    fits = [
        (len(columns & known[kind]), separator, place, kind)
        for separator in ",;\t|"
        for place, row in enumerate(_split(top, separator))
        if "name" in (columns := set(map(fold, row)))
        for kind in kinds
    ]
    best = max(fits, key=lambda fit: fit[0], default=None)
    if best is None or best[0] < 2:
        raise UserError("That file is neither JSON nor a CSV with a header row of name and the other columns.")
    return best[1:]


def _cell(text: str, field: inspect.Field, separator: str) -> str:
    kind = field.type.types[0] if isinstance(field.type, inspect.UnionType) else field.type
    if isinstance(kind, inspect.LiteralType):
        return next((str(value) for value in kind.values if fold(str(value)) == fold(text)), text)
    if isinstance(kind, inspect.BoolType):
        return _YES_NO.get(text.lower(), re.sub(r"[.,]0+$", "", text))
    if isinstance(kind, inspect.StrType):
        return text.upper().replace(" ", "") if kind.pattern else " ".join(text.split())
    number = re.sub("[−–]", "-", text).removeprefix("+").replace(" ", "")
    if re.fullmatch(rf"-?[1-9][0-9]{{0,2}}[{',' if separator == ',' else ',.'}][0-9]{{3}}", number):
        raise UserError(f"{quote(text)} could be thousands or a decimal. Write it without a thousands separator")
    return re.sub(
        r"^(-?)(?:0+(?=[0-9])|(?=\.))",
        lambda found: found[1] + "0" * (found.end() == len(found[1])),
        number.replace(",", "."),
    )


def read(text: str, kinds: Sequence[type[R]]) -> tuple[list[tuple[int, R]], list[str]]:
    """Each row with its number in the file, and the columns that were left out."""
    separator, place, kind = _header(text, kinds)
    header, *body = _split(text, separator)[place:]
    fields, keys = _fields(kind), list(map(fold, header))
    if twice := next((key for key in keys if key in fields and keys.count(key) > 1), None):
        raise UserError(f"Row {place + 1} has the column {quote(fields[twice].name)} twice.")
    filled = [
        (number, cells) for number, cells in enumerate(body, place + 2) if any(cells) and list(map(fold, cells)) != keys
    ]
    if not 0 < len(filled) <= MAX_ROWS:
        raise UserError(f"A CSV file must have from 1 to {MAX_ROWS} rows under its header.")
    rows = []
    for number, cells in filled:
        try:
            if "name" in keys[: len(cells)] and fold(cells[keys.index("name")]) in ("total", "totals", "sum"):
                raise UserError("that looks like a row of totals. Take it out")
            if any(cells[len(header) :]):
                raise UserError("it has more cells than the header has columns")
            named = ((fields[key], cell) for key, cell in zip(keys, cells, strict=False) if cell and key in fields)
            values = {field.name: _cell(cell, field, separator) for field, cell in named}
            rows.append((number, msgspec.convert(values, kind, strict=False)))
        except (msgspec.ValidationError, UserError) as error:
            raise UserError(f"Row {number}: {_cause(str(error), dict(zip(keys, cells, strict=False)))}.") from None
    return rows, [name for name in header if name and fold(name) not in fields]


def _cause(message: str, cells: dict[str, str]) -> str:
    """msgspec's complaint, in terms of the file."""
    if missing := re.search(r"missing required field `(\w+)`", message):
        return f"the column {quote(missing[1])} needs a value"
    if wrong := re.search(r"(.*) - at `\$\.(\w+)`", message):
        number = "a whole number" if "`int" in wrong[1] else "a number" if "`float" in wrong[1] else "a value"
        bound = re.search(r"[<>]= \S+", wrong[1])
        cell, limit = quote(cells.get(fold(wrong[2]), "")), f" ({bound[0]})" if bound else ""
        return f"{cell} is not {number} that fits the column {quote(wrong[2])}{limit}"
    return message
