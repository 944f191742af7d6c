"""The marks in a reply's text. Everything else is plain, so a front end can escape all of it.

The marks are control characters, which `plain` strips from whatever users send.
"""

import re
import unicodedata
from typing import Literal

Tone = Literal["plain", "good", "fair", "bad", "error"]

MARKS = re.compile("\x02(?P<code>[^\x02\x03]*)\x03|\x04(?P<person>[^\x04\x05]*)\x05")
STRONG = "\x01"  # at both ends of what stands out
LINE_MARKS = "\x10\x11\x12\x14\x15\x16\x17\x18\x19\x1a\x06"  # one starts each line that was made from a block
_STYLES = re.compile(f"[{STRONG}{LINE_MARKS}]")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]")


def code(text: str) -> str:
    """Something to type."""
    return f"\x02{text}\x03"


def person(user: str) -> str:
    """A user, named without a ping."""
    return f"\x04{user}\x05"


def strong(text: str) -> str:
    """Words that stand out from their line."""
    return f"{STRONG}{text}{STRONG}"


def unstyled(text: str) -> str:
    """The text with only its marks for code and people."""
    return _STYLES.sub("", text)


def plain(text: str) -> str:
    """Users' text on one line, without control or direction characters."""
    visible = _INVISIBLE.sub("", text)
    return _UNPRINTABLE.sub(" ", unicodedata.normalize("NFKC", visible)).strip()


def _spelled_out(mark: re.Match[str]) -> str:
    return f"@{mark['person']}" if mark["code"] is None else f"`{mark['code']}`"


def unmarked(text: str) -> str:
    """For a terminal or a text file."""
    return MARKS.sub(_spelled_out, unstyled(text))
