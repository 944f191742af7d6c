"""/map."""

from functools import partial
from itertools import product

from bot.engine.call import Call
from bot.engine.registry import command
from bot.errors import Incomplete, UserError
from bot.language.syntax import Syntax
from bot.language.terms import quote
from bot.replies.map_key import map_reply
from bot.replies.reply import Button, Reply
from bot.replies.viewer import Viewer
from bot.rules import hexes, maps
from bot.rules.hexes import FACINGS
from bot.rules.orders import Hex
from bot.rules.table import MAX_MAP, Cloud, Map

_SHOW = Button("Map", "/map")


@command("map", "Draw the hex map, or set it up", "/map", "/map secret", syntax=Syntax(words="secret"))
async def show(call: Call) -> Reply:
    maps.grid(call.scene)
    private = bool(call.privacy or call.user == call.host)
    viewer = call.viewer() if private else Viewer(call.table.combatants)
    call.board = True
    return Reply(private=private, later=partial(map_reply, call.scene, viewer, private))


@command("map new", "Start an empty map of columns × rows", "/map new 12x10", syntax=Syntax("size"), gm=True)
async def new(call: Call) -> None:
    size = call.terms.term("size")
    if size is None:
        raise Incomplete("How large? Give columns by rows.", "12x10")
    if not all(1 <= length <= MAX_MAP for length in size.value):
        raise UserError(f"{quote(size.text)}: a map can be from 1x1 to {MAX_MAP}x{MAX_MAP}.")
    maps.resize(call.scene, Map(*size.value))
    call.scene.note("map made", detail=f"A1 to {hexes.hex_name((size.value[0] - 1, size.value[1] - 1))}")
    call.buttons.append(_SHOW)


def _places(call: Call) -> list[Hex]:
    """Single hexes, lines (C4-C9) and areas (C4:F7)."""
    terms = call.terms
    single, lines, areas = ([term.value for term in terms.take(kind)] for kind in ("hex", "hex line", "hex area"))
    maps.require_on_map(call.scene, [*single, *(end for ends in (*lines, *areas) for end in ends)])
    # A line along the map's edge may stray off it on one side.
    for ends in lines:
        single += max(hexes.lines(*ends), key=lambda line: sum(maps.on_map(maps.grid(call.scene), at) for at in line))
    for (left, top), (right, bottom) in areas:
        columns, rows = sorted((left, right)), sorted((top, bottom))
        single += product(range(columns[0], columns[1] + 1), range(rows[0], rows[1] + 1))
    return [place for place in dict.fromkeys(single) if maps.on_map(maps.grid(call.scene), place)]


@command(
    "map cover",
    "Set the terrain of hexes, of a line (C4-C9) or of an area (C4:F7)",
    "/map cover half C4 C5",
    "/map cover blocked F1-F6",
    "/map cover mud H7:K9",
    "/map cover smoke E5",
    syntax=Syntax("terrain, hex", "smoke"),
    gm=True,
)
async def cover(call: Call) -> None:
    places, terrain = _places(call), call.terms.one("terrain") or call.terms.choice("smoke")
    if not terrain:
        raise Incomplete(f"Which terrain? There is {', '.join(call.scene.book.terrain)}, and smoke.", "half")
    if not places:
        raise Incomplete("Where? Give hexes, a line such as C4-C9, or an area such as C4:F7.", "A1")
    if terrain == "smoke":
        for place in places[: maps.MAX_CLOUDS]:
            maps.add_cloud(call.scene, Cloud(place))
    else:
        maps.paint(call.scene, places, terrain)
    call.scene.note("smoke made" if terrain == "smoke" else "terrain set", amount=len(places), detail=terrain)
    call.buttons.append(_SHOW)


@command(
    "map place",
    "Put tokens on the map",
    "/map place Amy B2 facing NE",
    "/map place Thug1 H3 Thug2 H5 SW",
    syntax=Syntax("combatant, hex, facing", keys="facing"),
)
async def place(call: Call) -> None:
    scene, terms = call.scene, call.terms
    chosen, places = call.subjects(), [term.value for term in terms.latest("hex")]
    facings = [FACINGS.index(term.value) for term in terms.latest("facing")]
    if call.table.fight:
        call.require_gm("In a fight, a player moves with /act move.")
    if not places and facings:
        places = [(token.column, token.row) for who in chosen if (token := maps.require_token(scene, who.name))]
    if len(places) != len(chosen) or len(facings) not in (0, 1, len(chosen)):
        raise Incomplete("Give one hex for each combatant, and one facing for all or for each.", "" if places else "A1")
    maps.require_on_map(scene, places)
    for at, (who, spot) in enumerate(zip(chosen, places, strict=True)):
        if not maps.passable(scene, spot):
            scene.breach("hex is blocked", who.name, detail=hexes.hex_name(spot))
        maps.put(scene, who.name, spot, facings[at % len(facings)] if facings else None)
        scene.note("is", who.name, detail=f"at {maps.where(scene, who.name)}")
    call.buttons.append(_SHOW)


@command(
    "map clear",
    "Take tokens, terrain or smoke off the map. With nothing named, put the map away",
    "/map clear Thug1",
    "/map clear C4:F7",
    "/map clear smoke",
    "/map clear",
    syntax=Syntax("combatant, hex", "smoke"),
    gm=True,
)
async def clear(call: Call) -> None:
    scene, places = call.scene, _places(call)
    chosen, smoke = call.group(), call.terms.flag("smoke")
    for who in chosen:
        scene.change(who.name, token=None)
        scene.note("is", who.name, detail="off the map")
    if places:
        maps.paint(scene, places, "open")
        scene.note("terrain set", amount=len(places), detail="open")
    if smoke:
        maps.clear_smoke(scene)
        scene.note("smoke cleared")
    if not (chosen or places or smoke):
        maps.resize(scene, None)
        scene.note("map put away")
