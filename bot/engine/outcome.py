"""What a handler asks for, beside its changes to the scene. Only the engine acts on it."""

from collections.abc import Callable
from enum import Enum, auto

from msgspec import Struct, field

from bot.controls import Button
from bot.replies.reply import File, Reply
from bot.store.journal import Entry, Link
from bot.store.library import Row
from bot.store.records import Records


class CardRole(Enum):
    """What a reply is to a fight's live card."""

    NONE = auto()
    LIVE = auto()  # it takes over as the live card
    LIVE_ANEW = auto()  # in a new message, even after a tap
    LIVE_APART = auto()  # and its story has a message of its own too
    CLOSING = auto()  # as the card that closes a fight


class Writes(Struct):
    """What the commit holds beside the table and the command's own entry."""

    joined: int = 0  # the earlier entry that is undone with this one
    closes: tuple[int, ...] = ()  # the entries that this one undoes
    reopens: tuple[int, ...] = ()  # those that it makes stand again, with the rest as in Commit
    replaces: tuple[int, ...] = ()
    restores: dict[int, Records] = field(default_factory=dict)
    kept: bytes | None = None  # with the entry, until the table's next change
    erase: bool = False  # the table's journal goes
    rewritten: tuple[Entry, ...] = ()
    link: Link | None = None
    library: list[Row] = field(default_factory=list)  # for the caller's library


class Outcome(Struct):
    """A handler fills this in as it runs."""

    # For the reply.
    buttons: list[Button] = field(default_factory=list)
    private: bool = False
    line_is_secret: bool = False  # see Envelope
    has_details: bool = False  # even if no die fell
    picture: Callable[[], File] | None = None
    files: tuple[File, ...] = ()  # for if the caller is asked a question
    pings: tuple[str, ...] = ()  # users to ping, beside those whom the events concern
    reminds: bool = False  # the card pings whoever must act, though they have been told before
    then: list[Reply] = field(default_factory=list)  # further messages
    ways_out: list[Button] = field(default_factory=list)  # for if the rules refuse, or the caller is asked

    # For what follows the handler.
    auto: bool = False  # the NPCs play themselves
    stands_in_for: str = ""  # a player's character whose turn plays itself too
    # For the table's other messages.
    card: CardRole = CardRole.NONE
    post: int = 0  # the earlier entry whose message this one fills in
    board: bool = False  # the table's board needs a look

    # For the store.
    writes: Writes = field(default_factory=Writes)
    counts_as_roll: bool = False  # for /fix, even if no die fell
    can_be_revealed: bool | None = None  # if it is secret. By default a roll can be, and nothing else
    shared: bool = False  # see Entry
    outside_undo: bool = False
    mentioned: tuple[str, ...] = ()  # users of whom the command may leave a trace
    forgets_caller: bool = False  # their data is erased at every table, before the reply is sent
