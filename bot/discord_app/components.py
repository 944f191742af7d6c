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

# Its numbers for kinds of component, and for a button's style.
_ROW, _BUTTON = 1, 2
_MENUS = {"": 3, "people": 5, "channels": 8}
_PRIMARY, _SECONDARY = 1, 2

_MENTIONS = {_MENUS["people"]: "<@{}>", _MENUS["channels"]: "<#{}>"}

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


def _component(control: Button | Menu, key: str) -> dict[str, Any]:
    if isinstance(control, Button):
        style = _PRIMARY if control.primary else _SECONDARY
        label = _clipped(control.label, _LABEL)
        return {"type": _BUTTON, "custom_id": key, "style": style, "label": label, "disabled": control.disabled}
    menu = {"type": _MENUS[control.of], "custom_id": key, "placeholder": control.placeholder}
    if control.of:
        return menu
    options = [_option(option, option.chosen).to_dict() for option in control.options if len(option.value) <= _OPTION]
    least = 1 if control.most == 1 else 0
    return {**menu, "options": options, "min_values": least, "max_values": min(control.most, len(options))}


class _Ready(discord.ui.View):
    """Rows that are already as Discord takes them, which is much quicker than making an Item of each control."""

    def __init__(self, rows: list[list[dict[str, Any]]]) -> None:
        super().__init__(timeout=None)
        self._ready: list[dict[str, Any]] = [{"type": _ROW, "components": row} for row in rows if row]
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._ready


def _rows(reply: Reply) -> list[list[Button | Menu]]:
    """A menu has a row to itself, above the buttons of the same row."""
    rows: list[tuple[int, list[Button | Menu]]] = [(menu.row, [menu]) for menu in reply.menus]
    for row, together in groupby(sorted(reply.buttons, key=lambda button: button.row), key=lambda button: button.row):
        buttons: list[Button | Menu] = list(together)
        rows += [(row, buttons[start : start + _IN_A_ROW]) for start in range(0, len(buttons), _IN_A_ROW)]
    return [controls for _, controls in sorted(rows, key=lambda row: row[0])][:_ROWS]


def view(reply: Reply) -> discord.ui.View:
    """Taps arrive through on_interaction, so the view is stopped, and discord.py keeps nothing of it."""
    rows: list[list[dict[str, Any]]] = []
    used = set()
    for controls in _rows(reply):
        rows.append([])
        for control in controls:
            key = custom_id(reply.table, control.line)
            while key in used:
                key += ","  # no two may be the same
            used.add(key)
            if len(key) <= _CUSTOM_ID:
                rows[-1].append(_component(control, key))
    return _Ready(rows)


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
