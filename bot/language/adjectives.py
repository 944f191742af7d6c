"""Joins modifications to what they modify, as in "heavy reliable submachinegun"."""

from typing import Any

from bot.errors import UserError
from bot.language import kinds
from bot.language.names import fold
from bot.language.terms import Term, ambiguity, quote
from bot.language.vocabulary import Vocabulary

ADJECTIVES = {kinds.WEAPON: kinds.ADJECTIVE, kinds.VEHICLE: kinds.REFIT}


def attached(terms: list[Term[Any]], vocabulary: Vocabulary) -> list[Term[Any]]:
    """Each adjective goes to the next weapon or vehicle, or else to the last."""
    nouns = [place for place, term in enumerate(terms) if term.kind in ADJECTIVES]
    adjectives = [place for place, term in enumerate(terms) if term.kind in ADJECTIVES.values()]
    if not nouns or not adjectives:
        return terms

    def noun_for(adjective: int) -> int:
        return next((noun for noun in nouns if noun > adjective), nouns[-1])

    for noun in nouns:
        if own := [terms[place] for place in adjectives if noun_for(place) == noun]:
            _qualify(terms[noun], own, vocabulary)
    return [term for place, term in enumerate(terms) if place not in adjectives]


def _qualify(noun: Term[str], adjectives: list[Term[str]], vocabulary: Vocabulary) -> None:
    known = vocabulary.indexes[ADJECTIVES[noun.kind]].exact
    for adjective in adjectives:
        if fold(adjective.text) not in known:
            raise UserError(f"{quote(adjective.text)} is not a modification for {noun.value}.")
    if len(noun.rivals) > 1:
        raise ambiguity(noun.text, noun.rivals)
    noun.value = vocabulary.book.qualified(noun.value, [known[fold(adjective.text)] for adjective in adjectives])
    noun.text = noun.value
    noun.rivals = ()
    noun.sign = noun.sign or adjectives[0].sign
