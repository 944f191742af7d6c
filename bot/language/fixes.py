"""Joins the terms of a /fix to those of the line that it fixes."""

import re
from typing import Any

from bot.errors import NotAllowed
from bot.language import keys, kinds
from bot.language.clauses import Clause
from bot.language.terms import Term

_INSTEAD = re.compile(
    r"\b(instead(?! of)|meant|only(?<![gd]m only)|actually|(it )?should be|it was|make it)\b", re.IGNORECASE
)
_AS_WELL = re.compile(r"^and\b|\b(too|also|as well)\b", re.IGNORECASE)
_AMOUNTS = {kinds.PLUS, kinds.NUMBER, kinds.SET}
_ADDED_UP = {kinds.PLUS, kinds.MODIFIER, kinds.CONDITION}  # other kinds are replaced anyway
_RETYPED = (kinds.ABILITY, kinds.WEAPON)


def terms_of(text: str) -> str:
    """The text without the words that only say how it joins."""
    terms, sign, comment = text.partition("#")
    return _INSTEAD.sub("", terms) + sign + comment


def _unclear() -> NotAllowed:
    return NotAllowed("I cannot tell what that would make of the line. Undo it, and type it again.")


def _swap_people(earlier: Clause, fix: Clause, exception: Term[Any]) -> Clause:
    """Bob not Amy, in whichever part Amy had."""
    wrong = {who.value for who in exception.value.people}
    old = [term for term in earlier if term.kind in (kinds.COMBATANT, keys.AS) and term.value in wrong]
    new = [term for term in fix if term.kind == kinds.COMBATANT]
    others_stay = any(term.kind == kinds.COMBATANT and term not in old for term in earlier)
    if not old or (len(new) != len(old) and (new or not others_stay)):
        raise _unclear()
    for term, replacement in zip(old, new, strict=False):
        term.value, term.text = replacement.value, replacement.text
    return [term for term in (*earlier, *fix) if term is not exception and term not in (new or old)]


def joined(earlier: Clause, fix: Clause, text: str) -> Clause:
    """A modifier or a mark adds to the earlier ones, and a name replaces them, unless the text says otherwise."""
    text = text.partition("#")[0]
    if exception := next((term for term in fix if term.kind == kinds.EXCEPTION), None):
        return _swap_people(earlier, fix, exception)
    people = [term for term in fix if term.kind in kinds.PEOPLE]
    earlier_people = [term for term in earlier if term.kind in kinds.PEOPLE]
    are_several = len(earlier_people) > 1 or any(term.kind == kinds.GROUP for term in earlier_people)
    if people and _AS_WELL.search(text):
        if not earlier_people:
            raise _unclear()
        for term in people:
            term.layer = earlier_people[-1].layer
    elif people and are_several and any(term.kind in _AMOUNTS for term in fix):
        raise _unclear()  # it may be for that one alone
    known = {(term.kind, term.value) for term in earlier if term.kind in _RETYPED}
    if _INSTEAD.search(text) or any((term.kind, term.value) in known for term in fix if term.kind in _RETYPED):
        if any(term.kind == kinds.DICE for term in earlier):
            raise _unclear()
        replaced = _ADDED_UP & {kinds.PLUS if term.kind in _AMOUNTS else term.kind for term in fix}
        earlier = [term for term in earlier if term.kind not in replaced]
    return [*earlier, *fix]
