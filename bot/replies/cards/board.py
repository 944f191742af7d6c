"""The pinned board: a fight if one is on, and otherwise the party."""

from collections.abc import Iterator, Sequence

from bot.controls import Button
from bot.replies.blocks import Block, Heading, Headline, Prose, Working, text_of
from bot.replies.narration.status_line import figures, marks, status
from bot.replies.pages.clocks_page import clock_rows
from bot.replies.pages.party import by_side, party, whose_turn
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer
from bot.replies.words import count, dots, some
from bot.rules.combat.secrets import as_players_know
from bot.rules.scene import AnyScene
from bot.rules.turn_order import Board, Standing

ROOMY = 25  # with more combatants than this, the unremarkable ones share a line
_SHARED_LINE = 400  # characters
_MOST_WAITING = 5


def board(scene: AnyScene, viewer: Viewer) -> Reply:
    scene = scene if viewer.gm else as_players_know(scene)
    fight = scene.table.fight
    if fight is None:
        return Reply(party(scene, viewer))
    state = scene.edition.fight.board(scene)
    standings = {standing.name: standing for standing in state.standings if viewer.knows(standing.name)}
    if state.secret_order and viewer.gm:
        standings = {name: standings[name] for name in state.secret_order}
    blocks: list[Block] = [Headline(whose_turn(scene, viewer)), *_unanswered(scene, viewer)]
    blocks += clock_rows(scene, viewer)
    blocks += [Working(_order(scene, state, list(standings), viewer)), Working(_declaration(scene, state, standings))]
    for heading, members in by_side(scene[name] for name in standings).items():
        blocks.append(Heading(heading))
        blocks += _side(scene, [standings[who.name] for who in members], viewer, is_crowded=len(standings) > ROOMY)
    buttons = (Button("Turn card", "/turn", primary=True), Button("Next", f"/next turn number={fight.turn}"))
    return Reply(text_of(blocks), buttons=(*buttons, Button("Details", "/fight secret")))


def _order(scene: AnyScene, state: Board, names: list[str], viewer: Viewer) -> str:
    if state.secret_order and not viewer.gm:
        return "Initiative sets the order of turns, and is secret."
    return f"Order of turns: {some((name for name in names if not scene.dead(scene[name])), most=12)}"


def _declaration(scene: AnyScene, state: Board, standings: dict[str, Standing]) -> str:
    sides = {scene[name].side for name in standings}
    order = [side for side in state.declaration if side in sides]
    return f"Declare in order: {some(order)}" if len(order) > 1 else ""


def _unanswered(scene: AnyScene, viewer: Viewer) -> Iterator[Block]:
    attacks = [waiting.attack for waiting in scene.table.waiting if viewer.knows(waiting.attack.target)]
    for attack in attacks[:_MOST_WAITING]:
        yield Prose(f"{attack.target} must answer {viewer.name(attack.attacker)}'s attack.")


def _is_up(scene: AnyScene, standing: Standing) -> bool:
    return scene.table.fight is not None and scene.table.fight.up == standing.name


def _row(scene: AnyScene, standing: Standing, viewer: Viewer) -> list[Block]:
    who = scene[standing.name]
    sign = ""
    if _is_up(scene, standing):
        sign = "▶ up now"
    elif standing.acted and not scene.dead(who):
        sign = "✓ has acted"
    small_print = dots(
        figures(scene, who, viewer),
        count(standing.ap, "action point") if standing.ap is not None and not scene.helpless(who) else "",
        f"holds {', '.join(standing.held)}" if standing.held else "",
        "waiting" if standing.waiting else "",
        f"declared “{standing.declared}”" if standing.declared else "",
    )
    return [Prose(dots(status(scene, who, viewer), sign)), Working(small_print)]


def _side(scene: AnyScene, standings: Sequence[Standing], viewer: Viewer, is_crowded: bool) -> list[Block]:
    """In a crowd, whoever is up comes first and the shared lines next, since a very long board loses its end."""
    if not is_crowded:
        return [block for standing in standings for block in _row(scene, standing, viewer)]
    first: list[Block] = []
    rows: list[Block] = []
    shared: dict[str, list[str]] = {"Still to act": [], "✓ Have acted": [], "💀 Dead": []}
    for standing in standings:
        who = scene[standing.name]
        if _is_up(scene, standing) or who.owner:
            first += _row(scene, standing, viewer)
        elif scene.dead(who):
            shared["💀 Dead"].append(who.name)
        elif scene.severity(who) or marks(scene, who, viewer) or standing.waiting or standing.held or standing.declared:
            rows += _row(scene, standing, viewer)
        else:
            shared["✓ Have acted" if standing.acted else "Still to act"].append(who.name)
    return [*first, *(_shared_line(label, names) for label, names in shared.items() if names), *rows]


def _shared_line(label: str, names: list[str]) -> Block:
    room_for_each = max(map(len, names)) + len(", ")
    return Prose(f"{label}: {some(names, most=max(1, _SHARED_LINE // room_for_each))}")
