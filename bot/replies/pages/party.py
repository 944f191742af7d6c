"""Everyone at a glance."""

from bot.markup import code
from bot.replies.narration.status_line import status
from bot.replies.narration.timeline import next_due
from bot.replies.viewer import Viewer
from bot.replies.words import clock, dots
from bot.rules.scene import AnyScene
from bot.rules.values import MINUTE


def party(scene: AnyScene, viewer: Viewer) -> str:
    everyone = [who for who in scene.table.combatants.values() if viewer.knows(who.name)]
    if not everyone:
        return f"Nobody is here yet\nMake a character with {code('/char new Amy firearms=17 pistol kevlar')}."
    everyone.sort(key=lambda who: not who.owner)
    hurt = [who for who in everyone if scene.severity(who) > 0 or scene.helpless(who)]
    headline = dots("The table", f"{len(hurt)} of {len(everyone)} hurt" if hurt else "nobody is hurt")
    if scene.table.clock >= MINUTE:
        headline = dots(headline, clock(scene.table.clock))
    rows = (dots(status(scene, who, viewer), next_due(scene, who, viewer)) for who in everyone)
    return "\n".join([headline, *rows])
