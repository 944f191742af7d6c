"""Who is on the map for one viewer, and the map in words."""

import re
from collections import Counter

from bot.replies.piece import Piece, latin
from bot.replies.reply import File, Reply
from bot.replies.viewer import Viewer
from bot.replies.words import count, dots, some
from bot.rules import maps
from bot.rules.hexes import FACINGS, hex_name
from bot.rules.scene import AnyScene
from bot.rules.table import Map

_MOST_ALT_LINES = 30


def _label(name: str, taken: set[str]) -> str:
    """T2 for Thug 2 and Am for Amy. A name in another script gets a number."""
    options = []
    if letters := re.sub("[^A-Za-z]", "", latin(name)):
        initial = letters[0].upper()
        if number := re.search("[0-9]{1,3}$", name):
            options.append(initial + number[0])
        if len(letters) == 1:
            options.append(initial)
        options += [initial + second.lower() for second in letters[1:]]
    options += map(str, range(1, len(taken) + 2))
    return next(label for label in options if label not in taken)


def pieces(scene: AnyScene, viewer: Viewer) -> list[Piece]:
    fight = scene.table.fight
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
                up=fight is not None and fight.up == who.name,
                hidden=who.visibility == "hidden",
            )
            found.append(piece)
            taken.add(piece.label)
    return found


def _told(scene: AnyScene, piece: Piece) -> str:
    about = [f"{hex_name(piece.place)} facing {FACINGS[piece.facing]}"]
    if piece.posture:
        about.append(piece.posture)
    if piece.severity:
        about.append(scene.book.severities[piece.severity])
    if piece.up:
        about.append("up")
    if piece.hidden:
        about.append("hidden")
    return f"{piece.name} ({piece.label}): {', '.join(about)}"


def _scenery(board: Map) -> str:
    ground = (f"{kind} in {count(many, 'hex')}" for kind, many in Counter(board.terrain.values()).items())
    smoke = (f"smoke around {hex_name(cloud.centre)}" for cloud in board.clouds)
    return some([*ground, *smoke], most=20)


def map_reply(scene: AnyScene, viewer: Viewer, private: bool = False) -> Reply:
    """Slow: call it off the event loop."""
    from bot.replies.pictures.map import draw_map  # Pillow is heavy, and most tables have no map

    board = maps.grid(scene)
    shown = pieces(scene, viewer)
    lines = [dots("The map", f"{board.columns} × {board.rows} hexes")]
    lines += (_told(scene, piece) for piece in shown)
    alt = ". ".join(filter(None, [*lines[:_MOST_ALT_LINES], _scenery(board)]))
    picture = File("map.png", draw_map(board, scene.book.terrain, shown), alt)
    return Reply("\n".join(lines), private=private, files=(picture,))
