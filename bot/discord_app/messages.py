"""A Reply as a Discord message, inside Discord's limits and with nothing in it read as markdown."""

import io
import re
from collections.abc import Mapping
from typing import Any

import discord

from bot.discord_app.components import custom_id as custom_id, view
from bot.markup import MARKS, person, unmarked
from bot.replies.reply import File, Reply

# Discord's limits, in characters.
DESCRIPTION = 4096
CONTENT = 2000
_ALT_TEXT = 1024

_MOST_PINGED = 20
_ROOM_FOR_PINGS = 25 * _MOST_PINGED
_COLORS = {"plain": 0x5865F2, "good": 0x2E9E5B, "fair": 0xE0A030, "bad": 0xD9453A, "error": 0x80848E}
_MARKDOWN = re.compile(r"[\\*_~|`\[\]<>#]|^ *-|(?<=@)(?=everyone|here)|(?<=:)(?=//)")
_LIST_NUMBER = re.compile(r"^( *[0-9]+)\.")
_CUT = "… the rest is in the attached file."


def _defused(found: re.Match[str]) -> str:
    markup = found[0]
    if not markup:  # a gap that breaks @everyone, or a link that would unfold
        return "\u200b"
    indent, sign = markup[:-1], markup[-1]
    return f"{indent}\\{sign}"


def _escape(text: str) -> str:
    return _MARKDOWN.sub(_defused, text)


def _marked(mark: re.Match[str], names: Mapping[str, str]) -> str:
    if mark["code"] is not None:
        # A backslash does nothing inside a code span, so a backtick has to go.
        return f"`{mark['code'].replace('`', 'ˋ')}`"
    user = mark["person"]
    if names.get(user):
        return _escape(names[user])
    return f"<@{user}>" if user.isdecimal() else _escape(user)


def _line(text: str, names: Mapping[str, str]) -> str:
    parts = []
    done = 0
    for mark in MARKS.finditer(text):
        parts += [_escape(text[done : mark.start()]), _marked(mark, names)]
        done = mark.end()
    parts.append(_escape(text[done:]))
    return _LIST_NUMBER.sub(r"\1\\.", "".join(parts))


def _length(text: str) -> int:
    """Discord counts in UTF-16, where an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def _fitted(lines: list[str], room: int, names: Mapping[str, str]) -> list[str]:
    """As many whole lines as fit."""
    shown = []
    for line in lines:
        shown.append(_line(line, names))
        room -= _length(shown[-1]) + 1
        if room < 0:
            return shown[:-1]
    return shown


def markdown(text: str, cut: str = _CUT, names: Mapping[str, str] | None = None) -> tuple[str, bool]:
    """For an embed, where a mention can show as a raw id, so people go by `names`. Also says whether it all fits."""
    lines = text.split("\n")
    shown = _fitted(lines, DESCRIPTION - len(cut) - 1, names or {})
    whole = len(shown) == len(lines)
    return "\n".join(shown if whole else [*shown, cut]), whole


def attachment(file: File) -> discord.File:
    return discord.File(io.BytesIO(file.content), file.name, description=file.alt[:_ALT_TEXT] or None)


def _pinged(reply: Reply) -> list[str]:
    return [user for user in dict.fromkeys(reply.pings) if user.isdecimal()][:_MOST_PINGED]


def message(reply: Reply, cut: str = "") -> dict[str, Any]:
    """The arguments of a send. A text that is too long ends in `cut`, or else comes whole as a file.

    The lead is in the content, since that is all that a notification shows, and some people hide embeds.
    """
    lines = reply.text.split("\n")
    lead = _fitted(lines[: reply.lead], CONTENT - _ROOM_FOR_PINGS, names={})
    description, whole = markdown("\n".join(lines[len(lead) :]).strip("\n"), cut or _CUT, reply.names)
    pinged = _pinged(reply)
    mentioned = "\n".join(lines[: len(lead)])
    if lead and lead[0]:
        lead[0] = f"**{lead[0]}**"
    mentions = " ".join(f"<@{user}>" for user in pinged if person(user) not in mentioned)
    arguments: dict[str, Any] = {"content": f"{mentions} " + "\n".join(lead) if mentions else "\n".join(lead)}
    files = list(reply.files)
    if not whole and not cut:
        files.append(File("reply.txt", unmarked(reply.text).encode()))
    picture = next((file for file in files if file.alt), None)
    if description or picture:
        arguments["embed"] = discord.Embed(description=description, color=_COLORS[reply.tone])
    if picture:
        arguments["embed"].set_image(url=f"attachment://{picture.name}")
    if files:
        arguments["files"] = [attachment(file) for file in files]
    if reply.buttons or reply.menus:
        arguments["view"] = view(reply)
    if pinged:
        users = [discord.Object(int(user)) for user in pinged]
        arguments["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=users)
    return arguments


def revision(reply: Reply, cut: str = "") -> dict[str, Any]:
    """The arguments of an edit. While a new picture is being drawn, the old one stays."""
    arguments = {"embed": None, "view": None, **message(reply, cut)}
    files = arguments.pop("files", [])
    if files or reply.picture is None:
        arguments["attachments"] = files
    return arguments
