"""Finds a reason after a whole clause, as in "+2 from the crash". It becomes the comment."""

import re
from typing import Any

from bot.language import keys, kinds, unknown_words, words
from bot.language.cursor import Cursor
from bot.language.keys import DieKey
from bot.language.names import fold
from bot.language.phrases import Match, word_at
from bot.language.scanner import PASSED_OVER, PEOPLE, Scanner
from bot.language.words import Role

_MOST_WORDS = 20
_ROLLED = (kinds.ABILITY, kinds.WEAPON)
_MODIFIER = re.compile(r"([-+−–]|plus|minus)\s*[0-9]", re.IGNORECASE)
_ARTICLE = re.compile(r"\b(an?|the) $", re.IGNORECASE)
_BEFORE_A_PLACE = re.compile(r"\b(in|at|the|of|through|past|into|[a-z]{5,}) $")


def _opener(scanner: Scanner, at: int) -> int:
    """The end of a word that can open a reason, such as "because", if one is here. Otherwise 0."""
    openers = words.reasons(scanner.syntax.verbs)
    if scanner.text[at] in openers:
        return at + 1
    return max([phrase.end for phrase in scanner.position(at).whole_phrases if phrase.key in openers], default=0)


def may_follow(scanner: Scanner, at: int, match: Match | None) -> bool:
    """Whether a reason can end before this: a comment, an entered die or a modifier."""
    if match is None:
        return False
    is_a_die = isinstance(match.kind, DieKey) and match.reach > 0
    return match.terminal == "COMMENT" or is_a_die or bool(_MODIFIER.match(scanner.text, at))


def _is_only_a_word(scanner: Scanner, at: int) -> bool:
    """Whether an unknown word is neither a slip for something that would count, nor where a person's name would be."""
    word = word_at(scanner.text, at)
    if not re.sub("['’-]", "", word).isalpha():
        return False
    if word != "I" and not word.islower() and not _BEFORE_A_PLACE.search(scanner.text, 0, at):
        return False
    counting = {kind: index for kind, index in scanner.names.items() if kind not in (*_ROLLED, kinds.EDGE)}
    is_somebody = fold(word) in scanner.vocabulary.roster.exact  # who may be hidden
    return not (is_somebody or unknown_words.nearest(word, counting))


def _is_spare(match: Match, had: set[Any], scanner: Scanner) -> bool:
    """Whether a known name has no job on this line, as "kick" in "strength to kick the door"."""
    if scanner.syntax.names_act:
        return match.kind in _ROLLED and not had.isdisjoint(_ROLLED)
    if match.kind == kinds.ABILITY:
        return not had.isdisjoint((keys.MONEY, keys.DC))
    return match.kind == kinds.HAZARD and kinds.HAZARD in had


def _explains(cursor: Cursor, match: Match, at: int) -> bool:
    """Whether a modifier's name only says what a number is for, as in "-3 from the moving boat"."""
    follows_an_article = _ARTICLE.search(cursor.text, cursor.at, at) is not None
    return match.kind == kinds.MODIFIER and cursor.last == "NUMBER" and follows_an_article


def _end(cursor: Cursor, start: int) -> int:
    """Where a reason that starts here ends, or 0 if it is none."""
    scanner = cursor.scanner
    had = {term.kind for term in cursor.terms}
    needed = scanner.syntax.whole or scanner.syntax.names
    if needed and had.isdisjoint(needed):
        return 0
    end = start
    story_words = 0
    is_linked = False
    for count, (at, match) in enumerate(scanner.skim(start)):
        if may_follow(scanner, at, match):
            break
        if match is None or scanner.text[at : match.end] == "I":
            fits = _is_only_a_word(scanner, at)
        elif match.terminal in PEOPLE:
            fits = scanner.syntax.names_act and story_words > 0 and not is_linked  # they are no part of the roll
        else:
            is_idle = match.terminal in (*PASSED_OVER, "PRIVACY") or match.value in (Role.IDLE, Role.DOES)
            is_a_negation = match.terminal == "NOT" and scanner.syntax.names_act
            fits = is_idle or is_a_negation or _is_spare(match, had, scanner) or _explains(cursor, match, at)
        if not fits or count > _MOST_WORDS:
            return 0
        story_words += match is None or match.terminal == "NAME"
        is_linked = is_linked or (match is not None and match.terminal == "LINK")
        end = match.end if match else at + len(word_at(scanner.text, at))
    if not story_words or words.counts(scanner.text[start:end], scanner.syntax.verbs):
        return 0
    is_one_word = " " not in scanner.text[start:end].strip()
    may_be_a_term = scanner.text[start - 1] == "," or (
        kinds.CONDITION in scanner.names and not scanner.text[start].isspace()
    )
    return 0 if is_one_word and may_be_a_term else end


def _needs_no_opener(cursor: Cursor) -> bool:
    """Plain words after an amount say what that is for."""
    latest = [token.type for token in cursor.tokens if token.value.value != Role.IDLE]
    follows_an_amount = latest[-2:] in (["PLUS", "NUMBER"], ["MINUS", "NUMBER"]) or latest[-1:] == ["DURATION"]
    return cursor.last in ("PRICE", "SUFFIX") or (follows_an_amount and kinds.TEXT not in cursor.scanner.syntax.whole)


def starting_at(cursor: Cursor, is_unknown: bool) -> Match | None:
    """The reason that starts at the cursor, if one does. `is_unknown` says that nothing else does."""
    if not words.reasons(cursor.scanner.syntax.verbs):
        return None
    start = _opener(cursor.scanner, cursor.at) or (cursor.at if is_unknown and _needs_no_opener(cursor) else 0)
    if start and (end := _end(cursor, start)):
        return Match("REASON", end, kind=kinds.COMMENT, value=cursor.text[cursor.at : end].strip(" ,()"))
    return None
