"""/map."""

from collections.abc import Collection
from functools import partial
from itertools import cycle, pairwise, product

from bot.advisor import opponents
from bot.controls import Button
from bot.engine.call import Call
from bot.engine.order import Order
from bot.engine.registry import command
from bot.errors import Incomplete, Misread, NotAllowed, UserError
from bot.language import keys, kinds
from bot.language.syntax import Syntax
from bot.language.terms import quote
from bot.markup import code
from bot.replies.narration.notes import tell_note
from bot.replies.pages.map_page import close_up, map_reply
from bot.replies.pages.map_words import distances
from bot.replies.reply import Reply
from bot.replies.start_buttons import PICK_MAP, START_FIGHT
from bot.replies.viewer import Viewer
from bot.replies.words import count
from bot.rules.actions import Hex
from bot.rules.campaign import stage
from bot.rules.combatant import Combatant
from bot.rules.events import Note
from bot.rules.map import hexes, maps, ready_maps
from bot.rules.map.hexes import FACINGS
from bot.rules.table import MAX_MAP, Cloud, Map

_MOST_CLOUDS_DRAWN = 20  # which leaves room for those of grenades
_SHOW = Button("Map", "/map")
_SIZED = Syntax(names=(kinds.SIZE,), verbs="map")


@command(
    "map",
    "Draw the hex map, measure it, or set it up",
    "/map",
    "/map secret",
    "/map Amy Thug1",
    syntax=Syntax(names=(kinds.COMBATANT, kinds.HEX, kinds.SIZE), often_secret=True, verbs="map", pairs=True),
)
async def show(call: Call) -> Reply | Order:
    has_a_place = call.terms.has(kinds.HEX, kinds.NUMBER) and "from" not in call.line.text.split()
    if has_a_place and call.terms.has(*kinds.PEOPLE):
        return call.run_instead("map place")
    if size := call.terms.term(kinds.SIZE):
        if call.table.map is None:
            return call.run_instead("map new")
        guesses = [f"resize {size.text}", f"new {size.text}"]
        raise Misread("Resize this map, or start an empty one?", size.text, guesses)
    if call.table.map is None:
        ways = [PICK_MAP] if call.rights.gm else []
        raise NotAllowed(tell_note(Note("no map"), call.viewer()), *ways)
    if named := call.targets.group():
        return _measure(call, named)
    private = bool(call.line.privacy) or call.user == call.rights.host
    viewer = call.viewer() if private else Viewer(call.table.combatants)
    call.outcome.board = True
    return Reply(private=private, later=partial(map_reply, call.scene, viewer, private=private))


def _measure(call: Call, named: list[Combatant]) -> Reply:
    """From the first of several to the others. From one, to whoever acts, or else to their foes."""
    scene = call.scene
    start, *others = named
    actor = call.targets.actor()
    if not others:
        others = [actor] if actor.token and actor.side != start.side else opponents.foes(scene, start.name)
    return Reply(distances(scene, start.name, [who.name for who in others]), private=True)


@command("map new", "Start an empty map of columns × rows", "/map new 12x10", syntax=_SIZED, gm=True)
async def new(call: Call) -> None:
    columns, rows = _size(call)
    _confirm_loss(call, "Start an empty map")
    maps.resize(call.scene, Map(columns, rows))
    call.scene.note("map made", extent=f"A1 to {hexes.hex_name((columns - 1, rows - 1))}")
    call.outcome.buttons.append(_SHOW)


@command("map resize", "Change the map's size, and keep what fits on it", "/map resize 20x20", syntax=_SIZED, gm=True)
async def resize(call: Call) -> None:
    scene = call.scene
    columns, rows = _size(call)
    placed = [who.name for who in call.table.combatants.values() if who.token]
    board = maps.cropped(maps.grid(scene), columns, rows)
    _confirm_loss(call, "Make the map smaller", keeping=board.terrain)
    maps.resize(scene, board)
    scene.note("map resized", extent=f"A1 to {hexes.hex_name((columns - 1, rows - 1))}")
    for name in placed:
        if scene[name].token is None:
            scene.note("is", name, condition="off the map")
    call.outcome.buttons.append(_SHOW)


