"""The error for a word that a line cannot hold, with what may have been meant."""

import re
from itertools import takewhile
from string import digits

from bot.books import EDITIONS, printed
from bot.errors import Misread
from bot.language import english, kinds, words
from bot.language.cursor import Cursor
from bot.language.keys import is_key
from bot.language.kinds import Kind
from bot.language.names import book_names, fold, folded_kind, number_of, short_names, typeable
from bot.language.phrases import Position, past_space, word_at
from bot.language.scanner import PEOPLE, Scanner
from bot.language.terms import Fit, ambiguity, either, no_use, quote
from bot.language.vocabulary import Indexes
from bot.markup import code

_SHORTEST = 3
_MOST_WORDS = 4  # in a name of the caller's own
_LONGEST_PLAIN = 6  # letters, up to which a word that is near a verb is as likely another word
_BEFORE_THEIR_OWN = (*PEOPLE, "NUMBERS", "", "VERB", "WORD", "PLUS", "MINUS", "NOT", "NEW_NAME", "OWNS", "NUMBER")
_AFTER_THEIR_OWN = ("LINK", "GAP", "COMMENT", "KEY", "PLUS", "MINUS", "NUMBER", "DURATION", "PRIVACY", "NOT")
_MANY_AND_PLAIN = (kinds.SPELL, kinds.EDGE)
_SCORE = re.compile(r"(?:[-=]| +(?:to |at )?)([0-9]+)\b")
_COUNT = re.compile(r"(?<!\S)[0-9]+ $")


class UnknownWord(Misread):
    """Nothing that the line can hold is called that. It may only tell the story."""

    is_a_slip = False  # a known word is near it
    typed = ""  # the whole of the line's text
    cursor: Cursor | None = None  # at the word, if it stands between terms


def run_at(scanner: Scanner, start: int) -> str:
    """The words from here that could be one name of the caller's own."""
    end = start + len(word_at(scanner.text, start))
    for count, (at, match) in enumerate(scanner.skim(end), start=1):
        word = word_at(scanner.text, at)
        is_plain = match is None or (
            match.terminal in ("NAME", "ARMOR") and not scanner.text.startswith("=", match.end)
        )
        is_a_label = scanner.text.startswith(":", at + len(word))  # target:Bob
        if words.counts(word, scanner.syntax.verbs):  # each
            break
        if count == _MOST_WORDS or is_a_label or not (word.isalpha() and (is_plain or word == "of")):
            break
        if match and match.fit == Fit.BOOK and scanner.syntax.new_name:
            break
        end = at + len(word)
    return scanner.text[start:end].removesuffix(" of")


def explain(cursor: Cursor, indexes: Indexes) -> Misread:
    """Say what is wrong with the word at the cursor, and what may stand in its place."""
    scanner, start = cursor.scanner, cursor.at
    in_a_value = cursor.key is not None
    while start and not in_a_value and scanner.text[start - 1].isalnum():
        start -= 1
    word = word_at(scanner.text, start)
    if shared := _namesakes(word, scanner, indexes):
        return shared
    if scanner.syntax.writes_a_sheet and fold(word) in scanner.vocabulary.indexes[kinds.TEMPLATE].exact:
        return Misread(f"{quote(word)} is a template, which goes after like=.", word, [f"like={word}"])
    with_keys = indexes if in_a_value else {**indexes, Kind("key"): scanner.syntax.key_index}
    near = nearest(word, with_keys)
    if not (near or in_a_value) and len(word) > _LONGEST_PLAIN:
        near = nearest(word, {kinds.VERB: words.index(scanner.syntax.verbs)})
    if not (near or in_a_value):  # two letters that have changed places
        anagrams = (other for other in (*words.of(scanner.syntax.verbs), "not") if sorted(other) == sorted(fold(word)))
        near = [other for other in anagrams if english.slips(fold(word), other)]
    if not near:  # a name of two words
        both = scanner.text[start : past_space(scanner.text, start + len(word))]
        both += word_at(scanner.text, start + len(both))
        word, near = (both, found) if (found := nearest(both, with_keys)) else (word, [])
    if not near and number_of(word):  # DX11
        near = [f"{name}={number_of(word)}" for name in nearest(folded_kind(word), indexes) if name.isupper()]
    problem = _known_elsewhere(scanner, start, indexes)
    if not problem:
        problem = f"I don't know {quote(word)} here." + (f" Did you mean {either(near)}?" if near else "")
    if not in_a_value and word.replace("-", "").isalpha() and _may_be_their_own(cursor):
        typed, quoted = _in_quotes(scanner, start)
        is_a_part = re.search(r" [^\W\d]{3,} [0-9]+$", typed.removeprefix(word))  # of a skill, as in "fast talk 13"
        slips = [] if is_a_part else [typed.replace(word, name, 1) for name in near]
        error = UnknownWord(problem, typed, [*slips, *quoted])
    else:
        error = UnknownWord(problem, word, near)
    error.is_a_slip = bool(near)
    return error


def _in_quotes(scanner: Scanner, start: int) -> tuple[str, list[str]]:
    """Some unknown words as they were typed, and as a name of the caller's own. On a sheet, a number may go with it."""
    own = run_at(scanner, start)
    if scanner.syntax.writes_a_sheet:
        if score := _SCORE.match(scanner.text, start + len(own)):
            return own + score[0], [f'"{own}"={score[1]}']
        if count := _COUNT.search(scanner.text, 0, start):
            return count[0] + own, [f'"{count[0]}{own}"', f'{count[0]}"{own}"']
    return own, [f'+"{own}"' if scanner.syntax.new_name else f'"{own}"']


