"""/library."""

from collections.abc import Sequence
from math import ceil
from typing import get_args

from msgspec.structs import replace

from bot.controls import MOST_OPTIONS, Button, Menu, Option
from bot.engine import libraries
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete, Misread, NotAllowed
from bot.formats import library_item
from bot.formats.library_item import LibraryItem
from bot.language import kinds
from bot.language.names import fold
from bot.language.syntax import Syntax
from bot.language.terms import quote
from bot.markup import code, strong
from bot.replies import start_buttons
from bot.replies.blocks import Block, Footer, Prose, Row, Title, Working
from bot.replies.reply import File, Reply, page
from bot.replies.words import count, some
from bot.store.library import MAX_THINGS, Listing, Row as LibraryRow, Shelf

NAMED = Syntax(free_text=True)

_HEADINGS: dict[Shelf, str] = {"character": "Characters", "npc": "NPCs", "encounter": "Encounters", "roll": "Rolls"}
_USES: dict[Shelf, str] = {"character": "/char load", "npc": "/npc", "encounter": "/fight load", "roll": "/roll"}
_PICKS: dict[Shelf, str] = {
    "character": "Play them at this table",
    "npc": "Add one to this table",
    "encounter": "Add it to this table",
    "roll": "Roll it",
}
_WAYS_IN = ("/npc save Bandit", "/fight save Ford", "/roll save quiet stealth +1")
_YOURS_ANYWHERE = "What you save is yours in every server and DM."


def typed_name(call: Call) -> str:
    return " ".join(call.line.text.strip('"“”„«» ').split())


def use_of(listed: Listing) -> str:
    return (
        f"{_USES[listed.shelf]} {listed.name}" if listed.shelf == "roll" else f'{_USES[listed.shelf]} "{listed.name}"'
    )


async def chosen(call: Call, shelf: Shelf) -> LibraryItem:
    """What the line names, or starts to. With no name, the only one there is."""
    name = typed_name(call)
    held = await libraries.listing(call, shelf)
    fitting = [one for one in held if one.key == fold(name)] or [one for one in held if one.key.startswith(fold(name))]
    if len(fitting) == 1 and (kept := await libraries.find(call, shelf, fitting[0].name)):
        return kept
    ways = [Button(one.name, use_of(one)) for one in (fitting or held)[:5]]
    if fitting:
        raise NotAllowed(f"Which {shelf}? Your library has {some(one.name for one in fitting)}.", *ways)
    raise NotAllowed(
        f"Your library has no {shelf} called {quote(name)}." if name else f"Your library has no {shelf}.", *ways
    )


@command("library", "Your saved characters, NPCs, encounters and rolls, in any server", "/library")
async def library(call: Call) -> Reply:
    return _overview(call, await libraries.listing(call))


def _overview(call: Call, held: Sequence[Listing]) -> Reply:
    if not held:
        return _empty(call)
    blocks: list[Block] = [Title("Your library"), Working(f"{count(len(held), 'thing')} of {MAX_THINGS}")]
    buttons = [Button("Back up", "/export library", row=1)]
    menus = []
    for shelf, heading in _HEADINGS.items():
        if things := [one for one in held if one.shelf == shelf]:
            row = Row(f"{strong(heading)} {some(one.name for one in things)}")
            blocks.append(row)
            buttons.append(Button("Open", f"/library view {shelf}", beside=row.text))
            menus.append(_use_menu(shelf, things[:MOST_OPTIONS]))
    return page([*blocks, Footer(_YOURS_ANYWHERE)], buttons, menus)


def _use_menu(shelf: Shelf, things: Sequence[Listing]) -> Menu:
    return Menu(_HEADINGS[shelf], "", tuple(Option(one.name, use_of(one), about=_PICKS[shelf]) for one in things))


def _empty(call: Call) -> Reply:
    own = call.targets.character_of(call.user)
    blocks = [
        Title("Your library is empty"),
        Prose(f"Save, on a sheet, keeps a character here. {_YOURS_ANYWHERE}"),
        Footer(f"For NPCs, encounters and rolls: {', '.join(map(code, _WAYS_IN))}"),
    ]
    save = Button(f"Save {own.name}", "/char save") if own.name else start_buttons.MAKE_CHARACTER
    return page(blocks, [replace(save, primary=True)])


@command("library view", "Show a part of your library", syntax=Syntax(words=get_args(Shelf)))
async def view(call: Call) -> Reply:
    asked = call.terms.choice(*_HEADINGS)
    number = call.terms.one(kinds.NUMBER, 1)
    held = await libraries.listing(call)
    things = [one for one in held if one.shelf == asked]
    shown = _shelf_page(things[0].shelf, things, number) if things else _overview(call, held)
    return shown.addressed(in_place=True)


def _shelf_page(shelf: Shelf, held: Sequence[Listing], number: int) -> Reply:
    """As many things of one kind as a menu holds."""
    last = ceil(len(held) / MOST_OPTIONS)
    number = max(1, min(number, last))
    things = held[(number - 1) * MOST_OPTIONS : number * MOST_OPTIONS]
    blocks = [
        Title(_HEADINGS[shelf]),
        Prose(", ".join(one.name for one in things)),
        Working(f"Page {number} of {last}" if last > 1 else ""),
    ]
    removals = tuple(Option(one.name, f"/library remove {shelf} {one.name}") for one in things)
    neighbours = {"Previous": number - 1, "Next": number + 1}
    buttons = [Button(label, f"/library view {shelf} {to}") for label, to in neighbours.items() if 1 <= to <= last]
    menus = [replace(_use_menu(shelf, things), placeholder="Use…"), Menu("Remove…", "", removals)]
    return page(blocks, [*buttons, Button("Back", "/library view")], menus)


@command("library remove", "Delete something from your library", "/library remove Ford", syntax=NAMED)
async def remove(call: Call) -> None:
    name = typed_name(call)
    held = await libraries.listing(call)
    if not name:
        raise Incomplete("Remove what? Give its name.")
    fitting = [one for one in held if fold(name) == one.key] or [
        one for one in held if fold(name) == one.shelf + one.key
    ]
    if not fitting:
        raise NotAllowed(f"Your library has nothing called {quote(name)}.", Button("Library", "/library"))
    if len(fitting) > 1:
        shelves = [shelf for shelf in get_args(Shelf) if any(one.shelf == shelf for one in fitting)]
        raise Misread(f"Several things are called {quote(name)}.", name, [f"{shelf} {name}" for shelf in shelves])
    (doomed,) = fitting
    call.confirm(f"Remove the {doomed.shelf} {doomed.name} from your library?\nUndo cannot bring it back.", "Remove")
    call.outcome.writes.library.append(LibraryRow(doomed.key, doomed.shelf, doomed.name, body=None))
    call.outcome.private = True
    call.scene.note("unshelved", thing=doomed.name)


@command("export library", "Save your library as a JSON file", "/export library")
async def export(call: Call) -> Reply:
    bodies = await libraries.own(call).bodies()
    file = File("library.json", library_item.write_library(bodies))
    reply = Reply(
        f"Your library · {count(len(bodies), 'thing')}\n{code('/import')} takes it back.", private=True, files=(file,)
    )
    return Reply(private=True, later=lambda: reply)  # sending it can be slow
