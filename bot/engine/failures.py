"""The replies to a command that did not finish: a question, a refusal or an error. Each shows a way on."""

import time
from collections.abc import Sequence

from msgspec.structs import replace

from bot.controls import LONGEST_LINE, Button
from bot.corrections import guessing
from bot.engine import examples, hidden_turns, history, privacy, results, trials
from bot.engine.call import Call
from bot.engine.dispatch import Stop
from bot.engine.order import Appealed, Tapped
from bot.engine.outcome import Outcome
from bot.engine.registry import COMMANDS, family, find
from bot.errors import NotAllowed, Question, UserError
from bot.markup import code, person
from bot.replies import start_buttons
from bot.replies.cards import turn_card
from bot.replies.narration.notes import tell_note
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer
from bot.rules.events import Impossible, Refusal
from bot.rules.obstacles import OutOfTurn
from bot.store.journal import Commit, Kind, View, Views

_PATIENCE = 1.0  # seconds for trying out corrections


def error(text: str, *ways: Button) -> Reply:
    """A private reply that says what went wrong, with any ways on as buttons."""
    return Reply(text, private=True, tone="error", buttons=ways)


def asked(call: Call, question: Question) -> tuple[Reply, Commit]:
    """Put a question to the caller, and keep the line for their yes."""
    buttons = [Button(question.label, f"/table yes {call.scene.number}", primary=not question.milder)]
    if question.milder:
        buttons.insert(0, Button(question.milder, f"/table yes {call.scene.number} update", primary=True))
    buttons += call.outcome.ways_out
    if question.offers_seat:
        buttons += [start_buttons.MAKE_CHARACTER, start_buttons.PRACTICE]
    reply = Reply(question.text, private=True, tone="fair", buttons=tuple(buttons), files=call.outcome.files)
    reply, commit = _kept(call, "question", reply, offers_seat=question.offers_seat)
    return reply, replace(commit, upload=call.order.upload)


def refused(call: Call, refusal: Refusal) -> tuple[Reply, Commit]:
    """Tell a player in private why the rules refuse a line, or tell the table if they have asked the GM."""
    number = call.scene.number
    table = call.saved.table
    allow = Button("Allow", f"/table allow {number}")
    if isinstance(call.order.origin, Appealed):
        why = tell_note(refusal.reason, Viewer(table.combatants))
        wish = "" if call.line.privacy or call.order.written_by_bot else f": {code(' '.join(call.order.lines))}"
        buttons = (allow, Button("Show", f"/log {number}")) if call.line.privacy else (allow,)
        reply = Reply(
            f"{person(call.user)} asks the GM{wish}\n{why}", tone="fair", buttons=buttons, pings=call.rights.gms
        )
    elif hidden_turns.is_for_the_stand_in(call, refusal.reason.who):
        reply = error(hidden_turns.explained(call), turn_card.SHOW)
    else:
        why = tell_note(refusal.reason, Viewer(table.combatants, call.user, gm=call.rights.gm))
        appeal = allow if call.rights.is_gm(call.request.user) else Button("Ask the GM", f"/table ask {number}")
        reply = error(why, *privacy.on_buttons(call, call.outcome.ways_out), *_queueing(call, refusal), appeal)
    reply, commit = _kept(call, "refusal", reply)
    return reply, replace(commit, upload=call.order.upload)


def _queueing(call: Call, refusal: Refusal) -> list[Button]:
    own = refusal.reason.who == call.targets.character_of(call.user).name == call.targets.chosen
    if not isinstance(refusal.reason, OutOfTurn) or not own or call.line.on_card:
        return []
    return [Button("Queue it", f"/act queue {call.line.command} {call.line.text}", primary=True)]


