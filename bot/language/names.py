"""The names that a line can hold, in indexes by their folded text."""

import re
import sys
import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from bot.language import english, kinds
from bot.rules.book import Alias, AnyBook
from bot.rules.map.hexes import FACINGS
from bot.rules.values import ARMS, BODY, LEGS, LIMBS, TORSO, Location

LOCATIONS: dict[str, tuple[Location, ...]] = {
    **{location: (location,) for location in BODY},
    "arm": ARMS,
    "leg": LEGS,
    "torso": TORSO,
}
PLACINGS = {**LOCATIONS, "all": BODY, "arms": ARMS, "legs": LEGS, "limbs": LIMBS}
_LOCATION_ALIASES = {
    **dict.fromkeys(("gut", "belly", "stomach"), "abdomen"),
    **{f"{limb[0]} {limb.split()[1]}": limb for limb in LIMBS},
}
_FACING_ALIASES = dict(
    zip(("north", "northeast", "southeast", "south", "southwest", "northwest"), FACINGS, strict=True)
)

_LAST_LETTER = chr(sys.maxunicode)
_JOINING = ("of", "the", "and")
_ACCENTS = re.compile("[\u0300-\u036f]")
_GAPS = re.compile(r"[\s!-/:-@\[-`{-~‘’“”„«»‐‑]+")
_SPARE_SPACE = re.compile(r"(?<![0-9]) | (?![0-9])")


@lru_cache(maxsize=1024)
def fold(text: str) -> str:
    """A name without its case, accents, spaces and punctuation. Two numbers stay apart."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return _SPARE_SPACE.sub("", _GAPS.sub(" ", bare))


def typeable(name: str) -> str:
    return name if re.fullmatch(r"[\w '()./&]+", name) else f'"{name}"'


class Index:
    """The names of one kind."""

    def __init__(
        self, names: Iterable[str], aliases: Iterable[tuple[str, str]] = (), everyday: Iterable[tuple[str, str]] = ()
    ) -> None:
        self.everyday = {fold(word): name for word, name in everyday}  # only whole, and where nothing else fits
        # Aliases come first here, as the likelier thing to type; a real name still wins the look-up.
        pairs = [*aliases, *((name, name) for name in names)]
        self.spellings = {fold(spelling): spelling for spelling, _ in pairs}
        self.exact = {fold(spelling): name for spelling, name in pairs}
        self.keys = sorted((*self.exact, *self.everyday))

    def starting(self, prefix: str) -> list[str]:
        """The names that start so, or that have an alias which does."""
        first = bisect_left(self.keys, prefix)
        keys = self.keys[first : bisect_left(self.keys, prefix + _LAST_LETTER, first)]
        if not keys:
            return []
        found = dict.fromkeys(self.exact[key] for key in keys if key in self.exact)
        # "Stun Pistol (TL8)" does not make "stun pist" ambiguous.
        return [name for name in found if " (" not in name or name.partition(" (")[0] not in found]


def goes_on(prefix: str, keys: Sequence[str]) -> bool:
    """Whether any of these sorted keys starts so, and is longer."""
    following = bisect_right(keys, prefix)
    return following < len(keys) and keys[following].startswith(prefix)


@lru_cache(maxsize=128)
def book_names(book: AnyBook) -> dict[str, Index]:
    def aliases(kind: str, rows: Iterable[Alias]) -> list[tuple[str, str]]:
        return [(alias, row.name) for row in rows if row.kind == kind for alias in row.aliases.split("; ")]

    return {
        **{
            kind: Index(names, aliases(kind, book.aliases), aliases(kind, book.everyday))
            for kind, names in book.names().items()
        },
        kinds.LOCATION: Index(LOCATIONS, _LOCATION_ALIASES.items(), aliases(kinds.LOCATION, book.everyday)),
        kinds.PLACING: Index(PLACINGS, _LOCATION_ALIASES.items()),
        kinds.LAYOUT: Index((row.name for row in book.layouts), ((row.alias, row.name) for row in book.layouts)),
        kinds.FACING: Index(FACINGS, _FACING_ALIASES.items()),
    }


def folded_kind(name: str) -> str:
    """A name without its number, folded, so that Bandit 2 and bandit3 have the same."""
    return fold(name.rstrip("0123456789"))


@lru_cache(maxsize=256)
def roster(names: tuple[str, ...], sides: frozenset[str]) -> Index:
    """Captain Rask also answers to Rask, unless that is a word of another's name, or could be a group."""
    bearers = defaultdict(list)
    for name in names:
        for part in short_names(name):
            bearers[part].append(name)
    groups = {*sides, *map(folded_kind, names)}
    own = (part for part in bearers if len(bearers[part]) == 1 and groups.isdisjoint([part, *english.singulars(part)]))
    return Index(names, everyday=((part, bearers[part][0]) for part in own))


def short_names(name: str) -> set[str]:
    """Each telling word of a name, and for Orc Archer 2, "archer 2" as well."""
    words = [fold(word) for word in name.split()]
    parts = {word for word in words if word.isalpha() and len(word) > 1 and word not in _JOINING}
    if len(words) > 2 and words[-1].isdecimal() and len(words[-2]) > 2:  # Unit X 2 must not take x2
        parts.add(words[-2] + words[-1])
    return parts


@lru_cache(maxsize=128)
def with_own(book: AnyBook, kind: str, names: tuple[str, ...]) -> Index:
    printed = book_names(book)[kind]
    return Index(
        names, ((printed.spellings[key], name) for key, name in printed.exact.items()), printed.everyday.items()
    )


def only(index: Index, names: Collection[str]) -> Index:
    return Index((), ((index.spellings[key], name) for key, name in index.exact.items() if name in names))


@lru_cache(maxsize=256)
def by_kind(names: tuple[str, ...]) -> dict[str, list[str]]:
    """Orc Archer 2 is one of the orc archers, and failing any plain Archer, of the archers."""
    whole = defaultdict(list)
    short = defaultdict(list)
    for name in names:
        whole[folded_kind(name)].append(name)
        if name[-1:].isdigit() and name.count(" ") > 1:
            short[fold(name.split()[-2])].append(name)
    return {**short, **whole}


def number_of(name: str) -> int | None:
    """2, of Bandit 2."""
    digits = name.removeprefix(name.rstrip("0123456789"))
    return int(digits) if digits else None
