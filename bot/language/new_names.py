"""Reads names that nothing has yet."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from bot.errors import Misread, UserError
from bot.language import english, kinds, privacy, unknown_words, values, words
from bot.language.cursor import Cursor
from bot.language.grammar import pattern
from bot.language.names import by_kind, fold
from bot.language.phrases import Match, past_space, word_at
from bot.language.scanner import PEOPLE, Scanner
from bot.language.terms import Fit

_PLAIN_WORDS = re.compile(r"[^\W\d_]+([-'’. ]+[^\W\d_]+)*( [0-9]+)?")
_FIRST_WORD = re.compile(r"[^\s,;]*[^\s,;:]")
_ENDS_A_SENTENCE = re.compile(r"\w{3}\.$")  # as the full stop of “Jr.” does not
_JOINING = re.compile(r"((of|the|de|van|von) +)*")
_BEFORE_A_NAME = re.compile(r"(more|extra|new) +(?=\w)", re.IGNORECASE)
_LABEL = re.compile(r"name *[=:] *|(character|npc|named|called) +(?=\w)", re.IGNORECASE)
_CALLED = re.compile(r"(named|called) +", re.IGNORECASE)
_RENAMING = re.compile(
    r"((rename (to|as)|rename|to|as|into|is (now )?(called|named)|is now|is) +(?=\S)|(=|-?>) *)?(?P<name>[^#]*[^#\s])",
    re.IGNORECASE,
)


def capitalised(name: str) -> str:
    """Plain words that were typed all in lower case get their capitals."""
    if name.islower() and _PLAIN_WORDS.fullmatch(name):
        return " ".join(word.capitalize() for word in name.split())
    return " ".join(name.split())


def _goes_on(scanner: Scanner, at: int) -> bool:
    """Whether the word here is capitalised, and is not near any known term."""
    word = word_at(scanner.text, at)
    has_a_value = re.match(r"\s*[=:0-9]", scanner.text[at + len(word) :])
    if not (word[:1].isupper() and re.fullmatch(r"[^\W\d]+([-'’][^\W\d]+)*", word)) or has_a_value:
        return False
    known = scanner.peek(at)
    is_near = privacy.is_misspelled(word) or unknown_words.nearest(word, scanner.names)
    return (known is None or known.fit in (Fit.PREFIX, Fit.LAST)) and not is_near


def _known_ends(text: str, at: int, names: Sequence[str]) -> Iterator[int]:
    """Where each of these names ends that stands here, or its plural, in any letter case."""
    for name in names:
        if found := re.compile(rf"{re.escape(name)}s?(?!\w)", re.IGNORECASE).match(text, at):
            yield found.end()


def _end_of_name(scanner: Scanner, at: int, end: int) -> int:
    text = scanner.text
    here = scanner.vocabulary.roster.exact
    found = scanner.position(at).whole_phrases
    end = max([end, *(phrase.end for phrase in found if phrase.key in here)])
    end = max([end, *_known_ends(text, at, scanner.vocabulary.new_names)])
    may_go_on = not text[at].islower() or scanner.peek(at) is not None  # "the Duke" is a name, and "madd Cop" is none
    while (
        may_go_on
        and (joining := _JOINING.match(text, past_space(text, end)))
        and joining.start() > end
        and _goes_on(scanner, joining.end())
    ):
        end = joining.end() + len(word_at(text, joining.end()))
    of_the_kind = by_kind(scanner.vocabulary.combatants).get(fold(text[at:end]), ())
    if of_the_kind and word_at(text, past_space(text, end)) == str(len(of_the_kind) + 1):  # the next of its kind
        return past_space(text, end) + len(str(len(of_the_kind) + 1))
    return end


def opening(cursor: Cursor) -> Match | None:
    """A count, or else the name."""
    scanner, text, at = cursor.scanner, cursor.text, cursor.at
    has_count = bool(cursor.tokens)
    count = pattern("COUNT").match(text, at)
    if count and not has_count and text[count.end() :].strip() and text[count.end()].isspace():
        return Match("COUNT", count.end())
    if label := _LABEL.match(text, at) or (has_count and _BEFORE_A_NAME.match(text, at)):
        return Match("SMALL", label.end())
    if quoted := pattern("TEXT").match(text, at):
        return Match("NEW_NAME", quoted.end(), Fit.PERSON, kinds.NEW_NAME, capitalised(values.unquoted(quoted[0])))
    first = _FIRST_WORD.match(text, at)
    if first is None or text.startswith("#", at):
        return None
    end = _end_of_name(scanner, at, first.end())
    if _ENDS_A_SENTENCE.search(text[at:end]):
        end -= 1
    known = scanner.peek(at)
    is_a_title = text[at : first.end()].rstrip(".") == "Dr"  # and not the armor's DR
    if known and known.terminal in ("WORD", "PRIVACY", "MEANS", "KEY") and end > known.end and not is_a_title:
        typed = text[at:end]  # hidden Ghoul
        swapped = f"{text[known.end : end].strip()} {text[at : known.end]}"
        return Match(
            "NEW_NAME", end, problem=Misread("The name comes first. Quotes make any words a name.", typed, [swapped])
        )
    return Match("NEW_NAME", end, Fit.SHAPE, kinds.NEW_NAME, capitalised(text[at:end]))


def closing(cursor: Cursor) -> Match | None:
    """All that is left of the line, unless it starts with somebody who is to have the name."""
    scanner, text, at = cursor.scanner, cursor.text, cursor.at
    rest = _RENAMING.match(text, at)
    if rest is None:
        return None
    is_quoted = pattern("TEXT").fullmatch(rest["name"])
    known = scanner.peek(at)
    opens_with_somebody = known is not None and known.terminal in PEOPLE and known.end < rest.end()
    may_be_a_slip = unknown_words.nearest(word_at(text, at), scanner.names) or " to " in rest["name"]
    if not cursor.tokens and (opens_with_somebody or (may_be_a_slip and " " in rest["name"] and not is_quoted)):
        return None
    if not is_quoted and (re.search(r"[,;]|\bplease\b", rest["name"]) or privacy.found_in(rest["name"])):
        raise UserError("Rename one at a time. If all of those words are the name, put it in quotes.")
    name = capitalised(values.unquoted(rest["name"]) if is_quoted else rest["name"])
    return Match("RENAMING", rest.end(), kind=kinds.NEW_NAME, value=name)


def stray_word(cursor: Cursor) -> UserError:
    """The error for an unknown word just after a new name, which may be a part of it."""
    scanner, text, at = cursor.scanner, cursor.text, cursor.at
    name = cursor.tokens[-1]
    start = name.start_pos or 0
    if called := _CALLED.match(text, at):
        return Misread("The name comes first.", text[start : called.end()], [""])
    error = unknown_words.explain(cursor, scanner.names)
    run = unknown_words.run_at(scanner, at).split()
    end = at + len(" ".join(takewhile(str.istitle, run) if run[0].istitle() else run))  # Getaway Driver driving=15
    has_a_number = re.match(r"\s*[-=:]?[0-9]", text[end:])
    is_here = fold(name) in scanner.vocabulary.roster.exact and name[-1].isdigit()
    has_ended = name.startswith('"') or re.search(r";|\b(with|has|and)\b", cursor.gap)
    is_a_sentence = not words.of_any_command().isdisjoint(text[at:end].split())
    if has_a_number or is_here or has_ended or is_a_sentence or privacy.is_misspelled(cursor.word):
        return error
    if fold(name) in words.small() and name.lower() != "the":  # please add two guards
        return Misread("The count and the name come first.", name, [""])
    if (
        fold(cursor.word) in scanner.vocabulary.indexes[kinds.FOE].exact
        and cursor.word.islower()
        and text[start].isupper()
    ):
        typed = text[start : at + len(cursor.word)]
        guesses = [f"{text[start:at]}like={cursor.word}", f'"{capitalised(typed)}"']
        return Misread(f"Is {cursor.word} what they are, or a part of the name?", typed, guesses)
    typed = text[start:end]
    longer = capitalised(english.singular(typed) if start else typed)  # a count makes it plural
    slips = [typed.replace(cursor.word, near, 1) for near in unknown_words.nearest(cursor.word, scanner.names)]
    guesses = [*slips, f'"{longer}"', *([name] if cursor.gap.strip() else [])]  # Lola the singer
    return Misread(f'{error} If it is a part of the name, use quotes: "{longer[:80]}"', typed, guesses)
