"""Cuts a line into the tokens that the parser expects next. Of the ways to read a place, the longest wins."""

from collections.abc import Collection
from functools import lru_cache

from lark import Token
from msgspec.structs import replace

from bot.errors import UserError
from bot.language import context, kinds, misreadings, new_names, people, privacy, reasons, words
from bot.language.cursor import Cursor
from bot.language.grammar import pattern
from bot.language.keys import Key
from bot.language.names import fold
from bot.language.phrases import Match, best_of, past_space
from bot.language.scanner import PASSED_OVER, Scanner
from bot.language.shapes import SHAPES
from bot.language.syntax import Syntax
from bot.language.terms import Fit, Term, quote
from bot.language.values import BadValue
from bot.language.vocabulary import Indexes, Vocabulary

_NAMING = frozenset({"COUNT", "NEW_NAME", "RENAMING"})
_ANYWHERE = PASSED_OVER | {"MEANS"}
_JOINTS = ("IS", "COLON")
_NAMES_OF = {"PERSON": kinds.COMBATANT, "PLACING": kinds.PLACING, "PIECE": kinds.ARMOR}
MAX_STEPS = 200  # words, numbers and signs on a line


@lru_cache(maxsize=256)
def _between_terms(expected: tuple[str, ...], barred: frozenset[str]) -> frozenset[str]:
    return _ANYWHERE.union(expected).difference(_NAMING, barred if "NAME" in expected else ())


