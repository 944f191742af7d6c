"""Finds every way to read the text at a place, whatever has come before it."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache, partial
from typing import Any

from bot import pacing
from bot.errors import Misread, UserError
from bot.language import keys, kinds, people, things, words
from bot.language.adjectives import ADJECTIVES
from bot.language.grammar import pattern, patterns
from bot.language.keys import Key
from bot.language.names import book_names, goes_on
from bot.language.phrases import Match, Position, best_of, past_space
from bot.language.syntax import Syntax
from bot.language.terms import Fit, quote
from bot.language.values import BadValue
from bot.language.vocabulary import Indexes, Vocabulary
from bot.language.words import Role, Word
from bot.rules.book import ARMOR_RATING, AnyBook
from bot.rules.combatant import Worn

PEOPLE = frozenset({"PERSON", "USER", "ME", "WHO", "GROUP", "KIND"})
PASSED_OVER = frozenset({"LINK", "GAP", "SMALL"})
_OPENERS = PEOPLE | PASSED_OVER | {"NAME", "WORD", "ARMOR", "TEXT", "KEY", "VERB", "MEANS", "PRIVACY", "COMMENT"}
_OPENERS |= {"NOT", "BUT", "EXCEPT", "PLUS", "MINUS", "NUMBER", "DURATION", "LENGTH", "HEX", "PRICE", "TRACK"}
_OF_WORDS = ("STATE", "PIECE", "KEY", "SMALL")  # terminals that are neither patterns nor names
_FITS = {"HEX": Fit.SHAPE, "VALUE": Fit.MEANING, "TEXT": Fit.SHAPE, "UNIT": Fit.SHAPE, "NUMBER": Fit.SHAPE}
_DIGIT = re.compile(r"[0-9]")
_DC = re.compile(r"\bdc[\s=:]*[0-9]", re.IGNORECASE)


@lru_cache(maxsize=16)
def _known_with(book: AnyBook) -> list[str]:
    """Every name in the book, and the other words for groups, folded and sorted."""
    return sorted([*people.OTHER_WORDS, *(key for index in book_names(book).values() for key in index.keys)])


@cache
def _spelled_out(terminals: frozenset[str]) -> list[tuple[str, re.Pattern[str]]]:
    """Those of the terminals that the grammar has a pattern for."""
    return [(terminal, shape) for terminal, shape in patterns().items() if terminal in terminals]


class Scanner:
    def __init__(self, text: str, syntax: Syntax, vocabulary: Vocabulary) -> None:
        self.text = text
        self.syntax = syntax
        self.vocabulary = vocabulary
        self.words = words.of(syntax.verbs)
        listed = (*syntax.with_dc, *syntax.names) if syntax.with_dc and _DC.search(text) else syntax.names
        adjectives = (ADJECTIVES[kind] for kind in listed if kind in ADJECTIVES)
        self.names: Indexes = {kinds.WORD: syntax.word_index, **vocabulary.select(*listed, *adjectives)}
        self._known = [_known_with(vocabulary.book), syntax.own_words, *vocabulary.own_keys]
        if kinds.TEXT in self.names:
            self._known.append(vocabulary.texts.keys)
        self._positions: dict[int, Position] = {}
        self._names_at: dict[int, list[Match]] = {}
        self._peeked: dict[int, Match | None] = {}
        self._figures: dict[int, Match | None] = {}

    def position(self, at: int) -> Position:
        if at not in self._positions:
            self._positions[at] = Position(self.text, at, self._could_go_on)
        return self._positions[at]

    def _could_go_on(self, key: str) -> bool:
        """Whether any name or word starts with this folded text, and is longer."""
        return any(map(partial(goes_on, key), self._known))

    def peek(self, at: int) -> Match | None:
        """How the text at a place reads by itself."""
        if at not in self._peeked:
            self._peeked[at] = best_of(self.readings(at, _OPENERS - self.syntax.barred, self.names))
        return self._peeked[at]

    def past_articles(self, at: int) -> int:
        """Where the next word is that is not one such as "the" or "of"."""
        at = past_space(self.text, at)
        for _ in range(3):
            match = self.peek(at)
            if match is None or match.value not in (Role.SMALL, Role.PREPOSITION) or match.terminal != "SMALL":
                break
            at = past_space(self.text, match.end)
        return at

    def skim(self, at: int = 0) -> Iterator[tuple[int, Match | None]]:
        """The place and the reading of each term from here. None stands for a word that has no reading."""
        while (at := past_space(self.text, at)) < len(self.text):
            match = self.peek(at)
            yield at, match
            at = match.end if match else at + len(self.position(at).word)

    def people_named(self) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Each stretch of the text that names a combatant or a group, with the names that it stands for."""
        for start, match in self.skim():
            if match and match.kind in (kinds.COMBATANT, kinds.GROUP):
                names = match.value.members if isinstance(match.value, kinds.Group) else (match.value,)
                yield self.text[start : match.end], names

    def readings(self, at: int, allowed: frozenset[str], indexes: Indexes) -> list[Match]:
        pacing.give_way()
        found = [
            Match(terminal, spelled.end(), _FITS.get(terminal, Fit.GRAMMAR))
            for terminal, shape in _spelled_out(allowed)
            if (spelled := shape.match(self.text, at))
        ]
        if not indexes and allowed.isdisjoint(_OF_WORDS):
            return found
        here = self.position(at)
        if "KEY" in allowed:
            found += self._keys(here)
            if found and found[-1].fit == Fit.SETTING:
                return found  # no name or word reaches past its equals sign
        if not (here.phrases or here.quoted or here.is_a_flag):
            return found
        for match in self._named(here, indexes):
            if match.terminal == "ARMOR" and "PIECE" in allowed:
                found.append(self._piece(match.value, match.end))
            elif match.terminal in allowed:
                found.append(match)
        if "STATE" in allowed:
            found += people.states(here, self.vocabulary)
        if "PIECE" in allowed:
            found += self._rating(here)
        if "SMALL" in allowed:
            found += [match for match in self._words(here) if match.terminal in allowed]
        return found

    def _named(self, here: Position, indexes: Indexes) -> list[Match]:
        if not indexes or here.is_a_flag:
            return []
        if indexes is not self.names:
            return self._looked_up(here, indexes)
        if here.at not in self._names_at:
            self._names_at[here.at] = self._looked_up(here, indexes)
        return self._names_at[here.at]

    def _looked_up(self, here: Position, indexes: Indexes) -> list[Match]:
        syntax, vocabulary = self.syntax, self.vocabulary
        found = [*things.exact(here, indexes, syntax)]
        if kinds.COMBATANT in indexes:
            found += people.named(here, vocabulary)
        if not found:
            found += things.inflected(here, indexes, syntax)
        whole_names = [match.end for match in found if match.fit <= Fit.BOOK and match.kind != kinds.GROUP]
        return [*found, *things.shortened(here, max(whole_names, default=0), indexes, syntax, vocabulary)]

    def _piece(self, name: str, end: int) -> Match:
        return Match("PIECE", end, Fit.BOOK, value=Worn(name, self.vocabulary.book.piece(name).covers))

    def _rating(self, here: Position) -> Iterator[Match]:
        """3A, or no armor at all."""
        word = re.split("[-+]", here.word)[0]
        if word.lower() in ("none", "no", "0"):
            yield Match("PIECE", here.at + len(word))
        elif ARMOR_RATING.fullmatch(word):
            yield self._piece(word.upper(), here.at + len(word))

    def _keys(self, here: Position) -> Iterator[Match]:
        """Without an equals sign a name that is as long wins, and without a value anything does."""
        for phrase in here.phrases:
            for key in self.syntax.spelled.get(phrase.key, ()):
                terminal = "AS" if key is keys.AS else "KEY"
                after = past_space(self.text, phrase.end)
                if not (phrase.whole or _DIGIT.match(self.text, phrase.end)):
                    continue
                if self.text.startswith(("=", ":"), after):
                    is_shared = len(self.syntax.spelled[phrase.key]) > 1  # so its value says which key it is
                    has_value = is_shared and bool(self._value_end(key, past_space(self.text, after + 1)))
                    yield Match(terminal, phrase.end, Fit.SETTING, key, reach=after + 1 + has_value)
                elif end := self._value_end(key, self.past_articles(after) if key.names else after):
                    fit = Fit.LAST if key is keys.QUALITY else Fit.KEY  # "quality 3" is a QR, and not its die
                    yield Match(terminal, phrase.end, fit, key, reach=0 if phrase.whole else end)
                else:
                    yield Match(terminal, phrase.end, Fit.LAST, key)

    def names_for(self, key: Key[Any]) -> Indexes:
        """Those that the key's value can be."""
        if not key.names:
            return {}
        if "PERSON" in key.takes:
            return self.vocabulary.select(*key.names, kinds.COMBATANT)
        return self.vocabulary.select(*key.names)

    def _value_end(self, key: Key[Any], at: int) -> int:
        """Where a good value for the key ends, if one starts here. Otherwise 0."""
        takes = PEOPLE if key is keys.AS else key.takes
        for match in self.readings(at, takes, self.names_for(key)):
            try:
                if match.terminal != "PIECE" and key is not keys.AS:
                    key.read(match.value or self.text[at : match.end], self.vocabulary)
            except (BadValue, UserError):
                continue
            return match.end
        return 0

    def figure(self, at: int) -> Match | None:
        """The 5 of "5 xp". A key that has a value after it keeps that one."""
        if at not in self._figures:
            self._figures[at] = next(self._suffixed(at), None)
        return self._figures[at]

    def _suffixed(self, at: int) -> Iterator[Match]:
        number = pattern("FIGURE").match(self.text, at)
        if number is None:
            return
        for phrase in reversed(self.position(past_space(self.text, number.end())).whole_phrases):
            after = past_space(self.text, phrase.end)
            for key in self.syntax.spelled.get(phrase.key, ()):
                if not key.suffix or self.text.startswith(("=", ":", "of "), after):
                    continue
                next_number = past_space(self.text, after + self.text.startswith(("+", "-"), after))
                if not self._value_end(key, after) or self.figure(next_number):
                    yield Match("FIGURE", number.end(), Fit.KEY, key, reach=phrase.end)

    def _words(self, here: Position) -> Iterator[Match]:
        spans = [(phrase.key, phrase.end) for phrase in here.whole_phrases]
        if here.is_a_flag:
            spans = [(here.word.lower(), here.at + len(here.word))]
        for key, end in spans:
            if key.startswith("un") and self._is_a_mark(key[2:]):  # unshaken
                yield Match("MEANS", end, Fit.MEANING, value=f"not {key[2:]}")
            if word := self.words.get(key):
                is_a_label = self.text.startswith("=", end) and word.role in (Role.IDLE, Role.SMALL)  # target=Bob
                yield _as_match(word, here.up_to(end), end + is_a_label, self.words)

    def _is_a_mark(self, key: str) -> bool:
        marks = (self.names[kind] for kind in (kinds.CONDITION, kinds.TEXT) if kind in self.names)
        return any(key in index.exact or key in index.everyday for index in marks)


def _as_match(word: Word, typed: str, end: int, known: dict[str, Word]) -> Match:
    if word.role in words.SMALL_ROLES:
        return Match("SMALL", end, value=word.role)
    if word.role == Role.ASKS:
        problem = Misread(
            f"I am not sure what {quote(typed)} comes to.", typed, word.means.replace("{}", typed.lower()).split(" | ")
        )
        return Match("MEANS", end, Fit.MEANING if typed[0].isalpha() else Fit.SETTING, problem=problem)
    if word.role in (Role.MEANS, Role.EFFECT):
        opening = known.get(word.means.partition(" ")[0])
        is_a_verb = opening is not None and opening.role in (Role.IDLE, Role.DOES)  # fires, and not the field Fire
        return Match("MEANS", end, Fit.VERB if is_a_verb else Fit.MEANING, value=word.means or f'"{typed.lower()}"')
    return Match("VERB", end, Fit.VERB, kinds.VERB, word.role)
