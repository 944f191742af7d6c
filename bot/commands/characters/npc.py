"""/npc."""

import re
from collections.abc import Collection

from bot.commands.characters import sheet_terms
from bot.commands.characters.name_checks import check_name, new_name
from bot.engine.call import Call
from bot.engine.registry import command
from bot.language import kinds
from bot.language.names import fold
from bot.replies import start
from bot.replies.words import some
from bot.rules import sheets
from bot.rules.combatant import Combatant
from bot.rules.events import Sheet


@command(
    "npc",
    "Add NPCs, creatures or vehicles",
    "modern: /npc 3 Goon firearms=12 pistol",
    "1986: /npc 3 Goon handguns=12 pistol",
    "modern: /npc Sentry like=soldier rifle hidden",
    "modern: /npc Truck scale=4 machine",
    "1986: /npc Robot DT3 machine side=raiders",
    syntax=sheet_terms.NEW,
    gm=True,
    text="required",
)
async def npc(call: Call) -> None:
    scene = call.scene
    base = new_name(call)
    names = _numbered(base, call.terms.one(kinds.COUNT, 1), call.table.combatants)
    check_name(call, base, taken=False)
    for name in call.terms.for_each(names):
        check_name(call, name, readable=False)
        sheets.add(scene, Combatant(name))
        sheet_terms.edit(call, name)
    call.outcome.private = True
    scene.note("added", detail=some(names))
    scene.events.append(Sheet(names[0]))
    if call.table.fight:
        scene.note("may join")
        call.outcome.buttons.append(start.BRING_IN)
    elif call.request.answers is not None:
        call.outcome.buttons += start.gm_panel(scene)


def _numbered(base: str, count: int, present: Collection[str]) -> list[str]:
    """More of a kind carry on from the highest number so far."""
    of_the_kind = re.compile(rf"{re.escape(fold(base))} ?([0-9]+)")
    last = max((int(match[1]) for name in present if (match := of_the_kind.fullmatch(fold(name)))), default=0)
    if count == 1 and not last and fold(base) in map(fold, present):
        last = 1  # a second Guard is Guard 2
    if count == 1 and not last:
        return [base]
    return [f"{base} {number}" for number in range(last + 1, last + count + 1)]