class Lexer:
    def __init__(self, text: str, syntax: Syntax, vocabulary: Vocabulary, opens_line: bool = True) -> None:
        self.cursor = Cursor(Scanner(text, syntax, vocabulary))
        self.typed = text
        self.syntax = syntax
        self.vocabulary = vocabulary
        self.opens_line = opens_line  # the terms of a /fix do not
        self._steps = 0
        self._rewritten = ("", 0)  # the latest words that stood for others, and where those end

    def next_token(self, expected: Collection[str]) -> Token | None:
        """Read on past any small words. None at the end of the line."""
        cursor = self.cursor
        cursor.gap_starts = cursor.at
        linked = False
        while (at := past_space(cursor.text, cursor.at)) < len(cursor.text):
            cursor.at = at
            self._steps += 1
            if self._steps > MAX_STEPS:
                raise UserError(f"A line holds up to {MAX_STEPS} words, numbers and signs. Send it in parts.")
            match = self._comment(expected) or self._naming() or self._choose(expected)
            if match.problem:
                raise match.problem
            if match.terminal == "MEANS":
                self._rewrite(match)
            elif match.terminal in PASSED_OVER:
                linked = linked or match.terminal == "LINK"
                cursor.at = match.end
            else:
                return self._take(match, linked)
        return None

    def indexes(self, expected: Collection[str]) -> Indexes:
        """The names that can come next."""
        cursor = self.cursor
        names = cursor.scanner.names
        if cursor.key:
            return cursor.scanner.names_for(cursor.key)
        if "NAME" not in expected:
            return self.vocabulary.select(*(kind for terminal, kind in _NAMES_OF.items() if terminal in expected))
        if cursor.last in ("NOT", "NOR", "MINUS") and kinds.MODIFIER in names:
            return {**names, **self.vocabulary.select(kinds.MODIFIER_GROUP)}
        return names

    def allowed(self, expected: Collection[str]) -> frozenset[str]:
        """Of what the parser expects, what this command or this key can have."""
        if key := self.cursor.key:
            return key.takes.union(_JOINTS).intersection(expected).union(["SMALL"] if key.names else [])
        return _between_terms(tuple(expected), self.syntax.barred)

    def _comment(self, expected: Collection[str]) -> Match | None:
        """It takes the rest of the line, so no other reading could be longer."""
        found = pattern("COMMENT").match(self.cursor.text, self.cursor.at) if "COMMENT" in expected else None
        return Match("COMMENT", found.end()) if found and not self.cursor.key else None

    def _naming(self) -> Match | None:
        if self.opens_line and self.syntax.new_name and self.cursor.last in ("", "COUNT"):
            return new_names.opening(self.cursor)
        if self.opens_line and self.syntax.ends_in_a_name and self.cursor.last != "RENAMING":
            return new_names.closing(self.cursor)
        return None

    def _choose(self, expected: Collection[str]) -> Match:
        """The best reading of the text from here."""
        cursor = self.cursor
        allowed = self.allowed(expected)
        indexes = self.indexes(expected)
        readings = cursor.scanner.readings(cursor.at, allowed, indexes)
        found = [self._favoured(match) for one in readings if (match := context.in_its_place(cursor, one, allowed))]
        if not cursor.key:
            found += context.readings(cursor, allowed)
        best = best_of(found)
        if "REASON" in allowed and (reason := reasons.starting_at(cursor, is_unknown=best is None)):
            return reason
        if best is None and "PRIVACY" in allowed and self.syntax.often_secret and privacy.is_misspelled(cursor.word):
            return Match("PRIVACY", cursor.at + len(cursor.word))
        if best is None:
            raise misreadings.stuck(cursor, self.typed, allowed, indexes, may_end="$END" in expected)
        if len(found) > 1 or best.terminal == "PERSON":
            self._require_one_meaning(best, found)
        return context.dash(cursor, best) if best.terminal == "MINUS" else best

    def _favoured(self, match: Match) -> Match:
        """A name fits better where the command puts its kind first, or where the bot has written it."""
        cursor = self.cursor
        if match.kind == self.syntax.first and self.opens_line and not cursor.tokens and match.fit < Fit.INFLECTED:
            following = cursor.scanner.peek(past_space(cursor.text, match.end))
            return match if following and following.kind == match.kind else replace(match, fit=Fit.SETTING)
        if match.fit == Fit.BOOK and self.vocabulary.by_bot and match.value == cursor.text[cursor.at : match.end]:
            return replace(match, fit=Fit.OWN_WORD)  # the bot puts a person's name in quotes
        return match

    def _require_one_meaning(self, best: Match, found: list[Match]) -> None:
        """Ask about a stored name that has since become one of the grammar's words."""
        is_a_name = any((match.terminal, match.fit, match.end) == ("PERSON", Fit.PERSON, best.end) for match in found)
        if is_a_name and not (self.vocabulary.by_bot or self.cursor.position.quoted):
            typed = self.cursor.position.up_to(best.end)
            own = (words.small(), people.GROUP_WORDS, self.syntax.word_index.exact)
            if any(fold(typed) in some for some in own) or pattern("PRIVACY").fullmatch(typed):
                raise misreadings.name_or_word(typed)

    def _rewrite(self, match: Match) -> None:
        """Put what some words mean in their place."""
        text, at = self.cursor.text, self.cursor.at
        self._rewritten = (text[at : match.end], at + len(match.value))
        rewritten = f"{text[:at]}{match.value} {text[match.end :].lstrip()}"
        self.cursor.scanner = Scanner(rewritten, self.syntax, self.vocabulary)
        self.cursor.text = rewritten

    def _take(self, match: Match, linked: bool) -> Token:
        """Move past a match, and make its token."""
        cursor = self.cursor
        text = cursor.text[cursor.at : match.end]
        term = Term(match.kind, match.value, text, rivals=match.rivals, fit=match.fit, gap=cursor.gap, linked=linked)
        try:
            if cursor.key and match.terminal in cursor.key.takes - {"PIECE"}:
                term.value = cursor.key.read(match.value or text, self.vocabulary)
            elif match.terminal == "FIGURE" and isinstance(match.kind, Key):
                term.value = match.kind.read(text, self.vocabulary)
            elif match.value is None and match.terminal in SHAPES:
                term.kind, read = SHAPES[match.terminal]
                term.value = read(text, self.vocabulary)
        except BadValue as wanted:
            typed = cursor.setting_with(cursor.gap + text) if cursor.key else text
            raise UserError(f"{quote(typed)} needs {wanted}.") from None
        typed, rewritten_to = self._rewritten
        if match.end <= rewritten_to:  # an error quotes what was typed, and seldom a verb
            term.text, term.gap = typed, term.gap if typed else ""
            self._rewritten = (typed if match.terminal == "VERB" else "", rewritten_to)
        token = Token(match.terminal, text, start_pos=cursor.at)
        token.value = term
        cursor.tokens.append(token)
        cursor.last = match.terminal
        cursor.at = match.end
        if match.terminal not in _JOINTS:
            cursor.key = match.kind if match.terminal == "KEY" and isinstance(match.kind, Key) else None
        return token
