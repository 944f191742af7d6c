"""Binds a line's tokens into terms."""

import re

from bot.errors import UserError
from bot.language import values
from bot.language.cursor import Cursor, Vocabulary, ambiguity
from bot.language.names import Index, fold, numbered
from bot.language.syntax import DICE, KEYS, Key, Syntax
from bot.language.terms import Term, quote
from bot.language.values import BadValue
from bot.rules.hexes import parse_hex
from bot.rules.table import MAX_COMBATANTS

_ADJECTIVES = {"weapon": "adjective", "vehicle": "refit"}
_NEGATIONS = ("not", "no")
JOINERS = ("and", "at", "in", "my", "of", "on", "the", "to", "with")  # these stand between terms as a comma does
_TAG = re.compile(r"([^0-9]+)([0-9]+)")
_SUFFIXED = re.compile(r"([0-9.]+)([^0-9]+)")
_SIZE = re.compile(r"([0-9]+)\s*(?:[x×*]|by)\s*([0-9]+)", re.IGNORECASE)
_HEX_SPAN = re.compile(r"([a-z]+[0-9]+)\s*([-–—:]|to)\s*([a-z]+[0-9]+)", re.IGNORECASE)
_AMOUNT = Key("whole", high=999)
_NUMBER = Key("whole", high=2**53)


