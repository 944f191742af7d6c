"""One command's working copy of a table. The table that it starts from is never changed."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Generic, TypeVar, Unpack, cast

from msgspec.structs import replace

from bot.rules.book import AnyBook
from bot.rules.combatant import NOBODY, Combatant, CombatantFields, Due
from bot.rules.dice import Dice
from bot.rules.edition import Edition
from bot.rules.events import Breach, Event, Field, Note, Reason, Refusal, Secret
from bot.rules.table import Table, TableFields
from bot.rules.values import DEAD, Frozen

B = TypeVar("B", bound=AnyBook, covariant=True)
T = TypeVar("T")


class Luck(Frozen):
    """Hero points to spend on the command's first roll."""

    twice: bool  # take the better of two rolls
    qr: int | None = None  # the QR to shift it to
    victim: str = ""  # who pays to make somebody else's roll worse


class Scene(Generic[B]):
    """The latest table, the dice and the events so far. Rules replace its table and add to its events."""

    def __init__(self, table: Table, edition: Edition[Any], dice: Dice, number: int = 0, strict: bool = False) -> None:
        self.start_from(table, edition)
        self.dice = dice
        self.number = number  # the command's own, which is never reused
        self.strict = strict  # the rules refuse players, and never the GM
        self.last_rank = 0  # the highest that anybody has had, since controls name combatants by theirs
        self.luck: Luck | None = None
        self.events: list[Event] = []
        self.details: list[Event] = []  # for the log alone

    def start_from(self, table: Table, edition: Edition[Any]) -> None:
        """Swap the whole table, which may be of another edition or have other house gear."""
        self.table = table
        self.edition = edition
        self.book = cast(B, edition.book)
        self.rules = edition.resolution
        self._worked_out: dict[object, dict[str, tuple[Combatant, Any]]] = {}

    def __getitem__(self, name: str) -> Combatant:
        return self.table.combatants.get(name, NOBODY)

    def update(self, **fields: Unpack[TableFields]) -> None:
        """Change fields of the table."""
        self.table = replace(self.table, **fields)

    def put(self, who: Combatant) -> Combatant:
        """Add a combatant, or replace the one of that name."""
        self.table = replace(self.table, combatants={**self.table.combatants, who.name: who})
        return who

    def change(self, name: str, **fields: Unpack[CombatantFields]) -> Combatant:
        """Change fields of a combatant, and return them as they now are."""
        return self.put(replace(self.table.combatants[name], **fields))

    def for_each_sheet(self, rule: "Callable[[Scene[B], Combatant], T]", names: Iterable[str]) -> dict[str, T]:
        """What a slow rule gives for each of these combatants. It runs again only for a sheet that has changed."""
        known = self._worked_out.setdefault(rule, {})
        found = {}
        for name in names:
            who = self.table.combatants[name]
            if name not in known or known[name][0] is not who:
                known[name] = (who, rule(self, who))
            found[name] = known[name][1]
        return found

    def option(self, name: str) -> bool:
        """Whether the table plays with this optional rule."""
        return name in self.table.options

    def stat(self, who: Combatant, name: str) -> float:
        """A number from their sheet, or else the book's default for it."""
        return who.stats.get(name, self.book.stats.get(name, 0))

    def severity(self, who: Combatant) -> int:
        return self.rules.severity(self.book, who)

    def dead(self, who: Combatant) -> bool:
        return self.severity(who) == DEAD

    def helpless(self, who: Combatant) -> bool:
        """Whether wounds or a condition leave them unable to act."""
        return self.severity(who) >= self.book.helpless_from or any(
            self.book.conditions[name].helpless for name in who.conditions
        )

    def in_hand(self, who: Combatant) -> str:
        """The weapon in the main hand, or else the book's name for none."""
        return who.hands[0] if who.hands else self.book.unarmed

    def mark(self, name: str, condition: str) -> None:
        """Add a condition, in place of any others of its group."""
        rows = self.book.conditions
        group = rows[condition].group
        kept = (old for old in self[name].conditions if old != condition and not (group and rows[old].group == group))
        self.change(name, conditions=(*kept, condition))

    def unmark(self, name: str, *conditions: str) -> None:
        if self[name].has(*conditions):
            self.change(name, conditions=tuple(old for old in self[name].conditions if old not in conditions))

    def plan(self, name: str, due: Due) -> None:
        """Put an entry in the schedule, in place of one of the same kind."""
        kept = [old for old in self[name].schedule if (old.what, old.detail) != (due.what, due.detail)]
        self.change(name, schedule=tuple(sorted([*kept, due], key=lambda entry: entry.at)))

    def cancel(self, name: str, *whats: str, detail: str | None = None) -> None:
        """Take entries of these kinds out of their schedule. With a `detail`, only those that have it."""
        schedule = self[name].schedule
        kept = tuple(due for due in schedule if due.what not in whats or detail not in (None, due.detail))
        if len(kept) < len(schedule):
            self.change(name, schedule=kept)

    def note(self, what: str, who: str = "", other: str = "", **fields: Field) -> None:
        """Add a Note to the events."""
        self.events.append(Note(what, who, other, **fields))

    def make_secret(self, since: int, shared_with: tuple[str, ...] = ()) -> None:
        """Put the events from that index on into one Secret."""
        self.events[since:] = [Secret(tuple(self.events[since:]), shared_with)]

    def breach(self, what: str | Reason, who: str = "", other: str = "", **fields: Field) -> None:
        """Refuse a player what the book forbids. For the GM it is only noted, and play goes on."""
        reason = Note(what, who, other, **fields) if isinstance(what, str) else what
        if self.strict:
            raise Refusal(reason)
        self.events.append(Breach(reason))

    def each(self, step: "Callable[[Scene[B], T], None]", items: Iterable[T]) -> None:
        """Take a step for each item. Exact odds merge equal tables here, so a step may read nothing else."""
        for item in items:
            step(self, item)

    def draw(self, roll: "Callable[[Scene[B]], T]", effect: Callable[[T], Hashable] = lambda value: value) -> T:
        """Play a part that gives a value. Exact odds play it only once for all the dice that follow.

        They merge its runs that leave equal tables and values of the same effect.
        """
        return roll(self)


AnyScene = Scene[AnyBook]
