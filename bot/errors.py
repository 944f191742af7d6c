"""The errors that people can fix for themselves."""

from bot.controls import Button


class UserError(Exception):
    """Bad input. It is shown privately, with any ways on as buttons, and nothing changes."""

    def __init__(self, message: str, *ways: Button) -> None:
        super().__init__(message)
        self.ways = ways


class Incomplete(UserError):
    """The line lacks a term. Suggestions add `filler` to make it whole."""

    def __init__(self, message: str, filler: str = "") -> None:
        super().__init__(message)
        self.filler = filler


class NotAllowed(UserError):
    """The line is well formed, but not for this caller or not now. An example would not help."""


class StartError(Exception):
    """The host must fix something before the bot can run."""
