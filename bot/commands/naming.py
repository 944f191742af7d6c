"""Refuses a new name that could not be typed back, or that would read as something else."""

from itertools import pairwise

from bot.commands.call import Call
from bot.commands.registry import COMMANDS
from bot.errors import NotAllowed, UserError
from bot.language.cursor import Vocabulary
from bot.language.names import fold
from bot.language.reader import Reader
from bot.language.syntax import DICE, Syntax
from bot.language.terms import quote
from bot.language.tokens import tokenize
from bot.rules.combatant import MAX_NAME

# Whatever can stand beside a combatant's name on a line.
_TERMS = Syntax(
    "ability, weapon, armor, gear, location, modifier, condition, track, dice",
    "vs, party, npcs, not, no, me, none, secret, blind, hidden, open, reveal, burst, parry, dodge, undefended, hero, "
    "qr, for, every, range, armor, armour, new, use, remove, edit, again",
    f"DC, QR, P, EF, BEF, SC, DT, x, {', '.join(DICE)}",
)
_KINDS = {"ability": "a skill or attribute", "word": "a word of the commands", "plus": "a modifier", "dice": "dice"}
_KINDS |= {kind: f"a {kind}" for kind in ("weapon", "location", "modifier", "condition", "number")} | {"armor": "armor"}


def check_name(call: Call, name: str, taken: bool = True, readable: bool = True) -> None:
    """Of a combatant or of house gear."""
    if len(name) > MAX_NAME:
        raise UserError(f"A name can be at most {MAX_NAME} characters long, and {quote(name)} has {len(name)}.")
    if readable and (reason := _misreading(call, name)):
        raise UserError(f"{quote(name)} cannot be a name: {reason}.")
    if taken and any(fold(other) == fold(name) for other in call.table.combatants):
        raise NotAllowed(f"The name {quote(name)} is not free. Pick another.")


def _misreading(call: Call, name: str) -> str:
    if not fold(name):
        return "it needs a letter"
    if any(mark in name for mark in '"“”„«»'):
        return "it holds a quotation mark"
    tokens = tokenize(name)
    if any(left.type == "SIGN" and right.type == "NUMBER" for left, right in pairwise(tokens)):
        return "the sign and the number would read as a modifier"
    if fold(name.split()[0]) in {
        found.name.partition(" ")[2] for found in COMMANDS.values() if found.name[:4] == "char"
    }:
        return "it would read as a subcommand of /char"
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
