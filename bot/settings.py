"""The host's settings, from the environment or a .env file in the current folder."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values

from bot.errors import StartError

LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database: Path
    rate_limit: int
    log_level: str


def load() -> Settings:
    try:
        values = {**dotenv_values(".env", encoding="utf-8-sig"), **os.environ}
    except (OSError, UnicodeError) as error:
        raise StartError(f"Cannot read .env, which must be saved as UTF-8 ({type(error).__name__}).") from None
    values = {name.upper(): value for name, value in values.items()}

    def get(name: str, default: str) -> str:
        return (values.get(name) or "").strip() or default

    limit = get("FORESIGHT_RATE_LIMIT", default="30")
    if not (limit.isdecimal() and len(limit) < 7):
        raise StartError(
            f"FORESIGHT_RATE_LIMIT must be a whole number under a million, or 0 for no limit, not {limit!r}."
        )
    level = get("LOG_LEVEL", default="INFO").upper()
    if level not in LEVELS:
        raise StartError(f"LOG_LEVEL must be one of {', '.join(LEVELS)}, not {level!r}.")
    token = get("DISCORD_TOKEN", default="")
    if not (token.isascii() and token.isprintable() and " " not in token):
        raise StartError("DISCORD_TOKEN holds a space or an odd character. Copy it again from the Bot page.")
    database = get("FORESIGHT_DB", default="foresight.db")
    if any(character < " " for character in database):
        raise StartError(
            "FORESIGHT_DB holds a control character, because a backslash between double quotes in .env starts one. "
            "Drop the quotes."
        )
    return Settings(token=token, database=Path(database).expanduser(), rate_limit=int(limit), log_level=level)
