"""Finds the combatants and groups that a line names."""

import re
from collections.abc import Iterator, Sequence

from bot.errors import Misread
from bot.language import english, kinds, values, words
from bot.language.grammar import pattern
from bot.language.kinds import Group
from bot.language.names import Index, by_kind, fold, folded_kind, goes_on, number_of
from bot.language.phrases import Match, Phrase, Position, past_space
from bot.language.terms import Fit, either, quote
from bot.language.vocabulary import Vocabulary
from bot.rules.combatant import Combatant

EVERYONE = ("everyone", "everybody", "all")
SIDES = ("party", "npcs")
GROUP_WORDS = (*EVERYONE, *SIDES, "dead")
OTHER_WORDS = dict.fromkeys(("players", "pcs"), "party") | dict.fromkeys(
    ("enemies", "foes", "monsters", "badguys"), "npcs"
)

_SHORTEST_STEM = 3  # letters before a number that touches them, so that ST9 is never Stormtrooper 9
_LIVING = ("living", "alive", "surviving", "remaining")
_WOUNDED = ("wounded", "hurt", "injured")
_UNHURT = ("unhurt", "unwounded", "uninjured")
_STATES = ("dead", *_LIVING, *_WOUNDED, *_UNHURT)
_PLURAL = re.compile("[^isu]s$")


def named(here: Position, vocabulary: Vocabulary) -> list[Match]:
    """Somebody by a whole name, by a word of one or by its start and its number, and any group."""
    roster = vocabulary.roster
    if here.quoted:
        name = roster.exact.get(here.quoted.key)
        return [Match("PERSON", here.quoted.end, Fit.PERSON, kinds.COMBATANT, name)] if name else []
    found = [*groups(here, vocabulary, singular=False)]
    first = here.phrases[0].key
    if not (found or first in roster.exact or first in roster.everyday or goes_on(first, roster.keys)):
        return []
    for phrase in here.phrases:
        name = roster.exact.get(phrase.key)
        if phrase.whole and name and phrase.spells(name):
            found.append(Match("PERSON", phrase.end, Fit.PERSON, kinds.COMBATANT, name))
        elif phrase.whole and phrase.key in roster.everyday and len(phrase.pieces) < 3:
            found.append(Match("PERSON", phrase.end, Fit.SHORT_NAME, kinds.COMBATANT, roster.everyday[phrase.key]))
        if not phrase.key[-1].isdigit():
            found += _numbered_kind(here, phrase, vocabulary)
            if not _goes_on_to_a_name(here, phrase, roster):
                found += _by_number(here, phrase, [*filter(phrase.spells, roster.starting(phrase.key))])
    return found


def _goes_on_to_a_name(here: Position, phrase: Phrase, roster: Index) -> bool:
    """As the Thug of Thug 2 does."""
    longer = (other for other in here.whole_phrases if other.pieces[:-1] == phrase.pieces)
    return any(other.pieces[-1].isdigit() and other.key in roster.exact for other in longer)


def _by_number(here: Position, phrase: Phrase, names: list[str]) -> Iterator[Match]:
    """gob 2 and thug two. A number after the start of a numbered name is never an amount."""
    text = here.text
    is_hyphenated = text.startswith("-", phrase.end) and all(map(number_of, names))  # Thug-2
    number = pattern("NUMBER").match(text, phrase.end + 1 if is_hyphenated else past_space(text, phrase.end))
    if not (names and number and (phrase.whole or len(phrase.key) >= _SHORTEST_STEM)):
        return
    wanted = values.number(number[0])
    bearers = [name for name in names if number_of(name) == wanted]
    if len(bearers) == 1:
        yield Match("PERSON", number.end(), Fit.INFLECTED, kinds.COMBATANT, bearers[0])
    elif not bearers and all(map(number_of, names)) and len(phrase.key) >= _SHORTEST_STEM:
        typed = here.up_to(number.end())
        problem = Misread(f"Nobody here is called {quote(typed)}. There is {either(names[:6])}.", typed)
        yield Match("PERSON", phrase.end, Fit.INFLECTED, kinds.COMBATANT, problem=problem)


