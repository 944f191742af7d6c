"""Works out who acts, who is acted on, and who is left out."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from bot.errors import Incomplete, Misread
from bot.language import keys, kinds
from bot.language.kinds import Group
from bot.language.names import number_of
from bot.language.parts import LeftOut, Run
from bot.language.syntax import Syntax
from bot.language.terms import Fit, Term, no_use, quote
from bot.language.words import Role

_OWNED = (kinds.WEAPON, kinds.ADJECTIVE, kinds.ARMOR, kinds.TEXT, keys.MONEY)
_NEGATION = re.compile(r"n|\w+n['’]?t\b", re.IGNORECASE)
_DEALT = (kinds.VERB, kinds.NUMBER, kinds.PLUS)
_DEEDS = (kinds.ACTION, kinds.SPECIAL, kinds.SPELL)


def _names(term: Term[Any]) -> tuple[str, ...]:
    return term.value.members if term.kind == kinds.GROUP else (term.value,)


def leave_out(runs: list[Run], syntax: Syntax, is_a_fix: bool) -> None:
    """Take each exception out of the group before it, or else the next. In a /fix, it may say what is replaced."""
    for place, run in enumerate(runs):
        for exception in [term for term in run.details if term.kind == kinds.EXCEPTION]:
            _require_no_clause_of_its_own(run.details, exception)
            run.details.remove(exception)
            nearest = (other for other in (*runs[place::-1], *runs[place:]) if any(_groups(other)))
            groups = list(_groups(next(nearest, Run())))
            narrowed = [group for group in groups if _narrow(group, exception)]
            corrects_a_value = not (groups or exception.value.people) and bool(run.details)  # 3 not 2
            adds = any(term.kind == kinds.PLUS or term.value == Role.ADDS for term in run.details)
            if corrects_a_value and adds and syntax.takes_a_cause and not is_a_fix:  # took 2 instead of 3
                raise Misread(f"{quote(exception.text)} may correct an earlier line. Use /fix.", exception.text)
            lacks_a_group = not (any(other.people for other in runs) or _NEGATION.match(exception.text))
            guesses = [f"everyone {exception.text}"] if lacks_a_group else []
            if is_a_fix and not groups and exception.value.people:
                run.details.append(exception)  # for fixes.py
            elif not (narrowed or corrects_a_value or (is_a_fix and not groups)):
                raise Misread(f"{quote(exception.text)} leaves nobody out of a group.", exception.text, guesses)


def _groups(run: Run) -> Iterator[Term[Group]]:
    agents = (
        who
        for term in run.details
        if term.kind in (kinds.AGENT, keys.AS) and isinstance(term.value, list)
        for who in term.value
    )
    return (term for term in (*run.people, *agents) if term.kind == kinds.GROUP)


def _require_no_clause_of_its_own(details: list[Term[Any]], exception: Term[LeftOut]) -> None:
    """In "party +1 except Amy +2", the +2 may be Amy's."""
    place = details.index(exception)
    before = {term.kind for term in details[:place]} - {kinds.DIE, kinds.EXCEPTION}
    if any(term.kind in before or (term.kind == kinds.VERB and before) for term in details[place + 1 :]):
        why = f"Is what follows {quote(exception.text)} for them, or for the rest? Use two lines."
        raise Misread(why, exception.text)


def _narrow(group: Term[Group], exception: Term[LeftOut]) -> bool:
    """Whether that left anybody out."""
    if any(who.kind == kinds.PERSON for who in exception.value.people):
        raise Misread(f"{quote(exception.text)} needs the character's name.", exception.text)
    named = {name for who in exception.value.people for name in _names(who)}
    members = group.value.members
    staying = tuple(name for name in members if name not in named and number_of(name) not in exception.value.numbers)
    group.value = group.value._replace(members=staying)
    return staying != members


def _is_a_verb(term: Term[Any]) -> bool:
    return term.kind in (kinds.VERB, keys.KIND, *_DEEDS) or term.fit == Fit.INFLECTED


def _has_a_subject(term: Term[Any]) -> bool:
    """Shoots, reloads."""
    is_a_deed = term.kind in _DEEDS and term.fit == Fit.INFLECTED and term.text.split()[0].lower().endswith("s")
    return is_a_deed or (term.kind == kinds.VERB and term.value == Role.DOES)


def sentences(runs: list[Run]) -> list[list[Run]]:
    """Cut the line before each further "and Thug 2 shoots". Each part opens with a run that has no people."""
    if len(runs) <= 2:
        return [runs]
    runs = _part_subject_from_object(runs)
    found = [runs[:2]]
    for run in runs[2:]:
        acts_already = any(_has_a_subject(term) for earlier in found[-1] for term in earlier.details)
        if acts_already and run.people[0].linked and any(map(_has_a_subject, run.details[:1])):
            found.append([Run()])
        found[-1].append(run)
    return found


