"""Gives a clause's bare numbers and things the sense of the words around them: "heals 2" is -2."""

from dataclasses import replace
from typing import Any

from bot.errors import Misread
from bot.language import keys, kinds
from bot.language.clauses import Clause
from bot.language.syntax import Syntax
from bot.language.terms import Fit, Term, contradiction, quote
from bot.language.values import Change
from bot.language.words import Role

_THINGS = (kinds.WEAPON, kinds.ARMOR, kinds.GEAR, kinds.TEXT, kinds.CONDITION)
_NUMBER_SIGNS = {Role.ADDS: 1, Role.RAISES: 1, Role.SELLS: 1, Role.REMOVES: -1, Role.HEALS: -1, Role.BUYS: -1}
_THING_SIGNS = {Role.ADDS: 1, Role.BUYS: 1, Role.REMOVES: -1, Role.SELLS: -1}
_IDLE = (Role.IDLE, Role.DOES)


def _is_plain(term: Term[Any], kind: Any) -> bool:
    return term.kind == kind and term.given is None and not term.sign


def _paired(first: Term[Any], second: Term[Any], role: Role | None, syntax: Syntax) -> list[Term[Any]] | None:
    """What a number and the name beside it come to, if they belong together."""
    text = first.text + second.gap + second.text
    sign = _NUMBER_SIGNS.get(role or Role.IDLE, 0)
    if second.linked:
        return None
    if _is_plain(first, kinds.ABILITY) and second.kind in (kinds.NUMBER, kinds.STEP) and syntax.bare_scores:
        if sign and (second.kind == kinds.STEP or role != Role.ADDS):  # raise stealth 2
            return [first, Term(kinds.PLUS, sign * second.value, second.text)]
        return [replace(first, given=second.value, text=text)] if second.kind == kinds.NUMBER else None
    if (
        first.kind == kinds.TEXT
        and first.given is None
        and second.kind == kinds.NUMBER
        and syntax.writes_a_sheet
        and not role
    ):
        return [replace(first, given=second.value, text=text)]
    if _is_plain(second, kinds.ABILITY) and syntax.writes_a_sheet and first.kind in (kinds.NUMBER, kinds.PLUS):
        step = first.value * (sign if first.kind == kinds.NUMBER else 1)  # loses 1 ST
        return [second, Term(kinds.PLUS, step, first.text)] if step else None
    is_counted = first.value == 1 or second.fit == Fit.INFLECTED or role is not None
    if (
        first.kind in (kinds.NUMBER, kinds.PLUS)
        and _is_plain(second, kinds.WEAPON)
        and kinds.TEXT in syntax.names
        and is_counted
    ):
        own_sign = (1 if first.value > 0 else -1) if first.kind == kinds.PLUS else 0  # 3 grenades
        return [replace(second, sign=own_sign), Term(keys.TIMES, abs(first.value), first.text)] if first.value else None
    return None


def _signed(term: Term[Any], verb: Term[str], syntax: Syntax) -> Term[Any] | None:
    """The term as a verb makes it. None if the verb has no say in it."""
    role = Role(verb.value)
    sign = _NUMBER_SIGNS.get(role, 0)
    if isinstance(term.value, Change):
        if term.value.relative and term.value.amount * sign < 0:
            raise contradiction(verb, term)
        return (
            replace(term, value=Change(term.value.amount * (sign or 1), relative=bool(sign)), bare=False)
            if term.bare
            else term
        )
    if term.kind == kinds.NUMBER and role in (Role.BUYS, Role.SELLS):
        return replace(term, kind=keys.MONEY, value=Change(sign * term.value, relative=True))
    if term.kind in (kinds.NUMBER, kinds.STEP) and not syntax.writes_a_sheet:
        return replace(term, kind=kinds.PLUS, value=sign * term.value) if sign else replace(term, kind=kinds.SET)
    if term.kind == kinds.PLUS and term.value * sign < 0 and role != Role.ADDS:
        raise contradiction(verb, term)
    if term.kind in (*_THINGS, kinds.WORD, kinds.TRACK) and term.given is None and role in _THING_SIGNS:
        if (term.sign < 0 and role != Role.ADDS) or (
            term.sign * _THING_SIGNS[role] < 0 and term.kind != kinds.CONDITION
        ):
            raise contradiction(verb, term)
        return (
            replace(term, sign=term.sign or _THING_SIGNS[role])
            if term.kind in _THINGS or role == Role.REMOVES
            else replace(term, relative=True)
        )
    if _is_plain(term, kinds.ABILITY) and role == Role.REMOVES:
        return replace(term, sign=-1)
    if term.kind == kinds.CONDITION and role == Role.HEALS and not (term.linked or term.sign):
        return replace(term, sign=-1)
    return (
        term
        if term.kind in (kinds.PLUS, kinds.SET) or (sign >= 0 and term.kind not in (*kinds.PEOPLE, kinds.DIE))
        else None
    )


