"""What the fallen carry, with the controls to take it."""

from bot.advisor import opponents
from bot.controls import MOST_OPTIONS, Button, Menu, Option
from bot.markup import code, strong
from bot.replies import control_lines
from bot.replies.blocks import Block, Footer, Prose, Row, Title
from bot.replies.narration.sheet_text import times
from bot.replies.reply import Reply, page
from bot.replies.viewer import Viewer
from bot.replies.words import dots, some
from bot.rules.campaign import loot, stage
from bot.rules.combatant import Combatant
from bot.rules.scene import AnyScene

_MOST_SHOWN = 8
_MOST_PURSES = 3


def fallen(scene: AnyScene) -> list[Combatant]:
    """The NPCs outside the party whom the players can see to be down or captive."""
    others = (who for who in stage.present(scene) if not (who.owner or who.out_of_sight or who.side == "party"))
    return [who for who in others if opponents.down(scene, who) and not who.has("fled")]


def _carried(scene: AnyScene, who: Combatant) -> str:
    things = [times(*held) for held in loot.things_of(scene, who).items()]
    if who.career.money > 0:
        things.append(f"{who.career.money:,} in money")
    return some(things, most=12)


def loot_page(scene: AnyScene, viewer: Viewer, own: Combatant) -> Reply:
    """A player sees only who has fallen, since the rest is on a closed sheet. `own` is their character."""
    bodies = [who for who in fallen(scene) if not viewer.gm or loot.has_any(scene, who)]
    shown = bodies[:_MOST_SHOWN]
    if not shown:
        return page([Title("Loot"), Prose("Nobody who has fallen has anything to take.")])
    more = Prose(f"{len(bodies) - len(shown)} more have fallen." if bodies != shown else "")
    if viewer.gm:
        return _for_the_gm(scene, shown, more)
    rows = [Row(dots(strong(who.name), _carried(scene, who) if viewer.sees_numbers(who.name) else "")) for who in shown]
    take = f"/char give everything {control_lines.who(scene, own.name)}"
    buttons = [
        Button("Take it all", f"{take} by={who.rank}", beside=row.text)
        for who, row in zip(shown, rows, strict=True)
        if own.name
    ]
    return page([Title("Loot"), *rows, more, Footer("The GM says whether you may, and what you find.")], buttons)


def _for_the_gm(scene: AnyScene, bodies: list[Combatant], more: Block) -> Reply:
    party = [who for who in stage.present(scene) if who.side == "party" and not scene.dead(who)]
    takers = tuple(Option(who.name, control_lines.who(scene, who.name)) for who in party[:MOST_OPTIONS])
    menus = [Menu("Give all of it to…", "/char loot", takers, row=1)] if takers else []
    purses = [who for who in bodies if who.career.money > 0 and len(party) > 1]
    buttons = [
        Button(f"Split {who.name}'s money", f"/char give money={who.career.money} party by={who.rank}")
        for who in purses[:_MOST_PURSES]
    ]
    thing = next(iter(loot.things_of(scene, bodies[0])), "sword")
    example = f'/char give "{thing}" to {party[0].name if party else "Amy"} as={bodies[0].name}'
    blocks = [
        Title("Loot"),
        *(Prose(dots(strong(who.name), _carried(scene, who))) for who in bodies),
        more,
        Footer(f"For one thing, type a line like {code(example)}"),
    ]
    return page(blocks, buttons, menus)
