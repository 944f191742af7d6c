"""More…, and Move… where there is no map: a list from which one pick acts."""

from collections.abc import Sequence

from bot.advisor.plans import Plan
from bot.controls import Button, Menu, Option, pages
from bot.replies import control_lines, plan_labels
from bot.replies.cards import BACK
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer
from bot.rules.actions import Deed
from bot.rules.scene import AnyScene


def list_panel(
    scene: AnyScene, title: str, plans: Sequence[Plan], viewer: Viewer, stamp: int, extras: Sequence[Button] = ()
) -> Reply:
    kinds: dict[str, list[Option]] = {}
    for plan in plans:
        row = scene.book.actions[plan.goal.action] if isinstance(plan.goal, Deed) else None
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
