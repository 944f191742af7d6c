"""Gives a clause's bare numbers and things the sense of the words around them: "heals 2" is -2."""

from itertools import pairwise
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.errors import Misread
from bot.language import keys, kinds
from bot.language.clauses import Clause
from bot.language.keys import Key
from bot.language.syntax import Syntax
from bot.language.terms import Fit, Term, contradiction, no_use, quote
from bot.language.values import Change
from bot.language.words import Role

_GOODS = (kinds.WEAPON, kinds.ARMOR, kinds.GEAR, kinds.TEXT)
_THINGS = (*_GOODS, kinds.CONDITION)
_NUMBER_SIGNS = {
    Role.ADDS: 1,
    Role.RAISES: 1,
    Role.SELLS: 1,
    Role.REMOVES: -1,
    Role.HEALS: -1,
    Role.BUYS: -1,
    Role.PAYS: -1,
}
_THING_SIGNS = {Role.ADDS: 1, Role.BUYS: 1, Role.REMOVES: -1, Role.SELLS: -1}
_LISTS = (keys.FIELD, keys.LTF, keys.QUIRK, keys.BACKGROUND)
_TRADES = (Role.BUYS, Role.PAYS, Role.SELLS)
_LIKELY_STEP = 3
_LARGEST_STEP = 7
_IDLE = (Role.IDLE, Role.DOES)
_AMOUNTS = (kinds.NUMBER, kinds.STEP, kinds.PLUS, kinds.SET)
_UNTOUCHED = (*kinds.PEOPLE, kinds.DIE, keys.AS)


class _Scope(NamedTuple):
    verb: Term[str] | None
    terms: Clause


def _is_plain(term: Term[Any], kind: Any) -> bool:
    return term.kind == kind and term.given is None and not term.sign


def _takes_away(verb: Term[str]) -> bool:
    return _NUMBER_SIGNS.get(Role(verb.value), 0) < 0


def _scored(ability: Term[str], number: Term[Any], role: Role) -> Clause | None:
    """The number of "stealth 14" is a Score, and that of "raise stealth 2" is a step."""
    sign = _NUMBER_SIGNS.get(role, 0)
    if role in _TRADES or number.follows("for"):  # a price
        return None
    if number.kind == kinds.PLUS:
        return [ability, number] if number.value * sign >= 0 else None
    if number.kind == kinds.NUMBER and role == Role.ADDS and number.value <= _LIKELY_STEP:
        question = f"Does {quote(number.text)} add to {ability.value} or set it?"
        raise Misread(question, number.text, [f"+{number.text}", f"={number.text}"])
    is_a_score = role == Role.ADDS or not sign or ability.follows("to")  # drops to WP 9
    if number.kind == kinds.SET or (number.kind == kinds.NUMBER and is_a_score):
        return [replace(ability, given=number.value, text=f"{ability.text} {number.text}")]
    is_a_step = sign and (number.kind == kinds.STEP or number.value <= _LARGEST_STEP)
    return [ability, Term(kinds.PLUS, sign * number.value, number.text)] if is_a_step else None


def _hyphenated(ability: Term[str], number: Term[int], syntax: Syntax) -> Clause:
    """Other games write a Score as Melee-13. On a new sheet, it can be nothing else."""
    typed = ability.text + number.text
    if syntax.new_name:
        return [replace(ability, given=-number.value, text=typed)]
    guesses = [f"{ability.text}={-number.value}", f"{ability.text} {number.text}"]
    raise Misread(f"Is {quote(typed)} a Score of {-number.value}, or that much less?", typed, guesses)


def _counted(number: Term[Any], thing: Term[str], role: Role) -> Clause | None:
    """The number of "loses 1 ST" is a step, and that of "3 grenades" is a count."""
    sign = _NUMBER_SIGNS.get(role, 0) if number.kind == kinds.NUMBER else (1 if number.value > 0 else -1)
    if thing.follows("with"):  # 3 guards, 1 with a rifle
        return None
    if thing.kind == kinds.ABILITY:
        is_a_step = sign and role not in _TRADES
        return [thing, Term(kinds.PLUS, sign * abs(number.value), number.text)] if is_a_step else None
    if not number.value or not (sign or number.value == 1 or thing.fit == Fit.INFLECTED):
        return None
    own_sign = sign if number.kind == kinds.PLUS else _THING_SIGNS.get(role, 0)
    return [replace(thing, sign=own_sign), Term(keys.TIMES, abs(number.value), number.text, bare=not own_sign)]


