"""The saved formats, and the way from each to the next. Any change to what is saved adds one to UPGRADES.

An upgrade works on plain JSON and never on the structs, which will have moved on. A released one never changes.
"""

import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import msgspec

from bot.resources import installed
from bot.store.records import COMBATANT, encode

Json = dict[str, Any]
RecordUpgrade = Callable[[str, Any], Any]


@dataclass(frozen=True, kw_only=True)
class Upgrade:
    script: str = ""  # in migrations/, if the schema changes
    # From a record's name and value to its new value. This one function serves tables, undo history and exports.
    record: RecordUpgrade | None = None
    entry: Callable[[Json], Json] | None = None  # for the journal


def _typed_entry(entry: Json) -> Json:
    """Format 1 kept who saw what in the keys of a dict, and told the offer of the GM's seat by its words."""
    old = entry["views"]
    own = [{"user": key.removeprefix("user:"), "text": text} for key, text in old.items() if key.startswith("user:")]
    views = {"public": old[""], "gm": old.get("gm"), "own": own}
    offers_seat = entry["kind"] == "question" and old["gm"].startswith("Become the GM")
    return {**entry, "views": views, "offers_seat": offers_seat}


# The first makes format 1, the second format 2, and so on.
UPGRADES = [
    Upgrade(script="001_tables.sql"),
    Upgrade(script="002_posts.sql", entry=_typed_entry),
    Upgrade(script="003_cards.sql"),  # its new fields all have defaults
]


def latest() -> int:
    return len(UPGRADES)


def _statements(script: str) -> Iterator[str]:
    """One at a time, since running a whole script would commit."""
    statement = ""
    for line in installed("bot.store.migrations", script).splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""


def _record(upgrade: RecordUpgrade, name: str, body: str) -> str:
    return encode(upgrade(name, msgspec.json.decode(body)))


def _earlier(upgrade: RecordUpgrade, records: str) -> str:
    bodies = msgspec.json.decode(records)
    return encode({name: _record(upgrade, name, body) if body else None for name, body in bodies.items()})


def _entry(upgrade: Callable[[Json], Json], body: str) -> str:
    return encode(upgrade(msgspec.json.decode(body)))


def _apply(db: sqlite3.Connection, number: int, upgrade: Upgrade) -> None:
    if upgrade.script:
        for statement in _statements(upgrade.script):
            db.execute(statement)
    if upgrade.record:
        db.create_function(f"record_{number}", 2, partial(_record, upgrade.record))
        db.create_function(f"earlier_{number}", 1, partial(_earlier, upgrade.record))
        db.execute(f"UPDATE records SET body = record_{number}(name, body)")
        db.execute(f"UPDATE journal SET earlier = earlier_{number}(earlier) WHERE earlier IS NOT NULL")
    if upgrade.entry:
        db.create_function(f"entry_{number}", 1, partial(_entry, upgrade.entry))
        db.execute(f"UPDATE journal SET entry = entry_{number}(entry)")


def upgrade_database(db: sqlite3.Connection, version: int) -> None:
    """All the way or not at all."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        for number, upgrade in enumerate(UPGRADES[version:], version + 1):
            _apply(db, number, upgrade)
        db.execute(f"PRAGMA user_version = {latest()}")


def upgrade_export(document: Json, version: int) -> Json:
    for upgrade in UPGRADES[version:]:
        if record := upgrade.record:
            people = [record(COMBATANT + who["name"], who) for who in document["combatants"]]
            document = {name: record(name, value) for name, value in document.items() if name != "combatants"}
            document["combatants"] = people
    return document
