"""Builds terms from what the parser finds. Each method of `Parts` is a rule of grammar/line.lark."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from lark import Token, Transformer
from msgspec import Struct, field
from msgspec.structs import replace

from bot.errors import Misread, UserError
from bot.language import keys, kinds
from bot.language.keys import DieKey
from bot.language.kinds import Group
from bot.language.names import PLACINGS, number_of
from bot.language.terms import Term, no_use, quote
from bot.language.values import Change
from bot.rules.combatant import Worn
from bot.rules.innate_weapons import Innate
from bot.rules.values import Location

Part = Token | Term[Any]
_MOST = 999


class Run(Struct):
    """Some people, and the details that follow them. The run that opens a line has no people."""

    people: list[Term[Any]] = field(default_factory=list)
    details: list[Term[Any]] = field(default_factory=list)
    aimed: str = ""  # the at of "at Bob"
    owns: bool = False  # the last of them is as in "Bob's"


class LeftOut(NamedTuple):
    people: Sequence[Term[Any]] = ()
    numbers: Sequence[int] = ()


def _term(part: Part) -> Term[Any]:
    term: Term[Any] = part.value if isinstance(part, Token) else part
    return term


def _types(parts: Sequence[Part]) -> list[str]:
    return [part.type for part in parts if isinstance(part, Token)]


def _terms(parts: Sequence[Part]) -> list[Term[Any]]:
    """Those that a rule has built. One after an "and" is linked."""
    for before, part in pairwise(parts):
        if _types([before]) == ["AND"]:
            _term(part).linked = True
    return [part for part in parts if isinstance(part, Term)]


def _spanning(parts: Sequence[Part], term: Term[Any]) -> Term[Any]:
    """The term, with the text and the place of all the parts."""
    first, *rest = map(_term, parts)
    term.text = first.text + "".join(part.gap + part.text for part in rest)
    term.gap = first.gap
    term.linked = first.linked
    return term


def _sign(parts: Sequence[Part]) -> int:
    types = _types(parts)
    if "MINUS" in types or "NOT" in types:
        return -1
    return 1 if "PLUS" in types else 0


def _amount(parts: Sequence[Part], whole: bool = False) -> Any:
    """The number that the parts end in, with their sign."""
    number = _term(parts[-1]).value
    if number > _MOST or (whole and number != int(number)):
        text = _spanning(parts, Term(kinds.NUMBER, 0)).text
        raise UserError(f"{quote(text)} needs a {'whole ' if whole else ''}number from 0 to {_MOST}.")
    return number * (_sign(parts) or 1)


class Parts(Transformer[Token, list[Run]]):
    def line(self, parts: list[Any]) -> list[Run]:
        runs = [Run()]
        for part in parts:
            if isinstance(part, Run):
                runs.append(part)
            else:
                runs[-1].details += part if isinstance(part, list) else [_term(part)]
        return runs

    def clause(self, parts: list[Any]) -> Run:
        run: Run = parts[0]
        run.details = parts[1] if len(parts) > 1 else []
        return run

    def details(self, parts: list[Any]) -> list[Term[Any]]:
        return [_term(one) for part in parts for one in (part if isinstance(part, list) else [part])]

    def people(self, parts: list[Part]) -> Run:
        named = _terms(parts)
        named[0].linked = _term(parts[0]).linked
        return Run(named, aimed=str(parts[0]) if "AT" in _types(parts) else "", owns="OWNS" in _types(parts))

    def person(self, parts: list[Part]) -> Term[Any]:
        return _term(parts[0])

    def group(self, parts: list[Token]) -> Term[Group]:
        found = {part.type: part.value.value for part in parts}
        group: Group = found["GROUP"]
        if state := found.get("STATE"):
            members = tuple(name for name in group.members if name in state.members)
            group = state._replace(word=f"{state.word} {group.word}", members=members)
        term = _spanning(parts, Term(kinds.GROUP, group))
        if found.get("HOW_MANY") not in (None, len(group.members)):
            raise Misread(f"{quote(term.text)} does not say which, of {len(group.members)}. Name them.", term.text)
        return term

    def numbered(self, parts: list[Token]) -> Term[Any]:
        found = {part.type: part.value.value for part in parts}
        group: Group = found.get("KIND") or found["GROUP"]
        wanted: Sequence[int] = found.get("NUMBERS") or [found["ORDINAL"]]
        members = tuple(name for name in group.members if number_of(name) in wanted)
        term = _spanning(parts, Term(kinds.GROUP, Group(group.word, members, picked_out=True)))
        if len(members) < (2 if isinstance(wanted, range) else len(set(wanted))):
            raise Misread(f"{quote(term.text)} names somebody who is not here.", term.text)
        return term if len(members) > 1 else replace(term, kind=kinds.COMBATANT, value=members[0])

    def agent(self, parts: list[Part]) -> Term[Any]:
        kind = keys.AS if "AS" in _types(parts) else kinds.AGENT
        return _spanning(parts, Term(kind, _terms(parts)))

    def exception(self, parts: list[Part]) -> Term[LeftOut]:
        numbers = _term(parts[-1]).value if "MEMBERS" in _types(parts) else ()
        return _spanning(parts, Term(kinds.EXCEPTION, LeftOut(_terms(parts), numbers)))

    def replaced(self, parts: list[Part]) -> Term[LeftOut]:
        return _spanning(parts, Term(kinds.EXCEPTION, LeftOut()))

    def thing(self, parts: list[Part]) -> Term[Any]:
        types = _types(parts)
        term = replace(_term(parts[1] if types[0] == "BUT" else parts[0]))
        last = _term(parts[-1])
        if types[-1] in ("NUMBER", "SCORE"):
            term.given = _amount(parts)
            term.relative = "PLUS" in types
        elif types[-1] == "POWER":
            term.kind, term.given = kinds.POWER, last.value
        elif last.kind == kinds.PLACING:
            term.placing = last.value
        return _spanning(parts, term)

    def placing(self, parts: list[Token]) -> Term[tuple[Location, ...]]:
        places = (place for part in parts if part.type == "PLACING" for place in PLACINGS[part.value.value])
        return _spanning(parts, Term(kinds.PLACING, tuple(dict.fromkeys(places))))

    def signed(self, parts: list[Part]) -> list[Term[Any]]:
        things = _terms(parts)
        for term in things:
            term.sign = _sign(parts)
        _spanning(parts[: parts.index(things[0]) + 1], things[0])
        return things

    def innate(self, parts: list[Token]) -> Term[str]:
        label, damage = (part.value.value for part in parts)
        weapon = Innate(label[:1].upper() + label[1:], damage.dc, damage.type or "M")
        term = _spanning(parts, Term(kinds.WEAPON, weapon.name))
        if damage.hits > 1:
            raise UserError(f"{quote(term.text)} needs one hit, as in claws=DC8M.")
        return term

    def number(self, parts: list[Part]) -> Term[Any]:
        return _term(parts[0])

    def modifier(self, parts: list[Part]) -> Term[int]:
        return _spanning(parts, Term(kinds.PLUS, _amount(parts, whole=True)))

    def level(self, parts: list[Part]) -> Term[float]:
        return _spanning(parts, Term(kinds.SET, _amount(parts), relative="PLUS" in _types(parts)))

    def suffixed(self, parts: list[Token]) -> Term[Any]:
        sign = _sign(parts)
        figure = parts[1 if sign else 0].value
        term = _spanning(parts, Term(figure.kind, figure.value, bare=not sign))
        if sign and not isinstance(term.value, Change):
            raise no_use(term.text)
        if sign:
            term.value = Change(sign * term.value.amount, relative=True)
        return term

    def setting(self, parts: list[Token]) -> Term[Any]:
        key = parts[0].value.kind
        value = next(part for part in reversed(parts) if part.type != "OWNS").value.value
        if isinstance(key, DieKey):
            return _spanning(parts, Term(kinds.DIE, (str(key), value)))
        is_bare = len(parts) == 2 and isinstance(value, Change) and not value.relative
        return _spanning(parts, Term(key, value, bare=is_bare))

    def armor(self, parts: list[Part]) -> Term[tuple[Worn, ...]]:
        return _spanning(parts, Term(keys.ARMOR, tuple(layer.value for layer in _terms(parts) if layer.value)))

    def layer(self, parts: list[Part]) -> Term[Worn | None]:
        piece: Worn | None = _term(parts[0]).value
        if piece and len(parts) > 1:
            piece = Worn(piece.name, _term(parts[1]).value)
        return _spanning(parts, Term(kinds.Kind("layer"), piece))

    def measure(self, parts: list[Part]) -> Term[Any]:
        return _spanning(parts, replace(_term(parts[-1])))
