"""/char handout: players pick from the characters that the GM holds."""

from bot.commands.characters.name_checks import require_room
from bot.commands.characters.sheet_changes import sheet_button
from bot.controls import Button
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import NotAllowed
from bot.language import kinds
from bot.language.syntax import Syntax
from bot.replies import control_lines
from bot.replies.words import some
from bot.rules import sheets

_MOST_OFFERED = 20  # as buttons, five to a row


@command("char handout", "Let each player pick one of the party's characters that you hold", "/char handout", gm=True)
async def hand_out(call: Call) -> None:
    scene = call.scene
    held = [who.name for who in call.table.combatants.values() if who.owner and call.rights.is_gm(who.owner)]
    if not held:
        raise NotAllowed("You hold no characters to hand out. Import a party first.")
    offered = tuple(held[:_MOST_OFFERED])
    scene.update(offered=offered)
    scene.note("handed out", names=some(offered, _MOST_OFFERED))
    for place, name in enumerate(offered):
        call.outcome.buttons.append(
            Button(name, f"/char claim {control_lines.who(scene, name)}", primary=len(offered) == 1, row=place // 4)
        )


@command("char claim", "Pick a character that the GM has handed out", syntax=Syntax(names=(kinds.COMBATANT,)))
async def claim(call: Call) -> None:
    scene = call.scene
    who = call.targets.need(call.targets.one_named(), "Which character?")
    if who.name not in call.table.offered:
        raise NotAllowed(f"{who.name} is taken. The GM can change who plays them.")
    sheets.hand_to(scene, who.name, call.user)
    require_room(call)
    scene.note("joins the party", who.name)
    call.outcome.buttons.append(sheet_button(call, who.name))
