"""Finds a reason at the end of a whole line, as in "+2 from the crash". It becomes the comment."""

from collections.abc import Sequence
from typing import Any

from bot.language import keys, kinds, unknown_words, words
from bot.language.keys import DieKey
from bot.language.phrases import Match, phrases, word_at
from bot.language.scanner import PASSED_OVER, PEOPLE, Scanner
from bot.language.terms import Term
from bot.language.words import Role

_MOST_WORDS = 20
_ROLLED = {kinds.ABILITY, kinds.WEAPON}


def opens(scanner: Scanner, at: int, after_a_modifier: bool) -> bool:
    """Whether a reason may start here: at a word such as "because", or in a roll after a modifier."""
    if after_a_modifier and kinds.MODIFIER in scanner.names:
        return True
    openers = words.reasons(scanner.syntax.verbs)
    return any(phrase.whole and phrase.key in openers for phrase in phrases(scanner.text, at)[:2])


def closes(match: Match | None) -> bool:
    """Whether it is something that may follow a reason."""
    return match is not None and (match.terminal == "COMMENT" or (isinstance(match.kind, DieKey) and match.reach > 0))


def _is_only_a_word(scanner: Scanner, at: int) -> bool:
    """Whether an unknown word is neither a name nor a slip for something that would count."""
    word = word_at(scanner.text, at)
    counting = {kind: index for kind, index in scanner.names.items() if kind not in (*_ROLLED, kinds.EDGE)}
    return (
        word.replace("'", "").replace("-", "").isalpha()
        and word.islower()
        and not unknown_words.nearest(word, counting)
    )


def _has_no_job(match: Match, had: set[Any], scanner: Scanner) -> bool:
    """A second skill or hazard is only a word of the story, as in "strength to kick the door"."""
    if match.terminal == "VERB":
        return match.value in (Role.IDLE, Role.DOES)
    if match.kind in _ROLLED:
        return (scanner.syntax.names_act and not had.isdisjoint(_ROLLED)) or (
            match.kind == kinds.ABILITY and bool(had & {keys.MONEY, keys.POINTS})
        )
    return match.terminal == "PRIVACY" or match.kind == kinds.HAZARD


def extent(scanner: Scanner, start: int, before: Sequence[Term[Any]]) -> tuple[int, int]:
    """Where the reason ends, or 0 if it is none, and how far the line was searched for it."""
    had = {term.kind for term in before}
    if had.isdisjoint(scanner.syntax.whole or scanner.syntax.names):
        return 0, start
    end = 0
    is_a_story = is_linked = False
    for count, (at, match) in enumerate(scanner.skim(start)):
        if closes(match):
            break
        if count > _MOST_WORDS:
            return 0, at
        if match is None:
            if not (at == start and opens(scanner, at, after_a_modifier=False)) and not _is_only_a_word(scanner, at):
                return 0, at
            is_a_story = is_a_story or at > start or not opens(scanner, at, after_a_modifier=False)
        elif (
            match.terminal in PASSED_OVER
            or scanner.text[at : match.end] == "I"
            or (at == start and match.terminal in ("KEY", "AS", "VERB"))
        ):
            is_linked = is_linked or match.terminal == "LINK"
        elif match.terminal in PEOPLE:
            # In a roll, somebody within the story does not roll.
            if not (scanner.syntax.names_act and is_a_story) or is_linked:
                return 0, at
        elif _has_no_job(match, had, scanner):
            is_a_story = is_a_story or match.terminal == "NAME"
        else:
            return 0, at
        end = match.end if match else at + len(word_at(scanner.text, at))
    return (end if is_a_story else 0), end
