"""Decides whether a line is several clauses or one. Values for different people are never added up."""

from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import Any

from msgspec.structs import replace

from bot.errors import Misread
from bot.language import kinds
from bot.language.parts import Run
from bot.language.syntax import Syntax
from bot.language.terms import Term, quote

Clause = list[Term[Any]]

_WEIGHTLESS = (kinds.VERB, kinds.DIE, *kinds.PEOPLE)
_MAY_BE_VERBS = {kinds.CONDITION, kinds.WORD, kinds.TRACK, kinds.WEAPON, kinds.MODIFIER, kinds.HAZARD}
_AMOUNTS = (kinds.SET, kinds.NUMBER, kinds.STEP)


def _kinds(details: list[Term[Any]]) -> set[str]:
    """The kinds of value. Any way to give an amount is the same kind, as is any kind of mark."""
    same = dict.fromkeys(_AMOUNTS, kinds.PLUS) | {kinds.TEXT: kinds.CONDITION}
    return {same.get(term.kind, term.kind) for term in details if term.kind not in _WEIGHTLESS}


def _joined(runs: list[Run]) -> list[Run]:
    """People with nothing between them are one run, and the other side of a "vs" is a detail of this side."""
    found = runs[:1]
    for run in runs[1:]:
        last = found[-1]
        other_side = [term for term in last.details if term.kind in kinds.PEOPLE or term.value == "vs"][-1:]
        if other_side and other_side[0].value == "vs":
            last.details += [*run.people, *run.details]
        elif last.people and not last.details:
            found[-1] = Run([*last.people, *run.people], run.details)
        else:
            found.append(run)
    return found


def _people_first(opening: Run, named: list[Run]) -> Iterator[list[Clause]]:
    """Amy +2 Bob +3. What stands before the first name is for each."""
    shared = _kinds(opening.details)
    if all(_kinds(run.details) and shared.isdisjoint(_kinds(run.details)) for run in named):
        yield [[*map(replace, opening.details), *run.people, *run.details] for run in named]


def _details_first(opening: Run, named: list[Run]) -> Iterator[list[Clause]]:
    """+2 Amy +3 Bob, or any order with a comma between the clauses."""
    found: list[Clause] = [opening.details]
    has_commas = True
    for run, following in pairwise(named):
        between = [*run.details, following.people[0]]
        links = [place for place, term in enumerate(between) if term.linked]
        has_commas = has_commas and len(links) == 1
        cut = links[0] if len(links) == 1 else 0
        found[-1] = [*found[-1], *run.people, *run.details[:cut]]
        found.append(run.details[cut:])
    found[-1] = [*found[-1], *named[-1].people, *named[-1].details]
    are_alike = all(_kinds(clause) == _kinds(found[0]) for clause in found) and not _kinds(named[-1].details)
    if has_commas or are_alike:
        yield found


def _require_one(runs: list[Run], syntax: Syntax) -> None:
    """Refuse a line whose values may or may not be for everyone on it."""
    named = runs[1:]
    with_details = [run for run in named if _kinds(run.details)]
    has_twice = any(_kinds(one.details) & _kinds(other.details) for one, other in combinations(runs, 2))
    is_parted = bool(syntax.whole) and len(with_details) > 1 and any(run.people[0].linked for run in with_details[1:])
    for run, following in pairwise(named):
        whom = following.people[0]
        may_be_a_verb = _kinds(run.details) & _MAY_BE_VERBS and not (syntax.names_act or kinds.HEX in syntax.names)
        if may_be_a_verb and not whom.linked:  # Bob killed Thug 1
            question = f"Is that for {quote(whom.text)} alone, or for both? Name only those whom it is for, together."
            raise Misread(question, whom.text)
    if has_twice or is_parted:
        last = named[-1].people[0].text
        why = f"I cannot tell which values are for {quote(last)}. Give each their own, or put all the names together."
        raise Misread(why, last)


def separated(runs: list[Run], syntax: Syntax) -> list[Clause]:
    """The clauses if each is whole, or else the line as one."""
    runs = _joined(runs)
    opening, *named = runs
    if len(named) > 1 and not syntax.pairs:
        for clauses in (*_people_first(opening, named), *_details_first(opening, named)):
            if all(
                any(term.kind in syntax.whole for term in clause if term.kind not in kinds.PEOPLE) for clause in clauses
            ):
                return clauses
        _require_one(runs, syntax)
    return [[term for run in runs for term in (*run.people, *run.details)]]
