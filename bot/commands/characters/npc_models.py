"""Finds whom new NPCs are copies of: somebody here, in the library, or of the book's stock."""

from msgspec.structs import replace

from bot.advisor import opponents
from bot.engine import libraries
from bot.engine.call import Call
from bot.language import keys, kinds
from bot.language.names import fold
from bot.rules.campaign import loot, stock_foes
from bot.rules.characters import sheet_copies
from bot.rules.combatant import Combatant, kind_of
from bot.rules.events import Note

_OF_THEIR_OWN = (kinds.ABILITY, kinds.TEXT, kinds.WEAPON, kinds.ARMOR, kinds.GEAR, kinds.VEHICLE, keys.ARMOR)


def _is_in_the_book(call: Call, name: str) -> bool:
    """As a template, or as a vehicle with any refits."""
    book = call.scene.book
    return name in book.templates or name.endswith(book.names().get(kinds.VEHICLE, ()))


async def model_for(call: Call, base: str) -> tuple[Combatant | None, Note | None]:
    """Whom the new ones are copies of, and a note that says so. With neither, the line makes their sheet."""
    like = next(iter(call.terms.peek(keys.LIKE)[-1:]), None)
    is_here = like and fold(like.value) in map(fold, call.table.combatants) and not call.order.written_by_bot
    if like and _is_in_the_book(call, like.value) and not is_here:
        return None, None
    if not like and call.terms.has(*_OF_THEIR_OWN):
        is_stock = any(fold(row.name) == fold(base) for row in call.scene.book.foes)
        return None, Note("not the stock foe", model=base.lower()) if is_stock else None
    wanted = fold(like.value if like else base)
    found = (
        _one_here(call, wanted, unless_looted=True)
        or await from_the_library(call, wanted, by_name=like is not None)
        or _from_the_book(call, wanted)
        or _one_here(call, wanted, unless_looted=False)
    )
    if found is None:
        return None, Note("blank sheet")
    call.terms.take(keys.LIKE)
    model, source = found
    return replace(model, token=None), source


def _one_here(call: Call, wanted: str, unless_looted: bool) -> tuple[Combatant, Note] | None:
    """The copy has none of their money and belongings, which may be one of a kind."""
    for who in call.table.combatants.values():
        is_looted = opponents.down(call.scene, who) and not loot.has_any(call.scene, who)
        if not who.owner and wanted in (fold(who.name), fold(kind_of(who.name))) and not (unless_looted and is_looted):
            copy = replace(sheet_copies.unhurt(call.scene, who), belongings=(), career=replace(who.career, money=0))
            return copy, Note("copy of an NPC", model=who.name)
    return None


async def from_the_library(call: Call, wanted: str, by_name: bool) -> tuple[Combatant, Note] | None:
    """One of the other edition is passed over, unless the line asks for it by name."""
    kept = await libraries.find(call, "npc", wanted)
    if kept and (by_name or kept.table.edition == call.table.edition):
        return libraries.unpack(call, kept)[0], Note("copy from the library", model=kept.label.name)
    return None


def _from_the_book(call: Call, wanted: str) -> tuple[Combatant, Note | None] | None:
    """A stock foe, or else a vehicle."""
    scene = call.scene
    if row := next((row for row in scene.book.foes if fold(row.name) == wanted), None):
        return stock_foes.sheet(scene, row), Note("stock foe", model=row.name.lower(), danger=row.danger)
    is_sized = call.terms.has(keys.SCALE, keys.DT)
    if not is_sized and (model := call.vocabulary().indexes[kinds.VEHICLE].exact.get(wanted)):
        return stock_foes.vehicle(scene, model), None
    return None
