"""What a handler works with: the line, the caller's rights, the targets, the scene and the outcome."""

from collections.abc import Sequence
from random import Random
from typing import Unpack

from msgspec.structs import replace

from bot.books import edition_of
from bot.engine.line import Line
from bot.engine.order import Order, Relayed, Typed
from bot.engine.outcome import Outcome
from bot.engine.request import Request
from bot.engine.rights import Rights
from bot.engine.targets import Targets
from bot.errors import Question
from bot.language.terms import Terms
from bot.language.vocabulary import Vocabulary
from bot.replies.viewer import Viewer
from bot.rules.combat.secrets import without_secrets
from bot.rules.dice import Roller
from bot.rules.scene import AnyScene, Scene
from bot.rules.table import Table
from bot.store.journal import Saved, Seats, SeatsFields
from bot.store.queries import Queries


class Call:
    """One run of one order. A handler reads its line, changes its scene and fills in its outcome."""

    def __init__(
        self,
        request: Request,
        order: Order,
        saved: Saved,
        *,
        store: Queries,
        random: Random,
        host: str,
        erred_after: int = -1,
    ) -> None:
        self.request = request
        self.order = order
        self.saved = saved
        self.store = store
        self.erred_after = erred_after  # the entry after which the caller last had an error
        self.trial = False  # only to see whether the line would work
        self.start = order.table or saved.table
        self.roller = Roller(random, kept=order.kept_dice)
        self.scene: AnyScene = Scene(self.start, edition_of(self.start), self.roller, number=saved.number + 1)
        self.scene.last_rank = max([saved.seats.last_rank, *(who.rank for who in saved.table.combatants.values())])
        self.line = Line()
        self.rights = Rights(order.user, saved.seats, host=host, by_gm=order.by_gm)
        self.targets = Targets(self.scene, self.line, self.rights, usual=order.actor)
        self.outcome = Outcome()

    @property
    def key(self) -> str:
        """The table's key in the store."""
        return self.saved.key

    @property
    def user(self) -> str:
        """Whose line this is. For a fix or an Allow, that need not be who sent the request."""
        return self.order.user

    @property
    def table(self) -> Table:
        return self.scene.table

    @property
    def terms(self) -> Terms:
        return self.line.terms

    @property
    def replaces(self) -> tuple[int, ...]:
        """The entries that a fix takes the place of."""
        return (self.order.fixes.number,) if self.order.fixes else self.outcome.writes.replaces

    @property
    def revised(self) -> dict[int, bool]:
        """The entries that it undoes, fixes, answers or brings back, and whether each is closed now."""
        closed = (*self.outcome.writes.closes, *self.order.closes, *self.replaces)
        return dict.fromkeys((*self.outcome.writes.reopens, *self.outcome.writes.restores), False) | dict.fromkeys(
            closed, True
        )

    @property
    def stamp(self) -> int:
        """What a control must carry to act on the live card."""
        return self.seats.card.stamp if self.seats.card else 0

    @property
    def seats(self) -> Seats:
        return self.rights.seats

    def seat(self, **fields: Unpack[SeatsFields]) -> None:
        """Change what undo leaves alone, such as the GMs or the live card."""
        self.rights.seats = replace(self.seats, **fields)

    def name_gms(self, users: Sequence[str]) -> None:
        """Seat more GMs. Earlier secret rolls and notes pass to them only from a GM who could read those."""
        since = self.seats.gm_since
        start = since.get(self.request.user, 0) if self.rights.is_gm(self.request.user) else self.scene.number
        new = [user for user in dict.fromkeys(users) if user not in self.seats.gms]
        self.seat(gms=(*self.seats.gms, *new), gm_since=since | dict.fromkeys(new, start))

    def keep_board_here(self) -> None:
        """Have the board pinned in this channel, if the bot can post in it."""
        if not self.request.place.outside:
            self.seat(board_channel=self.request.place.channel)

    def fork(self, order: Order) -> "Call":
        """A call for another order from the same request, at the table as it was saved."""
        random = self.roller.random
        return Call(
            self.request,
            order,
            self.saved,
            store=self.store,
            random=random,
            host=self.rights.host,
        )

    def start_from(self, table: Table) -> None:
        """Swap the scene's whole table for another."""
        self.scene.start_from(table, edition_of(table))

    def only_look(self) -> None:
        """For a handler that changes nothing. The chances that it shows a player then leave out secret effects."""
        if not self.rights.gm:
            self.start = self.scene.table = without_secrets(self.table)

    def viewer(self) -> Viewer:
        """What the caller may see in a private reply."""
        user = self.request.user
        return Viewer(self.table.combatants, user, gm=self.rights.is_gm(user), gm_since=self.rights.gm_since(user))

    def vocabulary(self) -> Vocabulary:
        """Everything that the caller can name at this table."""
        people = {**self.seats.people, **self.request.people, self.request.user: self.request.name}
        everyone = known = self.targets.visible()
        if not self.rights.gm:
            everyone = [who.without_secrets() for who in everyone]
            known = [who for who in everyone if who.owner]
        return Vocabulary(
            self.scene.book,
            everyone,
            known=known,
            people=people,
            clocks=[clock.name for clock in self.table.clocks] if self.rights.gm else (),
            by_bot=self.order.written_by_bot,
            is_dead=self.scene.dead,
        )

    def answers(self, boxes: int) -> tuple[str, ...]:
        """What was typed in the form that sent the line. Empty if no form did."""
        return (*self.order.answers, *[""] * boxes)[:boxes] if self.order.answers is not None else ()

    def run(self, line: str) -> Order:
        """An order for another line that the bot has written, to return from a handler."""
        return Order((line,), self.user, self.order.name, origin=Relayed())

    def run_instead(self, opening: str) -> Order:
        """An order for this line's text after another opening, which reads all of it afresh."""
        self.terms.use(*self.terms.left)
        order = self.run(f"/{opening} {self.line.text}")
        return order if self.order.written_by_bot else replace(order, origin=Typed())

    def confirm(self, question: str, label: str, milder: str = "") -> None:
        """Stop to ask the question, unless the caller has said yes to it already."""
        self.terms.finish()
        if not self.order.confirmed:
            raise Question(question, label, milder=milder)
