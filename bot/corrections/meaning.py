"""The one check that every correction passes: it keeps what the line said."""

import re
from collections import Counter
from functools import cache

from bot.language import kinds, people, privacy
from bot.language.names import fold
from bot.language.scanner import Scanner
from bot.language.syntax import Syntax
from bot.language.terms import Fit
from bot.language.vocabulary import Vocabulary

_ALWAYS = (kinds.COMBATANT, kinds.CONDITION, kinds.TRACK, kinds.DURATION)
_WHERE_THEY_COUNT = (kinds.LOCATION, kinds.MODIFIER, kinds.SPECIAL)
_WEIGHTY = ("PERSON", "USER", "GROUP", "KIND", "NAME", "WORD", "DURATION", "NOT", "EXCEPT", "BUT")


@cache
def _watched(syntax: Syntax) -> Syntax:
    """What counts on any line, and what else counts on this command's."""
    own = tuple(kind for kind in syntax.names if kind in _WHERE_THEY_COUNT)
    return Syntax(names=(*_ALWAYS, *own), words=("dead", "dying", "poisoned", "vs"))


def _said(text: str, syntax: Syntax, vocabulary: Vocabulary) -> Counter[str]:
    """Each name, number, condition, duration, negation and privacy word before the comment."""
    terms = text.partition("#")[0]
    found = Counter(re.findall("[0-9]+", re.sub(r"(?<=[0-9]),(?=[0-9]{3})", "", terms)))
    found["privacy"] = bool(privacy.found_in(terms))
    scanner = Scanner(terms.replace('"', " "), _watched(syntax), vocabulary)
    for at, match in scanner.skim():
        typed = scanner.text[at : match.end] if match else ""
        if typed.lower() in (*people.EVERYONE, "everybody", "party"):
            found["party"] += 1  # an error may ask which of these was meant
        elif match and not match.problem and match.fit != Fit.PREFIX and match.terminal in _WEIGHTY:
            found[fold(match.value if match.terminal == "PERSON" else typed)] += 1
        elif match and match.terminal == "NUMBER" and typed.isalpha():
            found[typed.lower()] += 1
    return found


def is_kept(typed: str, correction: str, syntax: Syntax, vocabulary: Vocabulary) -> bool:
    """Whether the correction has all that the typed line has. Its comment does not count."""
    return _said(typed, syntax, vocabulary) <= _said(correction, syntax, vocabulary)
