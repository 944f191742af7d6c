"""A combatant on the map, and the names that the map's text and its picture both show."""

import re
import unicodedata

from bot.rules.actions import Hex
from bot.rules.book import Terrain
from bot.rules.values import DEAD, INCAPACITATED, Frozen

NO_FACING = -1

# The ranges of pictures/font.ttf: Latin, Greek, Cyrillic and punctuation.
_IN_FONT = re.compile(
    r"[ -~\xa1-\xac\xae-\u02af\u02bb\u02bc\u0386-\u03ce\u0400-\u0513\u1e00-\u1ef9\u1f00-\u1ffc\u2010-\u2026]"
)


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
    stun: str = ""  # stunned, fainted or unconscious

    @property
    def dead(self) -> bool:
        return self.severity == DEAD

    @property
    def down(self) -> bool:
        return self.severity >= INCAPACITATED or self.stun == "unconscious"

    @property
    def stunned(self) -> bool:
        return bool(self.stun) and not self.down


def terrain_label(ground: Terrain) -> str:
    return f"{ground.name} cover" if ground.condition.endswith("cover") else ground.name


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
