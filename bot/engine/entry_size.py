"""Keeps a journal entry within its limit."""

from msgspec.structs import replace

from bot.store.journal import MAX_ENTRY, Entry, View, Views
from bot.store.records import encode

_MOST_DICE = 1100  # enough for any plain roll
_FIRST_CLIP = 16_000  # characters of each view
_CLIPPED = "\n… and more, which the log does not keep."


def _clipped(text: str, most: int) -> str:
    if len(text) <= most:
        return text
    whole_lines, _, _ = text[:most].rpartition("\n")
    return (whole_lines or text[:most]) + _CLIPPED


def _shorter(entry: Entry, most: int) -> Entry:
    views = entry.views
    clipped = Views(
        public=_clipped(views.public, most),
        gm=None if views.gm is None else _clipped(views.gm, most),
        own=tuple(View(view.user, _clipped(view.text, most)) for view in views.own),
    )
    return replace(entry, views=clipped, brief=None if entry.brief is None else _clipped(entry.brief, most))


def within_limit(entry: Entry) -> Entry:
    """The entry, with its dice and its story cut if it is too large to keep."""
    if len(entry.dice) + len(entry.spare) > _MOST_DICE:
        entry = replace(entry, dice=entry.dice[:_MOST_DICE], spare=(), dice_lost=len(entry.dice) > _MOST_DICE)
    most = _FIRST_CLIP
    while most and len(encode(entry).encode()) > MAX_ENTRY:
        entry = _shorter(entry, most)
        most //= 2
    return entry
