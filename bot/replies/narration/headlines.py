"""What came of a command, in words that need no book, and in color."""

from collections.abc import Sequence

from bot.markup import Tone
from bot.replies.narration.notes import tell_note
from bot.replies.narration.rolls import harm, state_after
from bot.replies.viewer import Viewer
from bot.rules.events import (
    STUN_ONLY,
    Attacked,
    Awaiting,
    Check,
    Defended,
    Hit,
    Landed,
    Missed,
    Stopped,
)
from bot.rules.scene import AnyScene

BREACH = "⚠ Against the rules:"

_DEFENDED = {"parry": "parried", "dodge": "dodged", "resistance": "resisted"}
_STOPPED = {"hits cargo": "hits the cargo", "hits occupant": "hits somebody inside"}


def outcome(scene: AnyScene, attacked: Attacked, viewer: Viewer) -> str:
    """How an attack ended, for its first line. Blank where there is no more to say than that it succeeded."""
    match attacked.result:
        case Missed():
            return "miss"
        case Defended(by):
            return _DEFENDED[by]
        case Stopped(why):
            return _STOPPED.get(why.what, "no effect")
        case Awaiting():
            return "hits unless it is stopped"
        case Landed(hits):
            return _consequence(scene, hits, viewer) if hits and viewer.knows(attacked.target) else ""


def _consequence(scene: AnyScene, hits: Sequence[Hit], viewer: Viewer) -> str:
    wounding = [hit for hit in hits if hit.damage > 0]
    effects = list(dict.fromkeys(tell_note(effect, viewer) for hit in hits for effect in hit.effects))
    if wounding:
        wounds = harm(sum(hit.damage for hit in wounding), hits[0].machine)
        return ", ".join([wounds, state_after(wounding[-1], scene.book), *effects])
    unhurt = harm(max(hit.damage for hit in hits), hits[0].machine)
    return f"{unhurt}, but {', '.join(effects)}" if effects else unhurt


def tone(scene: AnyScene) -> Tone:
    """The color of a reply, which follows the party's fortune."""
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
