"""A combatant's wounds and marks: the words in one line, and the figures in another."""

from bot.markup import strong
from bot.replies.blocks import Block, Prose, Working
from bot.replies.viewer import Viewer
from bot.replies.words import dots, figure, span
from bot.rules.book import AnyBook
from bot.rules.combatant import Combatant, Rider
from bot.rules.scene import AnyScene
from bot.rules.values import DEAD, DYING, INCAPACITATED, Mod

_AILMENTS = ("poison", "disease")  # they are rolls to come, but are shown as marks
_TIREDNESS = ("fresh", "winded", "tired", "spent", "exhausted", "collapsed")
_ICONS = {"shaken": "😨", "stunned": "💫", "fainted": "💫", "unconscious": "💫", "surrendered": "🏳️", "fled": "🏃"}


def bar(severity: int) -> str:
    """A square for each level of wound, up to death."""
    return "🟥" * severity + "⬜" * (DEAD - severity)


def with_icon(condition: str) -> str:
    return f"{_ICONS[condition]} {condition}" if condition in _ICONS else condition


def icon_of(condition: str) -> str:
    return _ICONS.get(condition, "")


def wound_words(book: AnyBook, severity: int, machine: bool) -> str:
    """Such as "unhurt", "light wound" or "dying"."""
    if not severity:
        return "undamaged" if machine else "unhurt"
    level = book.state(severity, machine).lower()
    if severity < INCAPACITATED:
        return f"{level} {'damage' if machine else 'wound'}"
    return level


def wound_level(book: AnyBook, severity: int, machine: bool = False) -> str:
    """The words, with death's icon."""
    words = wound_words(book, severity, machine)
    return f"💀 {words}" if severity == DEAD else words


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
    shown = [with_icon(name) for name in shown if all(effect.name != name for effect in who.effects)]
    shown += [_effect(who, effect, viewer) for effect in who.effects]
    if viewer.sees_numbers(who.name):
        ailments = (due for due in who.schedule if due.what in _AILMENTS)
        shown += dict.fromkeys(_told_as_secret(due.what, who.is_secret(due)) for due in ailments)
        shown += _tiredness(scene, who)
    return shown


def _tiredness(scene: AnyScene, who: Combatant) -> list[str]:
    """In words, where fatigue is a level. Points of it are among the figures."""
    if scene.rules.fatigue_points(scene, who) is not None:
        return []
    levels = {track: int(scene.rules.fatigue(scene, who, track)) for track in who.exhaustion}
    return [f"{_TIREDNESS[min(level, DYING)]} ({track} {level})" for track, level in levels.items() if level]


def how_they_are(scene: AnyScene, who: Combatant, viewer: Viewer) -> str:
    """Such as "medium wound, 💫 stunned, prone"."""
    severity = scene.severity(who)
    level = wound_level(scene.book, severity, who.machine)
    if severity == DEAD:
        return level
    if not severity and (scene.helpless(who) or who.has("shaken")):
        level = "no wound"  # though they are not well
    return ", ".join([level, *marks(scene, who, viewer)])


def status(scene: AnyScene, who: Combatant, viewer: Viewer) -> str:
    """The bar comes first, so that those of a list line up."""
    hidden = "hidden" if who.visibility == "hidden" else ""
    return dots(f"{bar(scene.severity(who))} {strong(who.name)}", how_they_are(scene, who, viewer), hidden)


def wound_penalty(scene: AnyScene, who: Combatant) -> str:
    """Such as "EF -2". Blank for somebody who is unhurt, or past rolling."""
    if not 0 < scene.severity(who) < DYING:
        return ""
    penalty = next(mod.ef for mod in scene.rules.penalties(scene, who, "") if mod.name == "wounds")
    return f"EF {penalty}"


def figures(scene: AnyScene, who: Combatant, viewer: Viewer) -> str:
    """What an expert wants to know beside `status`."""
    if scene.dead(who):
        return ""
    wounds = points = ""
    if who.wound and viewer.sees_numbers(who.name):
        wounds = f"{who.wound} of {scene.rules.fatal_wound(scene.book, who)} {'damage' if who.machine else 'wounds'}"
    full = scene.rules.fatigue_points(scene, who) if who.exhaustion else None
    if full is not None and viewer.sees_numbers(who.name):
        points = f"{figure(scene.rules.fatigue(scene, who, 'fatigue'))} of {figure(full)} fatigue points left"
    return dots(wounds, wound_penalty(scene, who), points)


def status_blocks(scene: AnyScene, who: Combatant, viewer: Viewer) -> list[Block]:
    return [Prose(status(scene, who, viewer)), Working(figures(scene, who, viewer))]
