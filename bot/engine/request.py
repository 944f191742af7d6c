"""What a front end sends, and the ways in which a command can hand back control."""

from msgspec import field

from bot.rules.dice import Die
from bot.rules.events import Note
from bot.rules.table import Table
from bot.rules.values import Frozen
from bot.store.journal import Entry


class Place(Frozen):
    channel: str
    parent: str = ""  # a thread's channel; blank for a forum post, which is a table of its own
    guild: str = ""
    outside: bool = False  # the bot is no member here, so it can only answer


class Request(Frozen):
    line: str
    user: str
    place: Place
    id: str  # a request with the same id is applied once
    name: str = ""
    manager: bool = False  # has Manage Channels
    table: str = ""  # for a button: the table that it was made for
    upload: bytes | None = None
    people: dict[str, str] = field(default_factory=dict)  # more names by user, for a typed @name
    answers: tuple[str, ...] | None = None  # for a form: one for each box
    made_at: float = 0  # for a control: when its message last changed, in seconds since 1970
    channels: dict[str, str] = field(default_factory=dict)  # names by id, if the line has a #


class Order(Frozen):
    """A line to carry out: the request's own, or one from the journal that a handler returns to run again."""

    lines: tuple[str, ...]  # the line, and then the terms of each /fix
    user: str
    name: str
    by_gm: bool = False  # a GM stands behind a line that somebody else typed
    waived: bool = False  # the GM allows what the rules refused
    fresh: bool = False  # leave out the dice that the line enters
    confirmed: bool = False
    mildly: bool = False  # with the milder of two answers
    seat: bool = False  # the user takes the GM's seat first
    queued: bool = False  # it has waited for its turn
    tapped: bool = False  # a control has just sent it
    words_first: bool = False  # see Vocabulary
    asks_gm: bool = False  # if the rules refuse it, the table hears
    answers: tuple[str, ...] | None = None  # of the form that sent it
    draft: tuple[str, ...] | None = None  # what the form that it opens starts out with
    dice: tuple[Die, ...] = ()
    table: Table | None = None  # start from this, and not from the table as it stands
    fixes: Entry | None = None
    actor: str | None = None  # who acts, unless the line says
    closes: tuple[int, ...] = ()
    upload: bytes | None = None
    preface: Note | None = None
    roll_is: str = ""  # the name of the die that roll= enters, if not its own


class Question(Exception):
    """The command waits for its caller's yes."""

    def __init__(self, text: str, label: str, offers_seat: bool = False, milder: str = "") -> None:
        self.text = text
        self.label = label
        self.milder = milder  # the label of a second answer
        self.offers_seat = offers_seat  # a yes makes the caller the GM, and is no yes to anything else