async def failed(call: Call, stop: Stop) -> tuple[Reply, Commit | None]:
    """Explain an error, and offer corrections. Nothing is saved, unless a button needs an entry to hold it."""
    ways = privacy.on_buttons(call, stop.ways) if isinstance(stop, UserError) else ()
    lines = await _corrections(call, stop) if isinstance(stop, UserError) and not ways else []
    # A row for each, so that a phone shows the whole line.
    buttons = [Button(line, line, primary=len(lines) == 1, row=row) for row, line in enumerate(lines)]
    reply = error(await _explained(call, stop, bare=bool(ways or lines)), *buttons, *ways)
    if call.request.answers is not None:
        reopen = Button("Fix", f"/table reopen {call.scene.number}", primary=True)
        reply = replace(reply, buttons=(*reply.buttons, reopen))
        call.order = replace(
            call.order, lines=(call.request.line,), answers=call.request.answers, closes=(), takes_seat=False
        )
    elif all(len(button.line) <= LONGEST_LINE for button in reply.buttons):
        return reply, None
    return _kept(call, "draft", reply)


async def _corrections(call: Call, problem: UserError) -> list[str]:
    """Lines that may have been meant, for a line that was typed."""
    if call.request.table or call.request.upload or not call.line.command:
        return []
    deadline = time.monotonic() + _PATIENCE

    async def trial(line: str) -> UserError | bool:
        if time.monotonic() > deadline:
            return False
        ending = await trials.attempt(call, line, as_a_tap=True)
        return trials.worked(ending) or (ending.result if isinstance(ending.result, UserError) else False)

    command, text = find(call.request.line)
    failed = guessing.Failed(
        line="/" + call.request.line.removeprefix("/"),
        command=command.name,
        text=text,
        syntax=await history.syntax_of(call, command),
        vocabulary=call.fork(call.order).vocabulary(),  # without what the failed line had begun to do
        error=problem,
    )
    return await guessing.corrections(failed, trial)


async def _explained(call: Call, stop: Stop, bare: bool) -> str:
    if isinstance(stop, Impossible):
        return tell_note(stop.reason, call.viewer())
    if isinstance(stop, Question):
        return "That cannot be done as a fix. Undo it, and type the line again."
    from_a_control = call.request.answers is not None or isinstance(call.order.origin, Tapped)
    if bare or from_a_control or isinstance(stop, NotAllowed):
        return str(stop)
    command = COMMANDS[call.line.command]
    lines = [str(stop)]
    if working := await examples.working(call, command.examples_for(call.saved.table.edition), most=1):
        lines.append(f"For example: {code(working[0])}")
    subcommands = [found.subcommand for found in family(command.name)[1:]]
    if subcommands and command.name not in ("roll", "odds"):
        lines.append(f"{code('/' + command.name)} can also start with: {', '.join(subcommands)}")
    return "\n".join(lines)


def _kept(call: Call, kind: Kind, reply: Reply, offers_seat: bool = False) -> tuple[Reply, Commit]:
    """Save the entry of a command that did not finish, and nothing else but a GM's seat that it took on the way."""
    seated = call.seats if call.order.takes_seat else call.saved.seats
    call.rights.seats = replace(call.saved.seats, gms=seated.gms, gm_since=seated.gm_since)
    call.scene.table = call.saved.table
    call.scene.dice.rolled = []
    call.outcome = Outcome(mentioned=call.outcome.mentioned)
    views = Views(gm=reply.text, own=(View(call.user, reply.text),)) if reply.private else Views(reply.text)
    ways = _too_long(reply.buttons)
    buttons = tuple(
        replace(button, line=f"/table retry {call.scene.number} {ways.index(button.line)}")
        if button.line in ways
        else button
        for button in reply.buttons
    )
    entry = replace(results.entry_of(call, kind, views), offers_seat=offers_seat, ways=ways, answers=call.order.answers)
    return replace(reply, buttons=buttons).addressed(post=call.scene.number), results.commit_of(call, entry)


def _too_long(buttons: Sequence[Button]) -> tuple[str, ...]:
    return tuple(button.line for button in buttons if len(button.line) > LONGEST_LINE)
