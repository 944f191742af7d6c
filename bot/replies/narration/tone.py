"""The color of a reply."""

from collections.abc import Sequence

from bot.markup import Tone
from bot.replies.viewer import Viewer
from bot.rules.events import STUN_ONLY, Check, Hit
from bot.rules.scene import AnyScene


def tone(scene: AnyScene) -> Tone:
    """The tone of a command's events, which follows the party's fortune."""
    viewer = Viewer(scene.table.combatants)
    hits = [event for event in scene.events if isinstance(event, Hit) and viewer.knows(event.who)]
    return _tone_of_hits(scene, hits) if hits else _tone_of_rolls(scene, viewer)


def _tone_of_hits(scene: AnyScene, hits: Sequence[Hit]) -> Tone:
    harmed = [_ours(scene, hit.who) for hit in hits if hit.damage > 0 or hit.effects]
    if harmed:
        return "bad" if any(harmed) else "good"
    shrugged_off = _ours(scene, hits[0].who) and hits[0].damage < STUN_ONLY
    return "good" if shrugged_off else "fair"


def _tone_of_rolls(scene: AnyScene, viewer: Viewer) -> Tone:
    """A defence has the last word, and otherwise the main roll."""
    rolls = [event for event in scene.events if isinstance(event, Check) and (event.defends or not event.minor)]
    roll = next((roll for roll in rolls if roll.defends), next(iter(rolls), None))
    if roll is None or not viewer.knows(roll.chance.who):
        return "plain"
    return "good" if roll.passed == _ours(scene, roll.chance.who) else "bad"


def _ours(scene: AnyScene, name: str) -> bool:
    """Somebody with no sheet is taken to be a player."""
    return not name or scene[name].side == "party"
