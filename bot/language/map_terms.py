"""Reads hexes, lines and areas of hexes, and the size of a map."""

from typing import Any

from bot.language import atoms, kinds
from bot.language.atoms import Atom
from bot.language.cursor import Cursor
from bot.language.terms import Term
from bot.rules.map.hexes import parse_hex

_BY = ("x", "×", "*", "by")


def hexes(cursor: Cursor) -> Term[Any] | None:
    """C4, the line C4-C9 or C4 to C9, or the area C4:F7."""
    atom = cursor.peek()
    if isinstance(atom, atoms.HexLine) and (start := parse_hex(atom.first)) and (end := parse_hex(atom.last)):
        cursor.next()
        return Term(kinds.HEX_LINE, (start, end))
    start = parse_hex(atom.text)
    if start is None:
        return None
    cursor.next()
    joint = cursor.peek()
    is_line = cursor.word() == "to" or (isinstance(joint, atoms.Sign) and joint.value < 0)
    if (is_line or joint.text == ":") and (end := parse_hex(cursor.word(1))):
        cursor.at += 2
        return Term(kinds.HEX_LINE if is_line else kinds.HEX_AREA, (start, end))
    return Term(kinds.HEX, start)


def _parts(atom: Atom) -> list[atoms.Number | str]:
    if isinstance(atom, atoms.Measure):
        return [part for amount in atom.amounts for part in (amount.number, amount.unit) if part]
    if isinstance(atom, atoms.Tagged):
        return [atom.tag.lower(), atom.number]
    return [atom if isinstance(atom, atoms.Number) else atom.text.lower()]


def size(cursor: Cursor) -> Term[tuple[int, int]] | None:
    """12x10, however it is spaced."""
    parts: list[atoms.Number | str] = []
    for length in (1, 2, 3):
        parts += _parts(cursor.peek(length - 1))
        match parts:
            case [atoms.Number(whole=True) as columns, str(by), atoms.Number(whole=True) as rows] if by in _BY:
                cursor.at += length
                return Term(kinds.SIZE, (int(columns.value), int(rows.value)))
    return None
