"""The one seam through which chance reaches the rules."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Protocol, TypeVar

from bot.rules.events import Impossible
from bot.rules.values import Frozen, Location

T = TypeVar("T")

_RANDOM_QR = (1, 2, 3, 3, 3, 4, 4, 4, 4, 4)
LOCATIONS: tuple[Location, ...] = (
    "left leg",
    "right leg",
    "abdomen",
    "abdomen",
    "chest",
    "chest",
    "chest",
    "left arm",
    "right arm",
    "head",
)


class Die(Frozen, array_like=True):
    """A die that has been rolled or entered."""

    name: str
    sides: int
    face: int
    entered: bool = False


class Dice(Protocol):
    """Where the rules get their dice.

    Rules see a die's reading and never its face, so exact odds need one branch for each reading.
    """

    rolled: list[Die]
    entered: list[tuple[str, int]]  # by name, and not used yet

    def roll(self, name: str, sides: int, read: Callable[[int], T]) -> T:
        """Roll a named die, and return what `read` makes of its face."""


class Roller:
    """The dice of real play.

    Takes a die that was entered by name, else one kept from a roll being redone, else a random one.
    """

    def __init__(self, random: Random, entered: Iterable[tuple[str, int]] = (), kept: Iterable[Die] = ()) -> None:
        self.random = random
        self.entered = list(entered)
        self.kept = list(kept)
        self.rolled: list[Die] = []

    def roll(self, name: str, sides: int, read: Callable[[int], T]) -> T:
        kept = self._take_kept(name, sides)  # used up even if an entered die replaces it
        entered = self._take_entered(name, sides)
        die = entered or kept or Die(name, sides, self.random.randint(1, sides))
        self.rolled.append(die)
        return read(die.face)

    def _take_kept(self, name: str, sides: int) -> Die | None:
        for die in self.kept:
            if die.name == name and die.sides == sides:
                self.kept.remove(die)
                return die
        return None

    def _take_entered(self, name: str, sides: int) -> Die | None:
        for given, face in self.entered:
            if given == name:
                self.entered.remove((given, face))
                if face > sides:
                    raise Impossible("no such face", sides=sides, entered=f"{name}={face}")
                return Die(name, sides, face, entered=True)
        return None


def pick(dice: Dice, name: str, choices: Sequence[T]) -> T:
    """One of the choices, each as likely as the next."""
    if len(choices) == 1:
        return choices[0]
    return dice.roll(name, len(choices), lambda face: choices[face - 1])


def at_most(dice: Dice, name: str, limit: int, sides: int = 10) -> bool:
    """Roll a die, and say whether it shows `limit` or less."""
    return dice.roll(name, sides, lambda face: face <= limit)


def random_qr(dice: Dice) -> int:
    """Roll the QR of a hit that has no attack roll of its own."""
    return pick(dice, "quality", _RANDOM_QR)


def random_location(dice: Dice) -> Location:
    return pick(dice, "location", LOCATIONS)
