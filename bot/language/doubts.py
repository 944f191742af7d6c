"""Refuses a line that parses, but whose small words suggest that it means something else."""

from itertools import pairwise
from typing import Any

from bot.errors import Misread, UserError
from bot.language import kinds
from bot.language.names import fold
from bot.language.parts import Run
from bot.language.syntax import Syntax
from bot.language.terms import Term, quote
from bot.language.vocabulary import Vocabulary

_OBLIQUE = frozenset({"for", "of", "with", "into", "about", "behind", "under"})
# After these words a name is the actor's own, or a landmark: "from cover", "with my left hand", "south of H5".
_NOT_BEFORE = {kinds.MODIFIER: "from", kinds.LOCATION: "with", kinds.HEX: "of"}
_ASKING = ("is", "are", "was", "does", "has")


def _small_words(term: Term[Any]) -> set[str]:
    return set(term.gap.lower().split())


def _unclear(term: Term[Any], before: str = "") -> UserError:
    typed = f"{before}{term.gap}{term.text}".strip()
    return Misread(f"I cannot tell what {quote(typed)} does on this line.", typed)


def require_none(runs: list[Run], syntax: Syntax, vocabulary: Vocabulary) -> None:
    opening, *named = runs
    if named and not syntax.names_act and [term.text.lower() in _ASKING for term in opening.details] == [True]:
        raise UserError("That reads as a question, so I have changed nothing. /party shows how everyone is.")
    terms = [term for run in runs for term in (*run.people, *run.details)]
    _require_plain_people(terms)
    _require_no_contrast(named)
    _require_none_counted_twice(terms, vocabulary)
    for term in terms:
        if _NOT_BEFORE.get(term.kind) in _small_words(term):
            raise _unclear(term)
    for earlier, term in pairwise(terms):
        is_taken_away = earlier.sign < 0 and not earlier.text[0].isalpha() and earlier.kind == term.kind
        if is_taken_away and not term.sign and "and" in _small_words(term):  # -pistol and knife
            raise _unclear(term)


def _require_no_contrast(named: list[Run]) -> None:
    """The last part of "Bob is not prone, Amy is" says the opposite of the first."""
    for earlier, run in pairwise(named):
        has_only_verbs = bool(run.details) and all(term.kind == kinds.VERB for term in run.details)
        if has_only_verbs and run.people[0].linked and any(term.sign < 0 for term in earlier.details):
            raise _unclear(run.people[0])


def _require_none_counted_twice(terms: list[Term[Any]], vocabulary: Vocabulary) -> None:
    """In "+2 flanking" or "-2 half cover", the name may be a modifier of its own, or only what the number is for."""
    for number, name in pairwise(terms):
        if (number.kind, name.kind) != (kinds.PLUS, kinds.MODIFIER) or name.linked or name.sign:
            continue
        sizes = {row.ef or 0 for row in vocabulary.book.modifiers if row.name == name.value}
        is_proper = fold(name.text) == fold(name.value)
        if number.value in sizes or not (is_proper or all(size * number.value < 0 for size in sizes)):
            typed = f"{name.gap}{name.text}".strip()
            question = f"Is {quote(name.text)} what the {number.text} is for, or does it count as well?"
            raise Misread(question, typed, [f"# {typed}", f", {name.text}"])


def _require_plain_people(terms: list[Term[Any]]) -> None:
    """Bob has no plain part in "Amy takes 2 for Bob", but he has in "+2 for Amy +1 for Bob"."""
    places = [place for place, term in enumerate(terms) if term.kind in kinds.PEOPLE]
    for earlier, place in pairwise(places):
        is_like_the_first = _OBLIQUE & _small_words(terms[place]) <= _small_words(terms[places[0]])
        if not (is_like_the_first or any(term.linked for term in terms[earlier + 1 : place + 1])):
            raise _unclear(terms[place])


def require_no_object(runs: list[Run], syntax: Syntax) -> None:
    """Once whoever acts is known, nobody else may be at one end of a "to", as in "Thug 1 surrenders to Amy"."""
    for earlier, run in pairwise(runs[1:]):
        is_linked = any(term.linked for term in (*earlier.details, run.people[0]))
        if run.aimed and not (earlier.aimed or is_linked or syntax.names_act or kinds.HEX in syntax.names):
            raise _unclear(run.people[0], before=run.aimed)
