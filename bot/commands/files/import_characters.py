"""Imports characters from the Character Builder."""

from typing import Any

from bot.commands.characters.stored_characters import bring_in
from bot.engine.call import Call
from bot.errors import UserError
from bot.formats import character_builder
from bot.formats.character_builder import Built
from bot.language.names import fold
from bot.rules import sheets
from bot.rules.book import Feature
from bot.rules.combatant import Combatant, Worn
from bot.rules.scene import AnyScene, Scene
from bot.rules.table import MAX_COMBATANTS


def import_characters(call: Call, documents: list[Any]) -> None:
    characters = _read(call, documents)
    bring_in(call, [_equipped(call.scene, built) for built in characters])
    for built in characters:
        for remark in built.remarks:
            call.scene.note("import remark", text=remark)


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


def _equipped(scene: AnyScene, built: Built) -> Combatant:
    aside: AnyScene = Scene(scene.table, scene.edition, scene.dice)
    name = aside.put(built.who).name
    for weapon, many in built.weapons:
        sheets.give_weapon(aside, name, weapon, many)
    for piece in built.armor:
        sheets.wear(aside, name, Worn(piece, scene.book.piece(piece).covers))
    aside.rules.set_wound(aside, name, built.wound)
    return aside[name]
