"""Everyone at a glance, side by side."""

from collections.abc import Iterable

from bot.markup import code
from bot.replies.blocks import Block, Heading, Headline, Prose, Working, text_of
from bot.replies.narration.status_line import figures, marks, status
from bot.replies.narration.timeline import next_due
from bot.replies.pages.clocks_page import clock_rows
from bot.replies.viewer import Viewer
from bot.replies.words import capital, clock, dots
from bot.rules.combat.secrets import seemingly_up
from bot.rules.combatant import Combatant
from bot.rules.scene import AnyScene
from bot.rules.values import MINUTE


def by_side(everyone: Iterable[Combatant]) -> dict[str, list[Combatant]]:
    """The members of each side, under its heading. The party is first, and in it the players' characters."""
    sides: dict[str, list[Combatant]] = {}
    for who in sorted(everyone, key=lambda who: (who.offstage, who.side != "party", not who.owner)):
        heading = "Foes" if who.side == "npcs" else capital(who.side)
        sides.setdefault("Off stage" if who.offstage else heading, []).append(who)
    return sides


def whose_turn(scene: AnyScene, viewer: Viewer) -> str:
    """Such as "Round 2 · Amy is up". Blank outside a fight."""
    fight = scene.table.fight
    if fight is None:
        return ""
    up = fight.up if viewer.gm else seemingly_up(scene)
    if not up:
        return f"Round {fight.round} · nobody can act"
    return f"Round {fight.round} · " + (f"{up} is up" if viewer.knows(up) else "waiting for the GM")


def _summary(scene: AnyScene, everyone: list[Combatant], viewer: Viewer) -> str:
    hurt = [who for who in everyone if scene.severity(who) > 0 or scene.helpless(viewer.sheet(who))]
    if hurt:
        return f"{len(hurt)} of {len(everyone)} hurt"
    return "No wounds" if any(marks(scene, who, viewer) for who in everyone) else "Nobody is hurt"


def party(scene: AnyScene, viewer: Viewer) -> str:
    everyone = [who for who in scene.table.combatants.values() if viewer.knows(who.name)]
    if not everyone:
        return f"Nobody is here yet\nMake a character with {code('/char new Amy firearms=17 pistol kevlar')}."
    time = clock(scene.table.clock) if scene.table.clock >= MINUTE and not scene.table.fight else ""
    blocks: list[Block] = [Headline(dots(whose_turn(scene, viewer), _summary(scene, everyone, viewer), time))]
    blocks += clock_rows(scene, viewer)
    for heading, members in by_side(everyone).items():
        blocks.append(Heading(heading))
        for who in members:
            blocks.append(Prose(status(scene, who, viewer)))
            blocks.append(Working(dots(figures(scene, who, viewer), next_due(scene, who, viewer))))
    return text_of(blocks)
