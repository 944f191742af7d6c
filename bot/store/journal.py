"""What the store keeps beside a table's game."""

from typing import Literal, NamedTuple, TypedDict

from msgspec import field
from msgspec.structs import replace

from bot.markup import Tone
from bot.rules.actions import Hex
from bot.rules.dice import Die
from bot.rules.state.career import Gain
from bot.rules.table import Table
from bot.rules.values import Frozen, Privacy
from bot.store.records import Records

MAX_UNDO = 100  # the journal_trim trigger holds it
MAX_ENTRY = 400_000  # bytes

Kind = Literal["roll", "change", "question", "refusal", "note", "draft", "look"]  # a look only moves the card
Shelf = Literal["character", "npc", "encounter", "roll"]


class Pin(Frozen):
    """Where the board is."""

    channel: str
    message: str = ""
    pinned: bool = False


class Card(Frozen):
    """The one message whose controls are live."""

    post: int
    stamp: int  # its controls carry this, and each action changes it, so a stale or double tap is known
    channel: str
    closing: bool = False  # the fight is over
    fought: tuple[int, ...] = ()  # the ranks of those who were in it
    before: int = 0  # the post of the card that it took over from, which is revised again in case that was lost
    # For its map, by the ranks of combatants.
    trails: dict[int, Hex] = field(default_factory=dict)  # where those who moved last came from
    struck: tuple[int, ...] = ()  # by the latest attack


class UndoneDice(Frozen):
    """The dice of a command that a player has taken back. They fall again if it is sent at the same moment."""

    command: str
    clock: int
    turn: int
    dice: tuple[Die, ...]
    used_by: int = 0  # the entry that has rolled them again


class Namesake(Frozen):
    """A hidden NPC whose name, or a short form of it, has been given to somebody else."""

    name: str  # that they had
    rank: int
    since: int  # the entry that took it
    settled: bool = False  # a GM has since said which of the two they mean


class AutoStop(Frozen):
    """What Auto has stopped for, and will carry on after."""

    attack: int = 0  # the number of one that waits for its defence
    turn: int = 0  # of an NPC who was about to act while players held actions
    holders: tuple[int, ...] = ()  # the ranks of those who have yet to use theirs or let the moment pass


class Seats(Frozen):
    """What undo leaves alone."""

    gms: tuple[str, ...] = ()
    gm_since: dict[str, int] = field(default_factory=dict)  # by GM: the entry from which they may read secret ones
    people: dict[str, str] = field(default_factory=dict)  # display names by user, for a typed @name
    board_channel: str = ""  # where the board should be
    party_pinned: bool = False  # keep it up between fights
    pin: Pin | None = None
    warned: tuple[str, ...] = ()  # the missing permissions that a GM has heard about
    last_used: int = 0  # so that no entry takes the number of an erased one, or one that an imported table holds
    last_rank: int = 0  # see Scene
    card: Card | None = None
    undone: dict[str, tuple[UndoneDice, ...]] = field(default_factory=dict)  # by player
    namesakes: tuple[Namesake, ...] = ()
    hidden_turn_seen: int = 0  # the latest turn of a hidden NPC whose card a GM has been shown
    auto_stop: AutoStop = AutoStop()
    holding_by_auto: tuple[int, ...] = ()  # the ranks of the NPCs whom Auto has left holding an attack
    clocks_told: tuple[int, ...] = ()  # the numbers of the full secret clocks that a GM has heard of


class SeatsFields(TypedDict, total=False):
    gms: tuple[str, ...]
    gm_since: dict[str, int]
    people: dict[str, str]
    board_channel: str
    party_pinned: bool
    pin: Pin | None
    warned: tuple[str, ...]
    last_used: int
    last_rank: int
    card: Card | None
    undone: dict[str, tuple[UndoneDice, ...]]
    namesakes: tuple[Namesake, ...]
    hidden_turn_seen: int
    auto_stop: AutoStop
    holding_by_auto: tuple[int, ...]
    clocks_told: tuple[int, ...]


class Saved(Frozen):
    key: str
    table: Table = Table()
    seats: Seats = Seats()
    number: int = 0  # of the latest entry
    exists: bool = False
    damaged: bool = False  # its records cannot be read, so it stands in empty


