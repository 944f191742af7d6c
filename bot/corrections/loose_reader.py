"""Reads a line forgivingly: the terms that a command knows, and the prose between them."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from bot.errors import Misread, UserError
from bot.language import atoms, english, kinds, unknown_words
from bot.language.cursor import Unknown
from bot.language.kinds import Kind
from bot.language.lexer import tokenize
from bot.language.names import NAMED_KINDS, fold, short_names, typeable
from bot.language.reader import Reader
from bot.language.syntax import Syntax
from bot.language.terms import Term
from bot.language.values import BadValue
from bot.language.vocabulary import Vocabulary

PROSE = Kind[str]("prose")
IDLE = Kind[str]("idle")
CUE = Kind[str]("cue")  # a word whose meaning the caller has taken already

_PREAMBLE = (IDLE, CUE, kinds.COMBATANT, kinds.GROUP, kinds.PERSON)  # what may come before the word that says most
_LONG_WORD = 7
_SHORTEST_WORD = 3  # below this, an idle word such as "in" is never a name


@dataclass(frozen=True)
class Piece:
    kind: Kind[Any]
    typed: str
    spellings: tuple[str, ...] = ()  # as a line takes it. A name that fits several people has one for each
    scored: bool = False
    value: Any = ""  # the term's


class _Sifter(Reader):
    def __init__(self, text: str, typed: str, syntax: Syntax, vocabulary: Vocabulary, masked: Collection[int]) -> None:
        """`text` is `typed`, or that with some of its words respelled."""
        super().__init__(text, syntax, vocabulary)
        self.typed = Reader(typed, syntax, vocabulary)
        self.masked = masked
        self.mended = [atom.text for atom in self.atoms]
        self.scored: dict[str, int] = {}  # the abilities that another game's word has set, and where

    def pieces(self) -> list[Piece]:
        found = self._new_name() if self.syntax.new_name else []
        while not self.done:
            if found and found[-1].kind in (PROSE, kinds.CONDITION) and self._after_a_comma():
                found.append(Piece(IDLE, ","))
            found.append(self._piece(opens=all(piece.kind in _PREAMBLE for piece in found)))
        return found

    def _after_a_comma(self, ahead: int = 0) -> bool:
        return "," in self.text[self.peek(ahead - 1).end : self.peek(ahead).start]

    def _piece(self, opens: bool) -> Piece:
        start = self.at
        if start in self.masked and not isinstance(self.peek(), atoms.Measure):
            return Piece(CUE, self.next().text)
        if piece := self._known(opens) or self._foreign_score(start) or self._stray(start) or self._namesakes(start):
            return piece
        self.at = start + 1
        atom = self.atoms[start]
        typed = self.typed.source(start, self.at)
        if english.is_idle(typed) or not fold(typed):
            self._respell(start, self._stems(typed))
            return Piece(IDLE, typed)
        if self.writes_a_sheet and self._means(kinds.TEMPLATE, atom.text):
            return Piece(kinds.TEMPLATE, typed, (f"like={self._means(kinds.TEMPLATE, atom.text)}",))
        self._respell(start, self._stems(typed) or self._slips(typed, opens))
        return Piece(PROSE, typed)

    def _known(self, opens: bool) -> Piece | None:
        start = self.at
        first = self.peek().text
        try:
            term = self._term()
        except Misread as doubt:
            people = self.vocabulary.indexes[kinds.COMBATANT].exact
            if doubt.guesses and all(fold(guess) in people for guess in doubt.guesses) and not english.is_idle(first):
                return Piece(kinds.COMBATANT, self.typed.source(start, self.at), tuple(doubt.guesses))
            return None
        except (UserError, BadValue, Unknown):
            return None
        term.text = self.source(start)
        if not self._is_meant(term, first, opens):
            return None
        if term.kind == kinds.WEAPON:
            meant = self._means(term.kind, term.text)
            if meant and meant != term.value:
                term.text = typeable(meant)  # a bat is no Battle Rifle
        if self.writes_a_sheet and term.kind == kinds.WEAPON and self._at_a_score(term):
            term.text += f"={self.next().text}"
        if self.writes_a_sheet and term.kind == kinds.WORD and self._accept_a_number():
            return Piece(PROSE, self.typed.source(start, self.at))  # dodge=6 is no standing order to dodge
        kind = kinds.GROUP if term.text.lower() in ("party", "npcs") else term.kind
        typed = self.typed.source(start, self.at)
        return Piece(kind, typed, (term.text,), scored=term.given is not None, value=term.value)

    def _accept_a_number(self) -> bool:
        """With or without an equals sign."""
        ahead = 1 if isinstance(self.peek(), atoms.Equals) else 0
        if not isinstance(self.peek(ahead), atoms.Number | atoms.Measure):
            return False
        self.at += ahead + 1
        return True

    def _stray(self, start: int) -> Piece | None:
        """Another command's setting stays whole, or the 20 of "range=20" would be taken for a Score."""
        self.at = start
        is_a_setting = self.accept(atoms.Word) and isinstance(self.peek(), atoms.Equals)
        if is_a_setting and not self.writes_a_sheet and self._accept_a_number():
            return Piece(PROSE, self.typed.source(start, self.at))
        return None

    def _namesakes(self, start: int) -> Piece | None:
        """A word that several names have, as "guard" in Town Guard 1 and 2."""
        word = self.atoms[start].text
        bearers = [typeable(who.name) for who in self.vocabulary.everyone if fold(word) in short_names(who.name)]
        if not bearers or kinds.COMBATANT not in self.kinds:
            return None
        self.at = start + 1
        return Piece(kinds.COMBATANT, word, tuple(bearers))

    def _at_a_score(self, weapon: Term[str]) -> bool:
        """As in "rifle 12". After a grenade, or before another word, the number is a count."""
        is_bare = weapon.given is None and not weapon.sign and not self.vocabulary.book.weapon(weapon.value).grenade
        ends = isinstance(self.peek(1), atoms.End) or self._after_a_comma(ahead=1)
        return is_bare and isinstance(self.peek(), atoms.Number) and ends

    def _foreign_score(self, start: int) -> Piece | None:
        """Another game's skill with a number: ours if it has one to spare, and otherwise one of the sheet's own."""
        if not self.writes_a_sheet:
            return None
        self.at = start
        for stop, key in list(self.spans()):
            ability = self._means(kinds.ABILITY, key)
            self.at = stop
            self.accept(atoms.Equals)
            if ability and (score := self.accept(atoms.Number)):
                is_named_too = fold(ability) != key and fold(ability) in (fold(atom.text) for atom in self.atoms)
                is_taken = is_named_too or self.scored.setdefault(ability, start) != start
                name = f'"{self.source(start, stop)}"' if is_taken else ability
                return Piece(kinds.ABILITY, self.typed.source(start, self.at), (f"{name}={score.text}",), scored=True)
        return None

    def _is_meant(self, term: Term[Any], first: str, opens: bool) -> bool:
        """English is full of words that happen to start a name, as "car" does Cars."""
        if term.kind == kinds.GROUP and term.text.lower() == "all" and isinstance(self.peek(), atoms.Word):
            return False  # "all the goblins" are not everyone, even where there are none
        is_slight = len(term.text) < _SHORTEST_WORD or term.kind == kinds.EDGE
        if is_slight and english.is_idle(term.text) and term.text != term.value:
            return False
        if self.writes_a_sheet and term.kind == kinds.ABILITY and term.given is None and not term.sign:
            return isinstance(self.peek(), atoms.Sign)
        if term.kind not in NAMED_KINDS or term.given is not None or term.sign or self._means(term.kind, term.text):
            return True
        return not english.is_idle(first) and (opens or term.kind == kinds.COMBATANT)

    def _means(self, kind: Kind[Any], text: str) -> str:
        index = self.vocabulary.indexes.get(kind)
        key = fold(text.partition(":")[0])
        return (index.exact.get(key) or index.everyday.get(key, "")) if index else ""

    def _respell(self, place: int, meanings: list[str]) -> None:
        words = (meaning.rstrip(" 0123456789") for meaning in meanings)
        fitting = [word for word in words if len(tokenize(word)) == 1]
        if fitting and isinstance(self.atoms[place], atoms.Word):
            self.mended[place] = fitting[0]

    def _stems(self, word: str) -> list[str]:
        """The command's words that this one is a form of."""
        known = [index for kind, index in self.names.items() if kind != kinds.EDGE]
        forms = [form for stem in english.stems(word)[1:] for form in (stem, f"{stem}ing")]
        return [form for form in forms if any(form in index.exact or form in index.everyday for index in known)]

    def _slips(self, word: str, opens: bool) -> list[str]:
        """In the narration, "wall" is no slip for "will"."""
        if self.writes_a_sheet and (ability := self._means(kinds.ABILITY, word)):
            return [ability]  # a sheet takes another game's attribute only by this game's name for it
        near = unknown_words.nearest(fold(word), self.names)
        if opens or len(word) >= _LONG_WORD:
            return near
        return [name for name in near if sorted(fold(name)) == sorted(fold(word)) or self._means(kinds.COMBATANT, name)]

    def _new_name(self) -> list[Piece]:
        """A count, and as many words as come before the first term."""
        found = []
        self._pass_idle_words()
        if count := self.accept(atoms.Number):
            found.append(Piece(kinds.COUNT, count.text, (count.text,)))
        self._pass_idle_words()
        start = self.at
        self.next()
        while self._goes_on_with_a_name():
            self.next()
        if isinstance(self.peek(), atoms.Equals):
            return [*found, Piece(PROSE, self.source(start))]
        name = self.source(start).strip('"“”')
        if count and count.value > 1:
            name = next(iter(english.singulars(name)), name)
        name = name[:1].upper() + name[1:]
        return [*found, Piece(kinds.NEW_NAME, name, (name if name.isalnum() else f'"{name}"',))] if name else found

    def _pass_idle_words(self) -> None:
        while not self.done and (english.is_idle(self.word()) or self.at in self.masked):
            self.next()

    def _goes_on_with_a_name(self) -> bool:
        start = self.at
        if not isinstance(self.peek(), atoms.Word) or self._after_a_comma():
            return False
        has_a_value = isinstance(self.peek(1), atoms.Number | atoms.Equals)
        is_prose = self._piece(opens=False).kind == PROSE and self.mended[start] == self.atoms[start].text
        self.at = start
        return is_prose and not has_a_value

    def respelled(self) -> str:
        text = self.text
        for atom, word in reversed(list(zip(self.atoms, self.mended, strict=True))):
            text = text[: atom.start] + word + text[atom.end :]
        return text


def sift(text: str, syntax: Syntax, vocabulary: Vocabulary, masked: Collection[int] = ()) -> list[Piece]:
    """`masked` is the places of the atoms that are cues."""
    sifter = _Sifter(text, text, syntax, vocabulary, masked)
    pieces = sifter.pieces()
    mended = sifter.respelled()
    if mended == text or len(tokenize(mended)) != len(tokenize(text)):
        return pieces
    return _Sifter(mended, text, syntax, vocabulary, masked).pieces()
