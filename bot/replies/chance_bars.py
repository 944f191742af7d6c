"""Chances as bars, which the odds' text and its chart both show."""

from fractions import Fraction

from bot.markup import Tone
from bot.rules.values import Frozen


class Bar(Frozen):
    label: str
    chance: Fraction
    tone: Tone = "plain"


class Panel(Frozen):
    title: str
    bars: tuple[Bar, ...]
    about: str = ""  # a name, which only the text shows


def percent(chance: Fraction) -> str:
    """Only what is impossible or certain reads as 0% or 100%."""
    if 0 < chance < Fraction(1, 10_000):
        return "<0.01%"
    if 0 < 1 - chance < Fraction(1, 10_000):
        return ">99.99%"
    return f"{float(100 * chance):.2f}".rstrip("0").rstrip(".") + "%"
