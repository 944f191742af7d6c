"""The console front end: the same game in a terminal. The user is the GM, and "amy: /roll 12" speaks as a player."""

import io
import os
import re
import sys
from collections.abc import AsyncGenerator, AsyncIterator
from pathlib import Path
from random import Random
from uuid import uuid4

from msgspec.structs import replace
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completion, DummyCompleter
from prompt_toolkit.document import Document

from bot.console.screen import Screen, drawn, lines
from bot.engine.autocomplete import AS_IT_IS, suggest
from bot.engine.game import Game
from bot.engine.registry import slash_commands
from bot.engine.request import Place, Request
from bot.errors import StartError, UserError
from bot.formats.table_export import MAX_FILE
from bot.replies.reply import File, Reply
from bot.settings import Settings
from bot.store.database import MEMORY
from bot.store.store import open_store

GM = "gm"
PLACE = Place("console")
WELCOME = "ForeSight console. You are the GM. Try /help, speak as a player with “amy: /roll 12”, and leave with quit."

_SPEAKER = re.compile(r"(\w+)\s*:\s*(?=/|[a-z])", re.IGNORECASE)
_IMPORT = re.compile(r"/?import\s+(.+)", re.IGNORECASE)
_EXPORT = re.compile(r"/?export\s+(.+)", re.IGNORECASE)
_LIKE_A_PATH = re.compile(r"[./\\]")


def split_speaker(line: str) -> tuple[str, str]:
    speaker = _SPEAKER.match(line)
    return (speaker[1].lower(), line[speaker.end() :]) if speaker else (GM, line)


def request(user: str, line: str, upload: bytes | None = None) -> Request:
    people = {name.lower(): name.lower() for name in re.findall(r"@(\w+)", line)}
    return Request(line=line, user=user, place=PLACE, id=uuid4().hex, name=user, upload=upload, people=people)


def _with_upload(line: str) -> tuple[str, bytes | None]:
    """Here /import takes a path."""
    transfer = _IMPORT.fullmatch(line)
    if transfer is None:
        return line, None
    with _path(transfer[1]).open("rb") as file:
        return "/import", file.read(MAX_FILE + 1)


def _readings(line: str) -> list[tuple[str, Path | None]]:
    """Here /export may end in a path. The first of these that works is meant: each is a line, and where to write."""
    transfer = _EXPORT.fullmatch(line)
    if transfer is None:
        return [(line, None)]
    what, _, last = transfer[1].rpartition(" ")
    whole = ("/export", _path(transfer[1]))
    if what:
        return [(line, None), (f"/export {what}", _path(last)), whole]
    return [whole] if _LIKE_A_PATH.search(last) else [(line, None), whole]


def _path(typed: str) -> Path:
    path = typed.replace("\0", "").strip("\"'")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises for an unknown ~user)


class Console:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.screen = Screen()

    async def say(self, typed: str) -> str:
        user, line = split_speaker(typed)
        try:
            tap = self.screen.tap(user, line)
            line, upload = _with_upload(tap.line if tap else line)
        except UserError as error:
            return str(error)
        except OSError as error:
            return f"Cannot read {error.filename}: {error.strerror}."
        for reading, path in _readings(line):  # noqa: B007 (the path of the one that works is used below)
            asked = request(user, reading, upload)
            reply = await self.game.handle(replace(asked, table=tap.table, answers=tap.answers) if tap else asked)
            if reply is None or reply.tone != "error":
                break
        if reply is None:
            return ""
        if reply.later:
            reply = reply.later()
        for part in (reply, *reply.then):
            self.screen.add(user, part)
        messages = [reply, *(part for part in reply.then if not part.revises)]
        return "\n\n".join(_shown(message, path) for message in messages)

    async def complete(self, typed: str) -> list[str]:
        """Whole lines, from the same source as Discord's suggestions."""
        user, line = split_speaker(typed)
        name, space, rest = line.partition(" ")
        start = typed.removesuffix(line)
        if not space:
            return [f"{start}/{found.name} " for found in slash_commands() if found.name.startswith(name.lstrip("/"))]
        unchanged = (AS_IT_IS, rest.strip())  # Tab is pressed to get more
        suggestions = await suggest(self.game, request(user, line))
        return [f"{start}{name} {text}" for text in suggestions if text not in unchanged]


def _shown(reply: Reply, path: Path | None) -> str:
    saved = (_save(file, path or Path(file.name)) for file in reply.files)
    return "\n".join([*lines(reply), *saved, *drawn(reply)])


def _save(file: File, wanted: Path) -> str:
    """Only a picture, which can be drawn again, replaces a file that is there."""
    path = wanted
    try:
        if wanted.is_dir():
            wanted = path = wanted / file.name
        copy = 1
        while path.exists() and not file.alt:
            copy += 1
            path = wanted.with_stem(f"{wanted.stem}-{copy}")
        path.write_bytes(file.content)
    except OSError as error:
        return f"Cannot write {path}: {error.strerror}."
    return f"Saved {path}"


async def _typed(console: Console, saved_in: Path | None) -> AsyncIterator[str]:
    class Suggestions(DummyCompleter):
        async def get_completions_async(
            self, document: Document, complete_event: CompleteEvent
        ) -> AsyncGenerator[Completion]:
            for line in await console.complete(document.text_before_cursor):
                yield Completion(line, -document.cursor_position)

    print(WELCOME, f"The game is saved in {saved_in}." if saved_in else "Nothing is saved.", sep="\n")
    session = PromptSession[str]("> ", completer=Suggestions())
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
    saved_in = None if fresh else settings.database
    random = None if seed is None else Random(seed)
    async with open_store(saved_in or MEMORY, "console") as store:
        console = Console(Game(store, random, host=GM))
        at_keyboard = script is None and sys.stdin.isatty()
        lines = _typed(console, saved_in) if at_keyboard else _scripted(script)
        async for typed in lines:
            line = typed.strip()
            if line.lower().lstrip("/") in ("quit", "exit"):
                break
            if line and not line.startswith("#"):
                print(await console.say(line), end="\n\n", flush=True)
