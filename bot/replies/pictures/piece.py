"""A combatant on the map, and the name that a picture gives them."""

import re
import unicodedata

from bot.rules.actions import Hex
from bot.rules.values import DEAD, Frozen

_LONGEST_NAME = 14
_LONGEST_WORD = 20

# The ranges of pictures/font.ttf: Latin, Greek, Cyrillic and punctuation.
_IN_FONT = re.compile(
    r"[ -~\xa1-\xac\xae-\u02af\u02bb\u02bc\u0386-\u03ce\u0400-\u0513\u1e00-\u1ef9\u1f00-\u1ffc\u2010-\u2026]"
)


class Piece(Frozen):
    """A token as it is drawn. The defaults make a blank one, for the legend."""

    name: str = ""
    caption: str = ""  # the name under the token
    initial: str = ""  # the letter or number on it
    place: Hex = (0, 0)
    facing: int | None = None
    side: int = 0  # which picks its color and shape
    severity: int = 0
    wound: str = ""  # the severity in words
    states: tuple[str, ...] = ()  # such as stunned or prone
    up: bool = False
    down: bool = False
    struck: bool = False

    @property
    def dead(self) -> bool:
        return self.severity == DEAD


def short_name(name: str) -> str:
    """As much of a name as fits under a token, with the number at its end. Blank if the font lacks all of it."""
    kept = drawable(name)
    if not any(char.isalnum() for char in kept) or (kept != name and not any(char.isalpha() for char in kept)):
        return ""
    words = kept.split()
    if len(kept) <= _LONGEST_NAME:
        return " ".join(words)
    number = words.pop() if re.fullmatch("[0-9]{1,3}", words[-1]) else ""
    while len(words) > 1 and len(" ".join(words)) > _LONGEST_NAME:
        words.pop()
    start = " ".join(words)[:_LONGEST_WORD]
    whole = f"{start} {number}".strip()
    return whole if whole == kept else f"{start}… {number}".strip()


def initial(caption: str) -> str:
    """2 for Thug 2, and A for Amy."""
    if number := re.search("[0-9]{1,3}$", caption):
        return number[0]
    return next(char for char in caption if char.isalnum()).upper()[0]


def _in_font(char: str) -> bool:
    return char.isprintable() and _IN_FONT.match(char) is not None


def drawable(text: str) -> str:
    """As much of a text as the pictures' font can draw. A fancy letter that it lacks becomes a plain one."""
    kept: list[str] = []
    for char in unicodedata.normalize("NFC", text):
        if _in_font(char):
            kept.append(char)
        else:
            kept += filter(_in_font, unicodedata.normalize("NFKD", char))
    return "".join(kept).strip()
