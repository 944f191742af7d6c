"""Picks weapons and armor out of free text. An item is taken only if it is plainly that thing and nothing else."""

import re

from bot.errors import UserError
from bot.language import kinds
from bot.language.names import fold
from bot.language.vocabulary import Vocabulary
from bot.markup import plain
from bot.rules.values import Frozen

_MOST_ITEMS = 200
_LONGEST_ITEM = 100  # characters
_LONGEST_TEXT = 20_000
_BETWEEN_ITEMS = re.compile(
    r"(?P<remark>\([^()\n]*\))|[;\n•]|(?<![0-9]),|,(?![0-9]{3}\b)| and (?!bracers)", re.IGNORECASE
)
_HOW_MANY = re.compile(r"^(?P<before>[1-9][0-9]?)\s*[x×]?\s|\s[x×]\s*(?P<after>[1-9][0-9]?)$")
# Words that leave a thing what it is. "Dinner" and "no" are not among them.
_DESCRIBED = re.compile(
    r"^(an?|the|one|my|his|her|their|old|new|rusty|trusty|battered|worn|fine|good|plain|spare|sharp|small|large|light"
    r"|heavy|short|long|steel|iron|silver|wooden|suit of)\s+",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^([-–—*·◦▪‣]|[0-9]{1,2}[.)](?=\s))\s*")
# A remark in brackets may say that the thing is not at hand, so only these are passed over.
_HARMLESS = r"[\w.+-]*[0-9][\w./+-]*|dc|ap|x|mags?|magazines?|clips?|rounds?|shots?|arrows?|bolts?|spare|extra|with|and"
_HARMLESS += (
    r"|worn|loaded|holstered|sheathed|concealed|heirloom|old|new|fine|rusty|steel|iron|silver|wooden|light|heavy"
)
_REMARKED = re.compile(rf"\s*(\(\s*(({_HARMLESS})\b[\s,;]*+)++\)|\barmou?r|\.)$", re.IGNORECASE)


class Gear(Frozen):
    weapons: tuple[tuple[str, int], ...]  # with their counts
    armor: tuple[str, ...]
    belongings: tuple[str, ...]  # the rest, as it was written
    cut_short: tuple[str, ...]  # the starts of the items that were too long


def read(text: str, words: Vocabulary) -> Gear:
    weapons, armor, belongings = [], [], []
    if len(text) > _LONGEST_TEXT:
        raise UserError(f"A character's gear can be at most {_LONGEST_TEXT:,} characters long.")
    lines = _BETWEEN_ITEMS.sub(lambda found: found["remark"] or "\n", text).split("\n")
    written = [item for line in lines if (item := _BULLET.sub("", plain(line)))]
    items = [item[:_LONGEST_ITEM] for item in written]
    cut_short = tuple(item[:_LONGEST_ITEM] for item in written if len(item) > _LONGEST_ITEM)
    for item in items[:_MOST_ITEMS]:
        counted = _HOW_MANY.search(item)
        many = int(counted["before"] or counted["after"]) if counted else 1
        match _recognised(_HOW_MANY.sub("", item), words, several=many > 1):
            case kinds.WEAPON, name:
                weapons.append((name, many))
            case kinds.ARMOR, name:
                armor.append(name)
            case _:
                belongings.append(item)
    return Gear(tuple(weapons), tuple(armor), (*belongings, *items[_MOST_ITEMS:]), cut_short)


def _recognised(item: str, words: Vocabulary, several: bool) -> tuple[str, str] | None:
    """Its kind and its name, shedding what only describes it until a name is left."""
    while True:
        key = fold(item)
        if several and key not in words.indexes[kinds.WEAPON].exact:
            key = key.removesuffix("s")
        for kind, index in words.select(kinds.WEAPON, kinds.ARMOR).items():
            if key in index.exact and not (several and kind == kinds.ARMOR):
                return kind, index.exact[key]
        barer = _DESCRIBED.sub("", item) if _DESCRIBED.match(item) else _REMARKED.sub("", item)
        if barer == item:
            return None
        item = barer
