"""Draws the combatants. A token is pasted together from cached parts, since there may be 200 of them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal

from PIL import Image

from bot.replies.pictures import BLOOD, FAINT, GOLD, INK, PAPER, Point, map_art as art
from bot.replies.pictures.canvas import Canvas, fitted_size, paste, polar, regular, write
from bot.replies.pictures.piece import NO_FACING, Piece
from bot.replies.pictures.view import View
from bot.rules.actions import Hex
from bot.rules.map import hexes
from bot.rules.values import Frozen

Crowds = Mapping[Hex, Sequence[Piece]]
_State = Literal["able", "down", "dead"]


class _Look(Frozen):
    """Each side has a shape as well as a color."""

    color: str
    outline: Sequence[Point]
    label_width: float = 1.08


_LOOKS = (
    _Look(color="#6cb6ff", outline=regular(36, size=0.67), label_width=1.14),
    _Look(color="#ff8a7a", outline=regular(4, size=0.82, turn=45)),
    _Look(color="#cfa6ff", outline=regular(4, size=0.84)),
    _Look(color="#7ee08f", outline=regular(5, size=0.75, turn=-90)),
    _Look(color="#f5c58a", outline=((-0.72, -0.46), (0.72, -0.46), (0.5, 0.4), (0, 0.72), (-0.5, 0.4))),
)
# The arrowhead that shows a facing: degrees from straight ahead, and radii from the centre.
# It is notched, since a plain triangle points three ways.
_NOSE = ((0, 1.12), (-29, 0.58), (0, 0.67), (29, 0.58))
_BOLT = ((0.1, -0.28), (-0.19, 0.06), (-0.02, 0.06), (-0.1, 0.28), (0.19, -0.06), (0.02, -0.06))
_DOWN_ARROW = ((-0.07, -0.24), (0.07, -0.24), (0.07, 0), (0.22, 0), (0, 0.26), (-0.22, 0), (-0.07, 0))
_BADGE = 0.33
_MOST_IN_A_HEX = 4


def sides_of(pieces: Sequence[Piece]) -> list[str]:
    """A side's place here picks its look. The first is kept for the party, even when that is not on the map."""
    if not pieces:
        return []
    return list(dict.fromkeys(["party", *(piece.side for piece in pieces)]))


def crowds_of(pieces: Sequence[Piece]) -> Crowds:
    """Who is in each hex: whoever is up first, and the fallen last."""
    crowds = defaultdict(list)
    for piece in sorted(pieces, key=lambda piece: (not piece.up, piece.down)):
        crowds[piece.place].append(piece)
    return crowds


def draw_crowds(image: Image.Image, view: View, crowds: Crowds, sides: Sequence[str], *, lone_scale: float = 1) -> None:
    """A token with no neighbour is drawn at `lone_scale`."""
    radii = dict.fromkeys(crowds, view.radius)
    for place, crowd in crowds.items():
        if len(crowd) == 1 and not any(hexes.step(place, facing) in crowds for facing in range(6)):
            radii[place] = round(lone_scale * view.radius)
    for place, crowd in crowds.items():
        if crowd[0].up:
            paste(image, art.spotlight(radii[place]), view.centre(place))
    # Backwards, so that those who matter most lie on top.
    for place in reversed(list(crowds)):
        _draw_crowd(image, crowds[place], centre=view.centre(place), radius=radii[place], sides=sides)


def _draw_crowd(
    image: Image.Image, crowd: Sequence[Piece], *, centre: Point, radius: int, sides: Sequence[str]
) -> None:
    """Those who share a hex shrink, and stand in a ring. In a crush, the last place counts the rest."""
    if len(crowd) == 1:
        draw_token(image, crowd[0], centre=centre, radius=radius, side=sides.index(crowd[0].side))
        return
    places = min(len(crowd), _MOST_IN_A_HEX)
    small = round(radius * (0.72 if places == 2 else 0.64))
    spread = radius * (0.48 if places == 2 else 0.58)
    spots = [polar(210 + 360 * at / places, spread, centre) for at in range(places)]
    if len(crowd) > places:
        draw_count(image, len(crowd) - places + 1, centre=spots.pop(), radius=small)
    for piece, spot in reversed(list(zip(crowd, spots, strict=False))):
        draw_token(image, piece, centre=spot, radius=small, side=sides.index(piece.side))


