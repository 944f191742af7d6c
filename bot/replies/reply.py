"""An answer that any front end can show. Its text is plain, but for the marks of bot.markup."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from bot.rules.values import Frozen

Tone = Literal["plain", "good", "fair", "bad", "error"]


class Button(Frozen):
    """A stored command line."""

    label: str
    line: str
    primary: bool = False


class File(Frozen):
    name: str
    content: bytes
    alt: str = ""  # set for a picture


class Form(Frozen):
    """Boxes of text. What is typed in them is added to `line`."""

    title: str
    line: str
    boxes: tuple[tuple[str, str], ...]  # label and text


@dataclass(slots=True)
class Reply:
    text: str = ""
    private: bool = False
    tone: Tone = "plain"
    buttons: tuple[Button, ...] = ()
    files: tuple[File, ...] = ()
    form: Form | None = None
    ping: str = ""
    full_text: str = ""  # with the numbers, when the caller is a GM and `text` leaves some out
    later: "Callable[[], Reply] | None" = None  # slow work that makes the real reply, off the event loop
    table: str = ""
    to_gm: bool = False
    forgets: bool = False  # the caller's data is to be erased before this is sent
    board: bool = False  # the table's board needs a look
    other_boards: tuple[str, ...] = ()  # and those of these tables
