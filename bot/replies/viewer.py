"""The one place that decides what an audience may see."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from bot.rules.combatant import NOBODY, Combatant
from bot.rules.events import Event, Secret
from bot.rules.state.clocks import Clock
from bot.rules.table import Table


class Viewer:
    """With no user, everyone in the channel. It remembers whether it held anything back, and from whom."""

    def __init__(
        self, combatants: Mapping[str, Combatant], user: str = "", gm: bool = False, gm_since: int = 0
    ) -> None:
        self.combatants = combatants
        self.user = user
        self.gm = gm
        self.gm_since = gm_since  # the entry from which a GM may read secret notes
        self.masked = False
        self.veiled = False  # it held back something that players may not even know to be there
        self.passed_over_somebody = False  # who is out of sight
        self.owners: set[str] = set()  # players who would see more

    def allow(self, allowed: bool) -> bool:
        if allowed or self.gm:
            return True
        self.masked = True
        return False

    def knows(self, name: str) -> bool:
        is_known = self.gm or not self.combatants.get(name, NOBODY).out_of_sight
        if not is_known:
            self.veiled = self.passed_over_somebody = True
        return is_known

    def knows_side(self, side: str) -> bool:
        """Whether anybody on it is in sight."""
        members = [who for who in self.combatants.values() if who.side == side]
        return not members or self.knows(min(members, key=lambda who: who.out_of_sight).name)

    def sees_numbers(self, name: str) -> bool:
        who = self.combatants.get(name, NOBODY)
        return self.knows(name) and self.allow(not who.name or bool(who.owner) or who.visibility == "open")

    def sees_secrets(self, *names: str) -> bool:
        """Whether the viewer is the GM, or plays one of them."""
        owners = {self.combatants.get(name, NOBODY).owner for name in names} - {""}
        self.owners |= owners
        return self.allow(self.user in owners)

    def sheet(self, who: Combatant) -> Combatant:
        """A combatant, without whatever the GM keeps from the players."""
        if self.gm:
            return who if who.noted_at >= self.gm_since else replace(who, secret_note="")
        known = who.without_secrets()
        if not self.knows(who.aboard):
            known = replace(known, aboard="")
        self.veiled = self.veiled or known is not who
        return known

    def table(self, table: Table) -> Table:
        """The table with each sheet as this viewer may have it."""
        sheets = {name: self.sheet(who) for name, who in table.combatants.items()}
        return replace(table, combatants=sheets, clocks=tuple(self.clocks(table)))

    def clocks(self, table: Table) -> list[Clock]:
        return [clock for clock in table.clocks if self.gm or not clock.secret]

    def witnessed(self, events: Iterable[Event]) -> Iterator[Event]:
        """The events, with each Secret either opened or left out."""
        for event in events:
            if not isinstance(event, Secret):
                yield event
            elif self.sees_secrets(*event.shared_with):
                yield from self.witnessed(event.events)

    def name(self, name: str) -> str:
        return name if self.knows(name) else "Someone"
