"""Imports house weapons or armor from a CSV file."""

from typing import Any

from msgspec.structs import replace

from bot.commands.characters.name_checks import check_name
from bot.engine import dispatch
from bot.engine.call import Call
from bot.errors import UserError
from bot.formats import gear_csv
from bot.language.cursor import Vocabulary
from bot.language.names import fold
from bot.replies.faults import tell_fault
from bot.replies.words import some
from bot.rules import validate
from bot.rules.book import Row, Weapon
from bot.rules.classic.rows import ClassicArmor, ClassicWeapon
from bot.rules.modern.book import ModernArmor, ModernWeapon

_GEAR: dict[type[Row], str] = {
    ModernWeapon: "modern",
    ModernArmor: "modern",
    ClassicWeapon: "1986",
    ClassicArmor: "1986",
}


def import_gear(call: Call, text: str) -> None:
    book = call.scene.book
    numbered, ignored = gear_csv.read(text, sorted(_GEAR, key=lambda kind: _GEAR[kind] != book.edition))
    call.require_gm("Only the GM adds house gear.")
    if (edition := _GEAR[type(numbered[0][1])]) != book.edition:
        raise UserError(f"Those are the columns of the {edition} edition, and this table plays {book.edition}.")
    kind, column = ("weapon", "weapons") if isinstance(numbered[0][1], Weapon) else ("armor", "armor")
    known = {fold(name): row for name, row in getattr(book, column).items()}
    words = dispatch.vocabulary(call)
    rows: dict[str, Any] = {}
    for number, row in numbered:
        try:
            row = _house_row(call, words, replace(row, name=known.get(fold(row.name), row).name), kind)
            if rows.setdefault(fold(row.name), row) != row:
                raise UserError(f"“{row.name}” is in the file twice, with different figures.")
        except UserError as error:
            raise UserError(f"Row {number}: {error}") from None
    replaced = [row.name for key, row in rows.items() if known.get(key, row) != row]
    house = call.table.house
    house = replace(house, **{column: tuple(({fold(row.name): row for row in getattr(house, column)} | rows).values())})
    if len(house.weapons) + len(house.armor) > validate.MAX_HOUSE:
        raise UserError(f"A table can have at most {validate.MAX_HOUSE} house weapons and pieces of armor.")
    call.start_from(replace(call.table, house=house))
    if fault := next(validate.faults(call.scene), None):
        raise UserError(f"With that gear, I could no longer use the {tell_fault(fault)}.")
    if replaced:
        call.confirm(f"Replace the figures of {some(replaced)} at this table?\nUndo brings them back.", "Replace")
    call.private = True
    call.scene.note(
        "imported", detail=f"{len(rows)} to the house {column}: {some((row.name for row in rows.values()), 20)}"
    )
    if ignored:
        call.scene.note("import remark", detail=f"Columns left out: {some(name[:40] for name in ignored)}")


def _house_row(call: Call, words: Vocabulary, row: Row, kind: str) -> Row:
    if isinstance(row, ModernWeapon):
        row = replace(row, skill=words.indexes["ability"].exact.get(fold(row.skill), row.skill))
    elif isinstance(row, ModernArmor):
        row = replace(row, locations=row.locations.lower())
    check_name(call, row.name, readable=fold(row.name) not in words.indexes[kind].exact)
    if fault := next(validate.row_faults(call.scene.book, row), None):
        raise UserError(f"I don't know the {tell_fault(fault)}.")
    return row