def _scopes(clause: Clause) -> list[tuple[Term[str] | None, Clause]]:
    """Each verb with the terms up to the next. One with none after it is for those before it, as in "stun wears off"."""
    found: list[tuple[Term[str] | None, Clause]] = [(None, [])]
    for term in clause:
        verb, terms = found[-1]
        is_new = term.kind == kinds.VERB and (term.value not in _IDLE or term.linked)
        if is_new:
            found.append((None if term.value in _IDLE else term, []))
        elif term.kind != kinds.VERB:
            terms.append(term)
    merged = found[:1]
    for verb, terms in found[1:]:
        earlier, before = merged[-1]
        has_none = all(term.kind in (*kinds.PEOPLE, kinds.DIE, keys.AS) for term in terms)
        had_none = all(term.kind in (*kinds.PEOPLE, kinds.DIE, keys.AS) for term in before)
        if verb and not verb.linked and has_none and not had_none:
            is_mere_emphasis = earlier is not None and verb.value == Role.ADDS  # heals 1 more
            merged[-1] = (earlier if is_mere_emphasis else verb, before + terms)
        elif verb and earlier and had_none and not verb.linked:  # gets better by 1, heals another 1
            merged[-1] = (earlier if verb.value == Role.ADDS else verb, before + terms)
        else:
            merged.append((verb, terms))
    return merged


def _applied(verb: Term[str] | None, terms: Clause, syntax: Syntax) -> Clause:
    found: Clause = []
    role = Role(verb.value) if verb else None
    is_used = False
    left = list(terms)
    while left:
        term = left.pop(0)
        scored_next = len(left) > 1 and left[0].kind == kinds.ABILITY and left[1].kind in (kinds.NUMBER, kinds.PLUS)
        pair = _paired(term, left[0], role, syntax) if left and not scored_next else None
        if pair:
            del left[0]
            is_used = True
        elif term.kind == kinds.ABILITY and left and left[0].kind == kinds.PLUS and syntax.writes_a_sheet:
            found.append(term)  # stealth +1
            continue
        for one in pair or [term]:
            signed = (
                _signed(one, verb, syntax) if verb and not (pair and one.kind in (kinds.ABILITY, kinds.PLUS)) else None
            )
            is_used = is_used or signed is not None
            found.append(signed or one)
    return found if is_used or verb is None else [*found, verb]


def with_signs(clause: Clause, syntax: Syntax) -> Clause:
    """A verb that has changed nothing stays, so that the line is refused."""
    found = [term for verb, terms in _scopes(clause) for term in _applied(verb, terms, syntax)]
    for term in found:
        if term.kind == kinds.NUMBER and kinds.DECIMAL in syntax.names:
            term.kind = kinds.DECIMAL
        elif term.kind in (kinds.NUMBER, kinds.PLUS, keys.TIMES) and not isinstance(term.value, int):
            raise Misread(f"{quote(term.text)} needs a whole number.", term.text)
    return found
