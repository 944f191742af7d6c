"""What a command's line may hold. Reading, suggestions and error messages all work from this."""

from dataclasses import dataclass
from functools import cached_property

from bot.language.names import Index
from bot.rules.values import Frozen


class Key(Frozen):
    """A setting, such as range=25."""

    reads: str  # a reader in values.py, or a kind of name
    examples: tuple[str, ...] = ()
    low: float = 0
    high: float = 999
    spellings: tuple[str, ...] = ()
    suffix: bool = False  # may follow its number, as in 2P
    choices: tuple[str, ...] = ()


def _numbers(*values: int) -> tuple[str, ...]:
    return tuple(map(str, values))


def _die(sides: int, *spellings: str) -> Key:
    return Key("die", (str(sides // 2),), 1, sides, spellings)


DICE = {
    "roll": _die(100),
    "pain": _die(100),
    "defence": _die(100, "defense"),
    "initiative": _die(100),
    "recovery": _die(100),
    "resist": _die(100),
    "fumble": _die(100),
    "location": _die(10),
    "quality": _die(10),
    "extra": _die(10),
    "gap": _die(10),
    "jam": _die(10),
    "scatter": _die(6),
}

KEYS = {
    **DICE,
    "DC": Key("damage", _numbers(8, 4, 6, 10, 11, 12)),
    "QR": Key("qr", _numbers(3, 1, 2, 4)),
    "P": Key("whole", ("2",), spellings=("pierce", "piercing"), suffix=True),
    "EF": Key("ease", ("4",), high=99),
    "BEF": Key("whole", ("4",), high=99),
    "SC": Key("whole", ("68",), high=9999),
    "DT": Key("damage_track", ("3",)),
    "x": Key("whole", _numbers(2, 3), 1, 20, ("×",), suffix=True),
    "after": Key("qr", ("QR2",)),
    "against": Key("qr", ("QR2",)),
    "armor": Key("armor", ("kevlar", "none", "3A"), spellings=("armour",)),
    "range": Key("metres", _numbers(25, 10, 50, 100), high=1_000_000),
    "cover": Key("whole", ("3",)),
    "hexes": Key("whole", ("3",), 1, 100),
    "task": Key("ladder", ("1/2", "2/2", "2/3"), 1, 20),
    "as": Key("combatant"),
    "like": Key("template"),
    "player": Key("person", spellings=("owner",)),
    "side": Key("label", ("party", "npcs")),
    "defend": Key("choice", choices=("parry", "dodge", "undefended", "ask")),
    "scale": Key("whole", ("3",), 1),
    "ammo": Key("whole", ("9",), high=1_000_000),
    "ap": Key("whole", ("3",), high=99),
    "worst": Key("whole", ("2",), high=6),
    "G": Key("whole", ("2",), high=3),
    "T": Key("whole", ("2",), high=3),
    "E": Key("whole", ("2",), high=3),
    "load": Key("decimal", ("5",), high=1_000_000),
    "hero": Key("whole", ("5",), high=1_000_000),
    "speed": Key("decimal", ("3",), high=99),
    "move": Key("decimal", ("2",), high=99),
    "turn": Key("decimal", ("2",), high=99),
    "for": Key("duration", ("2 rounds", "1 hour")),
    "every": Key("duration", ("10 minutes", "1 day")),
    "facing": Key("facing"),
    "surprised": Key("label", ("npcs", "party")),
    "ambush": Key("label", ("npcs", "party")),
    "cautious": Key("label", ("party", "npcs")),
    "hiding": Key("label", ("npcs", "party")),
    "scanning": Key("label", ("party", "npcs")),
    "hands up": Key("label", ("party", "npcs")),
    "terrain": Key("terrain_value", ("3", "urban", "suburban"), high=99),
    "AU": Key("decimal", ("4",), high=1_000_000, suffix=True),
    "LY": Key("decimal", ("12",), high=1_000_000, suffix=True),
    "ports": Key("pair", ("3,4",), high=9),
    # Buttons and forms carry these, so that a stale or double click is known.
    "turn number": Key("whole", high=2**53),
    "attack number": Key("whole", high=2**53),
    "target number": Key("whole", high=2**53),
    "sheet number": Key("whole", high=9999),
}


@dataclass(frozen=True, eq=False)
class Syntax:
    """Names, words and keys are separated by commas."""

    names: str = ""  # kinds of name or value, the likeliest first
    words: str = ""
    keys: str = ""
    first: str = ""  # a kind of name that wins at the start of the line
    new_name: bool = False  # the line starts with a count and a name that is not known yet

    @cached_property
    def kinds(self) -> tuple[str, ...]:
        return _split(self.names)

    @cached_property
    def word_index(self) -> Index:
        return Index(_split(self.words))

    @cached_property
    def key_index(self) -> Index:
        keys = _split(self.keys)
        return Index(keys, [(spelling, key) for key in keys for spelling in KEYS[key].spellings])


def _split(listed: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, listed.split(","))))
