"""Numbers, times and lists in words."""

from collections.abc import Iterable
from fractions import Fraction

from bot.rules.events import Fact
from bot.rules.values import DAY, HOUR, MINUTE, YEAR

Phrases = dict[str | type[Fact], str]  # by the key of a Note, or by the type of a Fact

QR_WORDS = {1: "brilliant", 2: "good", 3: "solid", 4: "scraping", 7: "failure", 10: "fumble"}
DAMAGE_TYPES = {"M": "Melee", "I": "Impact", "B": "Beam", "S": "Stun"}
_UNITS = ((YEAR, "year"), (DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "second"))


def figure(value: float | Fraction) -> str:
    return f"{float(value):.3f}".rstrip("0").rstrip(".")


def count(amount: float, noun: str) -> str:
    if amount != 1:
        noun += "es" if noun.endswith("x") else "s"
    return f"{figure(amount)} {noun}"


def dots(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def some(names: Iterable[str], most: int = 8) -> str:
    listed = list(names)
    shown = ", ".join(listed[:most])
    return f"{shown} and {len(listed) - most} more" if len(listed) > most else shown


def listing(parts: Iterable[str]) -> str:
    """Such as "Amy, Bob and Cy"."""
    *others, last = list(parts) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def span(seconds: float) -> str:
    """A length of time, in its two largest units."""
    parts = []
    left = int(seconds)
    for size, unit in _UNITS:
        amount, left = divmod(left, size)
        if amount:
            parts.append(count(amount, unit))
    return " ".join(parts[:2]) or "no time"


def clock(seconds: int) -> str:
    day, rest = divmod(seconds, DAY)
    return f"day {day + 1}, {rest // HOUR:02}:{rest % HOUR // MINUTE:02}"
