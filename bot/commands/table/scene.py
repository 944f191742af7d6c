"""/table scene: the GM's page of who is on stage."""

from bot.commands.characters import sheet_changes
from bot.engine.call import Call
from bot.engine.registry import command
from bot.language import kinds
from bot.language.syntax import Syntax
from bot.replies.pages.scene_page import scene_page
from bot.replies.reply import Reply
from bot.rules.campaign import stage


@command(
    "table scene",
    "Say who is on stage, and who is away or waiting",
    "/table scene",
    syntax=Syntax(names=(kinds.COMBATANT,), words=("offstage", "onstage")),
    gm=True,
)
async def scene(call: Call) -> Reply | None:
    chosen = call.targets.group() if call.terms.has(kinds.WORD) else []
    word = call.terms.choice("offstage", "onstage")
    if not chosen:
        return scene_page(call.scene)
    for who in chosen:
        if word == "offstage":
            stage.send_off(call.scene, who.name)
        else:
            stage.bring_on(call.scene, [who.name])
    sheet_changes.tell(call, chosen, at=0)
    call.outcome.buttons.clear()
    call.outcome.private = not all(who.owner for who in chosen)
    call.outcome.then.append(scene_page(call.scene))
    return None
