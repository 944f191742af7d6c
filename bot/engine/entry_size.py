"""Keeps a journal entry within its limit."""

from msgspec.structs import replace

from bot.errors import NotAllowed
from bot.store.journal import MAX_ENTRY, Entry
from bot.store.records import encode

_MOST_DICE = 1100  # enough for any plain roll


def within_limit(entry: Entry, has_parts: bool) -> Entry:
    """The entry, with no more dice than a /fix can use. A story that is too long is refused, if it `has_parts`."""
    if len(entry.dice) + len(entry.spare) > _MOST_DICE:
        entry = replace(entry, dice=entry.dice[:_MOST_DICE], spare=(), dice_lost=len(entry.dice) > _MOST_DICE)
    if has_parts and len(encode(entry).encode()) > MAX_ENTRY:
        raise NotAllowed("That is more than the log can keep of one command, so nothing was done. Do it in parts.")
    return entry
