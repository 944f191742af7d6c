"""Modern exhaustion tracks."""

from fractions import Fraction

from bot.rules.combatant import Combatant
from bot.rules.modern.book import ModernBook
from bot.rules.scene import Scene
from bot.rules.values import Mod, rounded
from bot.rules.wounds import stun

COLLAPSED = 5
CASTING = "Incantation"
_OWN_TASKS = {"mana": CASTING}
_LEVELS = ("exhaustion 0", "exhaustion 1", "exhaustion 2", "exhaustion 3", "exhaustion 4", "exhaustion 5")


def fatigue(scene: Scene[ModernBook], who: Combatant, track: str) -> float:
    return who.exhaustion.get(track, 0)


def fatigue_points(scene: Scene[ModernBook], who: Combatant) -> None:
    return None


def tiredness(who: Combatant, ability: str) -> int:
    """A track that has a task of its own counts half against any other."""
    tired = Fraction(0)
    for track, level in who.exhaustion.items():
        in_full = track not in _OWN_TASKS or _OWN_TASKS[track] == ability
        tired += int(level) if in_full else Fraction(int(level), 2)
    return rounded(tired)


def mana_in_full(who: Combatant) -> Mod:
    """The other half, for a WP roll that pays for a spell."""
    return Mod("mana", tiredness(who, "WP") - tiredness(who, CASTING))


def tire(scene: Scene[ModernBook], name: str, track: str, amount: float) -> None:
    if track == "mana" and amount > 0 and scene.option("mana-is-fatigue"):
        track = "fatigue"
    set_fatigue(scene, name, track, fatigue(scene, scene[name], track) + amount)


def set_fatigue(scene: Scene[ModernBook], name: str, track: str, value: float) -> None:
    level = max(0, min(COLLAPSED, int(value)))
    tracks = {**scene[name].exhaustion, track: level}
    scene.change(name, exhaustion={key: value for key, value in tracks.items() if value})
    scene.note(_LEVELS[level], name, track=track)
    if level == COLLAPSED:
        stun(scene, name, "unconscious")
        scene.note("is", name, condition="unconscious")
