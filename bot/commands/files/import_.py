"""/import: a whole table, Character Builder characters, or house gear."""

from bot.commands.files.uploads import take_in
from bot.engine import libraries
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import NotAllowed, UserError


@command("import", "Bring in Character Builder JSON, house gear as CSV, or a file from /export", "/import", file=True)
async def import_(call: Call) -> None:
    try:
        things = take_in(call, call.order.upload)
    except UserError as error:
        raise NotAllowed(str(error)) from None  # no example line would help with a file
    if things:
        await libraries.keep(call, things)
        call.scene.note("library imported", things=len(things))
