"""Tells a line of plain dice from any other, and parts the dice from what may stand beside them."""

from typing import Any

from bot.errors import Misread
from bot.language import atoms, kinds
from bot.language.cursor import Cursor
from bot.language.dice import opens_dice
from bot.language.names import fold
from bot.language.terms import Term


def are_there(cursor: Cursor) -> bool:
    """A die that is only a part of somebody's name does not count."""
    combatants = cursor.vocabulary.indexes[kinds.COMBATANT].exact
    for place, atom in enumerate(cursor.atoms):
        if isinstance(atom, atoms.Die) or opens_dice(atom.text):
            runs = (fold(cursor.source(start, place + 1)) for start in range(max(0, place - 3), place + 1))
            if not any(run in combatants for run in runs):
                return True
    return False


def read(cursor: Cursor) -> list[Term[Any]]:
    """The notation as one term, for the grammar's other start symbol."""
    beside: list[Term[Any]] = []
    text = ""
    done = 0
    for place, atom in enumerate(cursor.atoms):
        if atom.text.lower() == "as" and isinstance(cursor.peek(place + 1), atoms.Equals):
            actor = cursor.source(place, place + 3)  # as a label, it could give a hidden NPC away
            raise Misread("Plain dice use no sheet, so they take no as=.", actor, [""], is_word=False)
        if isinstance(atom, atoms.Comment):
            beside.append(Term(kinds.COMMENT, atom.body, text=atom.text))
        elif atom.text.lower() in ("secret", "blind"):
            beside.append(Term(kinds.WORD, atom.text.lower(), text=atom.text))
        else:
            text += cursor.text[done : atom.end]
        done = atom.end
    text = " ".join(text.split()).strip(",; ")
    return [Term(kinds.DICE, text, text=text), *beside]
