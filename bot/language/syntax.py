"""What a command's line may hold. Reading, suggestions and error messages all work from this."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bot.language.keys import KEYS, Key
from bot.language.kinds import Kind
from bot.language.names import Index


@dataclass(frozen=True, eq=False)
class Syntax:
    names: tuple[Kind[Any], ...] = ()  # kinds of name or value, the likeliest first
    words: tuple[str, ...] = ()
    keys: tuple[Key[Any], ...] = ()
    with_dc: tuple[Kind[Any], ...] = ()  # kinds that come first on a line that gives a DC, and are on no other
    first: Kind[str] | None = None  # a kind of name that wins at the start of the line
    new_name: bool = False  # the line starts with a count and a name that is not known yet
    ends_in_a_name: bool = False  # a new one, after at most one term
    bare_scores: bool = False  # "stealth 14" is stealth=14
    numbered_names: bool = False  # in Thug1=2 the number belongs to the name
    needs: Kind[str] | None = None  # an edition with no such names refuses the line, saying `lacking`
    lacking: str = ""
    free_text: bool = False  # the line is not read at all

    @cached_property
    def word_index(self) -> Index:
        return Index(self.words)

    @cached_property
    def key_index(self) -> Index:
        aliases = [(spelling, key.spellings[0]) for key in self.keys for spelling in key.spellings[1:]]
        return Index((key.spellings[0] for key in self.keys), aliases)

    def key(self, folded: str) -> Key[Any] | None:
        usual = self.key_index.exact.get(folded)
        return KEYS[usual] if usual else None
