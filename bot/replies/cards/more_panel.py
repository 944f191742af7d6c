"""More…, and Move… where there is no map: a list from which one pick acts."""

from collections.abc import Sequence

from bot.advisor.plans import Plan, doer
from bot.controls import Button, Menu, Option, pages
from bot.replies import control_lines, plan_labels
from bot.replies.cards import BACK
from bot.replies.pictures.scenery import Scenery
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer
from bot.rules.actions import Deed
from bot.rules.map import hexes, maps
from bot.rules.scene import AnyScene


def _is_at_hand(scene: AnyScene, symbol: str, name: str) -> bool:
    """Whether the map has such scenery within a step of somebody. With no map, that is for the GM to say."""
    place = maps.position(scene, name)
    if not symbol or place is None:
        return True
    scenery = Scenery(maps.grid(scene), scene.book.terrain)
    return any(scenery.at(near).symbol == symbol for near in hexes.around(place, 1))


def list_panel(
    scene: AnyScene, title: str, plans: Sequence[Plan], viewer: Viewer, stamp: int, extras: Sequence[Button] = ()
) -> Reply:
    kinds: dict[str, list[Option]] = {}
    for plan in plans:
        row = scene.book.actions[plan.goal.action] if isinstance(plan.goal, Deed) else None
        if row and not _is_at_hand(scene, row.beside, doer(plan.goal)):
            continue
        option = Option(
            plan_labels.label(scene, plan, viewer),
            control_lines.of_plan(scene, plan, stamp),
            about=row.summary if row else "",
        )
        kinds.setdefault(row.offered if row and row.offered else "Action", []).append(option)
    menus = tuple(
        Menu(f"{kind}, continued" if number else kind, "", page)
        for kind, options in kinds.items()
        for number, page in enumerate(pages(options))
    )
    text = f"{title}\n{'Pick one, and it is done.' if menus else 'There is nothing of the kind to do now.'}"
    return Reply(text, menus=menus, buttons=(*extras, BACK))
