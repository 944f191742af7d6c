"""The errors for a line that cannot be read any further, in the words of what the parser expects."""

import re
from collections.abc import Collection
from typing import Any

from bot.errors import Misread, UserError
from bot.language import keys, new_names, privacy, unknown_words, words
from bot.language.cursor import Cursor
from bot.language.keys import Key
from bot.language.terms import either, quote
from bot.language.unknown_words import UnknownWord
from bot.language.values import BadValue
from bot.language.vocabulary import Indexes, Vocabulary

_IN_BRACKETS = re.compile(r"(?<=\()[^()]{1,60}(?=\))")
_DESCRIPTIONS = {
    "NUMBER": "a number",
    "NAME": "a name",
    "PERSON": "a name",
    "PLACING": "a location",
    "PIECE": "armor, such as kevlar, 3A or none",
    "DURATION": "a time, such as 2 rounds, 90 min or 1 week 2 days",
    "DAMAGE": "a damage class, such as DC8, DC6M or DC2x6I",
    "PAIR": "two numbers, such as 3,4",
}


def _described(terminals: Collection[str]) -> str:
    descriptions = (text for terminal, text in _DESCRIPTIONS.items() if terminal in terminals)
    return either([*dict.fromkeys(descriptions)] or ["more"])


def _wanted_by(key: Key[Any], vocabulary: Vocabulary) -> str:
    """What a key's value must be, in words."""
    if "VALUE" in key.takes:
        try:
            key.read("", vocabulary)
        except BadValue as wanted:
            return str(wanted)
        except UserError:
            return "a name"
    return _described(key.takes)


def unfinished(cursor: Cursor, allowed: Collection[str], found: str = "") -> UserError:
    """The error for a term that stops short."""
    if cursor.key:
        typed = cursor.setting_with(found)
        return Misread(f"{quote(typed)} needs {_wanted_by(cursor.key, cursor.scanner.vocabulary)}.", typed)
    latest = cursor.tokens[-2:] if cursor.last in ("IS", "COLON", "PLUS") else cursor.tokens[-1:]
    typed = "".join(token.value.gap + token for token in latest).strip()
    return Misread(f"{quote(typed)} needs {_described(allowed)} after it.", typed)


def _aside(cursor: Cursor, indexes: Indexes) -> str:
    """The words in brackets from here, unless they may be a slip or may change what the line means."""
    found = _IN_BRACKETS.match(cursor.text, cursor.at)
    if not found or unknown_words.nearest(cursor.word, indexes) or words.counts(found[0], cursor.scanner.syntax.verbs):
        return ""
    return found[0]


def stuck(cursor: Cursor, typed: str, allowed: Collection[str], indexes: Indexes, may_end: bool) -> UserError:
    """The error for a word that has no reading here."""
    is_within_a_term = cursor.key is not None or not may_end
    if is_within_a_term and (not indexes or (cursor.scanner.peek(cursor.at) and not cursor.key)):
        space = " " if cursor.text[cursor.at - 1].isspace() else ""
        return unfinished(cursor, allowed, found=space + cursor.word)
    if cursor.last == "VALUE" and any(term.kind == keys.NOTE for term in cursor.terms[-3:]):
        note = cursor.text[cursor.tokens[-1].start_pos :].partition("#")[0].strip()
        return Misread("A note of several words goes in quotes.", note, [] if privacy.found_in(note) else [f'"{note}"'])
    if not is_within_a_term and (aside := _aside(cursor, indexes)):
        return Misread(f"A remark such as ({aside}) goes last, after a #.", f"({aside})", [f"# {aside}"])
    if cursor.last == "NEW_NAME" and cursor.word.isalpha() and "," not in cursor.gap:
        return new_names.stray_word(cursor)
    error = unknown_words.explain(cursor, indexes)
    if isinstance(error, UnknownWord) and not is_within_a_term:
        error.typed, error.cursor = typed, cursor
    return error


def name_or_word(typed: str) -> UserError:
    """The question for a name that is also one of the grammar's words."""
    question = f"Is {quote(typed)} the name, or the word? A name like that goes in quotes."
    return Misread(question, typed, [f'"{typed}"', typed])
