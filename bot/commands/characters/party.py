"""/party."""

from bot.controls import Button
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import NotAllowed
from bot.language.syntax import Syntax
from bot.replies import start_buttons
from bot.replies.pages.party import party as party_text
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer


@command(
    "party",
    "Everyone's wounds and conditions at a glance",
    "/party",
    "/party secret",
    syntax=Syntax(often_secret=True),
    quick=True,
)
async def party(call: Call) -> Reply:
    call.outcome.board = True
    if call.line.privacy:
        return Reply(party_text(call.scene, call.viewer()), private=True)
    reply = Reply(party_text(call.scene, Viewer(call.table.combatants)))
    if call.table.combatants:
        # The button is always there, so that it gives no hidden NPC away.
        reply.buttons = (Button("Details", "/party secret"),)
    else:
        reply.buttons = start_buttons.FIRST_STEPS
    if call.rights.gm:
        reply.full_text = party_text(call.scene, call.viewer())
    return reply


@command("party pin", "Pin the party's wounds here, and keep them current", "/party pin", gm=True)
async def pin(call: Call) -> None:
    if call.request.place.outside:
        raise NotAllowed("I can pin only where I have been added to the server. /party shows the same.")
    call.seat(party_pinned=True, board_channel=call.request.place.channel)
    call.outcome.board = True
    call.scene.note("party pinned later" if call.table.fight else "party pinned")


@command("party unpin", "Take the party's board down", "/party unpin", gm=True)
async def unpin(call: Call) -> None:
    call.seat(party_pinned=False)
    call.outcome.board = True
    call.scene.note("party unpinned")
