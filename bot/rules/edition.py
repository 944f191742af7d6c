"""What an edition offers, so that no other code asks which edition it is."""

from dataclasses import dataclass
from typing import Any, Protocol

from bot.rules.book import Book
from bot.rules.combatant import Combatant
from bot.rules.orders import Blow
from bot.rules.scene import AnyScene
from bot.rules.values import Mod


class Resolution(Protocol):
    """Checks and hits."""

    def score(self, scene: AnyScene, who: Combatant, ability: str) -> int:
        """The Score that a roll uses, with whatever gear adds."""

    def capped(self, score: int) -> tuple[int, tuple[Mod, ...]]:
        """A Score as it counts, and what the excess gives instead."""

    def penalties(self, scene: AnyScene, who: Combatant, ability: str) -> list[Mod]:
        """What wounds, exhaustion and armor do to a roll."""

    def severity(self, book: Any, who: Combatant) -> int:
        """From HEALTHY to DEAD."""

    def fatal_wound(self, book: Any, who: Combatant) -> int: ...

    def weapon_blow(self, scene: AnyScene, who: Combatant, weapon: str, target: str, metres: float | None) -> Blow: ...

    def hit(self, scene: AnyScene, blow: Blow, qr: int) -> None: ...

    def set_wound(self, scene: AnyScene, name: str, level: int) -> None: ...

    def tire(self, scene: AnyScene, name: str, track: str, amount: float) -> None:
        """More tired by that much; less, if it is negative."""

    def fatigue(self, scene: AnyScene, who: Combatant, track: str) -> float:
        """The number on the sheet: a level in the modern edition, and the points left in 1986."""

    def set_fatigue(self, scene: AnyScene, name: str, track: str, value: float) -> None: ...

    def derived(self, scene: AnyScene, who: Combatant) -> dict[str, float]:
        """Figures for the sheet that follow from the rest of it."""


@dataclass(frozen=True)
class Edition:
    book: Book[Any, Any]
    resolution: Resolution
