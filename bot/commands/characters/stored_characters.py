"""Seats characters that come whole, from a file or a library."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.commands.characters import sheet_changes
from bot.commands.characters.name_checks import claim, require_room, require_typeable
from bot.controls import Button
from bot.engine.call import Call
from bot.language.names import fold
from bot.replies import start_buttons
from bot.replies.words import some
from bot.rules import sheets
from bot.rules.characters import sheet_copies
from bot.rules.combat import secrets
from bot.rules.combatant import Combatant
from bot.rules.events import Sheet, Status
from bot.rules.scene import AnyScene

_UPDATE_OR_REPLACE = (
    "Update takes the new Scores and balances the points. It keeps wounds, effects, gear, ammunition and fields. "
    "Replace takes the whole new sheet."
)


def bring_in(call: Call, characters: Sequence[Combatant]) -> None:
    scene = call.scene
    present = {fold(who.name): who for who in call.targets.visible() if call.rights.controls(who)}
    earlier = [present.get(fold(who.name)) for who in characters]
    names = [_seat(call, who, old) for who, old in zip(characters, earlier, strict=True)]
    require_room(call)
    if here := [old.name for old in earlier if old]:
        call.confirm(f"Update or replace {some(here)}?\n{_UPDATE_OR_REPLACE}", "Replace", milder="Update")
    elif len(names) == 1 and not scene[names[0]].companion:
        scene.update(active={**call.table.active, call.user: names[0]})
    call.outcome.private = call.rights.gm  # the table hears of whatever a player brings to it
    if call.table == call.start:
        sheet_changes.tell(call, [scene[name] for name in names], at=len(scene.events))
        return
    scene.note("updated" if call.order.mildly else "imported", contents=some(names, 20))
    for name, old in zip(names, earlier, strict=True):
        scene.events.append(Sheet(name, before=old) if old or len(names) == 1 else Status(name))
    if len(names) == 1:
        call.outcome.buttons.append(sheet_changes.sheet_button(call, names[0]))
    for name, old in zip(names, earlier, strict=True):
        if (points := scene[name].career.points - (old.career.points if old else 0)) > 0:
            scene.note("brings points", name, points=points)
            call.outcome.pings = () if call.rights.gm else call.rights.gms
    if call.rights.gm and len(names) > 1 and None in earlier:
        call.outcome.buttons.append(Button("Hand out", "/char handout", primary=not call.table.fight))
    if call.table.fight and None in earlier:
        call.outcome.buttons.append(start_buttons.BRING_IN)


def _seat(call: Call, who: Combatant, old: Combatant | None) -> str:
    """Put a character at the table, in the place of an old one if there is one. Returns their name there."""
    scene = call.scene
    require_typeable(who.name)
    if old is None:
        claim(call, who.name)
        sheets.add(scene, replace(who, owner=call.user, side="party", token=None, visibility="normal"))
    elif call.order.mildly:
        sheet_copies.update(scene, old.name, who)
    else:
        _replace(scene, old, who)
    return (old or who).name


def _replace(scene: AnyScene, old: Combatant, who: Combatant) -> None:
    """The whole new sheet, in the old one's place at the table and in the turn."""
    placed = replace(who, name=old.name, rank=old.rank, owner=old.owner, side=old.side, token=old.token)
    with secrets.set_aside(scene, [old.name]):
        scene.put(replace(placed, visibility=old.visibility, defend=old.defend, beat=old.beat, pulse=old.pulse))
    copied = [lying for lying in scene.table.litter if lying.owner == old.name and who.carried(lying.item.name)]
    scene.update(litter=tuple(lying for lying in scene.table.litter if lying not in copied))
