"""/log."""

from datetime import UTC, datetime

from bot.engine import history
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import NotAllowed
from bot.language import kinds
from bot.language.syntax import Syntax
from bot.markup import code, unmarked
from bot.replies.reply import Button, File, Reply
from bot.replies.words import count, dots, some
from bot.rules.dice import Die
from bot.store.journal import Entry

_RECENT = 15
_PAGE = 2000
_LOG_FILE_ENTRIES = 20_000
_LOG_FILE_BYTES = 8_000_000


@command(
    "log",
    "Recent commands with their dice, one of them in full, or the whole log as a file",
    "/log",
    "/log 3",
    "/log file",
    syntax=Syntax(words=("file", "all", "card")),
)
async def log(call: Call) -> Reply:
    if (number := call.terms.one(kinds.NUMBER)) is not None:
        return await _in_detail(call, number)
    if call.terms.choice("file", "all"):
        return await _log_file(call)
    entries = [entry for entry in await call.store.recent(call.key, 10 * _RECENT) if _readable(call, entry)]
    if not entries:
        return Reply("The log is empty", private=True)
    lines = ["Recent commands"]
    for entry in reversed(entries[:_RECENT]):
        lines.append(dots(_heading(entry), _seen(call, entry).partition("\n")[0][:120]))
        if typed := _typed(call, entry):
            lines.append(typed)
    return Reply("\n".join(lines), private=True, buttons=(Button("Whole log", "/log file"),))


async def _in_detail(call: Call, number: int) -> Reply:
    """One entry, or with `card` all that its message shows, the latest first."""
    entries = [await history.numbered(call, number)]
    if call.terms.flag("card"):
        entries = await call.store.on_post(call.key, number)
    readable = [entry for entry in reversed(entries) if _readable(call, entry)]
    if not readable:
        raise NotAllowed("That entry is not for you to see here.")
    told = (f"{_seen(call, entry)}\n\n{_heading(entry)}\n{_typed(call, entry)}".strip() for entry in readable)
    return Reply("\n\n".join(told), private=True)


def _seen(call: Call, entry: Entry) -> str:
    return entry.view(call.user, call.rights.gm)


def _face(die: Die) -> str:
    return f"{die.name} {die.face} (entered)" if die.entered else f"{die.name} {die.face}"


def _typed(call: Call, entry: Entry) -> str:
    """The line, and its dice if the reply held nothing back from the caller."""
    if not (call.rights.gm or entry.open_to(call.user, call.request.place.channel)):
        return ""
    dice = entry.dice if _seen(call, entry) == entry.view(call.user, gm=True) else ()
    return dots(code(" /fix ".join(entry.lines)), some(map(_face, dice), most=40))


def _readable(call: Call, entry: Entry) -> bool:
    here = call.rights.gm or entry.channel == call.request.place.channel
    return here and entry.kind not in ("question", "draft") and bool(_seen(call, entry))


def _heading(entry: Entry) -> str:
    heading = dots(f"No. {entry.number}", entry.name)
    if entry.kind == "refusal":
        return dots(heading, "refused")
    return dots(heading, "undone") if entry.closed else heading


def _in_full(call: Call, entry: Entry) -> bytes:
    when = datetime.fromtimestamp(entry.at, UTC).strftime("%Y-%m-%d %H:%M UTC")
    lines = (dots(_heading(entry), when), _typed(call, entry), _seen(call, entry))
    return unmarked("\n".join(filter(None, lines))).encode()


async def _log_file(call: Call) -> Reply:
    entries: list[Entry] = []
    while not call.trial and len(entries) < _LOG_FILE_ENTRIES:
        page = await call.store.recent(call.key, _PAGE, before=entries[-1].number if entries else call.scene.number)
        entries += page
        if len(page) < _PAGE:
            break

    def write() -> Reply:
        parts = []
        size = 0
        for entry in entries:
            if _readable(call, entry) and size <= _LOG_FILE_BYTES:
                parts.append(_in_full(call, entry))
                size += len(parts[-1])
        held = count(len(parts), "command")
        if size > _LOG_FILE_BYTES or len(entries) >= _LOG_FILE_ENTRIES:
            held = f"the latest {held}"
        file = File("log.txt", b"\n\n".join(reversed(parts)) + b"\n")
        return Reply(f"The log · {held}", private=True, files=(file,))

    return Reply(private=True, later=write)
