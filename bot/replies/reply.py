"""An answer that any front end can show. Its text is plain, but for the marks of bot.markup."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from bot.controls import Button, Form, Menu
from bot.markup import Tone
from bot.replies.blocks import Block, blocks_of, text_of
from bot.rules.values import Frozen

T = TypeVar("T")


class File(Frozen):
    name: str
    content: bytes
    alt: str = ""  # set for a picture


class Envelope(Frozen):
    """How a reply is delivered."""

    table: str = ""  # the one that its controls belong to
    number: int = 0  # of the journal entry that was saved for it
    matters: bool = False  # the table must hear of it, if need be by another way
    needs_receipt: bool = False  # the store waits to hear that it has arrived

    # Which message shows it.
    line_is_secret: bool = False  # so it must not be a typed line's own answer, where anyone can see that line
    channel: str = ""  # where to post it, if that is not where the line was sent
    post: int = 0  # its message goes by this number, for later revisions
    revises: bool = False  # it is a new version of that message
    removes: bool = False  # that message has nothing left to tell, so it goes if it can
    spends: bool = False  # that message was the card, and a new one comes with this reply
    lasting: bool = False  # that message can be revised after a restart too
    in_place: bool = False  # it replaces the private message whose control was tapped
    dismisses: bool = False  # that private message has done its job

    # The pinned board, which is looked at once it is out.
    board: bool = False
    drawn_from: str = ""  # in a board itself: equal values give the same picture, which need not be sent again
    to_gm: bool = False  # so the caller can be told of a permission that the board lacks


class Trials(Frozen, Generic[T]):
    """Slow work in numbered parts that depend on nothing but their number, so a front end may share them out."""

    # It takes a number from 0 and a deadline by `time.monotonic`, and gives None if it misses that. It can be pickled.
    play: Callable[[int, float], T | None]
    is_enough: Callable[[Sequence[T]], bool]
    report: "Callable[[Sequence[T]], Reply]"
    seconds: float

    def run(self) -> "Reply":
        """Play them here, one after another, until there are enough or the time is up."""
        deadline = time.monotonic() + self.seconds
        results: list[T] = []
        while time.monotonic() < deadline and (result := self.play(len(results), deadline)) is not None:
            results.append(result)
            if self.is_enough(results):
                break
        return self.report(results)


class Reply(Struct):
    """What the bot says, and to whom."""

    text: str = ""
    private: bool = False
    tone: Tone = "plain"
    buttons: tuple[Button, ...] = ()
    files: tuple[File, ...] = ()
    form: Form | None = None
    menus: tuple[Menu, ...] = ()
    picture: Callable[[], File] | None = None  # slow, and the reply makes sense before it comes
    full_text: str = ""  # what the caller may see, if `text` leaves some of that out
    page: bool = False  # it is private, and has buttons beside its rows and its picture from the start
    pings: tuple[str, ...] = ()  # users, the one whose turn or answer it is first
    names: Mapping[str, str] = field(default_factory=dict)  # by user
    later: "Callable[[], Reply] | None" = None  # slow work that makes the real reply, off the event loop
    trials: Trials[Any] | None = None  # the same work as `later`, for a front end that has worker processes
    then: "tuple[Reply, ...]" = ()  # further messages and revisions
    elsewhere: "tuple[Reply, ...]" = ()  # for other channels, which their envelopes name
    envelope: Envelope = Envelope()

    @property
    def blocks(self) -> list[Block]:
        return blocks_of(self.text)

    @property
    def table(self) -> str:
        return self.envelope.table

    @property
    def post(self) -> int:
        return self.envelope.post

    @property
    def revises(self) -> bool:
        return self.envelope.revises

    def addressed(self, **fields: Any) -> "Reply":
        """A copy with these fields of its envelope changed."""
        return replace(self, envelope=replace(self.envelope, **fields))

    def at_table(self, table: str, number: int, names: Mapping[str, str]) -> "Reply":
        """This reply and those that follow it, each with its table, its entry's number and the people's names."""
        then = tuple(part.at_table(table, number, names) for part in self.then)
        envelope = replace(self.envelope, table=table, number=number)
        placed = replace(self, names=names, then=then, envelope=envelope)
        if work := self.later:
            placed.later = lambda: placed._finished_by(work())
        if trials := self.trials:
            placed.trials = replace(trials, report=lambda results: placed._finished_by(trials.report(results)))
        return placed

    def _finished_by(self, real: "Reply") -> "Reply":
        """What slow work has made, as it takes this reply's place."""
        line_is_secret = self.envelope.line_is_secret and not real.private
        envelope = replace(self.envelope, line_is_secret=line_is_secret)
        return replace(real, names=self.names, then=(*real.then, *self.then), envelope=envelope)


def page(blocks: Iterable[Block], buttons: Iterable[Button] = (), menus: Iterable[Menu] = ()) -> Reply:
    """A private page. Each button that is not `beside` a row goes under the text, as the menus do."""
    return Reply(text_of(blocks), private=True, page=True, buttons=tuple(buttons), menus=tuple(menus))
