"""Cuts a line into the tokens that the parser expects next. It knows the command's words and the table's names."""

from collections.abc import Collection, Iterator
from typing import Any

from lark import Token

from bot.errors import Misread, UnknownWord, UserError
from bot.language import keys, kinds, new_names, people, privacy, reasons, stories, unknown_words, words
from bot.language.grammar import pattern
from bot.language.keys import Key
from bot.language.names import fold
from bot.language.phrases import Match, past_space, word_at
from bot.language.scanner import PASSED_OVER, PEOPLE, Scanner
from bot.language.shapes import SHAPES
from bot.language.syntax import Syntax
from bot.language.terms import Fit, Term, quote
from bot.language.values import BadValue
from bot.language.vocabulary import Indexes, Vocabulary
from bot.language.words import Role

_NAMING = frozenset({"COUNT", "NEW_NAME", "RENAMING"})
# These are read only where the text around them allows it.
_IN_CONTEXT = frozenset({"AND", "JOIN", "LAYER", "COLON", "SCORE", "OWNS", "ME", "HOW_MANY", "ORDINAL", "FIGURE"})
_ENDS_PEOPLE = (*PEOPLE, "NUMBERS")
_ROLES = {Role.AT: "AT", Role.BY: "BY"}
_MOST_REWRITES = 50


