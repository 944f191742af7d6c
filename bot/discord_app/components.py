"""Controls as Discord's components, and back. A custom id is the table's key and then a command line."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import discord

from bot.controls import Box, Button, Form, Menu, Option, picked
from bot.replies.reply import Reply

COLORS = {"plain": 0x5865F2, "good": 0x2E9E5B, "fair": 0xE0A030, "bad": 0xD9453A, "error": 0x80848E}

# Discord's limits.
_CUSTOM_ID = 100
_LABEL = 80
_OPTION = 100
_FORM_TITLE = 45
_ROWS = 5
_IN_A_ROW = 5

_MENTIONS = {discord.ComponentType.user_select.value: "<@{}>", discord.ComponentType.channel_select.value: "<#{}>"}

_LONG_ANSWER = 1000
_SHORT_ANSWER = 100


def custom_id(table: str, line: str) -> str:
    return f"{table}{line or '/'}"


def split_custom_id(value: str) -> tuple[str, str]:
    table, slash, line = value.partition("/")
    return table, slash + line.rstrip(",")


def sent(data: dict[str, Any]) -> tuple[str, str, tuple[str, ...] | None]:
    """The table, the line and a form's answers, from a component's or a modal's interaction."""
    table, line = split_custom_id(data["custom_id"])
    if "components" not in data:
        mention = _MENTIONS.get(data.get("component_type", 0), "{}")
        return table, picked(line, [mention.format(value) for value in data.get("values", ())]), None
    inputs = (row["component"] for row in data["components"])
    return table, line, tuple(given.get("value") or " ".join(given.get("values", ())) for given in inputs)


def is_a_pick(data: Any) -> bool:
    """Whether an interaction comes from a menu."""
    return "values" in data


def _clipped(text: str, most: int) -> str:
    """The whole words that fit. Discord counts in UTF-16."""
    units = text.encode("utf-16-le")
    if len(units) <= 2 * most:
        return text
    start = units[: 2 * most - 2].decode("utf-16-le", errors="ignore")
    whole_words, _, _ = start.rpartition(" ")
    return (whole_words.rstrip(" ,:;·") or start) + "…"


def _option(option: Option, chosen: bool) -> discord.SelectOption:
    about = _clipped(option.about, _OPTION) or None
    return discord.SelectOption(
        label=_clipped(option.label, _OPTION), value=option.value, description=about, default=chosen
    )


def _button(button: Button, key: str) -> discord.ui.Item[Any]:
    return discord.ui.Button(
        custom_id=key,
        label=_clipped(button.label, _LABEL),
        style=discord.ButtonStyle.primary if button.primary else discord.ButtonStyle.secondary,
        disabled=button.disabled,
    )


def _select(menu: Menu, key: str) -> discord.ui.Item[Any]:
    if menu.of == "people":
        return discord.ui.UserSelect(custom_id=key, placeholder=menu.placeholder)
    if menu.of == "channels":
        return discord.ui.ChannelSelect(custom_id=key, placeholder=menu.placeholder)
    options = [_option(option, option.chosen) for option in menu.options if len(option.value) <= _OPTION]
    return discord.ui.Select(
        custom_id=key,
        placeholder=menu.placeholder,
        options=options,
        min_values=1 if menu.most == 1 else 0,
        max_values=min(menu.most, len(options)),
    )


class Controls:
    """Makes the components of one message, in which no two may have the same custom id."""

    def __init__(self, table: str) -> None:
        self._table = table
        self._used: set[str] = set()

    def item(self, control: Button | Menu) -> discord.ui.Item[Any] | None:
        """None if its line is too long for a custom id."""
        key = custom_id(self._table, control.line)
        while key in self._used:
            key += ","
        self._used.add(key)
        if len(key) > _CUSTOM_ID:
            return None
        return _button(control, key) if isinstance(control, Button) else _select(control, key)


def rows(buttons: Sequence[Button], menus: Sequence[Menu]) -> list[list[Button | Menu]]:
    """The controls, row by row. A menu has a row to itself, above the buttons of the same row."""
    numbered: list[tuple[int, list[Button | Menu]]] = [(menu.row, [menu]) for menu in menus]
    for row, together in groupby(sorted(buttons, key=lambda button: button.row), key=lambda button: button.row):
        alike: list[Button | Menu] = list(together)
        numbered += [(row, alike[start : start + _IN_A_ROW]) for start in range(0, len(alike), _IN_A_ROW)]
    return [controls for _, controls in sorted(numbered, key=lambda row: row[0])]


def view(reply: Reply) -> discord.ui.View:
    """Lay out the buttons and menus of a reply that is no page."""
    shown = discord.ui.View(timeout=None)
    controls = Controls(reply.table)
    for number, row in enumerate(rows(reply.buttons, reply.menus)[:_ROWS]):
        for item in filter(None, map(controls.item, row)):
            item.row = number
            shown.add_item(item)
    shown.stop()  # taps arrive through on_interaction, and discord.py stores no view that has stopped
    return shown


def _input(box: Box) -> discord.ui.Item[Any]:
    if box.options:
        return discord.ui.Select(options=[_option(option, option.value == box.text) for option in box.options])
    most = _LONG_ANSWER if box.long else _SHORT_ANSWER
    return discord.ui.TextInput(
        style=discord.TextStyle.paragraph if box.long else discord.TextStyle.short,
        default=box.text[:most] or None,
        placeholder=box.placeholder or None,
        required=box.required,
        max_length=most,
    )


def modal(form: Form, table: str) -> discord.ui.Modal:
    dialog = discord.ui.Modal(
        title=_clipped(form.title, _FORM_TITLE), custom_id=custom_id(table, form.line), timeout=None
    )
    for box in form.boxes:
        dialog.add_item(discord.ui.Label(text=box.label, component=_input(box)))
    dialog.stop()
    return dialog
