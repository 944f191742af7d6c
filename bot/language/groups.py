"""Several combatants in a word: a side, everyone, the dead, a plural or a run."""

import re
from collections.abc import Callable
from typing import Any

from bot.language import atoms, kinds
from bot.language.cursor import Cursor
from bot.language.english import singulars
from bot.language.kinds import Group
from bot.language.names import fold, kind_of
from bot.language.terms import Term

EVERYONE = ("everyone", "everybody", "all")
_BUT = ("but", "except", "without", "excluding")
_PLURAL = re.compile("[^isu]s$")
_SIDES = {"players": "party", "pcs": "party", "enemies": "npcs", "foes": "npcs", "monsters": "npcs"}


def _members(cursor: Cursor, key: str) -> list[str]:
    everyone = cursor.vocabulary.everyone
    if key in EVERYONE:
        return [who.name for who in everyone]
    if key == "dead":
        return [who.name for who in everyone if cursor.vocabulary.is_dead(who)]
    of_the_side = [who.name for who in everyone if fold(who.side) in (key, _SIDES.get(key))]
    return of_the_side or _of_a_kind(cursor, singulars(key))


def _of_a_kind(cursor: Cursor, words: list[str]) -> list[str]:
    """Orc Archer 2 is one of the orc archers, and failing any plain Archer, of the archers."""
    names = [who.name for who in cursor.vocabulary.everyone]
    numbered = [name for name in names if name[-1:].isdigit() and name.count(" ") > 1]
    whole = [name for name in names if kind_of(name) in words]
    return whole or [name for name in numbered if fold(name.split()[-2]) in words]


def _group(cursor: Cursor, members_of: Callable[[str], list[str]]) -> Term[Group] | None:
    for stop, key in cursor.spans():
        if members := members_of(key):
            cursor.at = stop
            return Term(kinds.GROUP, Group(key, tuple(members)))
    return None


def named(cursor: Cursor) -> Term[Group] | None:
    """It is tried last, so that a group never takes a word that means something else."""
    if cursor.word() == "all":  # "all the bandits" are not everyone
        start = cursor.at
        cursor.at += 2 if cursor.word(1) in ("the", "of") else 1
        if narrower := named(cursor) or _group(cursor, lambda key: _of_a_kind(cursor, [key])):
            return narrower
        before_a_name = cursor.match(cursor.vocabulary.select(kinds.COMBATANT)) and cursor.word() != "="
        cursor.at = start
        if before_a_name:
            return None
    if group := _group(cursor, lambda key: _members(cursor, key)):
        return group
    if cursor.word() in (*EVERYONE, "dead", "party", "npcs"):
        return Term(kinds.GROUP, Group(cursor.next().text.lower(), ()))
    return None


def namesakes(cursor: Cursor) -> Term[Group] | None:
    """Pirates 1 and Pirates 2, who were named in the plural."""
    return _group(cursor, lambda key: _of_a_kind(cursor, [key]) if _PLURAL.search(key) else [])


def without(cursor: Cursor, term: Term[Any]) -> Term[Any]:
    """Everyone but Amy and Bob. Any other term is left as it is."""
    is_a_side = term.kind == kinds.WORD and term.value in ("party", "npcs")
    if cursor.word() not in _BUT or not (is_a_side or term.kind == kinds.GROUP):
        return term
    group = Group(term.value, tuple(_members(cursor, term.value))) if is_a_side else term.value
    people = cursor.vocabulary.select(kinds.COMBATANT)
    left_out: list[str] = []
    while True:
        start = cursor.at
        while cursor.word() in (*_BUT, "and", "for", "the"):
            cursor.next()
        if who := cursor.match(people):
            left_out.append(who.value)
        elif others := named(cursor):
            left_out += others.value.members
        else:
            cursor.at = start
            break
    return Term(kinds.GROUP, Group(group.word, tuple(name for name in group.members if name not in left_out)))


def run(cursor: Cursor, first: Term[str]) -> Term[Group] | None:
    """Guard1-3, once Guard 1 has been read."""
    dash, last = cursor.peek(), cursor.peek(1)
    stem = first.value.rstrip("0123456789")
    is_run = isinstance(dash, atoms.Sign) and dash.value < 0 and cursor.touching() and dash.end == last.start
    if not (is_run and last.text.isdecimal() and stem != first.value):
        return None
    wanted = range(int(first.value[len(stem) :]), int(last.text) + 1)
    numbers = {who.name: who.name.removeprefix(stem) for who in cursor.vocabulary.everyone}
    members = [name for name, number in numbers.items() if number.isdecimal() and int(number) in wanted]
    if len(members) < 2:
        return None
    cursor.at += 2
    return Term(kinds.GROUP, Group(f"{first.value}-{last.text}", tuple(members)))
