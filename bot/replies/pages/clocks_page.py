"""The clocks: their lines on the board, and the page on which the GM moves them."""

from bot.controls import Button, Menu, Option
from bot.markup import code
from bot.replies.blocks import Block, Footer, Prose, Row, Title
from bot.replies.narration.clock_text import clock_line
from bot.replies.pages.gm_panel import BACK
from bot.replies.reply import Reply, page
from bot.replies.viewer import Viewer
from bot.replies.words import dots, span
from bot.rules.scene import AnyScene
from bot.rules.state.clocks import MAX_CLOCKS, Clock


def _told(scene: AnyScene, clock: Clock) -> str:
    pace = "each round" if clock.every == scene.book.round_seconds else f"a step in {span(clock.every)}"
    return dots(
        f"{'⏰' if clock.is_full else '⏳'} {clock_line(clock)}",
        "full" if clock.is_full else clock.every and pace,
        "secret" if clock.secret else "",
    )


def clock_rows(scene: AnyScene, viewer: Viewer) -> list[Block]:
    """For a board."""
    return [Prose(_told(scene, clock)) for clock in viewer.clocks(scene.table)]


def line_for(clock: Clock, change: str) -> str:
    return f"/clock move clock number={clock.number} {change}"


def clocks_page(scene: AnyScene, viewer: Viewer) -> Reply:
    if not viewer.gm:
        return page([Title("Clocks"), *(clock_rows(scene, viewer) or [Prose("No clock is running.")])])
    clocks = scene.table.clocks
    rows = [Row(_told(scene, clock)) for clock in clocks]
    buttons = [
        Button("Remove", line_for(clock, "remove"), beside=row.text)
        if clock.is_full
        else Button("+1", line_for(clock, "+1"), beside=row.text)
        for clock, row in zip(clocks, rows, strict=True)
    ]
    if len(clocks) < MAX_CLOCKS:
        buttons.append(Button("New clock", "/clock form", primary=not clocks, row=2))
    options = [Option(f"{clock.name}: one back", line_for(clock, "-1")) for clock in clocks if clock.filled]
    options += [Option(f"{clock.name}: remove", line_for(clock, "remove")) for clock in clocks]
    blocks = [
        Title("Clocks"),
        Prose("" if clocks else "A clock is a bar that fills, for an alarm, a ritual or rising water."),
        *rows,
        Footer(f"Or type {code('/clock Alarm 6')} to make one, and {code('/clock Alarm +1')} to move it."),
    ]
    menus = [Menu("Turn back or remove…", "", tuple(options), row=1)] if options else []
    return page(blocks, [*buttons, BACK], menus).addressed(in_place=True)
