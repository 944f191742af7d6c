"""The map's two pictures for one viewer: all of it, and a close-up. Both are slow, so call them off the event loop."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec.structs import replace

from bot.replies.pages import map_words
from bot.replies.pages.known_map import known_map
from bot.replies.pictures.marks import Marks, Move, Offer
from bot.replies.pictures.view import crop
from bot.replies.reply import File, Reply
from bot.replies.viewer import Viewer
from bot.rules.actions import Hex
from bot.rules.map import maps
from bot.rules.scene import AnyScene

__all__ = ["Move", "Offer", "close_up", "map_reply"]

_MOST_TRAILS = 12


def map_reply(scene: AnyScene, viewer: Viewer, private: bool = False) -> Reply:
    from bot.replies.pictures.map import draw_map  # Pillow is heavy, and most tables have no map

    known = known_map(scene, viewer)
    picture = File("map.png", draw_map(known), map_words.whole_map_alt(known))
    return Reply("\n".join(map_words.whole_map_lines(known)), private=private, files=(picture,))


def close_up(
    scene: AnyScene,
    viewer: Viewer,
    focus: Sequence[Hex],
    *,
    trails: Mapping[str, Hex] | None = None,
    struck: Collection[str] = (),
    offer: Offer | None = None,
    target: Hex | None = None,
    move: Move | None = None,
) -> File:
    """The map cropped to `focus`, whose most important hex comes first.

    `trails` has the hex that each came from, and `struck` those who were just hit. A name is ignored unless `viewer`
    knows it and it is on the map. But a hex is taken as it is, so choose those only from what `viewer` knows.
    """
    from bot.replies.pictures.close_up import draw_close_up  # Pillow is heavy, and most tables have no map

    known = known_map(scene, viewer, struck=struck)
    board = known.board
    places = {piece.name: piece.place for piece in known.pieces}
    if offer and not (offer.attacker in places and offer.target in places):
        offer = None
    marks = Marks(trails=_trails(scene, trails or {}, places), offer=offer, target=target, move=move or Move())

    hit = [piece.place for piece in known.pieces if piece.struck]
    wanted = [*focus[:1], *_offered(marks, places), *hit, *focus]
    wanted = [place for place in dict.fromkeys(wanted) if maps.on_map(board, place)]
    wanted = wanted or [(board.columns // 2, board.rows // 2)]
    view = crop(board, [*wanted, *(trail[0] for trail in marks.trails.values())])

    importance = {place: at for at, place in enumerate(wanted)}
    in_offer = (offer.attacker, offer.target) if offer else ()
    ranked = sorted(known.pieces, key=lambda at: (at.name not in in_offer, importance.get(at.place, len(wanted))))
    known = replace(known, pieces=ranked)
    in_focus = {*focus, target, *hit, *(places[name] for name in in_offer)}
    beyond = [piece for piece in ranked if piece.place in in_focus and not view.shows(piece.place)]
    picture = draw_close_up(view, known, marks, beyond=beyond, origin=wanted[0])
    return File("map.png", picture, map_words.close_up_alt(view, known, marks, beyond=beyond))


def _trails(scene: AnyScene, starts: Mapping[str, Hex], places: Mapping[str, Hex]) -> dict[str, list[Hex]]:
    """Each is straight, unless it must go round a wall."""
    board = maps.grid(scene)
    moved = [name for name, start in starts.items() if places.get(name, start) != start and maps.on_map(board, start)]
    trails = {}
    for name in moved[-_MOST_TRAILS:]:
        start, end = starts[name], places[name]
        way = [] if maps.unwalled(scene, start, end) else maps.way(scene, start, end)
        trails[name] = [start, *(way or [end])]
    return trails


def _offered(marks: Marks, places: Mapping[str, Hex]) -> Iterator[Hex]:
    """The hexes of whatever is offered, the most important first."""
    if marks.offer:
        yield places[marks.offer.attacker]
        yield places[marks.offer.target]
    if marks.target is not None:
        yield marks.target
    yield from reversed(marks.move.path)
    yield from marks.move.places
    yield from marks.move.reach
