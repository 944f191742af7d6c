"""Reads names that nothing has yet."""

from typing import Any

from bot.errors import UserError
from bot.language import atoms, kinds
from bot.language.cursor import Cursor
from bot.language.names import fold
from bot.language.terms import Term, quote
from bot.language.values import BadValue, Damage
from bot.rules.combatant import MAX_NAME
from bot.rules.innate_weapons import Innate
from bot.rules.table import MAX_COMBATANTS


def _term(cursor: Cursor, start: int) -> Term[str]:
    first = cursor.atoms[start]
    name = first.inside if isinstance(first, atoms.Quoted) and cursor.at == start + 1 else cursor.source(start)
    return Term(kinds.NEW_NAME, " ".join(name.split()), text=cursor.source(start))


def opening(cursor: Cursor) -> list[Term[Any]]:
    """A count, if there is one, and a name of one word or in quotes."""
    terms: list[Term[Any]] = []
    if len(cursor.atoms) > 1 and (count := cursor.accept(atoms.Number)):
        if not (count.whole and 1 <= count.value <= MAX_COMBATANTS):
            raise UserError(f"{quote(count.text)} is not a count from 1 to {MAX_COMBATANTS}, the most at one table.")
        terms.append(Term(kinds.COUNT, int(count.value), text=count.text))
    if isinstance(cursor.peek(), atoms.End | atoms.Comment):
        return terms
    start = cursor.at
    if not isinstance(cursor.next(), atoms.Quoted):
        while cursor.touching():
            cursor.next()
    return [*terms, _term(cursor, start)]


def closing(cursor: Cursor) -> list[Term[Any]]:
    """All that is left of the line."""
    if cursor.word() in ("to", "as", "=") and not isinstance(cursor.peek(1), atoms.End):
        cursor.next()
    start = cursor.at
    while not isinstance(cursor.peek(), atoms.End | atoms.Comment):
        cursor.next()
    return [_term(cursor, start)] if cursor.at > start else []


def innate_weapon(label: str, damage: Damage) -> str:
    label = label.strip("\"“”„«»'‘’ ")
    if damage.hits > 1 or not fold(label) or len(label) > MAX_NAME:
        raise BadValue(f"a name of up to {MAX_NAME} characters and one hit, as in claws=DC8M")
    return Innate(label[0].upper() + label[1:], damage.dc, damage.type or "M").name
