"""What people can tap or fill in. Each control is only a stored command line."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

LONGEST_LINE = 80  # what Discord's 100 characters leave, after the table's key
MOST_OPTIONS = 25


class Button(Struct, frozen=True):
    label: str
    line: str
    primary: bool = False
    row: int = 0  # controls are shown in the order of their rows
    disabled: bool = False
    beside: str = ""  # on a page: the text of its row


class Option(Struct, frozen=True):
    label: str
    value: str
    chosen: bool = False
    about: str = ""


class Menu(Struct, frozen=True):
    """The values that are picked go on the end of `line`. One that is a whole line is sent alone."""

    placeholder: str
    line: str
    options: tuple[Option, ...]
    most: int = 1  # above 1, it may also be left empty
    row: int = 0
    of: Literal["", "people", "channels"] = ""  # the front end lists those, and each value is a mention


class Box(Struct, frozen=True):
    """One question of a form. With options it is a menu, and `text` is the value that starts out chosen."""

    label: str
    text: str = ""
    placeholder: str = ""
    options: tuple[Option, ...] = ()
    required: bool = False
    long: bool = False


class Form(Struct, frozen=True):
    """It is sent as `line`, with an answer for each box."""

    title: str
    line: str
    boxes: tuple[Box, ...]

    def filled(self, answers: Sequence[str]) -> "Form":
        """The same form, starting out with these answers."""
        boxes = zip(self.boxes, answers, strict=False)
        return replace(self, boxes=tuple(replace(box, text=text) for box, text in boxes))


def picked(line: str, values: Sequence[str]) -> str:
    """What a menu sends."""
    if values and values[0].startswith("/"):
        return values[0]
    return " ".join([line, *values]).strip()


def pages(options: Sequence[Option]) -> list[tuple[Option, ...]]:
    """As many for each menu as it can hold."""
    return [tuple(options[start : start + MOST_OPTIONS]) for start in range(0, len(options), MOST_OPTIONS)]
