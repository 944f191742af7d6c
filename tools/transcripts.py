"""Plays the lines of tests/transcripts again, and writes the replies back for review: python -m tools.transcripts"""

import asyncio
from contextlib import chdir
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot import MEMORY, Game, open_store
from bot.console.terminal import GM, Console

TRANSCRIPTS = sorted((Path(__file__).parents[1] / "tests" / "transcripts").glob("*.txt"))
PROMPT = "> "


async def replayed(transcript):
    """The transcript as the bot would give it today. Only the lines that start with the prompt are read."""
    typed = [line.removeprefix(PROMPT) for line in transcript.splitlines() if line.startswith(PROMPT)]
    async with open_store(MEMORY) as store:
        console = Console(Game(store, Random(1), host=GM))
        with TemporaryDirectory() as folder, chdir(folder):  # the console saves pictures where it runs
            return "\n".join([f"{PROMPT}{line}\n{await console.say(line)}\n" for line in typed])


if __name__ == "__main__":
    for path in TRANSCRIPTS:
        path.write_text(asyncio.run(replayed(path.read_text(encoding="utf-8"))), encoding="utf-8")
