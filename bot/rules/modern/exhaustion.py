"""Modern exhaustion tracks."""

from bot.rules.combatant import Combatant
from bot.rules.modern.book import ModernBook
from bot.rules.scene import Scene
from bot.rules.wounds import stun

COLLAPSED = 5


def fatigue(scene: Scene[ModernBook], who: Combatant, track: str) -> float:
    return who.exhaustion.get(track, 0)


def tire(scene: Scene[ModernBook], name: str, track: str, amount: float) -> None:
    set_fatigue(scene, name, track, fatigue(scene, scene[name], track) + amount)


def set_fatigue(scene: Scene[ModernBook], name: str, track: str, value: float) -> None:
    level = max(0, min(COLLAPSED, int(value)))
    tracks = {**scene[name].exhaustion, track: level}
    scene.change(name, exhaustion={key: value for key, value in tracks.items() if value})
    scene.note(f"exhaustion {level}", name, detail=track)
    if level == COLLAPSED:
        stun(scene, name, "unconscious")
        scene.note("is", name, detail="unconscious")
