"""The pinned board: a fight if one is on, and otherwise the party."""

from bot.controls import Button
from bot.replies.narration.status_line import marks, status
from bot.replies.pages.party import party
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer
from bot.replies.words import dots, some
from bot.rules.combat.secrets import as_players_know
from bot.rules.scene import AnyScene
from bot.rules.turn_order import Board, Standing

ROOMY = 25  # with more combatants than this, the unremarkable ones share a line
_SHARED_LINE = 1200  # characters
_MOST_WAITING = 5


def board(scene: AnyScene, viewer: Viewer) -> Reply:
    scene = scene if viewer.gm else as_players_know(scene)
    fight = scene.table.fight
    if fight is None:
        return Reply(party(scene, viewer))
    state = scene.edition.fight.board(scene)
    standings = [standing for standing in state.standings if viewer.knows(standing.name)]
    lines = [dots(f"{scene.book.round_name} {fight.round}", _whose_turn(fight.up, viewer))]
    lines += _declaration(scene, state, standings)
    lines += _unanswered(scene, viewer)
    if state.secret_order and viewer.gm:
        standings.sort(key=lambda standing: state.secret_order.index(standing.name))
    if len(standings) > ROOMY:
        lines += _crowded(scene, standings, viewer, fight.up)
    else:
        lines += (_line(scene, standing, viewer, fight.up) for standing in standings)
    if state.secret_order:
        lines.append("These are in the order of turns." if viewer.gm else "The rows are not the order of turns.")
    buttons = (Button("Turn card", "/turn", primary=True), Button("Next", f"/next turn number={fight.turn}"))
    return Reply("\n".join(lines), buttons=(*buttons, Button("Details", "/fight secret")))


def _whose_turn(up: str, viewer: Viewer) -> str:
    if not up:
        return "nobody can act"
    return f"{up} is up" if viewer.knows(up) else "waiting for the GM"


def _declaration(scene: AnyScene, state: Board, standings: list[Standing]) -> list[str]:
    sides = {scene[standing.name].side for standing in standings}
    order = [side for side in state.declaration if side in sides]
    return [f"Declare in order: {some(order)}"] if len(order) > 1 else []


def _unanswered(scene: AnyScene, viewer: Viewer) -> list[str]:
    attacks = [waiting.attack for waiting in scene.table.waiting if viewer.knows(waiting.attack.target)]
    return [
        f"{attack.target} must answer {viewer.name(attack.attacker)}'s attack." for attack in attacks[:_MOST_WAITING]
    ]


def _sign(scene: AnyScene, standing: Standing, up: str) -> str:
    who = scene[standing.name]
    if who.name == up:
        return "▶"
    if scene.dead(who):
        return "✕"
    return "✓" if standing.acted else "○"


def _line(scene: AnyScene, standing: Standing, viewer: Viewer, up: str) -> str:
    who = scene[standing.name]
    parts = [f"{_sign(scene, standing, up)} {status(scene, who, viewer)}"]
    if standing.ap is not None and not scene.helpless(who):
        parts.append(f"{standing.ap} AP")
    if standing.held:
        parts.append(f"holds {', '.join(standing.held)}")
    if standing.waiting:
        parts.append("waiting")
    if standing.declared:
        parts.append(f"“{standing.declared}”")
    return dots(*parts)


def _crowded(scene: AnyScene, standings: list[Standing], viewer: Viewer, up: str) -> list[str]:
    # Whoever is up and the players come first, since a very long board loses its end.
    first, *others = sorted(standings, key=lambda standing: (standing.name != up, not scene[standing.name].owner))
    rows = [_line(scene, first, viewer, up)]
    to_act, done, dead = [], [], []
    for standing in others:
        if not _unremarkable(scene, standing, viewer):
            rows.append(_line(scene, standing, viewer, up))
        elif scene.dead(scene[standing.name]):
            dead.append(standing.name)
        elif standing.acted:
            done.append(standing.name)
        else:
            to_act.append(standing.name)
    groups = {"○ Still to act": to_act, "✓ Done": done, "✕ Dead": dead}
    shared = [_shared_line(label, names) for label, names in groups.items() if names]
    return [*rows[:ROOMY], *shared, *rows[ROOMY:]]


def _shared_line(label: str, names: list[str]) -> str:
    room_for_each = max(map(len, names)) + len(", ")
    return f"{label}: {some(names, most=max(1, _SHARED_LINE // room_for_each))}"


def _unremarkable(scene: AnyScene, standing: Standing, viewer: Viewer) -> bool:
    who = scene[standing.name]
    quiet = not (
        scene.severity(who) or marks(scene, who, viewer) or standing.waiting or standing.held or standing.declared
    )
    return not who.owner and (quiet or scene.dead(who))
