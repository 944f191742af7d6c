"""Draws the combatants. A token is pasted together from cached parts, since there may be 200 of them."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from PIL import Image

from bot.replies.pictures import BLOOD, FAINT, GOLD, INK, PAPER, Point, map_art as art
from bot.replies.pictures.canvas import Canvas, fitted_size, paste, polar, regular, write
from bot.replies.pictures.piece import Piece
from bot.replies.pictures.view import View
from bot.rules.map import hexes
from bot.rules.values import Frozen

_State = Literal["able", "down", "dead"]


class _Look(Frozen):
    """Each side has a shape as well as a color."""

    color: str
    outline: Sequence[Point]


_LOOKS = (
    _Look(color="#6cb6ff", outline=regular(36, size=0.72)),
    _Look(color="#ff8a7a", outline=regular(4, size=0.88, turn=45)),
    _Look(color="#cfa6ff", outline=regular(4, size=0.86)),
    _Look(color="#7ee08f", outline=regular(5, size=0.78, turn=-90)),
    _Look(color="#f5c58a", outline=((-0.72, -0.46), (0.72, -0.46), (0.5, 0.4), (0, 0.72), (-0.5, 0.4))),
)
# The arrowhead that shows a facing: degrees from straight ahead, and radii from the centre.
# It is notched, since a plain triangle points three ways.
_NOSE = ((0, 1.14), (-28, 0.62), (0, 0.7), (28, 0.62))
_MOST_IN_A_HEX = 4
_LARGEST = 2.2  # in hexes: as large as a token can be and still plainly stand in its own


class Spot(Frozen):
    """Where a token is drawn, in pixels."""

    piece: Piece
    centre: Point
    radius: int
    others: int = 0  # whom it stands for too, where there is no room for them
    metres: int = 0  # from the first of the focus, for somebody beyond the picture's edge
    chance: str = ""  # of the attack that is offered on them


def side_color(side: int) -> str:
    return _LOOKS[side % len(_LOOKS)].color


def spots_of(view: View, pieces: Sequence[Piece]) -> list[Spot]:
    """In the order of the pieces. Where hexes are tiny, a token with no neighbour is larger than its hex."""
    crowds = defaultdict(list)
    for piece in sorted(pieces, key=lambda piece: piece.down):
        crowds[piece.place].append(piece)
    large = max(view.radius, min(view.text, round(_LARGEST * view.radius)))
    spots: dict[str, Spot] = {}
    for place, crowd in crowds.items():
        radius = view.radius if any(beside in crowds for beside in hexes.neighbours(place)) else large
        spots |= {spot.piece.name: spot for spot in _share_hex(crowd, centre=view.centre(place), radius=radius)}
    return [spots[piece.name] for piece in pieces if piece.name in spots]


def _share_hex(crowd: Sequence[Piece], *, centre: Point, radius: int) -> list[Spot]:
    """Those who share a hex shrink, and stand in a ring. In a crush, the last counts the rest."""
    if len(crowd) == 1:
        return [Spot(crowd[0], centre, radius)]
    shown = crowd[:_MOST_IN_A_HEX]
    small = round(radius * (0.74 if len(shown) == 2 else 0.62))
    spread = radius * (0.5 if len(shown) == 2 else 0.58)
    return [
        Spot(
            piece,
            centre=polar(210 + 360 * at / len(shown), spread, centre),
            radius=small,
            others=len(crowd) - len(shown) if piece is shown[-1] else 0,
        )
        for at, piece in enumerate(shown)
    ]


def draw_halos(image: Image.Image, spots: Sequence[Spot]) -> None:
    """What lies under a token, and must cover no other."""
    for spot in spots:
        if spot.piece.struck:
            paste(image, art.burst(spot.radius), spot.centre)
        if spot.piece.up:
            paste(image, art.spotlight(spot.radius), spot.centre)


def draw_tokens(image: Image.Image, spots: Sequence[Spot]) -> None:
    """The first lie on top."""
    for spot in reversed(spots):
        paste(image, _body(spot.radius, spot.piece.side % len(_LOOKS), _state(spot.piece)), spot.centre)
    for spot in reversed(spots):
        piece = spot.piece
        if piece.facing is not None and not piece.dead:
            paste(image, _nose(spot.radius, piece.facing, FAINT if piece.down else INK), spot.centre)
        text = f"+{spot.others + 1}" if spot.others and not spot.metres else piece.initial
        size = fitted_size(text, size=0.9 * spot.radius, width=1.1 * spot.radius)
        write(image, text, spot.centre, size=size, ink=INK if piece.down else PAPER)


def draw_ghost(image: Image.Image, *, centre: Point, radius: int, facing: int) -> None:
    """Where a move would end. Only an outline, so that a token that turns on the spot shows through."""
    paste(image, _ring(radius), centre)
    paste(image, _nose(round(1.25 * radius), facing, GOLD), centre)


def _state(piece: Piece) -> _State:
    if piece.dead:
        return "dead"
    return "down" if piece.down else "able"


@lru_cache(maxsize=256)
def _body(radius: int, look: int, state: _State) -> Image.Image:
    """Solid for the able, hollow for the fallen, and crossed out for the dead."""
    outline = _LOOKS[look].outline
    canvas = Canvas(radius)
    if state == "able":
        canvas.polygon(outline, fill=side_color(look), edge=PAPER, width=0.07)
    elif state == "down":
        canvas.polygon(outline, fill=PAPER, edge=side_color(look), width=0.1)
    else:
        canvas.polygon(outline, fill=PAPER, edge="#70757f", width=0.07)
        for angle in (45, 135):
            canvas.line([polar(angle, 0.92), polar(angle, -0.92)], ink=BLOOD, width=0.15)
    return canvas.done()


@lru_cache(maxsize=256)
def _nose(radius: int, facing: int, ink: str) -> Image.Image:
    canvas = Canvas(radius, span=1.25)
    ahead = 60 * facing - 90
    canvas.polygon([polar(ahead + turn, length) for turn, length in _NOSE], fill=ink, edge=PAPER, width=0.05)
    return canvas.done()


@lru_cache(maxsize=16)
def _ring(radius: int) -> Image.Image:
    canvas = Canvas(radius)
    canvas.disc((0, 0), size=0.86, fill=None, edge=GOLD, width=0.14)
    return canvas.done()
