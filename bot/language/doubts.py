"""Refuses a line that parses, but whose small words suggest that it means something else."""

from itertools import dropwhile, pairwise, takewhile
from typing import Any

from bot.errors import Misread, UserError
from bot.language import kinds
from bot.language.names import fold
from bot.language.parts import Run
from bot.language.syntax import Syntax
from bot.language.terms import Fit, Term, quote
from bot.language.vocabulary import Vocabulary

_OBLIQUE = frozenset({"for", "of", "with", "into", "about", "behind", "under"})
# After these words a name is the actor's own, a purpose or a landmark: "with my left hand", "to push", "south of H5".
_NOT_BEFORE = {kinds.MODIFIER: ("from", "to", "for"), kinds.LOCATION: ("with",), kinds.HEX: ("of",)}
_LISTING = frozenset({",", ";", "&", "and", "also", "the", "then"})
_ASKING = ("is", "are", "was", "does", "has")


def _unclear(term: Term[Any], before: str = "") -> UserError:
    typed = f"{before}{term.gap}{term.text}".strip()
    return Misread(f"I cannot tell what {quote(typed)} does on this line.", typed)


def require_none(runs: list[Run], syntax: Syntax, vocabulary: Vocabulary) -> None:
    opening, *named = runs
    if named and not syntax.names_act and [term.text.lower() in _ASKING for term in opening.details] == [True]:
        raise UserError("That reads as a question, so I have changed nothing. /party shows how everyone is.")
    terms = [term for run in runs for term in (*run.people, *run.details)]
    _require_plain_people(terms)
    if syntax.whole and not syntax.names_act:
        _require_no_remark(named)
        if named:
            _require_one_cause(runs, syntax)
    _require_none_counted_twice(terms, vocabulary)
    for term in terms:
        if term.follows(*_NOT_BEFORE.get(term.kind, ())):
            raise _unclear(term)
    if syntax.names_act:
        _require_no_thing_as_a_skill(terms)
    for earlier, term in pairwise(terms):
        is_taken_away = earlier.sign < 0 and not earlier.text[0].isalpha() and earlier.kind == term.kind
        if is_taken_away and not term.sign and term.follows("and"):  # -pistol and knife
            raise _unclear(term)


def _require_no_thing_as_a_skill(terms: list[Term[Any]]) -> None:
    """The rope of "shoot the rope" is no tool, and the car of "pistol at the car" is not the skill Cars."""
    for term in terms:
        if term.kind == kinds.EDGE and term.follows("the", "a") and not term.follows("with", "using", "use", "uses"):
            typed = f"{term.gap}{term.text}".strip()
            raise Misread(f"Does {quote(term.text)} help with the roll?", typed, [f"# {typed}", f"using {term.text}"])
    after_a_weapon = dropwhile(lambda term: term.kind != kinds.WEAPON, terms)
    for term in takewhile(lambda term: term.value != "vs" and term.kind not in kinds.PEOPLE, after_a_weapon):
        if term.kind == kinds.ABILITY and (term.fit in (Fit.PREFIX, Fit.INFLECTED) or term.follows("the")):
            raise _unclear(term)


def _require_no_remark(named: list[Run]) -> None:
    """Bob does not share the wounds of "Amy +2, Bob is ok" or "Amy +2, thanks Bob"."""
    for earlier, run in pairwise(named):
        values = [term for term in run.details if term.kind != kinds.DIE]
        has_a_value = any(term.kind != kinds.VERB for term in earlier.details)
        is_spoken_of = bool(values) or bool(run.people[0].small_words - _LISTING - earlier.people[0].small_words)
        if has_a_value and is_spoken_of and not run.aimed and all(term.kind == kinds.VERB for term in values):
            raise _unclear(run.people[0])


def _require_one_cause(runs: list[Run], syntax: Syntax) -> None:
    """Bob may be hurt too, in "Amy +2 from Thug 1, Bob too" and "Bob falls on Amy, both +1"."""
    for term in (term for run in runs for term in run.details):
        if term.kind == kinds.AGENT and len(term.value) > 1:
            raise _unclear(term.value[-1])
        if term.follows("both") and syntax.takes_a_cause and any(run.aimed for run in runs[2:]):
            raise _unclear(term)


def _require_none_counted_twice(terms: list[Term[Any]], vocabulary: Vocabulary) -> None:
    """In "+2 flanking" or "-2 half cover", the name may be a modifier of its own, or only what the number is for."""
    for number, name in pairwise(terms):
        if number.kind != kinds.PLUS or name.kind not in (kinds.MODIFIER, kinds.EDGE) or name.linked or name.sign:
            continue
        sizes = {row.ef or 0 for row in vocabulary.book.modifiers if row.name == name.value} or {1}
        is_proper = fold(name.text) == fold(name.value) and not name.gap.strip()
        if number.value in sizes or not (is_proper or all(size * number.value < 0 for size in sizes)):
            typed = f"{name.gap}{name.text}".strip()
            question = f"Is {quote(name.text)} what the {number.text} is for, or does it count as well?"
            raise Misread(question, typed, [f"# {typed}", f", {name.text}"])


def _require_plain_people(terms: list[Term[Any]]) -> None:
    """Bob has no plain part in "Amy takes 2 for Bob", but he has in "+2 for Amy +1 for Bob"."""
    places = [place for place, term in enumerate(terms) if term.kind in kinds.PEOPLE]
    for earlier, place in pairwise(places):
        is_like_the_first = _OBLIQUE & terms[place].small_words <= terms[places[0]].small_words
        if not (is_like_the_first or any(term.linked for term in terms[earlier + 1 : place + 1])):
            raise _unclear(terms[place])


def require_no_object(runs: list[Run], syntax: Syntax) -> None:
    """Once whoever acts is known, nobody else may be at one end of a "to", as in "Thug 1 surrenders to Amy"."""
    for earlier, run in pairwise(runs[1:]):
        is_linked = any(term.linked for term in (*earlier.details, run.people[0]))
        if run.aimed and not (earlier.aimed or is_linked or syntax.names_act or kinds.HEX in syntax.names):
            raise _unclear(run.people[0], before=run.aimed)
