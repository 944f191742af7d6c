"""Brings copies of characters and encounters from the caller's library to the table."""

import re

import msgspec
from msgspec.structs import replace

from bot.commands.characters.npc import numbered, numbered_in_view
from bot.commands.characters.stored_characters import bring_in
from bot.commands.library.library import NAMED, chosen
from bot.controls import Button
from bot.engine import libraries
from bot.engine.call import Call
from bot.engine.order import Allowed, Appealed
from bot.engine.registry import command
from bot.formats import library_item
from bot.language.names import fold
from bot.replies import start_buttons
from bot.replies.words import some
from bot.rules import sheets
from bot.rules.campaign import stage
from bot.rules.combatant import kind_of
from bot.rules.map import maps, ready_maps

_OFF_STAGE = re.compile(r"(^|\s+)off[ -]?stage$", re.IGNORECASE)


@command("char load", "Bring a character from your library", "/char load Amy", syntax=NAMED)
async def load_character(call: Call) -> None:
    if call.order.upload and isinstance(call.order.origin, Appealed | Allowed):
        call.terms.use(*call.terms.left)
        kept = library_item.read(msgspec.json.decode(call.order.upload))
    else:
        kept = await chosen(call, "character")
    bring_in(call, libraries.unpack(call, kept))


@command(
    "fight load",
    "Add an encounter from your library, beside the party or off stage",
    "/fight load Ford",
    "/fight load Ford offstage",
    syntax=NAMED,
    gm=True,
)
async def load_encounter(call: Call) -> None:
    scene = call.scene
    call.line.text, offstage = _OFF_STAGE.subn("", call.line.text)
    kept = await chosen(call, "encounter")
    npcs = libraries.unpack(call, kept)
    new_ground = kept.table.map is not None and kept.table.map != call.table.map
    if new_ground:
        if call.table.map:
            call.confirm(f"Put {kept.label.name}'s map in place of this one?\nEveryone is placed anew.", "Load")
        maps.resize(scene, None)
        maps.resize(scene, kept.table.map)
    ranks = {}  # by their saved names, since a name may change on the way
    for who in npcs:
        name = who.name
        if fold(name) in map(fold, call.table.combatants):
            is_hidden = offstage or who.out_of_sight
            base = kind_of(name)
            (name,) = numbered(base, 1, call.table.combatants) if is_hidden else numbered_in_view(call, base, 1)
        taken = who.token is not None and maps.occupants(scene, [(who.token.column, who.token.row)])
        sheets.add(scene, replace(who, name=name, token=None if taken else who.token, aboard=""))
        ranks[who.name] = scene.last_rank
    by_rank = {who.rank: who.name for who in call.table.combatants.values()}
    names = {saved: by_rank[rank] for saved, rank in ranks.items()}
    for who in npcs:
        scene.change(names[who.name], aboard=names.get(who.aboard, ""))
    loaded = list(names.values())
    living = [who.name for who in call.table.combatants.values() if not scene.dead(who)]
    ready_maps.deploy(scene, living if new_ground else loaded)
    for name in loaded if offstage else ():
        stage.send_off(scene, name)
    scene.note("loaded off stage" if offstage else "loaded", names=some(loaded) or "its map", thing=kept.label.name)
    call.outcome.private = True
    if not call.table.fight:
        call.outcome.buttons.append(start_buttons.START_FIGHT)
    elif not offstage:
        call.outcome.buttons.append(start_buttons.BRING_IN)
    call.outcome.buttons.append(Button("Odds", "/odds fight"))
