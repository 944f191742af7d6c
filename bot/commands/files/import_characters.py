"""Imports characters from the Character Builder's JSON."""

from typing import Any

from msgspec.structs import replace

from bot.commands.characters.name_checks import check_name, require_room
from bot.engine.call import Call
from bot.errors import UserError
from bot.formats import character_builder
from bot.formats.character_builder import Built
from bot.language.names import fold
from bot.replies.words import some
from bot.rules import sheets
from bot.rules.book import Feature
from bot.rules.combatant import Combatant, Worn
from bot.rules.events import Sheet, Status
from bot.rules.table import MAX_COMBATANTS


def import_characters(call: Call, documents: list[Any]) -> None:
    scene = call.scene
    characters = _read(call, documents)
    present = {fold(who.name): who for who in call.targets.visible() if call.rights.controls(who)}
    earlier = [present.get(fold(built.who.name)) for built in characters]
    names = [_seat(call, built, old) for built, old in zip(characters, earlier, strict=True)]
    require_room(call)
    replaced = [old.name for old in earlier if old]
    if replaced:
        question = f"Replace {some(replaced)}?\nThe file's sheet and wounds take over. Undo brings them back."
        call.confirm(question, "Replace")
    elif len(names) == 1:
        scene.update(active={**call.table.active, call.user: names[0]})
    call.outcome.private = call.rights.gm  # the table hears of whatever a player brings to it
    scene.note("imported", detail=some(names, 20))
    scene.events += [Sheet(names[0])] if len(names) == 1 else [Status(name) for name in names]
    for built in characters:
        for remark in built.remarks:
            scene.note("import remark", detail=remark)


def _read(call: Call, documents: list[Any]) -> list[Built]:
    if what := character_builder.catalog_of(documents):
        hint = " House weapons and armor come in as CSV." if what in ("weapons", "armor") else ""
        raise UserError(f"That JSON is a list of {what}, and holds no characters.{hint}")
    if not documents or not all(map(character_builder.recognises, documents)):
        raise UserError("That JSON is not from the Character Builder, and not from /export.")
    if Feature.CHARACTER_BUILDER not in call.scene.book.features:
        plays = call.table.edition
        raise UserError(f"The Character Builder makes characters for the modern edition, and this table plays {plays}.")
    if len(documents) > MAX_COMBATANTS:
        raise UserError(f"A table holds at most {MAX_COMBATANTS} combatants.")
    words = call.vocabulary()
    characters = [character_builder.build(document, words) for document in documents]
    if len({fold(built.who.name) for built in characters}) < len(characters):
        raise UserError("Two characters in that file have the same name.")
    return characters


def _seat(call: Call, built: Built, old: Combatant | None) -> str:
    """Put a character at the table, in the place of an old one if there is one. Returns their name there."""
    scene = call.scene
    check_name(call, built.who.name, taken=old is None)
    if old:
        placed = replace(built.who, name=old.name, rank=old.rank, owner=old.owner, side=old.side, token=old.token)
        scene.put(replace(placed, visibility=old.visibility, defend=old.defend))
    else:
        sheets.add(scene, replace(built.who, owner=call.user, side="party"))
    name = (old or built.who).name
    for weapon, many in built.weapons:
        sheets.give_weapon(scene, name, weapon, many)
    for piece in built.armor:
        sheets.wear(scene, name, Worn(piece, scene.book.piece(piece).covers))
    scene.rules.set_wound(scene, name, built.wound)
    return name
