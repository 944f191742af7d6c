"""One thing from a library. It is written as a small table in the export format, so the same upgrades serve it."""

from collections.abc import Sequence
from typing import Any

import msgspec

from bot.errors import UserError
from bot.formats import table_export
from bot.rules.table import Table
from bot.rules.values import Frozen, Name
from bot.store.library import Shelf

SHELF = "shelf"  # the key that tells such a document from a whole table's
LIBRARY = "library"


class Label(Frozen, omit_defaults=True):
    shelf: Shelf
    name: Name
    line: str = ""  # of a named roll


class LibraryItem(Frozen):
    label: Label
    table: Table


def _without_defaults(value: msgspec.Struct) -> dict[str, Any]:
    defaults = {
        part.name: part.default if part.default_factory is msgspec.NODEFAULT else part.default_factory()
        for part in msgspec.structs.fields(value)
    }
    return {name: part for name, part in msgspec.structs.asdict(value).items() if part != defaults[name]}


def write(kept: LibraryItem) -> str:
    people = [_without_defaults(who) for who in kept.table.combatants.values()]
    table = {**_without_defaults(kept.table), "edition": kept.table.edition, "combatants": people}
    return msgspec.json.encode({"format": table_export.FORMAT, **msgspec.to_builtins(kept.label), **table}).decode()


def read(document: object) -> LibraryItem:
    try:
        fields = msgspec.convert(document, dict[str, Any])
        label = msgspec.convert(fields, Label)
    except msgspec.ValidationError as error:
        raise UserError(f"That export is damaged: {error}.") from None
    kept = LibraryItem(label, table_export.read(fields))
    if label.shelf in ("character", "npc") and len(kept.table.combatants) != 1:
        raise UserError("That export is damaged: it should hold one sheet.")
    return kept


def write_library(bodies: Sequence[str]) -> bytes:
    things = [msgspec.Raw(body) for body in bodies]
    return msgspec.json.encode({"format": table_export.FORMAT, LIBRARY: things}) + b"\n"
