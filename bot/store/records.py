"""A table as named pieces of JSON, and the difference between two tables."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import asdict, fields, replace

from bot.rules.combatant import Combatant
from bot.rules.table import Table

# A record's JSON by its name. None says that there is no such record.
Records = dict[str, str | None]

SEATS = "seats"  # the one record that is no part of the game
COMBATANT = "combatant:"
_TYPES = {field.name: field.type for field in fields(Table)}


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _changed(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    if old is new:
        return []
    gone = [name for name in old if name not in new]
    return gone + [name for name, value in new.items() if old.get(name) is not value and old.get(name) != value]


def difference(old: Table, new: Table) -> tuple[Records, Records]:
    """The records that differ: as they were, and as they are."""
    if old is new:
        return {}, {}
    names = [name for name in _changed(asdict(old), asdict(new)) if name != "combatants"]
    people = _changed(old.combatants, new.combatants)

    def side(table: Table) -> Records:
        present = table.combatants
        return {
            **{name: encode(getattr(table, name)) for name in names},
            **{COMBATANT + name: encode(present[name]) if name in present else None for name in people},
        }

    return side(old), side(new)


def restored(table: Table, records: Mapping[str, str | None]) -> Table:
    """The table with these records in place of its own."""
    combatants, changes = dict(table.combatants), {}
    for name, body in records.items():
        if body is None:
            combatants.pop(name.removeprefix(COMBATANT), None)
        elif name.startswith(COMBATANT):
            combatants[name.removeprefix(COMBATANT)] = msgspec.json.decode(body, type=Combatant)
        else:
            changes[name] = msgspec.json.decode(body, type=_TYPES[name])
    return replace(table, combatants=dict(sorted(combatants.items(), key=lambda item: item[1].rank)), **changes)
