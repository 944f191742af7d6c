"""Reads the words that stand before a group: both, every, dead, the second."""

from collections.abc import Collection, Iterator

from bot.errors import Misread
from bot.language import kinds, people
from bot.language.cursor import Cursor
from bot.language.grammar import pattern
from bot.language.phrases import Match, past_space
from bot.language.scanner import PEOPLE, Scanner
from bot.language.terms import Fit, quote

_NARROWING = ("HOW_MANY", "STATE", "ORDINAL")
_DETAILS = ("NAME", "WORD", "TEXT", "PLUS", "MINUS", "MEANS")


def people_follow(scanner: Scanner, end: int) -> bool:
    """Whether the next words, past any article, name somebody."""
    at = scanner.past_articles(end)
    match = scanner.peek(at)
    if match and match.terminal in PEOPLE and scanner.text[at : match.end].lower() != "i":
        return True
    return kinds.COMBATANT in scanner.names and any(_before_a_group(scanner, at))


def _before_a_group(scanner: Scanner, at: int) -> Iterator[Match]:
    text, vocabulary = scanner.text, scanner.vocabulary
    found = [*people.states(text, at, vocabulary)]
    for terminal in ("HOW_MANY", "ORDINAL"):
        if shape := pattern(terminal).match(text, at):
            found.append(Match(terminal, shape.end()))
    for match in found:
        start = scanner.past_articles(match.end)
        if match.terminal == "HOW_MANY":  # both dead thugs
            start = max([start, *(past_space(text, state.end) for state in people.states(text, start, vocabulary))])
        for group in people.groups(text, start, vocabulary, singular=True):
            if _narrows(scanner, at, match, group):
                yield match._replace(reach=group.end)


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


def readings(cursor: Cursor, allowed: Collection[str]) -> Iterator[Match]:
    """Such a word, the group after one, or such a word by itself."""
    scanner = cursor.scanner
    if cursor.last in _NARROWING:
        yield from people.groups(cursor.text, cursor.at, scanner.vocabulary, singular=True)
    before = [match for match in _before_a_group(scanner, cursor.at) if match.terminal in allowed]
    yield from before
    word = cursor.word.lower()
    end = cursor.at + len(word)
    only_stresses = Match("SMALL", end, Fit.SETTING)
    if word == "dead" and not (cursor.follows_people or cursor.last == "VERB"):
        for state in people.states(cursor.text, cursor.at, scanner.vocabulary):
            yield state._replace(terminal="GROUP")
    elif word in ("all", "both", "each") and cursor.somebody_is_named and cursor.last != "AND":
        yield only_stresses  # the thugs are all dead
    elif word == "both" and not before and people_follow(scanner, end):
        yield only_stresses  # both Amy and Bob
    elif word == "all" and not before and (whom := scanner.peek(past_space(cursor.text, end))):
        if whom.terminal == "PERSON" and cursor.last == "WORD":
            yield only_stresses  # clear all Amy
        elif whom.terminal == "PERSON":
            problem = Misread(f"{quote(cursor.text[cursor.at : whom.end])} is only one. Name a group.", word)
            yield Match("GROUP", end, Fit.SETTING, problem=problem)
