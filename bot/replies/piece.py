"""A combatant on the map, which the map's text and its picture both show."""

import unicodedata

from bot.rules.orders import Hex
from bot.rules.values import Frozen

NO_FACING = -1


class Piece(Frozen):
    """A token as it is drawn. The defaults make a blank one, for the legend."""

    name: str = ""
    label: str = ""
    place: Hex = (0, 0)
    facing: int = NO_FACING
    side: str = ""
    posture: str = ""
    severity: int = 0
    up: bool = False
    hidden: bool = False


def latin(text: str) -> str:
    """As much of a text as the picture's font can draw."""
    return "".join(char for char in unicodedata.normalize("NFKD", text) if " " <= char <= "~").strip()