def _paired(terms: Clause, role: Role, syntax: Syntax) -> Clause | None:
    """What the first two terms come to, if they are a number and the name that it belongs to."""
    if len(terms) < 2 or terms[1].linked:
        return None
    first, second, *rest = terms
    if first.kind not in _AMOUNTS and second.kind not in _AMOUNTS:
        return None
    if any(term.kind == kinds.ABILITY and term.text in syntax.spelled for term in (first, second)):
        return None  # ap may be action points
    if (
        _is_plain(first, kinds.ABILITY)
        and second.kind == kinds.PLUS
        and second.value < -_LARGEST_STEP
        and not second.gap
    ):
        return _hyphenated(first, second, syntax)
    if syntax.bare_scores and _is_plain(first, kinds.ABILITY) and second.kind in _AMOUNTS:
        return _scored(first, second, role) if syntax.writes_a_sheet or second.kind == kinds.NUMBER else None
    has_its_own_number = bool(rest) and rest[0].kind in _AMOUNTS and not rest[0].linked
    is_goods = _is_plain(second, kinds.WEAPON) or (_is_plain(second, kinds.TEXT) and role not in (Role.IDLE, Role.SETS))
    is_a_thing = is_goods or (_is_plain(second, kinds.ABILITY) and not has_its_own_number)
    if keys.MONEY in syntax.keys and first.kind in (kinds.NUMBER, kinds.PLUS) and is_a_thing:
        return _counted(first, second, role)
    return None


def _sum(term: Term[Any], verb: Term[str], syntax: Syntax) -> Term[Any] | None:
    """A number as a verb makes it. None if the verb has no say in it."""
    role = Role(verb.value)
    sign = _NUMBER_SIGNS.get(role, 0)
    if isinstance(term.value, Change) and term.bare and role == Role.SWAPS:
        return replace(term, value=Change(term.value.amount * (1 if term.follows("for") else -1), relative=True))
    if isinstance(term.value, Change) and term.bare:
        return replace(term, value=Change(term.value.amount * (sign or 1), relative=bool(sign)), bare=False)
    if term.kind == kinds.NUMBER and role in _TRADES:
        return replace(term, kind=keys.MONEY, value=Change(sign * term.value, relative=True))
    if term.kind in (kinds.NUMBER, kinds.STEP):
        if syntax.writes_a_sheet:
            return None
        return replace(term, kind=kinds.PLUS, value=sign * term.value) if sign else replace(term, kind=kinds.SET)
    if term.kind == kinds.SET and not term.value and role == Role.ADDS:  # takes no wounds
        raise contradiction(verb, term)
    is_a_step = term.kind == kinds.PLUS or (isinstance(term.value, Change) and term.value.relative)
    amount = term.value.amount if isinstance(term.value, Change) else term.value
    if is_a_step and amount * sign < 0 and not (role == Role.ADDS and syntax.writes_a_sheet):  # gets -1 ST
        raise contradiction(verb, term)
    return term


def _thing(term: Term[Any], verb: Term[str]) -> Term[Any] | None:
    """Anything else as a verb makes it. None if the verb has no say in it."""
    role = Role(verb.value)
    if role == Role.PAYS:
        return replace(term, sign=1) if term.follows("for") and term.kind in _THINGS else None
    if role == Role.HEALS:
        return replace(term, sign=-1) if _is_plain(term, kinds.CONDITION) and not term.linked else None
    if role == Role.SWAPS:
        is_new = term.follows("for", "with", "to")
        return replace(term, sign=1 if is_new else -1) if term.kind in _THINGS and not term.linked else None
    sign = _THING_SIGNS.get(role, 0)
    if sign < 0 and term.sign:  # remove -knife
        raise contradiction(verb, term)
    if sign < 0:
        return (
            replace(term, sign=-1)
            if term.given is None and term.kind in (*_THINGS, kinds.WORD, kinds.ABILITY, kinds.TRACK)
            else None
        )
    if sign and isinstance(term.kind, Key) and term.kind not in (keys.TIMES, keys.ARMOR, keys.FOR, *_LISTS):
        raise contradiction(verb, term)  # "adds ammo 5" would set it
    if term.kind == kinds.WORD:
        return replace(term, relative=role == Role.ADDS)  # takes a light wound
    return replace(term, sign=term.sign or sign) if term.kind in _THINGS and term.given is None else term


def _has_only_people(terms: Clause) -> bool:
    return all(term.kind in _UNTOUCHED for term in terms)


def _ends_the_scope(scope: _Scope, term: Term[Any]) -> bool:
    """A verb that takes away reaches past a comma or an "and" only for more of the same, as in "loses knife, vest"."""
    if scope.verb is None or not _takes_away(scope.verb):
        return False
    objects = [one for one in scope.terms if one.kind not in _UNTOUCHED]
    is_alike = not objects or term.kind in _THINGS or isinstance(term.value, Change) or term.kind == objects[0].kind
    return term.follows("still") or term.text.lower().startswith("but ") or (term.linked and not is_alike)


