"""The export format: a table as one JSON document."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from bot.errors import UserError
from bot.formats.misfits import misfit
from bot.rules.combatant import Combatant
from bot.rules.table import Table
from bot.rules.values import Frozen
from bot.store import upgrades

FORMAT = upgrades.latest()
MAX_FILE = 1_000_000  # bytes


class _Roster(Frozen):
    combatants: list[Combatant]


def _document(content: dict[str, object]) -> bytes:
    compact = msgspec.json.encode({"format": FORMAT, **content})
    readable = msgspec.json.format(compact, indent=1) + b"\n"
    return readable if len(readable) <= MAX_FILE else compact


def write(table: Table) -> bytes:
    return _document({**asdict(table), "combatants": list(table.combatants.values())})


def write_partial(edition: str, combatants: Sequence[object]) -> bytes:
    return _document({"partial": True, "edition": edition, "combatants": combatants})


def upgraded(document: dict[str, Any]) -> dict[str, Any]:
    """The document as this release would have written it."""
    version = document.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise UserError("That export is from a newer foresight-bot. Upgrade this one.")
    if version is None or version not in range(1, FORMAT + 1):
        raise UserError("That export's format is not known.")
    if document.get("partial"):
        raise UserError("That is a player's export, which holds only a part of the table. Use the GM's.")
    try:
        return {**upgrades.upgrade_export(document, int(version)), "format": FORMAT}
    except (LookupError, TypeError, ValueError, AttributeError):
        raise UserError(f"That export is damaged: it does not have the shape of format {version}.") from None


def read(document: dict[str, Any]) -> Table:
    """Only the shape is checked here. Whether its names mean anything is for the rules to say."""
    document = upgraded(document)
    try:
        people = msgspec.convert(document, _Roster, strict=False).combatants
        table = msgspec.convert({**document, "combatants": {}}, Table, strict=False)
    except msgspec.ValidationError as error:
        raise UserError(f"That export is damaged: {misfit(error, document)}.") from None
    if len({who.name for who in people}) < len(people):
        raise UserError("That export is damaged: two combatants share a name.")
    if any(earlier.rank >= later.rank for earlier, later in pairwise(people)):
        people = [replace(who, rank=rank) for rank, who in enumerate(people, 1)]
    return replace(table, combatants={who.name: who for who in people})


def unknown_fields(document: dict[str, Any]) -> list[str]:
    """Of a document that `read` has taken. A slip in an edited file would otherwise pass for a default."""
    document = upgraded(document)
    unknown = [key for key in document if key not in ("format", *Table.__struct_fields__)]
    unknown += [key for who in document["combatants"] for key in who if key not in Combatant.__struct_fields__]
    return list(dict.fromkeys(unknown))