def _may_be_their_own(cursor: Cursor) -> bool:
    """Whether some unknown words stand by themselves, where an effect, a belonging or a skill could be."""
    scanner = cursor.scanner
    syntax = scanner.syntax
    if not (kinds.TEXT in syntax.whole or syntax.writes_a_sheet):
        return False
    own = run_at(scanner, cursor.at)
    is_a_verb = own in words.of_any_command() and not (syntax.writes_a_sheet and own.endswith("ing"))  # brawling
    may_be_an_attribute = own.isupper() and len(own) < _SHORTEST  # of another game
    if is_a_verb or may_be_an_attribute:
        return False
    following = scanner.peek(scanner.past_articles(cursor.at + len(own)))
    if syntax.writes_a_sheet:
        starts_a_term = cursor.last in _BEFORE_THEIR_OWN or bool(re.search(r"[,;]|\b(and|with)\b", cursor.gap))
        if syntax.new_name:
            return not (cursor.last == "NEW_NAME" and "and" in cursor.gap.split())  # 2 guards and a dog
        is_for_a_sum = "each" in cursor.gap.lower().split()  # 25 each bounty
        return starts_a_term and not is_for_a_sum and not (following and following.terminal in ("PRICE", *PEOPLE))
    # One more word may turn a mark round, as in "almost dead" or "back on their feet".
    reach = cursor.at + len(own) if cursor.tokens else len(scanner.text)  # "broadside! everyone prone"
    within = takewhile(lambda place: place[0] < reach, scanner.skim(cursor.at))
    kinds_beside = {match.kind for _, match in within if match} | {term.kind for term in cursor.terms}
    is_alone = kinds_beside.isdisjoint((kinds.CONDITION, kinds.TRACK)) and not any(
        term.kind in (kinds.TEXT, kinds.WORD) for term in cursor.terms
    )
    starts_a_term = not set(cursor.gap.lower().split()) - {"a", "an", "now", "also", "all", "both", ",", ":"}
    ends_a_term = following is None or following.terminal in _AFTER_THEIR_OWN or following.value == "until next turn"
    return is_alone and starts_a_term and ends_a_term


def _namesakes(word: str, scanner: Scanner, indexes: Indexes) -> Misread | None:
    """A word that several names have, as "guard" in Town Guard 1 and 2."""
    if kinds.COMBATANT not in indexes:
        return None
    bearers = [name for name in scanner.vocabulary.combatants if fold(word) in short_names(name)]
    if number_of(word) and folded_kind(word):  # t1
        bearers = [
            name for name in indexes[kinds.COMBATANT].starting(folded_kind(word)) if number_of(name) == number_of(word)
        ]
    return ambiguity(word, bearers) if bearers else None


def nearest(typed: str, indexes: Indexes) -> list[str]:
    """A slip of the finger or the start of a name, and never merely a similar word."""
    word = fold(typed)
    if not word or word in words.small():
        return []
    meanings: dict[str, tuple[int, str]] = {}
    for kind, index in indexes.items():
        if kind == kinds.EDGE and len(word) < 2 * _SHORTEST:
            continue
        is_a_name = kind == kinds.COMBATANT
        for key, meaning in (*index.exact.items(), *index.everyday.items()):
            if key[:1] != word[0] or (len(word) < _SHORTEST + (not is_a_name) and key != word):
                continue
            if key not in index.exact and key != word and len(word) < 2 * _SHORTEST:
                continue  # poker is no slip for another game's "power"
            stem = key.rstrip(digits) if is_a_name and not word[-1].isdigit() else key
            slips = english.slips(word, stem)
            if slips is not None and (slips <= 1 or key in index.exact):  # nor is flashing one for its "flanking"
                spelling = index.spellings.get(key, meaning)
                spelling = (
                    spelling.rstrip(digits).strip() if stem != key else typeable(spelling) if is_a_name else spelling
                )
                meanings[meaning] = min(meanings.get(meaning, (slips, spelling)), (slips, spelling))
        if len(word) > _SHORTEST and kind in (kinds.WORD, kinds.WEAPON, kinds.CONDITION, *kinds.SHORTENED):
            meanings = {meaning: (1, meaning) for meaning in index.starting(word)} | meanings
    fewest = min((slips for slips, _ in meanings.values()), default=0)
    return list(dict.fromkeys(spelling for slips, spelling in meanings.values() if slips == fewest))[:3]


def _known_elsewhere(scanner: Scanner, at: int, indexes: Indexes) -> str:
    """Says so if the word is known, but to another command or to the other edition."""
    known = scanner.vocabulary.indexes
    (other,) = set(EDITIONS) - {scanner.vocabulary.book.edition}
    foreign = book_names(printed(other).book)
    skipped = (kinds.MODIFIER_GROUP, kinds.COMBATANT, *_MANY_AND_PLAIN)
    of_the_book = [index for kind, index in known.items() if kind not in skipped]
    for phrase in reversed(Position(scanner.text, at, could_go_on=lambda _: True).whole_phrases):
        text = scanner.text[at : phrase.end]
        if phrase.key in words.small():
            continue
        if any(
            phrase.key in foreign[kind].exact and phrase.key not in indexes[kind].exact
            for kind in indexes
            if kind in foreign
        ):
            return f"{quote(text)} is part of the {other} edition, which this table does not play."
        is_a_setting = is_key(re.sub("[0-9]+$", "", phrase.key))
        if len(phrase.key) > 1 and (is_a_setting or any(phrase.key in index.exact for index in of_the_book)):
            if phrase.key in known[kinds.JARGON].exact:
                return f"{no_use(text)} See {code(f'/lookup {text}')}."
            return str(no_use(text))
    return ""