class View(Frozen):
    user: str
    text: str


class Views(Frozen, omit_defaults=True):
    """A reply, as each audience may see it."""

    public: str = ""
    gm: str | None = None  # if the GM sees more. Blank keeps it from every GM but one who has an own view
    own: tuple[View, ...] = ()  # for players who see more
    revealed: str = ""  # of a secret one: what everyone would have seen

    def seen_by(self, user: str, gm: bool) -> str:
        if gm and self.gm != "":
            return self.public if self.gm is None else self.gm
        return next((view.text for view in self.own if view.user == user), self.public)


class Entry(Frozen, omit_defaults=True, kw_only=True):
    """One command in the journal."""

    number: int
    at: int
    kind: Kind
    channel: str
    user: str
    name: str
    lines: tuple[str, ...]  # the line, and then the terms of each /fix
    views: Views
    command: str = ""  # its name; blank if format 1 wrote the entry
    dice: tuple[Die, ...] = ()
    joined: int = 0  # the earlier command that is undone with this one
    shown_in: int = 0  # of a note that was secret: the later entry that has shown it to everyone
    closed: bool = False
    privacy: Privacy = ""
    gms_own: bool = False  # a GM's terms are in the lines, and players may neither read nor reuse them
    by_gm: bool = False  # its user was a GM then
    shared: bool = False  # another player's queued action ran as a part of it, or NPCs who played themselves rolled
    offers_seat: bool = False  # a question whose yes makes the user the GM
    tapped: bool = False  # a control sent the line
    post: int = 0  # the message that shows it, if that is not its own: an earlier entry's, or below zero a card
    tone: Tone = "plain"
    brief: str | None = None  # what its message shows, if that is not the whole story
    answers: tuple[str, ...] | None = None  # of a form
    ways: tuple[str, ...] = ()  # lines that are too long for the buttons that offer them
    actor: str | None = None  # the combatant who acted, if the line left that to the bot
    replaces: int = 0  # the entry that this one fixes
    fixer: str = ""  # who sent that fix
    spare: tuple[Die, ...] = ()  # dice of an earlier version, for if a further fix needs them again
    dice_lost: bool = False  # there were too many to keep
    # For the recap. Neither holds anything secret.
    ending: str = ""  # of the fight or the chase that it ended
    gains: tuple[Gain, ...] = ()

    @property
    def sender(self) -> str:
        return self.fixer or self.user

    @property
    def on(self) -> int:
        """The post that shows it."""
        return self.post or self.number

    def marked(self, closed: bool) -> "Entry":
        return replace(self, closed=closed)

    def open_to(self, user: str, channel: str) -> bool:
        """Whether a player may see the lines. Those of others show only where the reply held nothing back."""
        held_back = self.privacy or self.channel != channel or self.view(user, gm=False) != self.view(user, gm=True)
        return not self.gms_own and (self.user == user or not held_back)

    def view(self, user: str, gm: bool) -> str:
        return self.views.seen_by(user, gm)


class Link(Frozen):
    """A channel plays at a table from now on."""

    channel: str
    key: str
    records: Records = field(default_factory=dict)  # of the table, if it is new


class Row(NamedTuple):
    """Of a library."""

    key: str  # the name, folded
    shelf: Shelf
    name: str
    body: str | None  # a document in the export format. None takes the row away


class Commit(Frozen):
    """Everything that one command writes, in one transaction."""

    saved: Saved
    guild: str
    records: Records = field(default_factory=dict)
    request: str = ""
    entry: Entry | None = None
    earlier: Records | None = None
    upload: bytes | None = None
    closes: tuple[int, ...] = ()  # for good
    replaces: tuple[int, ...] = ()  # closed, until the fix is undone
    reopens: tuple[int, ...] = ()
    restores: dict[int, Records] = field(default_factory=dict)  # reopened, with what undo needs
    undelivered: bool = False  # until its reply is known to have arrived
    link: Link | None = None
    visitors: tuple[str, ...] = ()  # users who may be new to the table
    erase: bool = False  # the journal goes first
    rewritten: tuple[Entry, ...] = ()  # earlier entries, as they are to be kept
    shelved: tuple[Row, ...] = ()  # in the library of the entry's user
