"""The parts of a sifted line: who acts, on whom, with what, and what is only narration."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from bot.corrections.loose_reader import CUE, IDLE, PROSE, Piece
from bot.language import english, keys, kinds
from bot.language.syntax import Syntax

_PEOPLE = (kinds.COMBATANT, kinds.GROUP, kinds.PERSON)
_BEFORE_A_SUBJECT = ("the", "all", "both", "of", "put", "place", "move")
_UNDERGOING = ("is", "was", "has", "gets", "takes", "loses", "suffers")
_GEAR = (kinds.WEAPON, kinds.ARMOR, kinds.GEAR)
# A line has one of each of these groups, so that in "ST to kick the door" the kick is narration.
_ONE_OF = ((kinds.ABILITY, kinds.WEAPON), (kinds.ACTION,), (kinds.HAZARD,), (kinds.LOCATION,))


class Sentence:
    """Each method takes its part out, so that `terms` and `narration` are of what is left."""

    def __init__(self, pieces: Sequence[Piece], syntax: Syntax, opens_with_actor: bool) -> None:
        self.pieces = list(pieces)
        self.syntax = syntax
        self.subjects = self._subjects(opens_with_actor)

    def _places(self, *of: str) -> list[int]:
        return [place for place, piece in enumerate(self.pieces) if piece.kind in of]

    def _word(self, place: int) -> str:
        return self.pieces[place].typed.lower() if 0 <= place < len(self.pieces) else ""

    def _subjects(self, opens_with_actor: bool) -> list[int]:
        """The first names in "Amy and Bob shoot the troll", or the last in "Amy is shot by Bob"."""
        people = self._places(*_PEOPLE)
        if agents := [place for place in people if "by" in (self._word(place - 1), self._word(place - 2))]:
            return agents[:1]
        if not people or any(self._word(place) not in _BEFORE_A_SUBJECT for place in range(people[0])):
            return []
        opening = people[:1]
        while self._word(opening[-1] + 1) == "and" and opening[-1] + 2 in people:
            opening.append(opening[-1] + 2)
        verb = self._word(opening[-1] + 1)
        does_something = verb.endswith("s") and verb not in _UNDERGOING
        return opening if opens_with_actor or does_something or len(people) > len(opening) else []

    def _take(self, places: Sequence[int]) -> list[Piece]:
        taken = [self.pieces[place] for place in places if self.pieces[place].kind != IDLE]
        for place in places:
            self.pieces[place] = Piece(IDLE, "")
        return taken

    def opens_unexplained(self) -> bool:
        """Whether nothing has taken the first word, which may then be a name that the table does not have."""
        return bool(self.pieces) and self.pieces[0].kind not in (IDLE, CUE)

    def names(self) -> list[Piece]:
        return self._take(self._places(*_PEOPLE))

    def subject(self) -> list[Piece]:
        return self._take(self.subjects)

    def objects(self) -> list[Piece]:
        return self._take([place for place in self._places(*_PEOPLE) if place not in self.subjects])

    def actor(self) -> list[Piece]:
        """The subject as an as=. Several act one at a time, so each is another spelling."""
        spellings = tuple(f"as={name}" for piece in self.subject() for name in piece.spellings if name != "me")
        return [Piece(keys.AS, "", spellings)] if spellings else []

    def weapons(self) -> list[Piece]:
        return self._take(self._places(kinds.WEAPON))

    def abilities(self) -> list[Piece]:
        return self._take(self._places(kinds.ABILITY))

    def number(self) -> str:
        numbers = self._take(self._places(kinds.NUMBER, kinds.PLUS)[:1])
        return "".join(number.spellings[0].lstrip("+-−– ") for number in numbers)

    def terms(self) -> list[Piece]:
        self._find_narration()
        opposed = "vs" in self.syntax.words  # then a bare name is who rolls
        actor = self.actor() if keys.AS in self.syntax.keys and not opposed else []
        return [*self._take([place for place, piece in enumerate(self.pieces) if piece.spellings]), *actor]

    def things(self) -> list[str]:
        """Gear by its name, and whatever else the line lists, in quotes."""
        for place in self._places(kinds.NUMBER, kinds.CONDITION):
            if self.pieces[place].kind == kinds.NUMBER and place + 1 in self._places(kinds.WEAPON):
                count, weapon = self._take([place, place + 1])
                self.pieces[place] = replace(weapon, spellings=(f"{weapon.spellings[0]} x{count.typed}",))
            else:
                self._narrate(place)
        if any(piece.scored and piece.kind == kinds.ABILITY for piece in self.pieces):
            return []  # it is a sheet, and no list of things
        gear = [piece.spellings[0] for piece in self._take(self._places(*_GEAR, kinds.TEXT))]
        listed = (thing for run in self.narration() for thing in re.split(r"\band\b|,", run))
        return [*gear, *(f'"{name}"' for thing in listed if (name := trimmed(thing)) and not name.isdecimal())]

    def narration(self) -> list[str]:
        """Each run of prose, with the idle words in and before it."""
        self._find_narration()
        found = list(self._runs())
        self._take(self._places(PROSE))
        return found

    def _runs(self) -> Iterator[str]:
        runs = groupby(self.pieces, key=lambda piece: piece.kind in (PROSE, IDLE) and bool(piece.typed))
        for is_prose, pieces in runs:
            run = list(pieces)
            ends_the_line = run[-1] is self.pieces[-1]
            while run and run[-1].kind == IDLE and not ends_the_line:
                run.pop()
            if is_prose and any(piece.kind == PROSE for piece in run):
                yield " ".join(piece.typed for piece in run).replace(" ,", ",")

    def _narrate(self, place: int) -> None:
        self.pieces[place] = Piece(PROSE, self.pieces[place].typed)

    def _find_narration(self) -> None:
        """Terms that are only a part of the prose, as the number in "3 shots" is."""
        prose = self._places(PROSE)
        for place in self._places(kinds.NUMBER):
            if place - 1 in prose or place + 1 in prose:
                self._narrate(place)
        for group in () if kinds.TEXT in self.syntax.names else _ONE_OF:
            places = [place for place in self._places(*group) if not self.pieces[place].scored]
            for place in places[1:]:
                opposed = any(self._word(between) == "vs" for between in range(places[0], place))
                if place - 1 not in places and not opposed:
                    self._narrate(place)


def trimmed(prose: str) -> str:
    """Without the idle words at either end."""
    words = prose.replace('"', "").split()
    telling = [place for place, word in enumerate(words) if word.isalnum() and not english.is_idle(word)]
    return " ".join(words[telling[0] : telling[-1] + 1]) if telling else ""
