"""The error for a word that a line cannot hold, with what may have been meant."""

from difflib import get_close_matches
from string import digits

from bot.books import EDITIONS, printed
from bot.errors import UserError
from bot.language import kinds
from bot.language.cursor import IN_A_NAME, Cursor, Unknown, either
from bot.language.keys import is_key
from bot.language.names import book_names, fold
from bot.language.terms import no_use, quote
from bot.language.vocabulary import Indexes
from bot.markup import code


def explain(unknown: Unknown) -> UserError:
    cursor = unknown.cursor
    if elsewhere := _known_elsewhere(cursor, unknown.indexes):
        return UserError(elsewhere)
    start = cursor.at
    cursor.next()
    while cursor.touching() and isinstance(cursor.peek(), IN_A_NAME):
        cursor.next()
    text = cursor.source(start)
    near = _nearest(fold(text), fold(cursor.source(start, cursor.at + 1)), unknown.indexes)
    hint = f" Did you mean {either(near)}?" if near else ""
    if unknown.what:
        return UserError(f"I don't know {unknown.what} {quote(text)}.{hint}")
    return UserError(f"I don't know {quote(text)} here.{hint}")


def _nearest(word: str, two_words: str, indexes: Indexes) -> list[str]:
    spellings = {key: spelling for index in indexes.values() for key, spelling in index.spellings.items()}
    near = (
        [key for key in spellings if word and key.startswith(word)][:3]
        or get_close_matches(word, spellings, n=3, cutoff=0.7)
        or get_close_matches(two_words, spellings, n=3, cutoff=0.7)
        or get_close_matches(word, spellings, n=2, cutoff=0.65)
    )
    return [spellings[key] for key in near]


def _known_elsewhere(cursor: Cursor, indexes: Indexes) -> str:
    """Says so if the word is known, but to another command or to the other edition."""
    known = cursor.vocabulary.indexes
    (other,) = set(EDITIONS) - {cursor.vocabulary.book.edition}
    foreign = book_names(printed(other).book)
    of_the_book = [index for kind, index in known.items() if kind not in (kinds.COMBATANT, kinds.MODIFIER_GROUP)]
    for stop, key in cursor.spans():
        text = cursor.source(cursor.at, stop)
        if any(key in foreign[kind].exact for kind in indexes if kind in foreign):
            return f"{quote(text)} is part of the {other} edition, which this table does not play."
        if len(key) > 1 and (any(key in index.exact for index in of_the_book) or is_key(key.rstrip(digits))):
            if key in known[kinds.JARGON].exact:
                return f"{no_use(text)} See {code(f'/lookup {text}')}."
            return str(no_use(text))
    return ""
