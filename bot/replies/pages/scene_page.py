"""Who is in the scene, and who fights: the pages on which the GM ticks people off."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.advisor import who_fights as fighters
from bot.controls import MOST_OPTIONS, Button, Menu, Option
from bot.markup import strong
from bot.replies import control_lines
from bot.replies.blocks import Block, Footer, Prose, Title
from bot.replies.pages.gm_panel import BACK
from bot.replies.pages.party import by_side
from bot.replies.reply import Reply, page
from bot.replies.words import dots, some
from bot.rules.combatant import Combatant
from bot.rules.scene import AnyScene

_ADDING = (
    Button("Add a bystander", "/table bystander", row=1),
    Button("Add a companion", "/table companion", row=1),
    Button("Add a vehicle", "/table vehicle", row=1),
)
_GET_ABOARD = Button("Get aboard", "/table aboard", row=2)


def _option(scene: AnyScene, who: Combatant, chosen: bool = False) -> Option:
    role = "A player's" if who.owner else {"party": "An ally", "neutral": "A bystander"}.get(who.side, "An NPC")
    about = dots(role, "hidden" if who.visibility == "hidden" else "", "off stage" if who.offstage else "")
    return Option(who.name, control_lines.who(scene, who.name), chosen=chosen, about=about)


def _menu(scene: AnyScene, placeholder: str, line: str, people: Sequence[Combatant]) -> list[Menu]:
    options = tuple(_option(scene, who) for who in people[:MOST_OPTIONS])
    return [Menu(placeholder, line, options, most=len(options))] if options else []


def _names(people: Sequence[Combatant]) -> str:
    return some((who.name for who in people), MOST_OPTIONS) or "nobody"


def scene_page(scene: AnyScene) -> Reply:
    everyone = sorted(scene.table.combatants.values(), key=lambda who: not who.owner)
    present = [who for who in everyone if not who.offstage]
    absent = [who for who in everyone if who.offstage]
    blocks = [
        Title("Who is in the scene"),
        Prose(dots(strong("On stage"), _names(present))),
        Prose(dots(strong("Off stage"), _names(absent))),
        Footer("Somebody off stage is in no fight, map or group roll. The players do not see an NPC who is."),
    ]
    menus = _menu(scene, "Send off stage…", "/table scene offstage", present)
    menus += _menu(scene, "Bring on stage…", "/table scene onstage", absent)
    buttons = [*_ADDING, *([_GET_ABOARD] if any(who.can_be_boarded for who in everyone) else []), BACK]
    return page(blocks, buttons, menus).addressed(in_place=True)


def who_fights(scene: AnyScene, terms: str) -> Reply | None:
    """The question for a Start fight button with these terms. None if it is plain, or too many for a menu."""
    able = fighters.able(scene)
    if fighters.is_plain(scene) or len(able) > MOST_OPTIONS:
        return None
    likely = fighters.likely(scene)
    blocks: list[Block] = [Title("Who fights?")]
    blocks += [Prose(dots(strong(side), _names(members))) for side, members in _by_side(likely).items()]
    if others := [who for who in able if who not in likely]:
        blocks.append(Prose(dots(strong("Staying out"), _names(others))))
    blocks.append(Footer("To change that, tick who fights. The fight starts when you close the menu."))
    options = tuple(_option(scene, who, chosen=who in likely) for who in able)
    line = f"/fight start {terms} ticked"
    menu = Menu("Tick who fights…", line, options, most=len(options))
    return page(blocks, [Button("Start with these", line, primary=True, row=2), BACK], [menu]).addressed(in_place=True)


def _by_side(people: Sequence[Combatant]) -> dict[str, list[Combatant]]:
    return by_side(replace(who, offstage=False) for who in people)