def _confirm_loss(call: Call, deed: str, keeping: Collection[str] = ()) -> None:
    """Ask first if terrain that the GM has drawn would go. `keeping` names the hexes that stay."""
    if lost := [name for name in ready_maps.drawn_by_hand(call.scene) if name not in keeping]:
        saving = f"{code('/fight save')} keeps a copy of this map."
        call.confirm(f"{deed}?\nThe terrain that you drew on {count(len(lost), 'hex')} goes. {saving}", deed)


def _size(call: Call) -> tuple[int, int]:
    size = call.terms.term(kinds.SIZE)
    if size is None:
        raise Incomplete("How large? Give columns by rows.", "12x10")
    if not all(1 <= length <= MAX_MAP for length in size.value):
        raise UserError(f"{quote(size.text)}: a map can be from 1x1 to {MAX_MAP}x{MAX_MAP}.")
    return size.value


@command(
    "map ready",
    "Lay out a ready map, with the sides placed on it",
    "/map ready street",
    syntax=Syntax(names=(kinds.LAYOUT,)),
    gm=True,
)
async def ready(call: Call) -> None:
    known = {layout.name: layout for layout in call.scene.book.layouts}
    name = call.terms.one(kinds.LAYOUT)
    if name is None:
        raise Incomplete(f"Which one? There is {', '.join(known)}.", next(iter(known)))
    _confirm_loss(call, "Replace the map")
    ready_maps.lay_out(call.scene, known[name])
    call.scene.note("map ready", layout=name)
    call.outcome.picture = partial(close_up, call.scene, Viewer(call.table.combatants), maps.places_in_view(call.scene))
    if not call.table.fight:
        call.outcome.buttons.append(START_FIGHT)


def _places(call: Call) -> list[Hex]:
    """Single hexes, lines (C4-C9) and areas (C4:F7)."""
    places = [term.value for term in call.terms.take(kinds.HEX)]
    lines = [term.value for term in call.terms.take(kinds.HEX_LINE)]
    areas = [term.value for term in call.terms.take(kinds.HEX_AREA)]
    maps.require_on_map(call.scene, [*places, *(end for ends in (*lines, *areas) for end in ends)])
    on_map = partial(maps.on_map, maps.grid(call.scene))
    for start, end in lines:
        # A line along the map's edge may stray off it on one side.
        ways = [list(filter(on_map, line)) for line in hexes.lines(start, end)]
        longest = max(ways, key=len)
        places += longest
    for corner, opposite in areas:
        left, right = sorted((corner[0], opposite[0]))
        top, bottom = sorted((corner[1], opposite[1]))
        places += product(range(left, right + 1), range(top, bottom + 1))
    return list(dict.fromkeys(places))


@command(
    "map cover",
    "Set the terrain of hexes, of a line (C4-C9) or of an area (C4:F7)",
    "/map cover half C4 C5",
    "/map cover blocked F1-F6",
    "/map cover mud H7:K9",
    "/map cover smoke E5",
    syntax=Syntax(names=(kinds.TERRAIN, kinds.HEX), words=("smoke",), verbs="map"),
    gm=True,
)
async def cover(call: Call) -> None:
    scene = call.scene
    places = _places(call)
    terrain = call.terms.one(kinds.TERRAIN) or call.terms.choice("smoke")
    if not terrain:
        raise Incomplete(f"Which terrain? There is {', '.join(scene.book.terrain)}, and smoke.", "half")
    if not places:
        raise Incomplete("Where? Give hexes, a line such as C4-C9, or an area such as C4:F7.", "A1")
    if terrain == "smoke":
        if len(places) + len(maps.grid(scene).clouds) > _MOST_CLOUDS_DRAWN:
            raise NotAllowed(f"You can draw up to {_MOST_CLOUDS_DRAWN} clouds of smoke. Each spreads round its hex.")
        for place in places:
            maps.add_cloud(scene, Cloud(place))
        scene.note("smoke made", hexes=len(places))
    else:
        maps.paint(scene, places, terrain)
        scene.note("terrain set", hexes=len(places), terrain=terrain)
    call.outcome.buttons.append(_SHOW)


