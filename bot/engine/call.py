"""What a handler works with: the line's terms, the table, and who is asking."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from bot.books import edition_of
from bot.engine.registry import find
from bot.engine.request import Order, Question, Request
from bot.errors import Incomplete, NotAllowed, UserError
from bot.language.cursor import ambiguity
from bot.language.terms import Term, Terms, contradiction, quote
from bot.markup import code, person
from bot.replies.reply import Button
from bot.replies.viewer import Viewer
from bot.rules.combatant import NOBODY, Combatant
from bot.rules.scene import AnyScene, Scene
from bot.rules.table import Table
from bot.store.journal import Entry, Link, Saved, Seats
from bot.store.store import Store

BECOME_GM = "Become the GM"


@dataclass(slots=True)
class Call:
    request: Request
    order: Order
    store: Store
    saved: Saved
    seats: Seats
    host: str  # a user who is GM of every table: the console's
    scene: AnyScene
    terms: Terms = field(default_factory=lambda: Terms([]))
    text: str = ""  # the line after the command's name
    comment: str = ""
    mentioned: tuple[str, ...] = ()  # users of whom the command may leave a trace
    privacy: str = ""  # secret or blind
    gms_own: bool = False  # see Entry
    trial: bool = False  # only to see whether the line would work

    # What a handler can ask for, beside its events.
    buttons: list[Button] = field(default_factory=list)
    private: bool = False
    ping: str = ""
    joined: int = 0
    closes: tuple[int, ...] = ()
    rollable: bool = False  # counts as a roll for /fix, even if no die fell
    final: bool = False  # outside undo
    erase: bool = False
    link: Link | None = None
    board: bool = False

    @property
    def user(self) -> str:
        return self.order.user

    @property
    def table(self) -> Table:
        return self.scene.table

    def is_gm(self, user: str) -> bool:
        return user in self.seats.gms or user == self.host

    @property
    def gm(self) -> bool:
        return self.order.by_gm or self.is_gm(self.user)

    def viewer(self) -> Viewer:
        """The caller, for a private reply."""
        return Viewer(self.table.combatants, self.request.user, self.is_gm(self.request.user))

    def seat(self, **fields: object) -> None:
        self.seats = replace(self.seats, **fields)

    def start_from(self, table: Table) -> None:
        """Swap the whole table, which may be of another edition or have other house gear."""
        old = self.scene
        self.scene = Scene(table, edition_of(table), old.dice, old.number, old.strict)
        self.scene.events = old.events

    def setting(self, key: str, default: Any = None) -> Any:
        """A setting that only one edition has."""
        book, term = self.scene.book, self.terms.term(key)
        if term and key not in book.keys and key not in book.stats:
            raise UserError(f"{quote(term.text)} is not part of the {book.edition} edition.")
        return term.value if term else default

    def require_gm(self, why: str = "Only the GM can do that.") -> None:
        if self.gm:
            return
        if not self.seats.gms and not self.host:
            raise Question(f"Become the GM?\n{why} This table has none yet.", BECOME_GM)
        raise NotAllowed(f"{why} Ask {' or '.join(map(person, self.seats.gms[:5] or [self.host]))}.")

    def require_control(self, who: Combatant) -> None:
        if who.name and who.owner != self.user:
            self.require_gm(f"{self.viewer().name(who.name)} is not yours, so that is for the GM.")

    def confirm(self, question: str, label: str) -> None:
        self.terms.finish()
        if not self.order.confirmed:
            raise Question(question, label)

    def visible(self) -> list[Combatant]:
        return [who for who in self.table.combatants.values() if self.gm or who.visibility != "hidden"]

    def character_of(self, user: str) -> Combatant:
        active = self.scene[self.table.active.get(user, "")]
        if active.owner == user or (active in self.visible() and self.is_gm(user)):
            return active
        return next((who for who in reversed(self.table.combatants.values()) if who.owner == user), NOBODY)

    def named(self, terms: Terms | None = None) -> list[Term]:
        """The combatants on the line, by name or by their player, each once."""
        terms = terms or self.terms
        for term in terms.left:
            if term.kind == "person":
                if not (name := self.character_of(self.user if term.value == "me" else term.value).name):
                    raise NotAllowed(f"{person(term.value)} has no character at this table.")
                term.kind, term.value = "combatant", name
        found = terms.latest("combatant", given=None)
        for term in found:
            if other := next((t for t in found if t.value == term.value and t.given != term.given), None):
                raise contradiction(term, other)
        return list({term.value: term for term in found}.values())

    def one_named(self, terms: Terms | None = None) -> Combatant:
        """The one combatant on the line, or NOBODY."""
        found = self.named(terms)
        if len(found) > 1:
            raise UserError(f"This takes one combatant, and the line names {found[0].value} and {found[1].value}.")
        if found and found[0].given is not None:
            (terms or self.terms).left.append(Term("set", found[0].given, found[0].text, layer=found[0].layer))
        return self.scene[found[0].value] if found else NOBODY

    def group(self, dead_too: bool = False) -> list[Combatant]:
        """Those who are named, and the living members of a side if the line says `party` or `npcs`."""
        found = self.named()
        names = [term.value for term in found]
        self.terms.left += [Term("set", t.given, t.text, layer=t.layer) for t in found if t.given is not None]
        for side in ("party", "npcs"):
            if self.terms.flag(side):
                members = (who for who in self.visible() if who.side == side)
                names += [who.name for who in members if dead_too or not self.scene.dead(who)]
                if not names:
                    raise NotAllowed(f"Nobody is on the side “{side}” yet.")
        return [self.scene[name] for name in dict.fromkeys(names)]

    def sheet(self) -> Combatant:
        """The one who is named, or else the caller's character."""
        who = self.one_named()
        return who if who.name else self.need(self.character_of(self.user), "Whose sheet?")

    def subjects(self) -> list[Combatant]:
        """Whom a change is for: the group on the line, or else the caller's character."""
        chosen = self.group() or [self.need(self.character_of(self.user))]
        for who in chosen:
            self.require_control(who)
        return chosen

    def actor(self) -> Combatant:
        """Whoever `as=` names; else whoever is up, if the caller runs them; else the caller's character."""
        if name := self.terms.one("as"):
            self.require_control(self.scene[name])
            return self.scene[name]
        up = self.scene[self.table.fight.up if self.table.fight else ""]
        if up.name and (up.owner == self.user or (not up.owner and self.is_gm(self.user))):
            return up
        return self.character_of(self.user)

    def need(self, who: Combatant, question: str = "Who is it for?") -> Combatant:
        if who.name:
            return who
        others = self.visible()
        if self.gm and others:
            raise Incomplete(f"{question} Name them.", others[0].name)
        raise NotAllowed(f"You have no character here. Make one: {code('/char new Amy firearms=17 pistol kevlar')}")

    def weapon(self, term: Term | None, who: Combatant) -> str:
        """The weapon that a term means in this combatant's hands: one that they carry wins over the catalog's."""
        if term is None:
            return ""
        typed, fits = term.text.lstrip("+-").lower(), term.rivals or (term.value,)
        carried = [weapon.name for weapon in who.weapons]
        ranked: Iterable[list[str]] = (
            [name for name in carried if name in fits],
            [name for name in carried if self.scene.book.base_name(name) in fits],
            [name for name in carried if typed in name.lower() and typed != term.value.lower()],
        )
        choices = next(filter(None, ranked), list(fits))
        if len(choices) > 1 and (held := [name for name in choices if name in who.hands]):
            choices = held
        if len(choices) > 1:
            raise ambiguity(term.text, choices)
        return str(choices[0])

    async def join(self, number: int, *commands: str) -> None:
        """Undo this command with an earlier one. A number that came in with an import points at nothing."""
        entry = await self.store.entry(self.saved.key, number)
        if entry and entry.kind == "change" and find(entry.lines[0])[0].name.startswith(commands):
            self.joined = number

    async def entry(self, number: int) -> Entry:
        entry = await self.store.entry(self.saved.key, number)
        if entry is None:
            raise NotAllowed(f"This table's log has no entry {number}.")
        return entry
