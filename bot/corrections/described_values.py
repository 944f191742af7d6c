"""Works out what a sentence only describes: a hex, a wait, a Score or some dice. Blank means that it cannot."""

import re
from fractions import Fraction

from bot.errors import UserError
from bot.language import kinds
from bot.language.dice import parse_dice
from bot.language.names import book_names
from bot.plain_dice import exact_totals
from bot.rules.checks import BARE_BEF
from bot.rules.events import Impossible
from bot.rules.map import hexes, maps
from bot.rules.scene import AnyScene
from bot.rules.values import DAY, HOUR, MINUTE, rounded

DICE = re.compile(r"\b[0-9]*d[0-9]+([-+][0-9]*d?[0-9]+)*\b", re.IGNORECASE)

_COORDINATES = re.compile(r"\b([1-9]|[1-4][0-9]) ?, ?([1-9][0-9]?)\b")
_HOW_FAR = re.compile(r"\b([0-9]{1,2}) ?(hex|m\b|met)")
_PERCENTAGE = re.compile(r"(?<=[^\W\d]) ?[=:]? ?([0-9]{1,3}) ?%")
_SIDEWAYS = {"east": 1, "west": -1}  # no hex faces these ways
_TIME_OF_DAY = re.compile(r"\b([01]?[0-9]|2[0-3])(?=:| ?[ap]m)(?::([0-5][0-9]))? ?(am|pm)?\b", re.IGNORECASE)
_NAMED_HOURS = {"noon": "12pm", "midnight": "12am"}


def hex_meant(scene: AnyScene, text: str, beside: str, way: str) -> str:
    """From "3,4", "next to Amy" or "5 hexes north of Amy"."""
    if pair := _COORDINATES.search(text):
        return hexes.hex_name((int(pair[1]) - 1, int(pair[2]) - 1))
    start = maps.position(scene, beside)
    if start is None:
        return ""
    far = int(found[1]) if (found := _HOW_FAR.search(text)) else 1
    if facing := book_names(scene.book)[kinds.FACING].exact.get(way):
        places = [hexes.step(start, hexes.FACINGS.index(facing), far)]
    elif way in _SIDEWAYS:
        column, row = start
        places = [(column + _SIDEWAYS[way] * far, row)]
    else:
        places = [near for near in hexes.neighbours(start) if near not in maps.places_in_view(scene)]
    return next((hexes.hex_name(place) for place in places if maps.passable(scene, place)), "")


def wait_until(scene: AnyScene, text: str) -> str:
    """How long it is until "8pm", "06:00" or "noon"."""
    found = _TIME_OF_DAY.search(" ".join(_NAMED_HOURS.get(word, word) for word in text.lower().split()))
    if found is None:
        return ""
    hour = int(found[1])
    if found[3]:
        hour = hour % 12 + (12 if found[3] == "pm" else 0)
    seconds = (hour * HOUR + int(found[2] or 0) * MINUTE - scene.table.clock) % DAY
    hours, minutes = divmod(seconds // MINUTE, 60)
    return f"{hours} hours {minutes} minutes" if minutes else f"{hours or 24} hours"


def with_scores(line: str) -> str:
    """The 60% of another game's sheet is a Score of 12, at the usual Ease Factor."""
    return _PERCENTAGE.sub(lambda found: f"={rounded(Fraction(int(found[1]), BARE_BEF))}", line)


def in_quotes(line: str, belonging: str) -> str:
    """So that a silver dagger is not taken for the dagger."""
    return re.sub(rf'(?<![\w"]){re.escape(belonging)}(?![\w"])', r'"\g<0>"', line, flags=re.IGNORECASE)


def average(dice: str) -> str:
    try:
        totals = exact_totals.totals(parse_dice(dice))
    except (UserError, Impossible):
        return ""
    return str(rounded(sum(total * chance for total, chance in totals.items())))
