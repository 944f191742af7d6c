"""Several combatants in a word: a side, everyone, the dead, a plural or a run."""

from bot.language import atoms, kinds
from bot.language.cursor import Cursor
from bot.language.english import singulars
from bot.language.kinds import Group
from bot.language.names import fold
from bot.language.terms import Term

EVERYONE = ("everyone", "everybody", "all")
_SIDES = {"players": "party", "pcs": "party", "enemies": "npcs", "foes": "npcs", "monsters": "npcs"}


def _kind_of(name: str) -> str:
    """Bandit, of Bandit 2."""
    return fold(name.rstrip("0123456789"))


def _members(cursor: Cursor, key: str) -> list[str]:
    everyone = cursor.vocabulary.everyone
    if key in EVERYONE:
        return [who.name for who in everyone]
    if key == "dead":
        return [who.name for who in everyone if cursor.vocabulary.is_dead(who)]
    of_the_side = [who.name for who in everyone if fold(who.side) in (key, _SIDES.get(key))]
    return of_the_side or [who.name for who in everyone if _kind_of(who.name) in singulars(key)]


def named(cursor: Cursor) -> Term[Group] | None:
    """It is tried last, so that a group never takes a word that means something else."""
    if cursor.word() == "all":  # "all the bandits" are not everyone
        start = cursor.at
        cursor.at += 2 if cursor.word(1) in ("the", "of") else 1
        if narrower := named(cursor):
            return narrower
        cursor.at = start
    for stop, key in cursor.spans():
        members = _members(cursor, key)
        if members or key in (*EVERYONE, "dead", "party", "npcs"):
            cursor.at = stop
            return Term(kinds.GROUP, Group(key, tuple(members)))
    return None


def run(cursor: Cursor, first: Term[str]) -> Term[Group] | None:
    """Guard1-3, once Guard 1 has been read. If the line then fails, it is read again as Guard 1 at -3."""
    dash, last = cursor.peek(), cursor.peek(1)
    stem = first.value.rstrip("0123456789")
    is_run = isinstance(dash, atoms.Sign) and dash.value < 0 and cursor.touching() and dash.end == last.start
    if not (is_run and last.text.isdecimal() and stem != first.value) or cursor.vocabulary.words_first:
        return None
    wanted = range(int(first.value[len(stem) :]), int(last.text) + 1)
    numbers = {who.name: who.name.removeprefix(stem) for who in cursor.vocabulary.everyone}
    members = [name for name, number in numbers.items() if number.isdecimal() and int(number) in wanted]
    if len(members) < 2:
        return None
    cursor.at += 2
    cursor.vocabulary.gave_way = True
    return Term(kinds.GROUP, Group(f"{first.value}-{last.text}", tuple(members)))
