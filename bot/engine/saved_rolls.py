"""Spells out a roll that its caller has saved under a name."""

from msgspec.structs import replace

from bot.engine import libraries
from bot.engine.call import Call
from bot.engine.registry import COMMANDS
from bot.language.names import fold
from bot.language.vocabulary import Vocabulary

_TAKING_THEM = ("roll", "odds")


def is_free(name: str, words: Vocabulary) -> bool:
    """Whether a saved roll can have this name: one word that is no skill, weapon, modifier or person."""
    key, syntax = fold(name), COMMANDS["roll"].syntax
    known = (*words.select(*syntax.names).values(), syntax.word_index)
    return name.isalpha() and not any(key in index.exact or key in index.everyday for index in known)


async def spell_out(call: Call, words: Vocabulary) -> None:
    """Put a saved roll's line in place of its name, so that Again and /fix work whatever the library does later."""
    head, _, text = call.order.lines[0].removeprefix("/").strip().partition(" ")
    name, _, more = text.strip().partition(" ")
    if head.lower() not in _TAKING_THEM or f"{head} {name}".lower() in COMMANDS or not is_free(name, words):
        return
    if words.roster.starting(fold(name)) and more:
        return
    if kept := await libraries.find(call, "roll", name):
        terms, _, comment = kept.label.line.partition("#")
        further, _, remark = more.partition("#")
        line = f"/{head} {terms.strip()} {further.strip()} # {(remark or comment or kept.label.name).strip()}"
        call.order = replace(call.order, lines=(" ".join(line.split()), *call.order.lines[1:]))