def draw_count(image: Image.Image, more: int, *, centre: Point, radius: int) -> None:
    text = f"+{more}"
    paste(image, _blank(radius), centre)
    write(image, text, centre, size=fitted_size(text, size=0.8 * radius, width=1.3 * radius), ink=PAPER)


def draw_token(image: Image.Image, piece: Piece, *, centre: Point, radius: int, side: int) -> None:
    look = side % len(_LOOKS)
    paste(image, _body(radius, look, _state(piece)), centre)
    if piece.facing != NO_FACING and not piece.dead:
        paste(image, _nose(radius, piece.facing, FAINT if piece.down else INK), centre)
    # Badges sit at the hex's corners, where no facing points.
    for angle, badge in _badges(piece, radius).items():
        paste(image, badge, polar(angle, 0.86 * radius, centre))
    size = fitted_size(piece.label, size=0.76 * radius, width=_LOOKS[look].label_width * radius)
    write(image, piece.label, centre, size=size, ink=INK if piece.down else PAPER)


def _state(piece: Piece) -> _State:
    if piece.dead:
        return "dead"
    return "down" if piece.down else "able"


def _badges(piece: Piece, radius: int) -> dict[int, Image.Image]:
    badges = {}
    if piece.hidden:
        badges[240] = _lettered_badge(radius, "?", fill=INK, ink=PAPER)
    if piece.dead:
        return badges
    if piece.severity:
        badges[300] = _lettered_badge(radius, str(piece.severity), fill=BLOOD, ink=INK)
    if piece.posture:
        badges[120] = _lettered_badge(radius, piece.posture[0].upper(), fill=INK, ink=PAPER)
    if piece.stunned:
        badges[60] = _drawn_badge(radius, _BOLT, fill=GOLD)
    if piece.down:
        badges[60] = _drawn_badge(radius, _DOWN_ARROW, fill=INK)
    return badges


@lru_cache(maxsize=256)
def _body(radius: int, look: int, state: _State) -> Image.Image:
    """Solid for the able, hollow for the fallen, and crossed out for the dead."""
    color = _LOOKS[look].color
    outline = _LOOKS[look].outline
    canvas = Canvas(radius)
    if state == "able":
        canvas.polygon(outline, fill=color, edge=PAPER, width=0.06)
    elif state == "down":
        canvas.polygon(outline, fill=PAPER, edge=color, width=0.08)
    else:
        canvas.polygon(outline, fill=PAPER, edge="#70757f", width=0.07)
        for angle in (45, 135):
            canvas.line([polar(angle, 0.92), polar(angle, -0.92)], ink=BLOOD, width=0.17)
    return canvas.done()


@lru_cache(maxsize=256)
def _nose(radius: int, facing: int, ink: str) -> Image.Image:
    canvas = Canvas(radius, span=1.25)
    ahead = 60 * facing - 90
    canvas.polygon([polar(ahead + turn, length) for turn, length in _NOSE], fill=ink, edge=PAPER, width=0.05)
    return canvas.done()


@lru_cache(maxsize=32)
def _blank(radius: int) -> Image.Image:
    canvas = Canvas(radius)
    canvas.disc((0, 0), size=0.72, fill=INK, edge=PAPER, width=0.06)
    return canvas.done()


def _badge(radius: int, fill: str) -> Canvas:
    canvas = Canvas(radius, span=0.42)
    canvas.disc((0, 0), size=_BADGE, fill=fill, edge=PAPER, width=0.05)
    return canvas


@lru_cache(maxsize=256)
def _lettered_badge(radius: int, text: str, *, fill: str, ink: str) -> Image.Image:
    canvas = _badge(radius, fill)
    canvas.text(text, size=0.58, ink=ink)
    return canvas.done()


@lru_cache(maxsize=64)
def _drawn_badge(radius: int, outline: tuple[Point, ...], *, fill: str) -> Image.Image:
    canvas = _badge(radius, fill)
    canvas.polygon(outline, fill=PAPER)
    return canvas.done()


@lru_cache(maxsize=16)
def _dashes(radius: int) -> Image.Image:
    canvas = Canvas(radius)
    for start in range(12, 360, 30):
        canvas.line([polar(start + turn, 0.72) for turn in (-6, 3, 12)], ink=GOLD, width=0.13)
    return canvas.done()


def draw_ghost(image: Image.Image, *, centre: Point, radius: int, facing: int) -> None:
    """Only an outline, so that the hex's name shows through, or the token that is turning on the spot."""
    paste(image, _dashes(radius), centre)
    paste(image, _nose(round(1.15 * radius), facing, GOLD), centre)
