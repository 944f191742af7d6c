"""Imports one character from /export, or a whole library."""

from typing import Any

from bot.commands.characters.stored_characters import bring_in
from bot.commands.files.import_table import require_sound
from bot.engine import libraries
from bot.engine.call import Call
from bot.errors import UserError
from bot.formats import library_item, table_export
from bot.formats.library_item import LibraryItem
from bot.language.names import fold
from bot.markup import plain
from bot.rules.characters import sheet_copies
from bot.rules.combatant import MAX_NAME
from bot.rules.table import Table
from bot.store.library import MAX_THINGS


def _checked(call: Call, document: object) -> LibraryItem:
    """Nothing of a fight, and nobody's ownership, comes in with it."""
    kept = library_item.read(document)
    label = kept.label
    name = label.name
    unreadable = any(plain(text) != text for text in (name, label.line)) or '"' in name
    if unreadable or not fold(name) or len(name) > MAX_NAME:
        raise UserError("That export is damaged: a name in it cannot be typed.")
    scene = require_sound(call, kept.table)
    people = {who.name: sheet_copies.as_first_met(scene, who) for who in kept.table.combatants.values()}
    return LibraryItem(label, Table(kept.table.edition, combatants=people, map=kept.table.map, house=kept.table.house))


def import_character(call: Call, document: dict[str, Any]) -> None:
    kept = _checked(call, document)
    if kept.label.shelf != "character":
        raise UserError(f"That file holds one {kept.label.shelf}, which comes in only as a part of a library.")
    bring_in(call, libraries.unpack(call, kept))


def read_library(call: Call, document: dict[str, Any]) -> list[LibraryItem]:
    table_export.upgraded({**document, "combatants": []})
    things = document[library_item.LIBRARY]
    if not isinstance(things, list) or not 0 < len(things) <= MAX_THINGS:
        raise UserError(f"A library's file holds from 1 to {MAX_THINGS} things.")
    return [_checked(call, thing) for thing in things]
