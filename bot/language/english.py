"""The little that the bot knows of English, for making sense of a line that has failed."""

import re
from functools import cache

from bot.books import pairs
from bot.resources import installed

_PLURALS = (("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"), ("s", ""), ("es", ""))
_OTHER_ENDINGS = (("ing", ""), ("ing", "e"), ("ed", ""), ("ed", "e"), ("ied", "y"), ("ly", ""))
_SHORTEST_STEM = 3
_NUMBERS = dict(enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), start=2))


def singulars(plural: str) -> list[str]:
    return [plural.removesuffix(ending) + stem for ending, stem in _PLURALS if plural.endswith(ending)]


def stems(word: str) -> list[str]:
    """The word in lower case, and then whatever it may be a form of."""
    word = word.lower()
    bare = [word.removesuffix(ending) + stem for ending, stem in _OTHER_ENDINGS if word.endswith(ending)]
    undoubled = [stem[:-1] for stem in bare if stem[-1:] == stem[-2:-1]]  # hitting
    return [word, *(stem for stem in (*singulars(word), *bare, *undoubled) if len(stem) >= _SHORTEST_STEM)]


@cache
def _idle_words() -> frozenset[str]:
    _, *lines = installed("bot.data", "idle-words.txt").splitlines()
    return frozenset(" ".join(lines).split())


def is_idle(word: str) -> bool:
    """Whether it adds nothing to a command, as "the", "tries" and "please" do not."""
    return not _idle_words().isdisjoint(stems(word))


def respelled(line: str) -> str:
    """With numbers, units and other bots' flags as this bot writes them. What is in quotes stays as it is."""
    parts = re.split(r'("[^"]*")', line.replace("’", "'"))
    parts[::2] = map(_respelled, parts[::2])
    return " ".join("".join(parts).split())


def _respelled(text: str) -> str:
    for number, word in _NUMBERS.items():
        text = re.sub(rf"\b{word}\b(?!-)", str(number), text, flags=re.IGNORECASE)
    for pattern, instead in pairs("respellings"):
        text = re.sub(pattern, instead, text, flags=re.IGNORECASE)
    return text
