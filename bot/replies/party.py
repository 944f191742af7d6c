"""Everyone at a glance."""

from bot.markup import code
from bot.replies.sheets import status
from bot.replies.timeline import next_due
from bot.replies.viewer import Viewer
from bot.replies.words import clock, dots
from bot.rules.scene import AnyScene
from bot.rules.values import MINUTE


def party(scene: AnyScene, viewer: Viewer) -> str:
    everyone = [who for who in scene.table.combatants.values() if viewer.knows(who.name)]
    if not everyone:
        return f"Nobody is here yet\nMake a character with {code('/char new Amy firearms=17 pistol kevlar')}."
    everyone.sort(key=lambda who: not who.owner)
    hurt = sum(scene.severity(who) > 0 for who in everyone)
    headline = dots("The table", f"{hurt} of {len(everyone)} hurt" if hurt else "nobody is hurt")
    rows = (dots(status(scene, who, viewer), next_due(scene, who, viewer)) for who in everyone)
    return "\n".join([dots(headline, scene.table.clock >= MINUTE and clock(scene.table.clock)), *rows])
