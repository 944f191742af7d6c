"""What an edition offers, so that no other code asks which edition it is."""

from dataclasses import dataclass
from typing import Any, Protocol

from bot.rules.book import Book
from bot.rules.combatant import Combatant, Due
from bot.rules.fights import Board
from bot.rules.orders import Attack, Blow, Care, Deed, Guard, Opening, Peril, Waiting
from bot.rules.scene import AnyScene
from bot.rules.values import Mod


class Resolution(Protocol):
    """Checks, hits and healing."""

    def score(self, scene: AnyScene, who: Combatant, ability: str) -> int:
        """The Score that a roll uses, with whatever gear adds."""

    def capped(self, score: int) -> tuple[int, tuple[Mod, ...]]:
        """A Score as it counts, and what the excess gives instead."""

    def penalties(self, scene: AnyScene, who: Combatant, ability: str) -> list[Mod]:
        """What wounds, exhaustion and armor do to a roll."""

    def severity(self, book: Any, who: Combatant) -> int:
        """From HEALTHY to DEAD."""

    def fatal_wound(self, book: Any, who: Combatant) -> int: ...

    def damage_result(self, book: Any, dc: int, qr: int) -> int:
        """The damage table: NO_EFFECT, STUN_ONLY or wounds, for a net DC."""

    def weapon_blow(self, scene: AnyScene, who: Combatant, weapon: str, target: str, metres: float | None) -> Blow: ...

    def hit(self, scene: AnyScene, blow: Blow, qr: int) -> None: ...

    def set_wound(self, scene: AnyScene, name: str, level: int) -> None: ...

    def tire(self, scene: AnyScene, name: str, track: str, amount: float) -> None:
        """More tired by that much; less, if it is negative."""

    def fatigue(self, scene: AnyScene, who: Combatant, track: str) -> float:
        """The number on the sheet: a level in the modern edition, and the points left in 1986."""

    def set_fatigue(self, scene: AnyScene, name: str, track: str, value: float) -> None: ...

    def rest(self, scene: AnyScene, name: str) -> None:
        """A rest begins: schedule what it will give back."""

    def treat(self, scene: AnyScene, care: Care) -> None: ...

    def hazard(self, scene: AnyScene, peril: Peril) -> None: ...

    def fall_due(self, scene: AnyScene, name: str, due: Due, outdoors: bool = False) -> None: ...

    def understands(self, book: Any, due: Due) -> bool:
        """Whether an entry that came from a file is one that `fall_due` can use."""

    def lethal(self, scene: AnyScene, who: Combatant, due: Due) -> bool:
        """Whether this entry could kill."""

    def derived(self, scene: AnyScene, who: Combatant) -> dict[str, float]:
        """Figures for the sheet that follow from the rest of it."""


class Fight(Protocol):
    """Turns, attacks and other actions. Attacks and most actions also work outside a fight."""

    def start(self, scene: AnyScene, opening: Opening) -> None: ...

    def join(self, scene: AnyScene, name: str, position: int) -> None: ...

    def leave(self, scene: AnyScene, names: list[str]) -> None: ...

    def advance(self, scene: AnyScene, to: str) -> None:
        """End the turn. It goes to `to`, or if that is blank to whoever is next."""

    def forget(self, scene: AnyScene, name: str) -> None:
        """Drop what was remembered of a combatant's last actions."""

    def attack(self, scene: AnyScene, order: Attack) -> None: ...

    def defend(self, scene: AnyScene, waiting: Waiting, guard: Guard) -> None: ...

    def act(self, scene: AnyScene, deed: Deed) -> None: ...

    def board(self, scene: AnyScene) -> Board: ...


@dataclass(frozen=True)
class Edition:
    book: Book[Any, Any]
    resolution: Resolution
    fight: Fight
