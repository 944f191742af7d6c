"""Imports characters from the Character Builder's JSON."""

from typing import Any

from msgspec.structs import replace

from bot.commands.characters.name_checks import check_name
from bot.engine import dispatch
from bot.engine.call import Call
from bot.errors import UserError
from bot.formats import character_builder
from bot.language.names import fold
from bot.replies.words import some
from bot.rules import sheets
from bot.rules.combatant import Worn
from bot.rules.events import Sheet, Status
from bot.rules.table import MAX_COMBATANTS


def import_characters(call: Call, documents: list[Any]) -> None:
    scene = call.scene
    if not documents or not all(
        isinstance(item, dict) and set(item) & set(character_builder.KEYS) for item in documents
    ):
        raise UserError("That JSON is not from the Character Builder, and not from /export.")
    if call.table.edition != "modern":
        raise UserError("The Character Builder makes characters for the modern edition, and this table plays 1986.")
    if len(documents) > MAX_COMBATANTS:
        raise UserError(f"A table holds at most {MAX_COMBATANTS} combatants.")
    words = dispatch.vocabulary(call)
    built = [character_builder.build(document, words) for document in documents]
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
    call.private = call.gm or not replaced  # a player's new sheet can mend wounds, so the table hears of it
    scene.note("imported", detail=some(names, 20))
    scene.events += [Sheet(name) if len(names) == 1 else Status(name) for name in names]
    for remark in (remark for item in built for remark in item.remarks):
        scene.note("import remark", detail=remark)
