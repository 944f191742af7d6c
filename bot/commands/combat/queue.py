"""/act queue: an action that waits for its turn, for play by post."""

import re
from itertools import chain

from bot.commands.combat.after_action import running_fight
from bot.controls import Button
from bot.engine import trials
from bot.engine.call import Call
from bot.engine.registry import command, find
from bot.errors import NotAllowed, UserError
from bot.language import kinds, privacy
from bot.language.reader import read
from bot.language.syntax import Syntax
from bot.markup import code
from bot.replies import control_lines
from bot.replies.reply import Reply
from bot.rules import fights
from bot.rules.combatant import NOBODY, Combatant
from bot.rules.state.career import MAX_PROSE

_QUEUEABLE = ("attack", "act", "treat", "cast", "next")
_CANCEL = re.compile(r"(clear|cancel|none)( by=(?P<rank>[0-9]{1,16}))?", re.IGNORECASE)


def _cancel_button(who: Combatant) -> Button:
    return Button("Cancel it", f"/act queue clear by={who.rank}")


@command(
    "act queue",
    "Say now what you will do when you are up",
    "/act queue attack Thug2",
    "/act queue clear",
    syntax=Syntax(free_text=True),
)
async def queue(call: Call) -> Reply | None:
    scene = call.scene
    running_fight(call)
    text = call.line.text.removeprefix("/")
    if cancelling := _CANCEL.fullmatch(text):
        _cancel(call, cancelling["rank"])
        return None
    who = call.targets.need(call.targets.character_of(call.user))
    if not text:
        shown = (
            f"{who.name} has an action queued." if who.queued else f"Nothing is queued. Try {code('/act queue reload')}"
        )
        return Reply(shown, private=True, buttons=(_cancel_button(who),) if who.queued else ())
    if (asking := privacy.found_in(text)) and not asking[0].start():  # it goes after the command's name
        action, _, rest = text[asking[0].end() :].strip().partition(" ")
        text = f"{action} {asking[0][0]} {rest}".strip()
    line = f"/{text}" if text.split()[0].lower() in _QUEUEABLE else f"/act {text}"
    if not who.owner or not fights.fighting(scene, who.name):
        raise NotAllowed("Only a player's character who is in the fight can queue an action.")
    if fights.is_up(scene, who.name):
        raise NotAllowed(f"{who.name} is up now.", Button("Do it now", line, primary=True))
    scene.change(who.name, queued=await _checked(call, line, who.name))
    scene.note("queued", who.name, line=line)
    call.outcome.buttons.append(_cancel_button(who))
    return None


def _cancel(call: Call, rank: str | None) -> None:
    """A button says whose queue it was made for."""
    if rank is None and call.order.written_by_bot:
        raise NotAllowed(f"That button is out of date. Type {code('/act queue clear')}.")
    numbered = (who for who in call.targets.visible() if str(who.rank) == rank)
    who = call.targets.need(next(numbered, NOBODY) if rank else call.targets.character_of(call.user))
    call.rights.require_control(who)
    call.scene.change(who.name, queued="")
    call.scene.note("unqueued", who.name)


async def _checked(call: Call, line: str, name: str) -> str:
    """The line with its combatants by number, so that it outlasts a change of name."""
    action, text = find(line)
    if action.name not in _QUEUEABLE:
        raise NotAllowed(f"Only these can be queued: {', '.join(_QUEUEABLE)}.")
    if asking := privacy.found_in(text):
        call.line.privacy = privacy.level(asking[0][0])
    if action.name != "next":
        ending = await trials.attempt(call, line)
        if not trials.worked(ending):
            raise ending.result if isinstance(ending.result, Exception) else UserError("That cannot be queued.")
        call.outcome.private = ending.call.line.gms_own
        if ending.call.targets.chosen != name or ending.call.line.on_card:
            raise NotAllowed(f"You can queue only an action of {name}'s own.")
    for term in chain(*read(text, action.syntax, call.vocabulary())):
        if term.kind == kinds.COMBATANT and term.given is None:
            text = text.replace(term.text, control_lines.who(call.scene, term.value), 1)
    if len(text) > MAX_PROSE // 2:
        raise UserError(f"A queued line can be at most {MAX_PROSE // 2} characters long.")
    return f"/{action.name} {text}"
