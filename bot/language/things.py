"""Finds the names of the book's things, and of what the table has added to them."""

from collections.abc import Iterator
from typing import Any

from bot.language import english, kinds, words
from bot.language.grammar import pattern
from bot.language.kinds import Kind
from bot.language.names import fold
from bot.language.phrases import Match, Phrase, past_space, phrases, word_at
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
# These are many, and plain words at that, so a verb comes before them.
_NEVER_SMALL = (kinds.WORD, kinds.PLACING)  # as the “all” of kevlar:all is not
_FITS: dict[str, Fit] = {kinds.WORD: Fit.OWN_WORD, kinds.SPELL: Fit.SHORT_NAME, kinds.EDGE: Fit.SHORT_NAME}
_NEVER_INFLECTED = (kinds.COMBATANT, kinds.EDGE, kinds.MODIFIER, kinds.ADJECTIVE, kinds.SOURCE)
_LONGEST_INFLECTED = 3  # words


def _match(kind: Kind[Any], end: int, fit: Fit, name: str, reach: int = 0) -> Match:
    return Match(_TERMINALS.get(kind, "NAME"), end, fit, kind, name, reach)


def _is_small_here(text: str, at: int, end: int) -> bool:
    """In, he and a are also names in the book. They are small words if another word follows, unless in capitals."""
    following = word_at(text, past_space(text, end))
    if not following[:1].isalpha() or text.startswith("=", past_space(text, end) + len(following)):
        return False
    return following.lower() in ("the", "his", "her") or not (text[at:end].isupper() or at == 0)


def exact(text: str, at: int, indexes: Indexes, syntax: Syntax, vocabulary: Vocabulary) -> Iterator[Match]:
    """By a name, an alias or another game's word. Only an ability may touch a number, as in WP11."""
    quoted = pattern("TEXT").match(text, at)
    for phrase in (Phrase(quoted.end(), fold(quoted[0]), (), whole=True),) if quoted else phrases(text, at, vocabulary):
        for kind, index in indexes.items():
            if phrase.key in index.exact and kind != kinds.COMBATANT:
                name = index.exact[phrase.key]
                if quoted and kind == kinds.WORD:
                    continue
                if kind not in _NEVER_SMALL and phrase.key in words.small() and _is_small_here(text, at, phrase.end):
                    continue
                if phrase.whole and phrase.spells(index.spellings[phrase.key]):
                    yield _match(kind, phrase.end, _FITS.get(kind, Fit.BOOK) if not quoted else Fit.BOOK, name)
                elif kind == kinds.ABILITY and (score := pattern("SCORE").match(text, phrase.end)):
                    yield _match(kind, phrase.end, Fit.BOOK, name, reach=score.end())
            elif phrase.key in index.everyday and phrase.whole and not quoted and _takes_everyday(kind, syntax):
                yield _match(kind, phrase.end, Fit.EVERYDAY, index.everyday[phrase.key])


def _takes_everyday(kind: Kind[Any], syntax: Syntax) -> bool:
    """On a sheet, another game's skill may be meant as one of its own, so it is not taken for ours."""
    return kind != kinds.COMBATANT and not (kind == kinds.ABILITY and syntax.writes_a_sheet)


def inflected(text: str, at: int, indexes: Indexes, syntax: Syntax, vocabulary: Vocabulary) -> Iterator[Match]:
    """Knives, hand grenades, picks up."""
    for phrase in phrases(text, at, vocabulary)[:_LONGEST_INFLECTED]:
        first, last = phrase.pieces[0], phrase.pieces[-1]
        keys = [stem + phrase.key.removeprefix(first) for stem in english.stems(first)]
        keys += [phrase.key.removesuffix(last) + stem for stem in english.singulars(last) if len(stem) > 2]
        for key in keys if phrase.whole else ():
            for kind, index in indexes.items():
                name = index.exact.get(key) or (index.everyday.get(key) if _takes_everyday(kind, syntax) else None)
                is_past = kind == kinds.WORD and first.endswith("ed")  # "stunned" is not stun damage
                if name and kind not in _NEVER_INFLECTED and not is_past:
                    yield _match(kind, phrase.end, Fit.INFLECTED, name)


def _started(phrase: Phrase, indexes: Indexes, syntax: Syntax, vocabulary: Vocabulary) -> list[tuple[Kind[Any], str]]:
    return [
        (kind, name)
        for kind, index in indexes.items()
        if kind in (kinds.COMBATANT, kinds.ABILITY, kinds.WEAPON) or (syntax.any_prefix and kind in kinds.SHORTENED)
        for name in index.starting(phrase.key)
        if phrase.spells(name) and (kind != kinds.WEAPON or syntax.any_prefix or name in vocabulary.carried)
    ]


def shortened(text: str, at: int, indexes: Indexes, syntax: Syntax, vocabulary: Vocabulary) -> Iterator[Match]:
    """The start of a person, an ability or a weapon that somebody carries. A small word or a number ends none."""
    for phrase in phrases(text, at, vocabulary):
        if not phrase.whole or phrase.key[-1].isdigit() or phrase.pieces[-1] in words.small():
            continue
        fits = _started(phrase, indexes, syntax, vocabulary)
        if any(indexes[kind].everyday.get(phrase.key, name) != name for kind, name in fits):
            continue  # CON is another game's word, and not the start of Confidence
        if not fits:
            return
        names = tuple(name for _, name in fits)
        match = _match(fits[0][0], phrase.end, Fit.PREFIX, names[0])
        if all(kind == kinds.WEAPON for kind, _ in fits):  # what the actor carries settles it
            yield match._replace(rivals=names)
        elif len(fits) == 1:
            yield match
        elif len(phrase.key) > 1:  # one letter is as likely a word of the story, as in "zero g"
            yield match._replace(fit=Fit.LAST, problem=ambiguity(text[at : phrase.end], names))
