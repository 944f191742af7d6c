"""/library."""

from typing import get_args

from bot.controls import MOST_OPTIONS, Button, Menu, Option
from bot.engine import libraries
from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete, Misread, NotAllowed
from bot.formats import library_item
from bot.formats.library_item import LibraryItem
from bot.language.names import fold
from bot.language.syntax import Syntax
from bot.language.terms import quote
from bot.markup import code
from bot.replies.reply import File, Reply
from bot.replies.words import count, some
from bot.store.library import MAX_THINGS, Listing, Row, Shelf

NAMED = Syntax(free_text=True)

_HEADINGS: dict[Shelf, str] = {"character": "Characters", "npc": "NPCs", "encounter": "Encounters", "roll": "Rolls"}
_USES: dict[Shelf, str] = {"character": "/char load", "npc": "/npc", "encounter": "/fight load", "roll": "/roll"}
_WAYS_IN = ("/char save", "/npc save Bandit", "/fight save Ford", "/roll save quiet stealth +1")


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
    held = await libraries.listing(call)
    if not held:
        ways = ", ".join(map(code, _WAYS_IN))
        return Reply(f"Your library is empty\nWhat you save is yours in every server and DM: {ways}", private=True)
    lines = [f"Your library · {count(len(held), 'thing')} of {MAX_THINGS}"]
    menus = []
    for shelf, heading in _HEADINGS.items():
        if things := [one for one in held if one.shelf == shelf]:
            lines.append(f"{heading}: {', '.join(one.name for one in things)}")
            menus.append(Menu(heading, "", tuple(Option(one.name, use_of(one)) for one in things[:MOST_OPTIONS])))
    return Reply(
        "\n".join(lines), private=True, menus=tuple(menus), buttons=(Button("Back up", "/export library", row=1),)
    )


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
        kinds = [shelf for shelf in get_args(Shelf) if any(one.shelf == shelf for one in fitting)]
        raise Misread(f"Several things are called {quote(name)}.", name, [f"{kind} {name}" for kind in kinds])
    (doomed,) = fitting
    call.confirm(f"Remove the {doomed.shelf} {doomed.name} from your library?\nUndo cannot bring it back.", "Remove")
    call.outcome.writes.library.append(Row(doomed.key, doomed.shelf, doomed.name, body=None))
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
