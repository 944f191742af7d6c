"""What a command's line may hold. Reading, suggestions and error messages all work from this."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bot.language import keys, kinds, words
from bot.language.keys import Key
from bot.language.kinds import Kind
from bot.language.names import Index, fold

# The terminals of grammar/line.lark that a line holds only if its syntax lists this kind or key.
_NEEDS: dict[str, Kind[Any]] = {
    **dict.fromkeys(("PERSON", "GROUP", "KIND", "STATE", "HOW_MANY", "ORDINAL", "ME"), kinds.COMBATANT),
    **dict.fromkeys(("HEX", "HEX_LINE", "HEX_AREA"), kinds.HEX),
    **dict.fromkeys(("TEXT", "POWER"), kinds.TEXT),
    "LENGTH": kinds.DISTANCE,
    "DURATION": kinds.DURATION,
    "SIZE": kinds.SIZE,
    "TRACK": keys.DT,
    "PRICE": keys.MONEY,
}


@dataclass(frozen=True, eq=False)
class Syntax:
    names: tuple[Kind[Any], ...] = ()  # kinds of name or value, the likeliest first
    words: tuple[str, ...] = ()
    keys: tuple[Key[Any], ...] = ()
    verbs: str = ""  # its rows in grammar/words.csv
    whole: tuple[Kind[Any], ...] = ()  # a clause with one of these can stand by itself
    often_secret: bool = False  # so it suggests that, and "blind" and "hidden" can only ask for it

    # Names.
    with_dc: tuple[Kind[Any], ...] = ()  # kinds that come first on a line that gives a DC, and are on no other
    first: Kind[str] | None = None  # a kind of name that wins at the start of the line
    new_name: bool = False  # the line starts with a count and a name that is not known yet
    ends_in_a_name: bool = False  # a new one, after at most one term
    bare_scores: bool = False  # "stealth 14" is stealth=14
    any_prefix: bool = False  # it only shows something, so any name can be shortened
    needs: Kind[str] | None = None  # an edition with no such names refuses the line, saying `lacking`
    lacking: str = ""

    # People.
    numbered_names: bool = False  # in Thug1=2 the number belongs to the name
    names_act: bool = False  # a bare name is who acts, so nobody is acted on
    takes_a_cause: bool = False  # the line may say who did it, which changes nothing
    pairs: bool = False  # the handler gives each of them their own details

    free_text: bool = False  # the line is not read at all

    @cached_property
    def writes_a_sheet(self) -> bool:
        return self.bare_scores and kinds.TEXT in self.names

    @cached_property
    def word_index(self) -> Index:
        return Index(self.words)

    @cached_property
    def key_index(self) -> Index:
        aliases = [(spelling, key.spellings[0]) for key in self.keys for spelling in key.spellings[1:]]
        return Index((key.spellings[0] for key in self.keys), aliases)

    @cached_property
    def own_words(self) -> list[str]:
        """Its own words, keys, verbs and small words, folded and sorted."""
        return sorted([*self.word_index.exact, *self.spelled, *words.of(self.verbs), *words.reasons(self.verbs)])

    @cached_property
    def spelled(self) -> dict[str, list[Key[Any]]]:
        """The keys by each folded spelling."""
        found = defaultdict(list)
        for key in self.keys:
            for spelling in key.spellings:
                found[fold(spelling)].append(key)
        return dict(found)

    @cached_property
    def barred(self) -> frozenset[str]:
        """The terminals that its line cannot hold, unless a key asks for them."""
        lacking = {terminal for terminal, kind in _NEEDS.items() if kind not in (*self.names, *self.keys)}
        return frozenset(lacking if self.writes_a_sheet else {*lacking, "INNATE"})


ONLY_PEOPLE = Syntax(names=(kinds.COMBATANT,))  # for finding names in any text
