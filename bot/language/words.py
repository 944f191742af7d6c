"""The verbs and small words of grammar/words.csv."""

import csv
import re
from enum import StrEnum
from functools import cache

from bot.language import english
from bot.language.names import Index, fold
from bot.resources import installed
from bot.rules.values import Frozen

_ANY_COMMAND = "*"
_SPELLED_IN_THE_GRAMMAR = frozenset({"and", "or", "but", "not", "no", "i", "me", "all"})


class Role(StrEnum):
    """The job that a word has on a line."""

    SMALL = "small"  # the, please: it is passed over
    PREPOSITION = "preposition"  # so is this, if something follows it
    PRONOUN = "pronoun"  # and this, once somebody has been named
    AT = "at"  # the people after it are acted on
    BY = "by"  # the people after it act
    REASON = "reason"  # the words after it may be a comment
    IDLE = "idle"  # it says what the command does anyway
    DOES = "does"  # the people before it act
    ADDS = "adds"
    REMOVES = "removes"
    RAISES = "raises"  # a Score goes up by the number
    HEALS = "heals"  # the number is taken away, but a condition is not
    SETS = "sets"
    PAYS = "pays"  # a bare number is money, and it goes
    BUYS = "buys"  # things come, and money goes
    SELLS = "sells"
    SWAPS = "swaps"  # one thing goes, and the one after "for" comes
    MEANS = "means"  # it is read as other words
    ASKS = "asks"  # those words are only offered
    COUNTS = "counts"  # it may change what the line means, so it never goes into a comment
    EFFECT = "effect"  # a mark that needs no quotes


SMALL_ROLES = (Role.SMALL, Role.PREPOSITION, Role.PRONOUN, Role.AT, Role.BY)
_OF_COMMENTS = (Role.REASON, Role.COUNTS)
_ONE_FORM = (*SMALL_ROLES, *_OF_COMMENTS, Role.DOES, Role.MEANS, Role.ASKS, Role.EFFECT)


class Word(Frozen):
    role: Role
    means: str = ""


def key_of(words: str) -> str:
    """As names are folded, but another bot's flag keeps its dash."""
    return words if words.startswith(("-", ">", "+", "?")) else fold(words)


@cache
def _table() -> list[dict[str, str]]:
    return list(csv.DictReader(installed("bot.grammar", "words.csv").splitlines()))


@cache
def of_any_command() -> frozenset[str]:
    """Every word that has a row, folded."""
    groups = {group for row in _table() for group in row["commands"].split()}
    return frozenset(key for group in groups for key in of(group))


@cache
def rows(group: str) -> list[tuple[str, Word]]:
    return [
        (words, Word(Role(row["role"]), row["means"]))
        for row in _table()
        if group in row["commands"].split()
        for words in row["words"].split("; ")
    ]


@cache
def of(group: str) -> dict[str, Word]:
    """The words of a group of commands, by their folded text. Its own rows win over those for any command."""
    listed = [(words, word) for words, word in (*rows(_ANY_COMMAND), *rows(group)) if word.role not in _OF_COMMENTS]
    inflected = {key_of(form): word for words, word in rows(group) for form in _forms(words, word.role)}
    return inflected | {key_of(words): word for words, word in listed}


def _forms(words: str, role: Role) -> list[str]:
    """A verb takes endings, as does the first of several words that stand for others. "His" is anybody's."""
    takes_endings = role not in _ONE_FORM or (role in (Role.MEANS, Role.ASKS) and " " in words)
    forms = [words, *english.forms(words)] if takes_endings else []
    return [form.replace(" his ", f" {whose} ") for form in forms for whose in ("his", "her", "their", "my", "its")]


@cache
def index(group: str) -> Index:
    """The same words, to look for slips in."""
    return Index(words for words, word in rows(group) if word.role not in _OF_COMMENTS)


@cache
def reasons(group: str) -> frozenset[str]:
    """The words that can open a reason."""
    return frozenset(fold(words) or words for words, word in rows(group) if word.role == Role.REASON)


@cache
def _counting(group: str) -> frozenset[str]:
    listed = [words for words, word in (*rows(_ANY_COMMAND), *rows(group)) if word.role == Role.COUNTS]
    return frozenset(form for word in listed for form in (word, *english.forms(word)))


def counts(text: str, group: str) -> bool:
    """Whether some word of the text may change what its line means, as "half" and "unless" do."""
    return not _counting(group).isdisjoint(re.findall(r"[a-z]+", text.lower()))


@cache
def small() -> frozenset[str]:
    """The words that are never a name, nor a part of one that does not spell them out."""
    anywhere = (words for words, word in rows(_ANY_COMMAND) if word.role in (*SMALL_ROLES, Role.IDLE))
    return frozenset(filter(str.isalpha, anywhere)) | _SPELLED_IN_THE_GRAMMAR
