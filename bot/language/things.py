"""Finds the names of the book's things, and of what the table has added to them."""

from collections.abc import Iterator
from typing import Any

from bot.language import english, kinds, words
from bot.language.grammar import pattern
from bot.language.kinds import Kind
from bot.language.phrases import LONGEST_INFLECTED, Match, Phrase, Position, past_space, word_at
from bot.language.syntax import Syntax
from bot.language.terms import Fit, ambiguity
from bot.language.vocabulary import Indexes, Vocabulary

_TERMINALS: dict[str, str] = {
    kinds.COMBATANT: "PERSON",
    kinds.WORD: "WORD",
    kinds.ARMOR: "ARMOR",
    kinds.PLACING: "PLACING",
    kinds.TEXT: "TEXT",
}
_NEVER_SMALL = (kinds.WORD, kinds.PLACING)  # as the “all” of kevlar:all is not
# Spells and edges are many, and plain words at that, so a verb comes before them.
_FITS: dict[str, Fit] = {kinds.WORD: Fit.OWN_WORD, kinds.SPELL: Fit.SHORT_NAME, kinds.EDGE: Fit.SHORT_NAME}
_NEVER_INFLECTED = (kinds.COMBATANT, kinds.EDGE, kinds.MODIFIER, kinds.ADJECTIVE, kinds.SOURCE)
_ALWAYS_SHORTENED = (kinds.COMBATANT, kinds.ABILITY, kinds.WEAPON)


def _match(kind: Kind[Any], end: int, fit: Fit, name: str, **more: Any) -> Match:
    return Match(_TERMINALS.get(kind, "NAME"), end, fit, kind, name, **more)


def _is_small_here(here: Position, phrase: Phrase) -> bool:
    """In, he and a are also names in the book. They are small words if another word follows, unless in capitals."""
    if phrase.key not in words.small():
        return False
    after = past_space(here.text, phrase.end)
    following = word_at(here.text, after)
    if not following[:1].isalpha() or here.text.startswith("=", after + len(following)):
        return False
    return following.lower() in ("the", "his", "her") or not (here.up_to(phrase.end).isupper() or here.at == 0)


def exact(here: Position, indexes: Indexes, syntax: Syntax) -> Iterator[Match]:
    """By a name, an alias or another game's word. Only an ability may touch a number, as in WP11."""
    for phrase in [here.quoted] if here.quoted else here.phrases:
        for kind, index in indexes.items():
            if phrase.key in index.exact and kind != kinds.COMBATANT:
                name = index.exact[phrase.key]
                if here.quoted and kind == kinds.WORD:
                    continue
                if kind not in _NEVER_SMALL and _is_small_here(here, phrase):
                    continue
                if phrase.whole and phrase.spells(index.spellings[phrase.key]):
                    yield _match(kind, phrase.end, Fit.BOOK if here.quoted else _FITS.get(kind, Fit.BOOK), name)
                elif kind == kinds.ABILITY and (score := pattern("SCORE").match(here.text, phrase.end)):
                    yield _match(kind, phrase.end, Fit.BOOK, name, reach=score.end())
            elif phrase.key in index.everyday and phrase.whole and not here.quoted and _takes_everyday(kind, syntax):
                yield _match(kind, phrase.end, Fit.EVERYDAY, index.everyday[phrase.key])


def _takes_everyday(kind: Kind[Any], syntax: Syntax) -> bool:
    """On a sheet, another game's skill may be meant as one of its own, so it is not taken for ours."""
    return kind != kinds.COMBATANT and not (kind == kinds.ABILITY and syntax.writes_a_sheet)


def inflected(here: Position, indexes: Indexes, syntax: Syntax) -> Iterator[Match]:
    """Knives, hand grenades, picks up."""
    for phrase in here.whole_phrases:
        first, last = phrase.pieces[0], phrase.pieces[-1]
        if len(phrase.pieces) > LONGEST_INFLECTED or not (english.has_an_ending(first) or english.has_an_ending(last)):
            continue
        keys = [stem + phrase.key.removeprefix(first) for stem in english.stems(first)]
        keys += [phrase.key.removesuffix(last) + stem for stem in english.singulars(last) if len(stem) > 2]
        for key in keys:
            for kind, index in indexes.items():
                name = index.exact.get(key) or (index.everyday.get(key) if _takes_everyday(kind, syntax) else None)
                is_past = kind == kinds.WORD and first.endswith("ed")  # "stunned" is not stun damage
                if name and kind not in _NEVER_INFLECTED and not is_past:
                    yield _match(kind, phrase.end, Fit.INFLECTED, name)


def _started(phrase: Phrase, indexes: Indexes, syntax: Syntax, vocabulary: Vocabulary) -> list[tuple[Kind[Any], str]]:
    return [
        (kind, name)
        for kind, index in indexes.items()
        if kind in _ALWAYS_SHORTENED or (syntax.any_prefix and kind in kinds.SHORTENED)
        for name in index.starting(phrase.key)
        if phrase.spells(name) and (kind != kinds.WEAPON or syntax.any_prefix or name in vocabulary.carried)
    ]


def shortened(here: Position, past: int, indexes: Indexes, syntax: Syntax, vocabulary: Vocabulary) -> Iterator[Match]:
    """The start of a person, an ability or a weapon that somebody carries. A small word or a number ends none.

    Only a start that reaches `past` the whole names is of any use.
    """
    for phrase in here.whole_phrases:
        if phrase.end <= past or phrase.key[-1].isdigit() or phrase.pieces[-1] in words.small():
            continue
        fits = _started(phrase, indexes, syntax, vocabulary)
        if not fits:
            return
        if any(indexes[kind].everyday.get(phrase.key, name) != name for kind, name in fits):
            continue  # CON is another game's word, and not the start of Confidence
        names = tuple(name for _, name in fits)
        kind, name = fits[0]
        if all(kind == kinds.WEAPON for kind, _ in fits):  # what the actor carries settles it
            yield _match(kind, phrase.end, Fit.PREFIX, name, rivals=names)
        elif len(fits) == 1:
            yield _match(kind, phrase.end, Fit.PREFIX, name)
        elif len(phrase.key) > 1:  # one letter is as likely a word of the story, as in "zero g"
            yield _match(kind, phrase.end, Fit.LAST, name, problem=ambiguity(here.up_to(phrase.end), names))
