"""Reads the marks and short words whose job depends on what stands around them."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from bot.errors import Misread
from bot.language import kinds, narrowing
from bot.language.cursor import Cursor
from bot.language.grammar import pattern
from bot.language.phrases import Match, past_space, word_at
from bot.language.terms import Fit, quote
from bot.language.words import Role

_JOINING = ("AND", "JOIN", "LAYER", "COLON")
_SHORT = (*_JOINING, "SCORE", "OWNS", "ME")
_ROLES = {Role.AT: "AT", Role.BY: "BY"}
_NAMED_SIGNS = {"bonus": ["PLUS", "NUMBER"], "penalty": ["MINUS", "NUMBER"]}
_CAN_BE_SIGNED = ("NUMBER", "NAME", "WORD", "TEXT", "ARMOR", "PRICE")


def in_its_place(cursor: Cursor, match: Match, allowed: Collection[str]) -> Match | None:
    """A reading as it counts after what has been read, if it does."""
    if match.terminal == "SMALL":
        return _small_word(cursor, match, allowed)
    if match.terminal == "FIGURE":
        return cursor.scanner.figure(cursor.at)
    if match.terminal in narrowing.TERMINALS:
        return narrowing.before_a_group(cursor.scanner, cursor.at, match)
    if match.terminal in _SHORT:
        holds = _holds(cursor, match.terminal, match.end)
        return replace(match, reach=match.end + (match.terminal in _JOINING)) if holds else None
    return match


def readings(cursor: Cursor, allowed: Collection[str]) -> Iterator[Match]:
    """Those that a word has only after what has been read."""
    word = cursor.word.lower()
    if "SUFFIX" in allowed and (figure := cursor.scanner.figure(cursor.tokens[-1].start_pos or 0)):
        yield Match("SUFFIX", figure.reach, Fit.SETTING)
    if "GROUP" in allowed:
        yield from narrowing.readings(cursor, word)
    if word in _NAMED_SIGNS and [token.type for token in cursor.tokens[-2:]] == _NAMED_SIGNS[word]:  # a +2 bonus
        yield Match("SMALL", cursor.at + len(word))
    if word == "i":
        yield Match("SMALL", cursor.at + 1, Fit.LAST if _holds(cursor, "ME", cursor.at + 1) else Fit.KEY)


def _holds(cursor: Cursor, terminal: str, end: int) -> bool:
    """Whether a mark or a short word is this terminal here."""
    scanner = cursor.scanner
    after = past_space(cursor.text, end)
    following = word_at(cursor.text, after).lower()
    match terminal:
        case "AND":
            return following == "i" or narrowing.people_follow(scanner, end)
        case "JOIN":
            return any(scanner.readings(end, frozenset({"PLACING"}), scanner.vocabulary.select(kinds.PLACING)))
        case "LAYER":
            is_a_modifier = pattern("NUMBER").match(cursor.text, after)
            pieces = scanner.readings(after, frozenset({"PIECE"}), scanner.vocabulary.select(kinds.ARMOR))
            latest = next(token.type for token in reversed(cursor.tokens) if token.type in ("PIECE", "ARMOR"))
            return latest == "PIECE" and not is_a_modifier and any(pieces)
        case "COLON":
            return cursor.last not in ("NAME", "TEXT") or following[:1].isdigit()
        case "ME":  # "I" in the middle of a line only tells what the caller does
            is_listed = cursor.last == "AND" or following == "and"
            return end - cursor.at > 1 or not cursor.tokens or is_listed
        case _:
            return not cursor.text[cursor.at - 1].isspace()


def _small_word(cursor: Cursor, match: Match, allowed: Collection[str]) -> Match | None:
    """A small word as it counts here. None if it has no job, as "for" has none at the end of a line."""
    if match.value == Role.SMALL:
        return match
    if match.value == Role.PRONOUN:
        return match if cursor.somebody_is_named else None
    if _ROLES.get(match.value) in allowed and narrowing.people_follow(cursor.scanner, match.end):
        return replace(match, terminal=_ROLES[match.value])
    is_last = cursor.text[match.end :].strip()[:1] in ("", "#")
    return None if is_last else match


def dash(cursor: Cursor, match: Match) -> Match:
    """A dash with a space on each side may be a minus, or may only part two terms."""
    text, at = cursor.text, cursor.at
    stands_alone = text[at - 1 : at].isspace() and text[match.end : match.end + 1].isspace()
    if not stands_alone or text[at].isalpha():
        return match
    after = past_space(text, match.end)
    following = cursor.scanner.peek(after)
    if following is None or following.terminal not in _CAN_BE_SIGNED:
        return replace(match, terminal="LINK")
    if following.terminal == "NUMBER" and not cursor.follows_people:
        return match
    word = word_at(text, after)
    typed = text[at:after] + word
    raise Misread(f"Is the dash in {quote(typed)} a minus?", typed, [word, f"-{word}"])
