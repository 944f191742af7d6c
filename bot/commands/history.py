"""/undo, /fix and /log: the commands that work on the journal."""

from datetime import UTC, datetime

from bot.commands.call import Call
from bot.commands.registry import command, find
from bot.commands.request import Order
from bot.errors import Incomplete, NotAllowed
from bot.language.syntax import Syntax
from bot.markup import code, person, unmarked
from bot.replies.reply import Button, File, Reply
from bot.replies.words import count, dots, some
from bot.rules.events import Status
from bot.rules.table import Table
from bot.store.journal import MAX_UNDO, Entry
from bot.store.records import restored

_FIXABLE = ("roll", "change", "refusal")
_RECENT = 15
_PAGE = 2000
_LOG_FILE_ENTRIES = 20_000
_LOG_FILE_BYTES = 8_000_000


def _headline(entry: Entry, user: str = "", gm: bool = False) -> str:
    return f"no. {entry.number}: {entry.view(user, gm).partition(chr(10))[0][:150] or 'a private change'}"


@command("undo", "Take back the latest change, or go back to an earlier one", "/undo", "/undo 3")
async def undo(call: Call) -> None:
    key, number = call.saved.key, call.terms.one("number")
    changes = await call.store.changes(key, number or 0, -1 if number else 1)
    if number is not None and (not changes or changes[-1][0].number != number):
        entry = await call.entry(number)
        why = "is already undone" if entry.closed else f"is past the {MAX_UNDO} changes that undo can reach"
        raise NotAllowed(f"No. {number} {why if entry.kind == 'change' else 'changed nothing that can be undone'}.")
    if not changes:
        raise NotAllowed(f"There is nothing to undo. Undo reaches back {MAX_UNDO} changes.")
    chosen = changes[-1][0]
    # An attack goes with its defence, and a /time with the rest of it.
    first = chosen.joined or chosen.number
    while (start := min(entry.joined or entry.number for entry, _ in changes)) < changes[-1][0].number:
        wider = await call.store.changes(key, start)
        if len(wider) == len(changes):
            break
        changes = wider
    others = [entry for entry, _ in changes if first not in (entry.number, entry.joined)]
    if others or all(entry.user != call.user for entry, _ in changes):
        call.require_gm("A player can undo only their own command, while it is the table's latest change.")
    if others:
        listed = "\n".join(_headline(entry, gm=True) for entry in others[:10])
        more = f"\nand {len(others) - 10} more" * (len(others) > 10)
        question = (
            f"Undo {_headline(chosen, gm=True).rstrip('.')}?\nThis takes {count(len(others), 'other change')} with it:"
        )
        call.confirm(f"{question}\n{listed}{more}", f"Undo all {len(changes)}")

    before = table = call.table
    for _, earlier in changes:
        table = restored(table, earlier)
    call.start_from(table)
    call.final, call.closes = True, tuple(entry.number for entry, _ in changes)
    call.private = not any(entry.views[""] for entry, _ in changes)
    oldest, *later = (
        _headline(entry, call.user * call.private, call.gm and call.private) for entry, _ in reversed(changes)
    )
    call.scene.note("undid", detail=oldest)
    for headline in later[:10]:
        call.scene.note("also undid", detail=headline)
    _show_changes(call, before)


def _show_changes(call: Call, before: Table) -> None:
    scene = call.scene
    for who in list(call.table.combatants.values()):
        old = before.combatants.get(who.name)
        if old is None or (old.wound, old.conditions, old.effects) != (who.wound, who.conditions, who.effects):
            scene.events.append(Status(who.name))


async def latest(call: Call) -> Entry | None:
    """The command that /fix would redo."""
    for depth in (5, 2 * MAX_UNDO + 50):
        recent = await call.store.recent(call.saved.key, depth)
        if entry := next((entry for entry in recent if entry.kind in _FIXABLE and not entry.closed), None):
            return entry
    return None


@command(
    "fix",
    "Redo the latest command with more terms and the same dice",
    "/fix +2",
    "/fix armor=none",
    "1986: /fix hero QR2",
    syntax=Syntax("anything"),
    text="required",
)
async def fix(call: Call) -> Order:
    if not call.text:
        raise Incomplete("What should change? Give the terms to add.", "+1")
    entry = await latest(call)
    if entry is None or find(entry.lines[0])[0].file:
        raise NotAllowed("There is nothing to fix.")
    if entry.user != call.user:
        call.require_gm("A player can fix only their own command, while it is the table's latest.")
    if len(entry.lines) > 10:
        raise NotAllowed("A command can be fixed at most 10 times. Undo it, and type it again.")
    if entry.kind == "refusal":
        return Order((*entry.lines, call.text), entry.user, entry.name, by_gm=call.gm, closes=entry.number)
    table = call.table
    if entry.kind == "change":
        changes = await call.store.changes(call.saved.key, entry.number)
        if not changes:
            raise NotAllowed(f"No. {entry.number} is past the {MAX_UNDO} changes that a fix can reach.")
        table = restored(table, changes[0][1])
    return Order(
        (*entry.lines, call.text),
        entry.user,
        entry.name,
        by_gm=call.gm,
        dice=entry.dice,
        table=table,
        closes=entry.number,
        preface=("fixed", f"no. {entry.number}, fixed by {person(call.user)}"),
    )


def _typed(call: Call, entry: Entry) -> str:
    """The line and its dice. A player gets them only where the reply held nothing back."""
    if not call.gm and entry.view(call.user, False) != entry.view(call.user, True):
        return ""
    faces = some((f"{die.name} {die.face}{' (entered)' * die.entered}" for die in entry.dice), 40)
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
