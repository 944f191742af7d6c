"""Retells a line that holds unknown words with those as its comment, where that is safe to offer."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from bot.language import keys, kinds, reasons, words
from bot.language.cursor import Cursor
from bot.language.narrowing import people_follow
from bot.language.phrases import Match, word_at
from bot.language.scanner import PASSED_OVER, PEOPLE, Scanner
from bot.language.terms import Fit, Term
from bot.language.words import Role

_MAY_BE_A_WEAPON = re.compile(r"\b(with|using|uses?)\b", re.IGNORECASE)
_BEFALLS = re.compile(r"^(?!.*\band\b).*(,|\b(on|hits|gets|catches|strikes|bites|kicks|stabs|shoots)\b)", re.IGNORECASE)
_OPENS_AN_ASIDE = tuple(",;(-")


class _Story(NamedTuple):
    end: int
    words: int
    following: Match | None  # the next term, unless it is only a comment or an entered die
    before_a_link: bool


def _end(scanner: Scanner, at: int, match: Match | None) -> int:
    return match.end if match else at + len(word_at(scanner.text, at))


def _with_a_comment(scanner: Scanner, spans: Sequence[tuple[int, int]]) -> str:
    """Blank if the story holds a word that counts, or if nothing else is left."""
    text = scanner.text
    story = " ".join(text[start:end].strip(" ,;-") for start, end in spans)
    for start, end in reversed(spans):
        text = f"{text[:start]} {text[end:]}"
    terms, _, comment = text.partition("#")
    terms = re.sub(r"\s+,", ",", terms).strip(" ,;?()")
    if words.counts(story, scanner.syntax.verbs) or (not terms and kinds.DURATION in scanner.syntax.names):
        return ""
    return f"{terms} # {story.strip('()')} {comment}"


def _of_a_roll(scanner: Scanner) -> str:
    """All but the one skill that is named properly, the modifiers, and whoever is named before the story."""
    terms = list(scanner.skim())
    proper = [match for _, match in terms if match and match.kind == kinds.ABILITY and match.fit == Fit.BOOK]
    spans: list[tuple[int, int]] = []
    has_begun = False
    kept_to = 0  # the end of the latest term that stays
    for at, match in terms:
        is_a_word = match is None or (match.kind in (kinds.ABILITY, kinds.WEAPON, kinds.EDGE) and match not in proper)
        if match and match.value == "vs":
            is_a_word = scanner.peek(scanner.past_articles(match.end)) is None  # vs poison
        if match and ((match.value == "vs" and not is_a_word) or (match.terminal in PEOPLE and has_begun)):
            return ""
        if is_a_word and re.search(r"[0-9=]|^[A-Z]", scanner.text[at : _end(scanner, at, match) + 1]):
            return ""
        if is_a_word or (match and match.terminal in (*PASSED_OVER, "VERB") and has_begun):
            spans = [*(span for span in spans if span[0] != kept_to), (kept_to, _end(scanner, at, match))]
            has_begun = True
        elif match and match.terminal not in PASSED_OVER:
            kept_to = match.end
    return _with_a_comment(scanner, spans) if len(proper) == 1 else ""


def _is_safe_beside_marks(scanner: Scanner, lead_in: str, before: Sequence[Term[Any]], story: _Story) -> bool:
    """One more word may turn a mark or a wound round, as in "almost dead" or "avoids 2"."""
    syntax = scanner.syntax
    is_a_sum = any(term.kind in (keys.MONEY, keys.POINTS) or term.value == Role.PAYS for term in before)
    follows_a_number = (
        is_a_sum
        if syntax.writes_a_sheet
        else (kinds.TEXT not in syntax.whole and any(term.kind == kinds.NUMBER for term in before))
    )
    is_an_aside = lead_in.strip().startswith(_OPENS_AN_ASIDE)
    if before and before[-1].kind in (kinds.CONDITION, kinds.TEXT) and not is_an_aside:
        return False  # fell down the stairs
    if story.following is None:
        return is_an_aside or follows_a_number
    if story.before_a_link:
        return is_an_aside or (not syntax.writes_a_sheet and (bool(before) or story.words > 1))
    if syntax.writes_a_sheet:
        return [term.value for term in before[-1:]] == [Role.PAYS]  # paid the informant 40
    adds = Role.ADDS in (story.following.value, *(term.value for term in before[-1:]))
    if not before and story.following.value == Role.HEALS:  # the priest heals Bob 2
        return syntax.takes_a_cause and kinds.TEXT not in syntax.whole
    is_an_amount = story.following.terminal in ("PLUS", "MINUS") or (
        adds and story.following.terminal in ("VERB", "NUMBER")
    )
    return is_an_amount and kinds.TEXT not in syntax.whole


def _story_from(scanner: Scanner, unknown: int) -> _Story:
    """As far as the next term that has a job. A verb has one if a number or a mark follows it."""
    end, count, before_a_link = unknown, 0, False
    terms = list(scanner.skim(unknown))
    for place, (at, match) in enumerate(terms):
        acts = any(later and later.terminal in ("NUMBER", "NAME", "TEXT") for _, later in terms[place + 1 : place + 3])
        is_a_verb = (
            match is not None
            and match.terminal == "VERB"
            and not (acts and (before_a_link or match.value == Role.ADDS))
            and not (match.value == Role.HEALS and people_follow(scanner, match.end))
        )
        is_spare = match is not None and match.kind in (kinds.ABILITY, kinds.EDGE, kinds.HAZARD) and not before_a_link
        stands_for_a_verb = match is not None and (match.terminal, match.fit) == ("MEANS", Fit.VERB)  # a dog bites
        if match is None or is_a_verb or stands_for_a_verb or is_spare:
            end, count, before_a_link = _end(scanner, at, match), count + 1, False
        elif match.terminal in PASSED_OVER:
            before_a_link = before_a_link or match.terminal == "LINK"
        else:
            ends_the_line = match.terminal not in ("PLUS", "MINUS") and reasons.may_follow(scanner, at, match)
            return _Story(at if ends_the_line else end, count, None if ends_the_line else match, before_a_link)
    return _Story(len(scanner.text), count, None, before_a_link=False)


def _has_a_bare_number(scanner: Scanner, start: int) -> bool:
    terminals = [match.terminal if match else "" for _, match in scanner.skim(start)]
    return any(later == "NUMBER" and earlier in ("", "SMALL") for earlier, later in pairwise(terminals))


def retold(cursor: Cursor) -> str:
    """The text with the words around an unknown one as its comment. Blank if they may be a name or a thing."""
    scanner, unknown, before = cursor.scanner, cursor.at, cursor.terms
    syntax = scanner.syntax
    may_be_short_for_a_term = set(cursor.word).isdisjoint("aeiouy")  # rt arm
    if may_be_short_for_a_term or not (words.reasons(syntax.verbs) and cursor.word.islower()):
        return ""
    is_bare = cursor.last == "NUMBER" and not any(token.type in ("PLUS", "MINUS") for token in cursor.tokens[-2:-1])
    is_counted = is_bare and not cursor.gap.strip() and len(before) > 1
    if syntax.names_act and (is_counted or _has_a_bare_number(scanner, unknown)):
        return ""  # "to climb 10 feet" and "I slip him a fifty" hold no Score
    if syntax.names_act and (roll := _of_a_roll(scanner)):
        return roll
    story = _story_from(scanner, unknown)
    is_opposed = bool(before) and before[-1].value == "vs"  # vs the siren's song
    start = (cursor.tokens[-1].start_pos or 0) if is_opposed else cursor.gap_starts
    lead_in = scanner.text[start:unknown]
    people = [place for place, term in enumerate(before) if term.kind in kinds.PEOPLE]
    follows_somebody = bool(people) and all(term.kind == kinds.VERB for term in before[people[-1] + 1 :])
    is_another = len(people) > 1 and people[-1] - people[0] >= len(people)  # a value stands between the names
    is_apart = bool(before) and before[-1].linked and (len(people) < len(before) or "," in cursor.text[:unknown])
    if follows_somebody and (is_another or (is_apart and people[-1] == len(before) - 1)):
        is_safe = False  # it is about somebody else, as in "+2, Amy made her save"
    elif is_bare and kinds.DISTANCE in syntax.names and not lead_in.strip():
        is_safe = False  # falls 2 stories
    elif cursor.last == "VERB" and before[-1].value in (Role.REMOVES, Role.HEALS) and story.following is None:
        is_safe = False  # the verb is a part of the story, as in "2 for jumping off the roof"
    elif story.following and story.following.terminal in PEOPLE:
        # Only a cause can stand before those whom it befalls, as in "a dart hits Amy".
        cause = scanner.text[unknown : story.following.end]
        is_safe = not before and (syntax.takes_a_cause or keys.DC in syntax.whole) and bool(_BEFALLS.search(cause))
    elif kinds.CONDITION in syntax.names:
        is_safe = _is_safe_beside_marks(scanner, lead_in, before, story)
    else:
        may_be_a_name = not before and kinds.COMBATANT in syntax.names
        is_safe = not (may_be_a_name or (keys.RANGE in syntax.keys and _MAY_BE_A_WEAPON.search(lead_in)))
    return _with_a_comment(scanner, [(start, story.end)]) if is_safe else ""
