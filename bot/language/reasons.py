"""Finds words that only tell the story. A reason after a whole clause is a comment, and others are offered as one."""

import re
from collections.abc import Sequence
from typing import Any

from bot.language import keys, kinds, unknown_words, words
from bot.language.keys import DieKey
from bot.language.phrases import Match, past_space, phrases, word_at
from bot.language.scanner import PASSED_OVER, PEOPLE, Scanner
from bot.language.terms import Term
from bot.language.words import Role

_MOST_WORDS = 20
_ROLLED = (kinds.ABILITY, kinds.WEAPON)
_MODIFIER = re.compile(r"[-+−–]\s*[0-9]")
_MAY_BE_A_WEAPON = re.compile(r"\b(with|using|uses?)\b", re.IGNORECASE)


def opener(scanner: Scanner, at: int) -> int:
    """The end of a word that can open a reason, such as "because", if one is here. Otherwise 0."""
    openers = words.reasons(scanner.syntax.verbs)
    if scanner.text[at] in openers:
        return at + 1
    return max(
        (phrase.end for phrase in phrases(scanner.text, at) if phrase.whole and phrase.key in openers), default=0
    )


def _may_follow(scanner: Scanner, at: int, match: Match | None) -> bool:
    """Whether a reason can end before this: a comment, an entered die or a modifier."""
    if match is None:
        return False
    is_a_die = isinstance(match.kind, DieKey) and match.reach > 0
    return match.terminal == "COMMENT" or is_a_die or bool(_MODIFIER.match(scanner.text, at))


def _is_only_a_word(scanner: Scanner, at: int) -> bool:
    """Whether an unknown word is neither a name nor a slip for something that would count."""
    word = word_at(scanner.text, at)
    counting = {kind: index for kind, index in scanner.names.items() if kind not in (*_ROLLED, kinds.EDGE)}
    is_plain = word == "I" or (word.islower() and re.sub("['’-]", "", word).isalpha())
    return is_plain and not unknown_words.nearest(word, counting)


def _is_spare(match: Match, had: set[Any], scanner: Scanner) -> bool:
    """Whether a known name has no job on this line, as "kick" in "strength to kick the door"."""
    if scanner.syntax.names_act:
        return match.kind in _ROLLED and not had.isdisjoint(_ROLLED)
    if match.kind == kinds.ABILITY:
        return not had.isdisjoint((keys.MONEY, keys.POINTS, keys.DC))
    return match.kind == kinds.HAZARD and kinds.HAZARD in had


def extent(scanner: Scanner, start: int, before: Sequence[Term[Any]]) -> tuple[int, int]:
    """Where a reason that starts here ends, or 0 if it is none, and how far the line was searched."""
    had = {term.kind for term in before}
    needed = scanner.syntax.whole or scanner.syntax.names
    if needed and had.isdisjoint(needed):
        return 0, start
    end = start
    story_words = 0
    is_linked = False
    for at, match in scanner.skim(start):
        if _may_follow(scanner, at, match):
            break
        if match is None or scanner.text[at : match.end] == "I":
            fits = _is_only_a_word(scanner, at)
        elif match.terminal in PEOPLE:
            fits = scanner.syntax.names_act and story_words > 0 and not is_linked  # they are no part of the roll
        else:
            is_idle = match.terminal in (*PASSED_OVER, "PRIVACY") or match.value in (Role.IDLE, Role.DOES)
            fits = is_idle or _is_spare(match, had, scanner)
        if not fits or story_words > _MOST_WORDS:
            return 0, at
        story_words += match is None or match.terminal == "NAME"
        is_linked = is_linked or (match is not None and match.terminal == "LINK")
        end = match.end if match else at + len(word_at(scanner.text, at))
    is_one_word = " " not in scanner.text[start:end].strip()
    after_a_comma = scanner.text[start - 1 : start] == ","  # one word there is more likely to be a term
    return (end if story_words and not (is_one_word and after_a_comma) else 0), end


def story(scanner: Scanner, gap_starts: int, unknown: int, before: Sequence[Term[Any]]) -> str:
    """The words around an unknown one, if it is safe to offer them as a comment. They hold no name or thing."""
    text = scanner.text
    syntax = scanner.syntax
    if not (words.reasons(syntax.verbs) and word_at(text, unknown).islower()):
        return ""
    end = unknown
    ends_the_line = True
    for at, match in scanner.skim(unknown):
        is_story = match is None or match.terminal == "VERB" or match.kind in (kinds.ABILITY, kinds.EDGE, kinds.HAZARD)
        if not is_story and match and match.terminal not in PASSED_OVER:
            ends_the_line = _may_follow(scanner, at, match)
            break
        if is_story or (match and text[past_space(text, match.end) :] == ""):
            end = match.end if match else at + len(word_at(text, at))
    lead_in = text[gap_starts:unknown]
    if kinds.CONDITION in syntax.names:  # one more word may turn a mark round, as in "almost dead"
        follows_a_number = bool(before) and before[-1].kind == kinds.NUMBER and not syntax.writes_a_sheet
        is_safe = ends_the_line and (lead_in.strip().startswith(tuple(",;(-")) or follows_a_number)
    else:
        may_be_a_name = not before and kinds.COMBATANT in syntax.names
        is_safe = not (may_be_a_name or (keys.RANGE in syntax.keys and _MAY_BE_A_WEAPON.search(lead_in)))
    return text[gap_starts:end].strip() if is_safe else ""
