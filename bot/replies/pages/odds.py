"""Odds as panels of bars, which are told in words and drawn as a chart."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import ceil

from bot.advisor.forecasts import Fate
from bot.markup import Tone
from bot.replies.chance_bars import Bar, Panel, percent
from bot.replies.reply import File, Reply
from bot.replies.words import QR_WORDS, count, dots
from bot.rules.book import AnyBook
from bot.rules.values import DEAD, INCAPACITATED, QRS

_MOST_BARS = 20
_RARE = Fraction(1, 200)
_MOST_PANELS_DRAWN = 3


def success(qrs: dict[int, Fraction], needs: int) -> Fraction:
    return sum((chance for qr, chance in qrs.items() if qr <= needs), Fraction(0))


def quality_panel(qrs: dict[int, Fraction], needs: int) -> Panel:
    bars = []
    for qr in QRS:
        tone: Tone = "good" if qr <= needs else "bad"
        bars.append(Bar(f"QR{qr} {QR_WORDS[qr]}", qrs.get(qr, Fraction(0)), tone))
    return Panel("The roll", tuple(bars))


def contest_panel(win: Fraction, tie: Fraction, loss: Fraction) -> Panel:
    return Panel("The contest", (Bar("Win", win, "good"), Bar("Standoff", tie, "fair"), Bar("Lose", loss, "bad")))


def share(fates: dict[Fate, Fraction], fits: Callable[[Fate], bool]) -> Fraction:
    return sum((chance for fate, chance in fates.items() if fits(fate)), Fraction(0))


def _severity_tone(severity: int) -> Tone:
    if severity >= INCAPACITATED:
        return "bad"
    return "fair" if severity else "good"


def fate_panels(fates: dict[Fate, Fraction], book: AnyBook, name: str) -> list[Panel]:
    def level(severity: int) -> Bar:
        chance = share(fates, lambda fate: fate.severity == severity)
        return Bar(book.severities[severity], chance, _severity_tone(severity))

    def stun(state: str) -> Bar:
        return Bar(state.capitalize(), share(fates, lambda fate: fate.stun == state), "fair")

    states = [row.name for row in book.conditions.values() if row.group == "stun"]
    levels = range(min(fate.severity for fate in fates), DEAD + 1)
    return [
        Panel("Wound level after", tuple(map(level, levels)), about=name),
        Panel("Stun", tuple(map(stun, states)), about=name),
    ]


def harm_summary(fates: dict[Fate, Fraction]) -> str:
    return dots(
        f"wound {percent(share(fates, lambda fate: fate.wounds > 0))}",
        f"stunned or worse {percent(share(fates, lambda fate: fate.stun not in ('', 'shaken')))}",
        f"death {percent(share(fates, lambda fate: fate.severity == DEAD))}",
    )


def _within(totals: dict[int, Fraction], low: int, high: int) -> Fraction:
    return sum((chance for total, chance in totals.items() if low <= total <= high), Fraction(0))


def _last_likely(totals: dict[int, Fraction]) -> int:
    """The total above which all the rest are too rare for bars of their own, as with exploding dice."""
    above = Fraction(0)
    for total in sorted(totals, reverse=True):
        above += totals[total]
        if above >= _RARE:
            break
    return total


def totals_panel(totals: dict[int, Fraction]) -> Panel:
    """A bar for each total, or for each range if there are many. A long, thin tail gets one bar."""
    if len(totals) <= _MOST_BARS:
        return Panel("The total", tuple(Bar(str(total), chance) for total, chance in totals.items()))
    low, high = min(totals), max(totals)
    last = _last_likely(totals)
    has_a_tail = high - last > last - low
    top = last if has_a_tail else high
    width = ceil((top - low + 1) / (_MOST_BARS - 1 if has_a_tail else _MOST_BARS))
    bars = []
    for start in range(low, top + 1, width):
        end = min(top, start + width - 1)
        bars.append(Bar(str(start) if start == end else f"{start} to {end}", _within(totals, start, end)))
    if has_a_tail:
        bars.append(Bar(f"{top + 1} or more", _within(totals, top + 1, high)))
    return Panel("The total", tuple(bars))


def totals_summary(totals: dict[int, Fraction]) -> str:
    mean = float(sum(total * chance for total, chance in totals.items()))
    return dots(f"average {mean:,.2f}".rstrip("0").rstrip("."), f"from {min(totals):,} to {max(totals):,}")


def _in_words(panel: Panel) -> str:
    bars = dots(*(f"{bar.label} ({percent(bar.chance)})" for bar in panel.bars if bar.chance))
    return f"{dots(panel.about, panel.title)}: {bars or 'none'}"


def odds_reply(lines: Sequence[str], panels: Sequence[Panel]) -> Reply:
    from bot.replies.pictures.chart import chart  # Pillow is heavy, and most tables never ask

    told = list(map(_in_words, panels))
    drawn = panels[:_MOST_PANELS_DRAWN]
    alt = f"{count(len(drawn), 'bar chart')}. " + ". ".join(told[: len(drawn)])
    picture = File("odds.png", chart(drawn), alt)
    return Reply("\n".join([*filter(None, lines), *told]), private=True, files=(picture,))
