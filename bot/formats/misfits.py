"""Says in ordinary words where a JSON file is broken, or which of its values does not fit."""

import re
from typing import Any

import msgspec

from bot.markup import plain

_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a group of named values",
}
_STEP = re.compile(r"\.(?P<key>\w+)|\[(?P<place>[0-9]+)\]")


def broken(error: msgspec.DecodeError, text: str) -> str:
    """The fault in a file that is not JSON, with its line."""
    cause, _, offset = str(error).removeprefix("JSON is malformed: ").partition(" (byte ")
    if not offset:
        return "it ends too soon"
    line = 1 + text.encode()[: int(offset.rstrip(")"))].count(b"\n")
    return f"{cause}, in line {line}"


def misfit(error: msgspec.ValidationError, document: Any) -> str:
    """The value that a struct has refused, and what was wanted there."""
    complaint, _, path = str(error).partition(" - at `")
    place = _place(path, document)
    if missing := re.search(r"missing required field `(\w+)`", complaint):
        return f"{place} lacks “{missing[1]}”"
    wanted = re.match(r"Expected `(?P<kind>\w+)[^`]*`(?P<bound> (of length )?[<>]= \S+)?", complaint)
    if wanted is None or wanted["kind"] not in _KINDS:
        return f"{place} has a value that cannot stand there"
    return f"{place} must be {_KINDS[wanted['kind']]}{wanted['bound'] or ''}"


def _place(path: str, value: Any) -> str:
    """An item of a list goes by its name, if it has one."""
    steps = []
    for step in _STEP.finditer(path):
        if step["key"]:
            value = value.get(step["key"]) if isinstance(value, dict) else None
            steps.append(step["key"])
            continue
        place = int(step["place"])
        value = value[place] if isinstance(value, list) and place < len(value) else None
        name = value.get("name") if isinstance(value, dict) else None
        steps.append(plain(name)[:40] if name and isinstance(name, str) else f"no. {place + 1}")
    if not steps:
        return "the file"
    within = "a value in " if path.endswith("[...]`") else ""
    return f"{within}“{' > '.join(steps)}”"
