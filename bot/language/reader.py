"""Binds a line's atoms into terms."""

from typing import Any

from bot.errors import Misread, NotAllowed, UserError
from bot.language import atoms, dice_terms, groups, keys, kinds, map_terms, new_names, unknown_words, values
from bot.language.adjectives import ADJECTIVES, attached
from bot.language.cursor import Cursor, Unknown
from bot.language.dice import without_hash
from bot.language.keys import DieKey, Key
from bot.language.kinds import Kind
from bot.language.names import fold, numbered
from bot.language.syntax import Syntax
from bot.language.terms import Term, no_use, quote
from bot.language.values import BadValue
from bot.language.vocabulary import Indexes, Vocabulary

JOINERS = ("and", "at", "in", "my", "of", "on", "the", "to", "with")  # these stand between terms as a comma does
_NEGATIONS = ("not", "no")
_LINE_ENDS = (atoms.End, atoms.Comment)
_LETTERED_TRACKS = {f"dt{letter}": letter.upper() for letter in "abcdef"}
_LARGEST = 2**53


class Reader(Cursor):
    def __init__(self, text: str, syntax: Syntax, vocabulary: Vocabulary, dice: bool = False) -> None:
        """`dice` says that the text carries on plain dice, as a /fix can."""
        super().__init__(without_hash(text) if kinds.DICE in syntax.names else text, vocabulary)
        self.dice = dice
        self.syntax = syntax
        has_dc = syntax.with_dc and any(isinstance(atom, atoms.Damage) for atom in self.atoms)
        self.kinds = (*syntax.with_dc, *syntax.names) if has_dc else syntax.names
        self.writes_a_sheet = syntax.bare_scores and kinds.TEXT in self.kinds
        adjectives = (ADJECTIVES[kind] for kind in self.kinds if kind in ADJECTIVES)
        self.names: Indexes = {kinds.WORD: syntax.word_index, **vocabulary.select(*self.kinds, *adjectives)}

    def read(self, layer: int = 0) -> list[Term[Any]]:
        if self.syntax.needs and self.syntax.needs not in self.names:
            raise NotAllowed(self.syntax.lacking)
        if self.syntax.free_text:
            return []
        if self.dice or (kinds.DICE in self.kinds and dice_terms.are_there(self)):
            terms = dice_terms.read(self)
        else:
            terms = attached(self._terms(opens_line=layer == 0), self.vocabulary)
        for term in terms:
            term.layer = layer
        return terms

    def _terms(self, opens_line: bool) -> list[Term[Any]]:
        terms = new_names.opening(self) if self.syntax.new_name and opens_line else []
        while not self.done:
            if self.syntax.ends_in_a_name and opens_line and (terms or isinstance(self.peek(1), atoms.End)):
                return [*terms, *new_names.closing(self)]
            if self._at_joiner():
                self.next()
                continue
            first = self.peek()
            try:
                term = self._whole_term(self.syntax.first if opens_line and not terms else None)
            except UserError as error:
                if terms and terms[-1].kind == kinds.NEW_NAME and isinstance(first, atoms.Word):
                    longer = f"{terms[-1].value} {first.text}"
                    hint = f'{error} If it is a part of the name, use quotes: "{longer[:80]}"'
                    if isinstance(error, Misread) and error.guesses:
                        raise Misread(hint, error.text, error.guesses, is_word=False) from None
                    raise Misread(hint, f"{terms[-1].text} {first.text}", [f'"{longer}"'], is_word=False) from None
                raise
            terms += self._apart(term)
        return terms

    def _whole_term(self, preferred: Kind[str] | None = None) -> Term[Any]:
        start = self.at
        try:
            term = self.match(self.vocabulary.select(preferred)) if preferred else None
            term = term or self._term()
        except BadValue as expected:
            raise UserError(f"{quote(self.source(start))} needs {expected}.") from None
        except Unknown as unknown:
            raise unknown_words.explain(
                unknown, may_be_quoted=kinds.TEXT in self.kinds, needs_number=self.writes_a_sheet
            ) from None
        term.text = self.source(start)
        return term

    def _apart(self, term: Term[Any]) -> list[Term[Any]]:
        """In Amy=2, the name and the number are two terms, unless the command numbers its names."""
        if term.kind not in (kinds.COMBATANT, kinds.PERSON) or term.given is None or self.syntax.numbered_names:
            return [term]
        number = Term(kinds.SET, term.given, text=term.text)
        term.given = None
        return [term, number]

    def _at_joiner(self) -> bool:
        """Unless it ends the line, or begins a name such as The Boss."""
        if self.word() not in JOINERS or isinstance(self.peek(1), _LINE_ENDS):
            return False
        return not any(
            key in index.exact or (kind == kinds.COMBATANT and stop > self.at + 1 and index.starting(key))
            for stop, key in self.spans()
            for kind, index in self.names.items()
        )

    def _term(self) -> Term[Any]:
        if marked := self._marked() or self._reference() or self._innate():
            return marked
        if kinds.DURATION in self.kinds and values.at_duration(self) and not self._at_distance():
            return Term(kinds.DURATION, values.duration(self))
        negated = self.word() in _NEGATIONS and not isinstance(self.peek(1), _LINE_ENDS)
        if negated or isinstance(self.peek(), atoms.Sign):
            return self._signed()
        term: Term[Any] | None = (
            self._setting()
            or self._name_or_namesakes()
            or self._hexes()
            or self._tagged()
            or self._measure()
            or self._one_of_several()
            or self._text()
            or (groups.named(self) if kinds.COMBATANT in self.kinds else None)
        )
        if term and term.kind == kinds.COMBATANT:
            return groups.run(self, term) or term
        if term is None:
            raise Unknown(self, {**self.names, Kind("key"): self.syntax.key_index})
        return groups.without(self, term)

    def _name_or_namesakes(self) -> Term[Any] | None:
        start = self.at
        try:
            return self._name(self.names)
        except Misread:
            doubt_ends, self.at = self.at, start
            if kinds.COMBATANT in self.kinds and (group := groups.namesakes(self)):
                return group
            self.at = doubt_ends
            raise

    def _marked(self) -> Term[Any] | None:
        """A term that its first atom gives away."""
        if comment := self.accept(atoms.Comment):
            return Term(kinds.COMMENT, comment.body)
        if channel := self.accept(atoms.Channel):
            return Term(kinds.CHANNEL, channel.channel)
        if percent := self.accept(atoms.Percent):
            return self._keyed(keys.SC, self.over(percent.number))
        if self.accept(atoms.Equals):
            return Term(kinds.SET, values.decimal_number(self.next()))
        atom = self.peek()
        if isinstance(atom, atoms.Mention | atoms.Handle) or (self.word() == "me" and kinds.COMBATANT in self.kinds):
            return Term(kinds.PERSON, values.person(self), given=self._given())
        if isinstance(atom, atoms.Damage) and keys.DC in self.syntax.keys:
            return self._keyed(keys.DC, self)
        return None

    def _reference(self) -> Term[Any] | None:
        key = keys.REFERENCES.get(self.word())
        if key is None or not isinstance(self.peek(1), atoms.Equals):
            return None
        self.at += 2
        number = key.read(self)
        if key not in (keys.WHO, keys.BY):
            return Term(key, number)
        if number not in self.vocabulary.numbered:
            raise NotAllowed("They are no longer at this table.")
        return Term(kinds.COMBATANT if key is keys.WHO else keys.AS, self.vocabulary.numbered[number])

    def _innate(self) -> Term[str] | None:
        """claws=DC8M"""
        label, damage = self.peek(), self.peek(2)
        is_one = isinstance(self.peek(1), atoms.Equals) and isinstance(damage, atoms.Damage)
        if not (self.writes_a_sheet and is_one and isinstance(label, atoms.Word | atoms.Quoted)):
            return None
        self.at += 2
        return Term(kinds.WEAPON, new_names.innate_weapon(label.text, values.damage(self)))

    def _text(self) -> Term[str] | None:
        quoted = self.accept(atoms.Quoted) if kinds.TEXT in self.kinds else None
        if quoted is None:
            return None
        if isinstance(self.peek(), atoms.Equals) and self.word(1).startswith("qr"):
            self.next()
            return Term(kinds.POWER, quoted.inside, given=values.qr(self))
        return Term(kinds.TEXT, quoted.inside, given=self._given())

    def _one_of_several(self) -> Term[str] | None:
        """gob2 for Goblin 2. Every other reading has been tried, so ST9 is never Stormtrooper 9."""
        atom = self.peek()
        if not (isinstance(atom, atoms.Tagged) and len(atom.tag) > 2 and kinds.COMBATANT in self.kinds):
            return None
        name = numbered(self.names[kinds.COMBATANT].starting(fold(atom.tag)), atom.number.text)
        if not name or keys.is_key(fold(atom.tag)):
            return None
        self.next()
        return Term(kinds.COMBATANT, name, given=self._given())

    def _at_distance(self) -> bool:
        """Where both can stand, 6m is metres and not minutes."""
        return kinds.DISTANCE in self.kinds and values.at_distance(self)

    def _signed(self) -> Term[Any]:
        start = self.at
        if isinstance(self.peek(), atoms.Word) and (longer := self.match(self.names)):
            if self.at > start + 1:
                return longer  # a name that begins with the word, such as "not recovered"
            self.at = start
        if self.word() == "no" and self.syntax.key(fold(self.word(1))) is keys.ARMOR:
            self.at += 2
            return Term(keys.ARMOR, ())
        sign = 1 if self.next().text == "+" else -1
        if number := self.accept(atoms.Number):
            if isinstance(self.atoms[start], atoms.Word):  # range 20 not 10
                raise no_use(self.source(start))
            return Term(kinds.PLUS, sign * values.whole_number(number))
        names = dict(self.names)
        if kinds.MODIFIER in self.kinds:
            names |= self.vocabulary.select(kinds.MODIFIER_GROUP)
        term = self._name(names) or self._text()
        if term is None and sign < 0 and kinds.TEXT in self.kinds and (word := self.accept(atoms.Word)):
            term = Term(kinds.TEXT, word.text)
        if term is None:
            raise BadValue("a number after it") if self.done else Unknown(self, names)
        term.sign = sign
        return term

    def _setting(self) -> Term[Any] | None:
        """A key with its value. Without an equals sign, a name that starts the same way wins."""
        if isinstance(self.peek(), atoms.Quoted):
            return None
        for stop, text in self.spans():
            key = self.syntax.key(text)
            if key is None:
                continue
            if not isinstance(self.peek(stop - self.at), atoms.Equals) and self._starts_a_name(stop):
                return None
            self.at = stop
            self.accept(atoms.Equals)
            if (
                key is keys.AGAINST
                and kinds.EDGE in self.kinds
                and (quirk := self.match(self.vocabulary.select(kinds.EDGE)))
            ):
                return Term(kinds.HINDRANCE, quirk.value)
            return self._actors() if key is keys.AS else self._keyed(key, self)
        return None

    def _actors(self) -> Term[Any]:
        try:
            actor = self._keyed(keys.AS, self)
            group = groups.run(self, actor)
        except Unknown:
            if (group := groups.named(self)) is None:
                raise
        return Term(kinds.ACTORS, group.value) if group else actor

    def _starts_a_name(self, stop: int) -> bool:
        at_least_as_long = (text for end, text in self.spans() if end >= stop)
        return any(text in index.exact for text in at_least_as_long for index in self.names.values())

    def _keyed(self, key: Key[Any], value_at: Cursor) -> Term[Any]:
        if isinstance(key, DieKey):
            return Term(kinds.DIE, (str(key), key.read(value_at)))
        return Term(key, key.read(value_at))

    def _name(self, names: Indexes) -> Term[str] | None:
        term = self.match(names)
        if term is None:
            return None
        if term.kind == kinds.ARMOR:
            term.placing = values.placing(self)
        elif term.kind != kinds.WORD:
            term.relative = isinstance(self.peek(), atoms.Equals) and self.word(1) == "+"
            term.given = self._given()
        wants_score = term.kind == kinds.ABILITY and term.given is None and self.syntax.bare_scores
        if wants_score and (score := self.accept(atoms.Number)):
            term.given = values.whole_number(score)
        return term

    def _given(self) -> float | None:
        """The number in Thug1=2, Thug1=2m, firearms=17 or Amy=-1."""
        if not self.accept(atoms.Equals):
            return None
        sign = self.accept(atoms.Sign)
        atom = self.next()
        if isinstance(atom, atoms.Measure) and [amount.unit for amount in atom.amounts] == ["m"]:
            atom = atom.amounts[0].number
        number = values.decimal_number(atom)
        if sign:
            number *= sign.value
        return int(number) if number.is_integer() else number

    def _hexes(self) -> Term[Any] | None:
        """Where both can stand, x2 is two attacks and not a hex."""
        atom = self.peek()
        repeats = isinstance(atom, atoms.Tagged) and atom.tag.lower() == "x" and atom.number.value <= values.MAX_TASKS
        if kinds.HEX not in self.kinds or (repeats and keys.TIMES in self.syntax.keys):
            return None
        return map_terms.hexes(self)

    def _tagged(self) -> Term[Any] | None:
        """WP11, QR3 or DTa."""
        if keys.DT in self.syntax.keys and self.word() in _LETTERED_TRACKS:
            return Term(keys.DT, _LETTERED_TRACKS[self.next().text.lower()])
        atom = self.peek()
        if not isinstance(atom, atoms.Tagged):
            return None
        tag = fold(atom.tag)
        ability = self.names[kinds.ABILITY].exact.get(tag) if kinds.ABILITY in self.names else None
        key = self.syntax.key(tag)
        if not (ability or key):
            return None
        self.next()
        if key and not ability:
            return self._keyed(key, self.over(atom.number))
        return Term(kinds.ABILITY, ability, given=values.whole_number(atom.number))

    def _measure(self) -> Term[Any] | None:
        """12x10, 2P, 4 AU, 6m, or a bare number."""
        if kinds.SIZE in self.kinds and (size := map_terms.size(self)):
            return size
        if suffixed := self._suffixed():
            return suffixed
        if self._at_distance():
            return Term(kinds.DISTANCE, values.metres(self))
        number = self.accept(atoms.Number)
        if number is None:
            return None
        if kinds.DECIMAL in self.kinds:
            return Term(kinds.DECIMAL, values.decimal_number(number, high=_LARGEST))
        return Term(kinds.NUMBER, values.whole_number(number, high=_LARGEST))

    def _suffixed(self) -> Term[Any] | None:
        match self.peek(), self.peek(1):
            case atoms.Measure(amounts=[atoms.Amount(number=number, unit=unit)]), _:
                length = 1
            case atoms.Number() as number, atoms.Word(text=unit):
                length = 2
            case _:
                return None
        key = self.syntax.key(fold(unit))
        if key is None or not key.suffix or isinstance(self.peek(length), atoms.Equals):
            return None
        self.at += length
        return self._keyed(key, self.over(number))
