"""A combatant's wounds and marks, in one line."""

from bot.replies.viewer import Viewer
from bot.replies.words import capital, dots, figure, span
from bot.rules.combatant import Combatant, Rider
from bot.rules.scene import AnyScene
from bot.rules.values import DEAD, DYING, Mod

_AILMENTS = ("poison", "disease")  # they are rolls to come, but are shown as marks


def _effect(who: Combatant, effect: Mod, viewer: Viewer) -> str:
    rider = who.riders.get(effect.name, Rider())
    parts = [effect.name, f"{effect.ef:+}" if effect.ef else "", rider.only]
    if rider.wounds and viewer.sees_numbers(who.name):
        parts.append(f"(wound {rider.wounds:+} every {span(rider.every)})")
    if rider.until and viewer.knows(rider.until):
        parts.append(f"until {rider.until}")
    return _told_as_secret(" ".join(filter(None, parts)), effect.name in who.secrets)


def _told_as_secret(mark: str, secret: bool) -> str:
    return f"{mark} (secret)" if secret else mark


def marks(scene: AnyScene, who: Combatant, viewer: Viewer) -> list[str]:
    """Conditions and effects, as far as this viewer may see them."""
    who = viewer.sheet(who)
    rows = sorted((scene.book.conditions[name] for name in who.conditions), key=lambda row: row.group != "stun")
    shown = [
        row.name for row in rows if row.shown == "board" or (row.shown == "private" and viewer.sees_numbers(who.name))
    ]
    shown = [name for name in shown if all(effect.name != name for effect in who.effects)]
    shown += [_effect(who, effect, viewer) for effect in who.effects]
    if viewer.sees_numbers(who.name):
        ailments = (due for due in who.schedule if due.what in _AILMENTS)
        shown += dict.fromkeys(_told_as_secret(due.what, who.is_secret(due)) for due in ailments)
        shown += [f"{track} {figure(scene.rules.fatigue(scene, who, track))}" for track in who.exhaustion]
    return shown


def _health(scene: AnyScene, who: Combatant, severity: int, viewer: Viewer) -> str:
    state = scene.book.state(severity, who.machine)
    if severity == DEAD:
        return state
    if who.wound and viewer.sees_numbers(who.name):
        state = f"{who.wound} of {scene.rules.fatal_wound(scene.book, who)} {state}"
    if severity:
        pips = "●" * severity + "○" * (DEAD - severity)
        state = f"{pips} {state}"
    if 0 < severity < DYING:
        penalty = next(mod.ef for mod in scene.rules.penalties(scene, who, "") if mod.name == "wounds")
        state += f", {penalty}"
    return state


def status(scene: AnyScene, who: Combatant, viewer: Viewer, quiet: bool = False) -> str:
    """If `quiet`, good health goes without saying."""
    severity = scene.severity(who)
    health = _health(scene, who, severity, viewer)
    if severity == DEAD:
        return dots(who.name, health)
    parts = [who.name]
    if severity or not quiet:
        parts.append(health)
    parts.append(capital(", ".join(marks(scene, who, viewer))))
    if who.visibility == "hidden":
        parts.append("hidden")
    return dots(*parts)
