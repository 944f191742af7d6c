"""The one check that every correction passes: it keeps what the line said."""

import re
from collections import Counter
from functools import cache

from bot.language import kinds, people, privacy, values
from bot.language.grammar import pattern
from bot.language.names import fold
from bot.language.phrases import Match, word_at
from bot.language.scanner import PEOPLE, Scanner
from bot.language.syntax import Syntax
from bot.language.terms import Fit
from bot.language.vocabulary import Vocabulary

_ALWAYS = (kinds.COMBATANT, kinds.CONDITION, kinds.TRACK, kinds.DURATION)
_WHERE_THEY_COUNT = (kinds.LOCATION, kinds.MODIFIER, kinds.SPECIAL, kinds.HEX)
_WEIGHTY = ("NUMBER", "USER", "GROUP", "KIND", "NAME", "WORD", "DURATION", "NOT", "EXCEPT", "BUT", "MEANS")
_AFTER_A_STEP = re.compile(r"[-+−–][0-9]+\s+((for|from|because|of|the)\s+)*$")
_KEY_IN_A_COMMENT = re.compile(r"#.*\w=(\s|$)")  # whose value would be left on the line, to mean something else
_AIMED = re.compile(r"\b(at|on|to)\s+(the\s+)?$", re.IGNORECASE)


@cache
def _watched(syntax: Syntax) -> Syntax:
    """What counts on any line, and what else counts on this command's."""
    own = tuple(kind for kind in syntax.names if kind in _WHERE_THEY_COUNT)
    return Syntax(names=(*_ALWAYS, *own), words=("dead", "dying", "poisoned"), verbs="conditions")


def _is_weighty(match: Match, before: str, syntax: Syntax) -> bool:
    """The start of a name may be any word, and a modifier's name may only say what a number is for."""
    explains_a_step = kinds.MODIFIER in syntax.names and match.terminal == "NAME" and _AFTER_A_STEP.search(before)
    may_be_a_reason = explains_a_step or (match.kind, match.fit) == (kinds.MODIFIER, Fit.EVERYDAY)
    return match.terminal in _WEIGHTY and match.fit != Fit.PREFIX and not may_be_a_reason


def _said(text: str, syntax: Syntax, vocabulary: Vocabulary) -> Counter[str]:
    """Each name, number, condition, duration, negation and privacy word before the comment."""
    terms = text.partition("#")[0]
    found = Counter({"privacy": int(bool(privacy.found_in(pattern("TEXT").sub("", terms))))})
    scanner = Scanner(terms.replace('"', " "), _watched(syntax), vocabulary)
    for at, match in scanner.skim():
        typed = scanner.text[at : match.end] if match else word_at(scanner.text, at)
        if match and match.terminal in PEOPLE and syntax.names_act and _AIMED.search(scanner.text, 0, at):
            continue  # whom a plain roll is aimed at changes nothing in it
        if typed.lower() in (*people.EVERYONE, "party"):
            found["party"] += 1  # an error may ask which of these was meant
        elif match and match.terminal == "HEX":
            found.update(str(column + 1) for column, _ in values.hexes(typed))  # C4 keeps the 3 of "3,4"
        elif match and match.terminal == "PERSON" and match.fit != Fit.PREFIX and not match.problem:
            found[match.value] += 1
        elif match and not typed[0].isdigit() and _is_weighty(match, scanner.text[:at], syntax):
            found.update(map(fold, typed.split()))  # by the word, so that "rigth leg" can become "right leg"
        found.update(re.findall("[0-9]+", typed.replace(",", "")))
    return found


def is_kept(typed: str, correction: str, syntax: Syntax, vocabulary: Vocabulary) -> bool:
    """Whether the correction has all that the typed line has. Its comment does not count."""
    if _KEY_IN_A_COMMENT.search(correction) and not _KEY_IN_A_COMMENT.search(typed):
        return False
    return _said(typed, syntax, vocabulary) <= _said(correction, syntax, vocabulary)
