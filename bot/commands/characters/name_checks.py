"""Refuses a new name that could not be typed back, or that would read as something else."""

import re

from bot.engine import namesakes
from bot.engine.call import Call
from bot.engine.registry import COMMANDS, SYNONYMS
from bot.errors import Incomplete, Misread, NotAllowed, UserError
from bot.language import keys, kinds, people, words
from bot.language.dice_lines import has_dice
from bot.language.grammar import pattern
from bot.language.names import fold
from bot.language.reader import read
from bot.language.scanner import Scanner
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
    keys=(keys.DC, keys.QR, keys.PIERCE, keys.EF, keys.BEF, keys.SC, keys.DT, keys.TIMES, *keys.DICE),
)
_WORDS = ("PRIVACY", "NOT", "EXCEPT", "LINK", "HOW_MANY", "ME", "PLUS", "MINUS")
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
    require_distinct(call, name, may_hide_an_alias=True)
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


def require_distinct(call: Call, name: str, may_hide_an_alias: bool = False) -> None:
    """Refuse a name that would read as something of the book's, or as a number, a rating or dice."""
    require_typeable(name)
    if re.search(r"[-+−–]\s*[0-9]+(?![^\W_])", name):
        raise _unusable(name, "the sign and the number would read as a modifier")
    vocabulary = Vocabulary(call.scene.book)
    kind, proper = _in_the_book(name, vocabulary)
    if pattern("PRIVACY").fullmatch(name):
        raise _unusable(name, "it would ask for privacy")
    if kind and may_hide_an_alias and not _is_proper(name, proper):
        call.scene.note("hides an alias", name, meaning=proper)
    elif kind := kind or _kind_of_value(name, vocabulary):
        raise _unusable(name, f"it would read as {_READS_AS.get(kind, 'a rating')}")


def claim(call: Call, name: str) -> None:
    """Refuse a name that a combatant has already, unless that is one of whom the caller does not know."""
    other = next((who for who in call.table.combatants.values() if fold(who.name) == fold(name)), None)
    if other is None:
        namesakes.note_if_it_shadows(call, name)
        return
    if other not in call.targets.visible():
        namesakes.give_way(call, other)
        return
    change = f", or change that sheet: {code(f'/char {other.name} WP12')}" if call.rights.controls(other) else "."
    raise NotAllowed(f"The name {quote(name)} is not free. Pick another{change}")


def _unusable(name: str, reason: str) -> UserError:
    return Misread(f"{quote(name)} cannot be a name: {reason}.", name)


def _is_a_command_word(name: str) -> bool:
    """A small word, a group, a privacy word, or a word, key or subcommand that can stand where a name can."""
    key = fold(name)
    if key in (*words.small(), *people.GROUP_WORDS, "none", "help") or any(
        pattern(terminal).fullmatch(name) for terminal in _WORDS
    ):
        return True
    naming = [found for found in COMMANDS.values() if kinds.COMBATANT in found.syntax.names or found.syntax.new_name]
    for found in naming:
        if key in found.syntax.word_index.exact or any(
            key == fold(one.spellings[0]) for one in found.syntax.keys if len(key) > 1
        ):
            return True
    openings = {f"{found.name} {key}" for found in naming}
    openings |= {f"{head} {fold(name.split()[0])}" for head in ("char", "npc")}
    return not openings.isdisjoint([*COMMANDS, *SYNONYMS])


def _in_the_book(name: str, vocabulary: Vocabulary) -> tuple[str, str]:
    """The kind and the proper name of what the book calls that. Blanks if it has nothing."""
    found = ((kind, index.exact.get(fold(name))) for kind, index in vocabulary.select(*_TERMS.names).items())
    return next(((kind, proper) for kind, proper in found if proper), ("", ""))


def _is_proper(name: str, proper: str) -> bool:
    """Knife and Pistol are as good as "Knife / Dagger" and "Pistol (9mm)", and Will is only an alias."""
    return fold(name) in map(fold, (proper, *re.split(r" / | \(", proper)))


def _kind_of_value(name: str, vocabulary: Vocabulary) -> str:
    """The kind of term that the name would read as. Blank if there is none."""
    if name[0].isalpha() and not (Scanner(name, _TERMS, vocabulary).peek(0) or has_dice(name, vocabulary)):
        return ""
    try:
        terms, *_ = read(name, _TERMS, vocabulary)
    except UserError:
        return ""
    if len(terms) != 1:
        return ""
    (term,) = terms
    is_only_a_name = term.kind in vocabulary.indexes and term.given is None and not term.placing  # the exact name wins
    holds_a_die = term.kind == kinds.DICE and not re.search(r"(^|\s)[0-9]*d[0-9%]+($|\s)", name, re.IGNORECASE)
    return "" if is_only_a_name or holds_a_die or term.kind in (kinds.PERSON, kinds.COMMENT) else term.kind
