"""The console front end: the same game in a terminal. The user is the GM, and "amy: /roll 12" speaks as a player."""

import io
import re
import sys
from collections.abc import AsyncIterator
from pathlib import Path
from random import Random
from uuid import uuid4

from bot.commands.game import Game
from bot.commands.request import Place, Request
from bot.errors import StartError
from bot.markup import unmarked
from bot.replies.reply import Button, File, Reply
from bot.settings import Settings
from bot.store.database import MEMORY
from bot.store.store import open_store

GM = "gm"
PLACE = Place("console")
WELCOME = "ForeSight console. You are the GM. Try /help, speak as a player with “amy: /roll 12”, and leave with quit."

_SPEAKER = re.compile(r"(\w+)\s*:\s*(?=/|[a-z])", re.IGNORECASE)
_CLICK = re.compile(r"click\s+(.+)", re.IGNORECASE)


def split_speaker(line: str) -> tuple[str, str]:
    speaker = _SPEAKER.match(line)
    return (speaker[1].lower(), line[speaker.end() :]) if speaker else (GM, line)


def request(user: str, line: str) -> Request:
    people = {name.lower(): name.lower() for name in re.findall(r"@(\w+)", line)}
    return Request(line, user, PLACE, uuid4().hex, user, people=people)


class Console:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.buttons: tuple[Button, ...] = ()

    async def say(self, typed: str) -> str:
        user, line = split_speaker(typed)
        if click := _CLICK.fullmatch(line):
            button = next((button for button in self.buttons if click[1].lower() in button.label.lower()), None)
            if button is None:
                return f"The latest buttons are: {', '.join(button.label for button in self.buttons) or 'none'}."
            line = button.line
        reply = await self.game.handle(request(user, line))
        return self._show(reply.later() if reply.later else reply) if reply else ""

    def _show(self, reply: Reply) -> str:
        self.buttons = reply.buttons or self.buttons
        lines = [unmarked(reply.full_text or reply.text), *map(_save, reply.files)]
        if reply.buttons:
            lines.append(" ".join(f"[{button.label}: {button.line}]" for button in reply.buttons))
        return "\n".join(filter(None, lines))


def _save(file: File) -> str:
    """Into the current folder, and never over a file that is there."""
    stem, suffix = file.name.rsplit(".", 1)
    path, copy = Path(file.name), 1
    while path.exists():
        copy += 1
        path = Path(f"{stem}-{copy}.{suffix}")
    try:
        path.write_bytes(file.content)
    except OSError as error:
        return f"Cannot write {path}: {error.strerror}."
    return f"Saved {path}"


async def _typed() -> AsyncIterator[str]:
    from prompt_toolkit import PromptSession

    print(WELCOME)
    session = PromptSession[str]("> ")
    while True:
        try:
            yield await session.prompt_async()
        except (EOFError, KeyboardInterrupt):
            return


async def _scripted(script: Path | None) -> AsyncIterator[str]:
    try:
        stream = script.open("rb") if script else sys.stdin.buffer
        with io.TextIOWrapper(stream, encoding="utf-8-sig") as lines:
            for line in filter(None, map(str.strip, lines)):
                print(line if line.startswith("#") else f"> {line}")
                yield line
    except (OSError, UnicodeError) as error:
        why = error.strerror if isinstance(error, OSError) else "it must be saved as UTF-8"
        raise StartError(f"Cannot read {script or 'the input'}: {why}.") from None


async def play(settings: Settings, script: Path | None, seed: int | None, fresh: bool) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    async with open_store(MEMORY if fresh else settings.database, "console") as store:
        console = Console(Game(store, None if seed is None else Random(seed), host=GM))
        async for typed in _typed() if script is None and sys.stdin.isatty() else _scripted(script):
            line = typed.strip()
            if line.lower().lstrip("/") in ("quit", "exit"):
                break
            if line and not line.startswith("#"):
                print(await console.say(line), end="\n\n", flush=True)
