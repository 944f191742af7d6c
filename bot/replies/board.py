"""The pinned board: a fight if one is on, and otherwise the party."""

from bot.replies.party import party
from bot.replies.reply import Button, Reply
from bot.replies.sheets import marks, status
from bot.replies.viewer import Viewer
from bot.replies.words import dots, some
from bot.rules.scene import AnyScene
from bot.rules.standings import Standing

ROOMY = 25  # with more combatants than this, the unremarkable ones share a line
_SHARED_LINE = 1200


def next_button(turn: int) -> Button:
    return Button("Next", f"/next turn number={turn}", primary=True)


def _line(scene: AnyScene, standing: Standing, viewer: Viewer, up: str) -> str:
    who = scene[standing.name]
    sign = "▶" if who.name == up else "✕" if scene.dead(who) else "✓" if standing.acted else "○"
    points = "" if standing.ap is None or scene.helpless(who) else f"{standing.ap} AP"
    held = f"holds {', '.join(standing.held)}" * bool(standing.held)
    declared = f"“{standing.declared}”" * bool(standing.declared)
    return dots(
        f"{sign} {status(scene, who, viewer, quiet=True)}", points, held, "waiting" * standing.waiting, declared
    )


def _shared(label: str, names: list[str]) -> list[str]:
    most = max(1, _SHARED_LINE // (2 + max(map(len, names), default=1)))
    return [f"{label}: {some(names, most)}"] if names else []


def board(scene: AnyScene, viewer: Viewer) -> Reply:
    fight = scene.table.fight
    if fight is None:
        return Reply(party(scene, viewer))
    state = scene.edition.fight.board(scene)
    standings = [standing for standing in state.standings if viewer.knows(standing.name)]
    up = "nobody can act" if not fight.up else f"{fight.up} is up" if viewer.knows(fight.up) else "the GM is up"
    lines = [dots(f"{scene.book.round_name} {fight.round}", up)]
    sides = {scene[standing.name].side for standing in standings}
    if len(order := [side for side in state.declaration if side in sides]) > 1:
        lines.append(f"Declare in order: {some(order)}")
    for waiting in [waiting for waiting in scene.table.waiting if viewer.knows(waiting.attack.target)][:5]:
        lines.append(f"{waiting.attack.target} must answer {viewer.name(waiting.attack.attacker)}'s attack.")
    if len(standings) > ROOMY:
        # Whoever is up and the players come first, since a very long board loses its end.
        standings.sort(key=lambda standing: (standing.name != fight.up, not scene[standing.name].owner))
        plain = [s for s in standings[1:] if _unremarkable(scene, s, viewer)]
        standings = [standing for standing in standings if standing not in plain]
        dead = [s.name for s in plain if scene.dead(scene[s.name])]
        shared = _shared("○ Still to act", [s.name for s in plain if not s.acted and s.name not in dead])
        shared += _shared("✓ Done", [s.name for s in plain if s.acted and s.name not in dead]) + _shared("✕ Dead", dead)
        rows = [_line(scene, standing, viewer, fight.up) for standing in standings]
        lines += [*rows[:ROOMY], *shared, *rows[ROOMY:]]
    else:
        lines += (_line(scene, standing, viewer, fight.up) for standing in standings)
    return Reply("\n".join(lines), buttons=(next_button(fight.turn), Button("Details", "/fight secret")))


def _unremarkable(scene: AnyScene, standing: Standing, viewer: Viewer) -> bool:
    who = scene[standing.name]
    quiet = not (scene.severity(who) or marks(scene, who, viewer) or standing.waiting or standing.held)
    return not who.owner and (quiet or scene.dead(who))
