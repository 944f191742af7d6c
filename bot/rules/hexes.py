"""Flat-topped hexes, named by column letter and row number."""

import re

from bot.rules.orders import Hex

FACINGS = ("N", "NE", "SE", "S", "SW", "NW")
_NAME = re.compile(r"(A?)([A-Z])([0-9]{1,3})")


def parse_hex(text: str) -> Hex | None:
    match = _NAME.fullmatch(text.upper())
    return (26 * len(match[1]) + ord(match[2]) - ord("A"), int(match[3]) - 1) if match else None
