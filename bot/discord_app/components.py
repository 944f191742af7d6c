"""Controls as Discord's components, and back. A custom id is the table's key and then a command line."""

from itertools import groupby
from typing import Any

import discord

from bot.controls import Box, Button, Form, Menu, Option, picked
from bot.replies.reply import Reply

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
    """Discord counts in UTF-16."""
    units = text.encode("utf-16-le")
    if len(units) <= 2 * most:
        return text
    return units[: 2 * most - 2].decode("utf-16-le", errors="ignore") + "…"


def _option(option: Option, chosen: bool) -> discord.SelectOption:
    about = _clipped(option.about, _OPTION) or None
    return discord.SelectOption(
        label=_clipped(option.label, _OPTION), value=option.value, description=about, default=chosen
    )


def _button(button: Button, key: str, row: int) -> discord.ui.Item[Any]:
    return discord.ui.Button(
        custom_id=key,
        row=row,
        label=_clipped(button.label, _LABEL),
        style=discord.ButtonStyle.primary if button.primary else discord.ButtonStyle.secondary,
        disabled=button.disabled,
    )


def _select(menu: Menu, key: str, row: int) -> discord.ui.Item[Any]:
    if menu.of == "people":
        return discord.ui.UserSelect(custom_id=key, row=row, placeholder=menu.placeholder)
    if menu.of == "channels":
        return discord.ui.ChannelSelect(custom_id=key, row=row, placeholder=menu.placeholder)
    options = [_option(option, option.chosen) for option in menu.options if len(option.value) <= _OPTION]
    return discord.ui.Select(
        custom_id=key,
        row=row,
        placeholder=menu.placeholder,
        options=options,
        min_values=1 if menu.most == 1 else 0,
        max_values=min(menu.most, len(options)),
    )


def _rows(reply: Reply) -> list[list[Button | Menu]]:
    """A menu has a row to itself, above the buttons of the same row."""
    rows: list[tuple[int, list[Button | Menu]]] = [(menu.row, [menu]) for menu in reply.menus]
    for row, together in groupby(sorted(reply.buttons, key=lambda button: button.row), key=lambda button: button.row):
        buttons: list[Button | Menu] = list(together)
        rows += [(row, buttons[start : start + _IN_A_ROW]) for start in range(0, len(buttons), _IN_A_ROW)]
    return [controls for _, controls in sorted(rows, key=lambda row: row[0])][:_ROWS]


def view(reply: Reply) -> discord.ui.View:
    """Lay out a reply's buttons and menus. One whose line is too long for a custom id is left out."""
    shown = discord.ui.View(timeout=None)
    used = set()
    for row, controls in enumerate(_rows(reply)):
        for control in controls:
            key = custom_id(reply.table, control.line)
            while key in used:
                key += ","  # no two may be the same
            used.add(key)
            if len(key) > _CUSTOM_ID:
                continue
            if isinstance(control, Button):
                shown.add_item(_button(control, key, row))
            else:
                shown.add_item(_select(control, key, row))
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
