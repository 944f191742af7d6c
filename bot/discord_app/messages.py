"""A Reply as a Discord message, inside Discord's limits and with nothing in it read as markdown."""

import io
import re
from typing import Any

import discord

from bot.markup import MARKS, unmarked
from bot.replies.reply import File, Form, Reply

# Discord's limits, in characters.
DESCRIPTION = 4096
_FORM_TITLE = 45
_ALT_TEXT = 1024

_COLORS = {"plain": 0x5865F2, "good": 0x2E9E5B, "fair": 0xE0A030, "bad": 0xD9453A, "error": 0x80848E}
_MARKDOWN = re.compile(r"[\\*_~|`\[\]<>#]|^ *-|(?<=@)(?=everyone|here)")
_LIST_NUMBER = re.compile(r"^( *[0-9]+)\.")
_CUT = "… the rest is in the attached file."


def _defused(found: re.Match[str]) -> str:
    markup = found[0]
    if not markup:  # the gap after the @ of @everyone or @here
        return "\u200b"
    indent, sign = markup[:-1], markup[-1]
    return f"{indent}\\{sign}"


def _escape(text: str) -> str:
    return _MARKDOWN.sub(_defused, text)


def _marked(mark: re.Match[str]) -> str:
    if mark["code"] is not None:
        # A backslash does nothing inside a code span, so a backtick has to go.
        return f"`{mark['code'].replace('`', 'ˋ')}`"
    return f"<@{mark['person']}>" if mark["person"].isdecimal() else _escape(mark["person"])


def _line(text: str) -> str:
    parts = []
    done = 0
    for mark in MARKS.finditer(text):
        parts += [_escape(text[done : mark.start()]), _marked(mark)]
        done = mark.end()
    parts.append(_escape(text[done:]))
    return _LIST_NUMBER.sub(r"\1\\.", "".join(parts))


def _length(text: str) -> int:
    """Discord counts in UTF-16, where an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def markdown(text: str, cut: str = _CUT) -> tuple[str, bool]:
    """The first line in bold, and as many whole lines as fit. Also says whether all of them did."""
    first, *rest = map(_line, text.split("\n"))
    lines: list[str] = []
    size = len(cut) + 1
    for line in (f"**{first}**" if first else "", *rest):
        size += _length(line) + 1
        if size > DESCRIPTION:
            return "\n".join([*lines, cut]), False
        lines.append(line)
    return "\n".join(lines), True


def custom_id(table: str, line: str) -> str:
    return f"{table}{line}"


def split_custom_id(value: str) -> tuple[str, str]:
    table, slash, line = value.partition("/")
    return table, slash + line


def view(reply: Reply) -> discord.ui.View:
    """Clicks arrive through on_interaction, so the view is stopped, and discord.py keeps nothing of it."""
    buttons = discord.ui.View(timeout=None)
    for button in reply.buttons:
        style = discord.ButtonStyle.primary if button.primary else discord.ButtonStyle.secondary
        buttons.add_item(
            discord.ui.Button(label=button.label, style=style, custom_id=custom_id(reply.table, button.line))
        )
    buttons.stop()
    return buttons


def modal(form: Form, table: str) -> discord.ui.Modal:
    dialog = discord.ui.Modal(title=form.title[:_FORM_TITLE], custom_id=custom_id(table, form.line), timeout=None)
    for label, text in form.boxes:
        box = discord.ui.TextInput[Any](
            style=discord.TextStyle.paragraph, default=text, required=False, max_length=1000
        )
        dialog.add_item(discord.ui.Label(text=label, component=box))
    dialog.stop()
    return dialog


def _attachment(file: File) -> discord.File:
    return discord.File(io.BytesIO(file.content), file.name, description=file.alt[:_ALT_TEXT] or None)


def message(reply: Reply, cut: str = "") -> dict[str, Any]:
    """The arguments of a send. A text that is too long ends in `cut`, or else comes whole as a file."""
    description, whole = markdown(reply.text, cut or _CUT)
    files = list(reply.files)
    if not whole and not cut:
        files.append(File("reply.txt", unmarked(reply.text).encode()))
    embed = discord.Embed(description=description, color=_COLORS[reply.tone])
    arguments: dict[str, Any] = {"embed": embed}
    if picture := next((file for file in files if file.alt), None):
        embed.set_image(url=f"attachment://{picture.name}")
    if files:
        arguments["files"] = [_attachment(file) for file in files]
    if reply.buttons:
        arguments["view"] = view(reply)
    if reply.ping.isdecimal():
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=[discord.Object(int(reply.ping))])
        arguments |= {"content": f"<@{reply.ping}>", "allowed_mentions": mentions}
    return arguments
