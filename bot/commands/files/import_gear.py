"""Imports house weapons or armor from a CSV file."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from bot.books import EDITIONS, printed
from bot.commands.characters.name_checks import claim, require_distinct
from bot.engine.call import Call
from bot.errors import UserError
from bot.formats import gear_csv, validation
from bot.formats.faults import tell_fault
from bot.language import kinds
from bot.language.names import fold
from bot.replies.words import some
from bot.rules.book import Row, Weapon
from bot.rules.table import MAX_HOUSE, House

R = TypeVar("R", bound=Row)


def import_gear(call: Call, text: str) -> None:
    book = call.scene.book
    books = [book, *(printed(edition).book for edition in EDITIONS if edition != book.edition)]
    editions = {row: other.edition for other in books for row in (other.weapon_row, other.armor_row)}
    numbered, ignored = gear_csv.read(text, list(editions), known=[*book.weapons.values(), *book.armor.values()])
    call.rights.require_gm("Only the GM adds house gear.")
    _, first = numbered[0]
    if (edition := editions[type(first)]) != book.edition:
        raise UserError(f"Those are the columns of the {edition} edition, and this table plays {book.edition}.")
    weapons = isinstance(first, Weapon)
    known: dict[str, Row] = _by_name(book.weapons.values() if weapons else book.armor.values())
    rows = _checked(call, numbered, known)
    house = call.table.house
    if weapons:
        _install(call, replace(house, weapons=tuple((_by_name(house.weapons) | rows).values())))
    else:
        _install(call, replace(house, armor=tuple((_by_name(house.armor) | rows).values())))
    if replaced := [row.name for key, row in rows.items() if known.get(key, row) != row]:
        call.confirm(f"Replace the figures of {some(replaced)} at this table?\nUndo brings them back.", "Replace")
    call.outcome.private = True
    names = some((row.name for row in rows.values()), 20)
    call.scene.note("imported", contents=f"{len(rows)} to the house {'weapons' if weapons else 'armor'}: {names}")
    if ignored:
        call.scene.note("import remark", text=f"Columns left out: {some(name[:40] for name in ignored)}")


def _by_name(rows: Iterable[R]) -> dict[str, R]:
    return {fold(row.name): row for row in rows}


def _checked(call: Call, numbered: Iterable[tuple[int, Row]], known: Mapping[str, Row]) -> dict[str, Any]:
    """The file's rows, spelled as the book spells them."""
    words = call.vocabulary()
    rows: dict[str, Row] = {}
    for number, written in numbered:
        key = fold(written.name)
        row = gear_csv.respelled(replace(written, name=known.get(key, written).name), words)
        kind = kinds.WEAPON if isinstance(row, Weapon) else kinds.ARMOR
        try:
            if key not in words.indexes[kind].exact:
                require_distinct(call, row.name)
            claim(call, row.name)
            if fault := next(validation.row_faults(call.scene.book, row), None):
                raise UserError(f"I don't know the {tell_fault(fault)}.")
            if rows.setdefault(key, row) != row:
                raise UserError(f"“{row.name}” is in the file twice, with different figures.")
        except UserError as error:
            raise UserError(f"Row {number}: {error}") from None
    return rows


def _install(call: Call, house: House) -> None:
    if len(house.weapons) + len(house.armor) > MAX_HOUSE:
        raise UserError(f"A table can have at most {MAX_HOUSE} house weapons and pieces of armor.")
    call.start_from(replace(call.table, house=house))
    if fault := next(validation.faults(call.scene), None):
        raise UserError(f"With that gear, I could no longer use the {tell_fault(fault)}.")
