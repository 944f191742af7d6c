"""The caller's library, as a handler uses it. What it writes goes in the command's one transaction."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from bot.books import edition_of
from bot.engine.call import Call
from bot.errors import NotAllowed
from bot.formats import library_item
from bot.formats.library_item import LibraryItem
from bot.language.names import fold
from bot.replies.words import some
from bot.rules.characters import sheet_copies
from bot.rules.combatant import Combatant
from bot.rules.table import MAX_HOUSE
from bot.store.library import MAX_BYTES, MAX_THINGS, Library, Listing, Row, Shelf


def own(call: Call) -> Library:
    """The caller's library. It is empty for a line that somebody else has the bot run again."""
    return call.store.library(call.user if call.user == call.request.user else "")


async def find(call: Call, shelf: Shelf, name: str) -> LibraryItem | None:
    """The item of that name in the caller's library, if there is one."""
    body = await own(call).find(fold(name), shelf)
    return library_item.read(msgspec.json.decode(body)) if body else None


async def listing(call: Call, *shelves: Shelf) -> list[Listing]:
    """What is on these shelves of the caller's library, or with none named, on all."""
    return await own(call).listing(*shelves)


async def keep(call: Call, things: Sequence[LibraryItem]) -> None:
    """Put items in the caller's library, asking first if that overwrites any."""
    if call.user != call.request.user:
        raise NotAllowed("Only its owner writes in a library.")
    rows = [Row(fold(kept.label.name), kept.label.shelf, kept.label.name, library_item.write(kept)) for kept in things]
    sizes = {(listed.key, listed.shelf): listed.size for listed in await listing(call)}
    overwritten = [row.name for row in rows if (row.key, row.shelf) in sizes]
    sizes |= {(row.key, row.shelf): len((row.body or "").encode()) for row in rows}
    if len(sizes) > MAX_THINGS or sum(sizes.values()) > MAX_BYTES:
        raise NotAllowed(f"A library holds {MAX_THINGS} things, or {MAX_BYTES // 1000} KB. Remove some first.")
    if overwritten:
        call.confirm(
            f"Overwrite {some(overwritten)} in your library?\nUndo cannot bring the old one back.", "Overwrite"
        )
    call.outcome.writes.library += rows
    call.outcome.private = True


def unpack(call: Call, kept: LibraryItem) -> list[Combatant]:
    """Return an item's sheets, and give this table the house gear that they need."""
    if kept.table.edition != call.table.edition:
        editions = f"is for the {kept.table.edition} edition, and this table plays {call.table.edition}"
        raise NotAllowed(f"{kept.label.name} {editions}.")
    table = sheet_copies.with_gear_of(call.table, kept.table)
    if len(table.house.weapons) + len(table.house.armor) > MAX_HOUSE:
        raise NotAllowed(f"{kept.label.name} brings house gear, and a table holds at most {MAX_HOUSE} pieces.")
    own = call.table.house
    new = [f"{row.name} (DC {row.dc})" for row in table.house.weapons if row not in own.weapons]
    new += [row.name for row in table.house.armor if row not in own.armor]
    if new:
        if call.rights.gms and not call.rights.gm:
            # The GM allows what they were shown, whatever becomes of the library meanwhile.
            call.order = replace(call.order, upload=library_item.write(kept).encode())
            call.scene.breach("brings house gear", gear=some(new))
        else:
            call.scene.note("house gear comes along", gear=some(new))
    call.scene.start_from(table, edition_of(table))
    people = kept.table.combatants.values()
    return [replace(who, noted_at=call.scene.number) if who.secret_note else who for who in people]
