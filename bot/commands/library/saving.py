"""Puts copies of characters, NPCs, encounters and rolls in the caller's library."""

from msgspec.structs import replace

from bot.commands.characters.name_checks import require_typeable
from bot.commands.library.library import NAMED, typed_name
from bot.engine import libraries, saved_rolls, trials
from bot.engine.call import Call
from bot.engine.registry import COMMANDS, command
from bot.errors import Incomplete, NotAllowed, UserError
from bot.formats.library_item import Label, LibraryItem
from bot.language import kinds
from bot.language.names import fold
from bot.language.syntax import Syntax
from bot.language.terms import quote
from bot.rules.characters import sheet_copies
from bot.rules.combatant import MAX_NAME, Combatant, kind_of
from bot.rules.table import Table

MAX_ROLL = 200  # characters


async def _save(call: Call, label: Label, table: Table, use: str) -> None:
    await libraries.keep(call, [LibraryItem(label, table)])
    call.scene.note("shelved", thing=label.name, line=use)


def _npcs(call: Call) -> list[Combatant]:
    """With the secret notes that the caller may read."""
    return [call.viewer().sheet(who) for who in call.table.combatants.values() if not who.owner]


@command("char save", "Keep a character in your library", "/char save", syntax=Syntax(names=(kinds.COMBATANT,)))
async def save_character(call: Call) -> None:
    who = call.targets.sheet()
    call.rights.require_control(who)
    table = sheet_copies.packed(call.scene, [sheet_copies.unhurt(call.scene, who)])
    await _save(call, Label("character", who.name), table, use=f"/char load {who.name}")


@command("npc save", "Keep an NPC in your library", "/npc save Thug", syntax=NAMED, gm=True)
async def save_npc(call: Call) -> None:
    name = typed_name(call)
    npcs = _npcs(call)
    fitting = [who for who in npcs if fold(name) in (fold(who.name), fold(kind_of(who.name)))]
    if not fitting:
        raise Incomplete("Which NPC? Give its whole name.", kind_of(npcs[0].name) if npcs and not name else "")
    kind = kind_of(fitting[0].name)
    copy = replace(sheet_copies.unhurt(call.scene, fitting[0]), name=kind, secret_note=fitting[0].secret_note)
    table = sheet_copies.packed(call.scene, [copy])
    await _save(call, Label("npc", kind), table, use=f'/npc 3 "{kind}"')


@command("fight save", "Keep the NPCs and the map in your library", "/fight save Ford", syntax=NAMED, gm=True)
async def save_encounter(call: Call) -> None:
    name = typed_name(call)
    if not name:
        raise Incomplete("What is this encounter called?", "Ambush")
    require_typeable(name)
    table = sheet_copies.encounter(call.scene, _npcs(call))
    if not (table.combatants or table.map):
        raise NotAllowed("There are no NPCs and no map here to save.")
    await _save(call, Label("encounter", name), table, use=f"/fight load {name}")


@command("roll save", "Keep a roll under a name of one word", "/roll save quiet stealth +1", syntax=NAMED)
async def save_roll(call: Call) -> None:
    name, _, line = call.line.text.partition(" ")
    if not line.strip():
        raise Incomplete("This keeps a roll in your library. Give a name of one word, and then the roll.")
    if len(name) > MAX_NAME or len(line) > MAX_ROLL:
        raise UserError(f"A roll's name can be {MAX_NAME} characters long, and its line {MAX_ROLL}.")
    if not saved_rolls.is_free(name, call.vocabulary()) or any(f"{head} {fold(name)}" in COMMANDS for head in COMMANDS):
        raise NotAllowed(f"{quote(name)} cannot name a roll: it must be one word that means nothing else on a line.")
    ending = await trials.attempt(call, f"/roll {line}")
    if not trials.worked(ending) or ending.call.line.command != "roll":
        raise NotAllowed(f"I cannot roll {quote(line)} here, so it is not saved.")
    spelled_out = ending.call.order.lines[0].removeprefix("/roll").strip()
    await _save(call, Label("roll", name, spelled_out), Table(edition=call.table.edition), use=f"/roll {name}")