def _part_subject_from_object(runs: list[Run]) -> list[Run]:
    """In "shoots Amy, Thug 2 shoots Bob", Amy and Thug 2 are not one list."""
    parted: list[Run] = []
    for run in runs:
        follows_a_verb = any(_has_a_subject(term) for earlier in parted for term in earlier.details)
        if (
            follows_a_verb
            and len(run.people) > 1
            and run.people[-1].linked
            and any(map(_has_a_subject, run.details[:1]))
        ):
            parted += [Run(run.people[:-1], aimed=run.aimed), Run(run.people[-1:], run.details)]
        else:
            parted.append(run)
    return parted


def _agent(people: list[Term[Any]]) -> Term[Any]:
    return Term(kinds.AGENT, people, text=" ".join(who.text for who in people))


def _without_owners(runs: list[Run]) -> list[Run]:
    """Whoever owns a weapon that is used on somebody else is the agent."""
    found: list[Run] = []
    for run in runs:
        owns_a_thing = run.owns and bool(run.details) and run.details[0].kind in _OWNED
        if not owns_a_thing:
            found.append(run)
        elif len(run.people) > 1:
            found.append(Run(run.people[:-1], [_agent(run.people[-1:]), *run.details], aimed=run.aimed))
        else:
            found[-1].details += [_agent(run.people), *run.details]
    return found


def _opens_with_the_agent(runs: list[Run], syntax: Syntax) -> bool:
    if len(runs) < 2 or any(term.kind in (kinds.AGENT, keys.AS) for run in runs for term in run.details):
        return False
    opening, subject, *rest = runs
    if any(map(_has_a_subject, subject.details[:1])):
        return not subject.aimed
    if subject.people[0].text.lower() == "i" and len(subject.people) == 1 and not syntax.writes_a_sheet:
        return keys.AS in syntax.keys and (bool(rest) or keys.DC not in syntax.whole)  # not "I take DC8"
    if not rest or subject.aimed or any(term.kind != kinds.VERB for term in opening.details):
        return False
    if any(term.linked for term in (*subject.details, rest[0].people[0])):
        return False
    if syntax.takes_a_cause and any(term.kind not in _DEALT for term in subject.details):
        return False  # Amy is invisible to the thugs
    return bool(rest[0].aimed) or (bool(subject.details) and all(map(_is_a_verb, subject.details)))


def with_agents(runs: list[Run], syntax: Syntax) -> list[Run]:
    """The runs with only those who are acted on as their people. Whoever acts is an as= in the opening run."""
    has_agents = keys.AS in syntax.keys or syntax.takes_a_cause
    if has_agents and not syntax.names_act:
        runs = _without_owners(runs)
        if _opens_with_the_agent(runs, syntax):
            opening, subject, *rest = runs
            runs = [Run(details=[*opening.details, _agent(subject.people), *subject.details]), *rest]
    if syntax.names_act:
        _require_nobody_aimed_at(runs)
    if len(runs) == 1:
        runs = _with_a_lone_agent(runs[0], syntax)
    for run in runs:
        run.details = [actor for term in run.details for actor in _as_actor(term, syntax)]
    return runs


def _require_nobody_aimed_at(runs: list[Run]) -> None:
    for run in runs:
        if run.aimed and not run.owns:
            whom = " ".join(who.text for who in run.people)
            typed = f"{run.aimed}{run.people[0].gap}{whom}"
            why = f"A name here is whoever rolls. To roll against {whom}, put “vs” before the name."
            raise Misread(why, typed, [f"vs {whom}", f"# {typed}"])


def _with_a_lone_agent(run: Run, syntax: Syntax) -> list[Run]:
    """With nobody else named, "from Amy" is Amy's if something is removed. A cause needs somebody to befall."""
    agent = next((term for term in run.details if term.kind == kinds.AGENT), None)
    if agent is None or not (syntax.takes_a_cause or syntax.writes_a_sheet):
        return [run]
    removes = any(term.kind == kinds.VERB and term.value in (Role.REMOVES, Role.HEALS) for term in run.details)
    if removes or any(
        term.sign < 0 or (term.kind == kinds.PLUS and term.value < 0) or term.value == "clear" for term in run.details
    ):
        place = run.details.index(agent)
        return [Run(details=run.details[:place]), Run(agent.value, run.details[place + 1 :])]
    if syntax.takes_a_cause:
        raise Incomplete(f"{quote(agent.text)} says who did it. To whom? Name them.")
    return [run]


def _as_actor(term: Term[Any], syntax: Syntax) -> list[Term[Any]]:
    if term.kind not in (kinds.AGENT, keys.AS) or not isinstance(term.value, list):
        return [term]
    if keys.AS not in syntax.keys:
        if syntax.takes_a_cause:
            return []
        raise no_use(term.text)
    if [who.value for who in term.value] == ["me"]:
        return []  # whoever would act anyway
    if any(who.kind == kinds.PERSON for who in term.value):
        raise Misread(f"{quote(term.text)} needs the character's name.", term.text)
    if [who.kind for who in term.value] == [kinds.COMBATANT]:
        return [replace(term, kind=keys.AS, value=term.value[0].value)]
    members = tuple(dict.fromkeys(name for who in term.value for name in _names(who)))
    is_general = any(who.kind == kinds.GROUP and who.value.is_general for who in term.value)
    return [replace(term, kind=kinds.ACTORS, value=Group(term.value[0].text.lower(), members, is_general=is_general))]
