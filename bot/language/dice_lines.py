"""Tells a line of plain dice from any other, and parts the dice from what may stand beside them."""

import re
from typing import Any

from bot.errors import UserError
from bot.language import kinds, privacy, values
from bot.language.dice import without_hash
from bot.language.grammar import pattern
from bot.language.names import fold, folded_kind
from bot.language.terms import Term
from bot.language.vocabulary import Vocabulary

_DIE = re.compile(r"(?<![^\W_])([0-9]+x)?[0-9]*[dwкд]([0-9]+|%|f\b)(?=[^\W\d_]{1,2}([0-9]|\b)|\W|$)", re.IGNORECASE)
_ACTOR = re.compile(r"\bas\s*[=:]", re.IGNORECASE)
_LONGEST_NAME = 4  # words


def has_dice(text: str, vocabulary: Vocabulary) -> bool:
    """A die that is in quotes, in the comment or a part of somebody's name does not count."""
    if not _DIE.search(text):
        return False
    combatants = vocabulary.roster.exact
    text = pattern("TEXT").sub("", without_hash(text).partition("#")[0])
    for die in _DIE.finditer(text):
        before = re.split(r"[\s=]", text[: die.end()])[-_LONGEST_NAME:]
        if not any(fold(" ".join(before[start:])) in combatants for start in range(len(before))):
            return True
    return False


def _require_nobody_hidden(notation: str, vocabulary: Vocabulary) -> None:
    for who in vocabulary.everyone:
        if who.out_of_sight and re.search(rf"\b{re.escape(folded_kind(who.name))}\b", notation, re.IGNORECASE):
            raise UserError(f"{who.name} is hidden, and everyone would see that label. Add “secret”, or leave it out.")


def read(text: str, vocabulary: Vocabulary) -> list[Term[Any]]:
    """The notation as one term, for grammar/dice.lark."""
    notation, sign, comment = without_hash(text).partition("#")
    if _ACTOR.search(notation):  # as a label, it could give a hidden NPC away
        raise UserError("Plain dice use no sheet, so they take no as=.")
    notation = re.sub(r"(?<!\S)-h(?!\S)", "secret", notation)
    beside: list[Term[Any]] = []
    for word in reversed(privacy.found_in(notation)):
        beside.append(Term(kinds.PRIVACY, privacy.level(word[0]), text=word[0]))
        notation = notation[: word.start()] + notation[word.end() :]
    if not beside:
        _require_nobody_hidden(notation, vocabulary)
    elif all(term.value == "secret" for term in beside):
        users = pattern("USER").findall(notation)
        beside += [Term(kinds.WHISPER, values.person(user, vocabulary), text=user) for user in users]
        notation = re.sub(r"\b(to|for|and)\s+(?=<?@)", "", notation)
        notation = pattern("USER").sub("", notation)
    if sign:
        beside.append(Term(kinds.COMMENT, comment.strip(), text=sign + comment))
    notation = " ".join(notation.replace("()", "").split()).strip(",; ")
    return [Term(kinds.DICE, notation, text=notation), *beside]
