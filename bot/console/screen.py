"""Replies and their controls in a terminal.

They are worked by "click Shoot", "click Roll @ Knife", "pick Options: head, burst" and "fill Name=Amy; Weapon=Knife".
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from bot.controls import Box, Button, Menu, Option, picked
from bot.errors import UserError
from bot.markup import unmarked
from bot.replies.blocks import Divider, Row, blocks_of
from bot.replies.reply import Reply

L = TypeVar("L", Box, Option)

_KEPT = 30  # messages


class Tap(NamedTuple):
    line: str
    table: str
    answers: tuple[str, ...] | None = None


def lines(reply: Reply) -> Iterator[str]:
    """Its blocks in plain text, with all that the caller may see."""
    beside = {button.beside: button for button in reply.buttons if button.beside}
    for block in blocks_of(reply.full_text or reply.text):
        text = unmarked(block.text)
        if isinstance(block, Divider):
            yield f"── {text} ──" if text else ""
        elif isinstance(block, Row) and block.text in beside:
            yield f"{text}  {_button(beside[block.text])}"
        else:
            yield text


def _button(button: Button) -> str:
    return f"({button.label})" if button.disabled else f"[{button.label}]"


def drawn(reply: Reply) -> Iterator[str]:
    """Its form, and the controls under its text."""
    for box in reply.form.boxes if reply.form else ():
        choices = " | ".join(option.label for option in box.options)
        yield f"{box.label}={box.text}" + (f"  <{choices}>" if choices else "")
    if reply.form:
        yield f"Send it with: fill {'; '.join(f'{box.label}=…' for box in reply.form.boxes[:2])}"
    for menu in (menu for menu in reply.menus if not menu.of):
        yield f"<{menu.placeholder}: {' | '.join(_option(option) for option in menu.options)}>"
    below = sorted((button for button in reply.buttons if not button.beside), key=lambda button: button.row)
    for _, row in groupby(below, key=lambda button: button.row):
        yield " ".join(map(_button, row))


def _option(option: Option) -> str:
    return f"✓ {option.label}" if option.chosen else option.label


def _labelled(items: Sequence[L], wanted: str) -> L:
    wanted = wanted.strip().lower()
    fitting = [item for item in items if wanted in item.label.lower()]
    if not fitting:
        raise UserError(f"There is no “{wanted}”. There is: {', '.join(item.label for item in items)}.")
    return min(fitting, key=lambda item: item.label.lower() != wanted)


def _choices(reply: Reply) -> Iterator[Button]:
    yield from (button for button in reply.buttons if not button.disabled)
    for menu in reply.menus:
        yield from (Button(option.label, picked(menu.line, [option.value])) for option in menu.options)


class Screen:
    """The latest messages as they now stand, with who can see each."""

    def __init__(self) -> None:
        self._messages: list[tuple[str, Reply]] = []

    def add(self, user: str, reply: Reply) -> None:
        for place, (owner, old) in enumerate(self._messages):
            if reply.revises and old.post == reply.post:
                self._messages[place : place + 1] = [] if reply.envelope.removes else [(owner, reply)]
                break
        if reply.envelope.in_place or reply.envelope.dismisses:
            self._messages = [
                (owner, old) for owner, old in self._messages if not (owner == user and old.envelope.in_place)
            ]
        if not reply.revises:
            self._messages = [*self._messages[-_KEPT:], (user, reply)]

    def seen_by(self, user: str) -> list[Reply]:
        return [reply for owner, reply in reversed(self._messages) if owner == user or not reply.private]

    def tap(self, user: str, line: str) -> Tap | None:
        """None if the line is an ordinary command."""
        verb, _, rest = line.partition(" ")
        actions = {"click": self._click, "pick": self._pick, "fill": self._fill}
        action = actions.get(verb.lower())
        return action(self.seen_by(user), rest.strip()) if action else None

    def _click(self, seen: list[Reply], wanted: str) -> Tap:
        wanted, _, row = wanted.partition(" @ ")
        for reply in seen:
            beside = (button for button in _choices(reply) if row.lower() in unmarked(button.beside).lower())
            fitting = [button for button in beside if wanted.lower() in button.label.lower()]
            if fitting:
                return Tap(min(fitting, key=lambda button: button.label.lower() != wanted.lower()).line, reply.table)
        latest = next((reply.buttons for reply in seen if reply.buttons), ())
        raise UserError(f"The latest buttons are: {', '.join(button.label for button in latest) or 'none'}.")

    def _pick(self, seen: list[Reply], text: str) -> Tap:
        name, _, wanted = text.partition(":")
        menus: Iterator[tuple[Reply, Menu]] = ((reply, menu) for reply in seen for menu in reply.menus)
        for reply, menu in menus:
            if name.strip().lower() in menu.placeholder.lower():
                values = [_labelled(menu.options, label).value for label in wanted.split(",") if label.strip()]
                return Tap(picked(menu.line, values), reply.table)
        raise UserError(f"There is no menu “{name}”.")

    def _fill(self, seen: list[Reply], text: str) -> Tap:
        reply = next((reply for reply in seen if reply.form), None)
        if reply is None or reply.form is None:
            raise UserError("No form is open.")
        answers = {box: box.text for box in reply.form.boxes}
        for pair in filter(str.strip, text.split(";")):
            label, _, answer = pair.partition("=")
            box = _labelled(reply.form.boxes, label)
            answers[box] = _labelled(box.options, answer).value if box.options else answer.strip()
        return Tap(reply.form.line, reply.table, tuple(answers.values()))
