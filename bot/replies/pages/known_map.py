"""Who and what is on the map for one viewer."""

from collections.abc import Collection
from itertools import count

from bot.replies.narration.status_line import wound_words
from bot.replies.pictures.marks import KnownMap
from bot.replies.pictures.piece import Piece, initial, short_name
from bot.replies.pictures.scenery import Scenery
from bot.replies.viewer import Viewer
from bot.replies.words import dots
from bot.rules.combat.secrets import seemingly_up
from bot.rules.combatant import Combatant
from bot.rules.map import dropped_items, maps
from bot.rules.scene import AnyScene
from bot.rules.values import INCAPACITATED


def known_map(scene: AnyScene, viewer: Viewer, *, struck: Collection[str] = ()) -> KnownMap:
    board = maps.grid(scene)
    fight = scene.table.fight
    up = fight.up if fight and viewer.gm else seemingly_up(scene)
    blasts = [waiting.attack for waiting in scene.table.waiting if waiting.attack.distances and waiting.attack.area]
    in_blast = {blast.target for blast in blasts}
    sides = ["party"]  # which keeps its look even when it is not on the map
    pieces = []
    captions: dict[str, str] = {}
    for who in scene.table.combatants.values():
        if not (who.token and viewer.knows(who.name)):
            continue
        if who.side not in sides:
            sides.append(who.side)
        caption = captions[who.name] = _caption(who.name, taken=captions.values())
        piece = Piece(
            name=who.name,
            caption=caption,
            initial=initial(caption),
            place=(who.token.column, who.token.row),
            facing=who.token.facing,
            side=sides.index(who.side),
            severity=scene.severity(who),
            wound=wound_words(scene.book, scene.severity(who), who.machine) if scene.severity(who) else "",
            states=_states(scene, who, in_blast=who.name in in_blast),
            up=who.name == up,
            down=scene.severity(who) >= INCAPACITATED or who.has("unconscious"),
            struck=who.name in struck,
        )
        pieces.append(piece)
    grenades = {place for blast in blasts for place in blast.area}
    return KnownMap(
        board=board,
        scenery=Scenery(board, scene.book.terrain),
        heading=_heading(scene, viewer, up, captions.get(up, "")),
        pieces=sorted(pieces, key=lambda piece: not piece.up),
        sides=sides,
        litter=sorted(set(dropped_items.places(scene)) - grenades),
        grenades=sorted(grenades),
    )


def _heading(scene: AnyScene, viewer: Viewer, up: str, caption: str) -> str:
    if scene.table.fight is None:
        return "The map"
    name = (caption or short_name(up)) if up and viewer.knows(up) else ""
    return dots(f"Round {scene.table.fight.round}", name and f"{name}'s turn")


def _caption(name: str, taken: Collection[str]) -> str:
    """A name that the font cannot draw, or that would look like another's, gets a number."""
    short = short_name(name)
    if short and short not in taken:
        return short
    numbered = (f"{short} #{number}".strip() for number in count(2 if short else 1))
    return next(caption for caption in numbered if caption not in taken)


def _states(scene: AnyScene, who: Combatant, *, in_blast: bool) -> tuple[str, ...]:
    """Whatever hinders them or lays them low."""
    states = []
    if not scene.dead(who):
        rows = sorted((scene.book.conditions[name] for name in who.conditions), key=lambda row: row.group != "stun")
        states += [row.name for row in rows if row.helpless or row.group in ("stun", "posture")]
    if in_blast:
        states.append("in the blast")
    if who.visibility == "hidden":
        states.append("hidden")
    return tuple(states)
