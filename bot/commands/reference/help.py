"""/help."""

from bot.engine.call import Call
from bot.engine.registry import command, family, find, slash_commands
from bot.errors import NotAllowed
from bot.language.syntax import Syntax
from bot.markup import code
from bot.replies import start
from bot.replies.reply import Reply

_BULLET = {"modern": "DC8", "1986": "DC8I"}


def _first_screen(edition: str) -> str:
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
            f"For examples, try {code('/help hit')} or: {', '.join(found.name for found in slash_commands())}.",
            "ForeSight is by Tonio Loewald. This bot is unofficial.",
        ]
    )


@command("help", "How to start, and examples for each command", "/help hit", "/help", syntax=Syntax(free_text=True))
async def help_(call: Call) -> Reply:
    edition = call.table.edition
    topic = call.line.text.partition("#")[0].strip().lower()
    if not topic or topic in _BULLET:
        return Reply(_first_screen(topic or edition), private=True, buttons=start.FIRST_STEPS)
    try:
        name = find(topic)[0].name.split()[0]
    except NotAllowed as error:
        raise NotAllowed(f"{error} For gear and rules, try {code(f'/lookup {topic[:40]}')}.") from None
    lines = []
    for found in family(name):
        examples = found.examples_for(edition)
        for_gm = " (GM)" if found.gm else ""
        absent = "" if examples else " (not in this edition)"
        lines.append(f"/{found.name} · {found.summary}{for_gm}{absent}")
        lines += map(code, examples)
    return Reply("\n".join(lines), private=True)
