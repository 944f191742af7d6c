"""/log."""

from collections.abc import AsyncIterator
from datetime import UTC, datetime
from textwrap import shorten

from bot.controls import Button
from bot.engine import history
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import NotAllowed
from bot.language import kinds
from bot.language.syntax import Syntax
from bot.markup import code, unmarked
from bot.replies.blocks import Block, Divider, Headline, Prose, Working, blocks_of, gist, text_of
from bot.replies.reply import File, Reply
from bot.replies.words import count, dots, some
from bot.rules.dice import Die
from bot.store.journal import Entry

_RECENT = 15
_LONGEST_GIST = 120  # characters
_PAGE = 50
_LOG_FILE_ENTRIES = 20_000
_LOG_FILE_BYTES = 8_000_000
_FROM_THE_LOG = (Button("Notes", "/log notes"), Button("Recap", "/log recap"), Button("Whole log", "/log file"))
_LOGGED = ("roll", "change", "refusal", "note")


@command(
    "log",
    "Recent commands with their dice, one of them in full, or the whole log as a file",
    "/log",
    "/log 3",
    "/log file",
    syntax=Syntax(words=("file", "all", "card")),
)
async def log(call: Call) -> Reply:
    number = call.terms.one(kinds.NUMBER)
    if call.terms.choice("file", "all"):
        return await _log_file(call, before=min(number or call.scene.number, call.scene.number))
    if number is not None:
        return await _in_detail(call, number)
    recent = await first_of(_entries(call, before=call.scene.number, page=_RECENT, most=10 * _RECENT), _RECENT)
    if not recent:
        return Reply("The log is empty", private=True)
    blocks: list[Block] = [Headline("Recent commands")]
    for entry in reversed(recent):
        blocks += [Prose(_in_brief(call, entry)), _small_print(call, entry)]
    return Reply(text_of(blocks), private=True, buttons=_FROM_THE_LOG)


async def first_of(entries: AsyncIterator[Entry], most: int) -> list[Entry]:
    found: list[Entry] = []
    async for entry in entries:
        found.append(entry)
        if len(found) == most:
            break
    return found


def _small_print(call: Call, entry: Entry) -> Working:
    return Working(dots(_heading(call, entry), _typed(call, entry)))


def _in_brief(call: Call, entry: Entry) -> str:
    line = gist(seen(call, entry))
    return line if len(line) <= _LONGEST_GIST else shorten(unmarked(line), _LONGEST_GIST, placeholder="…")


async def _entries(call: Call, before: int, page: int, most: int) -> AsyncIterator[Entry]:
    """Those that the caller may know of, the newest first. They are read only as they are wanted."""
    for _ in range(0, most, page):
        entries = await call.store.recent(call.key, page, before=before, kinds=_LOGGED)
        for entry in entries:
            if seen(call, entry):
                yield entry
        if len(entries) < page:
            return
        before = entries[-1].number


async def _in_detail(call: Call, number: int) -> Reply:
    """One entry, or with `card` all that its message shows, the latest first. A secret attack comes with its end."""
    asked = await history.numbered(call, number)
    entries = [asked]
    if call.terms.flag("card"):
        entries = [entry for entry in await call.store.on_post(call.key, asked.on) if entry.on == asked.on]
    elif asked.privacy:
        following = await call.store.recent(call.key, _PAGE, after=number, before=number + _PAGE, open_only=True)
        entries += [entry for entry in reversed(following) if entry.joined == number]
    shown = [entry for entry in reversed(entries) if readable(call, entry)]
    if not shown:
        raise NotAllowed("That entry is not for you to see here.")
    blocks: list[Block] = []
    for entry in shown:
        blocks += [Divider("")] if blocks else []
        blocks += blocks_of(seen(call, entry))
        if entry.privacy and seen(call, entry) == entry.views.public:
            blocks.append(Prose("The rest is not for you to see here."))
        blocks.append(_small_print(call, entry))
    secrets = [entry for entry in shown if entry.views.revealed and call.rights.reads_as_gm(entry)]
    buttons = tuple(Button("Show everyone", f"/log reveal {entry.number}") for entry in secrets[:1])
    return Reply(text_of(blocks), private=True, buttons=buttons)


