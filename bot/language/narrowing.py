"""Reads the words that stand before a group: both, every, dead, the second."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.errors import Misread
from bot.language import kinds, people
from bot.language.cursor import Cursor
from bot.language.phrases import Match, past_space
from bot.language.scanner import PEOPLE, Scanner
from bot.language.terms import Fit, quote

TERMINALS = frozenset({"HOW_MANY", "STATE", "ORDINAL"})
_DETAILS = ("NAME", "WORD", "TEXT", "PLUS", "MINUS", "MEANS")


def people_follow(scanner: Scanner, end: int) -> bool:
    """Whether the next words, past any article, name somebody."""
    at = scanner.past_articles(end)
    match = scanner.peek(at)
    if match and match.terminal in PEOPLE and scanner.text[at : match.end].lower() != "i":
        return True
    return kinds.COMBATANT in scanner.names and _narrows_here(scanner, at)


def _narrows_here(scanner: Scanner, at: int) -> bool:
    return any(before_a_group(scanner, at, match) for match in scanner.readings(at, TERMINALS, indexes={}))


def before_a_group(scanner: Scanner, at: int, match: Match) -> Match | None:
    """The reading of such a word, if a group follows that it narrows."""
    start = scanner.past_articles(match.end)
    if match.terminal == "HOW_MANY":  # both dead thugs
        states = people.states(scanner.position(start), scanner.vocabulary)
        start = max([start, *(past_space(scanner.text, state.end) for state in states)])
    groups = people.groups(scanner.position(start), scanner.vocabulary, singular=True)
    ends = [group.end for group in groups if _narrows(scanner, at, match, group)]
    return replace(match, reach=max(ends)) if ends else None


def _narrows(scanner: Scanner, at: int, match: Match, group: Match) -> bool:
    """A number counts only a plural, and a mark before a group is the line's own unless another follows."""
    typed = scanner.text[at : match.end].lower()
    alone = scanner.peek(group.end - len(group.value.word))
    if alone and alone.end > group.end and alone.terminal != "KIND":
        return False  # the start of a name, such as Thug 2
    if match.terminal == "HOW_MANY" and not typed.startswith(("all", "both", "every", "each")):
        is_plural = alone is not None and alone.terminal == "GROUP" and group.value.word not in people.GROUP_WORDS
        return is_plural and typed not in ("0", "1", "one")
    own = scanner.peek(at)
    if match.terminal == "STATE" and own and own.terminal in ("NAME", "WORD"):
        return any(term and term.terminal in _DETAILS for _, term in scanner.skim(group.end))
    return True


def readings(cursor: Cursor, word: str) -> Iterator[Match]:
    """The group after such a word, or such a word by itself."""
    scanner = cursor.scanner
    if cursor.last in TERMINALS:
        yield from people.groups(cursor.position, scanner.vocabulary, singular=True)
    end = cursor.at + len(word)
    only_stresses = Match("SMALL", end, Fit.SETTING)
    if word == "dead" and not (cursor.follows_people or cursor.last == "VERB"):
        for state in people.states(cursor.position, scanner.vocabulary):
            yield replace(state, terminal="GROUP")
    elif word in ("all", "both", "each") and cursor.somebody_is_named and cursor.last != "AND":
        yield only_stresses  # the thugs are all dead
    elif word not in ("all", "both") or _narrows_here(scanner, cursor.at):
        return
    elif word == "both" and people_follow(scanner, end):
        yield only_stresses  # both Amy and Bob
    elif word == "all" and (whom := scanner.peek(past_space(cursor.text, end))) and whom.terminal == "PERSON":
        problem = Misread(f"{quote(cursor.text[cursor.at : whom.end])} is only one. Name a group.", word)
        yield only_stresses if cursor.last == "WORD" else Match("GROUP", end, Fit.SETTING, problem=problem)
