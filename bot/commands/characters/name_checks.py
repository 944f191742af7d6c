"""Refuses a new name that could not be typed back, or that would read as something else."""

from itertools import pairwise

from bot.engine.call import Call
from bot.engine.registry import COMMANDS
from bot.errors import Incomplete, NotAllowed, UserError
from bot.language import atoms, keys, kinds
from bot.language.names import fold
from bot.language.reader import JOINERS, Reader
from bot.language.syntax import Syntax
from bot.language.terms import quote
from bot.language.tokens import tokenize
from bot.language.vocabulary import Vocabulary, first_words
from bot.markup import code
from bot.rules.combatant import MAX_NAME
from bot.rules.table import Table

MOST_OF_A_PLAYER = 10

# Whatever can stand beside a combatant's name on a line.
_TERMS = Syntax(
    names=(
        kinds.ABILITY,
        kinds.WEAPON,
        kinds.ARMOR,
        kinds.GEAR,
        kinds.LOCATION,
        kinds.MODIFIER,
        kinds.CONDITION,
        kinds.TRACK,
        kinds.DICE,
    ),
    words=(*JOINERS, "not", "no", "me", "none", "all", "help", "for", "every", "range", "armor", "armour"),
    keys=(keys.DC, keys.QR, keys.PIERCE, keys.EF, keys.BEF, keys.SC, keys.DT, keys.TIMES, *keys.DICE),
)
_READS_AS: dict[str, str] = {
    kinds.ABILITY: "a skill or attribute",
    kinds.ARMOR: "armor",
    kinds.CONDITION: "a condition",
    kinds.DICE: "dice",
    kinds.GEAR: "gear",
    kinds.LOCATION: "a location",
    kinds.MODIFIER: "a modifier",
    kinds.NUMBER: "a number",
    kinds.PLUS: "a modifier",
    kinds.TRACK: "an exhaustion track",
    kinds.WEAPON: "a weapon",
    kinds.WORD: "a word of the commands",
}


def new_name(call: Call) -> str:
    name = call.terms.one(kinds.NEW_NAME)
    if not name:
        raise Incomplete("The name comes first, as one word or in quotes.")
    return name


def require_room(call: Call) -> None:
    """Call it once a player's new characters are at the table."""

    def owned(table: Table) -> int:
        return sum(who.owner == call.user for who in table.combatants.values())

    if owned(call.table) > max(MOST_OF_A_PLAYER, owned(call.start)):
        call.rights.require_gm(f"A player brings at most {MOST_OF_A_PLAYER} characters to a table.")


def check_name(call: Call, name: str, taken: bool = True, readable: bool = True) -> None:
    """Of a combatant or of house gear."""
    if len(name) > MAX_NAME:
        raise UserError(f"A name can be at most {MAX_NAME} characters long, and {quote(name)} has {len(name)}.")
    if readable and (reason := _misreading(call, name)):
        raise UserError(f"{quote(name)} cannot be a name: {reason}.")
    other = next((who for who in call.table.combatants.values() if fold(who.name) == fold(name)), None)
    if taken and other:
        change = f", or change that sheet: {code(f'/char {other.name} WP12')}" if call.rights.controls(other) else "."
        raise NotAllowed(f"The name {quote(name)} is not free. Pick another{change}")


def _is_a_command_word(name: str) -> bool:
    """A word or subcommand that can stand where a name can, or one of /char and /npc that would cut the name short."""
    naming = [found for found in COMMANDS.values() if kinds.COMBATANT in found.syntax.names or found.syntax.new_name]
    if any(fold(name) in found.syntax.word_index.exact and fold(name) in first_words() for found in naming):
        return True
    heads = {found.name for found in naming}
    rivals = {f"/{head} {fold(name)}" for head in heads} | {
        f"/{head} {fold(name.split()[0])}" for head in ("char", "npc")
    }
    return not rivals.isdisjoint(first_words())


def _misreading(call: Call, name: str) -> str:
    """Only the first release's words are ever refused, since any later one gives way to a name."""
    if not fold(name):
        return "it needs a letter"
    if any(mark in name for mark in '"“”„«»'):
        return "it holds a quotation mark"
    if any(
        isinstance(left, atoms.Sign) and isinstance(right, atoms.Number) for left, right in pairwise(tokenize(name))
    ):
        return "the sign and the number would read as a modifier"
    if _is_a_command_word(name):
        return f"it would read as {_READS_AS[kinds.WORD]}"
    words = Vocabulary(call.scene.book, (), {})
    for kind, index in {kinds.WORD: _TERMS.word_index, **words.select(*_TERMS.names)}.items():
        if fold(name) in index.exact and fold(name) in first_words():
            return f"it would read as {_READS_AS[kind]}"
    try:
        terms = Reader(name, _TERMS, words).read()
    except UserError:
        return ""
    if terms and terms[0].kind == kinds.DICE and not any(isinstance(atom, atoms.Die) for atom in tokenize(name)):
        return ""
    if len(terms) != 1 or terms[0].kind in (kinds.PERSON, kinds.COMMENT, kinds.WORD):
        return ""
    if terms[0].kind in words.indexes and terms[0].given is None and not terms[0].placing:
        return ""  # a prefix of something else is fine, since the exact name wins
    return f"it would read as {_READS_AS.get(terms[0].kind, 'a rating')}"
