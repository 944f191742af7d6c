"""The map in words: its text, the alt text of its pictures, and distances on it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from bot.replies.pictures.marks import KnownMap, Marks
from bot.replies.pictures.piece import Piece
from bot.replies.pictures.view import View
from bot.replies.words import capital, count, dots, some
from bot.rules.actions import Hex
from bot.rules.map import maps
from bot.rules.map.hexes import FACINGS, distance, hex_name
from bot.rules.scene import AnyScene

_MOST_ALT = 1024  # Discord's limit


def where(scene: AnyScene, name: str) -> str:
    place, facing = maps.whereabouts(scene, name)
    return f"{place}, facing {facing}"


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


def whole_map_lines(known: KnownMap) -> list[str]:
    size = dots("The map", f"{known.board.columns} × {known.board.rows} hexes")
    return [size, *map(_told, known.pieces), *_lying(known.grenades, known.litter)]


def whole_map_alt(known: KnownMap) -> str:
    ground = (f"{kind} in {count(many, 'hex')}" for kind, many in Counter(known.board.terrain.values()).items())
    smoke = (f"smoke around {hex_name(cloud.centre)}" for cloud in known.board.clouds)
    return _as_many_as_fit([*whole_map_lines(known), capital(some([*ground, *smoke], most=20))])


def close_up_alt(view: View, known: KnownMap, marks: Marks, *, beyond: Sequence[Piece]) -> str:
    seen = [place for place in view.touched(known.board) if view.shows(place)]
    facts = [
        dots(known.heading, f"from {hex_name(seen[0])} to {hex_name(seen[-1])}"),
        *_marks_told(marks),
        *_lying(known.grenades, [place for place in known.litter if view.shows(place)]),
        *(_told(piece, marks.trails.get(piece.name, ())) for piece in known.pieces if view.shows(piece.place)),
        *(f"Out of view: {_told(piece, marks.trails.get(piece.name, ()))}" for piece in beyond),
        *_ground_told(known, seen),
    ]
    return _as_many_as_fit(facts)


def _told(piece: Piece, trail: Sequence[Hex] = ()) -> str:
    assert piece.facing is not None
    about = [f"{hex_name(piece.place)} facing {FACINGS[piece.facing]}"]
    if trail:
        about.append(f"came from {hex_name(trail[0])}")
    if piece.struck:
        about.append("just hit")
    if piece.wound:
        about.append(piece.wound)
    about += piece.states
    if piece.up:
        about.append("up")
    name = piece.name if piece.caption == piece.name else f"{piece.name} ({piece.caption})"
    return f"{name}: {', '.join(about)}"


def _named(places: Iterable[Hex], most: int = 8) -> str:
    return some(map(hex_name, sorted(set(places))), most=most)


def _lying(grenades: Collection[Hex], litter: Collection[Hex]) -> Iterator[str]:
    if grenades:
        yield f"A grenade lies at {_named(grenades)}"
    if litter:
        yield f"Something lies at {_named(litter)}"


def _marks_told(marks: Marks) -> Iterator[str]:
    if offer := marks.offer:
        yield dots(f"{offer.attacker} can attack {offer.target}", offer.label)
    if marks.target is not None:
        yield f"Target: {hex_name(marks.target)}"
    move = marks.move
    if move.path:
        by_way = f", by way of {some(map(hex_name, move.path[1:-1]))}" if len(move.path) > 2 else ""
        yield f"Would end at {hex_name(move.path[-1])} facing {FACINGS[move.facing]}{by_way}"
    if move.reach:
        yield f"The edge of the move is outlined, round {count(len(move.reach), 'hex')}"
    if move.places:
        yield f"Places offered: {_named(move.places)}"


def _ground_told(known: KnownMap, seen: Sequence[Hex]) -> Iterator[str]:
    kinds = defaultdict(list)
    for place in seen:
        if name := known.scenery.at(place).name:
            kinds[name].append(place)
        if maps.smoky(known.board, place):
            kinds["smoke"].append(place)
        elif maps.smoky(known.board, place, thinning=True):
            kinds["thinning smoke"].append(place)
    for kind, places in kinds.items():
        yield f"{capital(kind)} at {_named(places, most=4)}"


def _as_many_as_fit(facts: Sequence[str]) -> str:
    """Whole facts only, since the front end would cut one in half."""
    alt = ". ".join(filter(None, facts))
    if len(alt) <= _MOST_ALT:
        return alt
    ending = ". And more"
    kept, _, _ = alt[: _MOST_ALT - len(ending)].rpartition(". ")
    return kept + ending
