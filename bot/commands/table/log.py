"""/log."""

from datetime import UTC, datetime

from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import NotAllowed
from bot.language.syntax import Syntax
from bot.markup import code, unmarked
from bot.replies.reply import Button, File, Reply
from bot.replies.words import count, dots, some
from bot.store.journal import Entry

_RECENT = 15
_PAGE = 2000
_LOG_FILE_ENTRIES = 20_000
_LOG_FILE_BYTES = 8_000_000


def _typed(call: Call, entry: Entry) -> str:
    """The line, and its dice if the reply held nothing back from the caller."""
    if not (call.gm or entry.open_to(call.user, call.request.place.channel)):
        return ""
    dice = entry.dice if entry.view(call.user, call.gm) == entry.view(call.user, True) else ()
    faces = some((f"{die.name} {die.face}{' (entered)' * die.entered}" for die in dice), 40)
    return dots(code(" /fix ".join(entry.lines)), faces)


def _readable(call: Call, entry: Entry) -> bool:
    here = call.gm or entry.channel == call.request.place.channel
    return here and entry.kind != "question" and bool(entry.view(call.user, call.gm))


def _heading(entry: Entry) -> str:
    closed = "undone" if entry.closed and entry.kind != "refusal" else ""
    return dots(f"No. {entry.number}", entry.name, closed, "refused" * (entry.kind == "refusal"))


@command(
    "log",
    "Recent commands with their dice, one of them in full, or the whole log as a file",
    "/log",
    "/log 3",
    "/log file",
    syntax=Syntax(words="file, all"),
)
async def log(call: Call) -> Reply:
    if (number := call.terms.one("number")) is not None:
        entry = await call.entry(number)
        if not _readable(call, entry):
            raise NotAllowed("That entry is not for you to see here.")
        text = f"{entry.view(call.user, call.gm)}\n\n{_heading(entry)}\n{_typed(call, entry)}"
        return Reply(text.strip(), private=True)
    if call.terms.choice("file", "all"):
        return await _log_file(call)
    entries = [entry for entry in await call.store.recent(call.saved.key, 10 * _RECENT) if _readable(call, entry)]
    lines = ["Recent commands" if entries else "The log is empty"]
    for entry in reversed(entries[:_RECENT]):
        lines.append(dots(_heading(entry), entry.view(call.user, call.gm).partition("\n")[0][:120]))
        lines += filter(None, [_typed(call, entry)])
    return Reply("\n".join(lines), private=True, buttons=(Button("Whole log", "/log file"),) * bool(entries))


async def _log_file(call: Call) -> Reply:
    entries: list[Entry] = []
    while not call.trial and len(entries) < _LOG_FILE_ENTRIES:
        page = await call.store.recent(call.saved.key, _PAGE, entries[-1].number if entries else 2**62)
        entries += page
        if len(page) < _PAGE:
            break

    def write() -> Reply:
        parts, size = [], 0
        for entry in (entry for entry in entries if _readable(call, entry)):
            when = datetime.fromtimestamp(entry.at, UTC).strftime("%Y-%m-%d %H:%M UTC")
            lines = (dots(_heading(entry), when), _typed(call, entry), entry.view(call.user, call.gm))
            parts.append(unmarked("\n".join(filter(None, lines))).encode())
            if (size := size + len(parts[-1])) > _LOG_FILE_BYTES:
                break
        cut = size > _LOG_FILE_BYTES or len(entries) >= _LOG_FILE_ENTRIES
        text = f"The log · {'the latest ' * cut}{count(len(parts), 'command')}"
        return Reply(text, private=True, files=(File("log.txt", b"\n\n".join(reversed(parts)) + b"\n"),))

    return Reply(private=True, later=write)
