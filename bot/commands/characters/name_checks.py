"""Refuses a new name that could not be typed back, or that would read as something else."""

from functools import cache
from itertools import pairwise

from bot.engine.call import Call
from bot.engine.registry import COMMANDS, SYNONYMS
from bot.errors import NotAllowed, UserError
from bot.language.cursor import Vocabulary
from bot.language.names import fold
from bot.language.reader import JOINERS, Reader
from bot.language.syntax import DICE, Syntax
from bot.language.terms import quote
from bot.language.tokens import tokenize
from bot.markup import code
from bot.rules.combatant import MAX_NAME

# Whatever can stand beside a combatant's name on a line.
_TERMS = Syntax(
    "ability, weapon, armor, gear, location, modifier, condition, track, dice",
    ", ".join([*JOINERS, "not, no, me, none, all, help, for, every, range, armor, armour"]),
    f"DC, QR, P, EF, BEF, SC, DT, x, {', '.join(DICE)}",
)
_KINDS = {"ability": "a skill or attribute", "word": "a word of the commands", "plus": "a modifier", "dice": "dice"}
_KINDS |= {kind: f"a {kind}" for kind in ("weapon", "location", "modifier", "condition", "number")} | {"armor": "armor"}


@cache
def _rival_words() -> tuple[set[str], set[str]]:
    """The words and subcommands that can stand where a name can, and those of /char and /npc that can begin one."""
    naming = [found for found in COMMANDS.values() if "combatant" in found.syntax.kinds or found.syntax.new_name]
    heads = {found.name for found in naming}
    subcommands = [name.split() for name in (*COMMANDS, *SYNONYMS) if " " in name]
    words = {word for found in naming for word in found.syntax.word_index.exact}
    words |= {sub for head, sub in subcommands if head in heads}
    return words, {sub for head, sub in subcommands if head in ("char", "npc")}


def check_name(call: Call, name: str, taken: bool = True, readable: bool = True) -> None:
    """Of a combatant or of house gear."""
    if len(name) > MAX_NAME:
        raise UserError(f"A name can be at most {MAX_NAME} characters long, and {quote(name)} has {len(name)}.")
    if readable and (reason := _misreading(call, name)):
        raise UserError(f"{quote(name)} cannot be a name: {reason}.")
    other = next((who for who in call.table.combatants.values() if fold(who.name) == fold(name)), None)
    if taken and other:
        theirs = call.gm or other.owner == call.user
        change = f", or change that sheet: {code(f'/char {other.name} WP12')}" if theirs else "."
        raise NotAllowed(f"The name {quote(name)} is not free. Pick another{change}")


def _misreading(call: Call, name: str) -> str:
    if not fold(name):
        return "it needs a letter"
    if any(mark in name for mark in '"“”„«»'):
        return "it holds a quotation mark"
    tokens = tokenize(name)
    if any(left.type == "SIGN" and right.type == "NUMBER" for left, right in pairwise(tokens)):
        return "the sign and the number would read as a modifier"
    command_words, subcommands = _rival_words()
    if fold(name) in command_words or fold(name.split()[0]) in subcommands:
        return "it would read as a word of the commands"
    words = Vocabulary(call.scene.book, (), {})
    for kind, index in {"word": _TERMS.word_index, **words.select(*_TERMS.kinds)}.items():
        if fold(name) in index.exact:
            return f"it would read as {_KINDS.get(kind, kind)}"
    try:
        terms = Reader(name, _TERMS, words).read()
    except UserError:
        return ""
    # A prefix of something else is fine, since the exact name wins.
    if len(terms) == 1 and (terms[0].kind not in words.indexes or terms[0].given is not None):
        return (
            ""
            if terms[0].kind in ("person", "comment")
            else f"it would read as {_KINDS.get(terms[0].kind, 'a rating')}"
        )
    return ""
