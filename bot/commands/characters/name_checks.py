"""Refuses a new name that could not be typed back, or that would read as something else."""

from itertools import pairwise

from bot.engine.call import Call
from bot.engine.registry import COMMANDS, SYNONYMS
from bot.errors import Incomplete, NotAllowed, UserError
from bot.language import atoms, keys, kinds
from bot.language.lexer import tokenize
from bot.language.names import fold
from bot.language.reader import JOINERS, Reader
from bot.language.syntax import Syntax
from bot.language.terms import quote
from bot.language.vocabulary import Vocabulary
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


def check_new_name(call: Call, name: str) -> None:
    """Refuse a combatant's new name unless it can be typed without quotes. A stored name needs only to be typeable."""
    require_distinct(call, name)
    if _is_a_command_word(name):
        raise _unusable(name, "it would read as a word of the commands")


def require_typeable(name: str) -> None:
    """Refuse a name that even quotes could not reach."""
    if len(name) > MAX_NAME:
        raise UserError(f"A name can be at most {MAX_NAME} characters long, and {quote(name)} has {len(name)}.")
    if not fold(name):
        raise _unusable(name, "it needs a letter")
    if any(mark in name for mark in '"“”„«»'):
        raise _unusable(name, "it holds a quotation mark")


def require_distinct(call: Call, name: str) -> None:
    """Refuse a name that would read as something of the book's, or as a number, a rating or dice."""
    require_typeable(name)
    pairs = pairwise(tokenize(name))
    if any(isinstance(left, atoms.Sign) and isinstance(right, atoms.Number) for left, right in pairs):
        raise _unusable(name, "the sign and the number would read as a modifier")
    words = Vocabulary(call.scene.book, (), {})
    if kind := _kind_in_the_book(name, words) or _kind_of_value(name, words):
        raise _unusable(name, f"it would read as {_READS_AS.get(kind, 'a rating')}")


def require_free(call: Call, name: str) -> None:
    """Refuse a name that a combatant has already."""
    if other := next((who for who in call.table.combatants.values() if fold(who.name) == fold(name)), None):
        change = f", or change that sheet: {code(f'/char {other.name} WP12')}" if call.rights.controls(other) else "."
        raise NotAllowed(f"The name {quote(name)} is not free. Pick another{change}")


def _unusable(name: str, reason: str) -> UserError:
    return UserError(f"{quote(name)} cannot be a name: {reason}.")


def _is_a_command_word(name: str) -> bool:
    """A word or subcommand that can stand where a name can, or one of /char and /npc that would cut the name short."""
    naming = [found for found in COMMANDS.values() if kinds.COMBATANT in found.syntax.names or found.syntax.new_name]
    if any(fold(name) in syntax.word_index.exact for syntax in (_TERMS, *(found.syntax for found in naming))):
        return True
    openings = {f"{found.name} {fold(name)}" for found in naming}
    openings |= {f"{head} {fold(name.split()[0])}" for head in ("char", "npc")}
    return not openings.isdisjoint([*COMMANDS, *SYNONYMS])


def _kind_in_the_book(name: str, words: Vocabulary) -> str:
    return next((kind for kind, index in words.select(*_TERMS.names).items() if fold(name) in index.exact), "")


def _kind_of_value(name: str, words: Vocabulary) -> str:
    try:
        terms = Reader(name, _TERMS, words).read()
    except UserError:
        return ""
    if len(terms) != 1:
        return ""
    (term,) = terms
    only_starts_like_dice = term.kind == kinds.DICE and not any(isinstance(atom, atoms.Die) for atom in tokenize(name))
    is_a_prefix = term.kind in words.indexes and term.given is None and not term.placing  # the exact name wins
    if only_starts_like_dice or is_a_prefix or term.kind in (kinds.PERSON, kinds.COMMENT, kinds.WORD):
        return ""
    return term.kind
