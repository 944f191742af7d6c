"""Blocks as Discord's markdown. Nothing in their text is read as markdown."""

import re
from collections.abc import Mapping, Sequence

from bot.markup import MARKS, STRONG
from bot.replies.blocks import Block, Divider, Footer, Heading, Headline, Logged, Mention, Portrait, Title, Working

_MARKDOWN = re.compile(r"[\\*_~|`\[\]<>#]|@(?=everyone|here)|:(?=//)")
_LIST_MARK = re.compile(r" *(?=-)| *[0-9]+(?=\.)")
_FORMS: dict[type[Block], str] = {
    Title: "## {}",
    Portrait: "## {}",
    Heading: "### {}",
    Headline: "**{}**",
    Divider: "**── {} ──**",
    Working: "-# {}",
    Logged: "-# {}",
    Mention: "-# {}",
    Footer: "-# {}",
}


def _defused(found: re.Match[str]) -> str:
    sign = found[0]
    if sign in "@:":  # a gap breaks @everyone, or a link that would unfold
        return f"{sign}\u200b"
    return f"\\{sign}"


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


def _escaped(text: str, names: Mapping[str, str]) -> str:
    parts = []
    done = 0
    for mark in MARKS.finditer(text):
        parts += [_escape(text[done : mark.start()]), _marked(mark, names)]
        done = mark.end()
    parts.append(_escape(text[done:]))
    escaped = "".join(parts)
    opening = _LIST_MARK.match(escaped)
    return f"{opening[0]}\\{escaped[opening.end() :]}" if opening else escaped


def line(block: Block, names: Mapping[str, str]) -> str:
    """One block. People go by `names`, and any others are mentioned."""
    if not block.text:
        return ""
    is_bold_already = isinstance(block, Headline | Divider)
    text = _escaped(block.text, names).replace(STRONG, "" if is_bold_already else "**")
    return _FORMS.get(type(block), "{}").format(text)


def length(text: str) -> int:
    """Discord counts in UTF-16, where an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def fitted(blocks: Sequence[Block], room: int, names: Mapping[str, str]) -> list[str]:
    """The lines of as many whole blocks as fit."""
    shown = []
    for block in blocks:
        shown.append(line(block, names))
        room -= length(shown[-1]) + 1
        if room < 0:
            return shown[:-1]
    return shown
