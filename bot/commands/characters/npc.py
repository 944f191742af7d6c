"""/npc."""

import re
from collections.abc import Collection

from msgspec.structs import replace

from bot.commands.characters import sheet_terms
from bot.commands.characters.name_checks import check_new_name, new_name, require_free, require_typeable
from bot.engine import libraries
from bot.engine.call import Call
from bot.engine.registry import command
from bot.language import keys, kinds
from bot.language.names import fold
from bot.replies import start_buttons
from bot.replies.words import some
from bot.rules import sheets
from bot.rules.characters import sheet_copies
from bot.rules.combatant import Combatant
from bot.rules.events import Sheet

_OF_THEIR_OWN = (kinds.ABILITY, kinds.TEXT, kinds.WEAPON, kinds.ARMOR, kinds.GEAR, kinds.VEHICLE, keys.ARMOR)


@command(
    "npc",
    "Add NPCs, creatures or vehicles",
    "modern: /npc 3 Goon firearms=12 pistol",
    "1986: /npc 3 Goon handguns=12 pistol",
    "modern: /npc Sentry like=soldier rifle hidden",
    "/npc 2 Brute like=Thug",
    "/npc Troll ST18 melee=14 claws=DC8M armor=3",
    "modern: /npc Truck scale=4 machine",
    "1986: /npc Robot DT3 machine side=raiders",
    syntax=sheet_terms.NEW,
    gm=True,
    text="required",
)
async def npc(call: Call) -> None:
    scene = call.scene
    base = new_name(call)
    names = numbered(base, call.terms.one(kinds.COUNT, 1), call.table.combatants)
    model = await _model(call, base)
    if model is None or fold(base) not in (fold(model.name), fold(kind_of(model.name))):
        check_new_name(call, base)
    for name in call.terms.for_each(names):
        require_typeable(name)
        require_free(call, name)
        sheets.add(scene, replace(model, name=name) if model else Combatant(name))
        sheet_terms.edit(call, name)
    call.outcome.private = True
    scene.note("added", names=some(names))
    scene.events.append(Sheet(names[0]))
    if call.table.fight:
        scene.note("may join")
        call.outcome.buttons.append(start_buttons.BRING_IN)
    elif call.request.answers is not None:
        call.outcome.buttons += start_buttons.gm_panel(scene)


def kind_of(name: str) -> str:
    """Bandit, for Bandit 2."""
    return re.sub(r"(?<=\S) [0-9]+$", "", name)


async def _model(call: Call, base: str) -> Combatant | None:
    """Whom the new ones are copies of: an NPC who is here, or else one from the caller's library."""
    scene = call.scene
    like = next(iter(call.terms.peek(keys.LIKE)[-1:]), None)
    if like and scene.book.rows_named(like.value):  # a template or a vehicle
        return None
    if not like and call.terms.has(*_OF_THEIR_OWN):
        return None
    wanted = fold(like.value if like else base)
    npcs = (who for who in call.table.combatants.values() if not who.owner)
    found = [sheet_copies.unhurt(scene, who) for who in npcs if wanted in (fold(who.name), fold(kind_of(who.name)))]
    if not found and (kept := await libraries.find(call, "npc", wanted)):
        found = libraries.unpack(call, kept)
    if found:
        call.terms.take(keys.LIKE)
    return replace(found[0], token=None, visibility="normal") if found else None


def numbered(base: str, count: int, present: Collection[str]) -> list[str]:
    """More of a kind carry on from the highest number so far."""
    of_the_kind = re.compile(rf"{re.escape(fold(base))} ?([0-9]+)")
    last = max((int(match[1]) for name in present if (match := of_the_kind.fullmatch(fold(name)))), default=0)
    if count == 1 and not last and fold(base) in map(fold, present):
        last = 1  # a second Guard is Guard 2
    if count == 1 and not last:
        return [base]
    return [f"{base} {number}" for number in range(last + 1, last + count + 1)]
