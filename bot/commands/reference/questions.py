"""Finds the topics of data/topics.csv that a question is about."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache

from bot.books import listed, pairs
from bot.controls import Button
from bot.rules.values import Frozen

_MOST_WORDS = 16
_SHORTEST_STEM = 5  # letters. A shorter keyword starts too many other words, as "end" does "endurance"
_ENDINGS = ("", "s", "es", "d", "ed", "ing")
_DEFINITION = re.compile(r"(?:what (?:is |s |are |does |do )(?:an? |the )?)?(.*?)(?: mean)?$")


class Topic(Frozen):
    """An answer. Its keywords, buttons and lines are each a list with semicolons."""

    name: str
    keywords: str
    answer: str
    buttons: str = ""  # each is a label, "=" and a line
    lines: str = ""

    @property
    def controls(self) -> list[Button]:
        parts = (button.partition("=") for button in _split(self.buttons))
        return [Button(label, line) for label, _, line in parts]

    @property
    def examples(self) -> list[str]:
        return _split(self.lines)


def _split(cell: str) -> list[str]:
    return cell.split("; ") if cell else []


def topics() -> tuple[Topic, ...]:
    return listed("topics", Topic)


@cache
def _meanings() -> dict[str, str]:
    """Other words for a keyword. One that tells nothing about a question's subject has a blank meaning."""
    return {word: means for words, means in pairs("question-words") for word in _split(words)}


def words_of(question: str) -> list[str]:
    return re.findall(r"\w+|%", question.lower())[:_MOST_WORDS]


def subject_of(words: Sequence[str]) -> list[str]:
    """The words that say what is asked about."""
    meanings = _meanings()
    return [word for word in words if meanings.get(word, word)]


def to_define(words: Sequence[str]) -> str:
    """The question without any "what is" or "what does … mean"."""
    return _DEFINITION.sub(r"\1", " ".join(words), count=1)


def respelled(words: Sequence[str]) -> list[str]:
    """The words, with any slip of the finger turned into the keyword that is nearest to it."""
    keywords = {keyword for topic in topics() for keyword in words_of(topic.keywords)}
    return [next(iter(get_close_matches(word, keywords, n=1, cutoff=0.85)), word) for word in words]


def _is_a_form_of(word: str, keyword: str) -> bool:
    if len(keyword) >= _SHORTEST_STEM:
        return word.startswith(keyword)
    return word.startswith(keyword) and word.removeprefix(keyword) in _ENDINGS


def _fit(keywords: str, words: Sequence[str]) -> tuple[int, int]:
    """The length of the longest keyword whose words are all in the question, and then how many keywords are."""
    meanings = _meanings()
    meant = [meanings.get(word) or word for word in words]
    phrases = (keyword.split() for keyword in _split(keywords))
    found = [phrase for phrase in phrases if all(any(_is_a_form_of(word, part) for word in meant) for part in phrase)]
    return max(map(len, found), default=0), len(found)


def by_fit(words: Sequence[str]) -> list[Topic]:
    """Every topic, the likeliest first."""
    return sorted(topics(), key=lambda topic: _fit(topic.keywords, words), reverse=True)


def best_topic(words: Sequence[str]) -> Topic | None:
    best = by_fit(words)[0]
    return best if any(_fit(best.keywords, words)) else None


def best_page(words: Sequence[str]) -> str:
    """The line of the page that answers a question about the whole game or the bot. Blank if it is not one."""
    keywords, line = max(pairs("help-pages"), key=lambda row: _fit(row[0], words))
    return line if any(_fit(keywords, words)) else ""