def _members(phrase: Phrase, vocabulary: Vocabulary, singular: bool) -> list[str] | None:
    """None if the phrase is no group. The words that always are one may have no members."""
    key = phrase.key if phrase.key in vocabulary.sides else OTHER_WORDS.get(phrase.key, phrase.key)
    if phrase.pieces[-1] == "s":  # Bob's
        return None
    if key in EVERYONE:
        return list(vocabulary.combatants)
    if key in SIDES or key in vocabulary.sides:
        return [who.name for who in vocabulary.everyone if fold(who.side) == key]
    if not (singular or english.has_an_ending(key)):
        return None
    of_a_kind = by_kind(vocabulary.combatants)
    is_numbered = any(map(number_of, of_a_kind.get(key, ())))
    if is_numbered and (singular or (_PLURAL.search(key) and key not in vocabulary.roster.exact)):
        return of_a_kind[key]
    return next(
        (of_a_kind[one] for one in english.singulars(key) if one in of_a_kind and key not in words.small()), None
    )


def groups(here: Position, vocabulary: Vocabulary, singular: bool) -> Iterator[Match]:
    """A side, everyone or a plural. After a word such as "every", a singular will do."""
    for phrase in here.whole_phrases:
        star = here.text.startswith("*", phrase.end)  # thug*
        members = _members(phrase, vocabulary, singular or star)
        if members is None or (len(phrase.pieces) > 1 and not all(map(phrase.spells, members))):
            continue
        fit = Fit.OWN_WORD if singular or phrase.key in SIDES else Fit.GROUP
        is_general = phrase.key in (*GROUP_WORDS, *OTHER_WORDS)
        group = Group(here.up_to(phrase.end).lower(), tuple(members), is_general=is_general)
        yield Match("GROUP", phrase.end + star, fit, kinds.GROUP, group)


def _numbered_kind(here: Position, phrase: Phrase, vocabulary: Vocabulary) -> Iterator[Match]:
    """The Thug of "Thug 2 and 3". Only a plural takes "1 to 3", since "Thug 1 to 3" may set a level."""
    numbers = pattern("NUMBERS").match(here.text, past_space(here.text, phrase.end))
    if numbers is None:
        return
    plural = _members(phrase, vocabulary, singular=False)
    started = vocabulary.roster.starting(phrase.key) if len(phrase.key) >= _SHORTEST_STEM else []
    members = plural or _members(phrase, vocabulary, singular=True) or [*filter(phrase.spells, started)]
    is_one_kind = len({folded_kind(name) for name in members}) == 1 and any(map(number_of, members))
    if is_one_kind and len(numbers_in(numbers[0])) > 1 and (plural or " to " not in numbers[0].lower()):
        group = Group(here.up_to(numbers.end()), tuple(members))
        yield Match("KIND", phrase.end, Fit.PERSON, kinds.GROUP, group, reach=numbers.end())


def numbers_in(text: str) -> Sequence[int]:
    """Those of "1, 2 and 4" or "1-3"."""
    found = [int(number) for word in re.findall(r"[0-9]{1,4}|[a-z]+", text.lower()) if (number := values.number(word))]
    if len(found) == 2 and re.search(r"[-–]|\.\.| to | through ", text.lower()):
        return range(found[0], found[1] + 1)
    return found


def _is(who: Combatant, state: str, vocabulary: Vocabulary) -> bool:
    if state == "dead" or vocabulary.is_dead(who):
        return state == "dead" and vocabulary.is_dead(who)
    if state in (*_WOUNDED, *_UNHURT):
        return bool(who.wound) == (state in _WOUNDED)
    return state in _LIVING or who.has(state)


def states(here: Position, vocabulary: Vocabulary) -> Iterator[Match]:
    """Dead, wounded, stunned and so on, as the group of all who are."""
    conditions = vocabulary.indexes[kinds.CONDITION].exact
    for phrase in here.whole_phrases:
        state = phrase.key if phrase.key in _STATES else conditions.get(phrase.key)
        if state:
            members = tuple(who.name for who in vocabulary.everyone if _is(who, state, vocabulary))
            group = Group(state, members, of_the_dead=state == "dead", is_general=True)
            yield Match("STATE", phrase.end, Fit.GROUP, kinds.GROUP, group)
