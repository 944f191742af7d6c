"""A private page, laid out in Discord's Components V2."""

from collections.abc import Iterator, Sequence
from typing import Any

import discord
from discord import ui

from bot.controls import Button
from bot.discord_app import markdown
from bot.discord_app.components import COLORS, Controls, rows
from bot.markup import unmarked
from bot.replies.blocks import Block, Divider, Footer, Portrait, Prose, Row, Working
from bot.replies.reply import File, Reply

# Discord's limits, for a whole message.
_TEXT = 4000
_COMPONENTS = 40
_ALT_TEXT = 1024

_FOR_A_ROW = 3  # components: the section, its text and its button
_RULE = Divider("")


def _continues(first: Block, block: Block) -> bool:
    """Whether a block shares the component that `first` began."""
    if isinstance(block, Row | Portrait) or _RULE in (first, block):
        return False
    return isinstance(block, Working) or not isinstance(first, Row)


def _parts(blocks: Sequence[Block]) -> list[list[Block]]:
    """The blocks of each component: a row with its working, a rule, or a run of other text."""
    parts: list[list[Block]] = []
    for block in blocks:
        if parts and _continues(parts[-1][0], block):
            parts[-1].append(block)
        else:
            parts.append([block])
    return parts


def _lines(blocks: Sequence[Block], reply: Reply) -> str:
    return "\n".join(markdown.line(block, reply.names) for block in blocks).strip("\n")


def _body(reply: Reply, blocks: Sequence[Block], controls: Controls, room: int) -> Iterator[ui.Item[Any]]:
    """The text, in `room` components at most. Rows for which there is no room go without their buttons."""
    beside: dict[str, Button] = {button.beside: button for button in reply.buttons if button.beside}
    picture = next((file for file in reply.files if file.alt), None)
    parts = _parts(blocks)
    for place, part in enumerate(parts):
        if room <= _FOR_A_ROW:
            yield ui.TextDisplay(_lines([block for rest in parts[place:] for block in rest], reply))
            return
        accessory: ui.Item[Any] | None = None
        if isinstance(part[0], Row) and part[0].text in beside:
            accessory = controls.item(beside[part[0].text])
        elif isinstance(part[0], Portrait) and picture:
            accessory = ui.Thumbnail(f"attachment://{picture.name}", description=picture.alt[:_ALT_TEXT])
        room -= _FOR_A_ROW if accessory else 1
        if accessory:
            yield ui.Section(_lines(part, reply), accessory=accessory)
        elif text := _lines(part, reply):
            yield ui.TextDisplay(text)
        else:
            yield ui.Separator()


def _attached(files: Sequence[File], has_a_portrait: bool) -> Iterator[ui.Item[Any]]:
    """A file shows only if a component refers to it."""
    for file in files:
        if not file.alt:
            yield ui.File(f"attachment://{file.name}")
        elif not has_a_portrait:
            yield ui.MediaGallery(
                discord.MediaGalleryItem(f"attachment://{file.name}", description=file.alt[:_ALT_TEXT])
            )


def layout(reply: Reply, cut: str) -> tuple[ui.LayoutView, list[File]]:
    """The page, and the files to send with it. A text that is too long ends in `cut`, and comes whole as a file."""
    every = reply.blocks
    footer = [block for block in every if isinstance(block, Footer)]
    blocks = [block for block in every if not isinstance(block, Footer)]
    files = list(reply.files)
    room = _TEXT - markdown.length(_lines(footer, reply)) - len(cut)
    fitting = len(markdown.fitted(blocks, room, reply.names))
    if fitting < len(blocks):
        blocks = [*blocks[:fitting], Prose(cut)]
        files.append(File("reply.txt", unmarked(reply.text).encode()))

    controls = Controls(reply.table)
    below = list(_attached(files, has_a_portrait=any(isinstance(block, Portrait) for block in blocks)))
    used = 1  # the container
    for row in rows([button for button in reply.buttons if not button.beside], reply.menus):
        if items := [item for control in row if (item := controls.item(control))]:
            below.append(ui.ActionRow(*items))
            used += len(items)
    if footer:
        below.append(ui.TextDisplay(_lines(footer, reply)))

    body = _body(reply, blocks, controls, room=_COMPONENTS - used - len(below))
    page = ui.LayoutView(timeout=None)
    page.add_item(ui.Container(*body, *below, accent_colour=COLORS[reply.tone]))
    page.stop()  # taps arrive through on_interaction
    return page, files
