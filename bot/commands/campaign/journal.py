"""/log notes and /log search: pages of what the caller may see."""

from collections.abc import AsyncIterator, Sequence
from datetime import UTC, datetime

from bot import pacing
from bot.commands.table.log import first_of, readable, seen
from bot.commands.table.start import form
from bot.controls import Box, Button, Menu, Option
from bot.engine.call import Call
from bot.engine.order import Order
from bot.engine.registry import command
from bot.errors import Incomplete, UserError
from bot.language import kinds
from bot.language.syntax import Syntax
from bot.language.terms import quote
from bot.markup import code, unmarked
from bot.replies.blocks import Block, Footer, Prose, Title, Working
from bot.replies.narration.notes import as_written
from bot.replies.pages.gm_panel import BACK
from bot.replies.reply import Reply, page
from bot.replies.words import clipped, dots
from bot.store.journal import Entry

MOST_READ = 5000  # of the latest entries, by a search or a recap
_AT_A_TIME = 100
_ON_A_PAGE = 10
_LONGEST_SHOWN = 280  # characters
_LONGEST_SEARCH = 100
_SHORTEST_PLURAL = 3
_TOOLS = (
    Button("Write a note", "/log write", row=1),
    Button("Search", "/log look", row=1),
    Button("Recap", "/log recap", row=1),
)


async def latest(call: Call, before: int = 0) -> AsyncIterator[Entry]:
    """Of the table's last MOST_READ entries, the newest first. They are read only as they are wanted."""
    floor = call.saved.number - (0 if call.trial else MOST_READ)
    before = before or call.scene.number
    while entries := await call.store.recent(call.key, _AT_A_TIME, before=before, after=floor):
        pacing.give_way()
        for entry in entries:
            yield entry
        before = entries[-1].number


def _may_read(call: Call, note: Entry) -> bool:
    """Of a secret one, the table has seen at most that it was written."""
    return readable(call, note) and not (note.privacy and seen(call, note) == note.views.public)


async def _notes(call: Call, before: int) -> AsyncIterator[Entry]:
    """Those that the caller may read, the newest first."""
    while not call.trial and (entries := await call.store.notes(call.key, _AT_A_TIME, before=before)):
        pacing.give_way()
        for entry in entries:
            if _may_read(call, entry):
                yield entry
        before = entries[-1].number


def _lines(call: Call, entry: Entry) -> list[str]:
    return unmarked(seen(call, entry)).splitlines()


def _listed(entry: Entry, line: str) -> list[Block]:
    day = datetime.fromtimestamp(entry.at, UTC).strftime("%Y-%m-%d")
    shown = clipped(line, _LONGEST_SHOWN)
    return [Prose(shown), Working(dots(f"No. {entry.number}", entry.name, day, entry.privacy))]


def _page(call: Call, blocks: Sequence[Block], entries: Sequence[Entry], *more: Button) -> Reply:
    options = tuple(Option(f"No. {entry.number}", f"/log {entry.number}") for entry in entries)
    menus = [Menu("Read one in full…", "", options)] if options else []
    buttons = [*more, *_TOOLS, *([BACK] if call.rights.gm else [])]
    return page(blocks, buttons, menus).addressed(in_place=True)


@command("log notes", "The notes that you may read, the newest first", "/log notes")
async def notes(call: Call) -> Reply:
    found = await first_of(_notes(call, before=call.terms.one(kinds.NUMBER, call.scene.number)), _ON_A_PAGE + 1)
    shown = found[:_ON_A_PAGE]
    blocks: list[Block] = [Title("Notes"), Prose("" if shown else "There are none yet.")]
    for entry in shown:
        blocks += _listed(entry, as_written(" ".join(_lines(call, entry))))
    blocks.append(Footer(f"Or type {code('/log note The magistrate lied')}"))
    older = [Button("Older", f"/log notes {shown[-1].number}", row=1)] if found != shown else []
    return _page(call, blocks, shown, *older)


def _holds(text: str, words: Sequence[str]) -> bool:
    return all(word in text.casefold() for word in words)


async def _matching(call: Call, words: Sequence[str]) -> AsyncIterator[Entry]:
    """The notes come first. Only what the caller may read is searched, so a miss tells of no secret."""
    async for note in _notes(call, before=call.scene.number):
        if _holds(" ".join(_lines(call, note)), words):
            yield note
    async for entry in latest(call):
        stands = not entry.closed and entry.kind != "refusal" and entry.command != "log note"
        if stands and readable(call, entry) and _holds(" ".join(_lines(call, entry)), words):
            yield entry


@command(
    "log search",
    "Find words in all notes, and in the latest 5,000 entries",
    "/log search ledger",
    syntax=Syntax(free_text=True),
)
async def search(call: Call) -> Reply:
    text = call.line.text.strip('"“” ')
    if not text:
        raise Incomplete("What do you look for?", "ledger")
    if len(text) > _LONGEST_SEARCH:
        raise UserError(f"A search has at most {_LONGEST_SEARCH} characters.")
    words = [word.removesuffix("s") if len(word) > _SHORTEST_PLURAL else word for word in text.casefold().split()]
    found = await first_of(_matching(call, words), _ON_A_PAGE + 1)
    shown = found[:_ON_A_PAGE]
    blocks: list[Block] = [Title(f"Search for {quote(text)}"), Prose("" if shown else "Nothing has those words.")]
    for entry in shown:
        lines = _lines(call, entry)
        blocks += _listed(entry, next((line for line in lines if _holds(line, words[:1])), lines[0]))
    blocks.append(Prose("There are more. Add a word to narrow it down." if found != shown else ""))
    blocks.append(Footer(f"It covers all notes and the latest {MOST_READ:,} entries, as far as you may read them."))
    return _page(call, blocks, shown, Button("Notes", "/log notes", row=1))


@command("log look", "Search the journal in a form", form=True)
async def look(call: Call) -> Reply | Order:
    if answers := call.answers(1):
        return call.run(f"/log search {answers[0]}")
    return form("Search the journal", "/log look", "/log search ledger", Box("Words", required=True))


@command("log write", "Take a note in a form", form=True)
async def write(call: Call) -> Reply | Order:
    if answers := call.answers(2):
        text, audience = answers
        return call.run(f"/log note blind: {text}" if audience == "secret" else f"/log note public: {text}")
    audiences = (Option("Everyone", "open"), Option("Only me" if call.rights.gm else "Only the GM and me", "secret"))
    boxes = (Box("Note", required=True, long=True), Box("Who may read it", "open", options=audiences))
    return form("Write a note", "/log write", "/log note The magistrate lied", *boxes)
