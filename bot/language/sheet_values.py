"""Reads the values that a sheet keeps as they are given: sums, notes and names of its own."""

from bot.language import atoms
from bot.language.cursor import Cursor
from bot.language.kinds import Kind
from bot.language.names import fold
from bot.language.values import BadValue, Read, whole_number
from bot.rules.state.career import MAX_PROSE, MAX_PURSE
from bot.rules.values import Frozen


class Change(Frozen):
    amount: int
    relative: bool  # +5, and not =5


def change(cursor: Cursor) -> Change:
    sign = cursor.accept(atoms.Sign)
    amount = whole_number(cursor.next(), high=MAX_PURSE)
    return Change(amount * sign.value, relative=True) if sign else Change(amount, relative=False)


def prose(cursor: Cursor) -> str:
    """In quotes, or one word."""
    atom = cursor.next()
    text = atom.inside if isinstance(atom, atoms.Quoted) else atom.text
    if not isinstance(atom, atoms.Quoted | atoms.Word | atoms.Tagged) or len(text) > MAX_PROSE:
        raise BadValue(f"text in quotes, of up to {MAX_PROSE} characters")
    return text


def name_or_own(*of: Kind[str]) -> Read[str]:
    """A name that the book has, or else any other."""

    def read(cursor: Cursor) -> str:
        term = cursor.match(cursor.vocabulary.select(*of))
        text = term.value if term else prose(cursor)
        if not fold(text) or len(text) > 100:
            raise BadValue("a name of up to 100 characters")
        return text

    return read
