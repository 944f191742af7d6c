"""/clock."""

from msgspec.structs import replace

from bot.commands.table.start import form, quoted
from bot.controls import Box, Option
from bot.engine.call import Call
from bot.engine.order import Order, Tapped
from bot.engine.registry import command
from bot.errors import Incomplete, Misread, NotAllowed, UserError
from bot.language import keys, kinds
from bot.language.names import fold
from bot.language.syntax import Syntax
from bot.language.terms import either, quote
from bot.replies.control_lines import joined
from bot.replies.pages.clocks_page import clocks_page
from bot.replies.reply import Reply
from bot.rules.campaign import clocks
from bot.rules.state.clocks import LONGEST_NAME, MAX_STEPS, Clock

_WORDS = ("remove", "reveal")
_PACES = {"": "I move it by hand", "round": "Every round", "minute": "Every minute"}
_PACES |= {"10 minutes": "Every 10 minutes", "hour": "Every hour", "day": "Every day"}


@command(
    "clock",
    "A bar that fills, by hand or as time passes",
    "/clock Alarm 6",
    "/clock",
    '/clock "Rising water" 5 every round',
    "/clock Dawn 8 every hour secret",
    "/clock Ritual +1",
    "/clock Ritual remove",
    syntax=Syntax(words=_WORDS, keys=(keys.EVERY,), verbs="clock", new_name=True, often_secret=True),
)
async def clock(call: Call) -> Reply | None:
    name = call.terms.one(kinds.NEW_NAME)
    if name is None:
        return clocks_page(call.scene, call.viewer())
    call.rights.require_gm("Only the GM sets a clock.")
    if known := next((one for one in call.table.clocks if fold(one.name) == fold(name)), None):
        _change(call, known)
    else:
        _make(call, name)
    return None


def _make(call: Call, name: str) -> None:
    terms = call.terms
    size = terms.one(kinds.NUMBER, terms.one(kinds.COUNT))
    if size is None and (terms.has(kinds.PLUS, kinds.SET, kinds.WORD)):
        others = [one.name for one in call.table.clocks]
        known = f"There is {either(others)}." if others else "Make one with its number of steps."
        raise Misread(f"No clock is called {quote(name)}. {known}", name, [f'"{other}"' for other in others[:3]])
    if size is None and name.lower() in _WORDS:
        raise UserError(f"Which clock? Put its name first, as in “Alarm {name.lower()}”.")
    if size is None:
        raise Incomplete(f"How many steps fill {name}?", "6")
    if not 1 <= size <= MAX_STEPS:
        raise UserError(f"A clock has from 1 to {MAX_STEPS} steps.")
    if not fold(name) or len(name) > LONGEST_NAME:
        raise UserError(f"A clock needs a name of up to {LONGEST_NAME} characters.")
    made = Clock(call.scene.number, name, size, secret=bool(call.line.privacy))
    _keep(call, _with_its_pace(call, made))


def _with_its_pace(call: Call, clock: Clock) -> Clock:
    every = call.terms.one(keys.EVERY)
    return clock if every is None else replace(clock, every=every, since=call.table.clock)


def _change(call: Call, clock: Clock) -> None:
    """A secret clock stays so, whether or not the line says."""
    terms = call.terms
    word = terms.choice(*_WORDS)
    if word == "remove":
        clocks.remove(call.scene, clock)
        call.outcome.private = clock.secret
        return
    if bare := terms.term(kinds.NUMBER):
        question = f"{clock.name} is running. Does {quote(bare.text)} add to it, or set it?"
        raise Misread(question, bare.text, [f"+{bare.value}", f"={bare.value}"])
    if not (word or terms.left or call.line.privacy):
        raise Incomplete(f"{clock.name} is at {clock.filled} of {clock.size}. Move it, as with +1, or remove it.", "+1")
    steps = terms.one(kinds.SET, clock.filled) + sum(term.value for term in terms.take(kinds.PLUS))
    is_hidden_now = bool(call.line.privacy) and not terms.left and steps == clock.filled
    if call.line.privacy and not (clock.secret or is_hidden_now):
        raise NotAllowed(f"Everyone sees {clock.name}, so it cannot move in secret. Make it secret first.")
    changed = _with_its_pace(call, clocks.filled_to(call.scene, clock, int(steps)))
    _keep(call, replace(changed, secret=(clock.secret or is_hidden_now) and word != "reveal"))


def _keep(call: Call, clock: Clock) -> None:
    clocks.put(call.scene, clock)
    clocks.tell(call.scene, clock)
    if clock.every and any(term.kind == keys.EVERY for term in call.line.as_read):
        is_a_round = clock.every == call.scene.book.round_seconds
        call.scene.note("clock ticks each round" if is_a_round else "clock ticks", seconds=clock.every)
    call.outcome.private = clock.secret
    if isinstance(call.order.origin, Tapped) or call.request.answers is not None:
        call.outcome.then.append(clocks_page(call.scene, call.viewer()))


@command("clock move", "Move or remove a clock", syntax=Syntax(words=_WORDS, keys=(keys.CLOCK_NUMBER,)), gm=True)
async def move(call: Call) -> None:
    number = call.terms.one(keys.CLOCK_NUMBER)
    known = next((one for one in call.table.clocks if one.number == number), None)
    if known is None:
        raise NotAllowed("That clock has been taken down.")
    _change(call, known)
    if not call.outcome.then:
        call.outcome.then.append(clocks_page(call.scene, call.viewer()))


@command("clock form", "Make a clock in a form", gm=True, form=True)
async def in_a_form(call: Call) -> Reply | Order:
    if answers := call.answers(4):
        name, size, pace, audience = answers
        if not size.isdecimal():
            raise UserError(f"{quote(size)} is not a number of steps. Give one such as 6.")
        every = pace if pace.startswith("every") else ""
        return call.run(joined("/clock", quoted(name), size, every, "secret" if audience == "secret" else ""))
    paces = tuple(Option(label, f"every {pace}" if pace else "by hand") for pace, label in _PACES.items())
    return form(
        "A new clock",
        "/clock form",
        "/clock Alarm 6",
        Box("Name", placeholder="Alarm", required=True),
        Box("Steps", "6", required=True),
        Box("It moves", "by hand", options=paces),
        Box("Who sees it", "open", options=(Option("Everyone", "open"), Option("Only the GM", "secret"))),
    )