@command(
    "map place",
    "Put tokens on the map",
    "/map place Amy B2 facing NE",
    "/map place Thug1 H3 Thug2 H5 SW",
    syntax=Syntax(names=(kinds.COMBATANT, kinds.HEX, kinds.FACING), keys=(keys.FACING,), verbs="map", pairs=True),
)
async def place(call: Call) -> None:
    scene = call.scene
    for way in call.terms.peek(kinds.FACING):
        if not call.terms.has(kinds.HEX) and way.text.lower().startswith(("north", "south", "east", "west")):
            raise Misread("Give the hex to move to. To turn on the spot, say “facing”.", way.text)
    facings = _facings(call)
    chosen = call.targets.subjects()
    places = [term.value for term in call.terms.latest(kinds.HEX)]
    if call.table.fight:
        call.rights.require_gm("In a fight, a player moves with /act move.")
    if facings and not places:
        tokens = (maps.require_token(scene, who.name) for who in chosen)
        places = [(token.column, token.row) for token in tokens]
    numbers = [term for term in call.terms.left if term.kind in (kinds.SET, kinds.NUMBER)]
    if len(numbers) == 2 and all(0 < term.value <= MAX_MAP for term in numbers):
        column, row = numbers
        name = hexes.hex_name((int(column.value) - 1, int(row.value) - 1))
        raise Misread(f"A hex is a letter and a number, such as {name}.", column.text + row.gap + row.text, [name])
    if len(places) != len(chosen) or len(facings) not in (0, 1, len(chosen)):
        raise Incomplete("Give one hex for each combatant, and one facing for all or for each.", "" if places else "A1")
    maps.require_on_map(scene, places)
    each_facing = cycle(facings)
    stage.bring_on(scene, [who.name for who in chosen])
    maps.use_again(scene)
    for who, spot in zip(chosen, places, strict=True):
        if not maps.passable(scene, spot):
            scene.breach("hex is blocked", who.name, place=hexes.hex_name(spot))
        maps.put(scene, who.name, spot, next(each_facing, None))
    for who, facing in zip(chosen, cycle(facings or [None]), strict=False):
        if who.token is None and facing is None:
            maps.face_nearest_foe(scene, who.name)
        at, faces = maps.whereabouts(scene, who.name)
        scene.note("is at", who.name, place=at, facing=faces)
    call.outcome.buttons.append(_SHOW)


def _facings(call: Call) -> list[int | None]:
    """One facing is for all, unless it stands between two of them. Then it is for the one before."""
    order = [term.kind for term in call.terms.left if term.kind in (kinds.FACING, *kinds.PEOPLE)]
    facings: list[int | None] = [FACINGS.index(term.value) for term in call.terms.latest(kinds.FACING)]
    if order.count(kinds.FACING) == 1 and kinds.FACING not in (order[0], order[-1]):
        return [
            facings[0] if following == kinds.FACING else None
            for kind, following in pairwise([*order, None])
            if kind != kinds.FACING
        ]
    return facings


@command(
    "map clear",
    "Take tokens, terrain or smoke off the map. With nothing named, put the map away",
    "/map clear Thug1",
    "/map clear C4:F7",
    "/map clear smoke",
    "/map clear",
    syntax=Syntax(names=(kinds.COMBATANT, kinds.HEX), words=("smoke",), verbs="map"),
    gm=True,
)
async def clear(call: Call) -> None:
    scene = call.scene
    places = _places(call)
    chosen = call.targets.group()
    smoke = call.terms.flag("smoke")
    if smoke and places:
        raise UserError("Smoke is cleared all at once. Clear it, and then cover the hexes that keep theirs.")
    for who in chosen:
        scene.change(who.name, token=None)
        scene.note("is", who.name, condition="off the map")
    if places:
        maps.paint(scene, places, "open")
        scene.note("terrain set", hexes=len(places), terrain="open")
    if smoke:
        maps.clear_smoke(scene)
        scene.note("smoke cleared")
    if not (chosen or places or smoke):
        _confirm_loss(call, "Put the map away")
        maps.resize(scene, None)
        scene.note("map put away")