def _scopes(clause: Clause) -> list[_Scope]:
    """Each verb with the terms up to the next. One that has none is for those before it, as in "stun wears off"."""
    found = [_Scope(None, [])]
    for term in clause:
        if term.kind == kinds.VERB and term.value not in _IDLE:
            found.append(_Scope(term, []))
        elif (term.kind == kinds.VERB and term.linked) or _ends_the_scope(found[-1], term):
            found.append(_Scope(None, []))
        if term.kind != kinds.VERB:
            found[-1].terms.append(term)
    merged = found[:1]
    for verb, terms in found[1:]:
        earlier, before = merged[-1]
        is_about_a_skill = earlier is None and bool(before) and _is_plain(before[-1], kinds.ABILITY)  # ST goes up 1
        if verb and not verb.linked and (_has_only_people(terms) or _has_only_people(before) or is_about_a_skill):
            merged[-1] = _Scope(_stronger(earlier, verb), before + terms)
        else:
            merged.append(_Scope(verb, terms))
    return merged


def _stronger(earlier: Term[str] | None, later: Term[str]) -> Term[str]:
    """Of two verbs for the same terms, as in "gets healed 2", "takes 1 off" and "heals 1 more"."""
    if earlier is None or earlier.value == later.value:
        return later
    if Role.SETS in (earlier.value, later.value) or Role.ADDS not in (earlier.value, later.value):
        raise contradiction(earlier, later)
    return earlier if later.value == Role.ADDS else later


def _require_no_exchange(scope: _Scope) -> None:
    """Only a trade has a price, so "gets a rifle for $50" is unclear."""
    if scope.verb is None or scope.verb.value not in (*_TRADES, Role.SWAPS):
        goods = [term for term in scope.terms if term.kind in (*_GOODS, keys.MONEY)]
        for term in goods[1:]:
            if term.follows("for", "to") and not term.linked:
                question = f"Is {quote(term.text)} given or got? Say buys, sells or swaps, or use + and -."
                raise Misread(question, term.text)


def _applied(scope: _Scope, syntax: Syntax) -> Clause:
    _require_no_exchange(scope)
    verb, left = scope
    found: Clause = []
    is_used = verb is None
    while left:
        if pair := _paired(left, Role(verb.value) if verb else Role.IDLE, syntax):
            found += pair
            left = left[2:]
            is_used = True
            continue
        term, *left = left
        changed = None
        if verb and verb.value == Role.REMOVES and term.linked and not is_used:
            raise no_use(verb.text)  # stops, prone
        if verb and term.kind not in _UNTOUCHED:
            is_a_sum = term.kind in _AMOUNTS or isinstance(term.value, Change)
            changed = _sum(term, verb, syntax) if is_a_sum else _thing(term, verb)
        is_used = is_used or changed is not None
        found.append(changed or term)
        if changed and changed.kind == kinds.WEAPON and changed.sign < 0 and term.follows("a", "an"):
            found.append(Term(keys.TIMES, 1, "a"))  # drops a grenade
    if verb and verb.value in (Role.BUYS, Role.SELLS) and not any(term.kind == keys.MONEY for term in found):
        return [*found, Term(kinds.TRADE, "buy" if verb.value == Role.BUYS else "sell", verb.text)]
    return found if is_used or verb is None else [*found, verb]


def with_signs(clause: Clause, syntax: Syntax) -> Clause:
    """A verb that has changed nothing stays, so that the line is refused."""
    found = [term for scope in _scopes(clause) for term in _applied(scope, syntax)]
    for term in found:
        if term.kind == kinds.NUMBER and kinds.DECIMAL in syntax.names:
            term.kind = kinds.DECIMAL
        elif term.kind in (kinds.NUMBER, kinds.PLUS, keys.TIMES) and not isinstance(term.value, int):
            raise Misread(f"{quote(term.text)} needs a whole number.", term.text)
    return found


def require_own_verbs(clauses: list[Clause]) -> None:
    """In "Bob heals 1, Amy 2", the 2 may or may not be healed."""
    takes_away = False
    for earlier, clause in pairwise(clauses):
        takes_away = takes_away or any(term.kind == kinds.VERB and _takes_away(term) for term in earlier)
        bare = [term for term in clause if term.kind == kinds.NUMBER or term.bare or _is_plain(term, kinds.CONDITION)]
        if takes_away and bare and not any(term.kind == kinds.VERB for term in clause):
            raise Misread(f"Does {quote(bare[0].text)} come or go? Give it a verb or a sign of its own.", bare[0].text)
