"""The errors that people can fix for themselves, and the question that waits for their yes."""

from collections.abc import Sequence

from bot.controls import Button


class UserError(Exception):
    """Bad input. It is shown privately, with any ways on as buttons, and nothing changes."""

    def __init__(self, message: str, *ways: Button) -> None:
        super().__init__(message)
        self.ways = ways


class Incomplete(UserError):
    """The line lacks a term. Suggestions add `filler` to make it whole."""

    def __init__(self, message: str, filler: str = "", choices: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.filler = filler
        self.choices = choices  # all that can have been meant, if those are few


class Misread(UserError):
    """A part of the line cannot be read. Each guess could stand in its place."""

    def __init__(self, message: str, text: str, guesses: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.text = text
        self.guesses = guesses


class NotAllowed(UserError):
    """The line is well formed, but not for this caller or not now. An example would not help."""


class StartError(Exception):
    """The host must fix something before the bot can run."""


class Question(Exception):
    """The command waits for its caller's yes."""

    def __init__(self, text: str, label: str, offers_seat: bool = False, milder: str = "") -> None:
        self.text = text
        self.label = label
        self.milder = milder  # the label of a second answer
        self.offers_seat = offers_seat  # a yes makes the caller the GM, and is no yes to anything else