def readable(call: Call, entry: Entry) -> bool:
    """Whether the caller may read some view of an entry here."""
    here = call.rights.gm or entry.channel == call.request.place.channel
    return here and entry.kind in _LOGGED and bool(entry.view(call.user, call.rights.reads_as_gm(entry)))


def seen(call: Call, entry: Entry) -> str:
    """What the caller may read of an entry. A GM, who can undo any change, also sees those that they cannot read."""
    if readable(call, entry):
        return entry.view(call.user, call.rights.reads_as_gm(entry))
    return "A private change" if call.rights.gm and entry.kind == "change" else ""


def _face(die: Die) -> str:
    return f"{die.name} {die.face} (entered)" if die.entered else f"{die.name} {die.face}"


def _line(entry: Entry) -> str:
    """A control's own line means nothing to people, and its numbers for combatants count the hidden ones too."""
    if not entry.tapped:
        return code(" /fix ".join(entry.lines))
    fixes = entry.lines[1:] if entry.replaces else ()
    return " ".join(["tapped", *(code(f"/fix {terms}") for terms in fixes)])


def _typed(call: Call, entry: Entry) -> str:
    """The line and its dice. What a player gets of them never depends on whether somebody hidden had a part."""
    if not readable(call, entry):
        return ""
    line = _line(entry)
    dice = some(map(_face, entry.dice), most=40)
    if call.rights.reads_as_gm(entry):
        return dots(line, dice)
    if entry.command == "roll" and entry.open_to(call.user, call.request.place.channel):
        holds_nothing_back = seen(call, entry) == entry.view(call.user, gm=True)
        return dots(line, dice) if holds_nothing_back else line
    return line if _line_is_open(call, entry) else ""


def _line_is_open(call: Call, entry: Entry) -> bool:
    """A player may read their own lines, and those that other players sent in the open."""
    if entry.gms_own:
        return False
    if entry.user == call.user:
        return True
    return bool(entry.views.public) and not (history.is_a_gms(call, entry) or entry.privacy)


def _heading(call: Call, entry: Entry) -> str:
    heading = dots(
        f"No. {entry.number}",
        entry.name,
        entry.privacy if readable(call, entry) else "",
        "fixed by the GM" if entry.sender != entry.user else "",
    )
    if entry.kind == "refusal":
        return dots(heading, "refused")
    return dots(heading, "undone") if entry.closed else heading


def _in_full(call: Call, entry: Entry) -> bytes:
    when = datetime.fromtimestamp(entry.at, UTC).strftime("%Y-%m-%d %H:%M UTC")
    lines = (dots(_heading(call, entry), when), _typed(call, entry), seen(call, entry))
    return unmarked("\n".join(filter(None, lines))).encode() + b"\n\n"


async def _log_file(call: Call, before: int) -> Reply:
    """As much as one file holds of the log before an entry, with a button for what came earlier."""
    parts: list[bytes] = []
    room = _LOG_FILE_BYTES
    starts_at = max(1, before - _LOG_FILE_ENTRIES)
    async for entry in _entries(call, before, page=_PAGE, most=0 if call.trial else _LOG_FILE_ENTRIES):
        part = _in_full(call, entry)
        room -= len(part)
        if room < 0 or entry.number < starts_at:
            starts_at = entry.number + 1
            break
        parts.append(part)
    is_whole = starts_at == 1 and before == call.scene.number
    heading = dots("The log" if is_whole else "A part of the log", count(len(parts), "command"))
    buttons = (Button("Earlier", f"/log file {starts_at}"),) if starts_at > 1 else ()
    file = File("log.txt", b"".join(reversed(parts)).removesuffix(b"\n") or b"\n")
    # Sending it can be slow.
    return Reply(private=True, later=lambda: Reply(heading, private=True, files=(file,), buttons=buttons))
