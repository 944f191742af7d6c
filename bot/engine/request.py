"""What a front end sends: a line, with who sent it and where."""

from msgspec import field

from bot.rules.values import Frozen


class Place(Frozen):
    """A channel or a thread."""

    channel: str
    parent: str = ""  # a thread's channel; blank for a forum post, which is a table of its own
    guild: str = ""
    outside: bool = False  # the bot is no member here, so it can only answer


class Request(Frozen):
    """One line, whether it was typed or sent by a control."""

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
