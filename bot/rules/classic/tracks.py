"""Damage tracks: which status a wound level is."""

from functools import lru_cache

from bot.rules.classic.book import ClassicBook
from bot.rules.combatant import Combatant
from bot.rules.values import DEAD, HEALTHY, LIGHT

MAX_TRACK = 999
_LAST_PRINTED = 11
# What each track past the printed ones adds to the one before, from light to dead.
_EVEN_STEP = (1, 2, 2, 3, 3, 3)
_ODD_STEP = (1, 1, 2, 2, 3, 3)


@lru_cache(maxsize=256)
def thresholds(book: ClassicBook, track: str) -> tuple[int | None, ...]:
    """The level that brings each status from light to dead. 0 is any stun result, and None is skipped."""
    if row := book.damage_tracks.get(track):
        cells = (row.light, row.medium, row.heavy, row.inc4, row.inc5, row.dead)
        return tuple(_threshold(cell) for cell in cells)
    beyond = int(track) - _LAST_PRINTED
    even_tracks = (beyond + 1) // 2
    odd_tracks = beyond // 2
    steps = zip(thresholds(book, str(_LAST_PRINTED)), _EVEN_STEP, _ODD_STEP, strict=True)
    return tuple((last or 0) + even * even_tracks + odd * odd_tracks for last, even, odd in steps)


def _threshold(cell: str) -> int | None:
    if not cell:
        return None
    return 0 if cell == "S" else int(cell)


def track_value(book: ClassicBook, track: str) -> float:
    return book.damage_tracks[track].value if track in book.damage_tracks else int(track)


def severity(book: ClassicBook, who: Combatant) -> int:
    if not (who.wound or who.grazed):
        return HEALTHY
    return _status(book, who.track, who.wound)


@lru_cache(maxsize=1024)
def _status(book: ClassicBook, track: str, wound: int) -> int:
    levels = enumerate(thresholds(book, track), start=LIGHT)
    return max((status for status, level in levels if level is not None and wound >= level), default=HEALTHY)


def fatal_wound(book: ClassicBook, who: Combatant) -> int:
    return thresholds(book, who.track)[DEAD - 1] or 0


def level_of(book: ClassicBook, who: Combatant, status: int, step: int) -> int | None:
    """The wound level at a status, going on by `step` where the track skips it. None is unhurt."""
    levels = thresholds(book, who.track)
    while 0 < status < DEAD and levels[status - 1] is None:
        status += step
    return levels[min(status, DEAD) - 1] if status > 0 else None
