"""/table forget me."""

from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete
from bot.language.syntax import Syntax
from bot.replies.reply import Reply

_QUESTION = (
    "Erase all your data, at every table?\n"
    "Your characters, library, GM seats and log entries go for good. Each table that loses a character is told."
)


@command(
    "table forget",
    "Erase your library, and your characters, seats and log entries at every table",
    "/table forget me",
    syntax=Syntax(words=("me",)),
)
async def forget(call: Call) -> Reply:
    if not call.terms.flag("me"):
        raise Incomplete("You can erase only your own data. Say “me”.", "me")
    call.confirm(_QUESTION, "Erase")
    call.outcome.forgets_caller = True
    call.outcome.board = True
    return Reply("Your data is erased.", private=True)
