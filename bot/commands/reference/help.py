"""/help."""

from bot.engine.call import Call
from bot.engine.registry import command, family, find, slash_commands
from bot.errors import NotAllowed
from bot.language.syntax import Syntax
from bot.markup import code
from bot.replies.reply import Reply

_SKILLS = {"modern": "firearms", "1986": "handguns"}
_BULLET = {"modern": "DC8", "1986": "DC8I"}


def _first_screen(edition: str) -> str:
    skill = _SKILLS[edition]
    steps = {
        "Roll, with no set-up": "/roll pistol +2",
        "Work out a hit": f"/hit {_BULLET[edition]} QR3 chest armor=kevlar",
        "The GM sits down": "/table gm me",
        "Each player": f"/char new Amy WP11 {skill}=17 pistol kevlar",
        "The GM adds foes": f"/npc 2 Thug {skill}=12 pistol",
        "The GM rolls initiative": "/fight start",
        "Whoever is up": "/attack Thug1",
        "End the turn": "/next",
        "See the wounds": "/party",
        "Take a mistake back": "/undo",
    }
    other = next(name for name in _SKILLS if name != edition)
    return "\n".join(
        [
            f"ForeSight · {edition} edition",
            *(f"{step}: {code(line)}" for step, line in steps.items()),
            f"Terms go in any order, and {code('/lookup')} explains gear and jargon.",
            f"For the {other} edition, start with {code('/table edition ' + other)}.",
            f"For examples, try {code('/help hit')} or: {', '.join(found.name for found in slash_commands())}.",
            "ForeSight is by Tonio Loewald. This bot is unofficial.",
        ]
    )


@command("help", "How to start, and examples for each command", "/help hit", "/help", syntax=Syntax(free_text=True))
async def help_(call: Call) -> Reply:
    edition = call.table.edition
    topic = call.line.text.partition("#")[0].strip().lower()
    if not topic or topic in _SKILLS:
        return Reply(_first_screen(topic or edition), private=True)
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