class Lexer:
    def __init__(self, text: str, syntax: Syntax, vocabulary: Vocabulary, opens_line: bool = True) -> None:
        self.scanner = Scanner(text, syntax, vocabulary)
        self.typed = text
        self.syntax = syntax
        self.vocabulary = vocabulary
        self.opens_line = opens_line  # the terms of a /fix do not
        self.at = 0
        self.tokens: list[Token] = []
        self.key: Key[Any] | None = None  # whose value comes next
        self._gap_starts = 0
        self._rewrites = 0
        self._rewritten = ("", 0)  # the latest words that stood for others, and where those end
        self._no_reason_before = 0

    @property
    def text(self) -> str:
        return self.scanner.text

    @property
    def last(self) -> str:
        """The type of the latest token."""
        return self.tokens[-1].type if self.tokens else ""

    def next_token(self, expected: Collection[str]) -> Token | None:
        """Read on past any small words. None at the end of the line."""
        self._gap_starts = self.at
        linked = False
        while (at := past_space(self.text, self.at)) < len(self.text):
            self.at = at
            match = self._naming() or self._choose(expected)
            if match.problem:
                raise match.problem
            if match.terminal == "MEANS":
                self._rewrite(match)
            elif match.terminal in PASSED_OVER:
                linked = linked or match.terminal == "LINK"
                self.at = match.end
            else:
                return self._take(match, gap=self.text[self._gap_starts : at], linked=linked)
        return None

    def indexes(self, expected: Collection[str]) -> Indexes:
        """The names that can come next."""
        if self.key:
            return self.scanner.names_for(self.key)
        if "NAME" not in expected:
            only = {"PERSON": kinds.COMBATANT, "PLACING": kinds.PLACING, "PIECE": kinds.ARMOR}
            return self.vocabulary.select(*(kind for terminal, kind in only.items() if terminal in expected))
        if self.last in ("NOT", "NOR", "MINUS") and kinds.MODIFIER in self.scanner.names:
            return {**self.scanner.names, **self.vocabulary.select(kinds.MODIFIER_GROUP)}
        return self.scanner.names

    def allowed(self, expected: Collection[str]) -> set[str]:
        """Of what the parser expects, what this command or this key can have."""
        if self.key:
            return {*expected} & {*self.key.takes, "IS", "COLON"} | ({"SMALL"} if self.key.names else set())
        allowed = {*expected, *PASSED_OVER, "MEANS"} - _NAMING
        return allowed - self.syntax.barred if "NAME" in expected else allowed

    def _naming(self) -> Match | None:
        if self.opens_line and self.syntax.new_name and self.last in ("", "COUNT"):
            return new_names.opening(self.scanner, self.at, has_count=bool(self.tokens))
        if self.opens_line and self.syntax.ends_in_a_name and self.last != "RENAMING":
            return new_names.closing(self.scanner, self.at, follows_a_term=bool(self.tokens))
        return None

    def _choose(self, expected: Collection[str]) -> Match:
        """The longest reading of the text from here."""
        allowed = self.allowed(expected)
        indexes = self.indexes(expected)
        plain = self.scanner.readings(self.at, allowed - _IN_CONTEXT, indexes)
        found = [match for reading in plain if (match := self._in_its_place(reading, allowed))]
        found += self._in_context(allowed)
        best = max(found, key=Match.rank, default=None)
        if "REASON" in allowed and (reason := self._reason(best)):
            return reason
        word = word_at(self.text, self.at)
        if best is None and "PRIVACY" in allowed and self.syntax.can_be_secret and privacy.is_misspelled(word):
            return Match("PRIVACY", self.at + len(word))
        if best is None:
            raise self._stuck(expected, indexes)
        self._require_one_meaning(best, found)
        return self._dash(best) if best.terminal == "MINUS" else best

    def _in_its_place(self, match: Match, allowed: Collection[str]) -> Match | None:
        """A reading as it counts here, if it does."""
        if match.terminal == "SMALL":
            return self._small_word(match, allowed)
        if match.kind == self.syntax.first and self.opens_line and not self.tokens and match.fit < Fit.INFLECTED:
            following = self.scanner.peek(past_space(self.text, match.end))
            return match if following and following.kind == match.kind else match._replace(fit=Fit.SETTING)
        if match.fit == Fit.BOOK and self.vocabulary.by_bot and match.value == self.text[self.at : match.end]:
            return match._replace(fit=Fit.OWN_WORD)  # the bot puts a person's name in quotes
        return match

    def _small_word(self, match: Match, allowed: Collection[str]) -> Match | None:
        if match.value == Role.SMALL:
            return match
        if match.value == Role.PRONOUN:
            return match if self._somebody_is_named() else None
        if _ROLES.get(match.value) in allowed and self._people_follow(match.end):
            return match._replace(terminal=_ROLES[match.value])
        return match if self.text[match.end :].strip()[:1] not in ("", "#") else None

    def _somebody_is_named(self) -> bool:
        return any(token.type in PEOPLE for token in self.tokens)

    def _people_follow(self, end: int) -> bool:
        at = self.scanner.past_articles(end)
        match = self.scanner.peek(at)
        is_a_group = kinds.COMBATANT in self.scanner.names and any(self._before_a_group(at))
        return is_a_group or (match is not None and match.terminal in PEOPLE and self.text[at : match.end] not in "iI")

    def _in_context(self, allowed: Collection[str]) -> Iterator[Match]:
        for terminal in ("AND", "JOIN", "LAYER", "COLON", "SCORE", "OWNS", "ME"):
            found = pattern(terminal).match(self.text, self.at) if terminal in allowed else None
            if found and self._holds(terminal, found.end()):
                yield Match(terminal, found.end(), reach=found.end() + (terminal in ("AND", "JOIN", "LAYER", "COLON")))
        if "FIGURE" in allowed and (figure := self.scanner.figure(self.at)):
            yield figure
        if "SUFFIX" in allowed and (figure := self.scanner.figure(self.tokens[-1].start_pos or 0)):
            yield Match("SUFFIX", figure.reach, Fit.SETTING)
        if "GROUP" in allowed:
            yield from self._of_groups(allowed)
        if word_at(self.text, self.at).lower() == "i":
            yield Match("SMALL", self.at + 1, Fit.KEY if not self._holds("ME", self.at + 1) else Fit.LAST)

    def _holds(self, terminal: str, end: int) -> bool:
        """Whether a mark or a short word is this terminal here."""
        after = past_space(self.text, end)
        match terminal:
            case "AND":
                return self._people_follow(end) or word_at(self.text, after).lower() == "i"
            case "JOIN":
                return any(self.scanner.readings(end, {"PLACING"}, self.vocabulary.select(kinds.PLACING)))
            case "LAYER":
                is_a_modifier = pattern("NUMBER").match(self.text, after)
                pieces = self.scanner.readings(after, {"PIECE"}, self.vocabulary.select(kinds.ARMOR))
                latest = next(token.type for token in reversed(self.tokens) if token.type in ("PIECE", "ARMOR"))
                return latest == "PIECE" and not is_a_modifier and any(pieces)
            case "COLON":
                return self.last not in ("NAME", "TEXT") or self.text[after : after + 1].isdigit()
            case "ME":  # "I" in the middle of a line only tells what the caller does
                is_listed = self.last == "AND" or word_at(self.text, after).lower() == "and"
                return end - self.at > 1 or not self.tokens or is_listed
            case _:
                return not self.text[self.at - 1].isspace()

    def _before_a_group(self, at: int) -> Iterator[Match]:
        """Both, every, dead, the second: a word that a group follows."""
        found = [*people.states(self.text, at, self.vocabulary)]
        shapes = ((terminal, pattern(terminal).match(self.text, at)) for terminal in ("HOW_MANY", "ORDINAL"))
        found += (Match(terminal, shape.end()) for terminal, shape in shapes if shape)
        for match in found:
            start = self.scanner.past_articles(match.end)
            if match.terminal == "HOW_MANY":
                start = max(
                    (past_space(self.text, state.end) for state in people.states(self.text, start, self.vocabulary)),
                    default=start,
                )
            for group in people.groups(self.text, start, self.vocabulary, singular=True):
                if self._narrows(match, at, group):
                    yield match._replace(reach=group.end)

    def _narrows(self, match: Match, at: int, group: Match) -> bool:
        """A number counts only a plural, and a mark before a group is the line's own unless another follows."""
        typed = self.text[at : match.end].lower()
        alone = self.scanner.peek(group.end - len(group.value.word))
        if alone and alone.end > group.end and alone.terminal != "KIND":
            return False  # the start of a name, such as Thug 2
        if match.terminal == "HOW_MANY" and not typed.startswith(("all", "both", "every", "each")):
            is_plural = alone is not None and alone.terminal == "GROUP" and group.value.word not in people.GROUP_WORDS
            return is_plural and typed not in ("0", "1", "one")
        own = self.scanner.peek(at)
        if match.terminal == "STATE" and own and own.terminal in ("NAME", "WORD"):
            rest = (term for _, term in self.scanner.skim(group.end))
            return any(term and term.terminal in ("NAME", "WORD", "TEXT", "PLUS", "MINUS", "MEANS") for term in rest)
        return True

    def _of_groups(self, allowed: Collection[str]) -> Iterator[Match]:
        if self.last in ("HOW_MANY", "STATE", "ORDINAL"):
            yield from people.groups(self.text, self.at, self.vocabulary, singular=True)
        before = [match for match in self._before_a_group(self.at) if match.terminal in allowed]
        yield from before
        word = word_at(self.text, self.at).lower()
        end = self.at + len(word)
        if word == "dead" and self.last not in (*_ENDS_PEOPLE, "VERB"):
            yield from (
                state._replace(terminal="GROUP") for state in people.states(self.text, self.at, self.vocabulary)
            )
        elif word in ("all", "both", "each") and self._somebody_is_named() and self.last != "AND":
            yield Match("SMALL", end, Fit.SETTING)  # the thugs are all dead
        elif word == "both" and not before and self._people_follow(end):
            yield Match("SMALL", end, Fit.SETTING)
        elif word == "all" and not before and (whom := self.scanner.peek(past_space(self.text, end))):
            if whom.terminal == "PERSON" and self.last == "WORD":
                yield Match("SMALL", end, Fit.SETTING)
            elif whom.terminal == "PERSON":
                problem = Misread(f"{quote(self.text[self.at : whom.end])} is only one. Name a group.", word)
                yield Match("GROUP", end, Fit.SETTING, problem=problem)

    def _reason(self, best: Match | None) -> Match | None:
        """It opens with a word such as "because". Plain words after an amount say what that is for."""
        latest = [token.type for token in self.tokens if token.value.value != Role.IDLE]
        signed = latest[-2:] in (["PLUS", "NUMBER"], ["MINUS", "NUMBER"])
        follows_an_amount = signed or latest[-1:] == ["DURATION"]
        needs_no_opener = best is None and (
            self.last in ("PRICE", "SUFFIX") or (follows_an_amount and kinds.TEXT not in self.syntax.whole)
        )
        start = reasons.opener(self.scanner, self.at) or (self.at if needs_no_opener else 0)
        if not (start and words.reasons(self.syntax.verbs)) or self.at < self._no_reason_before:
            return None
        end, self._no_reason_before = reasons.extent(self.scanner, start, [token.value for token in self.tokens])
        return Match("REASON", end, kind=kinds.COMMENT, value=self.text[self.at : end].strip(" ,()")) if end else None

    def _require_one_meaning(self, best: Match, found: list[Match]) -> None:
        """Ask about a stored name that has since become one of the grammar's words."""
        typed = self.text[self.at : best.end]
        is_a_name = any(
            match.fit == Fit.PERSON and match.end == best.end and match.terminal == "PERSON" for match in found
        )
        if is_a_name and not (self.vocabulary.by_bot or pattern("TEXT").match(typed)):
            key = fold(typed)
            own = (*words.small(), *people.GROUP_WORDS, *self.syntax.word_index.exact)
            if key in own or pattern("PRIVACY").fullmatch(typed):
                raise name_or_word(typed)

    def _dash(self, match: Match) -> Match:
        """A dash with a space on each side may be a minus, or may only part two terms."""
        if not (self.text[self.at - 1 : self.at].isspace() and self.text[match.end : match.end + 1].isspace()):
            return match
        after = past_space(self.text, match.end)
        following = self.scanner.peek(after)
        terminal = following.terminal if following else ""
        if self.text[self.at : match.end].isalpha() or (terminal == "NUMBER" and self.last not in _ENDS_PEOPLE):
            return match
        if terminal not in ("NUMBER", "NAME", "WORD", "TEXT", "ARMOR", "PRICE"):
            return match._replace(terminal="LINK")
        word = word_at(self.text, after)
        typed = self.text[self.at : after] + word
        raise Misread(f"Is the dash in {quote(typed)} a minus?", typed, [word, f"-{word}"])

    def _rewrite(self, match: Match) -> None:
        """Put what some words mean in their place."""
        self._rewrites += 1
        if self._rewrites > _MOST_REWRITES:
            raise UserError("That is too much for one line.")
        self._rewritten = (self.text[self.at : match.end], self.at + len(match.value))
        text = f"{self.text[: self.at]}{match.value} {self.text[match.end :].lstrip()}"
        self.scanner = Scanner(text, self.syntax, self.vocabulary)

    def _take(self, match: Match, gap: str, linked: bool) -> Token:
        """Move past a match, and make its token."""
        text = self.text[self.at : match.end]
        kind, value = match.kind, match.value
        try:
            if self.key and match.terminal in self.key.takes - {"PIECE"}:
                value = self.key.read(value or text, self.vocabulary)
            elif match.terminal == "FIGURE" and isinstance(kind, Key):
                value = kind.read(text, self.vocabulary)
            elif value is None and match.terminal in SHAPES:
                kind, read = SHAPES[match.terminal]
                value = read(text, self.vocabulary)
        except BadValue as wanted:
            raise UserError(f"{quote(self._setting(gap + text) if self.key else text)} needs {wanted}.") from None
        if match.terminal not in ("IS", "COLON"):
            self.key = kind if match.terminal == "KEY" and isinstance(kind, Key) else None
        token = Token(match.terminal, text, start_pos=self.at)
        typed, rewritten_to = self._rewritten
        if match.end <= rewritten_to:  # an error quotes what was typed
            text, gap = typed, gap if typed else ""
            self._rewritten = ("", rewritten_to)
        token.value = Term(kind, value, text, rivals=match.rivals, fit=match.fit, gap=gap, linked=linked)
        self.tokens.append(token)
        self.at = match.end
        return token

    def _setting(self, value: str) -> str:
        """The latest key as it was typed, with a value."""
        key, *equals = self.tokens[-1:] if self.last == "KEY" else self.tokens[-2:]
        return "".join([key, *(token.value.gap + token for token in equals), value])

    def unfinished(self, expected: Collection[str], found: str = "") -> UserError:
        """The error for a term that stops short, in the words of what the parser expects."""
        if self.key:
            typed = self._setting(found)
            return Misread(f"{quote(typed)} needs {unknown_words.wanted_by(self.key, self.vocabulary)}.", typed)
        latest = self.tokens[-2:] if self.last in ("IS", "COLON", "PLUS") else self.tokens[-1:]
        typed = "".join(token.value.gap + token for token in latest).strip()
        return Misread(f"{quote(typed)} needs {unknown_words.described(self.allowed(expected))} after it.", typed)

    def _stuck(self, expected: Collection[str], indexes: Indexes) -> UserError:
        word = word_at(self.text, self.at)
        is_within_a_term = self.key is not None or "$END" not in expected
        if is_within_a_term and (not indexes or (self.scanner.peek(self.at) and not self.key)):
            return self.unfinished(expected, found=" " * self.text[self.at - 1].isspace() + word)
        if self.last == "VALUE" and any(token.value.kind == keys.NOTE for token in self.tokens[-3:]):
            note = self.text[self.tokens[-1].start_pos :].partition("#")[0].strip()
            return Misread(
                "A note of several words goes in quotes.", note, [] if privacy.found_in(note) else [f'"{note}"']
            )
        if self.last == "NEW_NAME" and word.isalpha() and "," not in self.text[self._gap_starts : self.at]:
            return new_names.stray_word(self.scanner, self.at, name=self.tokens[-1])
        error = unknown_words.explain(self.scanner, self.at, indexes, in_a_value=self.key is not None)
        if isinstance(error, UnknownWord) and not is_within_a_term:
            before = [token.value for token in self.tokens]
            if before and before[-1].value == "vs":  # vs the siren's song
                self._gap_starts = self.tokens[-1].start_pos or 0
            error.retold = (self.typed, stories.retold(self.scanner, self._gap_starts, self.at, before))
        return error


def name_or_word(typed: str) -> UserError:
    """The question for a name that is also one of the grammar's words."""
    return Misread(
        f"Is {quote(typed)} the name, or the word? A name like that goes in quotes.", typed, [f'"{typed}"', typed]
    )
