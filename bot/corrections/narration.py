"""Offers to make a comment of words that only tell the story."""

import re

from bot.errors import UnknownWord, UserError
from bot.language import keys, kinds, reasons
from bot.language.phrases import Match, word_at
from bot.language.scanner import PASSED_OVER, Scanner
from bot.language.syntax import Syntax
from bot.language.vocabulary import Vocabulary
from bot.language.words import Role

_LEADS_IN = re.compile(
    r"([,;(-]\s*|\b(and|a|an|the|his|her|my|of|for|in|on|at|to|from|is|it's|he's|she's)\s+)*$", re.IGNORECASE
)
_MAY_BE_A_WEAPON = re.compile(r"\b(with|using|uses?)\s+((a|an|the|his|her|my)\s+)?$", re.IGNORECASE)


def _is_story(match: Match | None) -> bool:
    if match is None or match.terminal in PASSED_OVER or match.value in (Role.IDLE, Role.DOES):
        return True
    return match.kind in (kinds.ABILITY, kinds.EDGE, kinds.HAZARD)


def as_a_comment(line: str, error: UserError, syntax: Syntax, vocabulary: Vocabulary) -> list[str]:
    """The line with the words from an unknown one on as its comment. Never one that may be a name or a thing."""
    terms, _, comment = line.partition(" #")
    word = word_at(error.text, 0) if isinstance(error, UnknownWord) else ""
    found = re.search(rf"(?<=[\s(,]){re.escape(word)}(?!\w)", terms) if word.isalpha() and word.islower() else None
    if found is None or syntax.new_name or syntax.ends_in_a_name:
        return []
    before = terms[: found.start()]
    lead_in = _LEADS_IN.search(before)
    start = lead_in.start() if lead_in else found.start()
    scanner = Scanner(terms, syntax, vocabulary)
    stop, following = next(
        ((at, match) for at, match in scanner.skim(found.end()) if not _is_story(match)), (len(terms), None)
    )
    ends_the_line = following is None or reasons.closes(following)
    if kinds.CONDITION in syntax.names:  # one more word may turn a mark round, as in "almost dead"
        is_safe = ends_the_line and terms[start] in ",;(-"
    else:
        opens_the_line = " " not in terms[:start].strip() and kinds.COMBATANT in syntax.names
        is_safe = not (opens_the_line or (keys.RANGE in syntax.keys and _MAY_BE_A_WEAPON.search(before)))
    story = terms[start:stop].strip(" ,;()-")
    return [" ".join(f"{terms[:start]} {terms[stop:]} # {story} {comment}".split())] if is_safe else []
