"""An answer that any front end can show. Its text is plain, but for the marks of bot.markup."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from bot.controls import Button, Form, Menu
from bot.rules.values import Frozen

Tone = Literal["plain", "good", "fair", "bad", "error"]


class File(Frozen):
    name: str
    content: bytes
    alt: str = ""  # set for a picture


@dataclass(slots=True)
class Reply:
    text: str = ""
    private: bool = False
    tone: Tone = "plain"
    buttons: tuple[Button, ...] = ()
    files: tuple[File, ...] = ()
    form: Form | None = None
    ping: str = ""  # the user whose turn or answer it is
    full_text: str = ""  # with the numbers, when the caller is a GM and `text` leaves some out
    later: "Callable[[], Reply] | None" = None  # slow work that makes the real reply, off the event loop
    table: str = ""
    to_gm: bool = False
    forgets: bool = False  # the caller's data is to be erased before this is sent
    board: bool = False  # the table's board needs a look
    other_boards: tuple[str, ...] = ()  # and those of these tables

    menus: tuple[Menu, ...] = ()
    picture: Callable[[], File] | None = None  # slow, and the reply makes sense before it comes
    drawn_from: Hashable = None  # for a board: equal values give the same picture
    lead: int = 1  # the lines that a notification shows
    affected: tuple[str, ...] = ()  # more users to ping
    names: Mapping[str, str] = field(default_factory=dict)  # by user

    # Where it goes.
    number: int = 0  # of the journal entry that was saved for it
    matters: bool = False  # the table must hear of it, if need be by another way
    untold: bool = False  # the store waits to hear that it has arrived
    post: int = 0  # its message goes by this number, for later revisions
    revises: bool = False  # it is a new version of that message
    lasting: bool = False  # that message can be revised after a restart too
    in_place: bool = False  # it replaces the private message whose control was tapped
    dismisses: bool = False  # that private message has done its job
    then: "tuple[Reply, ...]" = ()  # further messages and revisions
