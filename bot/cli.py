"""The foresight-bot command."""

import argparse
import asyncio
import gc
import logging
import sys
from pathlib import Path

from bot import __version__, settings as host_settings
from bot.books import printed
from bot.errors import StartError
from bot.language.grammar import patterns
from bot.language.names import book_names
from bot.settings import Settings
from bot.store.backups import backup

NO_TOKEN = (
    "To play on Discord, the bot needs a token. Make an application at https://discord.com/developers/applications, "
    "press Reset Token on its Bot page, and put DISCORD_TOKEN=the-token in a file named .env."
)

# Exit statuses.
_DONE = 0
_OUTPUT_CLOSED = 1
_CANNOT_START = 2
_INTERRUPTED = 130


class _WithoutToken(logging.Formatter):
    """Whatever a library logs, at whatever level, the token is not in it."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        return line.replace(self._token, "[token]") if self._token else line


def _start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutToken(settings.token))
    # At DEBUG the libraries would log what people type, so the setting opens up only the bot's own logger.
    logging.basicConfig(level=max(logging.WARNING, getattr(logging, settings.log_level)), handlers=[handler])
    logging.getLogger("bot").setLevel(settings.log_level)


def _arguments(argv: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="foresight-bot", description="Dice and combat for ForeSight. With no command, connects to Discord."
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command")
    console = commands.add_parser("console", help="play in this terminal")
    console.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a script with one command on each line")
    console.add_argument("--seed", type=int, metavar="N", help="repeat the same dice")
    console.add_argument("--fresh", action="store_true", help="play at an empty table, and save nothing")
    copy = commands.add_parser("backup", help="copy the database, even while the bot runs")
    copy.add_argument("file", type=Path, metavar="FILE")
    parser.set_defaults(file=None, seed=None, fresh=False)
    return parser.parse_args(argv)


def _get_ready() -> None:
    """Load what any line needs. The parser goes first, so that the rest reuses the memory that building it takes."""
    patterns()
    gc.collect()
    book_names(printed("modern").book)


def _run(arguments: argparse.Namespace, settings: Settings) -> int:
    if arguments.command == "backup":
        backup(settings.database, arguments.file)
        print(f"Backed {settings.database} up to {arguments.file}.")
        return _DONE
    # Each front end is imported when it is wanted, so that neither loads the libraries of the other.
    if arguments.command is None and settings.token:
        _get_ready()
        from bot.discord_app.serving import serve

        asyncio.run(serve(settings))
        return _DONE
    if arguments.command is None:
        print(NO_TOKEN, file=sys.stderr)
        if not sys.stdin.isatty():
            return _CANNOT_START
    from bot.console.terminal import play

    asyncio.run(play(settings, script=arguments.file, seed=arguments.seed, fresh=arguments.fresh))
    return _DONE


def main(argv: list[str] | None = None) -> int:
    arguments = _arguments(argv)
    try:
        settings = host_settings.load()
        _start_logging(settings)
        return _run(arguments, settings)
    except StartError as error:
        print(error, file=sys.stderr)
        return _CANNOT_START
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        return _OUTPUT_CLOSED
