"""More…, and Move… where there is no map: a list from which one pick acts."""

from collections.abc import Sequence

from bot.controls import MOST_OPTIONS, Button, Menu, Option
from bot.replies import labels, lines
from bot.replies.panels import BACK
from bot.replies.reply import Reply
from bot.replies.viewer import Viewer
from bot.rules.orders import Deed
from bot.rules.plans import Plan
from bot.rules.scene import AnyScene

_PLACEHOLDERS = ("Action", "More actions", "Still more actions")


def list_panel(
    scene: AnyScene, title: str, plans: Sequence[Plan], viewer: Viewer, stamp: int, extras: Sequence[Button] = ()
) -> Reply:
    options = [
        Option(labels.label(scene, plan, viewer), lines.of_plan(scene, plan, stamp), about=_about(scene, plan))
        for plan in plans
    ]
    pages = (tuple(options[start : start + MOST_OPTIONS]) for start in range(0, len(options), MOST_OPTIONS))
    menus = tuple(Menu(placeholder, "", page) for placeholder, page in zip(_PLACEHOLDERS, pages, strict=False))
    text = f"{title}\n{'Pick one, and it is done.' if menus else 'There is nothing of the kind to do now.'}"
    return Reply(text, menus=menus, buttons=(*extras, BACK))


def _about(scene: AnyScene, plan: Plan) -> str:
    return scene.book.actions[plan.goal.action].summary if isinstance(plan.goal, Deed) else ""
