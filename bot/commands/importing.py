"""/import: a whole table, Character Builder characters, or house gear."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from bot.commands import running
from bot.commands.call import Call
from bot.commands.naming import check_name
from bot.commands.registry import command
from bot.errors import NotAllowed, UserError
from bot.language import builder, spreadsheet
from bot.language.names import fold
from bot.markup import code, plain
from bot.replies.words import count, some
from bot.rules import sheets, soundness
from bot.rules.book import Row, Weapon
from bot.rules.classic.rows import ClassicArmor, ClassicWeapon
from bot.rules.combatant import Worn
from bot.rules.events import Sheet, Status
from bot.rules.modern.book import ModernArmor, ModernWeapon
from bot.rules.table import MAX_COMBATANTS, House
from bot.store import exports

_GEAR: dict[type[Row], str] = {
    ModernWeapon: "modern",
    ModernArmor: "modern",
    ClassicWeapon: "1986",
    ClassicArmor: "1986",
}


@command("import", "Bring in Character Builder JSON, house gear as CSV, or a table from /export", "/import", file=True)
async def import_(call: Call) -> None:
    try:
        _import(call, call.order.upload)
    except UserError as error:
        raise NotAllowed(str(error)) from None  # no example line would help with a file


def _import(call: Call, upload: bytes | None) -> None:
    if upload is None:
        raise UserError(f"Send the file with {code('/import')}. In the console, give its path.")
    if len(upload) > exports.MAX_FILE:
        raise UserError(f"A file can be at most {exports.MAX_FILE // 10**6} MB.")
    try:
        text = upload.decode("utf-8-sig")
    except UnicodeError:
        raise UserError("That file is not UTF-8 text. In a spreadsheet, save it as “CSV UTF-8”.") from None
    if not text.lstrip().startswith(("{", "[")):
        _gear(call, text)
        return
    try:
        document = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise UserError(
            f"That JSON is broken: {'it is nested too deeply' if isinstance(error, RecursionError) else error}."
        ) from None
    if isinstance(document, dict) and "format" in document:
        _table(call, document)
    else:
        _characters(call, document if isinstance(document, list) else [document])


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.items() if isinstance(value, dict) else value:
            yield from _texts(item)


def _table(call: Call, document: dict[str, Any]) -> None:
    call.require_gm("Only the GM imports a whole table.")
    old, new = call.table, exports.read(document)
    if any(plain(text) != text.strip() for text in _texts(msgspec.to_builtins(new))):
        raise UserError("That export is damaged: it holds characters that cannot be shown.")
    if len({fold(name) for name in new.combatants} - {""}) < len(new.combatants) or '"' in "".join(new.combatants):
        raise UserError("That export is damaged: a combatant's name cannot be typed, or is there twice.")
    call.start_from(new)
    if fault := next(soundness.faults(call.scene), None):
        raise UserError(f"That export is damaged: I cannot use the {fault}.")
    if old.combatants or old.map or old.house != House():
        call.confirm(
            f"Replace this whole table?\nIt has {count(len(old.combatants), 'combatant')}. Undo brings it back.",
            "Replace",
        )
    call.mentioned = tuple({*new.active, *(who.owner for who in new.combatants.values() if who.owner)})
    if new.fight:
        call.seat(board_channel=call.request.place.channel)
    call.private = True
    people = count(len(new.combatants), "combatant")
    call.scene.note("imported", detail=f"a {new.edition} table with {people}{', in a fight' * bool(new.fight)}")


def _characters(call: Call, documents: list[Any]) -> None:
    scene = call.scene
    if not documents or not all(isinstance(item, dict) and set(item) & set(builder.KEYS) for item in documents):
        raise UserError("That JSON is not from the Character Builder, and not from /export.")
    if call.table.edition != "modern":
        raise UserError("The Character Builder makes characters for the modern edition, and this table plays 1986.")
    if len(documents) > MAX_COMBATANTS:
        raise UserError(f"A table holds at most {MAX_COMBATANTS} combatants.")
    built = [builder.build(document, running.vocabulary(call)) for document in documents]
    if len({fold(item.who.name) for item in built}) < len(built):
        raise UserError("Two characters in that file have the same name.")
    present = {fold(who.name): who for who in call.visible() if call.gm or who.owner == call.user}
    replaced = [present[key].name for item in built if (key := fold(item.who.name)) in present]
    names = []
    for item in built:
        old = present.get(fold(item.who.name))
        check_name(call, item.who.name, taken=old is None)
        if old:
            kept = {
                key: getattr(old, key) for key in ("name", "rank", "owner", "side", "visibility", "defend", "token")
            }
            scene.put(replace(item.who, **kept))
        else:
            sheets.add(scene, replace(item.who, owner=call.user, side="party"))
        names.append(name := old.name if old else item.who.name)
        for weapon, many in item.weapons:
            sheets.give_weapon(scene, name, weapon, many)
        for piece in item.armor:
            sheets.wear(scene, name, Worn(piece, scene.book.piece(piece).covers))
        scene.rules.set_wound(scene, name, item.wound)
    if replaced:
        call.confirm(
            f"Replace {some(replaced)}?\nThe file's sheet and wounds take over. Undo brings them back.", "Replace"
        )
    elif len(names) == 1:
        scene.update(active={**call.table.active, call.user: names[0]})
    call.private = True
    scene.note("imported", detail=some(names, 20))
    scene.events += [Sheet(name) if len(names) == 1 else Status(name) for name in names]
    for remark in (remark for item in built for remark in item.remarks):
        scene.note("import remark", detail=remark)


def _gear(call: Call, text: str) -> None:
    book = call.scene.book
    numbered, ignored = spreadsheet.read(text, list(_GEAR))
    call.require_gm("Only the GM adds house gear.")
    if (edition := _GEAR[type(numbered[0][1])]) != book.edition:
        raise UserError(f"Those are the columns of the {edition} edition, and this table plays {book.edition}.")
    weapons = isinstance(numbered[0][1], Weapon)
    known = {fold(name): name for name in (book.weapons if weapons else book.armor)}
    rows: dict[str, Any] = {}
    for number, row in numbered:
        try:
            row = _house_row(
                call, replace(row, name=known.get(fold(row.name), row.name)), "weapon" if weapons else "armor"
            )
            if rows.setdefault(fold(row.name), row) != row:
                raise UserError(f"“{row.name}” is in the file twice, with different figures.")
        except UserError as error:
            raise UserError(f"Row {number}: {error}") from None
    replaced = [
        row.name
        for key, row in rows.items()
        if key in known and (book.weapons if weapons else book.armor)[row.name] != row
    ]
    column, house = "weapons" if weapons else "armor", call.table.house
    house = replace(house, **{column: tuple(({fold(row.name): row for row in getattr(house, column)} | rows).values())})
    if len(house.weapons) + len(house.armor) > soundness.MAX_HOUSE:
        raise UserError(f"A table can have at most {soundness.MAX_HOUSE} house weapons and pieces of armor.")
    call.start_from(replace(call.table, house=house))
    if fault := next(soundness.faults(call.scene), None):
        raise UserError(f"With that gear, I could no longer use the {fault}.")
    if replaced:
        call.confirm(f"Replace the figures of {some(replaced)} at this table?\nUndo brings them back.", "Replace")
    call.private = True
    call.scene.note(
        "imported", detail=f"{len(rows)} to the house {column}: {some((row.name for row in rows.values()), 20)}"
    )
    if ignored:
        call.scene.note("import remark", detail=f"Columns left out: {some(name[:40] for name in ignored)}")


def _house_row(call: Call, row: Row, kind: str) -> Row:
    words = running.vocabulary(call)
    if isinstance(row, ModernWeapon):
        row = replace(row, skill=words.indexes["ability"].exact.get(fold(row.skill), row.skill))
    elif isinstance(row, ModernArmor):
        row = replace(row, locations=row.locations.lower())
    check_name(call, row.name, readable=fold(row.name) not in words.indexes[kind].exact)
    if fault := next(soundness.row_faults(call.scene.book, row), None):
        raise UserError(f"I don't know the {fault}.")
    return row
