"""Imports a whole table from /export."""

from collections.abc import Iterator
from typing import Any

import msgspec

from bot.books import edition_of
from bot.engine.call import Call
from bot.errors import UserError
from bot.formats import table_export, validation
from bot.formats.faults import tell_fault
from bot.language.names import fold
from bot.language.terms import quote
from bot.markup import plain
from bot.replies.words import count, some
from bot.rules.scene import AnyScene, Scene
from bot.rules.table import House, Table


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.items() if isinstance(value, dict) else value:
            yield from _texts(item)


def require_sound(call: Call, table: Table) -> AnyScene:
    """Returns a scene at that table."""
    for text in _texts(msgspec.to_builtins(table)):
        if plain(text) != text.strip():
            odd = next((character for character in text if plain(f"a{character}a") != f"a{character}a"), text[-1])
            raise UserError(
                f"In that export, {quote(plain(text))} holds the odd character U+{ord(odd):04X}. Retype it."
            )
    names = table.combatants
    if len({fold(name) for name in names} - {""}) < len(names) or '"' in "".join(names):
        raise UserError("That export is damaged: a combatant's name cannot be typed, or is there twice.")
    scene: AnyScene = Scene(table, edition_of(table), call.scene.dice)
    if fault := next(validation.faults(scene), None):
        raise UserError(f"That export is damaged: I cannot use the {tell_fault(fault)}.")
    return scene


def import_table(call: Call, document: dict[str, Any]) -> None:
    call.rights.require_gm("Only the GM imports a whole table.")
    old = call.table
    new = table_export.read(document)
    require_sound(call, new)
    call.start_from(new)
    for who in new.combatants.values():
        if who.secret_note and who.noted_at < call.viewer().gm_since:  # whoever brings the file has read it
            call.scene.change(who.name, noted_at=call.scene.number)
    if old.combatants or old.map or old.house != House():
        call.confirm(
            f"Replace this whole table?\nIt has {count(len(old.combatants), 'combatant')}. Undo brings it back.",
            "Replace",
        )
    call.outcome.mentioned = tuple({*new.active, *(who.owner for who in new.combatants.values() if who.owner)})
    if new.fight:
        call.keep_board_here()
    # Its buttons carry the numbers of another log, which this one must not give out again.
    call.seat(last_used=max(call.seats.last_used, *validation.entry_numbers(new)))
    call.outcome.private = True
    people = count(len(new.combatants), "combatant")
    fighting = ", in a fight" if new.fight else ""
    call.scene.note("imported", contents=f"a {new.edition} table with {people}{fighting}")
    if unknown := table_export.unknown_fields(document):
        call.scene.note("import remark", text=f"Fields left out: {some(plain(name)[:40] for name in unknown)}")
