"""Turns a line that reads like a sentence into lines that might be commands, by the rows of data/intents.csv."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product

from bot.books import listed
from bot.corrections import described_values
from bot.corrections.loose_reader import Piece, sift
from bot.corrections.sentences import Sentence, trimmed
from bot.engine.call import Call
from bot.engine.registry import find
from bot.language import english, kinds
from bot.language.atoms import Atom, Measure
from bot.language.lexer import tokenize
from bot.language.syntax import Syntax
from bot.rules.values import Frozen

MOST_WAYS = 5  # Discord's rows of buttons
NOT_ALLOWED = "(not allowed)"  # as a cue: the line was understood, but is not for this caller or not now

_SLOT = re.compile(r"\{(\w+)\}")
_MAY_BE_EMPTY = ("names", "subject", "actor", "terms")
_SHEET_COMMANDS = ("/char ", "/npc ")
_LAST = ("terms", "words")  # they get what the other slots leave


class Intent(Frozen):
    """What some words mean on the lines of some commands."""

    commands: str
    cues: str = ""  # any one of them, in any of its forms. "give + money" needs both parts
    lines: str = ""  # to offer, with {slots} for parts of the sentence
    why: str = ""

    @property
    def patterns(self) -> list[str]:
        return self.lines.split(" | ") if self.lines else []


class Wording:
    """A failed line, in the bot's spelling."""

    def __init__(self, call: Call, line: str) -> None:
        self.call = call
        typed, _, comment = line.partition(" #")
        self.as_typed = typed.partition(" ")[2]
        self.line, _, reason = english.respelled(typed).partition(" #")
        self.comment = f"{reason} {comment}".strip()
        self.has_percentages = self.line.lower().startswith(_SHEET_COMMANDS) and "%" in self.line
        if self.has_percentages:
            self.line = described_values.with_scores(self.line)
        if self.line.startswith("/char "):
            for thing in call.targets.character_of(call.user).belongings:
                self.line = described_values.in_quotes(self.line, thing)
        head, _, self.text = self.line.partition(" ")
        self.head = head.removeprefix("/").lower()
        self.words = call.vocabulary()
        self.forms = [_forms(atom) for atom in tokenize(self.text)]
        self.names = {word for who in self.words.everyone for word in who.name.lower().split() if word.isalpha()}

    def _rows(self) -> Iterator[Intent]:
        return (row for row in listed("intents", Intent) if self.head in row.commands.split())

    def cued(self) -> Iterator[tuple[Intent, list[str]]]:
        """Each row that has a cue in the line, with its lines filled in."""
        for row in self._rows():
            cue, places = self._cue(row)
            if places:
                yield row, [line for pattern in row.patterns for line in self._filled(pattern, self.text, cue, places)]

    def uncued(self, cues: str = "") -> Iterator[tuple[Intent, list[str]]]:
        for row in self._rows():
            if row.cues == cues:
                yield row, [line for pattern in row.patterns for line in self._filled(pattern, self.text)]

    def sifted(self, syntax: Syntax) -> list[str]:
        """The line's own command, with what is not a term as a comment."""
        command, text = find(self.line)
        sentence = self._sentence(text, syntax)
        has_terms = bool(sentence.terms())
        # On a sheet or the map, a word that is left over may turn the rest round, as in "drop rifle".
        if sentence.narration() and (command.name in ("char", "map") or not has_terms):
            return []
        return self._filled(f"/{command.name} {{terms}}", text, syntax=syntax)

    def _cue(self, row: Intent) -> tuple[str, list[int]]:
        """The first of the row's cues that is there, and its atoms. A word in somebody's name is no cue."""
        forms = [stems if self.names.isdisjoint(stems) else set() for stems in self.forms]
        for cue in filter(None, row.cues.split("; ")):
            found = [_places(part.split(), forms) for part in cue.split(" + ")]
            if all(found):
                return cue, [place for places in found for place in places]
        return "", []

    def _opens_with_a_cue(self) -> bool:
        return any(self.forms[0].intersection(re.split("[; ]", row.cues)) for row in self._rows())

    def _sentence(self, text: str, syntax: Syntax, masked: list[int] | None = None) -> Sentence:
        return Sentence(sift(text, syntax, self.words, masked or ()), syntax, opens_with_actor=self.head == "act")

    def _filled(
        self, pattern: str, text: str, cue: str = "", masked: list[int] | None = None, syntax: Syntax | None = None
    ) -> list[str]:
        """One line for each way of reading the names. None at all, if the text has nothing for a slot."""
        slots = sorted(_SLOT.findall(pattern), key=lambda slot: _LAST.index(slot) if slot in _LAST else -1)
        if syntax is None:
            syntax = find(_SLOT.sub("", pattern))[0].syntax
            if syntax.new_name and self.head != "npc" and any(self.names & forms for forms in self.forms):
                return []  # somebody who is here is not made anew
        if "actor" in slots:
            syntax = replace(syntax, names=(kinds.COMBATANT, *syntax.names))
        if "average" in slots:
            text = described_values.DICE.sub("", text, count=1)
        sentence = self._sentence(text, syntax, masked)
        values = {slot: self._values(slot, sentence, cue) for slot in slots}
        if any(values[slot] == [""] and slot not in _MAY_BE_EMPTY for slot in slots):
            return []
        if values.get("names") == [""] and sentence.opens_unexplained() and not self._opens_with_a_cue():
            return []  # it would act on the caller's character in place of whoever was meant
        narration = sentence.narration() if "terms" in slots else []
        comment = " ".join(filter(None, [*narration, self.comment]))
        lines = (pattern.format_map(dict(zip(values, way, strict=True))) for way in product(*values.values()))
        return [with_comment(line, comment) for line in islice(lines, MOST_WAYS)]

    def _values(self, slot: str, sentence: Sentence, cue: str) -> list[str]:
        match slot:
            case "names":
                return _spellings(sentence.names())
            case "subject":
                return _spellings(sentence.subject())
            case "actor":
                return _spellings(sentence.actor())
            case "object":
                return _spellings(sentence.objects())
            case "weapon":
                return _spellings(sentence.weapons())
            case "ability":
                return _spellings(sentence.abilities()[:1])
            case "each":
                return [spelling for piece in sentence.objects() for spelling in piece.spellings] or [""]
            case "terms":
                return _spellings(sentence.terms())
            case _:
                return [self._value(slot, sentence, cue)]

    def _value(self, slot: str, sentence: Sentence, cue: str) -> str:
        match slot:
            case "number":
                return sentence.number()
            case "share":
                party = [who for who in self.words.everyone if who.side == "party" and not self.words.is_dead(who)]
                number = sentence.number()
                return str(int(number) // len(party)) if party and number.isdecimal() else ""
            case "things":
                return " ".join(sentence.things())
            case "gained":
                return " ".join(f"+{thing}" for thing in sentence.things())
            case "lost":
                return " ".join(f"-{thing}" for thing in sentence.things())
            case "words":
                return trimmed(" ".join(sentence.narration()))
            case "dice":
                return found[0] if (found := described_values.DICE.search(self.text)) else ""
            case "average":
                return described_values.average(found[0]) if (found := described_values.DICE.search(self.text)) else ""
            case "hex":
                others = [piece.value for piece in sentence.objects() if piece.kind == kinds.COMBATANT]
                return described_values.hex_meant(
                    self.call.scene, self.text, beside=others[0] if others else "", way=cue
                )
            case "wait":
                return described_values.wait_until(self.call.scene, self.text)
            case "cue":
                return cue
            case _:
                return self.as_typed.replace('"', "")


def _forms(atom: Atom) -> set[str]:
    """30m counts as its unit."""
    return set(english.stems(atom.amounts[-1].unit if isinstance(atom, Measure) else atom.text))


def _places(phrase: list[str], forms: list[set[str]]) -> range:
    for start in range(len(forms) - len(phrase) + 1):
        if all(word in forms[start + step] for step, word in enumerate(phrase)):
            return range(start, start + len(phrase))
    return range(0)


def with_comment(line: str, comment: str) -> str:
    mark = "" if " #" in line or not comment else "#"
    return " ".join(f"{line} {mark} {comment}".split())


def _spellings(pieces: list[Piece]) -> list[str]:
    return [" ".join(way) for way in islice(product(*(piece.spellings for piece in pieces)), MOST_WAYS)]
