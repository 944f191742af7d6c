"""Who is on the map for one viewer, and the map in words."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain

from bot.replies.pictures.piece import Piece, drawable, terrain_label
from bot.replies.pictures.view import View, crop
from bot.replies.reply import File, Reply
from bot.replies.viewer import Viewer
from bot.replies.words import capital, count, dots, some
from bot.rules.actions import Hex
from bot.rules.combat.secrets import seemingly_up
from bot.rules.combatant import Combatant, Token
from bot.rules.map import maps
from bot.rules.map.dropped_items import places as littered
from bot.rules.map.hexes import FACINGS, distance, hex_name
from bot.rules.scene import AnyScene
from bot.rules.table import Map

_MOST_ALT_LINES = 30
_MOST_ALT = 1024  # Discord's limit


def _label(name: str, taken: set[str]) -> str:
    """T2 for Thug 2 and Am for Amy. A name in a script that the font lacks gets a number."""
    options = []
    if letters := [char for char in drawable(name) if char.isalpha()]:
        initial = letters[0].upper()[0]
        if number := re.search("[0-9]{1,3}$", name):
            options.append(initial + number[0])
        if len(letters) == 1:
            options.append(initial)
        options += [initial + second.lower() for second in letters[1:]]
    numbers = map(str, range(1, len(taken) + 2))
    return next(label for label in chain(options, numbers) if label not in taken)


def _stun(scene: AnyScene, who: Combatant) -> str:
    """The shaken can still act, so they are not marked."""
    rows = (scene.book.conditions[name] for name in who.conditions)
    return next((row.name for row in rows if row.group == "stun" and row.helpless), "")


def pieces(scene: AnyScene, viewer: Viewer) -> list[Piece]:
    fight = scene.table.fight
    up = fight.up if fight and viewer.gm else seemingly_up(scene)
    found = []
    taken: set[str] = set()
    for who in scene.table.combatants.values():
        if who.token and viewer.knows(who.name):
            piece = Piece(
                name=who.name,
                label=_label(who.name, taken),
                place=(who.token.column, who.token.row),
                facing=who.token.facing,
                side=who.side,
                posture=next((name for name in ("prone", "kneeling") if who.has(name)), ""),
                severity=scene.severity(who),
                up=who.name == up,
                hidden=who.visibility == "hidden",
                stun=_stun(scene, who),
            )
            found.append(piece)
            taken.add(piece.label)
    return found


def _told(scene: AnyScene, piece: Piece) -> str:
    about = [f"{hex_name(piece.place)} facing {FACINGS[piece.facing]}"]
    if piece.posture:
        about.append(piece.posture)
    if piece.severity:
        about.append(scene.book.state(piece.severity, scene[piece.name].machine))
    if piece.stun and not piece.dead:
        about.append(piece.stun)
    if piece.up:
        about.append("up")
    if piece.hidden:
        about.append("hidden")
    return f"{piece.name} ({piece.label}): {', '.join(about)}"


def _scenery(board: Map) -> str:
    ground = (f"{kind} in {count(many, 'hex')}" for kind, many in Counter(board.terrain.values()).items())
    smoke = (f"smoke around {hex_name(cloud.centre)}" for cloud in board.clouds)
    return some([*ground, *smoke], most=20)


def _named(places: Iterable[Hex], most: int = 8) -> str:
    return some(map(hex_name, sorted(set(places))), most=most)


def _litter(places: Collection[Hex]) -> str:
    return f"Something lies at {_named(places)}" if places else ""


def map_reply(scene: AnyScene, viewer: Viewer, private: bool = False) -> Reply:
    """Slow: call it off the event loop."""
    from bot.replies.pictures.map import draw_map  # Pillow is heavy, and most tables have no map

    board = maps.grid(scene)
    shown = pieces(scene, viewer)
    litter = littered(scene)
    lines = [dots("The map", f"{board.columns} × {board.rows} hexes")]
    lines += (_told(scene, piece) for piece in shown)
    alt = ". ".join(filter(None, [*lines[:_MOST_ALT_LINES], _scenery(board), _litter(litter)]))
    lines += filter(None, [_litter(litter)])
    picture = File("map.png", draw_map(board, scene.book.terrain, shown, litter), alt)
    return Reply("\n".join(lines), private=private, files=(picture,))


def distances(scene: AnyScene, name: str, others: Sequence[str]) -> str:
    lines = [f"{name} is at {where(scene, name)}"]
    start = maps.position(scene, name)
    for other in others:
        if start and (end := maps.position(scene, other)):
            sight = "in sight" if maps.in_sight(scene, start, end) else "out of sight"
            lines.append(dots(other, f"{distance(start, end)} m", sight))
        else:
            lines.append(dots(other, "not on the map"))
    return "\n".join(lines)


def where(scene: AnyScene, name: str) -> str:
    place, facing = maps.whereabouts(scene, name)
    return f"{place}, facing {facing}"


def close_up(
    scene: AnyScene,
    viewer: Viewer,
    focus: Sequence[Hex],
    *,
    shaded: Collection[Hex] = (),
    preview: Token | None = None,
    target: Hex | None = None,
) -> File:
    """The map cropped to `focus`, whose most important hex comes first. Slow: call it off the event loop.

    The hexes given are taken as they are, whoever stands there. So choose them only from what `viewer` knows.
    """
    from bot.replies.pictures.close_up import draw_close_up  # Pillow is heavy, and most tables have no map

    board = maps.grid(scene)
    focus = [place for place in dict.fromkeys(focus) if maps.on_map(board, place)]
    shaded = {place for place in shaded if maps.on_map(board, place)}
    litter = [place for place in littered(scene) if maps.on_map(board, place)]
    view = crop(board, _wanted(board, focus, shaded=shaded, preview=preview, target=target))
    importance = {place: at for at, place in enumerate(focus)}
    known = pieces(scene, viewer)
    ranked = sorted(known, key=lambda piece: importance.get(piece.place, len(focus)))
    within = [piece for piece in ranked if view.shows(piece.place)]
    beyond = [piece for piece in ranked if piece.place in importance and not view.shows(piece.place)]
    picture = draw_close_up(
        board,
        scene.book.terrain,
        known,
        view=view,
        focus=focus,
        beyond=beyond,
        shaded=shaded,
        preview=preview,
        target=target,
        litter=litter,
    )
    seen = [place for place in view.touched(board) if view.shows(place)]
    facts = [
        f"Part of the map, from {hex_name(seen[0])} to {hex_name(seen[-1])}",
        *_marks_told(view, shaded=shaded, preview=preview, target=target, litter=litter),
        *(_told(scene, piece) for piece in within),
        *(f"Out of view: {_told(scene, piece)}" for piece in beyond),
        *_ground_told(scene, board, seen),
    ]
    return File("map.png", picture, _as_many_as_fit(facts))


def _wanted(
    board: Map, focus: Sequence[Hex], *, shaded: Collection[Hex], preview: Token | None, target: Hex | None
) -> list[Hex]:
    """The focus, and then whatever else is marked."""
    if not focus:
        return [(board.columns // 2, board.rows // 2)]
    marked = []
    if preview:
        marked.append((preview.column, preview.row))
    if target is not None:
        marked.append(target)
    marked += sorted(shaded, key=lambda place: (distance(focus[0], place), place))
    return [*focus, *(place for place in marked if maps.on_map(board, place))]


def _marks_told(
    view: View, *, shaded: Collection[Hex], preview: Token | None, target: Hex | None, litter: Collection[Hex]
) -> Iterator[str]:
    if target is not None:
        yield f"Target: {hex_name(target)}"
    if preview:
        yield f"Would end at {hex_name((preview.column, preview.row))} facing {FACINGS[preview.facing]}"
    if shaded:
        yield f"{count(len(shaded), 'hex')} shaded: {_named(shaded)}"
    if in_view := [place for place in litter if view.shows(place)]:
        yield _litter(in_view)


def _ground_told(scene: AnyScene, board: Map, seen: Sequence[Hex]) -> Iterator[str]:
    kinds = defaultdict(list)
    for place in seen:
        ground = maps.terrain_at(scene, place)
        if ground.name != "open":
            kinds[terrain_label(ground)].append(place)
        if maps.smoky(board, place):
            kinds["smoke"].append(place)
        elif maps.smoky(board, place, thinning=True):
            kinds["thinning smoke"].append(place)
    for kind, places in kinds.items():
        yield f"{capital(kind)} at {_named(places, most=4)}"


def _as_many_as_fit(facts: Sequence[str]) -> str:
    """Whole facts only, since the front end would cut one in half."""
    alt = ". ".join(facts)
    if len(alt) <= _MOST_ALT:
        return alt
    ending = ". And more"
    kept, _, _ = alt[: _MOST_ALT - len(ending)].rpartition(". ")
    return kept + ending