class Reader(Cursor):
    def __init__(self, text: str, syntax: Syntax, vocabulary: Vocabulary, dice: bool = False) -> None:
        """`dice` says that the text carries on plain dice, as a /fix can."""
        super().__init__(text, vocabulary)
        self.dice = dice
        self.syntax = syntax
        self.kinds = syntax.kinds
        adjectives = (_ADJECTIVES[kind] for kind in self.kinds if kind in _ADJECTIVES)
        self.names: dict[str, Index] = {"word": syntax.word_index, **vocabulary.select(*self.kinds, *adjectives)}

    def read(self, layer: int = 0) -> list[Term]:
        if "anything" in self.kinds:
            return []
        if self.dice or ("dice" in self.kinds and self._holds_dice()):
            return self._plain_dice(layer)
        terms = self._new_name() if self.syntax.new_name and not layer else []
        while self.type():
            start = self.at
            if self._at_joiner():
                self.next()
                continue
            try:
                term = self._opening() if not terms and not layer else None
                term = term or self._term()
            except BadValue as expected:
                raise UserError(f"{quote(self.source(start))} needs {expected}.") from None
            except UserError as error:
                if terms and terms[-1].kind == "name" and self.tokens[start].type == "WORD":
                    longer = f"{terms[-1].value} {self.tokens[start]}"
                    raise UserError(f'{error} If it is a part of the name, use quotes: "{longer[:80]}"') from None
                raise
            term.text, term.layer = self.source(start), layer
            terms.append(term)
        return self._with_adjectives(terms)

    def _at_joiner(self) -> bool:
        """Unless it ends the line, or begins a name such as The Boss."""
        if self.peek().lower() not in JOINERS or self.type(1) in ("", "COMMENT"):
            return False
        return not any(
            key in index.exact or (kind == "combatant" and stop > self.at + 1 and index.starting(key))
            for stop, key in self.spans()
            for kind, index in self.names.items()
        )

    def _with_adjectives(self, terms: list[Term]) -> list[Term]:
        """Each adjective goes to the next weapon or vehicle, or else to the last."""
        nouns = [place for place, term in enumerate(terms) if term.kind in _ADJECTIVES]
        adjectives = [place for place, term in enumerate(terms) if term.kind in _ADJECTIVES.values()]
        if not nouns:
            return terms
        for place in nouns:
            noun = terms[place]
            own = [terms[at] for at in adjectives if next((n for n in nouns if n > at), nouns[-1]) == place]
            if not own:
                continue
            known = self.vocabulary.indexes[_ADJECTIVES[noun.kind]].exact
            if misfit := next((term for term in own if fold(term.text) not in known), None):
                raise UserError(f"{quote(misfit.text)} is not a modification for {noun.value}.")
            if noun.rivals:
                raise ambiguity(noun.text, noun.rivals)
            noun.value = self.vocabulary.book.qualified(noun.value, [known[fold(term.text)] for term in own])
            noun.text, noun.sign = noun.value, noun.sign or own[0].sign
        return [term for place, term in enumerate(terms) if place not in adjectives]

    def _holds_dice(self) -> bool:
        """A die that is only a part of somebody's name does not count."""
        for place, token in enumerate(self.tokens):
            if token.type == "DIE":
                runs = (fold(self.source(start, place + 1)) for start in range(max(0, place - 3), place + 1))
                if not any(run in self.vocabulary.indexes["combatant"].exact for run in runs):
                    return True
        return False

    def _plain_dice(self, layer: int) -> list[Term]:
        """The arithmetic as one term, for the grammar's other start symbol, and what may stand beside it."""
        terms, text = [], ""
        while self.type():
            gap, start = " " * (not self.touching()), self.at
            if self.type() == "COMMENT" or self.peek().lower() in ("secret", "blind"):
                terms.append(self._term())
                terms[-1].text, terms[-1].layer = self.source(start), layer
            else:
                text += gap + self.next()
        return [Term("dice", text.strip(), text.strip(), layer=layer), *terms]

    def _new_name(self) -> list[Term]:
        terms = []
        if self.type() == "NUMBER" and self.type(1):
            count = self.next()
            if not count.isdigit() or not 1 <= int(count) <= MAX_COMBATANTS:
                raise UserError(f"{quote(count)} is not a count from 1 to {MAX_COMBATANTS}, the most at one table.")
            terms.append(Term("count", int(count), count))
        if self.type() in ("", "COMMENT"):
            return terms
        start, quoted = self.at, self.type() == "QUOTED"
        self.next()
        while not quoted and self.touching():
            self.next()
        text = self.source(start)
        return [*terms, Term("name", " ".join((text[1:-1] if quoted else text).split()), text)]

    def _opening(self) -> Term | None:
        return self.match(self.vocabulary.select(self.syntax.first)) if self.syntax.first else None

    def _term(self) -> Term:
        kind = self.type()
        if kind == "COMMENT":
            return Term("comment", self.next()[1:].strip(), "")
        if kind == "CHANNEL":
            return Term("channel", self.next()[2:-1], "")
        if kind == "PERSON" or ("combatant" in self.kinds and self.peek().lower() == "me"):
            return Term("person", values.person(self), "", given=self._given())
        if kind == "DAMAGE" and "dc" in self.syntax.key_index.exact:
            return Term("DC", values.damage(self.next()), "")
        if kind == "PERCENT":
            return Term("SC", values.number(self.next().rstrip("% "), KEYS["SC"]), "")
        if kind == "EQUALS":
            self.next()
            return Term("set", values.number(self.next(), _AMOUNT, whole=False), "")
        if "duration" in self.kinds and values.at_duration(self) and not self._at_distance():
            return Term("duration", values.duration(self), "")
        if kind == "SIGN" or (self.peek().lower() in _NEGATIONS and self.type(1) not in ("", "COMMENT")):
            return self._signed()
        term = self._setting() or self._name() or self._tagged() or self._measure() or self._one_of_several()
        if term is None and kind == "QUOTED" and "text" in self.kinds:
            term = Term("text", self.next()[1:-1].strip(), "")
        if term is None:
            raise self.unknown({**self.names, "key": self.syntax.key_index})
        return term

    def _one_of_several(self) -> Term | None:
        """gob2 for Goblin 2. Every other reading has been tried, so ST9 is never Stormtrooper 9."""
        tag = _TAG.fullmatch(self.peek())
        if not (tag and len(tag[1]) > 2 and "combatant" in self.kinds) or fold(tag[1]) in map(fold, KEYS):
            return None
        if name := numbered(self.names["combatant"].starting(fold(tag[1])), tag[2]):
            return Term("combatant", name, self.next(), given=self._given())
        return None

    def _at_distance(self) -> bool:
        """Where both can stand, 6m is metres and not minutes."""
        return "distance" in self.kinds and values.at_distance(self)

    def _signed(self) -> Term:
        start = self.at
        if self.type() == "WORD" and (term := self.match(self.names)):
            if self.at > start + 1:
                return term  # a name that begins with the word, such as "not recovered"
            self.at = start
        if self.peek().lower() == "no" and self.syntax.key_index.exact.get(fold(self.peek(1))) == "armor":
            self.at += 2
            return Term("armor", (), "")
        sign = 1 if self.next() == "+" else -1
        if self.type() == "NUMBER":
            return Term("plus", sign * values.number(self.next(), _AMOUNT), "")
        names = {**self.names, **self.vocabulary.select("group" if "modifier" in self.kinds else "")}
        term = self._name(names)
        if term is None and self.type() == "QUOTED" and "text" in self.kinds:
            term = Term("text", self.next()[1:-1].strip(), "")
        if term is None and self.type() == "WORD" and "text" in self.kinds and sign < 0:
            term = Term("text", self.next(), "")
        if term is None:
            raise self.unknown(names) if self.type() else BadValue("a number after it")
        term.sign = sign
        return term

    def _setting(self) -> Term | None:
        """A key with its value. Without an equals sign, a name that starts the same way wins."""
        start, keys = self.at, self.syntax.key_index.exact
        for stop, text in self.spans():
            if text not in keys or self.type() == "QUOTED":
                continue
            explicit = self.type(stop - start) == "EQUALS"
            if not explicit and any(
                other in index.exact for end, other in self.spans() if end >= stop for index in self.names.values()
            ):
                return None
            self.at = stop + explicit
            return self._keyed(keys[text], values.read(self, KEYS[keys[text]]))
        return None

    def _keyed(self, key: str, value: object) -> Term:
        return Term("die", (key, value), "") if key in DICE else Term(key, value, "")

    def _name(self, names: dict[str, Index] | None = None) -> Term | None:
        start = self.at
        term = self.match(names or self.names)
        if term is None:
            return None
        if term.kind == "armor":
            term.given = values.placing(self) or None
        elif term.kind != "word":
            term.given = self._given()
        if term.kind == "ability" and term.given is None and "score" in self.kinds and self.type() == "NUMBER":
            term.given = values.number(self.next(), _AMOUNT)
        term.text = self.source(start)
        return term

    def _given(self) -> float | None:
        """The number in Thug1=2, firearms=17 or Amy=-1."""
        if not self.accept("EQUALS"):
            return None
        sign = -1 if self.accept("SIGN") not in ("", "+") else 1
        amount: float = values.number(self.next().lower().removesuffix("m"), _AMOUNT, whole=False)
        return sign * (int(amount) if amount.is_integer() else amount)

    def _tagged(self) -> Term | None:
        """WP11, QR3 or C4."""
        if self.type() not in ("TAGGED", "DIE", "WORD", "MEASURE"):
            return None
        text, keys = self.peek(), self.syntax.key_index.exact
        if "dt" in keys and re.fullmatch("dt[a-f]", text.lower()):
            return Term("DT", self.next()[2].upper(), "")
        repeats = "x" in keys and re.fullmatch("x1?[0-9]|x20", text.lower())
        if "hex" in self.kinds and not repeats and (term := self._hexes()):
            return term
        tag = _TAG.fullmatch(text)
        if tag is None:
            return None
        head, abilities = fold(tag[1]), self.names.get("ability")
        if abilities and head in abilities.exact:
            self.next()
            return Term("ability", abilities.exact[head], "", given=values.number(tag[2], _AMOUNT))
        if head in keys and KEYS[keys[head]].reads in (*values.WORDS, "metres"):
            self.next()
            key = KEYS[keys[head]]
            return self._keyed(keys[head], values.WORDS.get(key.reads, values.WORDS["decimal"])(tag[2], key))
        return None

    def _hexes(self) -> Term | None:
        """C4, the line C4-C9 or C4 to C9, or the area C4:F7."""
        for length in (3, 1):
            span = _HEX_SPAN.fullmatch(self.source(self.at, self.at + length)) if self.type(length - 1) else None
            if span and (start := parse_hex(span[1])) and (end := parse_hex(span[3])):
                self.at += length
                return Term("hex area" if span[2] == ":" else "hex line", (start, end), "")
        place = parse_hex(self.peek())
        self.at += place is not None
        return Term("hex", place, "") if place else None

    def _measure(self) -> Term | None:
        """2P, 4 AU, 6m, 12x10, or a bare number."""
        for length in (3, 2, 1) if "size" in self.kinds else ():
            if size := _SIZE.fullmatch(self.source(self.at, self.at + length)):
                self.at += length
                return Term("size", (int(size[1]), int(size[2])), "")
        keys, spaced = self.syntax.key_index.exact, self.type() == "NUMBER" and self.type(1) == "WORD"
        suffixed = _SUFFIXED.fullmatch(self.peek() + self.peek(1) * spaced)
        if suffixed and (key := keys.get(fold(suffixed[2]))) and KEYS[key].suffix and self.type(1 + spaced) != "EQUALS":
            self.at += 1 + spaced
            return Term(key, values.WORDS[KEYS[key].reads](suffixed[1], KEYS[key]), "")
        if self._at_distance():
            return Term("range", values.metres(self), "")
        if self.type() == "NUMBER":
            text = self.next()
            return Term(
                "number", values.number(text, _NUMBER, whole="." not in text or "decimal" not in self.kinds), ""
            )
        return None
