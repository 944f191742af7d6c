"""Who is on the map for one viewer, and the map in words."""

import re
import unicodedata
from collections import Counter

from bot.replies.reply import File, Reply
from bot.replies.viewer import Viewer
from bot.replies.words import count, dots, some
from bot.rules import maps
from bot.rules.hexes import FACINGS, hex_name
from bot.rules.orders import Hex
from bot.rules.scene import AnyScene
from bot.rules.values import Frozen


class Piece(Frozen):
    """A token as it is drawn."""

    name: str
    label: str
    place: Hex
    facing: int
    side: str
    posture: str
    severity: int
    up: bool
    hidden: bool


def latin(text: str) -> str:
    """As much of a text as the picture's font can draw."""
    return "".join(char for char in unicodedata.normalize("NFKD", text) if " " <= char <= "~").strip()


def _label(name: str, taken: set[str]) -> str:
    """T2 for Thug 2 and Am for Amy. A name in another script gets a number."""
    letters, number = re.sub("[^A-Za-z]", "", latin(name)), re.search("[0-9]{1,3}$", name)
    options = [letters[0].upper() + number[0]] if letters and number else []
    options += [letters[0].upper() + second.lower() for second in letters[1:] or [""] if letters]
    return next(label for label in (*options, *map(str, range(1, len(taken) + 2))) if label not in taken)


def pieces(scene: AnyScene, viewer: Viewer) -> list[Piece]:
    found, taken = [], set[str]()
    for who in scene.table.combatants.values():
        if who.token and viewer.knows(who.name):
            taken.add(label := _label(who.name, taken))
            posture = next((name for name in ("prone", "kneeling") if who.has(name)), "")
            up = scene.table.fight is not None and scene.table.fight.up == who.name
            place, hidden = (who.token.column, who.token.row), who.visibility == "hidden"
            found.append(
                Piece(who.name, label, place, who.token.facing, who.side, posture, scene.severity(who), up, hidden)
            )
    return found


def _told(scene: AnyScene, piece: Piece) -> str:
    state = scene.book.severities[piece.severity] * bool(piece.severity)
    about = filter(
        None, [f"{hex_name(piece.place)} facing {FACINGS[piece.facing]}", piece.posture, state, "up" * piece.up]
    )
    return f"{piece.name} ({piece.label}): {', '.join(about)}{', hidden' * piece.hidden}"


def map_reply(scene: AnyScene, viewer: Viewer, private: bool = False) -> Reply:
    """Slow: call it off the event loop."""
    from bot.replies.pictures.map import draw_map  # Pillow is heavy, and most tables have no map

    board, shown = maps.grid(scene), pieces(scene, viewer)
    lines = [dots("The map", f"{board.columns} × {board.rows} hexes"), *(_told(scene, piece) for piece in shown)]
    ground = (f"{kind} in {count(many, 'hex')}" for kind, many in Counter(board.terrain.values()).items())
    smoke = (f"smoke around {hex_name(cloud.centre)}" for cloud in board.clouds)
    alt = ". ".join(filter(None, [*lines[:30], some([*ground, *smoke], 20)]))
    return Reply("\n".join(lines), private, files=(File("map.png", draw_map(board, scene.book.terrain, shown), alt),))
