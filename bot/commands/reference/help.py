"""/help."""

import re

from bot.books import listed
from bot.engine import examples, trials
from bot.engine.call import Call
from bot.engine.order import Order
from bot.engine.registry import COMMANDS, command, family, find, slash_commands
from bot.errors import NotAllowed
from bot.language.syntax import Syntax
from bot.markup import code
from bot.replies import start_buttons
from bot.replies.reply import Reply
from bot.rules.values import Frozen

_BULLET = {"modern": "DC8", "1986": "DC8I"}
_MOST_WORDS = 12


class Topic(Frozen):
    name: str
    keywords: str
    answer: str
    lines: str


def _first_screen(edition: str) -> str:
    commands = ", ".join(found.name for found in slash_commands())
    return "\n".join(
        [
            f"ForeSight · {edition} edition",
            "Tap a button to begin. A whole fight can be played by taps.",
            "",
            "Or type, with no set-up:",
            code("/roll pistol +2"),
            code(f"/hit {_BULLET[edition]} QR3 chest armor=kevlar"),
            code("/roll 3d6+2"),
            "",
            f"{code('/lookup')} explains gear and jargon, and {code('/undo')} takes a mistake back.",
            f"Ask, as in {code('/help how do I heal')}, or name a command: {commands}.",
            "ForeSight is by Tonio Loewald. This bot is unofficial.",
        ]
    )


@command(
    "help",
    "How to start, examples for a command, or the answer to a question",
    "/help hit",
    "/help how do I heal",
    "/help",
    syntax=Syntax(free_text=True),
)
async def help_(call: Call) -> Reply | Order:
    question = call.line.text.partition("#")[0].strip().lower()
    if not question or question in _BULLET:
        return Reply(_first_screen(question or call.table.edition), private=True, buttons=start_buttons.FIRST_STEPS)
    words = re.findall(r"\w+", question)[:_MOST_WORDS]
    if words and words[0] in COMMANDS and len(words) <= 2:
        return await _about(call, find(" ".join(words))[0].name.split()[0])
    if topic := _best_topic(words):
        lines = await examples.working(call, topic.lines.split("; "))
        return Reply("\n".join([topic.name, topic.answer, *map(code, lines)]), private=True)
    for term in () if call.trial else (question, *reversed(words)):
        if term in COMMANDS:
            return await _about(call, term)
        if (term == question or len(term) > 3 or term == words[-1]) and trials.worked(
            await trials.attempt(call, f"/lookup {term}")
        ):
            return call.run(f"/lookup {term}")
    raise NotAllowed(f"I have no page on that. Try one word, or see {code('/help')} and {code('/lookup')}.")


def _best_topic(words: list[str]) -> Topic | None:
    """A keyword fits any word that starts with it."""

    def fit(topic: Topic) -> int:
        return len([word for word in words if word.startswith(tuple(topic.keywords.split()))])

    best = max(listed("topics", Topic), key=fit)
    return best if fit(best) else None


async def _about(call: Call, name: str) -> Reply:
    lines = []
    any_left_out = False
    for found in family(name):
        written = found.examples_for(call.table.edition)
        working = written if found.file else await examples.working(call, written)
        any_left_out = any_left_out or len(working) < len(written)
        for_gm = " (GM)" if found.gm else ""
        absent = "" if written else " (not in this edition)"
        lines.append(f"/{found.name} · {found.summary}{for_gm}{absent}")
        lines += map(code, working)
    if any_left_out:
        lines.append("These are the lines that work here now. More show once there are people, gear, a map or a fight.")
    return Reply("\n".join(lines), private=True)
