"""What a handler asks for, beside its changes to the scene. Only the engine acts on it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bot.controls import Button
from bot.replies.reply import File, Reply
from bot.store.journal import Link
from bot.store.library import Row
from bot.store.records import Records


@dataclass(slots=True)
class Outcome:
    # For the reply.
    buttons: list[Button] = field(default_factory=list)
    private: bool = False
    ping: str = ""
    board: bool = False  # the table's board needs a look
    picture: Callable[[], File] | None = None
    called: tuple[str, ...] = ()  # more users to ping
    then: list[Reply] = field(default_factory=list)  # further messages
    ways_out: list[Button] = field(default_factory=list)  # for if the rules refuse

    # For the cards.
    leads: bool = False  # the reply takes over as the live card
    anew: bool = False  # in a new message, even after a tap
    closing: bool = False  # as the one that closes a fight
    post: int = 0  # the earlier entry whose message this one fills in

    # For the commit.
    joined: int = 0  # the earlier entry that is undone with this one
    closes: tuple[int, ...] = ()  # the entries that this one undoes
    reopens: tuple[int, ...] = ()  # those that it makes stand again, with the rest as in Commit
    replaces: tuple[int, ...] = ()
    restores: dict[int, Records] = field(default_factory=dict)
    kept: bytes | None = None  # with the entry, until the table's next change
    rollable: bool = False  # counts as a roll for /fix, even if no die fell
    final: bool = False  # outside undo
    erase: bool = False  # the table's journal goes
    link: Link | None = None
    shelved: list[Row] = field(default_factory=list)  # in the caller's library
    mentioned: tuple[str, ...] = ()  # users of whom the command may leave a trace

    @property
    def writes(self) -> bool:
        return bool(
            self.joined
            or self.closes
            or self.reopens
            or self.replaces
            or self.restores
            or self.kept
            or self.erase
            or self.link
            or self.shelved
        )
