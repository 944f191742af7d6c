"""The error for a word that a line cannot hold, with what may have been meant."""

from difflib import SequenceMatcher
from string import digits

from bot.books import EDITIONS, printed
from bot.errors import Misread, UserError
from bot.language import atoms, english, kinds
from bot.language.cursor import IN_A_NAME, Cursor, Unknown, either
from bot.language.keys import is_key
from bot.language.names import LAST_RESORT, book_names, fold
from bot.language.terms import no_use, quote
from bot.language.vocabulary import Indexes
from bot.markup import code

_SHORTEST = 3
_LONG = 8  # letters, from which a word may hold two slips


def explain(unknown: Unknown, may_be_quoted: bool = False, needs_number: bool = False) -> UserError:
    """A line that takes text in quotes may have meant the word as that: an effect, or with a number a skill."""
    cursor = unknown.cursor
    elsewhere = _known_elsewhere(cursor, unknown.indexes)
    start = cursor.at
    signed = start > 0 and cursor.word(-1) == "+"
    cursor.next()
    while cursor.touching() and isinstance(cursor.peek(), IN_A_NAME):
        cursor.next()
    text = cursor.source(start)
    is_word = not isinstance(cursor.peek(), atoms.Equals)
    as_text = (
        [f'"{text}"']
        if may_be_quoted and not english.is_idle(text) and not (needs_number and is_word and not signed)
        else []
    )
    if needs_number and fold(text) in cursor.vocabulary.indexes[kinds.TEMPLATE].exact:
        return Misread(f"{quote(text)} is a template, which goes after like=.", text, [f"like={text}"], is_word=False)
    if elsewhere:
        return Misread(
            elsewhere,
            text,
            [*as_text, *nearest(fold(text), unknown.indexes)] if as_text else (),
            is_word=is_word and not may_be_quoted,
        )
    near = nearest(fold(text), unknown.indexes)
    if not near and (near := nearest(fold(cursor.source(start, cursor.at + 1)), unknown.indexes)):
        text = cursor.source(start, cursor.at + 1)
        is_word = False
    hint = f" Did you mean {either(near)}?" if near else ""
    place = f"{unknown.what} {quote(text)}" if unknown.what else f"{quote(text)} here"
    return Misread(
        f"I don't know {place}.{hint}",
        text,
        [*as_text, *near] if needs_number else [*near, *as_text],
        is_word=is_word and not (unknown.what or may_be_quoted),
    )


def nearest(word: str, indexes: Indexes) -> list[str]:
    """A slip of the finger, and never merely a similar word. Names at the table get more benefit of the doubt."""
    if len(word) < _SHORTEST or english.is_idle(word):
        return []
    meanings: dict[str, tuple[int, str]] = {}
    for kind, index in indexes.items():
        if kind == kinds.EDGE and len(word) < 2 * _SHORTEST:
            continue
        for key, meaning in (*index.exact.items(), *index.everyday.items()):
            if key[:1] == word[0] and (slips := _slips(word, key, is_a_name=kind == kinds.COMBATANT)) is not None:
                spelling = index.spellings.get(key, meaning)
                meanings[meaning] = min(meanings.get(meaning, (slips, spelling)), (slips, spelling))
        if kind == kinds.WORD and len(word) > _SHORTEST:  # the command's own words cannot be shortened
            meanings |= {meaning: (1, meaning) for meaning in index.starting(word)}
    fewest = min((slips for slips, _ in meanings.values()), default=0)
    return [spelling for slips, spelling in meanings.values() if slips == fewest][:3]


def _slips(word: str, key: str, is_a_name: bool) -> int | None:
    """Letters that are wrong, missing, spare or swapped. None if there are too many for a slip."""
    if is_a_name and not word[-1].isdigit():
        key = key.rstrip(digits)
    allowed = 2 if len(word) >= _LONG else 1
    if abs(len(word) - len(key)) > allowed or (len(word) == _SHORTEST and not is_a_name):
        return None
    if sorted(word) == sorted(key) and sum(one != other for one, other in zip(word, key, strict=True)) == 2:
        return 1
    edits = SequenceMatcher(None, word, key).get_opcodes()
    slips = sum(max(end - start, to - at) for edit, start, end, at, to in edits if edit != "equal")
    return slips if slips <= allowed else None


def _known_elsewhere(cursor: Cursor, indexes: Indexes) -> str:
    """Says so if the word is known, but to another command or to the other edition."""
    known = cursor.vocabulary.indexes
    (other,) = set(EDITIONS) - {cursor.vocabulary.book.edition}
    foreign = book_names(printed(other).book)
    of_the_book = [
        index for kind, index in known.items() if kind not in (kinds.COMBATANT, kinds.MODIFIER_GROUP, *LAST_RESORT)
    ]
    for stop, key in cursor.spans():
        text = cursor.source(cursor.at, stop)
        if len(key) < _SHORTEST and english.is_idle(key):
            break  # "he" is not High Explosive
        if any(key in foreign[kind].exact for kind in indexes if kind in foreign):
            return f"{quote(text)} is part of the {other} edition, which this table does not play."
        if len(key) > 1 and (any(key in index.exact for index in of_the_book) or is_key(key.rstrip(digits))):
            if key in known[kinds.JARGON].exact:
                return f"{no_use(text)} See {code(f'/lookup {text}')}."
            return str(no_use(text))
    return ""
