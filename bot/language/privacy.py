"""Finds the grammar's privacy words, wherever they stand and however they are spelled."""

import re
from typing import Literal

from bot.language import english
from bot.language.grammar import pattern

_WORDS = ("secret", "secretly", "private", "privately", "hidden", "whisper")
_SHORTEST = 4  # letters, as in "priv"
_BLIND = ("blnd", "bilnd", "blnid", "blidn", "blindly")  # its other slips are words, such as blond


def level(word: str) -> Literal["secret", "blind"]:
    """Who may see the result: the caller and the GM, or the GM only."""
    return "blind" if word.lower().startswith(("bl", "bi")) or "only" in word.lower() else "secret"


def is_misspelled(word: str) -> bool:
    word = word.lower()
    near = (meant.startswith(word) or english.slips(word, meant) is not None for meant in _WORDS)
    return word in _BLIND or (len(word) >= _SHORTEST and any(near))


def found_in(text: str) -> list[re.Match[str]]:
    """Each place where free text asks for privacy, or seems to."""
    found: list[re.Match[str]] = []
    for word in re.finditer(r"[^\W\d_]+", text):
        asking = pattern("PRIVACY").match(text, word.start()) or (word if is_misspelled(word[0]) else None)
        if asking and not (found and asking.start() < found[-1].end()):
            found.append(asking)
    return found
