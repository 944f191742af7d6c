"""A Reply as the arguments that send or edit a Discord message, inside Discord's limits."""

import io
from collections.abc import Sequence
from typing import Any

import discord

from bot.discord_app import markdown, pages
from bot.discord_app.components import COLORS, custom_id as custom_id, view
from bot.markup import person, unmarked
from bot.replies.blocks import Block, Divider, Logged, Mention, Working
from bot.replies.reply import File, Reply

# Discord's limits, in characters.
DESCRIPTION = 4096
CONTENT = 2000
_ALT_TEXT = 1024

_MOST_PINGED = 20
_ROOM_FOR_PINGS = 25 * _MOST_PINGED
_CUT = "… the rest is in the attached file."


def attachment(file: File) -> discord.File:
    return discord.File(io.BytesIO(file.content), file.name, description=file.alt[:_ALT_TEXT] or None)


def _pinged(reply: Reply) -> list[str]:
    return [user for user in dict.fromkeys(reply.pings) if user.isdecimal()][:_MOST_PINGED]


def _is_slight(block: Block) -> bool:
    return isinstance(block, Working | Logged | Divider)


def _above_the_box(blocks: Sequence[Block]) -> Sequence[Block]:
    """Those up to the first of any weight. Small print needs no box of its own."""
    first = next((place for place, block in enumerate(blocks) if not _is_slight(block)), len(blocks))
    return blocks if all(map(_is_slight, blocks[first + 1 :])) else blocks[: first + 1]


def _ping_lines(reply: Reply, above: Sequence[Block], mentions: Sequence[Block]) -> list[str]:
    """They follow the first line, so that it names only whoever must act."""
    lines = markdown.fitted(mentions, _ROOM_FOR_PINGS, names={})
    named = " ".join(block.text for block in (*above, *mentions[: len(lines)]))
    others = " ".join(f"<@{user}>" for user in _pinged(reply) if person(user) not in named)
    return [*lines, f"-# {others}"] if others else lines


def _classic(reply: Reply, cut: str) -> tuple[dict[str, Any], list[File]]:
    """The first line is in the content, since that is all that a notification shows."""
    every = reply.blocks
    mentions = [block for block in every if isinstance(block, Mention)]
    blocks = [block for block in every if not isinstance(block, Mention)]
    content = markdown.fitted(_above_the_box(blocks), CONTENT - 2 * _ROOM_FOR_PINGS, names={})
    above, boxed = blocks[: len(content)], blocks[len(content) :]
    # In an embed a mention can show as a raw id.
    box = markdown.fitted(boxed, DESCRIPTION - len(cut or _CUT) - 1, reply.names)
    files = list(reply.files)
    if len(box) < len(boxed):
        box.append(cut or _CUT)
        files += [] if cut else [File("reply.txt", unmarked(reply.text).encode())]
    arguments: dict[str, Any] = {"content": "\n".join([*content, *_ping_lines(reply, above, mentions)])}
    description = "\n".join(box).strip("\n")
    picture = next((file for file in files if file.alt), None)
    if description or picture:
        arguments["embed"] = discord.Embed(description=description, color=COLORS[reply.tone])
    if picture:
        arguments["embed"].set_image(url=f"attachment://{picture.name}")
    if reply.buttons or reply.menus:
        arguments["view"] = view(reply)
    return arguments, files


def message(reply: Reply, cut: str = "") -> dict[str, Any]:
    """The arguments of a send. A text that is too long ends in `cut`, or else comes whole as a file."""
    if reply.page:
        layout, files = pages.layout(reply, _CUT)
        arguments: dict[str, Any] = {"view": layout}
    else:
        arguments, files = _classic(reply, cut)
    if files:
        arguments["files"] = [attachment(file) for file in files]
    if pinged := _pinged(reply):
        users = [discord.Object(int(user)) for user in pinged]
        arguments["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=users)
    return arguments


def revision(reply: Reply, cut: str = "") -> dict[str, Any]:
    """The arguments of an edit. While a new picture is being drawn, the old one stays."""
    arguments = {"content": None, "embed": None, "view": None, **message(reply, cut)}
    files = arguments.pop("files", [])
    if files or reply.picture is None:
        arguments["attachments"] = files
    return arguments
